"""What size, and the length of weapons, do to a blow."""

from collections.abc import Iterator, Set

from rules.combat.weapon import REACHES, Weapon
from rules.modifiers import Effect, Modifier, yielded
from rules.sheet import SIZES
from rules.text import marked

_SHOT_AT = dict(zip(SIZES, (-30, -20, -10, 0, 20, 40, 60), strict=True))


def steps_above(size: str, other: str) -> int:
    return SIZES.index(size or "Average") - SIZES.index(other or "Average")


def modifiers(own: str, opponent: str, tags: Set[str]) -> Iterator[Modifier]:
    steps, effects = steps_above(own, opponent), []
    if shot := _SHOT_AT[opponent or "Average"]:
        effects.append(Effect("target, scoring 0" if shot > 0 else "target", shot, "attack ranged"))
    if steps < 0:
        effects += [Effect("target", 10, "attack melee"), Effect("level", 2 * steps, "parry")]
    if steps > 0:
        effects.append(Effect("units for margin", on="armed", unless="has:undamaging"))
    if steps > 1:
        effects.append(Effect("units added", on="armed", unless="has:undamaging"))
        effects.append(Effect("damage times", steps, "armed"))
    return yielded(marked("Size"), effects, tags)


def outreached(own: Weapon | None, opponent: Weapon | None, tags: Set[str]) -> Iterator[Modifier]:
    if own and opponent and own.reach in REACHES and opponent.reach in REACHES:
        shorter = REACHES.index(own.reach) < REACHES.index(opponent.reach)
        effects = [Effect("target", -10, "attack melee weapon-length:on")] * shorter
        yield from yielded(marked("Reach"), effects, tags)
