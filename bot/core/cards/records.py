"""Any record's card. Each feature registers how its own kinds of record are drawn."""

from functools import singledispatch

from msgspec.structs import replace

from bot.core.cards import dues
from bot.core.cards.card import Act, Button, Card, Press
from bot.core.cards.text import struck
from bot.records import AnyRecord
from bot.records.base import Record
from bot.records.dues import LeavesDues
from bot.records.people import Viewer, owners
from rules.language.text import Text


@singledispatch
def draw(record: Record, viewer: Viewer, detailed: bool) -> Card:
    """The part of a card that is particular to a kind of record. Add one with `@draw.register`.

    A `detailed` card is private, and leaves out nothing for the sake of room.
    """
    raise NotImplementedError(f"nothing draws a {type(record).__name__}")


def card_of(record: AnyRecord, viewer: Viewer, detailed: bool = False) -> Card:
    """The card as this reader may see it, with Details if it leaves any figure out."""
    if viewer.npcs_shown != record.npcs_shown:
        viewer = replace(viewer, npcs_shown=record.npcs_shown)
    card = draw(record, viewer, detailed)
    # A roll of an extended test goes on showing the total.
    if record.withdrawn and not record.chain_link:
        card = Card(
            Text("Undone"),
            [struck(line) for line in (card.title, *card.lines) if line],
            card.footer,
        )
    card = replace(card, language=record.language, ping=_awaited(record))
    cuts_a_row = isinstance(record, LeavesDues) and dues.cuts_a_row(record)
    if detailed or not (card.abridged or cuts_a_row or record.hides_figures_from(viewer)):
        return card
    details = Button(Text("Details"), Press(Act.DETAILS, record.id))
    return replace(card, controls=[*card.controls, details])


def _awaited(record: AnyRecord) -> tuple[int, ...]:
    """A turn is called on a card of its own, and not on the tracker."""
    people = [wait.who for wait in record.waits() if wait.who and wait.what != "turn"]
    return owners(people, besides=record.asker_id) if people else ()


def details_card(record: AnyRecord, viewer: Viewer) -> Card:
    return replace(card_of(record, viewer, detailed=True), controls=[], ping=())
