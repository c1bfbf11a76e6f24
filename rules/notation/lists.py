"""Lists of names and changes to a number, as typed in commands about characters."""

import re
import unicodedata
from collections.abc import Callable

from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import Words
from rules.language.vocabulary import Languages, meaning
from rules.notation.signs import ascii_signs
from rules.notation.words import has_keyword
from rules.value import Value

MAX_TEXT = 1000
MENTION = re.compile(r"<@[!&]?[0-9]+>")
MAX_NAME_WORDS = 10

_WORD = re.compile(r"[^\s,;×]+")
_COUNTED = re.compile(
    r"(?:(?P<before>\d{1,4}) ?x )?(?P<name>.*?)(?: x ?(?P<after>\d{1,4}))?", re.IGNORECASE
)


class Amount(Value, frozen=True):
    """A change to a number or, unless it is `signed`, a new value for it."""

    number: int
    signed: bool = True

    def made_to(self, old: int, most: int) -> int:
        new = old + self.number if self.signed else self.number
        return max(0, min(new, most))


def require_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Refusal(
            "That is {n} characters, and the limit is {most}.", n=len(text), most=MAX_TEXT
        )


def read_names(text: str, most: int) -> list[tuple[str, int]]:
    """Names with their counts, from text such as `Anna, Goblin x6`."""
    require_length(text)
    names = []
    # `Guard x2 as Hans` is `Guard as Hans x2`.
    text = re.sub(r"(?i)( x ?\d{1,4})( as [^,;\n]+)", r"\2\1", text)
    for piece in re.split(r"[,;\n]|(?<=\d>)\s*(?=<@)", re.sub("×|(?<=>)x", " x", text)):
        if not piece.strip():
            continue
        if match := _COUNTED.fullmatch(" ".join(piece.split())):
            names.append((match["name"], int(match["after"] or match["before"] or 1)))
    total = sum(count for _, count in names)
    if not names or not all(count for _, count in names):
        raise Refusal(
            "{typed} names nobody. Type names like `Anna, Goblin x3`.", typed=quoted(text)
        )
    if total > most:
        raise Refusal("That makes {n}, and the limit is {most} at a time.", n=total, most=most)
    return names


def take_disguise(text: str, languages: Languages) -> tuple[str, str]:
    """The true name and the false one in `Doppelganger as Hans`. The second may be empty."""
    words = text.split()
    for place, word in enumerate(words[1:-1], 1):
        if "as" in (fold(word), meaning(word, languages, "option")):
            return " ".join(words[:place]), " ".join(words[place + 1 :])
    return text, ""


def listable(name: str) -> str:
    """A spelling that stays one name in a list: `Rat x2` and `Hard Hans` lose their spaces."""
    name = " ".join(re.sub("[,;#/]", " ", name).split())
    return re.sub(r"[\s+-]", "", name) if has_keyword(name) else name


def with_listable_names(text: str, is_name: Callable[[str], bool]) -> str:
    """With each name that the notation would take apart in its `listable` spelling.

    The longest name wins, and a note stays as it is.
    """
    require_length(text)
    words = list(_WORD.finditer(text))
    pieces = []
    done = 0
    for place, word in enumerate(words):
        if word.start() < done:
            continue
        ends = reversed(words[place : place + MAX_NAME_WORDS])
        runs = (text[word.start() : last.end()] for last in ends)
        name = next(filter(is_name, runs), "")
        if name:
            pieces += [text[done : word.start()], listable(name)]
            done = word.start() + len(name)
        elif "#" in word[0]:
            break
    return "".join(pieces) + text[done:]


def punctuated_alike(one: str, other: str) -> bool:
    """Whether they are one name, with any commas in the same places: `Anna, Bert` is two people."""
    return _clauses(one) == _clauses(other)


def _clauses(name: str) -> list[str]:
    return [fold(clause) for clause in re.split(r"[,;#/\n]", name)]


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
