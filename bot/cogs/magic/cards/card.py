"""The card of any spell or prayer, and its line in `/log`."""

from msgspec.structs import replace

from bot.cogs.magic.cards.casting import casting_card
from bot.cogs.magic.cards.pools import channelling_card, interruption_card
from bot.cogs.magic.cards.prayer import prayer_card
from bot.core.cards import buttons, results
from bot.core.cards.card import Card
from bot.core.cards.records import draw
from bot.core.cards.text import dotted, escape, name, short, when
from bot.records import MagicRecord
from bot.records.magic import Prayer
from bot.records.people import Viewer
from bot.records.spells import Casting, Channelling
from rules.language.text import Text, Words


@draw.register
def magic_card(record: MagicRecord, viewer: Viewer, detailed: bool = False) -> Card:
    if isinstance(record, Prayer):
        card = prayer_card(record, viewer, detailed)
    elif isinstance(record, Casting):
        card = casting_card(record, viewer, detailed)
    elif isinstance(record, Channelling):
        card = channelling_card(record, viewer, detailed)
    else:
        card = interruption_card(record, viewer, detailed)
    own = results.fight_footer(record, detailed) if record.fight_id else results.footer(record)
    footer = dotted(own, card.footer)
    lines = [*card.lines, _timing(record), *results.when_made(record)]
    controls = [*card.controls, *buttons.reveal_button(record)]
    return replace(card, lines=[*filter(None, lines)], footer=footer, controls=controls)


def magic_summary(record: MagicRecord, viewer: Viewer) -> Words:
    """One line, for `/log`."""
    subject = record.name if isinstance(record, Prayer) else record.what.spell.name
    starter = when(record.caster.name != record.who.name, name(record.who))
    title = magic_card(record, viewer, detailed=False).title
    if record.withdrawn:
        title = Text("Undone")
    return dotted(title, name(record.caster), escape(short(subject)), starter)


def _timing(record: MagicRecord) -> Words:
    if not (record.fight_id and record.caster.key):
        return ""
    if record.extra:
        return Text("⚠️ {name} has already acted", name=name(record.caster))
    return when(record.turn is None, Text("⚠️ Out of turn, so it uses this round's turn"))
