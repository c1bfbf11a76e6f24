"""The keywords to offer: those that a ruleset and a kind of test allow."""

from rules.combat import circumstances
from rules.language.refusal import nearest
from rules.language.text import Words
from rules.language.vocabulary import Languages, language_of
from rules.language.vocabulary.wording import worded
from rules.notation.use import Use
from rules.notation.words import has_ladder
from rules.rolls.terms import LADDER
from rules.variants.ruleset import Ruleset


def valid_words(rules: Ruleset, use: Use) -> list[str]:
    """An example of each keyword that has a meaning under these rules, in this kind of test."""
    ladder = has_ladder(rules)
    words: dict[str, bool] = {}
    if use.strikes:
        words = {word: circumstances.exists(rules, word) for word in circumstances.CIRCUMSTANCES}
    words |= {
        "damage+2": use.strikes,
        "adv": rules.advantage != "group",
        "adv 2": rules.advantage != "flat",
        "dis": rules.advantage == "reverse",
        "fortune": rules.fortune == "advantage" and use.fortune,
        **dict.fromkeys(LADDER if ladder else ["easy"], True),
        "hard 2": use.need and not ladder,
        "need 2": use.need,
        "rev": rules.advantage != "reverse",
        "sl+1": True,
        "simple": use.simple,
        "x3": use.repeats,
        "secret": use.secret,
    }
    return [word for word, valid in words.items() if valid]


def spelt_words(rules: Ruleset, use: Use, languages: Languages) -> dict[str, str]:
    """Each valid word as these languages spell it, with its English."""
    valid = [*valid_words(rules, use), "advantage"]
    return {worded(word, language_of(code)): word for code in languages for word in valid}


def suggested_word(
    rules: Ruleset, word: str, cutoff: float, use: Use, languages: Languages
) -> Words:
    """A sentence that offers the keyword nearest to `word`, if one is near."""
    return nearest(word, spelt_words(rules, use, languages), cutoff)
