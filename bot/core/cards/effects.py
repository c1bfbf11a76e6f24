"""What a table's row would do to someone, and the buttons that do it."""

from collections.abc import Mapping, Sequence

from bot.core.cards.text import small, spaced, when
from rules.language.text import Plural, Text, Words, joined, labelled
from rules.language.vocabulary.wording import Worded
from rules.notation.conditions import DEAD
from rules.notation.tables.effects import WOUNDS, RowEffect


def label(effect: RowEffect) -> Words:
    # Translators: a verb: give someone the Wounds and conditions that a table's row states.
    return Text("Apply if failed") if effect.on_a_failure else Text("Apply")


def lines(effects: Sequence[RowEffect], applied: Mapping[int, RowEffect]) -> list[Words]:
    """One for each, which shows it before it is applied, and its dice afterwards."""
    found = []
    for place, effect in enumerate(effects):
        if place in applied:
            found.append(small(labelled(Text("Applied"), _in_words(applied[place]))))
        else:
            found.append(small(labelled(label(effect), _in_words(effect))))
    return found


def _in_words(effect: RowEffect) -> Words:
    parts: list[Words] = []
    for name, amount in effect.amounts.items():
        if name == DEAD:
            parts.append(Text("death"))
        elif name != WOUNDS:
            parts.append(spaced(Text(name), when(amount != "1", Worded(amount))))
        elif amount.isdecimal():
            parts.append(Plural("{n} Wound", "{n} Wounds", int(amount)))
        else:
            parts.append(Text("{dice} Wounds", dice=Worded(amount)))
    return joined(", ", parts)
