"""The skill field: the one line of text in which a player states a test."""

import re
import unicodedata
from collections.abc import Callable

from rules.check import Terms
from rules.dice import digits
from rules.names import MAX_NAME, fold
from rules.notation.words import MAX_REPEATS, read_words, valid_words, write_words
from rules.refusal import Refusal, nearest, quoted
from rules.rolling import Faces
from rules.ruleset import Ruleset
from rules.sheet import MAX_VALUE
from rules.signs import plain_signs
from rules.value import Value

MAX_FIELD = 1000
MAX_NOTE = 200
MAX_TARGETS = 6
MAX_RESULTS = 60
MAX_SIDES = MAX_REPEATS

# Autocomplete explains the input after this, and Discord may send the explanation back.
ARROW = " → "

_FILLER = " ,;:.=()[]"
_NAME_WORDS = 10

# Says whether a folded name is a character's.
Names = Callable[[str], bool]


class Part(Value, frozen=True):
    """One target as typed. Without a value, the label is a skill to look up."""

    label: str = ""
    value: int | None = None


class Field(Value, frozen=True):
    parts: tuple[Part, ...]
    terms: Terms = Terms()
    repeats: int = 1
    dice: Faces = ()
    note: str = ""
    character: str = ""


class Use(Value, frozen=True):
    """What has a meaning in one kind of test. With `bare`, the target may be left out."""

    name: str
    combined: bool = False
    repeats: bool = False
    simple: bool = False
    need: bool = False
    bare: bool = False


TEST = Use("a test", combined=True, repeats=True, simple=True, need=True)
OPPOSED = Use("an opposed test")
SIDE = Use("an opposed test", repeats=True, bare=True)
ASSISTED = Use("an assisted test", need=True)
HELPING = Use("a helper's roll")
EXTENDED = Use("an extended test")
PARTY = Use("a party test", combined=True, simple=True, need=True)
ATTACK = Use("an attack", bare=True)


def read_field(rules: Ruleset, text: str, use: Use = TEST, names: Names | None = None) -> Field:
    body, note = _body_and_note(text)
    words = read_words(rules, body)
    character, rest = _take_name(words.rest, names, use.bare) if names else ("", words.rest)
    parts = tuple(_read_part(rules, piece) for piece in rest.split("/"))
    if parts == (Part(),) and use.bare:
        parts = ()
    if Part() in parts:
        raise Refusal(
            "A target is missing. Type a number such as `45`, or a skill such as `dodge`."
        )
    field = Field(parts, words.terms, words.repeats, words.dice, note, character)
    _check_use(field, use)
    return field


def read_sides(rules: Ruleset, text: str, names: Names | None = None) -> list[Field]:
    """A list of sides, such as `Guard 35 x2, Captain 50`. A note at its end goes to the last."""
    body, note = _body_and_note(text)
    pieces = [piece for piece in re.split("[,;]", body) if piece.strip()]
    if not pieces:
        raise Refusal("No side is named. Type them like `Guard 35, Captain 50`.")
    if re.search("[,;]", note):
        raise Refusal("What follows `#` is one note, not more sides. Put it last, with no comma.")
    pieces[-1] += f" # {note}"
    sides = [read_field(rules, piece, SIDE, names) for piece in pieces]
    if (count := sum(side.repeats for side in sides)) > MAX_SIDES:
        raise Refusal(f"That is {count} sides, and the limit is {MAX_SIDES}.")
    return sides


def write_field(field: Field) -> str:
    """Text that reads back as the same field."""
    targets = (
        " ".join(filter(None, (part.label, "" if part.value is None else str(part.value))))
        for part in field.parts
    )
    words = [field.character, "/".join(targets), *write_words(field.terms)]
    if field.repeats > 1:
        words.append(f"x{field.repeats}")
    if field.dice:
        words += ["rolled", *map(digits, field.dice)]
    if field.note:
        words += ["#", field.note]
    return " ".join(filter(None, words))


def without_explanation(text: str) -> str:
    """The input, less what autocomplete added. An arrow in the user's own note stays."""
    typed, arrow, tail = text.rpartition(ARROW)
    explained = re.search(r"\d\.\d\d%\s*$", tail) or "#" not in typed
    return typed if arrow and explained else text


def _body_and_note(text: str) -> tuple[str, str]:
    if len(text) > MAX_FIELD:
        raise Refusal(f"That is {len(text)} characters, and the limit is {MAX_FIELD}.")
    body, _, note = without_explanation(text).partition("#")
    note = " ".join(note.split())
    if len(note) > MAX_NOTE:
        raise Refusal(f"A note can have {MAX_NOTE} characters, and this has {len(note)}.")
    body = plain_signs(unicodedata.normalize("NFKC", body))
    return " ".join("".join(c for c in body if c.isprintable() or c.isspace()).split()), note


def _take_name(text: str, names: Names, may_be_all: bool) -> tuple[str, str]:
    """Split off the longest run of words, at either end, that names a character."""
    words = text.split()
    # Alone, `Cool` is a skill even if it is a name too. The 2 of `Goblin 2` is never a target.
    may_be_all = may_be_all or any(map(str.isdigit, text))
    for size in range(min(len(words) - (not may_be_all), _NAME_WORDS), 0, -1):
        for name, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if names(fold(" ".join(name))):
                return " ".join(name), " ".join(rest)
    return "", text


def _read_part(rules: Ruleset, text: str) -> Part:
    if dice := re.search(r"(?i)(?<![^\W\d])(\d+[dkw]\d+|d\d+|d%)", text):
        raise Refusal(f"{quoted(dice[0])} is dice, not a target. Type `45`, or use `/roll`.")
    before, *numbered = re.split(r"(\d+)(?:\s*%)?", text)
    if len(numbered) > 2:
        raise Refusal(
            f"{quoted(numbered[0])} and {quoted(numbered[2])} are both targets. Type one, or join "
            "them with `/` for a Combined test."
        )
    label = _label(before)
    if not numbered:
        if label and not fold(label):
            raise _not_understood(rules, label)
        return Part(label)
    if stray := numbered[1].strip(_FILLER):
        raise _not_understood(rules, stray.split()[0].strip(_FILLER))
    if int(numbered[0]) > MAX_VALUE:
        raise Refusal(
            f"A target runs from 0 to {MAX_VALUE}, and {quoted(numbered[0])} is above that."
        )
    return Part(label, int(numbered[0]))


def _label(text: str) -> str:
    label = " ".join(re.sub(r"[(\[]\s*[)\]]", " ", text).split())
    label = label.lstrip(" ,;:.=)]").rstrip(" ,;:.=([")
    if label.endswith(("+", "-")) or "#" in label or "→" in label:
        raise Refusal(f"{quoted(label)} has a sign with no number after it.")
    if len(label) > MAX_NAME:
        raise Refusal(f"A label can have {MAX_NAME} characters. Put longer text after `#`.")
    return label


def suggested_word(rules: Ruleset, word: str, cutoff: float) -> str:
    """A sentence that offers the keyword nearest to `word`, if one is near."""
    keywords = [re.sub(" [0-9]", "", example) for example in valid_words(rules)]
    return nearest(word, [*keywords, "advantage", "rolled"], cutoff)


def _not_understood(rules: Ruleset, word: str) -> Refusal:
    return Refusal(
        f"{quoted(word)} is not a word that the skill field knows."
        f"{suggested_word(rules, word, 0.4)} A label goes before the target, and a note after `#`."
    )


def _check_use(field: Field, use: Use) -> None:
    for typed, allowed, what in (
        (len(field.parts) > 1, use.combined, "A Combined target"),
        (field.repeats > 1, use.repeats, f"Repeating with `x{field.repeats}`"),
        (field.terms.simple, use.simple, "`simple`"),
        (field.terms.need, use.need, "Needing a level, with `need` or `hard`,"),
    ):
        if typed and not allowed:
            raise Refusal(f"{what} has no meaning in {use.name}. Leave it out.")
    if len(field.parts) > MAX_TARGETS:
        raise Refusal(f"A Combined test can have {MAX_TARGETS} targets, not {len(field.parts)}.")
    if (results := len(field.parts) * field.repeats) > MAX_RESULTS:
        raise Refusal(f"That is {results} results, and a card holds {MAX_RESULTS}. Repeat less.")
