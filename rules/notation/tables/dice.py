"""Which die a table is rolled with: the one that it names, or else the one that its rows fit."""

import re
from collections.abc import Sequence

from rules.language.refusal import Refusal
from rules.notation.expressions.reading import read
from rules.notation.tables.table import D66, D66_TOTALS, ENDLESS, Row, Table

DIE = re.compile(r"(?<!\w)\d*[dkw](?:\d+|%)(?:[-+]\d+)?(?!\w)", re.IGNORECASE)
_ANY_DICE = re.compile(r"(?<![^\W\d])[dkw][\d%]", re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LONGEST_TITLE = 500
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_SUMS = {(2, 12): "2d6", (2, 20): "2d10", (3, 18): "3d6", (3, 30): "3d10"}
# Rows that end by here are for a d100 with modifiers, however wide they are.
_MODIFIED_D100 = 200


def die_in(formula: str) -> str:
    """The standard spelling of a single throw, or nothing if this is not one."""
    try:
        throws, comment, _ = read(formula)
    except Refusal:
        return ""
    return str(throws[0]) if len(throws) == 1 and not comment else ""


def die_named(title: str) -> str:
    """The die in a title such as `2d10kh1`, `Weather (2d10 + 1)` or `d6 Rumours`, or nothing."""
    title = title[:_LONGEST_TITLE]
    for part in (title, *_BRACKETED.findall(title), *title.split(), *DIE.findall(title)):
        if _ANY_DICE.search(part) and (die := die_in(part.strip(":,."))):
            return die
    return ""


def die_for(named: str, rows: Sequence[Row]) -> str:
    if _is_d66(named, rows):
        return D66
    return named or _likely_die(rows)


def die_on_cards(table: Table) -> str:
    """Cards add the modifier, so a die such as `1d260`, which spans the rows for it, is a d100."""
    _, top = table.ends
    if top > _MODIFIED_D100 and table.die == f"1d{top}":
        return _likely_die(table.rows)
    return table.die


def _is_d66(die: str, rows: Sequence[Row]) -> bool:
    """Whether it is for two d6 read as tens and units, and not for a die of 66 sides."""
    ends = {end for row in rows for end in (row.low, row.high)}
    if die == "1d66":
        return not any(1 <= end < min(D66_TOTALS) for end in ends)
    return die in ("", "2d6") and {11, 66} <= ends <= D66_TOTALS


def _likely_die(rows: Sequence[Row]) -> str:
    low = rows[0].low
    top = max(1, *(row.low if row.high == ENDLESS else row.high for row in rows))
    if (low, top) in _SUMS:
        return _SUMS[low, top]
    if (low, top) in ((0, 9), (0, 99)):
        return f"1d{top + 1}-1"
    if rows[-1].high == ENDLESS and top <= _MODIFIED_D100:
        sides = next((sides for sides in _USUAL_SIDES if sides >= top), 100)
        return f"1d{sides}"
    if _fit_a_d100(rows, top):
        return "1d100"
    return f"1d{min(top, 10**6)}"


def _fit_a_d100(rows: Sequence[Row], top: int) -> bool:
    """Rows past 100 are for modifiers, unless they reach a d1000 or are too wide for a d100."""
    if top <= 20 or all(row.low == row.high for row in rows):
        return False
    if top <= _MODIFIED_D100:
        return True
    return top < 999 and rows[0].high <= 100
