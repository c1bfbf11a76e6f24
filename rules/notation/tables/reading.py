"""Telling what kind of text or file a table came in, and reading it or saying why not."""

import re
from typing import NamedTuple

from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text, joined
from rules.notation.tables.columns import read_columns
from rules.notation.tables.dice import die_named
from rules.notation.tables.draft import Draft, too_many_rows, too_much_text
from rules.notation.tables.foundry import read_foundry
from rules.notation.tables.lines import read_lines, split_line
from rules.notation.tables.table import MAX_ROWS, MAX_TABLE_TEXT, Table

MAX_FILE_BYTES = 5 * 1024 * 1024
# The most that Discord lets into an option.
_LONGEST_OPTION = 6000
_JSON = re.compile(r'^\s*(?:\[\s*)?\{\s*["}]|"range"\s*:\s*\[')


class Reading(NamedTuple):
    table: Table
    notes: Draft


def check_size(filename: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("{file} is over {n} MB.", file=quoted(filename), n=MAX_FILE_BYTES >> 20)


def read_file(filename: str, data: bytes, name: str = "") -> Reading:
    check_size(filename, len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _not_utf8(filename) from None
    # UTF-16 can pass for UTF-8 that is full of these.
    if "\0" in text:
        raise _not_utf8(filename)
    return read_text(text, name)


def _not_utf8(filename: str) -> Refusal:
    return Refusal(
        "{file} is not UTF-8 text. In a spreadsheet, save it as CSV UTF-8.", file=quoted(filename)
    )


def read_text(text: str, name: str = "") -> Reading:
    """`name` is the table's, which may give the die where the text does not."""
    draft = Draft()
    text = text.lstrip("\ufeff")
    if _JSON.search(text):
        read_foundry(_unfenced(text.strip()), draft)
    else:
        lines = _lines(text, draft)
        if not read_columns(lines, draft):
            read_lines(lines, draft)
    if not draft.rows:
        lost = draft.unread or draft.headings
        cause = Text("No row was found. Each needs a range and its text, as in `01-10 Gash`.")
        unread = Text("Not read: {lines}", lines=listed(lost, "and", 3)) if lost else None
        raise Refusal(joined(" ", [cause, unread]))
    draft.die = draft.die or die_named(name)
    return Reading(draft.table(), draft)


def _unfenced(text: str) -> str:
    fence = re.match(r"```\w*", text)
    return text.removeprefix(fence[0] if fence else "").removesuffix("```")


def _lines(text: str, draft: Draft) -> list[str]:
    # These leave room for separators, empty lines and wrapped ones.
    if len(text) > 2 * MAX_TABLE_TEXT:
        raise too_much_text()
    visible = re.sub("[\u200b\u200e\u200f\xad]", "", text)
    lines = re.split(r"\r\n?|[\n\u2028]", visible.strip("\r\n"))
    if len(lines) > 4 * MAX_ROWS:
        raise too_many_rows()
    if len(lines) > 1 or len(text) > _LONGEST_OPTION:
        return lines
    lines = lines[0].split("\\n") if "\\n" in text else split_line(lines[0])
    draft.split = len(lines) > 1
    return lines
