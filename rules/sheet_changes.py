"""Writing over a sheet, taking things off it, and undoing either."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.advanced_skills import rests_on
from rules.combat.weapon import Weapon
from rules.names import fold
from rules.refusal import Refusal, nearest, quoted
from rules.sheet import MAX_SKILLS, MAX_VALUE, MAX_WEAPONS, Pool, Sheet, Skill
from rules.skills import BASIC_SKILLS
from rules.value import Value

# Each thing on a sheet, under its kind and its name.
_Entries = dict[tuple[str, str], Any]

_BASIC = {fold(name): key for name, key in BASIC_SKILLS.items()}
_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]*\)|[^,;\n])+")


class Change(Value, frozen=True):
    """The entries that differ between two sheets, as they were and as they became.

    `weapons` is the order that the weapons were in, which decides the default.
    """

    before: Sheet
    after: Sheet
    weapons: tuple[str, ...] = ()


def updated(old: Sheet, new: Sheet) -> Sheet:
    """`new` written over `old`. Points already spent stay spent."""
    entries = _entries(old) | _entries(Sheet(skills=moved(old, new)))
    for key, entry in _entries(new).items():
        was = entries.get(key)
        if isinstance(was, Pool):
            entry = _resized(was, entry.full)
        if isinstance(was, Skill):
            rests, alias = entry.characteristic or was.characteristic, entry.alias or was.alias
            entry = replace(entry, characteristic=rests, alias=alias)
        entries[key] = entry
    return _sheet(entries)


def moved(old: Sheet, new: Sheet) -> tuple[Skill, ...]:
    """The skills that `new` does not set, but that follow a characteristic which it changes."""
    was = old.characteristics
    shifts = {key: value - was.get(key, value) for key, value in new.characteristics.items()}
    return tuple(
        replace(skill, value=max(0, min(skill.value + shift, MAX_VALUE)))
        for skill in unmentioned(old, new).skills
        if (shift := shifts.get(_characteristic(skill)))
    )


def unmentioned(old: Sheet, new: Sheet) -> Sheet:
    """The skills and weapons of `old` that `new` does not have."""
    named, held = _entries(new), _entries(Sheet(skills=old.skills, weapons=old.weapons))
    return _sheet({key: entry for key, entry in held.items() if key not in named})


def without(sheet: Sheet, other: Sheet) -> Sheet:
    """The sheet, less whatever is exactly the same on the other."""
    theirs = _entries(other)
    return _sheet({key: one for key, one in _entries(sheet).items() if theirs.get(key) != one})


def picked(sheet: Sheet, typed: str) -> Sheet:
    """The skills and weapons in a list of names. Only whole names count, never a guess."""
    spellings: dict[str, list[Skill | Weapon]] = {}
    for entry in sheet.named:
        for spelling in set(map(fold, _spellings(entry))):
            spellings.setdefault(spelling, []).append(entry)
    chosen = []
    pieces = list(filter(fold, _OUTSIDE_BRACKETS.findall(typed)))
    for piece in [typed] if fold(typed) in spellings or not pieces else pieces:
        for name in [piece] if fold(piece) in spellings else _each_kind(piece):
            found = spellings.get(fold(name), [])
            found = [one for one in found if fold(one.name) == fold(name)] or found
            if not found:
                close = nearest(name, (one.name for one in sheet.named))
                raise Refusal(
                    "No skill or weapon is saved as {name}, so nothing was changed.{close}",
                    name=quoted(name),
                    close=close,
                )
            if len(found) > 1:
                raise Refusal(
                    "{name} names more than one thing. Type `skill` or `weapon`, then the name "
                    "as `/char show` gives it.",
                    name=quoted(name),
                )
            chosen += found
    return _sheet(dict(map(_keyed, chosen)))


def change(old: Sheet, new: Sheet) -> Change:
    return Change(without(old, new), without(new, old), tuple(one.name for one in old.weapons))


def undone(sheet: Sheet, made: Change) -> tuple[Sheet, Sheet]:
    """The sheet with a change taken back, and the entries that stay because they changed since."""
    entries, before, after = map(_entries, (sheet, made.before, made.after))
    later = {}
    for key in before | after:
        was, became, now = before.get(key), after.get(key), entries.get(key)
        if now == became:
            entries[key] = was
        elif isinstance(now, Pool) and was and became and now.full == became.full:
            entries[key] = was.healed(now.left - became.left)
        else:
            later[key] = now
    sheet, order = _sheet(entries), {fold(name): i for i, name in enumerate(made.weapons)}
    weapons = sorted(sheet.weapons, key=lambda one: order.get(fold(one.name), len(order)))
    return replace(sheet, weapons=tuple(weapons)), _sheet(later)


def dropped(sheet: Sheet, stale: Sheet, made: Change) -> tuple[Sheet, Change]:
    """The sheet without the stale entries, and the change with that as a part of it."""
    rest = without(sheet, stale)
    gone = without(sheet, rest)
    before = _sheet(_entries(gone) | _entries(made.before))
    return rest, replace(made, before=before, after=without(made.after, gone))


def _characteristic(skill: Skill) -> str:
    general = (skill.alias or skill.name).partition("(")[0]
    return skill.characteristic or _BASIC.get(fold(general)) or rests_on(general)


def _resized(pool: Pool, full: int) -> Pool:
    if pool.full == full:
        return pool
    return Pool(full if pool.left == pool.full else min(pool.left, full), full)


def _spellings(entry: Skill | Weapon) -> Iterator[str]:
    kind, figure = ("skill", entry.value) if isinstance(entry, Skill) else ("weapon", entry.rating)
    yield from (entry.name, f"{kind} {entry.name}", f"{entry.name} {figure}")
    if isinstance(entry, Skill) and entry.alias:
        yield entry.alias


def _each_kind(typed: str) -> list[str]:
    """`Melee (Basic, Polearm)` names two skills."""
    general, _, kinds = typed.partition("(")
    if "," not in kinds:
        return [typed]
    return [f"{general}({kind.strip(' )')})" for kind in kinds.split(",")]


def _keyed(entry: Skill | Weapon) -> tuple[tuple[str, str], Skill | Weapon]:
    return ("skill" if isinstance(entry, Skill) else "weapon", fold(entry.name)), entry


def _entries(sheet: Sheet) -> _Entries:
    pools = {"wounds": sheet.wounds, "fortune": sheet.fortune}
    tables: dict[str, dict[str, Any]] = {
        "characteristic": sheet.characteristics,
        "pool": {name: pool for name, pool in pools.items() if pool},
        "armour": sheet.armour,
    }
    entries = {(kind, name): one for kind in tables for name, one in tables[kind].items()}
    return entries | dict(map(_keyed, sheet.named))


def _sheet(entries: _Entries) -> Sheet:
    """Entries as a sheet again. One whose value is None is left out."""

    def table(kind: str) -> dict[str, Any]:
        return {key[1]: one for key, one in entries.items() if key[0] == kind and one is not None}

    skills, weapons, pools = table("skill"), table("weapon"), table("pool")
    if len(skills) > MAX_SKILLS:
        raise Refusal(
            "A character can have {most} skills, not {n}.", most=MAX_SKILLS, n=len(skills)
        )
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(
            "A character can have {most} weapons, not {n}.", most=MAX_WEAPONS, n=len(weapons)
        )
    return Sheet(
        characteristics=table("characteristic"),
        skills=tuple(skills.values()),
        wounds=pools.get("wounds"),
        fortune=pools.get("fortune"),
        weapons=tuple(weapons.values()),
        armour=table("armour"),
    )
