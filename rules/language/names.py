"""Forgiving comparison of names."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from rules.language.refusal import Refusal, listed, quoted

T = TypeVar("T")

MAX_NAME = 80

# Letters that Unicode does not take apart into a letter and an accent.
_STROKED = str.maketrans("łøđıħ", "lodih")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, accents, spacing and punctuation. The database stores these."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_STROKED)
    return "".join(filter(_tells_apart, letters))


def _tells_apart(character: str) -> bool:
    """Letters, digits, emoji, and the marks that make another letter in scripts such as kana."""
    kind = unicodedata.category(character)
    if kind[0] == "M":
        return not ("\u0300" <= character <= "\u036f" or "\ufe00" <= character <= "\ufe0f")
    return character.isalnum() or kind == "So"


def without_umlauts(name: str) -> str:
    """In lower case, as a keyboard that lacks them spells it: `Jürgen` is `juergen`."""
    return unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)


def tidy(name: str) -> str:
    """A name as it is stored: on one line, not empty and not too long."""
    name = " ".join(name.split())
    if not fold(name):
        raise Refusal("A name needs a letter or a digit, and {name} has none.", name=quoted(name))
    if len(name) > MAX_NAME:
        raise Refusal(
            "A name can have {most} characters, and this has {n}.", most=MAX_NAME, n=len(name)
        )
    return name


def matching(typed: str, things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The things with that name, else those that begin with it, else those with it as a word."""
    key = fold(typed)
    things = list(things)
    found = _matching(key, things, name)
    if found or not re.search("[aou]e", key):
        return found
    accented = [thing for thing in things if not name(thing).isascii()]
    return _matching(key, accented, lambda thing: without_umlauts(name(thing)))


def _matching(key: str, things: list[T], name: Callable[[T], str]) -> list[T]:
    if not key:
        return []
    holding = [thing for thing in things if key in fold(name(thing))]
    if exact := [thing for thing in holding if fold(name(thing)) == key]:
        return exact
    if beginning := [thing for thing in holding if _begins(fold(name(thing)), key)]:
        return beginning
    if key.isdigit():
        return []
    return [thing for thing in holding if _has_words(name(thing), key)]


def _begins(whole: str, key: str) -> bool:
    # `Goblin 1` is not the beginning of `Goblin 10`.
    return whole.startswith(key) and not whole[len(key) - 1 : len(key) + 1].isdigit()


def _has_words(name: str, key: str) -> bool:
    """Whether some of its words in a row fold to `key`. An owner in brackets does not count."""
    words = [fold(word) for word in re.split(r"[\s-]+", name.partition("(")[0])]
    return any(key in accumulate(words[start:]) for start in range(len(words)))


def only(typed: str, things: Iterable[T], name: Callable[[T], str]) -> T | None:
    """The one thing that `typed` names, if any. Never a guess between two."""
    found = matching(typed, things, name)
    if len(found) > 1:
        raise Refusal(
            "{typed} could be {names}. Type more of it.",
            typed=quoted(typed),
            names=listed(map(name, found)),
        )
    return found[0] if found else None
