"""Cards for a group's own tables: a roll, the rows, and what an import made of a file."""

from collections.abc import Mapping, Sequence

from bot.core.cards import buttons, effects, results
from bot.core.cards.card import Act, Button, Card, File, Menu, Press, notice
from bot.core.cards.records import draw
from bot.core.cards.text import (
    bold,
    clip,
    dotted,
    escape,
    grouped,
    name,
    short,
    signed,
    small,
    spaced,
)
from bot.records.people import Viewer
from bot.records.tables import Entry, TableRoll
from rules.language.refusal import listed, quoted
from rules.language.text import Number, Plural, Term, Text, Words, joined, styled
from rules.language.vocabulary.wording import Worded, to_type
from rules.notation.expressions import working
from rules.notation.expressions.reading import read
from rules.notation.expressions.vetting import span
from rules.notation.tables.draft import Draft
from rules.notation.tables.keys import PURPOSES, key_of
from rules.notation.tables.reading import Reading
from rules.notation.tables.table import MAX_ROW_TEXT, Row, Span, Table, spelled

_PAGE_ROOM = 2000
_PAGE_LINES = 25
_PREVIEWED = 5
_NAMED = 8

Scopes = Mapping[str, int]


@draw.register
def roll_card(record: TableRoll, viewer: Viewer, detailed: bool = False) -> Card:
    throw = record.roll.throws[0]
    dice = spaced(
        styled("`{}`".format, Worded(throw.expression)),
        working(throw, 200),
        signed(record.modifier) if record.modifier else "",
    )
    lines = [
        escape(record.text) or Text("The table has no row for {n}.", n=record.read_at),
        *effects.lines(record.effects, {}),
        dotted(name(record.who), escape(short(record.name)), dice),
    ]
    if record.read_at != record.total:
        lines.append(small(Text("Read as {n}, where the table ends", n=record.read_at)))
    again = Button(Text("Again"), Press(Act.TABLE_AGAIN, record.id))
    return Card(
        Text("Total {n}", n=record.total),
        [*lines, *results.when_made(record)],
        results.secrecy(record),
        controls=[again, *_apply_buttons(record), *buttons.reveal_button(record)],
    )


def _apply_buttons(record: TableRoll) -> list[Button]:
    return [
        Button(effects.label(effect), Press(Act.TABLE_APPLY, record.id, index=place))
        for place, effect in enumerate(record.effects)
    ]


def saved_card(entry: Entry, old: Entry | None, reading: Reading, scopes: Scopes) -> Card:
    table, notes = reading
    lines = [*_about(entry, scopes), *_flaws(table), *_notes(notes, table)]
    controls: list[Button | Menu] = [
        Button(Text("Show"), Press(Act.TABLE_PAGE, entry.id, word="new"))
    ]
    own_key = key_of(notes.key)
    if own_key in PURPOSES and own_key != entry.key:
        lines.append(
            # Translators: {purpose} is a name such as Fumbles. It can follow a colon.
            Text(
                "The file is marked as {purpose}. To use it for that, import it as {key}.",
                purpose=Text(PURPOSES[own_key]),
                key=quoted(own_key),
            )
        )
    if old:
        lines.append(Text("It replaces {name}. Undo brings that back.", name=_name(old)))
        controls.append(Button(Text("Undo"), Press(Act.TABLE_UNDO, entry.id)))
    lines += ["", *_preview(table.rows)]
    return Card(Text("Saved"), lines, controls=[*controls, _access_button(entry)])


def table_card(entry: Entry, table: Table, scopes: Scopes, page: int, manages: bool) -> Card:
    rows, turning, footer = _page([_row(row) for row in table.rows], entry.id, page)
    lines = _about(entry, scopes)
    if page == 0:
        lines += _flaws(table)
    controls = [*turning, Button(Text("Save a copy"), Press(Act.TABLE_COPY, entry.id))]
    if manages:
        controls.append(_access_button(entry))
    return Card("", [*lines, "", *rows], footer, controls=controls)


def copy_card(entry: Entry, table: Table) -> Card:
    return Card(lines=[_heading(entry)], file=_file(table))


def list_card(entries: Sequence[Entry], elsewhere: Sequence[Entry], page: int) -> Card:
    lines, turning, footer = _page([_heading(entry) for entry in entries], 0, page)
    if not entries:
        lines = [Text("There are no tables here. A GM adds one with `/table import`.")]
    if elsewhere:
        names = listed((entry.name for entry in elsewhere), "and", 20)
        lines.append(small(Text("In other channels: {names}", names=names)))
    return Card(Text("Tables"), lines, footer, controls=turning)


def delete_card(entry: Entry, table: Table) -> Card:
    warning = Text("It will be lost for good. `/table import` reads this copy of it.")
    controls: list[Button | Menu] = [
        Button(Text("Delete"), Press(Act.TABLE_DELETE, entry.id), "danger"),
        Button(Text("Cancel"), Press(Act.KEEP)),
    ]
    lines = [_heading(entry), warning]
    return Card(Text("Delete this table?"), lines, controls=controls, file=_file(table))


def access_card(entry: Entry) -> Card:
    if entry.gms_only:
        return notice(Text("Only GMs can now read {name} or roll on it.", name=_name(entry)))
    return notice(Text("Anyone can now read {name} and roll on it.", name=_name(entry)))


def deleted_card(entry: Entry) -> Card:
    return notice(Text("Deleted {name}.", name=_name(entry)))


def undone_card(entry: Entry, removed: Table) -> Card:
    line = Text("{name} is back as it was. The file holds the newer table.", name=_name(entry))
    return Card(lines=[line], file=_file(removed))


def _name(entry: Entry) -> Words:
    return bold(escape(entry.name))


def _heading(entry: Entry) -> Words:
    return dotted(
        _name(entry),
        styled("`{}`".format, Worded(entry.die)),
        Plural("{n} row", "{n} rows", entry.length),
        f"`{entry.key}`" if entry.key in PURPOSES and entry.key != entry.name else "",
        Text("GMs only") if entry.gms_only else "",
    )


def _about(entry: Entry, scopes: Scopes) -> list[Words]:
    lines = [_heading(entry)]
    if entry.key in PURPOSES:
        # Translators: {purpose} is a name such as Fumbles. It can follow a colon.
        lines.append(Text("Cards use it for {purpose}.", purpose=Text(PURPOSES[entry.key])))
    if entry.scope_id == scopes.get("category"):
        lines.append(Text("It is for this category only."))
    elif entry.scope_id != scopes["server"]:
        lines.append(Text("It is for this channel only."))
    return lines


def _access_button(entry: Entry) -> Button:
    label = Text("Let players use it") if entry.gms_only else Text("Hide from players")
    return Button(label, Press(Act.TABLE_ACCESS, entry.id, index=int(not entry.gms_only)))


def _flaws(table: Table) -> list[Words]:
    gaps, overlaps = table.gaps_and_overlaps()
    first, last = table.ends
    least, most = span(read(table.die)[0][0])
    short_of = []
    if least < first:
        short_of.append((least, first - 1))
    if last < most:
        short_of.append((last + 1, most))
    beyond = [(row.low, row.high) for row in table.rows if row.low > most or row.high < least]
    lines: list[Words] = []
    if gaps:
        lines.append(Text("Gaps, with no row: {ranges}", ranges=_spans(gaps)))
    if overlaps:
        lines.append(Text("Overlaps, which give each row: {ranges}", ranges=_spans(overlaps)))
    if short_of:
        lines.append(
            Text("Gaps at the ends, which give the nearest row: {ranges}", ranges=_spans(short_of))
        )
    if beyond:
        lines.append(Text("Reached only with a modifier: {ranges}", ranges=_spans(beyond)))
    return lines


def _notes(notes: Draft, table: Table) -> list[Words]:
    def some(lines: list[str]) -> Words:
        return listed(lines, "and", _NAMED)

    lines: list[Words] = []
    if notes.unread:
        lines.append(Text("Not read: {lines}", lines=some(notes.unread)))
    if notes.cut:
        most = Number(MAX_ROW_TEXT)
        lines.append(
            Text("Cut to {most} characters: {ranges}", most=most, ranges=_spans(notes.cut))
        )
    if notes.headings:
        lines.append(small(Text("Read as headings: {lines}", lines=some(notes.headings))))
    if notes.joined:
        lines.append(small(Text("Joined to the row above: {lines}", lines=some(notes.joined))))
    if notes.split:
        lines.append(small(Text("It came on one line, so check where the rows begin.")))
    if not notes.die:
        guess = Text(
            "The rows suggest {die}. For another die, put it on the first line.",
            die=to_type(table.die),
        )
        lines.append(small(guess))
    return lines


def _spans(spans: list[Span]) -> Words:
    more = len(spans) - _NAMED
    named = [spelled(low, high) for low, high in spans[:_NAMED]]
    return joined(", ", [*named, Plural("{n} more", "{n} more", more) if more > 0 else ""])


def _preview(rows: Sequence[Row]) -> list[str]:
    """Every row of a short table, or the first few and the last of a long one."""
    if len(rows) <= _PREVIEWED:
        return [_row(row, 50) for row in rows]
    first_few = [_row(row, 50) for row in rows[: _PREVIEWED - 2]]
    return [*first_few, "…", _row(rows[-1], 50)]


def _row(row: Row, length: int = MAX_ROW_TEXT) -> str:
    return f"`{spelled(row.low, row.high)}` {escape(clip(row.text, length))}"


def _page(
    lines: Sequence[Words], id: int, page: int
) -> tuple[list[Words], list[Button | Menu], Words]:
    """A page's lines, the buttons that turn it, and its number."""
    # Padding short lines makes the limit on a page's length limit its number of lines too.
    least = _PAGE_ROOM // _PAGE_LINES - 2
    padded = [str(line).ljust(least) for line in lines]
    sizes = [len(group) for group in grouped(padded, _PAGE_ROOM)]
    if len(sizes) < 2:
        return list(lines), [], ""
    page %= len(sizes)
    start = sum(sizes[:page])
    turning: list[Button | Menu] = [
        Button(Text("Previous"), Press(Act.TABLE_PAGE, id, (page - 1) % len(sizes), index=0)),
        Button(Term("Next", "page"), Press(Act.TABLE_PAGE, id, (page + 1) % len(sizes), index=1)),
    ]
    number = Text("Page {n} of {pages}", n=page + 1, pages=len(sizes))
    return list(lines[start : start + sizes[page]]), turning, number


def _file(table: Table) -> File:
    return File("table.txt", table.as_lines().encode())
