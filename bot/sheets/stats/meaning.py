"""What each entry means: a characteristic, a skill, a pool, armour or an attack."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft, Reading
from bot.sheets.stats.attacks import Attacks
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import (
    ARMOUR,
    ATTACKS,
    GROUPED_SKILLS,
    KNOWN,
    MOVEMENT,
    POOLS,
    SKILLS,
    nearest_known,
)
from bot.sheets.words import CHARACTERISTIC_KEYS, PLACES, key_of
from rules.advanced_skills import rests_on
from rules.sheet import LOCATIONS, Skill

_NUMBER = re.compile(r"(\d{1,9})%?")
_POOL = re.compile(r"(?:(\d{1,9}) ?/ ?)?(\d{1,9})")
# Books follow a rating with a kind, or with Armour plus Toughness Bonus.
_RATING = re.compile(r"(?:\+ ?)?(?P<number>\d{1,9}) ?(?:\((?P<note>[^()]*)\))?")
_PLACE = re.compile(r"(?i)\b(?:(?:left|right)\W*)?(?:arms?|legs?|head|body|torso|left|right)\b")
_MOST_WORDS = 5


class Stats:
    """Collects entries. Armour and weapons wait until the end, as later entries bear on them."""

    def __init__(self) -> None:
        self.draft = Draft()
        self._all_over: tuple[int, str] | None = None
        self._attacks = Attacks(self.draft)
        self._slashed = frozenset[str]()

    def read(self, entry: Entry, *, trait: bool = False) -> None:
        understood = (
            self._armour(entry)
            or self._attacks.read(entry, trait)
            or self._pool(entry)
            or self._characteristic(entry)
            or (not (trait and entry.key in ATTACKS) and self._skills(entry))
        )
        if not understood:
            self.draft.skip(entry.source)

    def reading(self) -> Reading:
        sheet = self.draft.reading().sheet
        if self._all_over:
            bare = [location for location in LOCATIONS if location not in sheet.armour]
            for location in bare:
                self.draft.armour(location, *self._all_over)
            if not bare:
                self.draft.skip(self._all_over[1])
        self._attacks.save(sheet.skills)
        near = {skill.name: nearest_known(skill.name) for skill in sheet.skills}
        unknown = {name: known for name, known in near.items() if known is not None}
        return replace(self.draft.reading(), unknown_skills=unknown, slashed=self._slashed)

    def _characteristic(self, entry: Entry) -> bool:
        key = CHARACTERISTIC_KEYS.get(entry.key)
        number = _NUMBER.fullmatch(entry.value)
        if key and number and (not entry.bracket or _abbreviated(entry.bracket) == key):
            self.draft.characteristic(key, int(number[1]), entry.source)
            return True
        if entry.key in MOVEMENT and number:
            self.draft.pass_over(entry.source)
            return True
        return False

    def _pool(self, entry: Entry) -> bool:
        points = _POOL.fullmatch(entry.value)
        if entry.key not in POOLS or entry.bracket or not points:
            return False
        left, full = int(points[1] or points[2]), int(points[2])
        if left > full:
            return False
        if self.draft.pool(POOLS[entry.key], left, full, entry.source) and points[1]:
            self._slashed |= {POOLS[entry.key]}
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
        if re.search(r"\d", rating["note"] or ""):
            self.draft.pass_over(f"{entry.name} ({rating['note']})")
        for place in places:
            for location in PLACES[place]:
                self.draft.armour(location, points, entry.source)
        if not places and self._all_over is None:
            self._all_over = points, entry.source
            return True
        return bool(places or (self._all_over and self._all_over[0] == points))

    def _skills(self, entry: Entry) -> bool:
        head = entry.name.partition("(")[0].strip()
        other = entry.key in KNOWN - SKILLS or key_of(head.partition(" ")[0]) in ARMOUR
        if not head or other or len(head.split()) > _MOST_WORDS:
            return False
        # A character sheet prints the characteristic last, as in `Melee (Basic) (WS)`.
        brackets = re.findall(r"\(([^()]*)\)", entry.name)
        characteristic = _abbreviated(brackets[-1]) if brackets else ""
        bracket = " ".join(brackets[:-1] if characteristic else brackets).strip()
        kinds = [kind.strip() for kind in re.split("[,;]", bracket)]
        if number := _NUMBER.fullmatch(entry.value):
            if re.search(r"\d", entry.bracket):
                return False
            value = int(number[1])
            if bracket:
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
            rests = characteristic or rests_on(skill.name)
            self.draft.skill(replace(skill, characteristic=rests), entry.source)
        return bool(skills)


def _with_kind(name: str) -> str:
    """`Melee Basic`, `Melee: Basic` and `Melee - Basic` as `Melee (Basic)`."""
    parts = re.fullmatch(r"(\w+)(?:(?: - |: ?)(.+)| (\S+))", name)
    if parts and key_of(parts[1]) in GROUPED_SKILLS:
        return f"{parts[1]} ({parts[2] or parts[3]})"
    return name


def _abbreviated(bracket: str) -> str:
    """The characteristic in the brackets of `Dodge (Ag)`, as character sheets print it."""
    key = key_of(bracket)
    return CHARACTERISTIC_KEYS.get(key, "") if len(key) <= 3 else ""
