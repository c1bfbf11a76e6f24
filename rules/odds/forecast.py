"""A whole question about odds, and its answer."""

from msgspec.structs import replace

from rules.magic.spells import Incantation
from rules.odds.assisted import AssistedOdds, assisted_odds
from rules.odds.casting import CastingOdds, casting_odds, chance_of_wrath
from rules.odds.extended import ExtendedOdds, extended_odds
from rules.odds.opposed import ContestOdds, contest_odds
from rules.odds.single import SingleOdds, single_odds
from rules.rolls.assisted import Group, compose, shared_terms
from rules.rolls.request import RollRequest
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Question(Value, frozen=True):
    """A test, against `others` or with `helpers`, perhaps repeated towards a `goal`.

    `characteristic` is the one behind the starter's skill, if it is known. A test may cast a
    `spell`, with a `pool` of channelled levels, or be a prayer by someone with that much `sin`.
    """

    rules: Ruleset
    request: RollRequest
    others: tuple[RollRequest, ...] = ()
    helpers: tuple[RollRequest, ...] = ()
    characteristic: int | None = None
    goal: int | None = None
    spell: Incantation | None = None
    pool: int = 0
    sin: int | None = None

    @property
    def group(self) -> Group[RollRequest]:
        return compose(self.rules, self.request, self.helpers, self.characteristic)


def as_helper(starter: RollRequest, own: RollRequest | None = None) -> RollRequest:
    """A helper's request under the starter's terms. With none, they are as good as the starter."""
    own = own or RollRequest(starter.targets)
    return replace(own, terms=shared_terms(starter.terms, own.terms))


class Forecast(Value, frozen=True):
    question: Question
    once: SingleOdds | ContestOdds | AssistedOdds | CastingOdds
    extended: ExtendedOdds | None = None
    wrath: float | None = None


def forecast(question: Question) -> Forecast:
    rules, group = question.rules, question.group
    if question.spell:
        (check,) = question.request.checks()
        return Forecast(question, casting_odds(rules, check, question.spell, question.pool))
    if question.others:
        sides = [side.checks()[0] for side in (question.request, *question.others)]
        return Forecast(question, contest_odds(rules, sides))
    once: SingleOdds | AssistedOdds
    if len(group.rolls) > 1:
        once = assisted_odds(rules, [roll.checks()[0] for roll in group.rolls], group.need)
    else:
        alone = group.rolls[0] if question.helpers else question.request
        once = single_odds(rules, alone.checks())
    if question.sin is not None:
        (check,) = question.request.checks()
        return Forecast(question, once, wrath=chance_of_wrath(rules, check, question.sin))
    if question.goal is None:
        return Forecast(question, once)
    return Forecast(question, once, extended_odds(rules, once.spread, question.goal))
