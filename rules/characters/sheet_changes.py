"""Writing over a sheet, taking things off it, and undoing either."""

import re
from collections.abc import Container, Iterator
from typing import Any

from msgspec.structs import replace

from rules.characters.advanced_skills import rests_on
from rules.characters.counters import MAX_COUNTERS
from rules.characters.layers import layers_at, merged
from rules.characters.sheet import (
    CHARACTERISTICS,
    MAX_COUNT,
    MAX_LISTED,
    MAX_SKILLS,
    MAX_VALUE,
    MAX_WEAPONS,
    Ability,
    Invocation,
    Pool,
    Sheet,
    Skill,
    Spell,
)
from rules.characters.skills import BASIC_SKILLS
from rules.combat.weapon import Weapon
from rules.language.names import fold
from rules.language.refusal import Refusal, listed, nearest, quoted
from rules.language.text import Text, marked
from rules.language.vocabulary import TRANSLATED, shown
from rules.language.vocabulary.skills import typable
from rules.value import Value

# Each thing on a sheet, under its field and its folded name, such as `("skills", "dodge")`.
_Key = tuple[str, str]
_Entries = dict[_Key, Any]

# The fields that list things by name, and how many each may hold.
_LISTS = {
    marked("weapons"): MAX_WEAPONS,
    marked("skills"): MAX_SKILLS,
    marked("talents"): MAX_LISTED,
    marked("traits"): MAX_LISTED,
    marked("spells"): MAX_LISTED,
    marked("prayers"): MAX_LISTED,
    marked("conditions"): MAX_COUNT,
}
_TABLES = ("characteristics", "counters", "armour_lost")
_SINGLE = [
    field
    for field in Sheet.__struct_fields__
    if field not in (*_LISTS, *_TABLES, "armour", "layers")
]
# What an import may leave stale, and what `remove` takes.
_LEARNT = ("weapons", "skills", "talents", "traits", "spells", "prayers")
_REMOVABLE = (*_LEARNT, "counters")
_ONLY_CHANGED = {
    *map(fold, (*CHARACTERISTICS, *CHARACTERISTICS.values())),
    *("w", "wounds", "fortune", "ap", "armour", "size"),
}
# What happens to a character in play, of which a file may hold an older state.
_SUFFERED = ("conditions", "critical_wounds", "burns", "dead")
_BLANK = Sheet()

_BASIC = {fold(name): key for name, key in BASIC_SKILLS.items()}
_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]*\)|[^,;\n])+")


class SheetChange(Value, frozen=True):
    """The entries that differ between two sheets, as they were and as they became.

    `weapons` is the order that the weapons were in, which decides the default.
    """

    before: Sheet
    after: Sheet
    weapons: tuple[str, ...] = ()


def updated(old: Sheet, new: Sheet) -> Sheet:
    """`new` written over `old`. Points already spent stay spent, but armour is whole again."""
    new = _named_alike(old, new)
    old = _named_alike(new, old)
    mended = list(new.armour)
    if any(weapon.is_shield for weapon in new.weapons):
        mended.append("shield")
    lost = {place: points for place, points in old.armour_lost.items() if place not in mended}
    entries = _entries(replace(old, armour_lost=lost)) | _entries(Sheet(skills=moved(old, new)))
    for key, entry in _entries(new).items():
        entries[key] = _over(key[0], entries.get(key), entry)
    sheet = _sheet(entries)
    if old.weapons and not all(weapon.is_shield for weapon in old.weapons):
        return sheet
    # A shield is the default weapon only until there is another.
    return replace(sheet, weapons=tuple(sorted(sheet.weapons, key=lambda weapon: weapon.is_shield)))


def sparing(old: Sheet, file: Sheet) -> tuple[Sheet, Sheet]:
    """A file in two parts: what may be written over a character in play, and what may not.

    The character keeps their own conditions, injuries and counters. The second part has the
    file's, where they differ.
    """
    had = _entries(old)
    written: _Entries = {}
    spared: _Entries = {}
    for key, entry in _entries(file).items():
        field, _ = key
        from_play = field in _SUFFERED or (field == "counters" and key in had)
        if not from_play:
            written[key] = entry
        elif had.get(key) != entry:
            spared[key] = entry
    return _sheet(written), _sheet(spared)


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
    """The skills, weapons, talents, traits, spells and prayers of `old` that `new` lacks."""
    named = _entries(_named_alike(old, new))
    held = _entries(old)
    return _sheet({key: held[key] for key in held if key[0] in _LEARNT and key not in named})


def without(sheet: Sheet, other: Sheet) -> Sheet:
    """The sheet, less whatever is exactly the same on the other."""
    theirs = _entries(other)
    return _sheet(
        {key: entry for key, entry in _entries(sheet).items() if theirs.get(key) != entry}
    )


def removable(sheet: Sheet) -> list[str]:
    """The names that `picked` takes."""
    return [_name(entry) for key, entry in _entries(sheet).items() if key[0] in _REMOVABLE]


def picked(sheet: Sheet, typed: str) -> Sheet:
    """The things in a list of names. Only whole names count, never a guess."""
    entries = _entries(sheet)
    spellings = _keys_by_spelling(entries)
    chosen: _Entries = {}
    for name in _names_in(typed, spellings):
        found = spellings.get(fold(name), [])
        exact = [key for key in found if fold(_name(entries[key])) == fold(name)]
        found = exact or found
        if not found:
            raise _not_removable(sheet, name)
        if len(found) > 1:
            raise Refusal(
                "{name} names more than one thing. Type {names}.",
                name=quoted(name),
                names=listed(_with_kind(key[0], entries[key]) for key in found),
            )
        chosen[found[0]] = entries[found[0]]
    return _sheet(chosen)


def _keys_by_spelling(entries: _Entries) -> dict[str, list[_Key]]:
    """Each folded way to type something removable, with the entries that it could mean."""
    spellings: dict[str, list[_Key]] = {}
    for key, entry in entries.items():
        field, _ = key
        if field in _REMOVABLE:
            for spelling in set(map(fold, _spellings(field, entry))):
                spellings.setdefault(spelling, []).append(key)
    return spellings


def _names_in(typed: str, spellings: Container[str]) -> Iterator[str]:
    """The names in a typed list. A saved name stays whole, even if it has a comma in it."""
    pieces = [piece for piece in _OUTSIDE_BRACKETS.findall(typed) if fold(piece)]
    if fold(typed) in spellings or not pieces:
        pieces = [typed]
    for piece in pieces:
        if fold(piece) in spellings:
            yield piece
        else:
            yield from _each_kind(piece)


def _not_removable(sheet: Sheet, name: str) -> Refusal:
    if fold(name) in _ONLY_CHANGED:
        return Refusal(
            "{name} cannot be removed, only given a new value in `stats`. Nothing was changed.",
            name=quoted(name),
        )
    return Refusal(
        "Nothing is saved as {name}, so nothing was changed.{close}",
        name=quoted(name),
        close=nearest(name, removable(sheet)),
    )


def identity(entry: Any) -> str:
    """What tells one entry of a list from another. `Hatred (Orcs)` is not `Hatred (Elves)`.

    A bracket with a modifier in it is the talent's effect, and no part of its name.
    """
    if isinstance(entry, Skill):
        return fold(entry.alias or entry.name)
    is_effect = isinstance(entry, Ability) and re.search(r"[+-] ?\d", entry.detail)
    return fold(entry.name if is_effect else _name(entry))


def change(old: Sheet, new: Sheet) -> SheetChange:
    return SheetChange(
        without(old, new), without(new, old), tuple(weapon.name for weapon in old.weapons)
    )


def undone(sheet: Sheet, made: SheetChange) -> tuple[Sheet, Sheet]:
    """The sheet with a change taken back, and the entries that stay because they changed since."""
    entries, before, after = map(_entries, (sheet, made.before, made.after))
    later = {}
    for key in before | after:
        was, became, now = before.get(key), after.get(key), entries.get(key)
        if now == became:
            entries[key] = was
        elif isinstance(now, Pool) and was and became and _can_shift(was, became, now):
            entries[key] = was.healed(now.left - became.left)
        else:
            later[key] = now
    sheet = _sheet(entries)
    order = {fold(name): place for place, name in enumerate(made.weapons)}
    weapons = sorted(sheet.weapons, key=lambda weapon: order.get(fold(weapon.name), len(order)))
    return replace(sheet, weapons=tuple(weapons)), _sheet(later)


def _can_shift(was: Pool, became: Pool, now: Pool) -> bool:
    """Whether a save only resized a pool, and points have only been spent or regained since."""
    only_resized = was.full - was.left == became.full - became.left
    return only_resized and now.full == became.full


def dropped(sheet: Sheet, stale: Sheet, made: SheetChange) -> tuple[Sheet, SheetChange]:
    """The sheet without the stale entries, and the change with that as a part of it."""
    rest = without(sheet, stale)
    gone = without(sheet, rest)
    before = _sheet(_entries(gone) | _entries(made.before))
    return rest, replace(made, before=before, after=without(made.after, gone))


def _named_alike(old: Sheet, new: Sheet) -> Sheet:
    """`new`, with each skill taking the English alias of the skill of the same name in `old`."""
    aliases = {fold(skill.name): skill.alias for skill in old.skills}
    skills = (
        replace(skill, alias=aliases.get(fold(skill.name)) or skill.alias) for skill in new.skills
    )
    return replace(new, skills=tuple(skills))


def _characteristic(skill: Skill) -> str:
    general = (skill.alias or skill.name).partition("(")[0]
    return skill.characteristic or _BASIC.get(fold(general)) or rests_on(general)


def _resized(field: str, pool: Pool, full: int) -> Pool:
    """With as many points spent as before."""
    if pool.full == full:
        return pool
    spent = max(0, pool.full - pool.left)
    if field == "wounds" and spent and pool.left == 0:
        # Only healing gets someone up again.
        return Pool(0, full)
    return Pool(max(0, full - spent), full)


def _over(field: str, was: Any, entry: Any) -> Any:
    """A new entry, with its blanks filled in from the one that it replaces."""
    match was:
        case Pool():
            return _resized(field, was, entry.full)
        case Skill():
            characteristic = entry.characteristic or was.characteristic
            alias = entry.alias or was.alias
            name = was.name if was.alias and not entry.alias else entry.name
            return replace(entry, name=name, characteristic=characteristic, alias=alias)
        case Ability():
            linked = entry if entry.tests else was
            detail = entry.detail or was.detail
            return replace(entry, detail=detail, tests=linked.tests, always=linked.always)
        case Invocation() if not entry.harms:
            return replace(was, name=entry.name)
        case Spell():
            cn = was.cn if entry.cn is None else entry.cn
            damage = was.damage if entry.damage is None else entry.damage
            return replace(entry, cn=cn, damage=damage, lore=entry.lore or was.lore)
    return entry


def _name(entry: Any) -> str:
    """An entry's name. A counter is a `(name, count)` pair."""
    match entry:
        case Ability(name, _, detail) if detail:
            return f"{name} ({detail})"
        case (str(name), _):
            return name
    return str(entry.name)


def _with_kind(field: str, entry: Any) -> str:
    return f"{field.removesuffix('s')} {_name(entry)}"


def _spellings(field: str, entry: Any) -> Iterator[str]:
    yield from (_name(entry), _with_kind(field, entry))
    match entry:
        case Skill(name, value, _, alias):
            yield from (f"{name} {value}", alias or name)
            yield from (typable(alias or name, (code,)) for code in TRANSLATED)
        case Weapon():
            yield f"{entry.name} {entry.rating}"
        case Ability(name, rank, detail):
            yield from (name, f"{name} {rank}", f"{name} {rank} {detail}")
            kind = field.removesuffix("s")
            yield from (shown(code, kind).get(name, name) for code in TRANSLATED)


def _each_kind(typed: str) -> list[str]:
    """`Melee (Basic, Polearm)` names two skills."""
    general, _, kinds = typed.partition("(")
    if "," not in kinds:
        return [typed]
    return [f"{general}({kind.strip(' )')})" for kind in kinds.split(",")]


def _entries(sheet: Sheet) -> _Entries:
    entries: _Entries = {}
    for field in _LISTS:
        entries |= {(field, identity(entry)): entry for entry in getattr(sheet, field)}
    for field in _TABLES:
        entries |= {(field, fold(pair[0])): pair for pair in getattr(sheet, field).items()}
    for field in _SINGLE:
        if (value := getattr(sheet, field)) != getattr(_BLANK, field):
            entries[field, ""] = value
    for place, points in sheet.armour.items():
        entries["armour", place] = points, layers_at(sheet.layers, place)
    return entries


def _sheet(entries: _Entries) -> Sheet:
    """Entries as a sheet again. One whose value is None is left out."""
    held: dict[str, dict[str, Any]] = {field: {} for field in Sheet.__struct_fields__}
    for (field, key), entry in entries.items():
        if entry is not None:
            held[field][key] = entry
    _require_within_limits(held)
    fields: dict[str, Any] = {field: held[field][""] for field in _SINGLE if held[field]}
    fields |= {field: tuple(held[field].values()) for field in _LISTS}
    fields |= {field: dict(held[field].values()) for field in _TABLES}
    return Sheet(
        armour={place: points for place, (points, _) in held["armour"].items()},
        layers=merged(part for _, parts in held["armour"].values() for part in parts),
        **fields,
    )


def _require_within_limits(held: dict[str, dict[str, Any]]) -> None:
    for field, most in (_LISTS | {marked("counters"): MAX_COUNTERS}).items():
        if len(held[field]) > most:
            # Translators: {things} is a plural such as skills. It can go before a colon.
            raise Refusal(
                "A character can have {most} {things}, not {n}.",
                most=most,
                things=Text(field),
                n=len(held[field]),
            )
