"""The cards of a turn's other moves."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.fights.cards.blow import DEFENCES, spent
from bot.cogs.fights.cards.turn import label_of, turn_buttons
from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press, Tone, choice_card
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, name, short, small, some_names, spaced, when
from bot.records import AnyManoeuvre
from bot.records.manoeuvres import Disengagement, Flight, Frenzying, Guarding, Power
from bot.records.people import Viewer, Who
from rules.combat.choices import Choice
from rules.health.condition_names import ConditionName
from rules.language.text import Term, Text, Words, labelled, marked

CHANNEL, NOBODY = "channel", "0"
_MOST_FOES = 20


@draw.register
def manoeuvre_card(record: AnyManoeuvre, viewer: Viewer, detailed: bool = False) -> Card:
    cost = when(record.cost, spent(record.rules, record.cost))
    lines = [dotted(bold(_outcome(record)), cost)]
    for roll in record.rolls:
        label = results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
        heading = dotted(when(len(record.rolls) > 1, name(roll.who)), label)
        lines += results.side_lines(record.rules, roll, viewer, heading, margin_counts=False)
    controls: list[Button | Menu] = []
    if isinstance(record, Flight):
        lines += _flight_lines(record)
        controls += _flight_buttons(record)
    elif isinstance(record, Power):
        lines.append(small(Text("What it does is left to the GM.")))
    controls += buttons.amend_button(record)
    controls += turn_buttons(record)
    tone: Tone = "waiting" if record.waiting else "plain"
    return Card("", lines, results.fight_footer(record, detailed), tone, controls)


def _outcome(record: AnyManoeuvre) -> Words:
    who = name(record.mover)
    match record:
        case Disengagement() if record.leaves:
            return Text("{name} disengages", name=who)
        case Disengagement():
            return Text("{name} does not get away", name=who)
        case Flight():
            return Text("{name} flees", name=who)
        case Guarding():
            return labelled(Text("{name} is on the defensive", name=who), DEFENCES[record.defence])
        case Frenzying() if record.succeeds:
            return Text("{name} goes into a Frenzy", name=who)
        case Frenzying():
            return Text("{name} does not go into a Frenzy", name=who)
    return Text("{name} uses {power}", name=who, power=results.source(record.source))


def _flight_lines(flight: Flight) -> list[Words]:
    lines: list[Words] = []
    if flight.broken:
        broken = spaced(Text(ConditionName.BROKEN), when(flight.broken > 1, str(flight.broken)))
        lines.append(Text("now {condition}", condition=broken))
    if flight.undecided:
        lines.append(Text("May strike as they go: {names}", names=some_names(flight.undecided)))
    for who in flight.foes:
        if flight.answers.get(who.key) == "attacked":
            lines.append(small(Text("{name} took the opening.", name=name(who))))
        elif who.key in flight.answers:
            lines.append(small(Text("{name} lets it pass.", name=name(who))))
    return lines


def _flight_buttons(flight: Flight) -> list[Button]:
    """While any is open, those that are answered keep their places."""
    if not flight.waiting:
        return []
    blows = [
        Button(
            labelled(Text("Free blow"), short(who.name)),
            Press(Act.FLIGHT_ATTACK, flight.id, index=who.key),
            "danger",
            disabled=who.key in flight.answers,
        )
        for who in flight.foes[:_MOST_FOES]
    ]
    return [*blows, Button(Text("Decline"), Press(Act.FLIGHT_DECLINE, flight.id))]


def aim_card(press: Press, choice: Choice, people: Sequence[Who], may_channel: bool) -> Card:
    """Asks at whom a spell or a prayer is aimed."""
    answers: dict[str, Words] = {str(who.key): short(who.name) for who in people[:_MOST_FOES]}
    answers[NOBODY] = Text("No target")
    if may_channel:
        answers[CHANNEL] = Term(marked("Channel", "verb"), "verb")
    question = Text("{attack}: at whom?", attack=bold(label_of(choice)))
    labels = {f"{choice.key} {answer}": label for answer, label in answers.items()}
    return choice_card(question, replace(press, act=Act.MORE_MAGIC), labels)
