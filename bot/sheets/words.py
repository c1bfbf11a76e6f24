"""The game's words, as books and other programs spell them."""

import re
from collections.abc import Iterable

from rules.combat.weapon import APPLIED_QUALITIES, MELEE_GROUPS, OTHER_QUALITIES, RANGED_GROUPS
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
_QUALITIES = {fold(name): name.title() for name in (*APPLIED_QUALITIES, *OTHER_QUALITIES)}

_RATED = re.compile(r"(\D+)(\d+)(?:\.0+)?\)?")


def key_of(word: str) -> str:
    """`fold` for text of any length: its cache must not hold on to megabytes."""
    return fold(word[: 2 * MAX_NAME])


def group_named(name: str) -> str:
    """A weapon group in our spelling. A home-made one stays as it is written."""
    return GROUPS.get(key_of(name), name)


def qualities_named(names: Iterable[str]) -> tuple[str, ...]:
    """Qualities in our spelling. Others stay as they are written, for the GM to apply."""
    found = []
    for written in filter(None, map(str.strip, names)):
        rated = _RATED.fullmatch(written)
        word, rating = rated.groups() if rated else (written, "")
        key = key_of(word)
        if key in APPLIED_QUALITIES:
            rating = ""
        found.append(f"{_QUALITIES[key]} {rating}".strip() if key in _QUALITIES else written)
    return tuple(dict.fromkeys(found))
