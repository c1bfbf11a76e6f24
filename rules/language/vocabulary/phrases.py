"""Putting the terms in a line of text into English, for the readers that know only that."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from rules.language.languages import LANGUAGES
from rules.language.names import MAX_NAME, fold
from rules.language.vocabulary import ENGLISH_ONLY, Languages, meaning, meanings

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_BRACKET = re.compile(r"\([^()]*\)")
_MOST_WORDS = 5
_NUMBERED = ("", r"[\s:=]*[+-]?\s*\d")
# Words that are common in names too. Each counts only between a pair of patterns, one for the
# text before it and one for the text after: `vs` needs a number on both sides.
_BESIDE = {
    "d": [(r"(?<![^\W\d])", r"[\d%]")],
    "vs": [(r"\d\s*", r"\s*\d")],
    "sl": [("", r"\s*[+-]\s*\d"), (r"[+-]\s*\d+\s*", "")],
    "damage": [_NUMBERED, (r"\d\s*(?:on\s+)?", "")],
    "rounds": [(r"\d\s*", "")],
    "yards": [(r"\d\s*", "")],
    **{word: [_NUMBERED] for word in ("need", "rolled", "cn", "wpb")},
}

# Where a term starts and ends in the text, and its English name.
_Found = tuple[int, int, str]


def in_english(
    text: str,
    languages: Languages,
    *kinds: str,
    is_name: Callable[[str], bool] = lambda key: False,
    but: tuple[str, ...] = (),
    only: tuple[str, ...] = (),
) -> str:
    """The text with its terms of those `kinds` in English. The longest term is tried first.

    These stay as typed: skills, the folded names that `is_name` accepts, the terms in `but`, and a
    bracket with other words in it, as in `Wiedza (Tajny Kult)`. With `only`, so do all terms but
    those.
    """
    if languages == ENGLISH_ONLY:
        return text
    text = unicodedata.normalize("NFC", text)
    known = _known(languages, kinds, only)
    if not any(key in known for _, _, key in phrases(text)):
        return text
    found = _terms_in(text, languages, kinds, known, is_name, but)
    for start, end, name in reversed(_outside_mixed_brackets(text, found)):
        text = text[:start] + name.lower() + text[end:]
    return text


def _terms_in(
    text: str,
    languages: Languages,
    kinds: tuple[str, ...],
    known: set[str],
    is_name: Callable[[str], bool],
    but: tuple[str, ...],
) -> list[_Found]:
    skills = _known(languages, ("skill", "characteristic"))
    found = []
    position = 0
    for start, end, key in phrases(text):
        if start < position:
            continue
        if key in _BESIDE and _fits(key, text[:start], text[end:]):
            # `SL+1` is English, whatever else its letters stand for.
            position = end
        elif key in known:
            name = meaning(text[start:end], languages, *kinds)
            if name not in but and _fits(name, text[:start], text[end:]):
                found.append((start, end, name))
                position = end
        elif key in skills or is_name(key):
            position = end
    return found


def _outside_mixed_brackets(text: str, found: list[_Found]) -> list[_Found]:
    """Without the terms that share a bracket with a word that is not a term."""
    for bracket in _BRACKET.finditer(text):
        word_starts = (word.start() for word in _WORD.finditer(text, *bracket.span()))
        all_terms = all(any(start <= at < end for start, end, _ in found) for at in word_starts)
        if not all_terms:
            found = [term for term in found if not bracket.start() < term[0] < bracket.end()]
    return found


@cache
def _known(languages: Languages, kinds: tuple[str, ...], only: tuple[str, ...] = ()) -> set[str]:
    others = (code for code in LANGUAGES if code in languages and code != "en")
    every = (pair for code in others for pair in meanings(code, *kinds).items())
    return {key for key, name in every if name in only or not only}


def phrases(text: str) -> Iterator[tuple[int, int, str]]:
    """Each run of words, with its folded text. Of those that begin together, the longest first."""
    words = list(_WORD.finditer(text))
    for index, first in enumerate(words):
        runs = []
        key = ""
        end = first.start()
        for word in words[index : index + _MOST_WORDS]:
            if text[end : word.start()].strip(" .\n"):
                break
            key += fold(word[0][:MAX_NAME])
            end = word.end()
            runs.append((first.start(), end, key))
        yield from reversed(runs)


def _fits(name: str, before: str, after: str) -> bool:
    return any(
        re.search(f"{ends}$", before) and re.match(begins, after)
        for ends, begins in _BESIDE.get(name, [("", "")])
    )
