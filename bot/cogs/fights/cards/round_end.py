"""The card of a round's end."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.cards import buttons, dues, results
from bot.core.cards.card import Card
from bot.core.cards.records import draw
from bot.core.cards.text import bold, copies, dotted, spaced, when
from bot.records.dues import DueRoll
from bot.records.people import Viewer, Who
from bot.records.rounds import RoundEnd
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
        results.fight_footer(record, detailed),
        "waiting" if waiting else "plain",
        [*dues.controls(record, owed), *buttons.amend_button(record)],
    )


def _round_lines(record: RoundEnd, viewer: Viewer, owed: list[DueRoll]) -> Iterator[Words]:
    """Copies of an NPC share their lines, as long as the same happened to each."""
    happened: dict[int, list[Tick]] = defaultdict(list)
    for tick in record.ticks:
        happened[tick.key].append(_as_read(tick, viewer.reads(record.people[tick.key])))
    due: dict[int, list[DueRoll]] = defaultdict(list)
    for roll in owed:
        due[roll.who.key].append(roll)
    for who, *others in _alike(record, happened, due):
        names = copies([who, *others])
        if ticks := [_tick(tick, viewer.reads(who)) for tick in happened[who.key]]:
            yield dotted(bold(names), *ticks)
        if others:
            yield from (dues.untested(names, roll, record.lapsed) for roll in due[who.key])
        else:
            yield from dues.lines(record, viewer, due[who.key], record.lapsed)


def _alike(
    record: RoundEnd, happened: dict[int, list[Tick]], due: dict[int, list[DueRoll]]
) -> list[list[Who]]:
    """The groups that share their lines. A player stands alone, as does anyone who has rolled."""
    groups: dict[object, list[Who]] = defaultdict(list)
    for key in record.shown:
        who = record.people[key]
        if not who.npc or any(roll.key in record.answers or roll.due.table for roll in due[key]):
            groups[key].append(who)
        else:
            tests = tuple(roll.due for roll in due[key])
            groups[who.character_id, tuple(happened[key]), tests].append(who)
    return list(groups.values())


def _as_read(tick: Tick, reads: bool) -> Tick:
    """Without its key or any number hidden from the reader, so that ticks that look alike match."""
    if reads:
        return replace(tick, key=0)
    if tick.what == "healed":
        return replace(tick, key=0, amount=1 if tick.amount > 0 else 0, die=0)
    return replace(tick, key=0, amount=0)


def _tick(tick: Tick, reads: bool) -> Words:
    cause = results.source(tick.cause)
    wounds = Plural("{n} Wound", "{n} Wounds", tick.amount)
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
