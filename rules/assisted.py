"""Assisted tests."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.check import Outcome, Result, Terms
from rules.dice import tens
from rules.refusal import Refusal
from rules.value import Value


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


def helpers_allowed(helpers: int, characteristic: int | None) -> int:
    """How many helpers count under `assistance: plus-ten`."""
    return helpers if characteristic is None else min(helpers, tens(characteristic))


def shared_terms(starter: Terms, own: Terms) -> Terms:
    """A helper's terms: the task's difficulty and Advantage are everyone's, talents are not."""
    if own.difficulty and starter.difficulty not in ("", own.difficulty):
        raise Refusal(
            f"This test is `{starter.difficulty}` for everyone. Leave out `{own.difficulty}`."
        )
    return replace(
        own,
        difficulty=starter.difficulty or own.difficulty,
        modifier=starter.modifier + own.modifier,
        advantage=max(starter.advantage, own.advantage),
    )
