"""The names of skills and characteristics, into English and out of it."""

from functools import cache, lru_cache

from rules.characters.sheet import CHARACTERISTICS, Skill
from rules.language.names import fold
from rules.language.refusal import closest, did_you_mean
from rules.language.text import ENGLISH, Language, Phrase, say
from rules.language.vocabulary import (
    ENGLISH_ONLY,
    SHOWN,
    Languages,
    meanings,
    shown,
    terms,
    two_meanings,
)

_KINDS = SHOWN["specialisation"]
_NAMES = meanings("en", *SHOWN["skill"])
_KIND_NAMES = meanings("en", *_KINDS)
_ABBREVIATIONS = {name: key for key, name in CHARACTERISTICS.items()}

_WITHOUT_BRACKETS = {
    **dict.fromkeys(("Melee", "Ranged"), "weapon group"),
    **dict.fromkeys(("Entertain", "Language", "Ride", "Stealth"), "specialisation"),
}


class SkillName(Phrase):
    """An English label in the reader's language, as far as its parts are known."""

    __slots__ = ("label",)

    def __init__(self, label: str) -> None:
        self.label = label

    def say(self, language: Language) -> str:
        general, kind = _parts(self.label)
        if language is ENGLISH:
            return self.label
        name = _NAMES.get(fold(general))
        if not name:
            return self.label
        if known := _KIND_NAMES.get(fold(kind)):
            kind = language.pgettext("specialisation", known)
        return _whole(language.pgettext("skill", name), kind)


class NearestSkill(Phrase):
    """A sentence that offers the closest of these English labels, typed in either language."""

    __slots__ = ("labels", "typed")

    def __init__(self, typed: str, labels: list[str]) -> None:
        self.typed, self.labels = typed, labels

    def say(self, language: Language) -> str:
        said = {label: SkillName(label).say(language) for label in self.labels}
        spellings = said | {name: name for name in said.values()}
        close = closest(self.typed, spellings)
        return say(did_you_mean(spellings[close]), language) if close else ""


def label_of(skill: Skill) -> str:
    """Its English name, unless that would lose a part of its own that cannot be put back."""
    if not skill.alias:
        return skill.name
    general, kind = _parts(skill.alias)
    same_kind = fold(kind) in (fold(_parts(skill.name)[1]), "") or fold(kind) in _KIND_NAMES
    return skill.alias if fold(general) in _NAMES and same_kind else skill.name


@lru_cache(maxsize=1024)
def english_skill(typed: str, languages: Languages) -> str:
    """The English for a skill or a characteristic, or nothing if it is none or needs none."""
    general, kind = _parts(typed)
    found = {code: name for code in languages if (name := rollable(code).get(fold(general)))}
    if len(set(found.values())) > 1:
        raise two_meanings(general, found, lambda name: typable(name, languages))
    kinds = (meanings(code, *_KINDS).get(fold(kind)) for code in languages if code != "en")
    known = next(filter(None, kinds), "")
    if not found or ("en" in found and not known):
        return ""
    return _whole(next(iter(found.values())), known or kind)


@lru_cache(maxsize=1024)
def typable(label: str, languages: Languages) -> str:
    """An English label as it can be typed with no other meaning, in the first language that can."""
    general, kind = _parts(label)
    name = _NAMES.get(fold(general))
    if not name or languages == ENGLISH_ONLY:
        return label
    meant = CHARACTERISTICS.get(name, name)
    for code in languages:
        for form in (name, _ABBREVIATIONS.get(name, name)):
            spelt = shown(code, *SHOWN["skill"])[form]
            if all(rollable(other).get(fold(spelt), meant) == meant for other in languages):
                spelt_kind = shown(code, *_KINDS).get(_KIND_NAMES.get(fold(kind), ""), kind)
                return label if code == "en" and form == name else _whole(spelt, spelt_kind)
    return label


@cache
def rollable(code: str) -> dict[str, str]:
    """Each folded name of a skill or a characteristic, with its full name in English."""
    named = meanings(code, "characteristic", "abbreviation").items()
    found = {key: CHARACTERISTICS.get(name, name) for key, name in named}
    found = {key: name for key, name in found.items() if name in _ABBREVIATIONS}
    found |= meanings(code, "skill")
    # A kind that the game lists needs no brackets.
    for skill, kinds in _WITHOUT_BRACKETS.items():
        for general in terms(code, "skill")[skill]:
            for key, kind in meanings(code, kinds).items():
                found[fold(general) + key] = _whole(skill, kind)
    return found


def _parts(label: str) -> tuple[str, str]:
    """`Lore (Law)` is `Lore` and `Law`. A label with no such bracket has no kind."""
    general, bracket, kind = label.partition("(")
    whole = bracket and kind.endswith(")") and "(" not in kind
    return (general.strip(), kind[:-1].strip()) if whole else (label, "")


def _whole(general: str, kind: str) -> str:
    return f"{general} ({kind})" if kind else general
