"""The game's words, as books and other programs spell them."""

import re
from collections.abc import Iterable

from rules.combat.qualities import QUALITIES
from rules.combat.weapon import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    Weapon,
)
from rules.names import MAX_NAME, fold
from rules.sheet import CHARACTERISTICS, LOCATIONS

# The keys of these tables are folded.
CHARACTERISTIC_KEYS = {
    fold(spelling): key for key, name in CHARACTERISTICS.items() for spelling in (key, name)
} | {"agi": "Ag", "str": "S", "init": "I"}
PLACES = {fold(location): (location,) for location in LOCATIONS} | {
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
GROUPS = {fold(group): group for group in (*MELEE_GROUPS, *RANGED_GROUPS)}
_QUALITIES = {fold(name): name for name in QUALITIES}

_SHIELD = re.compile(r"(?i)(?:\w+ )?(?:shield|buckler)(?: \d+| \(.*)?$")
_RATED = re.compile(r"(\D+)(\d+)(?:\.0+)?\)?")


def key_of(word: str) -> str:
    """`fold` for text of any length: its cache must not hold on to megabytes."""
    return fold(word[: 2 * MAX_NAME])


def group_named(name: str) -> str:
    """A weapon group in our spelling. A home-made one stays as it is written."""
    return GROUPS.get(key_of(name), name)


def quality_named(written: str) -> str:
    """A quality in our spelling, or nothing if the game has no such quality."""
    rated = _RATED.fullmatch(written)
    word, rating = rated.groups() if rated else (written, "")
    name = _QUALITIES.get(key_of(word), "")
    return f"{name} {rating}" if name and rating and not QUALITIES[name] else name


def qualities_named(names: Iterable[str]) -> tuple[str, ...]:
    """Qualities in our spelling. Others stay as they are written, for the GM to apply."""
    found = (quality_named(name) or name for name in filter(None, map(str.strip, names)))
    return tuple(dict.fromkeys(found))


def precedence(weapon: Weapon) -> tuple[bool, bool]:
    """Sorts the default weapon first: melee before ranged, and a shield after both."""
    shield = any(map(_SHIELD.match, (weapon.name, *weapon.qualities)))
    return shield, weapon.ranged
