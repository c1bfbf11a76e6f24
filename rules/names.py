"""Forgiving comparison of names."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from rules.refusal import Refusal, listed, quoted

T = TypeVar("T")

MAX_NAME = 80

# Letters that Unicode does not take apart into a letter and an accent.
_STROKED = str.maketrans("łøđıħ", "lodih")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_STROKED)
    return "".join(filter(_tells_apart, letters))


def _tells_apart(character: str) -> bool:
    """Letters, digits, emoji, and the marks that make another letter in scripts such as kana."""
    kind = unicodedata.category(character)
    if kind[0] == "M":
        return not ("\u0300" <= character <= "\u036f" or "\ufe00" <= character <= "\ufe0f")
    return character.isalnum() or kind == "So"


def tidy(name: str, what: str = "name") -> str:
    """A name as it is stored: on one line, not empty and not too long."""
    name = " ".join(name.split())
    if not fold(name):
        raise Refusal(f"A {what} needs a letter or a digit, and {quoted(name)} has none.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have {MAX_NAME} characters, and this has {len(name)}.")
    return name


def matching(typed: str, things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The things with that name or, if there are none, whose names begin with it."""
    key = fold(typed)

    def begins(whole: str) -> bool:
        # `Goblin 1` is not the beginning of `Goblin 10`.
        return whole.startswith(key) and not whole[len(key) - 1 : len(key) + 1].isdigit()

    begun = [t for t in things if key and (fold(name(t)) == key or begins(fold(name(t))))]
    return [thing for thing in begun if fold(name(thing)) == key] or begun


def only(typed: str, things: Iterable[T], name: Callable[[T], str]) -> T | None:
    """The one thing that `typed` names, if any. Never a guess between two."""
    found = matching(typed, things, name)
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(map(name, found))}. Type more of it.")
    return found[0] if found else None
