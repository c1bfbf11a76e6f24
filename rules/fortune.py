"""Fortune: what a point buys, and how points are spent and come back."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.refusal import Refusal, quoted
from rules.roll import Attempt
from rules.rolling import draw
from rules.ruleset import Ruleset
from rules.sheet import Pool


def was_used(rolled: Attempt) -> bool:
    return rolled.rerolled or rolled.plus_one


def may_reroll(rules: Ruleset, rolled: Attempt) -> bool:
    return not (rolled.rerolled or all(result.passed for result in rolled.results(rules)))


def reroll(rules: Ruleset, old: Attempt, dice: Dice) -> Attempt:
    if old.rerolled:
        raise Refusal("Fortune has already rerolled this roll, and it does so only once.")
    if not may_reroll(rules, old):
        raise Refusal("Fortune rerolls only a failure, and this roll succeeded.")
    return replace(old, faces=draw(rules, old.ask.checks(), dice), by_hand=False, rerolled=True)


def plus_one(old: Attempt) -> Attempt:
    if old.plus_one:
        raise Refusal("Fortune has already added 1 to this roll, and it does so only once.")
    return replace(old, plus_one=True)


def spent(points: Pool, name: str) -> Pool:
    if points.left < 1:
        raise Refusal("{name} has no Fortune left. `/gm fortune` refreshes it.", name=quoted(name))
    return Pool(points.left - 1, points.full)


def refreshed(points: Pool) -> Pool:
    """Points that were awarded above the usual number stay."""
    return Pool(max(points.left, points.full), points.full)
