"""The labels of suggestions: what would be sent, then an explanation."""

from bot.core.cards.results import understood
from bot.core.cards.text import clip, dotted, spaced, when
from bot.records.rolling import Entrant
from rules.language.names import fold
from rules.language.text import Plural, Styled, Words, joined, percent, styled
from rules.language.vocabulary.skills import SkillName
from rules.notation.explanation import ARROW, CLOSE, OPEN
from rules.odds import chance
from rules.variants.ruleset import Ruleset

_LENGTH = 100
_MARKS = str.maketrans("", "", f"`→{OPEN}{CLOSE}")


def explained(text: str, meaning: Words, before: str = OPEN, after: Words = CLOSE) -> Words:
    """A label that `without_explanation` turns back into `text`. Its end is never cut."""

    def label(said: list[str]) -> str:
        start = text + ARROW + before
        middle, end = said
        room = _LENGTH - len(start + end)
        return text if room < 2 else start + clip(middle.translate(_MARKS), room) + end

    return Styled(label, [meaning, after]) if meaning else text


def hint_label(
    rules: Ruleset,
    text: str,
    entrant: Entrant | None,
    repeats: int,
    problem: Words,
    odds: float | None = None,
) -> Words:
    """The input, then what was understood and its chance, or what is wrong with it.

    `odds` stands in for the chance of a success.
    """
    if not entrant:
        return explained(text, problem)
    asked = entrant.ask
    saved = joined("/", (SkillName(target.label) for target in asked.targets if target.saved))
    names = styled(lambda said: "" if fold(said) in fold(text) else said, saved)
    meaning = dotted(
        styled(str.lstrip, spaced(names, understood(rules, asked))),
        when(repeats > 1, Plural("{n} time", "{n} times", repeats)),
    )
    if odds is None:
        odds = chance(rules, asked.checks())
    return with_chance(text, meaning, odds)


def with_chance(text: str, meaning: Words, odds: float | None) -> Words:
    if odds is None:
        return explained(text, meaning)
    return explained(text, meaning, "", joined("", [" · ", percent(odds)]))
