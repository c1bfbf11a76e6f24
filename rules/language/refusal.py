"""The one error that a player is meant to read."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice
from typing import Literal

from rules.language.text import Plural, Series, Text, Words, styled

_QUOTE_LENGTH = 60
_MOST_COMPARED = 600


class Refusal(Exception):
    """Something cannot be done. The words name the cause and what to do instead.

    It takes a template and its values, as `Text` does, or words that are already made. They may
    hold `code spans` and no other markup. Whatever a user wrote goes through `quoted`.
    """

    def __init__(self, template: Words, /, **values: Words | int) -> None:
        self.words = Text(template, **values) if isinstance(template, str) else template
        super().__init__(self.words)


def quoted(text: str) -> str:
    """A user's words as a code span, which they cannot break out of."""
    printable = "".join(c if c.isprintable() else " " for c in text[: 4 * _QUOTE_LENGTH])
    words = " ".join(printable.replace("`", "'").replace("@", "@\u200b").split())
    if len(words) > _QUOTE_LENGTH:
        words = words[: _QUOTE_LENGTH - 1] + "…"
    return f"`{words or ' '}`"


def listed(names: Iterable[Words], last: Literal["and", "or"] = "or", most: int = 8) -> Words:
    """Quote several names: `a`, `b` or `c`. Any beyond the `most` are only counted."""
    every = list(names)
    shown = [styled(quoted, name) for name in every[:most]]
    if len(every) > most:
        shown.append(Plural("{n} more", "{n} more", len(every) - most))
    if len(shown) > 1:
        return Series(shown, last)
    return shown[0] if shown else ""


def closest(word: str, valid: Iterable[str], cutoff: float = 0.6) -> str:
    """The valid word that is most like this one, or nothing if none is close."""
    spellings = {name.casefold(): name for name in islice(valid, _MOST_COMPARED)}
    close = get_close_matches(word.casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else ""


def slip_for(word: str, valid: Collection[str]) -> str:
    """The valid word that this is with a letter wrong or its letters swapped, or nothing."""
    letters = sorted(word.casefold())
    anagrams = (name for name in valid if sorted(name.casefold()) == letters)
    return next(anagrams, "") or closest(word, valid, 0.85)


def nearest(word: str, valid: Iterable[str], cutoff: float = 0.6) -> Words:
    """A sentence that offers the closest valid word, with a space before it, or nothing."""
    close = closest(word, valid, cutoff)
    return did_you_mean(close) if close else ""


def did_you_mean(word: Words) -> Words:
    return Text(" Did you mean {word}?", word=styled(quoted, word))
