"""Attacks such as `Weapon (Maul) +9 (Pummel)`, whose brackets may hold almost anything."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import ANY_MELEE, ANY_RANGED, ATTACKS, KNOWN, SHIELDS, SKILLS, SPAT
from bot.sheets.words import (
    CONDITIONS,
    GROUPS,
    is_known_talent,
    is_known_trait,
    key_of,
    precedence,
    quality_named,
)
from rules.characters.sheet import Sheet
from rules.combat.weapon import RANGED_GROUPS, Weapon, reach_named, shield, yards
from rules.combat.weapon_groups import group_of, trained_groups

_BRACKET = re.compile(r"\(([^()]*)\)")
_RATING = re.compile(r"(?i)(?P<name>\D*?) ?(?P<strength>\+? ?\bSB ?)?\+ ?(?P<damage>\d{1,9})")
_RANGE = re.compile(r"(?i)(?:range:? ?)?(?:SB ?[x×] ?)?\d+ ?(?:y|yds?|yards?|m|ft|feet)?\.?")
_TWO_HANDS = re.compile(r"(?i)2\W*h(?:and(?:s|ed)?)?|two hands")
_DAMAGE = re.compile(r"(?i)\b(?:damage|dmg)\b")
# Creatures' other attacks are parts of their bodies.
_HELD = ANY_MELEE | ANY_RANGED
# Groups that are no weapon's name, so that `Parry +5` is advances.
_ONLY_GROUPS = GROUPS.keys() - {"bow", "crossbow", "flail", "polearm", "sling"}
# Any higher number after an unknown name is a skill's value, or the Strength of a web.
_MAX_RATING = 20
# Up to here, the number in `Pistol Expert +1` is more likely a rank.
_MAX_RANK = 2


def is_weapon(entry: Entry, any_name: bool = False) -> bool:
    """Whether it is a weapon under its own name, as in `Axe +7` and `Sword (SB+4)`.

    The name must be a common weapon's, unless a heading allows `any_name`.
    """
    if not entry.name or _is_something_else(entry):
        return False
    common = entry.key in SPAT | _HELD or bool(group_of(entry.head, ()))
    value = _rating(entry, bare=any_name and common)
    ratings = filter(None, map(_RATING.fullmatch, [value, *_notes(entry)]))
    rating = next((rating for rating in ratings if _is_damage(rating)), None)
    if not rating:
        return False
    if entry.key in SHIELDS and re.fullmatch(r"\+ ?[1-3]", entry.value):
        # As likely its armour points as its damage.
        return False
    damage = int(rating["damage"])
    only_a_weapon = rating["strength"] or (common and " " not in entry.head)
    if damage <= _MAX_RANK and not only_a_weapon:
        return False
    return (common or any_name) and damage <= _MAX_RATING


def _is_damage(rating: re.Match[str]) -> bool:
    """`Keen Sword (damage+1)` states an effect, and `Sword (Damage SB+4)` does not."""
    return not rating["name"] or bool(rating["strength"] and _DAMAGE.match(rating["name"]))


def _is_something_else(entry: Entry) -> bool:
    is_stat = entry.key in KNOWN or entry.key in CONDITIONS or entry.key in _ONLY_GROUPS
    is_skill = entry.key not in _HELD and key_of(re.split("[ :]", entry.head)[0]) in SKILLS
    return is_stat or is_skill or is_known_trait(entry.head) or is_known_talent(entry.head)


class Attacks:
    """Collects attacks, which wait until the end because the skills bear on them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._found: list[tuple[Entry, Weapon]] = []
        # Entries that could as well be advances in the Ranged skill.
        self._doubtful: list[Entry] = []
        self._other_advances = False
        # The names of the weapons whose brackets give their group.
        self.grouped: set[str] = set()
        # The ranges in each entry's brackets, which may depend on Strength.
        self._ranges: dict[Entry, list[str]] = {}

    def read(self, entry: Entry, headed: bool) -> bool:
        """`headed` is for an entry under Traits or Weapons, where a rating is a weapon's."""
        if entry.key in SHIELDS and self._read_shield(entry):
            return True
        if entry.key in ATTACKS or is_weapon(entry, any_name=headed):
            return self._read_attack(entry, headed)
        self._other_advances |= entry.key in SKILLS and entry.value.startswith("+")
        return False

    def _read_shield(self, entry: Entry) -> bool:
        """`Shield 2` or `Shield (2)`."""
        points = re.fullmatch(r"\(?([1-9])\)?", entry.value or entry.bracket)
        if not points or (entry.value and re.search(r"\d", entry.bracket)):
            return False
        name = entry.name if entry.value else entry.head
        self._found.append((entry, shield(name, int(points[1]))))
        return True

    def _read_attack(self, entry: Entry, headed: bool) -> bool:
        weapons, rest = _weapons(entry, _rating(entry, bare=headed), _notes(entry))
        if not weapons:
            return False
        self.grouped.update(weapon.name for weapon in weapons if weapon.group)
        weapons = [_with_group(weapon, _shoots(entry, rest)) for weapon in weapons]
        self._found += [(entry, weapon) for weapon in weapons]
        self._ranges[entry] = list(filter(_RANGE.fullmatch, rest))
        for note in rest:
            if not _RANGE.fullmatch(note):
                self._draft.skip(f"{weapons[0].name} ({note})")
        bare = all(map(_is_bare, weapons))
        if entry.key not in ANY_MELEE and bare and not (headed or rest):
            self._doubtful.append(entry)
        return True

    def save(self, sheet: Sheet) -> None:
        melee = [group for group, ranged in trained_groups(sheet.skills) if not ranged]
        # Books list Bite before Weapon, which is the one to fight with.
        self._found.sort(key=lambda pair: (precedence(pair[1]), _is_natural(pair[0])))
        advances = [entry for entry, weapon in self._found if self._is_advances(entry, weapon)]
        for entry, weapon in self._found:
            weapon = self._with_range(entry, weapon, sheet.characteristics.get("S"))
            weapon = _with_usual_group(entry, weapon, melee)
            if entry in advances:
                self._draft.skip(entry.source)
            else:
                self._draft.weapon(weapon, entry.source, find_group=entry.key not in SPAT)

    def _with_range(self, entry: Entry, weapon: Weapon, strength: int | None) -> Weapon:
        """Where an entry has several weapons, there is no telling whose a range is."""
        alone = sum(entry is other for other, _ in self._found) == 1
        for note in self._ranges.pop(entry, ()):
            distance = yards(note, strength)
            if distance and alone and weapon.ranged and not weapon.range:
                weapon = replace(weapon, range=distance)
            else:
                self._draft.pass_over(f"{weapon.name} ({note})")
        return weapon

    def _is_advances(self, entry: Entry, weapon: Weapon) -> bool:
        """Advances come in fives, and in company: `Dodge +5, Ranged (Bow) +10`."""
        in_fives = weapon.damage >= 10 and weapon.damage % 5 == 0 and not weapon.strength
        return entry in self._doubtful and (self._other_advances or in_fives)


def _rating(entry: Entry, bare: bool) -> str:
    """What follows the brackets. Where a rating may be `bare`, `Bite 7` means `Bite +7`."""
    rating = _BRACKET.sub("", entry.value).strip()
    if bare and entry.key not in ANY_RANGED and rating.isdecimal():
        return f"+{rating}"
    return rating


def _notes(entry: Entry) -> list[str]:
    """What the brackets hold, cut at commas and semicolons."""
    notes = re.split("[,;]", ",".join(_BRACKET.findall(f"{entry.name} {entry.value}")))
    return [part for note in notes if note.strip() for part in _apart(note.strip())]


def _apart(note: str) -> list[str]:
    """`Crossbow 60` is a weapon and its range."""
    name, _, distance = note.rpartition(" ")
    found = group_of(name, ()) if distance.isdecimal() and "+" not in name else None
    return [name, distance] if found and found[1] else [note]


def _is_bare(weapon: Weapon) -> bool:
    """Whether it has only a group's name, and no qualities, as in `Ranged (Bow)`."""
    return key_of(weapon.name) in (*GROUPS, "ranged") and not weapon.qualities


def _is_natural(entry: Entry) -> bool:
    return entry.key in (ATTACKS | SPAT) - _HELD


def _with_usual_group(entry: Entry, weapon: Weapon, trained_melee: list[str]) -> Weapon:
    if _is_natural(entry) and entry.key not in SPAT:
        return replace(weapon, group="Brawling" if "Brawling" in trained_melee else "Basic")
    if key_of(weapon.name) == "weapon" and not (weapon.group or trained_melee):
        return replace(weapon, group="Basic")
    return weapon


def _weapons(entry: Entry, rating: str, notes: list[str]) -> tuple[list[Weapon], list[str]]:
    """The weapons of an entry, and the notes that they have no place for.

    Either one `rating` follows the brackets, or each weapon in them has its own.
    """
    shared = _RATING.fullmatch(rating)
    if rating and (not shared or shared["name"] or any(map(_RATING.fullmatch, notes))):
        return [], []
    reader = _NoteReader(entry, shared)
    for note in notes:
        reader.read(note)
    return reader.weapons, reader.rest


class _NoteReader:
    """Reads an entry's notes in order. Each adds a weapon, describes one, or is left in `rest`."""

    def __init__(self, entry: Entry, shared_rating: re.Match[str] | None) -> None:
        self._head = entry.head
        self._shared_rating = shared_rating
        # In `Weapon (Maul) +9`, the first name in the brackets takes the place of "Weapon".
        self._lists_weapons = entry.key in _HELD
        self._unnamed = bool(shared_rating) and self._lists_weapons
        self.weapons = [_rated(self._head, shared_rating)] if shared_rating else []
        self.rest: list[str] = []

    def read(self, note: str) -> None:
        if rating := _RATING.fullmatch(note):
            name = _DAMAGE.sub("", rating["name"]).strip(" :")
            self.weapons.append(_rated(name or self._head, rating))
        elif not self.weapons:
            self.rest.append(note)
        elif reach_named(note) and not self.weapons[-1].reach:
            self.weapons[-1] = replace(self.weapons[-1], reach=reach_named(note))
        elif _TWO_HANDS.fullmatch(note):
            self.weapons[-1] = replace(self.weapons[-1], two_handed=True)
        else:
            self._read_name_or_quality(note)

    def _read_name_or_quality(self, note: str) -> None:
        last = self.weapons[-1]
        quality = quality_named(note)
        is_common_weapon = bool(group_of(note, ()))
        has_number = re.search(r"\d", note)
        # A Pistol or a Shield is a weapon first, and a quality after that.
        is_name = not has_number and key_of(note) and (is_common_weapon or not quality)
        if self._unnamed and is_name:
            self.weapons[0] = replace(self.weapons[0], name=note)
            self._unnamed = False
        elif key_of(last.name) in ("breath", "breathweapon") and is_name:
            self.weapons[-1] = replace(last, name=f"{last.name} ({note})")
        elif quality:
            self.weapons[-1] = replace(last, qualities=(*last.qualities, quality))
            if has_number and quality.isalpha():
                self.rest.append(note)
        elif is_name and key_of(note) in GROUPS:
            self.weapons[-1] = replace(last, group=GROUPS[key_of(note)])
        elif self._shared_rating and self._lists_weapons and is_common_weapon and is_name:
            self.weapons.append(_rated(note, self._shared_rating))
        else:
            self.rest.append(note)


def _rated(name: str, rating: re.Match[str]) -> Weapon:
    """A printed rating already includes Strength Bonus, unless it says `SB`."""
    return Weapon(name, int(rating["damage"]), bool(rating["strength"]), group="")


def _shoots(entry: Entry, notes: list[str]) -> bool:
    """Whether its name says that it is ranged or, if that says nothing, it has a range."""
    if entry.key in ATTACKS | _HELD | SPAT:
        return entry.key in ANY_RANGED | SPAT
    return not group_of(entry.head, ()) and any(map(_RANGE.fullmatch, notes))


def _with_group(weapon: Weapon, ranged: bool) -> Weapon:
    if weapon.group:
        return replace(weapon, ranged=weapon.group in RANGED_GROUPS)
    group, ranged = group_of(weapon.name, (), ranged) or ("", ranged)
    return replace(weapon, group=group, ranged=ranged)
