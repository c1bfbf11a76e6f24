"""A table as it is stored. These names and defaults are part of the database format."""

from rules.value import Value

# Stands for no end, as in `91+`.
ENDLESS = 10**9

D66 = "1d6*10+1d6"
D66_TOTALS = {10 * tens + units for tens in range(1, 7) for units in range(1, 7)}

MAX_ROWS = 5000
MAX_ROW_TEXT = 2000
MAX_TABLE_TEXT = 500_000

Span = tuple[int, int]


class Row(Value, frozen=True, array_like=True):
    """Plain text on one line, for the totals from `low` to `high`."""

    low: int
    high: int
    text: str


class Table(Value, frozen=True):
    """`die` is a dice expression, and `rows` run from the lowest."""

    die: str
    rows: tuple[Row, ...]

    @property
    def ends(self) -> Span:
        return self.rows[0].low, max(row.high for row in self.rows)

    @property
    def size(self) -> int:
        return sum(len(row.text) for row in self.rows)

    def clamped(self, total: int) -> int:
        low, high = self.ends
        return max(low, min(total, high))

    def text_at(self, total: int) -> str:
        """Nothing in a gap, and each row's text where they overlap."""
        total = self.clamped(total)
        return shortened(" / ".join(row.text for row in self.rows if row.low <= total <= row.high))

    def gaps_and_overlaps(self) -> tuple[list[Span], list[Span]]:
        gaps, overlaps = [], []
        reached = self.rows[0].high
        for row in self.rows[1:]:
            if row.low > reached + 1:
                gaps.append((reached + 1, row.low - 1))
            elif row.low <= reached:
                overlaps.append((row.low, min(reached, row.high)))
            reached = max(reached, row.high)
        if self.die == D66:
            gaps = [(a, b) for a, b in gaps if any(a <= total <= b for total in D66_TOTALS)]
        return gaps, list(dict.fromkeys(overlaps))

    def as_lines(self) -> str:
        """Text that reads as this table again."""
        rows = (f"{spelled(row.low, row.high)}: {row.text}" for row in self.rows)
        return "\n".join([self.die, *rows, ""])


def spelled(low: int, high: int) -> str:
    if high == ENDLESS:
        return f"{low}+"
    if low == -ENDLESS:
        return f"≤{high}"
    return str(low) if low == high else f"{low}–{high}"


def shortened(text: str) -> str:
    return text if len(text) <= MAX_ROW_TEXT else text[: MAX_ROW_TEXT - 1] + "…"
