"""The card of a turn that is spent shaking off a condition."""

from bot.core.cards import buttons, dues, results
from bot.core.cards.card import Card
from bot.core.cards.records import draw
from bot.records.people import Viewer
from bot.records.rounds import Struggle


@draw.register
def struggle_card(record: Struggle, viewer: Viewer, detailed: bool = False) -> Card:
    lines = dues.lines(record, viewer, list(record.owed()))
    return Card("", lines, results.footer(record), controls=[*buttons.amend_button(record)])
