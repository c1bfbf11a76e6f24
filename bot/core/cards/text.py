"""Putting users' text, and long lists, safely on a card."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from bot.records.people import Who
from rules.language.text import NAME, Language, Plural, Term, Text, Words, joined, styled
from rules.language.vocabulary.skills import SkillName

# Begins a line of working, which is the first thing to go from a card that is too long.
SMALL = "↳ "

_NAME_LENGTH = 36
_ROOM_FOR_A_COUNT = 50
_EXPENDABLE = [re.compile(start) for start in (SMALL, "~~", r"(?!\*\*)", "")]
# discord.py's own escaping misses links, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>:/#]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
# Control characters, and those that turn the direction of what follows.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Text on one line, in which nothing pings, links or formats."""
    printable = _CONTROLS.sub(" ", text)
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable.split())).replace("@", "@\u200b")


def unmarked(line: str) -> str:
    """A line of a card as plain text, for a menu, which shows markup as it is."""
    return re.sub(r"\\(.)|\*\*|~~", lambda found: found[1] or "", line)


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def short(name: str, length: int = _NAME_LENGTH) -> str:
    """A name cut in the middle, so that a copy keeps its number."""
    return name if len(name) <= length else clip(name, length - 4) + name[-4:]


def name(who: Who) -> Words:
    if who.user_id == 0:
        return Text("Someone {n}", n=who.key) if who.key else Text("Someone")
    return escape(short(who.name))


def term(stored: str, context: str = NAME, longest: int = 40) -> Words:
    """A stored name. The game's own are translated, and a home-made one stays as it is."""
    return stored and styled(lambda said: escape(clip(said, longest)), Term(stored, context))


def damage_rating(stored: str) -> Words:
    """A rating such as `SB+4`, with the reader's letters for Strength Bonus."""
    before, bonus, after = stored.partition("SB")
    return joined("", [term(before), term(bonus, "bonus"), after])


def skill_name(label: str) -> Words:
    """A skill's or a characteristic's name, translated. Any other label stays as it is."""
    return label and styled(escape, SkillName(label))


def some_names(people: Sequence[Who], most: int = 20) -> Words:
    return some([*map(name, people[:most])], most, len(people[most:]))


def copies(people: Sequence[Who]) -> Words:
    """Names, with the copies of an NPC run together, as in `Goblin 1–3, 5`."""

    def stem(who: Who) -> object:
        first, _, number = who.name.rpartition(" ")
        return first if who.npc and first and number.isdecimal() else who

    parts: list[Words] = []
    for key, run in groupby(people, stem):
        alike = list(run)
        if len(alike) > 1 and isinstance(key, str):
            numbers = sorted(int(who.name.rpartition(" ")[2]) for who in alike)
            parts.append(spaced(name(replace(alike[0], name=key)), _spans(numbers)))
        else:
            parts += map(name, alike)
    return joined(", ", parts)


def _spans(numbers: Sequence[int]) -> str:
    spans = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in run]
        spans += [f"{span[0]}–{span[-1]}"] if len(span) > 2 else span
    return ", ".join(spans)


def bold(words: Words) -> Words:
    return styled("**{}**".format, words)


def small(words: Words) -> Words:
    """A line of working, or nothing if there are no words."""
    return words and styled(lambda line: SMALL + line.removeprefix(SMALL), words)


def struck(words: Words) -> Words:
    def strike(line: str) -> str:
        mark = SMALL if line.startswith(SMALL) else ""
        return f"{mark}~~{line.removeprefix(SMALL).replace('~~', '')}~~"

    return styled(strike, words)


def dotted(*parts: Words | None) -> Words:
    return joined(" · ", parts)


def spaced(*parts: Words | None) -> Words:
    return joined(" ", parts)


def when(condition: object, words: Words) -> Words:
    return words if condition else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def fitted(lines: list[str], room: int, language: Language) -> list[str]:
    """The lines that fit, from the end up: working goes first, then what is struck out.

    Outcomes, which are bold, go last.
    """
    size = sum(map(len, lines)) + len(lines)
    if size <= room:
        return lines
    kept = list(lines)
    for expendable in _EXPENDABLE:
        for index in reversed(range(len(kept))):
            if size > room - _ROOM_FOR_A_COUNT and expendable.match(kept[index]):
                size -= len(kept.pop(index)) + 1
    cut = Plural(
        "{n} line left out, for lack of room",
        "{n} lines left out, for lack of room",
        len(lines) - len(kept),
    )
    return [*kept, SMALL + cut.say(language)]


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


def some(things: Sequence[Words], most: int, unlisted: int = 0) -> Words:
    """The first few things, and how many more there are."""
    shown = joined(", ", things[:most])
    more = len(things[most:]) + unlisted
    if not more:
        return shown
    return Plural("{names} and {n} more", "{names} and {n} more", more, names=shown)
