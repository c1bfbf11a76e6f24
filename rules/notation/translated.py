"""The skill field in another language, put into the English that its readers know."""

import re
from collections.abc import Callable
from functools import lru_cache

from rules.characters.sheet import Sheet
from rules.characters.skills import find, is_skill, names_beginning, own_skill, weapon_named
from rules.language.names import fold
from rules.language.refusal import Refusal, listed, quoted
from rules.language.vocabulary import ENGLISH_ONLY, Languages, meanings, shown, two_meanings
from rules.language.vocabulary.phrases import in_english
from rules.language.vocabulary.skills import english_skill, label_of, rollable, typable
from rules.notation import grammar
from rules.notation.parts import Part
from rules.notation.use import Use
from rules.variants.ruleset import Ruleset

_SHORTEST_BEGINNING = 3
_LEVELS = re.compile(r"(?i)\bsl(?=\s*[+-]\s*\d)|[+-]\s*\d+\s*sl\b")
# French sources differ on this word, so the number that is printed beside it decides.
_VERY_HARD = re.compile(r"(?i)(?<!tr[eè]s[ -])\bdifficile(?=\s*\(\s*-\s*30\s*\))")
# Only its accents tell "with the left hand" from "the left arm". The first is refused.
_WITH_A_HAND = re.compile(r"(?i)\b(?:lewą|prawą) ręką\b")
# The books write "Test de Calme", "Rzut na Unik" and "Wahrnehmungsprobe".
_WORD_TEST = re.compile(
    r"(?i)^(?:test|jet|probe|wurf|rzut) (?:de |d['’]|auf |na )?|(?:s?-?| )(?:test|probe|wurf)$"
)


def _kinds_of_word(use: Use) -> tuple[str, ...]:
    if use.armed:
        return ("keyword", "difficulty", "circumstance", "location")
    return ("keyword", "difficulty")


def with_english_words(
    rules: Ruleset,
    text: str,
    use: Use,
    languages: Languages,
    sheet: Sheet,
    names: Callable[[str], bool] | None,
) -> str:
    if not use.stored:
        grammar.refuse_comparison(text, languages)
    if languages != ENGLISH_ONLY:
        text = _translated(rules, text, use, languages, sheet, names)
    if use.stored:
        return text
    grammar.refuse_very(text, languages)
    return grammar.without_prepositions(text, languages, use.armed)


def _translated(
    rules: Ruleset,
    text: str,
    use: Use,
    languages: Languages,
    sheet: Sheet,
    names: Callable[[str], bool] | None,
) -> str:
    if re.search(r"(?i)\bsl\b", _LEVELS.sub("", text)):
        for code in languages:
            if meanings(code, "keyword").get("sl") == "gm":
                examples = {"Success Level": "sl+1", "GM": shown(code, "keyword")["secret"]}
                raise two_meanings("SL", {"en": "Success Level", code: "GM"}, examples.__getitem__)

    def is_name(key: str) -> bool:
        return bool(own_skill(sheet, key) or weapon_named(sheet, key) or (names and names(key)))

    unused: tuple[str, ...] = ("very",)
    if rules.fortune != "advantage":
        unused += ("fortune",)
    if not use.armed:
        unused += ("damage",)
    if "pl" in languages:
        text = _WITH_A_HAND.sub("hand", text)
    if "fr" in languages:
        text = _VERY_HARD.sub("very hard", text)
    return in_english(text, languages, *_kinds_of_word(use), is_name=is_name, but=unused)


def with_english_label(part: Part, languages: Languages, sheet: Sheet) -> Part:
    """A name of the sheet's own comes before a term, and a whole term before a beginning."""
    if languages == ENGLISH_ONLY or not part.label:
        return part
    name = english_skill(part.label, languages)
    own = own_skill(sheet, fold(part.label))
    if own and own.alias:
        return Part(label_of(own), part.value)
    if own or weapon_named(sheet, part.label):
        return part
    if not name and part.value is None:
        bare = _WORD_TEST.sub("", part.label)
        if bare != part.label and (english_skill(bare, languages) or is_skill(bare, sheet)):
            return with_english_label(Part(bare), languages, sheet)
        name = _begun(part.label, languages, sheet)
    return Part(name, part.value) if name else part


@lru_cache(maxsize=1024)
def skills_beginning(key: str, languages: Languages) -> list[str]:
    """The English names of the skills and characteristics that begin so in another language."""
    tables = (rollable(code) for code in languages if code != "en")
    found = [name for table in tables for term, name in table.items() if term.startswith(key)]
    # A skill stands for its specialisations: with Melee found, Melee (Basic) is left out.
    return [
        name for name in dict.fromkeys(found) if name.partition(" (")[0] not in set(found) - {name}
    ]


def _begun(typed: str, languages: Languages, sheet: Sheet) -> str:
    """The English name of the one skill that begins with what was typed, or nothing."""
    key = fold(typed)
    if len(key) < _SHORTEST_BEGINNING or key in rollable("en"):
        return ""
    begun = skills_beginning(key, languages)
    if not begun:
        return ""
    found: dict[str, str] = {}
    for name in (typed, *begun):
        if skill := find(sheet, name):
            found[skill.label] = name
        else:
            # The sheet may have several kinds of it, and each counts.
            found |= {kind: name for kind in names_beginning(sheet, f"{name} (") if "(" in kind}
    if len(found) > 1:
        names = listed(typable(label, languages) for label in found)
        raise Refusal(
            "{typed} could be {names}. Type more of it.", typed=quoted(typed), names=names
        )
    if found:
        return next(iter(found.values()))
    return begun[0] if len(begun) == 1 else ""
