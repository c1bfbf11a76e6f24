"""Putting users' text, and long lists, safely on a card."""

import re
from functools import lru_cache

from bot.records.people import Who

SMALL = "-# "

_NAME_LENGTH = 40
# discord.py's own escaping misses links, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>:/#]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Text on one line, in which nothing pings, links or formats."""
    printable = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text)
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable.split())).replace("@", "@\u200b")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def short(name: str) -> str:
    """A name cut in the middle, so that a copy keeps its number."""
    return name if len(name) <= _NAME_LENGTH else clip(name, _NAME_LENGTH - 6) + name[-6:]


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


def fitted(lines: list[str], room: int) -> str:
    """The lines, shortened to fit: small print goes first, then the end, with a count of it."""
    lines, size = list(lines), sum(map(len, lines)) + len(lines)
    for index in reversed(range(len(lines))):
        if size <= room:
            break
        if lines[index].startswith(SMALL):
            size -= len(lines.pop(index)) + 1
    dropped = 0
    while lines and size > room - (30 if dropped else 0):
        size -= len(lines.pop()) + 1
        dropped += 1
    return "\n".join([*lines, f"… and {counted(dropped, 'more line')}"] if dropped else lines)
