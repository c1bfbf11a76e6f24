"""Our own character file. People edit it, so it is trusted no more than any other."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from rules.characters.counters import CRITICAL_WOUNDS
from rules.characters.sheet import (
    LOCATIONS,
    MAX_ARMOUR,
    MAX_WOUNDS,
    Ability,
    Condition,
    Invocation,
    Layer,
    Sheet,
    Skill,
    Spell,
)
from rules.combat.weapon import Weapon

T = TypeVar("T")

FORMAT = "tensdie-character"
VERSION = 3

_PLACE: Any = Literal[*LOCATIONS, "shield"]
_INJURIES: dict[str, Any] = {
    "armour_lost": dict[_PLACE, Annotated[int, msgspec.Meta(ge=0, le=MAX_ARMOUR)]],
    "burns": Annotated[int, msgspec.Meta(ge=0, le=MAX_WOUNDS)],
    "dead": bool,
}


def write_file(name: str, sheet: Sheet, npc: bool = False) -> bytes:
    file = {"format": FORMAT, "version": VERSION, "name": name, "npc": npc}
    # These two belong to play that is under way on this server.
    file |= msgspec.to_builtins(replace(sheet, criticals_unrolled=0, waking=False))
    return (json.dumps(file, indent=2, ensure_ascii=False) + "\n").encode()


def read_export(file: dict[str, object], draft: Draft) -> None:
    for key in file:
        if key not in ("format", "version", "name", "npc", *Sheet.__struct_fields__):
            draft.skip(key)
    _read_tables(file, draft)
    for which in ("Wounds", "Fortune"):
        if (pool := at(file, which.lower())) is not None:
            draft.pool(which, number(pool, "left"), number(pool, "full"), which)
    if file.get("size"):
        draft.size(text(file, "size"), f"size {text(file, 'size')}")
    for prayer in entries(file, "prayers"):
        # Before version 3 a prayer was only its name.
        saved = _converted(prayer, Invocation) if at(prayer, "name") else Invocation(text(prayer))
        draft.prayer(saved, text(prayer, "name") or text(prayer))
    _read_lists(file, draft)
    _read_injuries(file, draft)


def _read_tables(file: dict[str, object], draft: Draft) -> None:
    tables = {
        "characteristics": draft.characteristic,
        "armour": draft.armour,
        "counters": draft.counter,
    }
    for field, keep in tables.items():
        table = file.get(field) or {}
        if not isinstance(table, dict):
            draft.skip(field)
            continue
        for key in table:
            keep(key, number(table, key), f"{key} {text(table, key)}")


def _read_lists(file: dict[str, object], draft: Draft) -> None:
    def each(field: str, kind: type[T], keep: Callable[[T, str], None]) -> None:
        for entry in entries(file, field):
            source = f"{text(entry, 'name') or field} {text(entry, 'value')}"
            if value := _converted(entry, kind):
                keep(value, source)
            else:
                draft.skip(source)

    each("skills", Skill, draft.skill)
    each("weapons", Weapon, partial(draft.weapon, find_group=False))
    each("layers", Layer, draft.describe)
    each("talents", Ability, partial(draft.ability, trait=False))
    each("traits", Ability, partial(draft.ability, trait=True))
    each("spells", Spell, draft.spell)
    each("conditions", Condition, draft.condition)


def _read_injuries(file: dict[str, object], draft: Draft) -> None:
    draft.counter(CRITICAL_WOUNDS, number(file, "critical_wounds", blank=0), "critical_wounds")
    for field, kind in _INJURIES.items():
        if field not in file:
            continue
        if (value := _converted(file[field], kind)) is None:
            draft.skip(field)
        else:
            draft.rest = replace(draft.rest, **{field: value})


def _converted(entry: object, kind: type[T]) -> T | None:
    try:
        return msgspec.convert(entry, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
