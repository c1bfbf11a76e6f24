"""The range band of a shot, from its distance and its weapon's range."""

from math import ceil

from msgspec.structs import replace

from rules.combat.circumstances import BANDS
from rules.combat.weapon import Weapon
from rules.language.refusal import Refusal, quoted
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset

YARDS_IN_A_SQUARE = 2
# In yards, in the fifth edition.
_POINT_BLANK = 4


def at_range(rules: Ruleset, terms: Terms, weapon: Weapon, squares: int) -> Terms:
    """With the band for that distance, unless one was typed or the weapon's range is unknown."""
    if not (weapon.ranged and weapon.range and squares):
        return terms
    if any(band in terms.circumstances for band in BANDS):
        return terms
    yards = YARDS_IN_A_SQUARE * squares
    full = weapon.range
    bands = (
        (_POINT_BLANK if rules.combat == "fifth" else ceil(full / 10), ("point blank",)),
        (ceil(full / 2), ("short",)),
        (full, ()),
        (2 * full, ("long",)),
        (3 * full, ("extreme",)),
    )
    for limit, words in bands:
        if yards <= limit:
            return replace(terms, circumstances=(*terms.circumstances, *words))
    raise Refusal(
        "{weapon} shoots {most} yards at most, and {squares} squares are {yards}.",
        weapon=quoted(weapon.name),
        most=3 * full,
        squares=squares,
        yards=yards,
    )
