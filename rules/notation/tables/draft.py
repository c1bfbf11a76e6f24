"""A table while it is being read, and all that its reader should be told."""

from dataclasses import dataclass, field

from rules.language.refusal import Refusal
from rules.language.text import Number
from rules.notation.tables.dice import die_for, die_named
from rules.notation.tables.table import (
    ENDLESS,
    MAX_ROW_TEXT,
    MAX_ROWS,
    MAX_TABLE_TEXT,
    Row,
    Span,
    Table,
    shortened,
)
from rules.notation.tables.words import MAX_MARKUP, plain

# Looking for a die is slow, and a file can have thousands of lines above its rows.
_MOST_TITLES = 50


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
        words = plain(text)
        if not words or not -ENDLESS <= low <= high <= ENDLESS:
            self.unread.append(source)
            return
        if len(self.rows) == MAX_ROWS:
            raise too_many_rows()
        if len(words) > MAX_ROW_TEXT or len(text) > MAX_MARKUP:
            self.cut.append(span)
        self.rows.append(Row(low, high, shortened(words)))

    def skip(self, line: str) -> None:
        """Note a line that is no row. One above the rows may name the die."""
        if self.rows:
            self.unread.append(line)
            return
        self.headings.append(line)
        if len(self.headings) <= _MOST_TITLES:
            self.die = die_named(line) or self.die

    def table(self) -> Table:
        rows = sorted(self.rows, key=lambda row: (row.low, row.high))
        table = Table(die_for(self.die, rows), tuple(rows))
        if table.size > MAX_TABLE_TEXT:
            raise too_much_text()
        return table


def too_many_rows() -> Refusal:
    return Refusal("A table can have {most} rows. Split this one.", most=Number(MAX_ROWS))


def too_much_text() -> Refusal:
    return Refusal(
        "A table can have {most} characters. Split this one.", most=Number(MAX_TABLE_TEXT)
    )
