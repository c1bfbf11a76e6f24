"""A character as it is being read. Every reader goes through here, so the limits hold for all."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bot.sheets.words import CHARACTERISTIC_KEYS, key_of
from rules.combat.weapon import Weapon
from rules.combat.weapon_groups import group_of
from rules.names import MAX_NAME, fold
from rules.sheet import (
    CHARACTERISTICS,
    LOCATIONS,
    MAX_ARMOUR,
    MAX_FORTUNE,
    MAX_SKILLS,
    MAX_VALUE,
    MAX_WEAPONS,
    MAX_WOUNDS,
    Pool,
    Sheet,
    Skill,
)
from rules.value import Value

T = TypeVar("T")

MAX_DAMAGE = 99
MAX_QUALITIES = 50
MAX_UNREAD = 100
MAX_PIECE = 100

# JSON can hold NUL and half of a surrogate pair, and neither a database nor Discord can.
_UNSTORABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_POOLS = {"Wounds": MAX_WOUNDS, "Fortune": MAX_FORTUNE}


class Reading(Value, frozen=True):
    """What was read, and what its card must point out. Users' text here is not escaped."""

    # Empty for typed stats.
    name: str
    sheet: Sheet
    unread: tuple[str, ...] = ()
    # How many more pieces were not read than `unread` has room for.
    more_unread: int = 0
    # Pieces that were understood, but whose numbers a sheet has no use for, such as `M 4`.
    passed_over: tuple[str, ...] = ()
    npc: bool = False
    # Typed skills that the game does not have, each with the nearest name that it has, if any.
    unknown_skills: dict[str, str] = {}
    # Weapons whose group is not known. Meanwhile a melee one is Basic, and a ranged one has none.
    ungrouped: tuple[str, ...] = ()
    # "Wounds" and "Fortune", where typed as `12/12` and not as `12`.
    slashed: frozenset[str] = frozenset()

    def beside(self, saved: Sheet) -> "Reading":
        """This reading, with the groups that the character's saved skills settle."""
        weapons, ungrouped = [], []
        for weapon in self.sheet.weapons:
            if weapon.name in self.ungrouped:
                skills = (*saved.skills, *self.sheet.skills)
                if found := group_of(weapon.name, skills, weapon.ranged):
                    weapon = replace(weapon, group=found[0], ranged=found[1])
                else:
                    ungrouped.append(weapon.name)
            weapons.append(weapon)
        sheet = replace(self.sheet, weapons=tuple(weapons))
        return replace(self, sheet=sheet, ungrouped=tuple(ungrouped))


def one_line(text: str) -> str:
    return " ".join(_UNSTORABLE.sub(" ", text).split())


def storable(name: str) -> str:
    """A name as it is stored, or nothing if it cannot be one."""
    name = one_line(name)
    return name if len(name) <= MAX_NAME and fold(name) else ""


class Draft:
    """Each method keeps a value, or else lists `source`, the text it came from, as unread.

    A value of None could not be worked out. Of two values for one thing, the first is kept.
    """

    def __init__(self) -> None:
        self._characteristics: dict[str, int] = {}
        self._skills: dict[str, Skill] = {}
        self._pools: dict[str, Pool] = {}
        self._weapons: dict[str, Weapon] = {}
        self._armour: dict[str, int] = {}
        self._unread: dict[str, None] = {}
        self._passed_over: dict[str, None] = {}
        self._ungrouped: list[str] = []

    def skip(self, source: str) -> None:
        self._unread[_piece(source)] = None

    def pass_over(self, source: str) -> None:
        kept = self._passed_over if len(self._passed_over) < MAX_UNREAD else self._unread
        kept[_piece(source)] = None

    def characteristic(self, key: str, value: int | None, source: str) -> None:
        valid = key in CHARACTERISTICS and _within(value, MAX_VALUE)
        self._keep(self._characteristics, key, value if valid else None, source)

    def skill(self, skill: Skill, source: str) -> None:
        name = storable(skill.name)
        kept = replace(
            skill,
            name=name,
            characteristic=CHARACTERISTIC_KEYS.get(key_of(skill.characteristic), ""),
            alias=storable(skill.alias),
        )
        valid = name and _within(skill.value, MAX_VALUE)
        self._keep(self._skills, fold(name), kept if valid else None, source, MAX_SKILLS)
        if valid and skill.characteristic and not kept.characteristic:
            self.skip(f"{name}: {skill.characteristic}")

    def pool(self, which: str, left: int | None, full: int | None, source: str) -> bool:
        """`which` is "Wounds" or "Fortune". Says whether the pool was kept."""
        valid = _within(left, _POOLS[which]) and _within(full, _POOLS[which])
        return self._keep(self._pools, which, Pool(left or 0, full or 0) if valid else None, source)

    def weapon(self, weapon: Weapon, source: str, *, find_group: bool = True) -> None:
        """A weapon with no group gets one from its name or the skills, unless it needs none."""
        if len(self._weapons) == MAX_WEAPONS:
            self.skip(source)
            return
        name, ungrouped = storable(weapon.name), find_group and not weapon.group
        qualities = tuple(filter(None, map(storable, weapon.qualities[:MAX_QUALITIES])))
        kept = replace(
            weapon,
            name=name,
            group="Basic" if ungrouped and not weapon.ranged else storable(weapon.group),
            qualities=qualities,
            skill=storable(weapon.skill),
        )
        valid = name and abs(weapon.damage) <= MAX_DAMAGE
        self._keep(self._weapons, fold(name), kept if valid else None, source)
        if ungrouped and self._weapons.get(fold(name)) is kept:
            self._ungrouped.append(name)
        if valid and (lost := [one for one in weapon.qualities if storable(one) not in qualities]):
            self.skip(f"{name} ({', '.join(lost)})")

    def armour(self, location: str, points: int | None, source: str) -> None:
        valid = location in LOCATIONS and _within(points, MAX_ARMOUR)
        self._keep(self._armour, location, points if valid else None, source)

    def layers(self, layers: Iterable[tuple[str, int]]) -> None:
        """All the armour that is worn, as locations and points. The other locations have none."""
        totals = dict.fromkeys(LOCATIONS, 0)
        for location, points in layers:
            totals[location] += points
        for location, points in totals.items():
            self.armour(location, points, f"AP {location} {points}")

    def reading(self, name: str = "") -> Reading:
        sheet = Sheet(
            dict(self._characteristics),
            tuple(self._skills.values()),
            self._pools.get("Wounds"),
            self._pools.get("Fortune"),
            tuple(self._weapons.values()),
            dict(self._armour),
        )
        unread = tuple(self._unread)
        return Reading(
            name,
            sheet,
            unread[:MAX_UNREAD],
            len(unread[MAX_UNREAD:]),
            tuple(self._passed_over),
            ungrouped=tuple(self._ungrouped),
        ).beside(Sheet())

    def _keep(
        self, kept: dict[str, T], key: str, value: T | None, source: str, most: int | None = None
    ) -> bool:
        full = len(kept) == most and key not in kept
        if value is None or full or kept.setdefault(key, value) != value:
            self.skip(source)
            return False
        return True


def _piece(source: str) -> str:
    piece = one_line(source) or "?"
    return piece if len(piece) <= MAX_PIECE else piece[: MAX_PIECE - 1] + "…"


def _within(value: int | None, most: int) -> bool:
    return value is not None and 0 <= value <= most
