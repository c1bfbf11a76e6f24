"""One person's roll: what was asked, and the dice that fell."""

from functools import lru_cache

from msgspec.structs import replace

from rules.dice import Dice
from rules.language.refusal import Refusal
from rules.rolls.check import Result, judge_combined
from rules.rolls.drawing import Faces, draw
from rules.rolls.request import RollRequest as RollRequest
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Attempt(Value, frozen=True, cache_hash=True):
    """`faces` may hold bonus dice that a Fix left unused; they count again if it is fixed back."""

    ask: RollRequest
    faces: Faces
    by_hand: bool = False
    rerolled: bool = False
    plus_one: bool = False
    rerolled_again: int = 0

    def results(self, rules: Ruleset) -> tuple[Result, ...]:
        return _results(rules, self)


# A card asks for a roll's results several times over.
@lru_cache(maxsize=256)
def _results(rules: Ruleset, rolled: Attempt) -> tuple[Result, ...]:
    checks = rolled.ask.checks(rolled.plus_one)
    return judge_combined(rules, checks, rolled.faces[0], rolled.faces[1:])


def attempt(rules: Ruleset, ask: RollRequest, dice: Dice, by_hand: Faces = ()) -> Attempt:
    return Attempt(ask, draw(rules, ask.checks(), dice, by_hand), bool(by_hand))


def fix(rules: Ruleset, old: Attempt, ask: RollRequest, dice: Dice) -> Attempt:
    """The same dice against another target. A Critical that is new draws its bonus dice."""
    if len(ask.targets) != len(old.ask.targets):
        raise Refusal(
            "Fix keeps the number of targets, and this roll has {n}.", n=len(old.ask.targets)
        )
    return replace(old, ask=ask, faces=draw(rules, ask.checks(), dice, old.faces))
