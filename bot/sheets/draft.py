"""A character as it is being read. Every reader goes through here, so the limits hold for all."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bot.sheets.reading import Reading
from bot.sheets.words import (
    CHARACTERISTIC_KEYS,
    CONDITIONS,
    RATED_TRAITS,
    SIZE_NAMES,
    armour_qualities,
    key_of,
)
from rules.characters import sheet_changes
from rules.characters.counters import CRITICAL_WOUNDS, MAX_COUNTERS, SPELLINGS, limit_of
from rules.characters.layers import merged
from rules.characters.sheet import (
    CHARACTERISTICS,
    LOCATIONS,
    MAX_ARMOUR,
    MAX_CN,
    MAX_COUNT,
    MAX_DAMAGE,
    MAX_FORTUNE,
    MAX_HARM_DICE,
    MAX_LISTED,
    MAX_RANK,
    MAX_SKILLS,
    MAX_VALUE,
    MAX_WEAPONS,
    MAX_WOUNDS,
    Ability,
    Condition,
    Invocation,
    Layer,
    Pool,
    Sheet,
    Skill,
    Spell,
)
from rules.characters.talents import canonical
from rules.combat.weapon import MAX_RANGE, Weapon, reach_named
from rules.health.conditions import put
from rules.language.names import MAX_NAME, fold
from rules.language.vocabulary.sheets import understood

T = TypeVar("T")

MAX_QUALITIES = 50
MAX_LAYERS = 50
MAX_LINKED = 20
MAX_UNREAD = 100
MAX_PIECE = 100

# JSON can hold NUL and half of a surrogate pair, and neither a database nor Discord can.
_UNSTORABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_POOLS = {"Wounds": MAX_WOUNDS, "Fortune": MAX_FORTUNE}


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
        self._layers: list[Layer] = []
        self._size: dict[str, str] = {}
        self._talents: dict[str, Ability] = {}
        self._traits: dict[str, Ability] = {}
        self._spells: dict[str, Spell] = {}
        self._prayers: dict[str, Invocation] = {}
        self._counters: dict[str, tuple[str, int]] = {}
        self._conditions: dict[str, Condition] = {}
        # The fields that need no more checking than their reader gives them.
        self.rest = Sheet()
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
        name = storable(weapon.name)
        ungrouped = find_group and not weapon.group
        kept = _storable_weapon(weapon, name)
        if ungrouped and not weapon.ranged:
            kept = replace(kept, group="Basic")
        if weapon.reach and not kept.reach:
            self.pass_over(f"{name} ({weapon.reach})")
        if weapon.range != kept.range:
            self.skip(f"{name} ({weapon.range})")
        valid = name and abs(weapon.damage) <= MAX_DAMAGE
        self._keep(self._weapons, fold(name), kept if valid else None, source)
        if ungrouped and self._weapons.get(fold(name)) is kept:
            self._ungrouped.append(name)
        if not valid:
            return
        lost = [quality for quality in weapon.qualities if storable(quality) not in kept.qualities]
        if lost:
            self.skip(f"{name} ({', '.join(lost)})")

    def armour(self, location: str, points: int | None, source: str) -> None:
        valid = location in LOCATIONS and _within(points, MAX_ARMOUR)
        self._keep(self._armour, location, points if valid else None, source)

    def wear(self, pieces: Iterable[Layer]) -> None:
        """All the armour that is worn, which adds up. The other locations have none."""
        worn = list(pieces)
        for location in LOCATIONS:
            points = sum(piece.points.get(location, 0) for piece in worn)
            self.armour(location, points, f"AP {location} {points}")
        for piece in worn:
            self.describe(piece, f"AP {max(piece.points.values(), default=0)}")

    def describe(self, piece: Layer, source: str) -> None:
        """Say what some of the armour that has been kept is made of."""
        if piece.metal is None and not piece.qualities:
            return
        fits = len(self._layers) < MAX_LAYERS and all(
            _within(points, self._undescribed(place)) for place, points in piece.points.items()
        )
        qualities = tuple(map(storable, piece.qualities[: MAX_QUALITIES + 1]))
        if fits and all(qualities) and len(qualities) <= MAX_QUALITIES:
            self._layers.append(replace(piece, qualities=armour_qualities(qualities)))
        else:
            self.skip(source)

    def _undescribed(self, location: str) -> int:
        """The armour points there that belong to no layer yet."""
        described = sum(layer.points.get(location, 0) for layer in self._layers)
        return self._armour.get(location, 0) - described

    def size(self, name: str, source: str) -> None:
        self._keep(self._size, "size", SIZE_NAMES.get(key_of(name)), source)

    def ability(self, ability: Ability | None, source: str, *, trait: bool) -> None:
        """A talent or a trait, whose rank is 0 if none was given. Size is a field of its own."""
        name = storable(ability.name) if ability else ""
        if not ability or not name:
            self.skip(source)
            return
        if fold(name) == "size" and ability.rank <= 1:
            self.size(ability.detail, source)
            return
        tests = tuple(map(storable, ability.tests[:MAX_LINKED]))
        detail = storable(ability.detail)
        kept = Ability(canonical(name), ability.rank or 1, detail, tests, ability.always)
        unrated = not ability.rank and kept.name in RATED_TRAITS
        valid = _within(ability.rank, MAX_RANK) and not unrated
        table = self._traits if trait else self._talents
        self._keep(table, sheet_changes.identity(kept), kept if valid else None, source, MAX_LISTED)
        if ability.detail and not kept.detail:
            self.skip(f"{name} ({ability.detail})")

    def spell(self, spell: Spell, source: str) -> None:
        kept = replace(spell, name=storable(spell.name), lore=storable(spell.lore))
        valid = (
            kept.name and _within(spell.cn or 0, MAX_CN) and abs(spell.damage or 0) <= MAX_DAMAGE
        )
        self._keep(self._spells, fold(kept.name), kept if valid else None, source, MAX_LISTED)

    def prayer(self, prayer: Invocation | None, source: str) -> None:
        if prayer is None:
            self.skip(source)
            return
        kept = replace(prayer, name=storable(prayer.name))
        in_range = _within(prayer.damage, MAX_DAMAGE) and _within(prayer.dice, MAX_HARM_DICE)
        valid = kept.name and in_range and prayer.condition in ("", *CONDITIONS.values())
        self._keep(self._prayers, fold(kept.name), kept if valid else None, source, MAX_LISTED)

    def counter(self, name: str, value: int | None, source: str) -> None:
        """Critical Wounds are given as a counter too."""
        name = SPELLINGS.get(key_of(name)) or storable(name)
        kept = (name, value or 0) if name and _within(value, limit_of(name)) else None
        most = MAX_COUNTERS
        if name == CRITICAL_WOUNDS or fold(CRITICAL_WOUNDS) in self._counters:
            # They have a field of their own on the sheet, and take no counter's place.
            most += 1
        self._keep(self._counters, fold(name), kept, source, most)

    def condition(self, condition: Condition, source: str) -> None:
        name = CONDITIONS.get(key_of(condition.name)) or storable(condition.name)
        valid = (
            name
            and 0 < condition.count <= MAX_COUNT
            and condition.effect == storable(condition.effect)
            and all(_within(n or 0, MAX_WOUNDS) for n in (condition.rounds, condition.age))
            and _within(condition.rating, MAX_COUNT)
        )
        kept = put((), replace(condition, name=name))[0] if valid else None
        self._keep(self._conditions, fold(name), kept, source, MAX_COUNT)

    def reading(self, name: str = "") -> Reading:
        counters = dict(self._counters.values())
        critical_wounds = counters.pop(CRITICAL_WOUNDS, 0)
        sheet = replace(
            self.rest,
            characteristics=dict(self._characteristics),
            skills=tuple(self._skills.values()),
            wounds=self._pools.get("Wounds"),
            fortune=self._pools.get("Fortune"),
            weapons=tuple(self._weapons.values()),
            armour=dict(self._armour),
            layers=merged(self._layers),
            size=self._size.get("size", "Small" if "small" in self._talents else ""),
            talents=tuple(self._talents.values()),
            traits=tuple(self._traits.values()),
            spells=tuple(self._spells.values()),
            prayers=tuple(self._prayers.values()),
            counters=counters,
            conditions=tuple(self._conditions.values()),
            critical_wounds=critical_wounds,
        )
        unread = tuple(self._unread)
        return Reading(
            name,
            understood(sheet),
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


def _storable_weapon(weapon: Weapon, name: str) -> Weapon:
    """The weapon under that name, without whatever else about it cannot be stored."""
    return replace(
        weapon,
        name=name,
        group=storable(weapon.group),
        qualities=tuple(filter(None, map(storable, weapon.qualities[:MAX_QUALITIES]))),
        skill=storable(weapon.skill),
        reach=reach_named(weapon.reach),
        range=weapon.range if _within(weapon.range, MAX_RANGE) else 0,
    )


def _piece(source: str) -> str:
    piece = one_line(source) or "?"
    return piece if len(piece) <= MAX_PIECE else piece[: MAX_PIECE - 1] + "…"


def _within(value: int | None, most: int) -> bool:
    return value is not None and 0 <= value <= most
