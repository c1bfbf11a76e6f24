"""A table while it is being read, and all that its reader should be told."""

import re
from dataclasses import dataclass, field

from rules.language.refusal import Refusal
from rules.language.text import Number
from rules.notation.expressions.reading import read
from rules.notation.tables.table import (
    D66,
    D66_TOTALS,
    ENDLESS,
    MAX_ROW_TEXT,
    MAX_ROWS,
    MAX_TABLE_TEXT,
    Row,
    Span,
    Table,
    shortened,
)
from rules.notation.tables.words import plain

_DIE = re.compile(r"(?<!\w)\d*[dkw](?:\d+|%)(?:[-+]\d+)?(?!\w)", re.IGNORECASE)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_SUMS = {(2, 12): "2d6", (2, 20): "2d10", (3, 18): "3d6", (3, 30): "3d10"}
# Tables for a d100 with modifiers run about this far.
_MODIFIED_D100 = 200


@dataclass
class Draft:
    """`key` is the one that a file gives itself. `headings` are the lines above the rows.

    `joined` lines were added to the row above, and `cut` rows were too long. A table that was
    `split` came on one line.
    """

    rows: list[Row] = field(default_factory=list)
    die: str = ""
    key: str = ""
    headings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    cut: list[Span] = field(default_factory=list)
    split: bool = False

    @property
    def reached(self) -> int:
        return self.rows[-1].high if self.rows else 0

    def add(self, span: Span, text: str, source: str) -> None:
        low, high = span
        text = plain(text)
        if not text or not -ENDLESS <= low <= high <= ENDLESS:
            self.unread.append(source)
            return
        if len(self.rows) == MAX_ROWS:
            raise too_many_rows()
        if len(text) > MAX_ROW_TEXT:
            self.cut.append(span)
        self.rows.append(Row(low, high, shortened(text)))

    def skip(self, line: str) -> None:
        """Note a line that is no row. One above the rows may name the die."""
        if self.rows:
            self.unread.append(line)
            return
        self.headings.append(line)
        if named := _DIE.search(line):
            self.die = die_in(line) or die_in(named[0]) or self.die

    def table(self) -> Table:
        rows = sorted(self.rows, key=lambda row: (row.low, row.high))
        table = Table(self._die_for(rows), tuple(rows))
        if table.size > MAX_TABLE_TEXT:
            raise too_much_text()
        return table

    def _die_for(self, rows: list[Row]) -> str:
        if _is_d66(self.die, rows):
            return D66
        return self.die or _likely_die(rows)


def too_many_rows() -> Refusal:
    return Refusal("A table can have {most} rows. Split this one.", most=Number(MAX_ROWS))


def too_much_text() -> Refusal:
    return Refusal(
        "A table can have {most} characters. Split this one.", most=Number(MAX_TABLE_TEXT)
    )


def die_in(formula: str) -> str:
    """The standard spelling of a single throw, or nothing if this is not one."""
    try:
        throws, comment, _ = read(formula)
    except Refusal:
        return ""
    return str(throws[0]) if len(throws) == 1 and not comment else ""


def _is_d66(die: str, rows: list[Row]) -> bool:
    """Whether it is for two d6 read as tens and units, and not for a die of 66 sides."""
    ends = {end for row in rows for end in (row.low, row.high)}
    if die == "1d66":
        return not any(1 <= end < min(D66_TOTALS) for end in ends)
    return die in ("", "2d6") and {11, 66} <= ends <= D66_TOTALS


def _likely_die(rows: list[Row]) -> str:
    low = rows[0].low
    top = max(1, *(row.low if row.high == ENDLESS else row.high for row in rows))
    if (low, top) in _SUMS:
        return _SUMS[low, top]
    if (low, top) in ((0, 9), (0, 99)):
        return f"1d{top + 1}-1"
    if rows[-1].high == ENDLESS and top <= _MODIFIED_D100:
        sides = next((sides for sides in _USUAL_SIDES if sides >= top), 100)
        return f"1d{sides}"
    ranged = any(row.low < row.high for row in rows)
    if ranged and 20 < top <= _MODIFIED_D100:
        return "1d100"
    return f"1d{min(top, 10**6)}"
