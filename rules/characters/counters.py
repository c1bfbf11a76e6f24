"""Numbers that a character keeps besides Wounds and Fortune, and typed changes to any of them."""

import re
import unicodedata
from collections.abc import Iterable

from rules.characters.sheet import MAX_COUNT, Sheet
from rules.dice import Dice
from rules.language.names import fold, tidy
from rules.language.refusal import Refusal, closest, quoted
from rules.language.text import marked
from rules.language.vocabulary import ENGLISH_ONLY, Languages, meaning
from rules.notation.expressions import Throw, roll_expression
from rules.notation.signs import ascii_signs

MAX_COUNTERS = 30
MAX_COUNTER = 999_999

COUNTERS = (
    marked("Fate"), marked("Resilience"), marked("Resolve"), marked("Corruption"), marked("Sin"),
    marked("XP"),
)  # fmt: skip
# It is typed as a counter is, but has a field of its own on a sheet.
CRITICAL_WOUNDS = marked("Critical Wounds")

SPELLINGS = {
    fold(spelling + points): name
    for name, spellings in (
        *((name, [name]) for name in COUNTERS),
        ("XP", ["Exp", "Experience"]),
        (CRITICAL_WOUNDS, [CRITICAL_WOUNDS, "Critical Wound", "Crits", "Criticals"]),
    )
    for spelling in spellings
    for points in ("", "Point", "Points")
}
_OPTIONS = ("Wounds", "Fortune")

_AMOUNT = r"(?:[+-] ?)?(?:\([^()]*\)|\d*[dkw]\d+(?: ?[+-] ?\d+)?|\d+)"
_NAME = r'"[^"]+"|[^\W\d][^\d,;:=+"]*?'
_CHANGES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\s*(?P<name>{_NAME})[\s:=]*(?P<amount>(?!(?<=[^\W\d])[dkw]){_AMOUNT})(?=\s|$)",
        rf"\s*(?P<amount>{_AMOUNT}) ?(?P<name>{_NAME})\s*$",
    )
]
_MAX_TYPED = 500


def limit_of(name: str) -> int:
    return MAX_COUNTER if name == "XP" or name not in SPELLINGS.values() else MAX_COUNT


def counts(sheet: Sheet) -> dict[str, int]:
    """Its counters, the game's own first, and its Critical Wounds if it has any."""
    ordered = {name: sheet.counters[name] for name in COUNTERS if name in sheet.counters}
    hurt = {CRITICAL_WOUNDS: sheet.critical_wounds} if sheet.critical_wounds else {}
    return ordered | sheet.counters | hurt


def read_changes(
    text: str, in_use: Iterable[str], languages: Languages = ENGLISH_ONLY
) -> dict[str, str]:
    """Each counter in `xp +100, sin 1`, with its amount as typed."""
    if len(text) > _MAX_TYPED:
        raise Refusal("`counters` can have {most} characters.", most=_MAX_TYPED)
    plain = ascii_signs(unicodedata.normalize("NFKC", text))
    plain = re.sub("[“”„]", '"', " ".join(plain.split()))
    own = list(in_use)
    changes: dict[str, str] = {}
    for piece in re.split("[,;]", plain.strip(",; ")):
        if not piece:
            raise _not_a_change(text)
        rest = piece
        while rest:
            match = _first_change(rest)
            name = _named(match["name"], [*own, *changes], languages)
            if name in changes:
                raise Refusal("{name} is given twice. Give it once.", name=quoted(name))
            changes[name] = match["amount"]
            rest = rest[match.end() :].strip()
    return changes


def _first_change(text: str) -> re.Match[str]:
    for pattern in _CHANGES:
        if match := pattern.match(text):
            return match
    raise _not_a_change(text)


def _not_a_change(typed: str) -> Refusal:
    return Refusal(
        "{typed} is not a counter and an amount. Type them as in `xp +100, sin 1, fate -1`.",
        typed=quoted(typed),
    )


def rolled(typed: str, dice: Dice) -> tuple[str, Throw | None]:
    """An amount such as `+d10` as a plain change, with its throw. Any other is as it was typed."""
    text = ascii_signs(unicodedata.normalize("NFKC", typed)).strip()
    if not re.search(r"(?i)[dkw][\d%]", text):
        return typed, None
    sign, expression = text[0], text[1:]
    # In `-d10+3`, the 3 could be lost or gained.
    ambiguous = sign == "-" and re.search("[+-]", re.sub(r"\(.*\)", "", expression))
    if sign not in "+-" or ambiguous:
        raise Refusal(
            "Say whether {typed} is gained or lost, as in `+d10`, `-d10` or `-(d10+3)`.",
            typed=quoted(typed),
        )
    roll = roll_expression(expression, dice)
    if roll.comment or len(roll.throws) > 1:
        raise Refusal("{typed} is not one roll. Type one like `+d10`.", typed=quoted(typed))
    return f"{sign}{max(roll.throws[0].total, 0)}", roll.throws[0]


def _named(typed: str, own: list[str], languages: Languages) -> str:
    """A new name that is like a known one must be in quotes, so that a typo makes no counter."""
    name = tidy(typed.strip('" '))
    names = {fold(counter): counter for counter in own} | SPELLINGS
    if fold(name) not in names and not typed.startswith('"'):
        term = meaning(name, languages, "counter", "characteristic", "word")
        if term == "AP":
            raise Refusal(
                "{name} means armour, which `/char set` saves. For a counter, type its whole name.",
                name=quoted(name),
            )
        if term in (*SPELLINGS.values(), *_OPTIONS):
            name = term
    if known := names.get(fold(name)):
        return known
    close = closest(name, (*COUNTERS, CRITICAL_WOUNDS, "Experience", *_OPTIONS, *own), 0.65)
    if close in _OPTIONS and fold(close).startswith(fold(name)):
        raise Refusal("Change that with the option {option}.", option=quoted(close.lower()))
    if meaning(name, languages, "condition"):
        close = f"/condition {name}"
    if close and not typed.startswith('"'):
        raise Refusal(
            "Did you mean {close}? For a new counter called {name}, put its name in quotes, as in "
            "{example}.",
            close=quoted(close),
            name=quoted(name),
            example=quoted(f'"{name}" 1'),
        )
    return name[0].upper() + name[1:]
