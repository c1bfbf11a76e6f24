"""Looking into JSON in which any field may be missing or of the wrong type."""

import re

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(?:\.0+)?")


def at(data: object, *path: str) -> object:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text(data: object, *path: str) -> str:
    """Numbers count as text, since programs and their versions differ on which they write."""
    value = at(data, *path)
    return str(value).strip() if type(value) in (str, int, float) else ""


def number(data: object, *path: str, blank: int | None = None) -> int | None:
    """A whole number, `blank` if the field is missing or empty, or None if it is anything else."""
    if at(data, *path) in (None, ""):
        return blank
    written = text(data, *path)
    return int(float(written)) if _WHOLE.fullmatch(written) else None


def entries(data: object, *path: str) -> list[object]:
    """The entries of a list. Anything else in its place is one entry, so that it gets reported."""
    value = at(data, *path)
    if isinstance(value, list):
        return value
    return [value] if value else []


def total(*parts: int | None) -> int | None:
    """A sum, which is unknown if any part is."""
    return None if None in parts else sum(filter(None, parts))
