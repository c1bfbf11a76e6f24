"""Lists of names and changes to a number, as typed in commands about characters."""

import re
import unicodedata
from typing import NamedTuple

from rules.notation.words import has_keyword
from rules.refusal import Refusal, quoted
from rules.signs import plain_signs

MAX_LIST = 1000

_COUNTED = re.compile(
    r"(?:(?P<before>\d{1,4}) ?x )?(?P<name>.*?)(?: x ?(?P<after>\d{1,4}))?", re.IGNORECASE
)


class Amount(NamedTuple):
    """A new value or, if `signed`, a change to the old one."""

    number: int
    signed: bool


def read_names(text: str, most: int) -> list[tuple[str, int]]:
    """Names with their counts, from text such as `Anna, Goblin x6`."""
    if len(text) > MAX_LIST:
        raise Refusal(f"That is {len(text)} characters, and the limit is {MAX_LIST}.")
    names = []
    for piece in re.split(r"[,;\n]", text.replace("×", " x")):
        if match := piece.strip() and _COUNTED.fullmatch(" ".join(piece.split())):
            names.append((match["name"], int(match["after"] or match["before"] or 1)))
    total = sum(count for _, count in names)
    if not names or not all(count for _, count in names):
        raise Refusal(f"{quoted(text)} names nobody. Type names like `Anna, Goblin x3`.")
    if total > most:
        raise Refusal(f"That makes {total}, and the limit is {most} at a time.")
    return names


def listable(name: str) -> str:
    """A spelling that stays one name in a list: `Rat x2` and `Hard Hans` lose their spaces."""
    name = " ".join(re.sub("[,;#/]", " ", name).split())
    return re.sub(r"[\s+-]", "", name) if has_keyword(name) else name


def read_amount(text: str, what: str, most: int) -> Amount:
    plain = plain_signs("".join(unicodedata.normalize("NFKC", text).split()))
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", plain) or abs(int(plain)) > most:
        raise Refusal(
            f"{quoted(text)} is not an amount of {what}. Type a value from 0 to {most}, or a "
            "change such as `-3` or `+1`."
        )
    return Amount(int(plain), plain[0] in "+-")
