"""The words for a spell that is not rolled yet."""

from bot.cogs.magic.cards.parts import casting_number
from bot.core.cards.hints import explained, with_chance
from bot.core.cards.text import dotted, escape, short, when
from rules.language.text import Plural, Text, Words
from rules.magic.spells import Incantation


def spell_label(
    text: str, what: Incantation | None, pool: int, chance: float | None, problem: Words
) -> Words:
    """A suggestion for `spell`, with its numbers and the chance to cast it."""
    if what is None:
        return explained(text, problem)
    damage = when(what.spell.damage is not None, Text("damage {n}", n=what.spell.damage or 0))
    return with_chance(text, dotted(casting_number(what), damage, _held(pool)), chance)


def to_cast(what: Incantation, pool: int) -> Words:
    """A spell that is not rolled yet."""
    spell = escape(short(what.spell.name))
    return dotted(
        spell, casting_number(what), _held(pool), when(what.ingredient, Text("ingredient"))
    )


def _held(pool: int) -> Words:
    return when(pool, Plural("{n} channelled", "{n} channelled", pool))
