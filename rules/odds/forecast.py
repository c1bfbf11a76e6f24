"""A whole question about odds, and its answer."""

from msgspec.structs import replace

from rules.assisted import helpers_allowed
from rules.check import Check
from rules.odds.assisted import AssistedOdds, assisted_odds
from rules.odds.extended import ExtendedOdds, extended_odds
from rules.odds.opposed import ContestOdds, contest_odds
from rules.odds.single import SingleOdds, single_odds
from rules.ruleset import Ruleset
from rules.value import Value


class Question(Value, frozen=True):
    """A test, against `others` or with `helpers`, perhaps repeated towards a `goal`.

    `characteristic` is the one behind the starter's skill, if it is known.
    """

    rules: Ruleset
    checks: tuple[Check, ...]
    others: tuple[Check, ...] = ()
    helpers: tuple[Check, ...] = ()
    characteristic: int | None = None
    goal: int | None = None

    @property
    def helping(self) -> int:
        """How many of the helpers count."""
        if self.rules.assistance == "everyone-rolls":
            return len(self.helpers)
        return helpers_allowed(len(self.helpers), self.characteristic)


class Forecast(Value, frozen=True):
    question: Question
    once: SingleOdds | ContestOdds | AssistedOdds
    extended: ExtendedOdds | None = None


def forecast(question: Question) -> Forecast:
    rules, first = question.rules, question.checks[0]
    if question.others:
        sides = [replace(check, opposed=True) for check in (first, *question.others)]
        return Forecast(question, contest_odds(rules, sides))
    once: SingleOdds | AssistedOdds
    if question.helpers and rules.assistance == "everyone-rolls":
        starter = replace(first, terms=replace(first.terms, need=0))
        once = assisted_odds(rules, [starter, *question.helpers], first.terms.need)
    else:
        helped = tuple(replace(check, helpers=question.helping) for check in question.checks)
        once = single_odds(rules, helped)
    if question.goal is None:
        return Forecast(question, once)
    return Forecast(question, once, extended_odds(rules, once.spread, question.goal))
