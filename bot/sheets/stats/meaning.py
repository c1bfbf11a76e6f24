"""What each entry means: a characteristic, a skill, a counter, armour, an attack and so on."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.reading import Reading
from bot.sheets.stats.armour import Armour
from bot.sheets.stats.attacks import Attacks
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.fifth import Arms
from bot.sheets.stats.vocabulary import (
    ARMOUR,
    ATTACKS,
    COUNTERS,
    GROUPED_SKILLS,
    KNOWN,
    MOVEMENT,
    POOLS,
    SIZE,
    SKILLS,
    nearest_known,
)
from bot.sheets.words import (
    CHARACTERISTIC_KEYS,
    CONDITIONS,
    ability_named,
    is_known_talent,
    is_known_trait,
    key_of,
)
from rules.characters.advanced_skills import rests_on
from rules.characters.counters import CRITICAL_WOUNDS, SPELLINGS
from rules.characters.sheet import Condition, Skill
from rules.combat.weapon_groups import group_of

_NUMBER = re.compile(r"(\d{1,9})%?")
_POOL = re.compile(r"(?:(\d{1,9}) ?/ ?)?(\d{1,9})")
_RATED_KIND = re.compile(r"([^\W\d](?:\D*[^\d\s:=+-])?)[ :=]+(\d{1,9})%?")
_MOST_WORDS = 5
# Any higher number after a name is a skill's value.
MAX_TALENT_RANK = 10


class Stats:
    """Collects entries. Armour and weapons wait until the end, as later entries bear on them."""

    def __init__(self) -> None:
        self.draft = Draft()
        self._armour = Armour(self.draft)
        self._attacks = Attacks(self.draft)
        self.arms = Arms(self.draft)
        self._slashed = frozenset[str]()
        self.left_gear = False

    def read(self, entry: Entry, *, headed: bool = False) -> None:
        """`headed` is for an entry under Traits or Weapons."""
        understood = (
            self._armour.read(entry)
            or self._attacks.read(entry, headed)
            or self._pool(entry)
            or self._counter(entry)
            or self._characteristic(entry)
            or self._unheaded(entry)
            or (not (headed and entry.key in ATTACKS) and self._skills(entry))
        )
        if not understood:
            self.draft.skip(entry.source)
            self.left_gear |= entry.key not in SKILLS and bool(group_of(entry.head, ()))

    def reading(self) -> Reading:
        sheet = self.draft.reading().sheet
        self._armour.save()
        self.arms.save(sheet)
        self._attacks.save(sheet)
        near = {skill.name: nearest_known(skill.alias or skill.name) for skill in sheet.skills}
        unknown = {name: known for name, known in near.items() if known is not None}
        return replace(
            self.draft.reading(),
            unknown_skills=unknown,
            slashed=self._slashed,
            grouped=frozenset(self._attacks.grouped),
            left_gear=self.left_gear,
        )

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
        left = int(points[1] or points[2])
        full = int(points[2])
        if left > full:
            return False
        if self.draft.pool(POOLS[entry.key], left, full, entry.source) and points[1]:
            self._slashed |= {POOLS[entry.key]}
        return True

    def _counter(self, entry: Entry) -> bool:
        if entry.key not in COUNTERS or entry.bracket or not re.fullmatch(r"\d{1,9}", entry.value):
            return False
        self.draft.counter(entry.name, int(entry.value), entry.source)
        if SPELLINGS[entry.key] == CRITICAL_WOUNDS and not int(entry.value):
            self._slashed |= {CRITICAL_WOUNDS}
        return True

    def _unheaded(self, entry: Entry) -> bool:
        """A size, or a condition, talent or trait that the rules know, with no heading above it."""
        ability = ability_named(f"{entry.name} {entry.value}".strip())
        if not ability or (ability.rank > MAX_TALENT_RANK and entry.key not in SIZE):
            return False
        if entry.key in CONDITIONS and not ability.detail:
            self.draft.condition(Condition(ability.name, ability.rank or 1), entry.source)
            return True
        if is_known_trait(ability.name) or is_known_talent(ability.name):
            self.draft.ability(ability, entry.source, trait=is_known_trait(ability.name))
            return True
        return False

    def _skills(self, entry: Entry) -> bool:
        head = entry.head
        is_other_stat = entry.key in KNOWN - SKILLS or key_of(head.partition(" ")[0]) in ARMOUR
        if not head or is_other_stat or len(head.split()) > _MOST_WORDS:
            return False
        # A character sheet prints the characteristic last, as in `Melee (Basic) (WS)`.
        brackets = re.findall(r"\(([^()]*)\)", entry.name)
        characteristic = _abbreviated(brackets[-1]) if brackets else ""
        bracket = " ".join(brackets[:-1] if characteristic else brackets).strip()
        skills, unread = _skills_in(entry, bracket)
        if skills and unread:
            self.draft.skip(f"{head} ({', '.join(unread)})")
        for skill in skills:
            rests = characteristic or rests_on(skill.name)
            self.draft.skill(replace(skill, characteristic=rests), entry.source)
        return bool(skills)


def _skills_in(entry: Entry, bracket: str) -> tuple[list[Skill], list[str]]:
    """`Dodge 45`, `Lore (Heraldry, Law) 45` or `Lore (Heraldry 45, Law 50)`.

    The second list has the kinds that have no value, or one that cannot be read.
    """
    shared = _NUMBER.fullmatch(entry.value)
    if entry.value and not shared:
        return [], []
    if shared and not bracket:
        return [Skill(_with_kind(entry.head), int(shared[1]))], []
    kinds = [kind.strip() for kind in re.split("[,;]", bracket) if kind.strip()]
    unnumbered = [kind for kind in kinds if not re.search(r"\d", kind)]
    if shared and not unnumbered:
        return [], []
    skills, unread = [], []
    for kind in kinds:
        if rated := _RATED_KIND.fullmatch(kind):
            skills.append(Skill(f"{entry.head} ({rated[1]})", int(rated[2])))
        elif shared and kind in unnumbered:
            skills.append(Skill(f"{entry.head} ({kind})", int(shared[1])))
        else:
            unread.append(kind)
    return skills, unread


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
