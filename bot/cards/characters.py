"""Cards about characters."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import bold, clip, counted, dotted, escape, grouped
from bot.records.server import Character
from rules.combat.weapon import Weapon
from rules.names import fold
from rules.sheet import CHARACTERISTICS, LOCATIONS, Sheet

# A page fits a message even where it cannot be an embed.
_PAGE = 1700
_LINE = 400
_UNREAD_SHOWN = 12


def sheet_card(character: Character, page: int = 0) -> Card:
    heading = dotted(bold(escape(character.name)), "NPC" if character.home else "")
    lines = list(_sheet_lines(character.sheet)) or ["Nothing is saved yet. Use `/char set`."]
    return _paged([heading, *lines], page, Act.CHAR_PAGE, character.id)


def saved_card(character: Character, read: Sheet, unread: Sequence[str], active: bool) -> Card:
    role = "NPC" if character.home else "your active character" if active else ""
    lines = [dotted(bold(f"Saved {escape(character.name)}"), role)]
    if not (active or character.home):
        lines.append("To play them, use `/char use`.")
    if unread:
        shown = ", ".join(f"“{escape(clip(piece, 50))}”" for piece in unread[:_UNREAD_SHOWN])
        more = f" and {len(unread) - _UNREAD_SHOWN} more" if len(unread) > _UNREAD_SHOWN else ""
        lines.append(f"⚠️ Not read, and not saved: {shown}{more}")
    # Points that were spent stay spent, so the card gives them as they are now.
    now = character.sheet
    wounds, fortune = now.wounds if read.wounds else None, now.fortune if read.fortune else None
    lines += _sheet_lines(replace(read, wounds=wounds, fortune=fortune))
    return Card(lines=lines, tone="good")


def weapon_card(character: Character, weapon_name: str, assumed: bool) -> Card:
    weapon = next(one for one in character.sheet.weapons if fold(one.name) == fold(weapon_name))
    default = "It is their default weapon." if weapon is character.sheet.weapons[0] else ""
    lines = [bold(f"Saved for {escape(character.name)}"), _weapon(weapon), default]
    if assumed and weapon.group == "Basic":
        lines.append("If it is not a Basic melee weapon, save it again with `group`.")
    return Card(lines=list(filter(None, lines)), tone="good")


def points_card(title: str, characters: Sequence[Character]) -> Card:
    return Card(title, [dotted(bold(escape(one.name)), _points(one.sheet)) for one in characters])


def list_card(characters: Sequence[Character], active_id: int, page: int = 0) -> Card:
    lines = [
        dotted(
            bold(escape(one.name)),
            "NPC" if one.home else escape(one.owner_name),
            "active" * (one.id == active_id),
        )
        for one in characters
    ]
    empty = ["There are no characters here yet. Save one with `/char set` or `/char import`."]
    return _paged(lines or empty, page, Act.CHAR_LIST, 0)


def deleting_card(character: Character) -> Card:
    sheet = character.sheet
    held = f"{counted(len(sheet.skills), 'skill')} and {counted(len(sheet.weapons), 'weapon')}"
    return Card(
        lines=[
            bold(f"Delete {escape(character.name)}?"),
            f"Their characteristics, Wounds, Fortune, {held} will be lost for good. Past rolls "
            "stay. `/char export` saves a copy first.",
        ],
        controls=[
            Button("Delete", Press(Act.CHAR_DELETE, character.id), "danger"),
            Button("Cancel", Press(Act.KEEP)),
        ],
    )


def _points(sheet: Sheet) -> str:
    pools = (("Wounds", sheet.wounds), ("Fortune", sheet.fortune))
    return dotted(*(f"{what} {pool.left}/{pool.full}" for what, pool in pools if pool))


def _weapon(weapon: Weapon) -> str:
    qualities = [q + " (not applied)" * (q in weapon.not_applied) for q in weapon.qualities]
    group = dotted(escape(weapon.group), "ranged" * weapon.ranged)
    return dotted(
        f"⚔ {escape(weapon.name)} {weapon.rating}", group, escape(clip(", ".join(qualities), _LINE))
    )


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    known = sheet.characteristics
    if known:
        yield dotted(*(f"{key} {known[key]}" for key in CHARACTERISTICS if key in known))
    if points := _points(sheet):
        yield points
    if sheet.armour:
        armour = {place: sheet.armour.get(place, 0) for place in LOCATIONS}
        each = ", ".join(f"{place} {points}" for place, points in armour.items())
        yield f"Armour: {each}" if len(set(armour.values())) > 1 else f"Armour {armour['body']}"
    yield from map(_weapon, sheet.weapons)
    skills = sorted(sheet.skills, key=lambda skill: fold(skill.name))
    for group in grouped([f"{escape(skill.name)} {skill.value}" for skill in skills], _LINE):
        yield ", ".join(group)


def _paged(lines: list[str], page: int, act: Act, id: int) -> Card:
    pages = grouped(list(map(str, lines)), _PAGE)
    page = min(page, len(pages) - 1)
    if len(pages) == 1:
        return Card(lines=lines)
    steps = (("Previous", page - 1), ("More", page + 1))
    controls: list[Button | Menu] = [
        Button(label, Press(act, id, to)) for label, to in steps if 0 <= to < len(pages)
    ]
    return Card(lines=pages[page], footer=f"Page {page + 1} of {len(pages)}", controls=controls)
