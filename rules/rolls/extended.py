"""Extended tests."""

from msgspec.structs import replace

from rules.rolls.check import Outcome
from rules.rolls.terms import Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset

MAX_GOAL = 10_000
MAX_LIMIT = 10_000


class Progress(Value, frozen=True):
    goal: int
    limit: int | None = None
    total: int = 0
    rolls: int = 0

    @property
    def complete(self) -> bool:
        return self.total >= self.goal

    @property
    def over(self) -> bool:
        """Whether it is complete, or has failed by running out of rolls."""
        return self.complete or (self.limit is not None and self.rolls >= self.limit)


def gain(rules: Ruleset, outcome: Outcome) -> int:
    """What one roll adds to the total, before the floor of 0."""
    level = outcome.level
    if level == 0 and rules.extended_zero == "on":
        level = 1 if outcome.success else -1
    if not outcome.success:
        level = min(level, 0)
    return max(level, 0) if rules.extended_fails == "ignore" else level


def advance(rules: Ruleset, progress: Progress, outcome: Outcome) -> Progress:
    """The progress after one more roll. A test that is over stays as it ended."""
    if progress.over:
        return progress
    total = max(0, progress.total + gain(rules, outcome))
    return Progress(progress.goal, progress.limit, total, progress.rolls + 1)


def at_difficulty(test: Terms, typed: Terms) -> Terms:
    """The test's difficulty, and its Disadvantage, hold for anyone who states none."""
    typed = replace(typed, disadvantage=typed.disadvantage or test.disadvantage)
    if typed.difficulty or typed.modifier:
        return typed
    return replace(typed, difficulty=test.difficulty, modifier=test.modifier)
