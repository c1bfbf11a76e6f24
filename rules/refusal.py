"""The one error that a player is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

_QUOTE_LENGTH = 60
_MOST_COMPARED = 600


class Refusal(Exception):
    """Something cannot be done. The text names the cause and what to do instead.

    The text may hold `code spans` and no other markup. Whatever a user wrote goes through
    `quoted`.
    """


def quoted(text: str) -> str:
    """A user's words as a code span, which they cannot break out of."""
    printable = "".join(c if c.isprintable() else " " for c in text[: 4 * _QUOTE_LENGTH])
    words = " ".join(printable.replace("`", "'").replace("@", "@\u200b").split())
    if len(words) > _QUOTE_LENGTH:
        words = words[: _QUOTE_LENGTH - 1] + "…"
    return f"`{words or ' '}`"


def listed(names: Iterable[str], last: str = "or", most: int = 8) -> str:
    """Quote several names: `a`, `b` or `c`."""
    every = list(names)
    shown = [quoted(name) for name in every[:most]]
    if len(every) > most:
        shown.append(f"{len(every) - most} more")
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def nearest(word: str, valid: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append that offers the closest valid word, if one is close."""
    spellings = {name.casefold(): name for name in islice(valid, _MOST_COMPARED)}
    close = get_close_matches(word.casefold(), spellings, n=1, cutoff=cutoff)
    return f" Did you mean {quoted(spellings[close[0]])}?" if close else ""
