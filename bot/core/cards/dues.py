"""The lines and buttons for what a card leaves due."""

from collections import Counter
from collections.abc import Sequence

from bot.core.cards import results
from bot.core.cards.card import Act, Button, Press
from bot.core.cards.text import bold, clip, dotted, escape, name, short, signed, spaced, when
from bot.records.dues import Answer, DueRoll, LeavesDues
from bot.records.people import Viewer, Who
from rules.combat.dues import Due, has_deflection, passing
from rules.dice import digits
from rules.language.text import Plural, Text, Words, joined, labelled

THE_REST = "rest"
# These leave room on a card for its other buttons.
_MOST_BUTTONS = 14
_ROW_LENGTH = 600
# An NPC's modifier would tell how far a blow went beyond its Wounds, or its Sin.
_TELLING = ("critical", "wrath")
# What a table's die is called, on its button and its line.
_TABLES = {
    "critical": Text("Critical Wound"),
    "fumble": Text("Fumble"),
    "misfire": Text("Misfire"),
    "miscast": Text("Miscast"),
    "wrath": Text("Wrath"),
}


def lines(
    record: LeavesDues, viewer: Viewer, owed: Sequence[DueRoll], lapsed: bool = False
) -> list[Words]:
    found: list[Words] = []
    for one in owed:
        if answer := record.answers.get(one.key):
            found += (
                _tested(record, one, answer, viewer)
                if answer.rolls
                else _tabled(one, answer, viewer)
            )
        elif one.due.table:
            found.append(
                dotted(spaced("❗", _heading(one)), _modifier(one, one.due.modifier, viewer))
            )
        else:
            found.append(untested(name(one.who), one, lapsed))
    return found


def untested(names: Words, one: DueRoll, lapsed: bool) -> Words:
    return dotted(spaced("❗", names), _test(one), when(lapsed, Text("not rolled")))


def reminder(one: DueRoll, about: Who | None) -> Words:
    """A due that is still open, in a few words at the end of a line that is `about` someone."""
    return spaced("❗", labelled(label_of(one.due), when(one.who != about, name(one.who))))


def controls(record: LeavesDues, owed: Sequence[DueRoll]) -> list[Button]:
    """While any is open, those that are answered keep their places, disabled."""
    waiting = {one.key for one in record.open_dues()} if owed else set()
    if not waiting:
        return []
    alike, found = Counter(map(_rolled, owed)), list[Button]()
    own = Counter((_rolled(one), one.who) for one in owed)
    for one in owed:
        if len(found) > _MOST_BUTTONS and sum(not b.disabled for b in found) > _MOST_BUTTONS:
            break
        detail = one.due.location or one.due.condition
        which = when(detail and own[_rolled(one), one.who] > 1, results.source(detail))
        who = joined(", ", [short(one.who.name, 24), which])
        offers = [(label_of(one.due), Act.DUE)]
        # Where the button was missing, everyone would know that an NPC has no armour.
        veiled = one.due.kind == "critical" and one.who.npc and not record.npcs_shown
        deflects = has_deflection(record.rules) and (veiled or one.due.deflection is not None)
        offers += [(Text("Deflect"), Act.DEFLECT)] * deflects
        for label, act in offers:
            named = labelled(label, who) if alike[_rolled(one)] > 1 else label
            press = Press(act, record.id, word=one.key)
            found.append(
                Button(
                    named, press, "danger" if one.due.table else "primary", one.key not in waiting
                )
            )
    if len(found) > _MOST_BUTTONS:
        found = [button for button in found if not button.disabled][:_MOST_BUTTONS]
    if sum(not one.due.table for one in owed) > 2 and not any(one.due.table for one in owed):
        found.append(Button(Text("Roll the rest"), Press(Act.DUE, record.id, word=THE_REST)))
    return found


def _rolled(one: DueRoll) -> str:
    """Dues that share this would share a label."""
    return one.due.kind if one.due.table or one.due.kind == "nerve" else one.due.skill


def label_of(due: Due) -> Words:
    if due.kind == "nerve":
        return Text(due.condition)
    return _TABLES[due.kind] if due.table else Text(due.skill)


def _heading(one: DueRoll, due: Answer | None = None) -> Words:
    where = (due.due if due else one.due).location
    return dotted(_TABLES[one.due.kind], name(one.who), where and Text(where))


def _modifier(one: DueRoll, modifier: int, viewer: Viewer) -> Words:
    return when(
        modifier and (viewer.reads(one.who) or one.due.kind not in _TELLING),
        signed(modifier),
    )


def _tabled(one: DueRoll, answer: Answer, viewer: Viewer) -> list[Words]:
    due, reads = answer.due, viewer.reads(one.who)
    if answer.deflected:
        more = Plural("{n} more Wound", "{n} more Wounds", one.due.deflection or 0)
        cost = Text("1 armour lost")
        return [
            dotted(
                bold(Text("Deflected")),
                name(one.who),
                Text(one.due.location),
                cost,
                when(reads and one.due.deflection, more),
            )
        ]
    total = answer.die + due.modifier
    rolled = f"🎲 **{digits(answer.die) if due.sides == 100 else answer.die}**"
    if due.kind in _TELLING and not reads:
        rolled = f"🎲 **{max(total, 1)}**"
    elif due.modifier:
        working = f"{digits(answer.die)} {'−' if due.modifier < 0 else '+'} {abs(due.modifier)}"
        rolled = f"🎲 {working} = **{max(total, 1)}**"
    row: Words = escape(clip(answer.row or "", _ROW_LENGTH))
    if answer.row == "":
        row = Text("This server's table has no row for that.")
    return list(filter(None, [dotted(_heading(one, answer), rolled), row]))


def _test(one: DueRoll) -> Words:
    skill, condition = Text(one.due.skill), Text(one.due.condition)
    if one.due.kind == "resist":
        return Text("{skill}, or be {condition}", skill=skill, condition=condition)
    if one.due.kind == "survive":
        return Text("{skill}, or die", skill=skill)
    return Text("{skill}, to end {condition}", skill=skill, condition=condition)


def _tested(record: LeavesDues, one: DueRoll, answer: Answer, viewer: Viewer) -> list[Words]:
    passed = passing(record.rules, record.results_of(answer)) is not None
    condition, kind = Text(one.due.condition), one.due.kind
    outcome: Words
    if kind == "survive":
        outcome = Text("survives the poison") if passed else Text("💀 dies of poison")
    elif kind == "resist":
        outcome = (
            Text("not {condition}", condition=condition)
            if passed
            else Text("now {condition}", condition=condition)
        )
    elif kind == "nerve":
        outcome = Text("overcomes Fear")
        if answer.left:
            outcome = Plural(
                "still afraid, with {n} level to go",
                "still afraid, with {n} levels to go",
                answer.left,
            )
    elif not passed:
        outcome = Text("still {condition}", condition=condition)
    elif answer.left:
        outcome = Text("{condition} falls to {n}", condition=condition, n=answer.left)
    else:
        outcome = Text("{condition} ends", condition=condition)
    found = [dotted(bold(name(one.who)), outcome)]
    for roll in (record.rolls[index] for index in answer.rolls):
        label = results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
        heading = dotted(when(len(answer.rolls) > 1, name(roll.who)), label)
        found += results.side_lines(record.rules, roll, viewer, heading)
    return found
