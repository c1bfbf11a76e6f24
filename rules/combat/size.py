"""What size, and the length of weapons, do to a blow."""

from collections.abc import Iterator, Set

from rules.characters import characteristics
from rules.characters.sheet import SIZES, Sheet
from rules.characters.talents import rank_of
from rules.combat.weapon import REACHES, Weapon
from rules.language.text import marked
from rules.rolls.modifiers import Effect, Modifier, by_edition, yielded
from rules.variants.ruleset import Ruleset

# To shoot at it: on the target in the fourth edition, and in levels in the fifth.
_SHOT_AT = dict(
    zip(SIZES, ((-30, -2), (-20, -1), (-10, -1), (0, 0), (20, 1), (40, 1), (60, 2)), strict=True)
)
_SHORTER = by_edition(fourth=[Effect("target", -10, "attack melee weapon-length:on")])
_LONGER = by_edition(fifth=[Effect("level", 1, "parry weapon-length:on")])


def steps_above(size: str, other: str) -> int:
    return SIZES.index(size or "Average") - SIZES.index(other or "Average")


def modifiers(own: str, opponent: str, tags: Set[str]) -> Iterator[Modifier]:
    steps = steps_above(own, opponent)
    on_target, in_levels = _SHOT_AT[opponent or "Average"]
    fourth: list[Effect] = []
    fifth: list[Effect] = []
    if on_target > 0:
        fourth.append(Effect("target, scoring 0", on_target, "attack ranged"))
    elif on_target < 0:
        fourth.append(Effect("target", on_target, "attack ranged"))
    if in_levels:
        fifth.append(Effect("level", in_levels, "attack ranged"))
    if steps < 0:
        fourth += [Effect("target", 10, "attack melee"), Effect("level", 2 * steps, "parry")]
        fifth.append(Effect("level", -2, "parry"))
    if steps > 0:
        fourth.append(Effect("units for margin", on="armed", unless="has:undamaging"))
    if steps > 1:
        fourth.append(Effect("units added", on="armed", unless="has:undamaging"))
        fourth.append(Effect("damage times", steps, "armed"))
    return yielded(marked("Size"), by_edition(fourth, fifth), tags)


def bulk(rules: Ruleset, sheet: Sheet) -> int:
    """How many people it counts as against being outnumbered."""
    mastery = rank_of(sheet, "Combat Master")
    if rules.combat != "fifth":
        return 1 + mastery
    return 1 + max(0, steps_above(sheet.size, "Average"), min(mastery, 1))


def weight(sheet: Sheet, weapon: Weapon | None, tags: Set[str]) -> Iterator[Modifier]:
    """A big creature's main attack adds Strength Bonus again, which a printed total includes."""
    steps = steps_above(sheet.size, "Average")
    if steps <= 0 or weapon is None:
        return
    is_main_attack = weapon in sheet.weapons[:1]
    if is_main_attack and weapon.strength and not weapon.sized:
        bonus = (characteristics.bonus(sheet, "S") or 0) * (2 if steps == 3 else 1)
        effects = by_edition(fifth=[Effect("damage", bonus, "melee")])
        yield from yielded(marked("Size"), effects, tags)


def lead_in_reach(own: Weapon | None, opponent: Weapon | None) -> int:
    """Above 0 for the longer weapon, and 0 if either length is unknown."""
    if own and opponent and own.reach in REACHES and opponent.reach in REACHES:
        return REACHES.index(own.reach) - REACHES.index(opponent.reach)
    return 0


def outreached(own: Weapon | None, opponent: Weapon | None, tags: Set[str]) -> Iterator[Modifier]:
    lead = lead_in_reach(own, opponent)
    if lead:
        yield from yielded(marked("Reach"), _LONGER if lead > 0 else _SHORTER, tags)


def in_opposed_strength(rules: Ruleset, own: str, opponent: str) -> list[Modifier]:
    """The fourth edition's lead for whoever is larger, which `dues.passing` reads."""
    steps = steps_above(own, opponent)
    if steps <= 0 or rules.combat != "fourth":
        return []
    return [Modifier(marked("Size"), steps, "overpowers")]
