"""A table as it is stored. These names and defaults are part of the database format."""

from rules.value import Value


class Row(Value, frozen=True, array_like=True):
    """Plain text on one line, for the totals from `low` to `high`."""

    low: int
    high: int
    text: str


class Table(Value, frozen=True):
    """`die` is a dice expression, and `rows` run from the lowest."""

    die: str
    rows: tuple[Row, ...]

    def clamped(self, total: int) -> int:
        return max(self.rows[0].low, min(total, max(row.high for row in self.rows)))

    def rows_at(self, total: int) -> list[Row]:
        """None in a gap, and several where rows overlap."""
        total = self.clamped(total)
        return [row for row in self.rows if row.low <= total <= row.high]
