"""Cards about characters."""

from collections.abc import Sequence

from bot.cogs.characters.cards.sheet import sheet_lines, weapon_line
from bot.core.cards.adjustments import changed_by, defence, point_lines
from bot.core.cards.card import Act, Button, Card, File, Menu, Press
from bot.core.cards.text import bold, dotted, escape, grouped, some, when
from bot.records.adjustments import Difference
from bot.records.people import Who
from bot.records.server import Character, Listing
from bot.sheets import write_file
from rules.health.health import Health
from rules.language.names import fold
from rules.language.text import Language, Plural, Text, Words, joined, say
from rules.variants.ruleset import Ruleset

# A page fits a message even where it cannot be an embed.
_PAGE = 1700
# The most attachments that Discord allows a message.
MAX_FILES = 10


def sheet_card(rules: Ruleset, character: Character, page: int, language: Language) -> Card:
    heading = dotted(
        bold(escape(character.name)),
        when(character.home, Text("NPC")),
        when(character.auto_defence, defence(automatic=True)),
    )
    lines = list(sheet_lines(rules, character.sheet))
    if not lines:
        lines.append(Text("Nothing is saved yet. Use `/char set`."))
    return _paged([heading, *lines], page, Act.CHAR_PAGE, character.id, language)


def weapon_card(rules: Ruleset, character: Character, weapon_name: str, group_known: bool) -> Card:
    weapon = next(
        weapon for weapon in character.sheet.weapons if fold(weapon.name) == fold(weapon_name)
    )
    lines = [
        bold(Text("Saved for {name}", name=escape(character.name))),
        weapon_line(rules, weapon),
    ]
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


def changes_card(old: Character, new: Character, by: Who) -> Card:
    """What the table is told of a save that changed points or counters."""
    health = Health.of(old.sheet), Health.of(new.sheet)
    difference = Difference(new.who, health, (old.points, new.points))
    # A former NPC's numbers were its secret.
    return Card(lines=[*point_lines(difference, with_old=old.home == new.home), changed_by(by)])


def list_card(characters: Sequence[Listing], active_id: int, page: int, language: Language) -> Card:
    lines = [
        dotted(
            bold(escape(character.name)),
            Text("NPC") if character.home else escape(character.owner_name),
            when(character.id == active_id, Text("active")),
        )
        for character in characters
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
    for number, character in enumerate(sent, 1):
        stem = fold(character.name)
        name = f"{stem}-{number}.json" if f"{stem}.json" in files else f"{stem}.json"
        files[name] = File(name, write_file(character.name, character.sheet, bool(character.home)))
    line = Plural(
        "Here is {names}. `/char import` reads this file.",
        "Here are {names}. `/char import` reads these files.",
        len(sent),
        names=joined(", ", (bold(escape(character.name)) for character in sent)),
    )
    more = Plural("More: {n} character is left", "More: {n} characters are left", len(rest))
    controls: list[Button | Menu] = []
    if rest:
        controls.append(Button(more, Press(Act.DATA_COPY, step=rest[0])))
    return Card(lines=[line], files=tuple(files.values()), controls=controls)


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
