"""Putting users' text, and long lists, safely on a card."""

import re
from functools import lru_cache

from bot.records.people import Who

# Begins a line of working, which is the first thing to go from a card that is too long.
SMALL = "↳ "

_NAME_LENGTH = 36
_ROOM_FOR_A_COUNT = 50
# discord.py's own escaping misses links, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>:/#]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Text on one line, in which nothing pings, links or formats."""
    printable = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text)
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable.split())).replace("@", "@\u200b")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def short(name: str, length: int = _NAME_LENGTH) -> str:
    """A name cut in the middle, so that a copy keeps its number."""
    return name if len(name) <= length else clip(name, length - 4) + name[-4:]


def name(who: Who) -> str:
    return plain(short(who.name))


def bold(text: str) -> str:
    return f"**{text}**"


def struck(line: str) -> str:
    small = SMALL if line.startswith(SMALL) else ""
    return f"{small}~~{line.removeprefix(SMALL).replace('~~', '')}~~"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def fitted(lines: list[str], room: int) -> list[str]:
    """The lines that fit, from the end up: working goes first, then what is struck out."""
    size = sum(map(len, lines)) + len(lines)
    if size <= room:
        return lines
    kept = list(lines)
    for beginning in (SMALL, "~~", ""):
        for index in reversed(range(len(kept))):
            if size > room - _ROOM_FOR_A_COUNT and kept[index].startswith(beginning):
                size -= len(kept.pop(index)) + 1
    return [*kept, f"{SMALL}{counted(len(lines) - len(kept), 'line')} left out, for lack of room"]


def grouped(pieces: list[str], room: int) -> list[list[str]]:
    """The pieces in order, in groups that fit `room` with two characters between each."""
    groups: list[list[str]] = []
    left = -1
    for piece in pieces:
        if len(piece) > left:
            groups.append([])
            left = room
        groups[-1].append(piece)
        left -= len(piece) + 2
    return groups
