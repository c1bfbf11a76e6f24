"""Cards about characters."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Act, Button, Card, File, Menu, Press
from bot.cards.text import bold, clip, dotted, escape, grouped, small, spaced, when
from bot.records.server import Character, Listing
from bot.sheets import write_file
from rules.combat.qualities import not_applied
from rules.combat.weapon import Weapon
from rules.names import fold
from rules.sheet import CHARACTERISTICS, LOCATIONS, Sheet
from rules.text import ENGLISH, Language, Plural, Text, Words, joined, say

# A page fits a message even where it cannot be an embed.
_PAGE = 1700
_LINE = 400
_QUALITIES_SHOWN = 12
# The most attachments that Discord allows a message.
MAX_FILES = 10


def sheet_card(character: Character, page: int = 0, language: Language = ENGLISH) -> Card:
    heading = dotted(bold(escape(character.name)), when(character.home, Text("NPC")))
    lines = list(sheet_lines(character.sheet)) or [Text("Nothing is saved yet. Use `/char set`.")]
    return _paged([heading, *lines], page, Act.CHAR_PAGE, character.id, language)


def weapon_card(character: Character, weapon_name: str, group_known: bool) -> Card:
    weapon = next(one for one in character.sheet.weapons if fold(one.name) == fold(weapon_name))
    lines = [bold(Text("Saved for {name}", name=escape(character.name))), _weapon(weapon)]
    if weapon is character.sheet.weapons[0]:
        lines.append(Text("It is their default weapon."))
    if not group_known:
        lines.append(ask_group([weapon.name]))
    return Card(lines=lines, tone="good")


def ask_group(weapons: Sequence[str]) -> Words:
    return Text(
        "⚠️ Which weapon group, for {weapons}? It picks the skill. Say with `/char weapon` and "
        "`group`.",
        weapons=some([escape(name) for name in weapons], 12),
    )


def points_card(title: Words, characters: Sequence[Character], by: str = "") -> Card:
    """`by` is whoever changed the points, if that was not the character's player."""
    lines = [dotted(bold(escape(one.name)), _points(one.sheet)) for one in characters]
    if by:
        lines.append(small(Text("Changed by {name}", name=escape(by))))
    return Card(title, lines)


def list_card(characters: Sequence[Listing], active_id: int, page: int, language: Language) -> Card:
    lines = [
        dotted(
            bold(escape(one.name)),
            Text("NPC") if one.home else escape(one.owner_name),
            when(one.id == active_id, Text("active")),
        )
        for one in characters
    ]
    empty = Text("There are no characters here yet. Save one with `/char set` or `/char import`.")
    return _paged(lines or [empty], page, Act.CHAR_LIST, 0, language)


def deleting_card(character: Character) -> Card:
    sheet = character.sheet
    return Card(
        lines=[
            bold(Text("Delete {name}?", name=escape(character.name))),
            Text(
                "Their characteristics, Wounds, Fortune, {skills} and {weapons} will be lost for "
                "good. Past rolls stay. To keep a file that `/char import` reads, save a copy "
                "first.",
                skills=Plural("{n} skill", "{n} skills", len(sheet.skills)),
                weapons=Plural("{n} weapon", "{n} weapons", len(sheet.weapons)),
            ),
        ],
        controls=[
            Button(Text("Delete"), Press(Act.CHAR_DELETE, character.id), "danger"),
            Button(Text("Cancel"), Press(Act.KEEP)),
            Button(Text("Save a copy"), Press(Act.CHAR_COPY, character.id)),
        ],
    )


def copies_card(sent: Sequence[Character], rest: Sequence[int] = ()) -> Card:
    """Files that `/char import` reads. The ids of the `rest` wait behind a button."""
    files: dict[str, File] = {}
    for number, one in enumerate(sent, 1):
        stem = fold(one.name)
        name = f"{stem}-{number}.json" if f"{stem}.json" in files else f"{stem}.json"
        files[name] = File(name, write_file(one.name, one.sheet, bool(one.home)))
    line = Plural(
        "Here is {names}. `/char import` reads this file.",
        "Here are {names}. `/char import` reads these files.",
        len(sent),
        names=joined(", ", (bold(escape(one.name)) for one in sent)),
    )
    more = Plural("More: {n} character is left", "More: {n} characters are left", len(rest))
    controls: list[Button | Menu] = [Button(more, Press(Act.DATA_COPY, step=id)) for id in rest[:1]]
    return Card(lines=[line], files=tuple(files.values()), controls=controls)


def sheet_lines(sheet: Sheet) -> Iterator[Words]:
    known = sheet.characteristics
    if known:
        yield dotted(*(spaced(Text(k), str(known[k])) for k in CHARACTERISTICS if k in known))
    if points := _points(sheet):
        yield points
    if sheet.armour:
        armour = {place: sheet.armour.get(place, 0) for place in LOCATIONS}
        each = joined(", ", (spaced(Text(place), str(armour[place])) for place in armour))
        if len(set(armour.values())) > 1:
            yield Text("Armour: {locations}", locations=each)
        else:
            yield Text("Armour {points}", points=armour["body"])
    yield from map(_weapon, sheet.weapons)
    skills = sorted(sheet.skills, key=lambda skill: fold(skill.name))
    for group in grouped([f"{escape(skill.name)} {skill.value}" for skill in skills], _LINE):
        yield ", ".join(group)


def figures(sheet: Sheet) -> dict[str, tuple[Words, str]]:
    """The name and value of each thing on a sheet, under a key that is the same on any sheet."""
    found: dict[str, tuple[Words, str]] = {}
    for weapon in sheet.weapons:
        found[f"weapon {fold(weapon.name)}"] = escape(weapon.name), weapon.rating
    for key, value in sheet.characteristics.items():
        found[key] = Text(key), str(value)
    for key, name, pool in (
        ("wounds", Text("Wounds"), sheet.wounds),
        ("fortune", Text("Fortune"), sheet.fortune),
    ):
        if pool:
            found[key] = name, f"{pool.left}/{pool.full}"
    for place, points in sheet.armour.items():
        found[place] = Text("Armour ({location})", location=Text(place)), str(points)
    for skill in sheet.skills:
        found[f"skill {fold(skill.name)}"] = escape(skill.name), str(skill.value)
    return found


def some(things: Sequence[Words], most: int, unlisted: int = 0) -> Words:
    """The first few things, and how many more there are."""
    shown, more = joined(", ", things[:most]), len(things[most:]) + unlisted
    if not more:
        return shown
    return Plural("{names} and {n} more", "{names} and {n} more", more, names=shown)


def _points(sheet: Sheet) -> Words:
    pools = figures(Sheet(wounds=sheet.wounds, fortune=sheet.fortune))
    return dotted(*(spaced(*pool) for pool in pools.values()))


def _weapon(weapon: Weapon) -> Words:
    qualities = [
        Text("{quality} (not applied)", quality=_term(one))
        if one in not_applied(weapon.qualities)
        else _term(one)
        for one in weapon.qualities
    ]
    return dotted(
        f"⚔ {escape(weapon.name)} {weapon.rating}",
        when(weapon.group, _term(weapon.group)),
        when(weapon.ranged, Text("ranged")),
        some(qualities, _QUALITIES_SHOWN),
    )


def _term(stored: str) -> Words:
    """A group or a quality. The game's own are translated, and a home-made one stays as it is."""
    return Text(escape(clip(stored, 40)))


def _paged(lines: list[Words], page: int, act: Act, id: int, language: Language) -> Card:
    pages = grouped([say(line, language) for line in lines], _PAGE)
    page = min(page, len(pages) - 1)
    if len(pages) == 1:
        return Card(lines=lines)
    steps = ((Text("Previous"), page - 1), (Text("More"), page + 1))
    return Card(
        lines=list(pages[page]),
        footer=Text("Page {n} of {pages}", n=page + 1, pages=len(pages)),
        controls=[Button(label, Press(act, id, to)) for label, to in steps if 0 <= to < len(pages)],
    )
