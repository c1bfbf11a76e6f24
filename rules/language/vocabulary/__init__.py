"""The game's terms in each language. The rules know them by their English names."""

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from itertools import takewhile
from types import ModuleType

from rules.characters.ability_file import ROWS
from rules.language.languages import LANGUAGES
from rules.language.names import MAX_NAME, fold, without_umlauts
from rules.language.refusal import Refusal, quoted
from rules.language.text import NAME, Language

# The codes of the languages that someone may type in.
Languages = tuple[str, ...]

ENGLISH_ONLY: Languages = ("en",)
TRANSLATED: Languages = tuple(code for code in LANGUAGES if code != "en")

# The kinds of term that cards show, under each context of a `Term`. The earlier kind wins.
SHOWN = {
    NAME: (
        "characteristic", "abbreviation", "difficulty", "location", "condition", "quality",
        "talent", "trait", "counter", "skill",
    ),
    "skill": ("skill", "characteristic", "abbreviation"),
    "specialisation": ("specialisation", "weapon group"),
    "weapon group": ("weapon group",),
    "keyword": ("keyword", "circumstance", "location"),
    "size": ("size",),
    "reach": ("reach",),
    "bonus": ("bonus",),
}  # fmt: skip
_ADJECTIVES = ("difficulty", "size", "reach", "quality", "condition")
_NOUNS = ("skill", "characteristic")
_ALIKE = 0.8
_SHORTEST_BEGINNING = 3
_SHORTEST_STEM = 5
_LONGEST_ENDING = 4
_TELLING = ("characteristic", "abbreviation", "skill", "heading", "talent", "trait", "counter")


class Terms(Language):
    """What a catalogue falls back on, so that no term is written in two places."""

    def __init__(self, code: str) -> None:
        super().__init__()
        self._shown = {context: shown(code, *kinds) for context, kinds in SHOWN.items()}

    def gettext(self, message: str) -> str:
        return self.pgettext(NAME, message)

    def pgettext(self, context: str, message: str) -> str:
        return self._shown.get(context, {}).get(message, message)


@cache
def language_of(code: str) -> Language:
    """A language that has the terms alone."""
    return Terms(code)


def terms(code: str, kind: str) -> dict[str, list[str]]:
    """Each English name, with its spellings in that language."""
    if code == "en":
        return {name: [name] for name in terms(TRANSLATED[0], kind)}
    # A creature's attack is a trait too.
    kinds = (kind, "attack") if kind == "trait" else (kind,)
    written = {row["name"]: row[code] for row in ROWS if row["kind"] in kinds}
    if kind != "talent":
        written |= _file(code).TERMS[kind]
    return {name: spellings.split("|") for name, spellings in written.items()}


@cache
def shown(code: str, *kinds: str) -> dict[str, str]:
    """Each English name, with the spelling that cards show. The earlier kind wins."""
    return {
        name: spellings[0]
        for kind in reversed(kinds)
        for name, spellings in terms(code, kind).items()
    }


@cache
def meanings(code: str, *kinds: str) -> dict[str, str]:
    """Each folded spelling, with its English name. The earlier kind wins."""
    found: dict[str, str] = {}
    for kind in kinds:
        listed = [(word, name) for name, words in terms(code, kind).items() for word in words]
        endings = _endings(code, kind)
        listed += [(form, name) for word, name in listed for form in _inflected(word, endings)]
        for spelling, name in listed:
            found.setdefault(fold(spelling), name)
            found.setdefault(fold(without_umlauts(spelling)), name)
    return found


def foreign(word: str, *kinds: str) -> str:
    """The English for a term that only another language has, whoever typed it, or nothing."""
    return "" if looks_english(word) else in_any_language(*kinds).get(fold(word), "")


def alike(typed: str, languages: Languages, *kinds: str) -> str:
    """The English name of the term that this is most likely a slip for, or nothing.

    That is one which is spelt nearly so, or begins so, or has the same stem and another ending.
    """
    key = fold(typed[: 2 * MAX_NAME])
    known: dict[str, str] = {}
    for code in reversed(languages):
        known |= meanings(code, *kinds)
    if close := get_close_matches(key, known, n=1, cutoff=_ALIKE):
        return known[close[0]]
    for spelling, name in known.items():
        shared = _shared_letters(key, spelling)
        begins = shared == len(key) >= _SHORTEST_BEGINNING
        same_stem = shared >= max(_SHORTEST_STEM, max(len(key), len(spelling)) - _LONGEST_ENDING)
        if begins or same_stem:
            return name
    return ""


def _shared_letters(first: str, second: str) -> int:
    """How many letters two words begin with alike."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@cache
def in_any_language(*kinds: str) -> dict[str, str]:
    """Only for where nothing English could be meant. A word of two meanings is left out."""
    tables = [meanings(code, *kinds) for code in LANGUAGES]
    return {
        key: name
        for table in tables
        for key, name in table.items()
        if all(other.get(key, name) == name for other in tables)
    }


def meaning(typed: str, languages: Languages, *kinds: str) -> str:
    """The English name of a term, or nothing. One that the languages disagree on is refused."""
    found = _readings(typed, languages, kinds)
    if len(set(found.values())) > 1:
        raise two_meanings(typed, found, lambda name: _spelling(name, languages, kinds))
    return next(iter(found.values()), "")


def two_meanings(typed: str, found: dict[str, str], spell: Callable[[str], str]) -> Refusal:
    """`found` has the English name of what it means in each language, for `spell` to spell."""
    code_of = {name: code for code, name in found.items()}
    first, second, *_ = code_of
    return Refusal(
        "{typed} has two meanings. Type {this} for what it means in {one}, or {that} for what it "
        "means in {other}.",
        typed=quoted(typed),
        one=LANGUAGES[code_of[first]],
        other=LANGUAGES[code_of[second]],
        this=quoted(spell(first)),
        that=quoted(spell(second)),
    )


def evidence(names: Iterable[str], spoken: Languages = ENGLISH_ONLY) -> dict[str, int]:
    """How many of these names are each language's and not English, and how many only English.

    A term that looks English counts only for a language that is `spoken`.
    """
    generals = {name.partition("(")[0][:MAX_NAME] for name in names}
    every = {fold(name) for name in generals}
    clearly_foreign = {fold(name) for name in generals if not looks_english(name)}
    counts = {}
    for code in LANGUAGES:
        counted = every if code in (*spoken, "en") else clearly_foreign
        counts[code] = len(counted & _telling(code))
    return counts


def looks_english(word: str) -> bool:
    """Whether a term, as it is spelt here, could as well be an English word."""
    return word.isascii() and fold(word) in _also_english()


def likeliest(names: Iterable[str], spoken: Languages = ENGLISH_ONLY) -> list[str]:
    """The languages other than English that best fit these names, the `spoken` ones if any do.

    Among English names, a single foreign one counts only for a language that is `spoken`.
    """
    counts = evidence(names, spoken)
    least = 2 if counts.pop("en") else 1
    fitting = {code: n for code, n in counts.items() if n >= (1 if code in spoken else least)}
    best = [code for code, n in fitting.items() if n == max(fitting.values())]
    return [code for code in best if code in spoken] or best


def _readings(typed: str, languages: Languages, kinds: tuple[str, ...]) -> dict[str, str]:
    key = fold(typed[: 2 * MAX_NAME])
    found = {code: name for code in languages if (name := meanings(code, *kinds).get(key))}
    if len(found) > 1 and not typed.isascii():
        # The accent of `Précise` says that it is not `Precise`.
        found.pop("en", None)
    return found


def _spelling(name: str, languages: Languages, kinds: tuple[str, ...]) -> str:
    """A way to type a term that has no other meaning, in the first language that has one."""
    spelt = (shown(code, *kinds)[name] for code in languages)
    plain = (
        spelling
        for spelling in spelt
        if {*_readings(spelling, languages, kinds).values()} == {name}
    )
    return next(plain, name)


@cache
def _also_english() -> set[str]:
    return {fold(word) for code in TRANSLATED for word in _file(code).ALSO_ENGLISH.split()}


@cache
def _telling(code: str) -> set[str]:
    """The folded terms that tell this language from English, or English from all the others."""
    others = TRANSLATED if code == "en" else ENGLISH_ONLY
    shared = (meanings(other, *_TELLING, "bonus") for other in others)
    return set(meanings(code, *_TELLING)).difference(*shared)


def _endings(code: str, kind: str) -> dict[str, str]:
    endings: dict[str, str] = {}
    if code != "en" and kind in _ADJECTIVES:
        endings = _file(code).ENDINGS
    elif code != "en" and kind in _NOUNS:
        endings = _file(code).NOUN_ENDINGS
    return endings


def _inflected(word: str, endings: dict[str, str]) -> Iterator[str]:
    for ending, others in endings.items():
        if word.endswith(ending):
            yield from (word.removesuffix(ending) + other for other in others.split())


def _file(code: str) -> ModuleType:
    return import_module(f"{__name__}.{code}")
