"""The card of a round's end."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.cards import buttons, dues, results
from bot.core.cards.card import Card
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, some_names, spaced, when
from bot.records.dues import DueRoll
from bot.records.people import Viewer, Who
from bot.records.rounds import RoundEnd
from rules.combat.battle import MAX_COMBATANTS
from rules.health.round_end import Tick
from rules.language.text import Plural, Text, Words, labelled


@draw.register
def round_end_card(record: RoundEnd, viewer: Viewer, detailed: bool = False) -> Card:
    owed = list(record.owed())
    lines = list(_round_lines(record, viewer, owed))
    title = Text("End of round {n}", n=record.round)
    waiting = record.open_dues()
    return Card(
        title,
        lines or [Text("Nothing happens.")],
        results.footer(record),
        "waiting" if waiting else "plain",
        [*dues.controls(record, owed), *buttons.amend_button(record)],
    )


def _round_lines(record: RoundEnd, viewer: Viewer, owed: list[DueRoll]) -> Iterator[Words]:
    """Copies of an NPC share their lines, as long as the same happened to each."""
    happened, due = defaultdict[int, list[Tick]](list), defaultdict[int, list[DueRoll]](list)
    for tick in record.ticks:
        happened[tick.key].append(_as_read(tick, viewer.reads(record.people[tick.key])))
    for one in owed:
        due[one.who.key].append(one)
    alike = defaultdict[object, list[Who]](list)
    for key in record.shown:
        who, tests = record.people[key], tuple(one.due for one in due[key])
        apart = not who.npc or any(one.key in record.answers for one in due[key])
        alike[key if apart else (who.character_id, *happened[key], tests)].append(who)
    for who, *others in alike.values():
        names = some_names([who, *others], MAX_COMBATANTS)
        if ticks := [_tick(tick, viewer.reads(who)) for tick in happened[who.key]]:
            yield dotted(bold(names), *ticks)
        if others:
            yield from (dues.untested(names, one, record.lapsed) for one in due[who.key])
        else:
            yield from dues.lines(record, viewer, due[who.key], record.lapsed)


def _as_read(tick: Tick, reads: bool) -> Tick:
    """Without whose it is, or anything that would set it apart unseen."""
    hidden = int(tick.what == "healed" and tick.amount > 0)
    unseen_die = tick.what == "healed" and not reads
    return replace(
        tick, key=0, amount=tick.amount if reads else hidden, die=0 if unseen_die else tick.die
    )


def _tick(tick: Tick, reads: bool) -> Words:
    cause, wounds = results.source(tick.cause), Plural("{n} Wound", "{n} Wounds", tick.amount)
    die = when(tick.die, f"(🎲 {tick.die})")
    match tick.what:
        case "hurt":
            damage = Plural("{n} damage", "{n} damage", tick.damage)
            return spaced(labelled(cause, wounds if reads else damage), die)
        case "healed" if reads:
            return spaced(
                Plural("regenerates {n} Wound", "regenerates {n} Wounds", tick.amount), die
            )
        case "healed":
            return Text("regenerates") if tick.amount else Text("does not regenerate")
        case "fell":
            return Text("💀 down")
        case "gained":
            return Text("now {condition}", condition=cause)
        case "eased":
            return Text("{condition} −1", condition=cause)
        case "ended":
            return Text("{condition} ends", condition=cause)
        case "mended":
            return Text("a Critical Wound mends")
        case "clings on":
            return spaced(Text("clings to life"), die)
        case "died" if tick.cause:
            return spaced(Text("💀 bleeds to death"), die)
        case "died":
            return Text("💀 dies of Critical Wounds")
