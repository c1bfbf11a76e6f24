"""The labels of the skill field's autocomplete."""

from bot.cards.odds import percent
from bot.cards.results import understood
from bot.cards.text import clip, dotted
from bot.records.contests import Entrant
from rules.names import fold
from rules.notation.field import ARROW
from rules.odds import chance
from rules.ruleset import Ruleset

_LENGTH = 100


def hint_label(
    rules: Ruleset, text: str, entrant: Entrant | None, repeats: int, problem: str
) -> str:
    """The input, then what was understood and its chance, or what is wrong with it."""
    odds, meaning = "", problem.replace("`", "")
    if entrant:
        asked = entrant.ask
        odds = percent(chance(rules, asked.checks()))
        names = "/".join(target.label for target in asked.targets if target.saved)
        names = "" if fold(names) in fold(text) else names
        meaning = dotted(
            f"{names} {understood(rules, asked)}".strip(), f"{repeats} times" * (repeats > 1)
        )
    # The reader knows a label's tail by its chance, so that is the last thing to be cut.
    room = _LENGTH - len(text) - len(ARROW) - len(odds) - 3
    return (
        text + ARROW + str(dotted(clip(str(meaning).replace("→", ""), room), odds))
        if room > 1
        else text
    )
