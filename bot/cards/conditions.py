"""Conditions in words, and the cards of a round's end and of a struggle against one."""

from collections.abc import Mapping, Sequence

from bot.cards import buttons, dues, results
from bot.cards.card import Card
from bot.cards.text import bold, dotted, escape, name, small, spaced, struck, when
from bot.records.people import Viewer, Who, owners
from bot.records.rounds import RoundEnd, Struggle
from rules import nerve
from rules.combat.health import Health
from rules.combat.round_end import Tick
from rules.extended import Progress
from rules.sheet import Condition
from rules.text import Plural, Text, Words, joined, labelled


def condition(one: Condition) -> Words:
    if one.name == nerve.FEAR:
        return fear(nerve.progress_of(one))
    rounds = Plural("for {n} round", "for {n} rounds", one.rounds) if one.rounds else ""
    effect = when(one.effect, f"({escape(one.effect)})")
    return spaced(results.source(one.name), when(one.count > 1, str(one.count)), effect, rounds)


def fear(progress: Progress) -> Words:
    return spaced(Text(nerve.FEAR), f"{progress.total}/{progress.goal}")


def harm(health: Health) -> Words:
    """All but Wounds, or nothing."""
    if health.dead:
        return Text("dead")
    criticals = Plural("{n} Critical Wound", "{n} Critical Wounds", health.critical_wounds)
    return joined(
        ", ", [*map(condition, health.conditions), when(health.critical_wounds, criticals)]
    )


def changed_card(
    changed: Sequence[tuple[Who, Health]], by: Who, paid: Mapping[Who, int | None]
) -> Card:
    lines = [
        dotted(bold(name(who)), harm(health) or Text("no conditions")) for who, health in changed
    ]
    for who, left in paid.items():
        spent = Text("{name} spent Fortune on that", name=name(who))
        lines.append(small(spaced(spent, results.fortune_left(left))))
    others = any(by.acting_for(who) for who, _ in changed)
    return Card(lines=[*lines, *[Text("Changed by {name}", name=name(by))] * others])


def round_end_card(record: RoundEnd, viewer: Viewer) -> Card:
    lines: list[Words] = []
    owed = list(record.owed())
    for key in record.shown:
        who = record.people[key]
        ticks = [_tick(tick, viewer.reads(who)) for tick in record.ticks if tick.key == key]
        lines += [dotted(bold(name(who)), *ticks)] * bool(ticks)
        lines += dues.lines(record, viewer, [one for one in owed if one.who.key == key])
    title = Text("End of round {n}", n=record.round)
    if record.withdrawn:
        return Card(Text("Undone"), [struck(title), *map(struck, lines)], results.footer(record))
    waiting = record.open_dues()
    return Card(
        title,
        lines or [Text("Nothing happens.")],
        results.footer(record),
        "waiting" if waiting else "plain",
        [*dues.controls(record, owed), *buttons.amend_button(record)],
        owners((one.who for one in waiting), besides=record.who.user_id),
    )


def struggle_card(record: Struggle, viewer: Viewer) -> Card:
    if not record.answers:
        heading = dotted(name(record.sufferer), Text(record.due.condition))
        return Card(Text("Undone"), [struck(heading)], results.footer(record))
    lines = dues.lines(record, viewer, list(record.owed()))
    return Card("", lines, results.footer(record), controls=[*buttons.amend_button(record)])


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
