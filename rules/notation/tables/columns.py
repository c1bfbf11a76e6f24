"""Rows in columns: CSV with any usual separator, a paste from a spreadsheet, or Markdown."""

import csv
import re
from collections import Counter
from itertools import pairwise, zip_longest

from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.notation.tables.dice import die_in
from rules.notation.tables.draft import Draft
from rules.notation.tables.lines import is_rule, row_in
from rules.notation.tables.ranges import in_cell, is_single, span_of

Grid = list[list[str]]

# Each separator, and what stands for it between cells that have no heading.
_SEPARATORS = {"\t": " · ", "|": " · ", ";": "; ", ",": ", "}
_MOST_COLUMNS = 100
_ROLL_HEADINGS = {"roll", "range", "die", "dice", "min", "low", "from"}
_HIGH_HEADINGS = {"max", "high", "to"}
_INDEX = {"", "id", "index", "no", "row"}
# A cell as short as `2` or `Death` means little without its column's heading.
_SHORT = 5
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d+[-. ]+{_MONTH}\.?|{_MONTH}[-. ]+\d+|\d+([-/.])\d+\1\d+", re.IGNORECASE)


def read_columns(lines: list[str], draft: Draft) -> bool:
    """Add the lines to the draft as rows in columns. False if more of them are plain lines."""
    grids = _grids_by_separator(lines)
    counts = {mark: _ranges_by_column(grid) for mark, grid in grids.items()}
    scores = {mark: max(count.values(), default=0) for mark, count in counts.items()}
    mark = max(scores, key=scores.__getitem__, default="")
    if scores.get(mark, 0) <= _count_plain_rows(lines, mark):
        return False
    columns = [column for column, count in counts[mark].items() if 2 * count >= scores[mark]]
    _read_grid(grids[mark], columns, _SEPARATORS[mark], draft)
    return True


def _grids_by_separator(lines: list[str]) -> dict[str, Grid]:
    used = [mark for mark in _SEPARATORS if any(mark in line for line in lines)]
    return {mark: _grid(lines, mark) for mark in used}


def _count_plain_rows(lines: list[str], mark: str) -> int:
    """How many lines are like `01-10 Gash`, with no separator after the range."""
    count = 0
    for line in lines:
        found = row_in(line)
        if not found:
            continue
        first_cell = found[0].partition(mark or "\n")[0].strip()
        separated = found["mark"] in _SEPARATORS or found["text"].lstrip(" ").startswith("\t")
        if not separated and not _DATE.fullmatch(first_cell):
            count += 1
    return count


def _read_grid(grid: Grid, columns: list[int], between: str, draft: Draft) -> None:
    """`columns` are those that may hold the ranges."""
    first = _first_row_with_range(grid, columns)
    above, body = grid[:first], grid[first:]
    header = next((row for row in reversed(above) if _has_several_cells(row)), [])
    if len(header) > _MOST_COLUMNS:
        raise Refusal("A table can have {most} columns.", most=_MOST_COLUMNS)
    column = max(sorted(columns), key=lambda candidate: _merit(body, header, candidate))
    if fold(_at(header, column)) == "weight":
        raise Refusal("A column of weights is not read. Give each row a range, such as `01-10`.")
    for row in above:
        _refuse_date(_at(row, column))
        draft.skip(" ".join(filter(None, row)))
    rows = [row for row in body if row != header]
    # A wide page has the table's halves side by side, under the same headings.
    starts = _columns_headed(header, _at(header, column))
    if len(starts) > 1:
        rows = _stacked(rows, starts, width=max(map(len, grid)))
        header = header[starts[0] : starts[1]]
        column = 0
    _read_rows(rows, header, column, between, draft)


def _first_row_with_range(grid: Grid, columns: list[int]) -> int:
    return next(
        place
        for place, row in enumerate(grid)
        if any(in_cell(_at(row, column)) for column in columns)
    )


def _columns_headed(header: list[str], heading: str) -> list[int]:
    return [column for column, name in enumerate(header) if name and name == heading]


def _stacked(rows: Grid, starts: list[int], width: int) -> Grid:
    """The parts that begin at these columns, each below the one to its left."""
    cuts = pairwise([*starts, width])
    return [row[start:end] for start, end in cuts for row in rows if any(row[start:end])]


def _grid(lines: list[str], mark: str) -> Grid:
    try:
        rows = _cells(lines, mark)
    except csv.Error:
        # A stray quotation mark must not swallow the rows below it.
        rows = [_lone_row(line, mark) for line in lines]
    return [[cell.strip() for cell in row] for row in rows if not is_rule(mark.join(row))]


def _cells(lines: list[str], mark: str) -> Grid:
    if mark == "|":
        cells = (re.split(r"(?<!\\)\|", line.strip().removeprefix("|")) for line in lines)
        return [[cell.replace("\\|", "|") for cell in row] for row in cells]
    ended = (line + "\n" for line in lines)
    return list(csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True))


def _lone_row(line: str, mark: str) -> list[str]:
    try:
        return _cells([line], mark)[0]
    except csv.Error:
        return line.split(mark)


def _at(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _has_several_cells(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1


def _ranges_by_column(grid: Grid) -> Counter[int]:
    rows = (row[:_MOST_COLUMNS] for row in grid if _has_several_cells(row))
    return Counter(column for row in rows for column, cell in enumerate(row) if in_cell(cell))


def _merit(rows: Grid, header: list[str], column: int) -> tuple[bool, bool, bool]:
    """How much a column of numbers looks like the rolls, and not like a count or an index."""
    ranges = [found for row in rows if (found := in_cell(_at(row, column)))]
    name = _at(header, column)
    headed_as_rolls = fold(name) in _ROLL_HEADINGS or bool(die_in(name))
    mostly_spans = 2 * sum(not is_single(found) for found in ranges) > len(ranges)
    all_different = len({found["low"] for found in ranges}) == len(ranges)
    return headed_as_rolls, mostly_spans, all_different


def _range(cells: list[str]) -> str:
    return "-".join(cell.removesuffix(".0") for cell in cells if cell)


def _has_high_column(rows: Grid, header: list[str], column: int) -> bool:
    """Whether each range is in two cells, its lowest total and then its highest."""
    if fold(_at(header, column + 1)) in _HIGH_HEADINGS:
        return True
    pairs = (_range(row[column : column + 2]) for row in rows if len(row) > 2)
    spans = [span_of(found) for found in map(in_cell, pairs) if found]
    meeting = sum(
        low <= high and next_low == high + 1 for (low, high), (next_low, _) in pairwise(spans)
    )
    return 2 * meeting >= len(rows) and any(low < high for low, high in spans)


def _has_index_column(rows: Grid, header: list[str]) -> bool:
    """Whether the first column only counts the rows, and so is no part of their text."""
    return all(row[0].isdigit() for row in rows) and fold(_at(header, 0)) in _INDEX


def _read_rows(rows: Grid, header: list[str], column: int, between: str, draft: Draft) -> None:
    end = column + 2 if _has_high_column(rows, header, column) else column + 1
    start = 1 if column > 0 and _has_index_column(rows, header) else 0
    names = header[start:column] + header[end:]
    while names and not names[-1]:
        names.pop()
    for row in rows:
        _refuse_date(_at(row, column))
        source = between.join(filter(None, row))
        if found := in_cell(_range(row[column:end])):
            text = _text(row[start:column] + row[end:], names, between)
        elif found := row_in(source):
            text = found["text"]
        else:
            draft.unread.append(source)
            continue
        draft.add(span_of(found, draft.reached), text, source)


def _text(cells: list[str], names: list[str], between: str) -> str:
    """Cells past the last heading were split at a separator that was a part of the text."""
    last = max(len(names) - 1, 0)
    cells = [*cells[:last], between.join(filter(None, cells[last:]))]
    filled = [(name or "", cell) for name, cell in zip_longest(names, cells) if cell]
    filled.sort(key=lambda named: fold(named[0]) != "name")
    parts = []
    for place, (name, cell) in enumerate(filled):
        needs_heading = len(cell) <= _SHORT and (place > 0 or cell.isdigit())
        parts.append(f"{name}: {cell}" if name and needs_heading else cell)
    return " · ".join(parts) if len(parts) > 1 else "".join(cells)


def _refuse_date(cell: str) -> None:
    if _DATE.fullmatch(cell):
        raise Refusal(
            "A spreadsheet has turned a range into the date {date}. Format that column as text, "
            "type the range again and save.",
            date=quoted(cell),
        )
