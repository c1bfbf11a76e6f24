"""The answer to `/fight undo`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.cards.card import Card, calling_too
from bot.core.cards.text import name, some_names, spaced
from bot.records import AnyManoeuvre, AnyRecord
from bot.records.attacks import Attack, Fought
from bot.records.dues import Answered, RowApplied
from bot.records.fights import Fight
from bot.records.health_effects import Applied
from bot.records.magic import MagicUsed
from bot.records.manoeuvres import Manoeuvred
from bot.records.rounds import Ended
from bot.records.steps import Changed, Step
from rules.characters.spending import FATE
from rules.combat.events import Acted, Adjusted, Joined, Passed, Removed, Spent
from rules.language.text import Text, Words
from rules.notation.lists import Amount


def undone_card(fight: Fight, steps: Sequence[Step], record: AnyRecord | None, call: Card) -> Card:
    """`call` is the card of the turn that it now is, which lends its buttons."""
    lines = [_taken_back(fight, steps, record)]
    if acting := fight.acting:
        lines.append(Text("It is {name}'s turn.", name=name(acting)))
    return replace(calling_too(call), title=Text("Undone"), lines=lines, tone="plain")


def _taken_back(fight: Fight, steps: Sequence[Step], record: AnyRecord | None) -> Words:
    def named(keys: Sequence[int]) -> Words:
        return some_names([fight.roster[key] for key in keys])

    event = steps[-1].event
    if isinstance(record, Attack) and not isinstance(event, Answered):
        struck_at = dict.fromkeys(
            record.strikes[place].defender.key for place in _undone_blows(record, steps)
        )
        return Text("Took back the attack on {names}.", names=named(list(struck_at)))
    if fated := [step.subject for step in steps if _spends_fate(step)]:
        return Text("Took back the point of Fate that {name} spent.", name=named(fated))
    subjects = list(dict.fromkeys(step.subject for step in steps))
    what: Words = Text("Took back the reload.")
    match event:
        case Joined(combatants):
            what = Text("Took back adding {names}.", names=named(list(combatants)))
        case Removed(keys):
            what = Text("Took back removing {names}.", names=named(keys))
            if elsewhere := [key for key in keys if key not in fight.battle.combatants]:
                still_out = Text(
                    "Still out, having joined another fight since: {names}.", names=named(elsewhere)
                )
                what = spaced(what, still_out)
        case RowApplied():
            what = Text("Took back what the table's row did to {names}.", names=named(subjects))
        case Answered():
            what = Text("Took back the last roll that was due.")
        case Manoeuvred() if isinstance(record, AnyManoeuvre):
            what = Text("Took back {name}'s move.", name=name(record.mover))
        case MagicUsed():
            what = Text("Took back the spell or prayer.")
        case Applied() | Acted():
            what = Text("Took back what a test of Heal, Fear or Terror did.")
        case Spent():
            what = Text("Took back the Advantage that was spent.")
        case Changed(change) if change.conditions and change.fortune:
            what = Text("Took back the change to {names}, and its Fortune.", names=named(subjects))
        case Changed():
            what = Text("Took back the change to {names}.", names=named(subjects))
        case Adjusted(keys):
            what = Text("Took back the change to {names}.", names=named(keys))
        case Passed() | Ended():
            what = Text("Took back the end of the turn.")
    return what


def _undone_blows(attack: Attack, steps: Sequence[Step]) -> list[int]:
    """Those that these steps rolled and, if they made the attack, those that still waited."""
    places: list[int] = []
    for step in steps:
        if isinstance(step.event, Fought):
            places += step.event.strikes
        else:
            places += [place for place, strike in enumerate(attack.strikes) if not strike.rolls]
    return places


def _spends_fate(step: Step) -> bool:
    return isinstance(step.event, Changed) and step.event.change.counters == {FATE: Amount(-1)}
