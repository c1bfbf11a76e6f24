"""Assisted tests: who rolls, at what terms, and what the rolls come to."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.dice import tens
from rules.language.refusal import Refusal, quoted
from rules.rolls.check import Outcome, Result
from rules.rolls.request import RollRequest
from rules.rolls.terms import Check, Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset

T = TypeVar("T", Check, RollRequest)


class Group(NamedTuple, Generic[T]):
    """What is rolled, the starter's first. `need` is for the total, and `helping` helpers count.

    A lone roll is made by the `leader`: 0 for the starter, or a helper, counted from 1.
    """

    rolls: list[T]
    need: int
    helping: int
    leader: int = 0


class Tally(Value, frozen=True):
    """A group's rolls so far, under `assistance: everyone-rolls`. Their order does not matter."""

    lead: int | None = None
    helpers: int = 0
    fumbled: int = 0

    def add(self, result: Result) -> "Tally":
        if result.fumble:
            return Tally(self.lead, self.helpers, self.fumbled + max(0, -result.level))
        if not result.success:
            return self
        if self.lead is None:
            return Tally(result.level, 0, self.fumbled)
        return Tally(max(self.lead, result.level), self.helpers + 1, self.fumbled)

    def outcome(self, need: int = 0) -> Outcome:
        total = (self.lead or 0) + self.helpers - self.fumbled
        return Outcome(self.lead is not None and total >= 0, total, need)


def tally(results: Iterable[Result]) -> Tally:
    total = Tally()
    for result in results:
        total = total.add(result)
    return total


def everyone_rolls(rules: Ruleset) -> bool:
    """Whether helpers roll too, and so need targets."""
    return rules.assistance == "everyone-rolls"


def takes_targets(rules: Ruleset) -> bool:
    """Whether a helper's skill matters, as it does where the best of them rolls."""
    return rules.assistance != "plus-ten"


def _skill(roll: Check | RollRequest) -> int:
    return roll.skill if isinstance(roll, Check) else roll.targets[0].value


def compose(
    rules: Ruleset, starter: T, helpers: Sequence[T | None], characteristic: int | None = None
) -> Group[T]:
    """The rolls of a group. Each helper is at their `shared_terms`, or None with no target.

    `characteristic` is the one behind the starter's skill, if it is known.
    """
    need = starter.terms.need
    if rules.assistance == "advantage":
        able = {0: starter} | {place: helper for place, helper in enumerate(helpers, 1) if helper}
        leader = max(able, key=lambda place: _skill(able[place]))
        terms = replace(able[leader].terms, need=need)
        roll = replace(able[leader], terms=terms, helpers=len(helpers))
        return Group([roll], need, len(helpers), leader)
    if not everyone_rolls(rules):
        helping = helpers_allowed(len(helpers), characteristic)
        return Group([replace(starter, helpers=helping)], need, helping)
    rolls = [replace(starter, terms=replace(starter.terms, need=0))]
    rolls.extend(helper for helper in helpers if helper)
    return Group(rolls, need, len(rolls) - 1)


def outcome(rules: Ruleset, results: Sequence[Result], need: int) -> Outcome:
    return tally(results).outcome(need) if everyone_rolls(rules) else results[0]


def helpers_allowed(helpers: int, characteristic: int | None) -> int:
    """How many helpers count under `assistance: plus-ten`."""
    return helpers if characteristic is None else min(helpers, tens(characteristic))


def shared_terms(starter: Terms, own: Terms) -> Terms:
    """A helper's terms: the task's difficulty and Advantage are everyone's, talents are not."""
    if own.difficulty and starter.difficulty not in ("", own.difficulty):
        raise Refusal(
            "This test is {difficulty} for everyone. Leave out {other}.",
            difficulty=quoted(starter.difficulty),
            other=quoted(own.difficulty),
        )
    return replace(
        own,
        difficulty=starter.difficulty or own.difficulty,
        modifier=starter.modifier + own.modifier,
        advantage=max(starter.advantage, own.advantage),
        disadvantage=max(starter.disadvantage, own.disadvantage),
    )


def overruled(starter: Terms, own: Terms) -> Terms:
    """As `shared_terms`, for a helper who rolled before the starter's were corrected."""
    return shared_terms(starter, replace(own, difficulty=starter.difficulty or own.difficulty))


def own_terms(starter: Terms, shared: Terms) -> Terms:
    """What a helper's terms hold beyond the starter's."""
    return replace(
        shared,
        difficulty="" if starter.difficulty else shared.difficulty,
        modifier=shared.modifier - starter.modifier,
        advantage=shared.advantage if shared.advantage > starter.advantage else 0,
        disadvantage=shared.disadvantage if shared.disadvantage > starter.disadvantage else 0,
    )
