"""Fortune: what a point buys, and how points are spent and come back."""

from msgspec.structs import replace

from rules.characters.sheet import Pool
from rules.dice import Dice
from rules.language.refusal import Refusal, quoted
from rules.rolls.attempt import Attempt
from rules.rolls.drawing import draw
from rules.rolls.request import BEFOREHAND, RollRequest
from rules.variants.ruleset import Ruleset


def was_used(rolled: Attempt) -> bool:
    return rolled.rerolled or rolled.plus_one


def buys_advantage(rules: Ruleset) -> bool:
    """Whether a point buys Advantage, any reroll or a condition's end, in place of +1."""
    return rules.fortune == "advantage"


def may_reroll(rules: Ruleset, rolled: Attempt) -> bool:
    passed = all(result.passed for result in rolled.results(rules))
    return buys_advantage(rules) or not (rolled.rerolled or passed)


def reroll(rules: Ruleset, old: Attempt, dice: Dice) -> Attempt:
    if old.rerolled and not may_reroll(rules, old):
        raise Refusal("Fortune has already rerolled this roll, and it does so only once.")
    if not may_reroll(rules, old):
        raise Refusal("Fortune rerolls only a failure, and this roll succeeded.")
    faces = draw(rules, old.ask.checks(), dice)
    again = old.rerolled_again + 1 if old.rerolled else old.rerolled_again
    return replace(old, faces=faces, by_hand=False, rerolled=True, rerolled_again=again)


def may_add_one(rules: Ruleset, rolled: Attempt) -> bool:
    return not (rolled.plus_one or buys_advantage(rules))


def plus_one(rules: Ruleset, old: Attempt) -> Attempt:
    if buys_advantage(rules):
        raise Refusal("Fortune adds no level under these rules.")
    if old.plus_one:
        raise Refusal("Fortune has already added 1 to this roll, and it does so only once.")
    return replace(old, plus_one=True)


def is_promised(asked: RollRequest) -> bool:
    """Whether a point is to be spent on it beforehand."""
    return BEFOREHAND in asked.modifiers


def withheld(asked: RollRequest) -> RollRequest:
    """The request without the point that was to be spent beforehand."""
    others = tuple(modifier for modifier in asked.modifiers if modifier != BEFOREHAND)
    return replace(asked, modifiers=others)


def spent(points: Pool, name: str) -> Pool:
    if points.left < 1:
        raise Refusal("{name} has no Fortune left. `/gm fortune` refreshes it.", name=quoted(name))
    return Pool(points.left - 1, points.full)


def refreshed(points: Pool) -> Pool:
    """Points that were awarded above the usual number stay."""
    return Pool(max(points.left, points.full), points.full)
