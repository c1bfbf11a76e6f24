"""What a GM types to call for a test of nerve: `fear 2`, or `terror 3 of Ogre hard`."""

import re

from rules.health.fear import MAX_RATING, Threat
from rules.language.refusal import Refusal
from rules.language.vocabulary import ENGLISH_ONLY, Languages, shown
from rules.language.vocabulary.phrases import in_english
from rules.notation.explanation import without_explanation
from rules.notation.lists import require_length

_WORDS = ("Fear", "Terror", "Cool")
# From 20 up, or with a per cent sign, the number is a target and the word its label.
_THREAT = re.compile(
    r"(?ix)(?:\bcool\W*?(?:(?:vs\.?|against)\ )?)?\(?\b(?P<word>fear|terror)"
    r"(?:[\ :]*\(?(?P<rating>1?[0-9])(?![0-9]|\ ?%)\)*|\ ?$)"
    r"(?:\ cool\b)?(?:\ (?:of|from|vs\.?|against)(?=\ ))?"
)

_START = re.compile(r"(?i)\b(?:head[ -]?)?start[ :=]*\+?([0-9]{1,5})\b")


def take_threat(text: str, languages: Languages = ENGLISH_ONLY) -> tuple[Threat | None, str]:
    """The Fear or Terror in a skill field, and the field with Cool in its place."""
    require_length(text)
    body, mark, note = without_explanation(text).partition("#")
    body = in_english(" ".join(body.split()), languages, "trait", "skill", only=_WORDS)
    if not (found := _THREAT.search(body)):
        return None, text
    rating = int(found["rating"] or 0)
    if not 1 <= rating <= MAX_RATING:
        raise Refusal(
            "Fear and Terror need a rating from 1 to {most}, as in `fear 2`.", most=MAX_RATING
        )
    rest = f"{body[: found.start()]} cool {body[found.end() :]} {mark}{note}"
    return Threat(rating, found["word"].casefold() == "terror"), rest


def take_start(text: str, languages: Languages = ENGLISH_ONLY) -> tuple[int, str]:
    """The head start in `Thief 45 start 3`, or 0, and the text without it."""
    require_length(text)
    body, mark, note = text.partition("#")
    english = in_english(body, languages, "option", only=("start",))
    found = _START.search(english)
    if found is None:
        return 0, text
    return int(found[1]), f"{english[: found.start()]} {english[found.end() :]} {mark}{note}"


def threats_beginning(typed: str, languages: Languages = ENGLISH_ONLY) -> list[str]:
    """What to suggest once the first letters of either word are typed."""
    words = (shown(code, "trait")[name].lower() for code in languages for name in _WORDS[:2])
    every = (f"{word} {rating}" for word in words for rating in range(1, 5))
    return [threat for threat in every if typed and threat.startswith(typed.casefold())]
