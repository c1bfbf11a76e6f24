"""Lists of names and changes to a number, as typed in commands about characters."""

import re
import unicodedata
from typing import NamedTuple

from rules.notation.words import has_keyword
from rules.refusal import Refusal, quoted
from rules.signs import ascii_signs
from rules.text import Words

MAX_TEXT = 1000
MENTION = re.compile(r"<@[!&]?[0-9]+>")

_COUNTED = re.compile(
    r"(?:(?P<before>\d{1,4}) ?x )?(?P<name>.*?)(?: x ?(?P<after>\d{1,4}))?", re.IGNORECASE
)


class Amount(NamedTuple):
    """A new value or, if `signed`, a change to the old one."""

    number: int
    signed: bool


def require_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Refusal(
            "That is {n} characters, and the limit is {most}.", n=len(text), most=MAX_TEXT
        )


def read_names(text: str, most: int) -> list[tuple[str, int]]:
    """Names with their counts, from text such as `Anna, Goblin x6`."""
    require_length(text)
    names = []
    for piece in re.split(r"[,;\n]|(?<=\d>)\s*(?=<@)", re.sub("×|(?<=>)x", " x", text)):
        if match := piece.strip() and _COUNTED.fullmatch(" ".join(piece.split())):
            names.append((match["name"], int(match["after"] or match["before"] or 1)))
    total = sum(count for _, count in names)
    if not names or not all(count for _, count in names):
        raise Refusal(
            "{typed} names nobody. Type names like `Anna, Goblin x3`.", typed=quoted(text)
        )
    if total > most:
        raise Refusal("That makes {n}, and the limit is {most} at a time.", n=total, most=most)
    return names


def listable(name: str) -> str:
    """A spelling that stays one name in a list: `Rat x2` and `Hard Hans` lose their spaces."""
    name = " ".join(re.sub("[,;#/]", " ", name).split())
    return re.sub(r"[\s+-]", "", name) if has_keyword(name) else name


def read_amount(text: str, what: Words, most: int) -> Amount:
    number = ascii_signs("".join(unicodedata.normalize("NFKC", text).split()))
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", number) or abs(int(number)) > most:
        # Translators: {what} is Wounds, Fortune or a counter's name. It can go in brackets.
        raise Refusal(
            "{typed} is not an amount of {what}. Type a value from 0 to {most}, or a "
            "change such as `-3` or `+1`.",
            typed=quoted(text),
            what=what,
            most=most,
        )
    return Amount(int(number), number[0] in "+-")
