"""The profile: a row of headings such as `M WS BS`, over a row of numbers."""

import re
from collections.abc import Iterator, Sequence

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
_BARE_ROW = re.compile(rf"(?<![^\s,;|:])(?=\d)(?:{_CELL}{_BETWEEN}*+)++")
_USUAL_HEADINGS = ("M", *CHARACTERISTICS, "W")


class Row(Value, frozen=True):
    """`entries` is one nameless entry if the numbers do not line up with the headings."""

    start: int
    end: int
    entries: tuple[Entry, ...]


def rows(text: str) -> Iterator[Row]:
    headed = [_row(text, match) for match in _ROW.finditer(text) if match["cells"]]
    yield from headed or _bare_rows(text)


def _bare_rows(text: str) -> Iterator[Row]:
    """A list of creatures gives its headings once, and every book has them in one order."""
    for match in _BARE_ROW.finditer(text):
        cells = re.findall(_CELL, match[0])
        plain = all(cell.isdecimal() or not cell.strip("-") for cell in cells)
        if plain and len(cells) == len(_USUAL_HEADINGS) and not _shifted("M", cells[0]):
            yield Row(match.start(), match.end(), _entries(_USUAL_HEADINGS, cells))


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
    return Row(start, end, _entries(headings, cells))


def _entries(headings: Sequence[str], cells: list[str]) -> tuple[Entry, ...]:
    return tuple(
        Entry(f"{heading} {cell}", heading, cell.removesuffix("."))
        for heading, cell in zip(headings, cells, strict=True)
        if cell.strip("-")
    )


def _shifted(heading: str, cell: str) -> bool:
    """A row that lost its Movement and gained a page number has the right count."""
    return heading.upper() == "M" and cell.isdecimal() and float(cell) > _MAX_MOVEMENT
