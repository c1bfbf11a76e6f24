"""Entries of the form `Name: explanation`, which may have lost their line breaks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.sheets.words import CHARACTERISTIC_KEYS, PLACES, armour_quality, key_of, quality_named

_WORD = r"[^\W\da-z][^\s\d,.;:()+]*+"
_JOIN = r"(?: (?:and|of|to|the|for|with|or|&))*+ "
_TAIL = r"(?: ?\([^()]*\))?(?: \+?\d{1,3}\+?)?(?: ?\([^()]*\))?"
_NAME = re.compile(rf"(?<![^\s,.;]){_WORD}(?:{_JOIN}{_WORD}){{0,5}}{_TAIL} ?$")
_LONGEST = 80
# Capitalised words with which an explanation may end, and no name begins.
_TERMS = frozenset(
    [
        "action",
        "advantage",
        "ap",
        "attack",
        "attacks",
        "bonus",
        "condition",
        "conditions",
        "damage",
        "disadvantage",
        "dodge",
        "flaw",
        "flaws",
        "melee",
        "momentum",
        "qualities",
        "quality",
        "round",
        "rounds",
        "rulebook",
        "sl",
        "status",
        "test",
        "tests",
        "turn",
        "wound",
        "wounds",
    ]
)
# Qualities with which names begin, as in "Repeater Crossbow".
_ALSO_NAMES = ("blackpowder", "fine", "repeater")


def explained(text: str, mark: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str] | None, str]]:
    """Each name, the `mark` that follows it, and the text up to the next name.

    Whatever stands before the first name comes first, with no name and no mark.
    """
    name = ""
    name_mark = None
    position = 0
    for found in mark.finditer(text):
        start = _name_start(text, position, found.start(), first=name_mark is None)
        if start is not None:
            yield name, name_mark, text[position:start].strip()
            name = text[start : found.start()].strip()
            name_mark = found
            position = found.end()
    yield name, name_mark, text[position:].strip()


def _name_start(text: str, since: int, end: int, first: bool) -> int | None:
    line = max(text.rfind("\n", since, end) + 1, since)
    begins_line = line > since or first
    name = _NAME.search(text, max(line, end - _LONGEST), end)
    if not name:
        plain = begins_line and re.fullmatch(r" *[^\W\d][^\d,.;:]{0,30}", text[line:end])
        return line if plain else None
    if begins_line and not text[line : name.start()].strip():
        return name.start()
    # The words before it may run into the name, as in "to Arms and Body Helmet:".
    words = list(re.finditer(r"\S+", name[0].partition("(")[0]))
    start = name.start()
    for word, following in pairwise(words):
        if _ends_explanation(word[0]) and following[0][0].isupper():
            start = name.start() + following.start()
    return start


def _ends_explanation(word: str) -> bool:
    key = key_of(word)
    is_quality = bool(quality_named(word) or armour_quality(word)) and key not in _ALSO_NAMES
    return (
        key in _TERMS
        or key in PLACES
        or is_quality
        or (len(key) < 4 and key in CHARACTERISTIC_KEYS)
    )
