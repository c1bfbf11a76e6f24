"""A sheet's Wounds, Fortune and counters in words."""

from collections.abc import Sequence

from bot.core.cards.card import Card
from bot.core.cards.text import bold, dotted, escape, spaced, term, when
from bot.records.server import Character
from rules.characters.counters import counts
from rules.characters.sheet import Sheet
from rules.language.text import Text, Words


def points(sheet: Sheet) -> Words:
    """Such as `Wounds 9/12 · Fortune 3/3`."""
    pools = [(Text("Wounds"), sheet.wounds), (Text("Fortune"), sheet.fortune)]
    return dotted(*(spaced(label, f"{pool.left}/{pool.full}") for label, pool in pools if pool))


def counter_changes(old: Sheet, new: Sheet) -> list[Words]:
    was, now = counts(old), counts(new)
    return [
        spaced(term(name), when(name in was, f"{was.get(name)} →"), str(now.get(name, 0)))
        for name in was | now
        if was.get(name) != now.get(name)
    ]


def points_card(title: Words, characters: Sequence[Character]) -> Card:
    lines = [
        dotted(bold(escape(character.name)), points(character.sheet)) for character in characters
    ]
    return Card(title, lines)
