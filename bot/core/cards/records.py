"""Any record's card, and the private copy on which its rolls are amended."""

from msgspec.structs import replace

from bot.cogs.assist.cards import assist_card
from bot.cogs.extended.cards import extended_card, step_card
from bot.cogs.fights.cards.attack import attack_card
from bot.cogs.fights.cards.fight import tracker
from bot.cogs.fights.cards.reload import reload_card
from bot.cogs.fights.cards.round_end import round_end_card
from bot.cogs.health.cards.struggle import struggle_card
from bot.cogs.magic.cards.card import magic_card
from bot.cogs.opposed.cards import opposed_card
from bot.cogs.party.cards import call_card
from bot.cogs.rolls.cards import dice_card, test_card
from bot.cogs.tables.cards import roll_card
from bot.core.cards.adjustments import adjustment_card
from bot.core.cards.card import Act, Button, Card, Press
from bot.core.cards.text import struck
from bot.records import AnyRecord
from bot.records.adjustments import Adjustment
from bot.records.assist import Assist
from bot.records.attacks import Attack
from bot.records.calls import Call
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.magic import Prayer
from bot.records.opposed import Opposed
from bot.records.people import Viewer, owners
from bot.records.reloads import Reload
from bot.records.rolls import DiceRoll, SkillTest
from bot.records.rounds import RoundEnd, Struggle
from bot.records.spells import Casting, Channelling, Interruption
from bot.records.tables import TableRoll
from rules.language.text import Text


def card_of(record: AnyRecord, viewer: Viewer, detailed: bool = False) -> Card:
    """The card as this reader may see it, with Details if it leaves any figure out."""
    if viewer.npcs_shown != record.npcs_shown:
        viewer = replace(viewer, npcs_shown=record.npcs_shown)
    card = _drawn(record, viewer, detailed)
    # A roll of an extended test goes on showing the total.
    if record.withdrawn and not record.chain_link:
        card = Card(
            Text("Undone"),
            [struck(line) for line in (card.title, *card.lines) if line],
            card.footer,
        )
    card = replace(card, language=record.language, ping=_awaited(record))
    if detailed or not (card.abridged or record.hides_figures_from(viewer)):
        return card
    details = Button(Text("Details"), Press(Act.DETAILS, record.id))
    return replace(card, controls=[*card.controls, details])


def _awaited(record: AnyRecord) -> tuple[int, ...]:
    """A turn is called on a card of its own, and not on the tracker."""
    people = [wait.who for wait in record.waits() if wait.who and wait.what != "turn"]
    return owners(people, besides=record.asker_id) if people else ()


def _drawn(record: AnyRecord, viewer: Viewer, detailed: bool) -> Card:
    match record:
        case SkillTest(link=link) | Assist(link=link) if link:
            return step_card(record, link, viewer)
        case SkillTest():
            return test_card(record, viewer)
        case Call():
            return call_card(record, viewer, detailed)
        case Assist():
            return assist_card(record, viewer)
        case Opposed():
            return opposed_card(record, viewer)
        case Attack():
            return attack_card(record, viewer, detailed)
        case Extended():
            return extended_card(record, viewer)
        case Fight():
            return tracker(record, viewer)
        case Reload():
            return reload_card(record, viewer)
        case RoundEnd():
            return round_end_card(record, viewer)
        case Struggle():
            return struggle_card(record, viewer)
        case Casting() | Channelling() | Interruption() | Prayer():
            return magic_card(record, viewer, detailed)
        case TableRoll():
            return roll_card(record)
        case DiceRoll():
            return dice_card(record)
        case Adjustment():
            return adjustment_card(record, viewer)


def details_card(record: AnyRecord, viewer: Viewer) -> Card:
    return replace(card_of(record, viewer, detailed=True), controls=[], ping=())
