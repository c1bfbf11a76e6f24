"""Foundry's RollTable, in each of its shapes."""

import json
import re
from typing import Any

from rules.language.names import MAX_NAME
from rules.language.refusal import Refusal
from rules.notation.tables.dice import die_in, die_named
from rules.notation.tables.draft import Draft
from rules.notation.tables.words import plain

# Parsing costs memory by the value, not the byte. A row has about twenty.
_MOST_VALUES = 300_000
# The fields of a row that are its text and its range, or that only Foundry has a use for.
_USUAL_FIELDS = (
    "name", "description", "text", "range", "rangeL", "rangeH", "type", "img", "icon", "weight",
    "drawn", "id", "sort", "collection", "resultId", "documentCollection", "documentId",
    "documentUuid",
)  # fmt: skip
# A pasted picture would take up all the room that a row has for markup.
_PICTURE = re.compile(r";base64,[A-Za-z0-9+/=]+")


def read_foundry(text: str, draft: Draft) -> None:
    file = _parsed(text)
    rows = _at(file, "results") or _at(file, "rows")
    if not isinstance(rows, list):
        raise Refusal(
            "That JSON is not a table with rows. In Foundry, right-click a rollable table and "
            "choose Export Data."
        )
    formula = _words(file, "formula") or _words(file, "die")
    draft.die = die_in(formula)
    if formula and not draft.die:
        draft.unread.append(formula)
    draft.die = draft.die or die_named(_words(file, "name"))
    # A table with a column is only a part of the one that its key names.
    if not _at(file, "flags", "wfrp4e", "column"):
        draft.key = _words(file, "flags", "wfrp4e", "key")[:MAX_NAME]
    for number, row in enumerate(rows, 1):
        _read_row(row, number, draft)


def _read_row(row: object, number: int, draft: Draft) -> None:
    words = " · ".join(filter(None, [_row_text(row), *_further_fields(row)]))
    written = _at(row, "range")
    ends = list(map(_whole, written)) if isinstance(written, list) else []
    source = f"#{number} {plain(words)}"
    match ends:
        case [int(low), int(high)]:
            draft.add((low, high), words, source)
        case [int(only)]:
            draft.add((only, only), words, source)
        case _:
            draft.unread.append(source)


def _row_text(row: object) -> str:
    name = _words(row, "name")
    about = _PICTURE.sub("", _words(row, "description") or _words(row, "text"))
    plain_about = plain(about)
    if not plain_about:
        return name
    if name and not plain_about.startswith(plain(name)):
        return f"{name}: {about}"
    return about


def _further_fields(row: object) -> list[str]:
    """What else a row says, such as `Wounds: 4`."""
    if not isinstance(row, dict):
        return []
    further = (name for name in row if name not in _USUAL_FIELDS and not name.startswith("_"))
    return [f"{name.capitalize()}: {value}" for name in further if (value := _words(row, name))]


def _parsed(text: str) -> object:
    if sum(map(text.count, "[{,")) > _MOST_VALUES:
        raise Refusal("That JSON holds too many values to be one table.")
    try:
        file = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            "That JSON is broken, at line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON is nested too deeply, or holds too long a number.") from None
    if isinstance(file, list) and len(file) > 1 and _at(file[0], "results"):
        raise Refusal("That JSON holds several tables. Export them one at a time.")
    return file[0] if isinstance(file, list) and file else file


def _at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _words(value: object, *path: str) -> str:
    found = _at(value, *path)
    return str(found).strip() if type(found) in (str, int) else ""


def _whole(value: object) -> int | None:
    written = str(value).strip().removesuffix(".0")
    return int(written) if written.removeprefix("-").isdecimal() and len(written) < 12 else None
