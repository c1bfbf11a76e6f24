"""What a prayer's roll comes to: whether it is granted, and whether it brings Wrath."""

from rules.combat.dues import Due
from rules.dice import units
from rules.rolls.check import Result
from rules.value import Value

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
