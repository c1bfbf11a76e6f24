"""What a prayer's roll comes to: whether it is granted, and whether it brings Wrath."""

from rules.characters.sheet import Sheet
from rules.characters.talents import rank_of
from rules.combat.dues import Due
from rules.dice import units
from rules.rolls.check import Result
from rules.value import Value
from rules.variants.ruleset import Ruleset

SIN = "Sin"


class Prayed(Value, frozen=True):
    """`sin` is what is left afterwards."""

    granted: bool
    overcasts: int
    wrath: Due | None
    sin: int


def judge_prayer(result: Result, sin: int) -> Prayed:
    overcasts = max(0, result.level) // 2 if result.passed else 0
    if result.fumble or units(result.roll) <= sin:
        wrath = Due("wrath", "wrath", modifier=10 * sin)
        return Prayed(result.passed, overcasts, wrath, max(0, sin - 1))
    return Prayed(result.passed, overcasts, None, sin)


def hatred_of(rules: Ruleset, sheet: Sheet) -> int:
    """What Holy Hatred adds to a Miracle's damage."""
    ranks = rank_of(sheet, "Holy Hatred")
    return 2 if ranks and rules.combat == "fifth" else ranks
