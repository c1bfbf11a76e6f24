"""Rows as lines of text, such as `01-10 Gash`."""

import re
from bisect import bisect_right
from itertools import pairwise

from rules.language.refusal import Refusal, quoted
from rules.notation.tables.draft import Draft
from rules.notation.tables.ranges import DASH, FLAGS, RANGE, is_single, span_of
from rules.notation.tables.table import Span

_LINE = re.compile(
    rf"""
    \s* (?: [-*•·]\s+ )? [*_`(\[]* {RANGE} (?! [.,/:]\d | ,\ \d+\b[:.] ) [*_`\]%]*
    (?: \s* (?P<mark> [.:)=,;|→]\)? | {DASH}(?!\d) ) (?:\*\*(?=\s))? | (?=\s) | $ ) (?P<text> .* )
    """,
    FLAGS | re.DOTALL,
)
_NUMBERED = re.compile(rf"\s*(\d{{1,7}}) {DASH} (.*)", re.DOTALL)
_START = re.compile(
    rf"""(?<![^\s,;|]) ["*(\[]{{0,2}} {RANGE} ["*\]]{{0,2}} (?! [.,]\d+\b(?!,) | \s*$ )
    (?= (?P<mark> [.:),;\t] | \ \| | \ {DASH}\ ) | \s )""",
    FLAGS,
)
# A page, or a narrow column, wraps only a line that is at least this long.
_WRAPPED = 40
_WRAPPED_IN_A_COLUMN = 20
_NUMBERS_IN_A_ROW = 40


def row_in(line: str) -> re.Match[str] | None:
    return _LINE.match(line)


def read_lines(lines: list[str], draft: Draft) -> None:
    lines = _unwrapped(_undashed([line for line in lines if not is_rule(line)]), draft)
    rows = [row_in(line) for line in lines]
    if rows and rows[0] and _is_title(rows[0], [*filter(None, rows[1:])]):
        rows[0] = None
    for line, found in zip(lines, rows, strict=True):
        if found:
            draft.add(span_of(found, draft.reached), found["text"], line)
        else:
            draft.skip(line)


def is_rule(line: str) -> bool:
    """Whether it is empty, or only a border, a code fence or Excel's note of its separator."""
    return bool(re.fullmatch(r"[-\s=_*|:+,;\"─]*|```\w*\s*|sep=.\s*", line))


def _is_title(first: re.Match[str], rest: list[re.Match[str]]) -> bool:
    """As `100 Rumours` is, above rows that start from 1."""
    if _is_clear(first) or first["mark"] or len(rest) < 2:
        return False
    return span_of(rest[0])[0] == 1 and span_of(first)[0] > 1


def _undashed(lines: list[str]) -> list[str]:
    """In a list of `1 - Rats` and `2 - 5 wolves`, the dash is no part of a range."""
    rows = [_NUMBERED.match(line) for line in lines if row_in(line)]
    numbers = [int(row[1]) for row in rows if row]
    if len(rows) < 2 or len(numbers) < len(rows):
        return lines
    if any(second != first + 1 for first, second in pairwise(numbers)):
        return lines
    return [f"{row[1]}: {row[2]}" if (row := _NUMBERED.match(line)) else line for line in lines]


def _unwrapped(lines: list[str], draft: Draft) -> list[str]:
    """Each row on one line, where a page had wrapped it or put its text below its range."""
    whole: list[list[str]] = []
    above = None
    for line in lines:
        found = row_in(line)
        if above and not above["text"].strip() and len(whole[-1]) == 1 and not found:
            whole[-1].append(line)
        elif above and _runs_on(above, whole[-1][-1], line, found):
            whole[-1].append(line)
            draft.joined.append(line)
        else:
            whole.append([line])
            above = found
    return [" ".join(part.rstrip() for part in parts) for parts in whole]


def _runs_on(row: re.Match[str], last: str, line: str, found: re.Match[str] | None) -> bool:
    """Whether `line` carries on the row whose latest line is `last`. `found` is its own range."""
    unfinished = 0 if last.rstrip().endswith(tuple('.!?"”)')) else len(last)
    if found is None:
        return unfinished >= _WRAPPED or (line[0].isspace() and not row[0][0].isspace())
    # As in a row for 11-20 that goes on with `2 Wounds`. One below the row's end is a surer sign.
    number = span_of(found)[0]
    high = span_of(row)[1]
    bare = is_single(found) and not found["mark"] and not is_single(row) and number <= high
    return bare and unfinished >= (_WRAPPED_IN_A_COLUMN if number < high else _WRAPPED)


def split_line(line: str) -> list[str]:
    """The rows of a paste whose line breaks Discord has turned into spaces."""
    ahead = list(_START.finditer(line))
    openings = (
        found for found in ahead if _is_clear(found) or span_of(found)[0] <= 1 or found.start() == 0
    )
    start = next(openings, None)
    cuts = [0]
    lowest = span_of(start)[0] if start else 0
    while start:
        cuts.append(start.start())
        # A row has some text before the next one begins.
        text = len(line) - len(line[start.end() :].lstrip(" ,;|:."))
        first = bisect_right(ahead, text, key=re.Match.start)
        start = _next_row(start, ahead[first : first + _NUMBERS_IN_A_ROW], lowest)
    pieces = (line[a:b].rstrip(" ,;|/") for a, b in pairwise([*cuts, len(line)]))
    return list(filter(None, pieces))


def _is_clear(found: re.Match[str]) -> bool:
    """Whether it looks more like a row's range than like a number in a sentence."""
    return not is_single(found) or found["low"].startswith("0")


def _initial(found: re.Match[str]) -> str:
    """The first letter after the range."""
    return next(filter(str.isalpha, found.string[found.end() : found.end() + 8]), "")


def _next_row(row: re.Match[str], ahead: list[re.Match[str]], lowest: int) -> re.Match[str] | None:
    """Which of the numbers `ahead` begins the row after this one. The table began at `lowest`."""
    reached = span_of(row)[1]
    spans = _possible_rows(row, ahead, reached)
    clear_row = _first_clear_row(row, spans, lowest, reached)
    following = [found for found, (low, _) in spans.items() if low == reached + 1]
    if not following:
        return clear_row
    best = _most_like(row, _rivals(following, spans))
    comes_sooner = clear_row is not None and clear_row.start() < best.start()
    if comes_sooner and _is_clear(row) and not _is_clear(best):
        return clear_row
    return best


def _possible_rows(
    row: re.Match[str], ahead: list[re.Match[str]], reached: int
) -> dict[re.Match[str], Span]:
    """The numbers that could begin a row, each with its span."""
    spans = {}
    for found in ahead:
        span = span_of(found, reached)
        clearly_next = span[0] == reached + 1 and _is_clear(found)
        if clearly_next or not _is_in_a_sentence(row, found):
            spans[found] = span
    return spans


def _is_in_a_sentence(row: re.Match[str], found: re.Match[str]) -> bool:
    """Where rows begin with capitals, `7 days` is not a row."""
    return _initial(row).isupper() and _initial(found).islower() and not found["mark"]


def _first_clear_row(
    row: re.Match[str], spans: dict[re.Match[str], Span], lowest: int, reached: int
) -> re.Match[str] | None:
    """Where a gap or an overlap follows, only what is clearly a range begins a row."""
    for found, (_, high) in spans.items():
        if lowest <= high <= reached:
            continue
        if _is_clear(found) or (found["mark"] and found["mark"] == row["mark"]):
            return found
    return None


def _rivals(
    following: list[re.Match[str]], spans: dict[re.Match[str], Span]
) -> list[re.Match[str]]:
    """Of the numbers that could begin the next row, those that come before the row after it."""
    first = following[0]
    after = spans[first][1] + 1
    end = max((found.start() for found, (low, _) in spans.items() if low == after), default=0)
    if end <= first.start():
        return following
    return [found for found in following if found.start() <= end]


def _most_like(row: re.Match[str], rivals: list[re.Match[str]]) -> re.Match[str]:
    def likeness(found: re.Match[str]) -> tuple[bool, bool]:
        return _is_clear(found), found["mark"] == row["mark"]

    best, *rest = sorted(rivals, key=likeness, reverse=True)
    if rest and likeness(rest[0]) == likeness(best):
        raise Refusal(
            "Discord put this on one line, where a row could begin at either {number}. Leave out "
            "`text`, and paste it into the form.",
            number=quoted(best[0]),
        )
    return best
