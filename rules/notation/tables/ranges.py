"""The totals that a row is for, as people write them: `7`, `01-10`, `96–00`, `91+`, `5 or less`."""

import re

from rules.notation.signs import MINUS_SIGNS
from rules.notation.tables.table import ENDLESS, Span

DASH = f"[-{''.join(MINUS_SIGNS)}]"
_NUMBER = r"[-−]?(?:\d[,.]000|\d{1,7})(?!\d)"
_OR = "or|and|&|oder|und|lub|albo|i|ou|et"
_MORE = (
    "more|higher|above|over|up|greater|mehr|h(?:ö|oe)her|(?:da)?r(?:ü|ue)ber|gr(?:ö|oe)(?:ß|ss)er|"
    "wi[ęe]cej|(?:po)?wy[żz]ej|plus|au-del[àa]|au-dessus"
)
_LESS = (
    "less|lower|below|under|fewer|weniger|niedriger|darunter|kleiner|mniej|(?:po)?ni[żz]ej|moins|"
    "au-dessous"
)
RANGE = rf"""
    (?: (?P<compared> [<>]=? | [≤≥] | up\ to ) \s? )?
    (?P<low> {_NUMBER} )
    (?> \s{{0,3}} (?: {DASH} | to | bis | do | à | \.\.\.? | … | ~ ) \s{{0,3}}
        (?P<high> {_NUMBER} ) (?![dkw]\d) (?P<beyond> \+ )?
      | (?P<more> \s?\+ (?!\d) | \s (?:{_OR}) \s (?:{_MORE}) \b )
      | (?P<less> \s (?:{_OR}) \s (?:{_LESS}) \b )
      |
    )
"""
FLAGS = re.IGNORECASE | re.VERBOSE

# A spreadsheet may guard a cell as `="01-10"` or `'01-10`, and write a whole number as `7.0`.
_CELL = re.compile(rf"""[\s*_`="'“(\[]* {RANGE} (?:[.,]0+)? [\s*_`"'”)\].:%]*""", FLAGS)


def in_cell(cell: str) -> re.Match[str] | None:
    return _CELL.fullmatch(cell)


def is_single(found: re.Match[str]) -> bool:
    return not any(found.group("compared", "high", "more", "less"))


def span_of(found: re.Match[str], before: int = 0) -> Span:
    """`before` is where the row above ended. Dice show their highest face as zeros."""
    low = _number(found["low"])
    if found["high"]:
        return low, _high_end(found, low)
    sign = (found["compared"] or "").lower()
    if sign == "<":
        return -ENDLESS, low - 1
    if found["less"] or sign in ("<=", "≤", "up to"):
        return -ENDLESS, low
    if low == 0 and (len(found["low"]) > 1 or before == 9):
        low = 10 ** len(found["low"])
    if sign == ">":
        return low + 1, ENDLESS
    if found["more"] or sign:
        return low, ENDLESS
    return low, low


def _high_end(found: re.Match[str], low: int) -> int:
    if found["beyond"]:
        return ENDLESS
    high = _number(found["high"])
    if high == 0 and low > 0:
        # `06-00` and `96-0` end at 100, and `7-0` at 10.
        zeros = max(found["high"].count("0"), len(str(low - 1)))
        return int(10**zeros)
    # Some type a dash as two hyphens.
    return high if low < 0 else abs(high)


def _number(written: str) -> int:
    return int(re.sub("[,.]", "", written).replace("−", "-"))
