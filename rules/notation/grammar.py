"""The small words that people put around the skill field's keywords, in any language."""

import re
from functools import cache

from rules.combat import circumstances
from rules.language.refusal import Refusal, quoted
from rules.language.vocabulary import Languages, terms

_ENGLISH = {
    "harder": ["harder", "more difficult"],
    "easier": ["easier"],
    "by": ["by"],
    "at": ["at", "at the", "to the", "in the", "on the", "while", "with"],
    "very": ["very"],
}
_UNSIGNED = r"(?<![\d+-])\d{1,3}(?!\d)"


def refuse_comparison(text: str, languages: Languages) -> None:
    """In `dodge 20 harder`, the number could be the target or the modifier."""
    found = _comparison(languages).search(text)
    if not (found and (found["before"] or found["after"])):
        return
    sign = "-" if found["harder"] else "+"
    # In `climb 45 harder by 10`, the first number is the target.
    start = found.start("word") if found["after"] else found.start()
    raise Refusal(
        "{typed} is not read as a modifier. Type {modifier} in its place.",
        typed=quoted(text[start : found.end()]),
        modifier=quoted(sign + (found["after"] or found["before"])),
    )


def refuse_very(text: str, languages: Languages) -> None:
    """Only Easy and Hard have a step beyond them. The difficulty is in English by now."""
    if _very(languages).search(text):
        raise Refusal("`very` has no meaning on its own. Put it with its word, or leave it out.")


def without_prepositions(text: str, languages: Languages, armed: bool) -> str:
    """`at +20` is `+20`, and in an attack `to the head` is `head`."""
    return _prepositions(languages, armed).sub("", text)


@cache
def _comparison(languages: Languages) -> re.Pattern[str]:
    harder, easier, by = (_any_of(name, languages) for name in ("harder", "easier", "by"))
    return re.compile(
        rf"""(?ix) (?:(?:{by})\s+)? (?:(?P<before>{_UNSIGNED})\s*)?
        (?P<word>(?P<harder>{harder})|{easier})
        (?:\s+(?:(?:{by})\s+)?(?P<after>{_UNSIGNED}))?"""
    )


@cache
def _very(languages: Languages) -> re.Pattern[str]:
    very = _any_of("very", languages, "keyword")
    return re.compile(rf"(?i)(?:{very})[\s-]+(?:average|challenging|difficult|very)\b")


@cache
def _prepositions(languages: Languages, armed: bool) -> re.Pattern[str]:
    keyword = r"[+-]\s*\d"
    if armed:
        keyword += rf"|(?:{circumstances.ANY_SPELLING})\b"
    # `called shot to the head` is a spelling of its own.
    return re.compile(rf"(?i)(?<!shot )(?<!shot: )(?:{_any_of('at', languages)})\s+(?={keyword})")


def _any_of(name: str, languages: Languages, kind: str = "grammar") -> str:
    """A pattern for each whole spelling of a word, the longest first."""
    spellings = list(_ENGLISH[name])
    for code in languages:
        if code != "en":
            spellings += terms(code, kind)[name]
    spellings.sort(key=len, reverse=True)
    return "|".join(rf"\b{re.escape(spelling)}\b" for spelling in spellings)
