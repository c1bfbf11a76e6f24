"""The profile: a row of headings such as `M WS BS`, over a row of numbers."""

import re
from collections.abc import Iterator

from bot.sheets.stats.entries import Entry
from rules.characters.sheet import CHARACTERISTICS
from rules.value import Value

_MAX_MOVEMENT = 20

_SPELLINGS = (*CHARACTERISTICS.values(), *CHARACTERISTICS, "Agi", "Movement", "M", "Wounds", "W")
_HEADING = re.compile(rf"(?<![\w'’])(?:{'|'.join(_SPELLINGS)})\b", re.IGNORECASE)
_BETWEEN = r"[\s,;|]"
_CELL = r"(?:[\d?][^\s,;|]*+|[+-]\d++|-++(?![^\s,;|]))"
_ROW = re.compile(
    rf"(?P<headings>(?:{_HEADING.pattern}{_BETWEEN}++){{2,}}+)(?P<cells>(?:{_CELL}{_BETWEEN}*+)*+)",
    re.IGNORECASE,
)


class Row(Value, frozen=True):
    """`entries` is one nameless entry if the numbers do not line up with the headings."""

    start: int
    end: int
    entries: tuple[Entry, ...]


def rows(text: str) -> Iterator[Row]:
    for match in _ROW.finditer(text):
        if match["cells"]:
            yield _row(text, match)


def _row(text: str, match: re.Match[str]) -> Row:
    found = list(_HEADING.finditer(text, *match.span("headings")))
    # The last word of a title such as "Karl Franz I" is no heading.
    if len(found) > 2 and found[0][0] == "I" and found[1][0].upper() in ("M", "WS"):
        del found[0]
    headings = [heading[0] for heading in found]
    cells = re.findall(_CELL, match["cells"])
    if cells[len(headings) :] == ["-"] and match["cells"].endswith("- "):
        cells.pop()  # the bullet of a list that follows on the same line
    start, end = found[0].start(), match.end()
    if len(cells) != len(headings) or _shifted(headings[0], cells[0]):
        return Row(start, end, (Entry(text[start:end].rstrip(",;| \n")),))
    entries = tuple(
        Entry(f"{heading} {cell}", heading, cell.removesuffix("."))
        for heading, cell in zip(headings, cells, strict=True)
        if cell.strip("-")
    )
    return Row(start, end, entries)


def _shifted(heading: str, cell: str) -> bool:
    """A row that lost its Movement and gained a page number has the right count."""
    return heading.upper() == "M" and cell.isdecimal() and float(cell) > _MAX_MOVEMENT
