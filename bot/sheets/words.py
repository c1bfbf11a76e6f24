"""The game's words, as books and other programs spell them."""

import re
from collections.abc import Iterable, Sequence

from rules.characters import ability_rules
from rules.characters.layers import ARMOUR_QUALITIES
from rules.characters.sheet import CHARACTERISTICS, LOCATIONS, Ability, Make
from rules.combat.qualities import name_of, spelt
from rules.combat.weapon import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    Weapon,
)
from rules.health.conditions import NAMES
from rules.language.names import MAX_NAME, fold
from rules.language.vocabulary import in_any_language

# The keys of these tables are folded.
CHARACTERISTIC_KEYS = {
    fold(spelling): key for key, name in CHARACTERISTICS.items() for spelling in (key, name)
} | {"agi": "Ag", "str": "S", "init": "I"}
PLACES = {fold(location): (location,) for location in LOCATIONS} | {
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
GROUPS = {fold(group): group for group in (*MELEE_GROUPS, *RANGED_GROUPS)}
SIZE_NAMES = in_any_language("size")
CONDITIONS = {fold(name): name for name in NAMES}
FOURTH_EDITION_COUNTERS = ("Resilience", "Resolve")
# Traits that mean nothing without their number.
RATED_TRAITS = ("Daemonic", "Fear", "Terror", "Ward")
_TRAITS = (*RATED_TRAITS, "Champion", "Regenerate")
_ARMOUR_QUALITIES = {fold(name): name for name in ARMOUR_QUALITIES} | {"weakpoint": "Weakpoints"}

_NOT_METAL = re.compile(
    r"(?i)non\W*metal|leather|hide|\bfurs?\b|gambeson|padd|\bjack\b|scales|\bbark"
)
_METAL = re.compile(r"(?i)metal|mail|plate|gromril|ithilmar|brigandine|steel|iron|chain")
_MAIL = re.compile(r"(?i)(?<!plate)(?<!plate )mail|chain")
_RANK = re.compile(r"[x×+]? ?(\d{1,9}) ?\+?")
_ABILITY = re.compile(r"(?P<name>[^\W\d][^\d()+×]*?)(?P<rest>(?: ?\(| [x×]? ?\d|[ :]*[+×\d]).*)?")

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
    name = name_of(word[: 2 * MAX_NAME])
    return spelt(name, rating) if name else ""


def qualities_named(names: Iterable[str]) -> tuple[str, ...]:
    """Qualities in our spelling. Others stay as they are written, for the GM to apply."""
    found = (quality_named(name) or name for name in filter(None, map(str.strip, names)))
    return tuple(dict.fromkeys(found))


def precedence(weapon: Weapon) -> tuple[bool, bool]:
    """Sorts the default weapon first: melee before ranged, and a shield after both."""
    shield = any(map(_SHIELD.match, (weapon.name, *weapon.qualities)))
    return shield, weapon.ranged


def is_metal(kind: str) -> bool | None:
    """What the name or the kind of a piece of armour says that it is made of."""
    kind = kind[:MAX_NAME]
    if _NOT_METAL.search(kind):
        return False
    if _METAL.search(kind):
        return True
    return None


def make_of(kind: str) -> Make:
    """Whether the name or the kind of a piece of armour says that it is mail, or plate."""
    if not is_metal(kind):
        return ""
    if _MAIL.search(kind[:MAX_NAME]):
        return "mail"
    return "plate" if "plate" in kind[:MAX_NAME].lower() else ""


def armour_quality(written: str) -> str:
    """A quality that only armour has, in our spelling, or nothing."""
    return _ARMOUR_QUALITIES.get(key_of(written), "")


def armour_qualities(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({armour_quality(name) or name for name in qualities_named(names)}))


def ability_named(written: str) -> Ability | None:
    """`Hardy 2`, `Ward (9+)` or `Hatred (Orcs)`, with a rank of 0 where none is given."""
    if len(written) > 3 * MAX_NAME:
        return None
    match = _ABILITY.fullmatch(written)
    if not match:
        return None
    rest = match["rest"] or ""
    notes = [note.strip() for note in re.findall(r"\(([^()]*)\)", rest)]
    bare = re.sub(r"\([^()]*\)", "", rest).strip(" :")
    if bare and not _RANK.fullmatch(bare):
        return None
    ranks = [int(rank[1]) for rank in map(_RANK.fullmatch, (bare, *notes)) if rank]
    if len(ranks) > 1 or 0 in ranks:
        return None
    detail = ", ".join(note for note in notes if note and not _RANK.fullmatch(note))
    return Ability(match["name"].strip(), sum(ranks), detail)


def is_known_trait(name: str) -> bool:
    return key_of(name) in map(fold, ("Size", *_TRAITS))


def is_known_talent(name: str) -> bool:
    known = ability_rules.named(name[:MAX_NAME])
    return known is not None and not known.trait


def covered_by(places: list[str]) -> Sequence[str]:
    """The hit locations of these keys of `PLACES`. Armour that names no place covers them all."""
    return [location for place in places for location in PLACES[place]] or LOCATIONS
