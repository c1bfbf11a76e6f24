"""What each entry means: a characteristic, a skill, a pool, armour or an attack."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft, Reading
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import (
    ARMOUR,
    ATTACKS,
    GROUPED_SKILLS,
    KNOWN,
    MOVEMENT,
    POOLS,
    SKILLS,
)
from bot.sheets.words import CHARACTERISTIC_KEYS, GROUPS, PLACES, key_of
from rules.combat.weapon import RANGED_GROUPS, Weapon
from rules.sheet import LOCATIONS, Skill

_NUMBER = re.compile(r"(\d{1,9})%?")
_POOL = re.compile(r"(?:(\d{1,9}) ?/ ?)?(\d{1,9})")
# Books follow a rating with a weapon's range or name, or with Armour plus Toughness Bonus.
_RATING = re.compile(r"(?P<sign>\+ ?)?(?P<number>\d{1,9}) ?(?:\((?P<note>[^()]*)\))?")
_PLACE = re.compile(r"(?i)\b(?:(?:left|right)\W*)?(?:arms?|legs?|head|body|torso|left|right)\b")
_MOST_WORDS = 5


class Stats:
    """Collects entries. Armour and weapons wait until the end, as later entries bear on them."""

    def __init__(self) -> None:
        self.draft = Draft()
        self._all_over: tuple[int, str] | None = None
        self._weapons: list[tuple[Entry, Weapon]] = []

    def read(self, entry: Entry, *, trait: bool = False) -> None:
        understood = (
            self._armour(entry)
            or self._attack(entry, trait)
            or self._pool(entry)
            or self._characteristic(entry)
            or (not (trait and entry.key in ATTACKS) and self._skills(entry))
        )
        if not understood:
            self.draft.skip(entry.source)

    def reading(self) -> Reading:
        sheet = self.draft.reading().sheet
        if self._all_over:
            for location in LOCATIONS:
                if location not in sheet.armour:
                    self.draft.armour(location, *self._all_over)
        trained = [key_of(skill.name) for skill in sheet.skills]
        groups = [group for group in RANGED_GROUPS if key_of(f"Ranged {group}") in trained]
        # The first is the default and parries, and books list Bite before Weapon.
        self._weapons.sort(key=lambda pair: (pair[1].ranged, pair[0].key != "weapon"))
        for entry, weapon in self._weapons:
            if not weapon.group and len(groups) == 1:
                weapon = replace(weapon, group=groups[0])
            self.draft.weapon(weapon, entry.source)
        return self.draft.reading()

    def _characteristic(self, entry: Entry) -> bool:
        key = CHARACTERISTIC_KEYS.get(entry.key)
        number = _NUMBER.fullmatch(entry.value)
        if key and number and (not entry.bracket or _abbreviated(entry) == key):
            self.draft.characteristic(key, int(number[1]), entry.source)
            return True
        return entry.key in MOVEMENT and bool(number)

    def _pool(self, entry: Entry) -> bool:
        points = _POOL.fullmatch(entry.value)
        if entry.key not in POOLS or entry.bracket or not points:
            return False
        left, full = int(points[1] or points[2]), int(points[2])
        self.draft.pool(POOLS[entry.key], left if left <= full else None, full, entry.source)
        return True

    def _armour(self, entry: Entry) -> bool:
        places = [key_of(place) for place in _PLACE.findall(entry.name)]
        label = key_of(re.sub(r"(?i)\band\b", "", _PLACE.sub("", entry.name.partition("(")[0])))
        if not (label in ARMOUR or (places and not label)) or not set(places) <= PLACES.keys():
            return False
        # `Armour (2)` and `Armour (Leather 1)` keep the points in their brackets.
        rating = _RATING.fullmatch(entry.value or re.sub(r"^[^\d-]*", "", entry.bracket))
        if not rating or _PLACE.search(rating["note"] or ""):
            return False
        if entry.value and re.search(r"\d", entry.bracket):
            return False
        points = int(rating["number"])
        for place in places:
            for location in PLACES[place]:
                self.draft.armour(location, points, entry.source)
        if not places and self._all_over is None:
            self._all_over = points, entry.source
            return True
        return bool(places or (self._all_over and self._all_over[0] == points))

    def _attack(self, entry: Entry, trait: bool) -> bool:
        inside = not entry.value and entry.bracket.startswith("+")
        rating = _RATING.fullmatch(entry.bracket if inside else entry.value)
        if entry.key not in ATTACKS or not rating:
            return False
        # Ranged is a skill too: `Ranged (Bow) 45` is its value, and `+10` may be its advances.
        if entry.key == "ranged":
            certain = rating["sign"] and (trait or rating["note"])
        else:
            certain = rating["sign"] or trait
        if not certain:
            return False
        notes = (note for note in (entry.bracket, rating["note"]) if note and note[0].isalpha())
        name = next(notes, "") if entry.key in ("weapon", "ranged") else ""
        name = name or entry.name.partition("(")[0].strip()
        # Longest first, so that a crossbow is not taken for a bow.
        named = (GROUPS[key] for key in sorted(GROUPS, key=len)[::-1] if key in key_of(name))
        group = next(named, "")
        ranged = entry.key == "ranged" or group in RANGED_GROUPS
        if ranged != (group in RANGED_GROUPS) or not group:
            group = "" if ranged else "Basic"
        # A printed rating already includes Strength Bonus.
        weapon = Weapon(name, int(rating["number"]), group=group, ranged=ranged)
        self._weapons.append((entry, weapon))
        return True

    def _skills(self, entry: Entry) -> bool:
        head = entry.name.partition("(")[0].strip()
        other = entry.key in KNOWN - SKILLS or key_of(head.partition(" ")[0]) in ARMOUR
        if not head or other or len(head.split()) > _MOST_WORDS:
            return False
        kinds = [kind.strip() for kind in re.split("[,;]", entry.bracket)]
        if number := _NUMBER.fullmatch(entry.value):
            if re.search(r"\d", entry.bracket):
                return False
            value = int(number[1])
            if characteristic := _abbreviated(entry):
                skills = [Skill(head, value, characteristic)]
            elif entry.bracket:
                skills = [Skill(f"{head} ({kind})", value) for kind in kinds if kind]
            else:
                skills = [Skill(_with_kind(head), value)]
        else:
            # `Lore (Heraldry 45, Law 50)`
            rated = [re.fullmatch(r"([^\W\d]\D*?) (\d{1,9})", kind) for kind in kinds]
            if entry.value or not all(rated):
                return False
            skills = [Skill(f"{head} ({kind[1]})", int(kind[2])) for kind in rated if kind]
        for skill in skills:
            self.draft.skill(skill, entry.source)
        return bool(skills)


def _with_kind(name: str) -> str:
    """`Melee Basic`, `Melee: Basic` and `Melee - Basic` as `Melee (Basic)`."""
    parts = re.fullmatch(r"(\w+)(?:(?: - |: ?)(.+)| (\S+))", name)
    if parts and key_of(parts[1]) in GROUPED_SKILLS:
        return f"{parts[1]} ({parts[2] or parts[3]})"
    return name


def _abbreviated(entry: Entry) -> str:
    """The characteristic in the brackets of `Dodge (Ag)`, as character sheets print it."""
    key = key_of(entry.bracket)
    return CHARACTERISTIC_KEYS.get(key, "") if len(key) <= 3 else ""
