"""The range band of a shot, from its distance and its weapon's range."""

from math import ceil

from msgspec.structs import replace

from rules.combat.circumstances import BANDS
from rules.combat.weapon import Weapon
from rules.language.refusal import Refusal, quoted
from rules.rolls.terms import Terms

YARDS_IN_A_SQUARE = 2


def at_range(terms: Terms, weapon: Weapon, squares: int) -> Terms:
    """With the band for that distance, unless one was typed or the weapon's range is unknown."""
    if not (weapon.ranged and weapon.range and squares) or {*terms.circumstances} & {*BANDS}:
        return terms
    yards, full = YARDS_IN_A_SQUARE * squares, weapon.range
    limits = (ceil(full / 10), ceil(full / 2), full, 2 * full, 3 * full)
    for limit, word in zip(limits, (*BANDS[:2], "", *BANDS[2:]), strict=True):
        if yards <= limit:
            return replace(terms, circumstances=(*terms.circumstances, *filter(None, [word])))
    raise Refusal(
        "{weapon} shoots {most} yards at most, and {squares} squares are {yards}.",
        weapon=quoted(weapon.name),
        most=3 * full,
        squares=squares,
        yards=yards,
    )
