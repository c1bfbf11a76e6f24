"""What size, and the length of weapons, do to a blow."""

from collections.abc import Iterator, Set

from rules.characters import characteristics
from rules.characters.sheet import SIZES, Sheet
from rules.combat.weapon import REACHES, Weapon
from rules.language.text import marked
from rules.rolls.modifiers import Effect, Modifier, by_edition, yielded
from rules.variants.ruleset import Ruleset

# To shoot at it: on the target in the fourth edition, and in levels in the fifth.
_SHOT_AT = dict(
    zip(SIZES, ((-30, -2), (-20, -1), (-10, -1), (0, 0), (20, 1), (40, 1), (60, 2)), strict=True)
)


def steps_above(size: str, other: str) -> int:
    return SIZES.index(size or "Average") - SIZES.index(other or "Average")


def modifiers(own: str, opponent: str, tags: Set[str]) -> Iterator[Modifier]:
    steps, effects = steps_above(own, opponent), []
    if shot := _SHOT_AT[opponent or "Average"][0]:
        effects.append(Effect("target, scoring 0" if shot > 0 else "target", shot, "attack ranged"))
    if steps < 0:
        effects += [Effect("target", 10, "attack melee"), Effect("level", 2 * steps, "parry")]
    if steps > 0:
        effects.append(Effect("units for margin", on="armed", unless="has:undamaging"))
    if steps > 1:
        effects.append(Effect("units added", on="armed", unless="has:undamaging"))
        effects.append(Effect("damage times", steps, "armed"))
    fifth = [Effect("level", _SHOT_AT[opponent or "Average"][1], "attack ranged")]
    fifth += [Effect("level", -2, "parry")] * (steps < 0)
    return yielded(marked("Size"), by_edition(effects, (one for one in fifth if one.amount)), tags)


def bulk(rules: Ruleset, size: str) -> int:
    """How many people it counts as against being outnumbered."""
    return 1 + max(0, steps_above(size, "Average")) * (rules.combat == "fifth")


def weight(sheet: Sheet, weapon: Weapon | None, tags: Set[str]) -> Iterator[Modifier]:
    """A big creature's main attack adds Strength Bonus again, which a printed total includes."""
    steps = steps_above(sheet.size, "Average")
    if (
        steps > 0
        and weapon
        and weapon.strength
        and not weapon.sized
        and weapon in sheet.weapons[:1]
    ):
        bonus = (characteristics.bonus(sheet, "S") or 0) * (2 if steps == 3 else 1)
        yield from yielded(
            marked("Size"), by_edition(fifth=[Effect("damage", bonus, "melee")]), tags
        )


def outreached(own: Weapon | None, opponent: Weapon | None, tags: Set[str]) -> Iterator[Modifier]:
    if own and opponent and own.reach in REACHES and opponent.reach in REACHES:
        lead = REACHES.index(own.reach) - REACHES.index(opponent.reach)
        effects = by_edition(
            [Effect("target", -10, "attack melee weapon-length:on")] * (lead < 0),
            [Effect("level", 1, "parry weapon-length:on")] * (lead > 0),
        )
        yield from yielded(marked("Reach"), effects, tags)
