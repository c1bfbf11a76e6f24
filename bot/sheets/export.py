"""Our own character file. People edit it, so it is trusted no more than any other."""

import json
from typing import TypeVar

import msgspec

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from rules.combat.weapon import Weapon
from rules.sheet import Sheet, Skill

T = TypeVar("T")

FORMAT = "tensdie-character"
VERSION = 2


def write_file(name: str, sheet: Sheet, npc: bool = False) -> bytes:
    file = {"format": FORMAT, "version": VERSION, "name": name, "npc": npc}
    file |= msgspec.to_builtins(sheet)
    return (json.dumps(file, indent=2, ensure_ascii=False) + "\n").encode()


def read_export(file: dict[str, object], draft: Draft) -> None:
    for key in file:
        if key not in ("format", "version", "name", "npc", *Sheet.__struct_fields__):
            draft.skip(key)
    for field, keep in (("characteristics", draft.characteristic), ("armour", draft.armour)):
        table = file.get(field) or {}
        if not isinstance(table, dict):
            draft.skip(field)
            continue
        for key in table:
            keep(key, number(table, key), f"{key} {text(table, key)}")
    for which in ("Wounds", "Fortune"):
        if (pool := at(file, which.lower())) is not None:
            draft.pool(which, number(pool, "left"), number(pool, "full"), which)
    for entry in entries(file, "skills"):
        source = f"{text(entry, 'name')} {text(entry, 'value')}"
        if skill := _converted(entry, Skill):
            draft.skill(skill, source)
        else:
            draft.skip(source)
    for entry in entries(file, "weapons"):
        if weapon := _converted(entry, Weapon):
            draft.weapon(weapon, weapon.name, find_group=False)
        else:
            draft.skip(text(entry, "name"))


def _converted(entry: object, kind: type[T]) -> T | None:
    try:
        return msgspec.convert(entry, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
