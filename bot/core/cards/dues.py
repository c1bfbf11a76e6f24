"""The lines and buttons for the rolls that a card leaves due, such as a Critical Wound."""

from collections import Counter
from collections.abc import Sequence

from bot.core.cards import effects, results
from bot.core.cards.card import Act, Button, Press, Style
from bot.core.cards.text import (
    bold,
    clip,
    dotted,
    escape,
    name,
    short,
    signed,
    spaced,
    unmarked,
    when,
)
from bot.records.dues import Answer, DueRoll, LeavesDues
from bot.records.people import Viewer, Who
from rules.combat.dues import Due, has_deflection, passing
from rules.dice import digits
from rules.language.text import Plural, Text, Words, joined, labelled, styled
from rules.rolls.modifiers import source_of

THE_REST, TO_SURVIVE = "rest", "survive"
SPEND_FATE = Text("Spend Fate")
# These leave room on a card for its other buttons.
_MOST_BUTTONS = 14
_ROW_LENGTH = 600
# An NPC's modifier would tell how far a blow went beyond its Wounds, or its Sin.
_HIDDEN_MODIFIERS = ("critical", "wrath")
# What a table's die is called, on its button and its line.
_TABLES = {
    "critical": Text("Critical Wound"),
    "fumble": Text("Fumble"),
    "misfire": Text("Misfire"),
    "miscast": Text("Miscast"),
    "wrath": Text("Wrath"),
}


def lines(
    record: LeavesDues,
    viewer: Viewer,
    owed: Sequence[DueRoll],
    lapsed: bool = False,
    detailed: bool = False,
) -> list[Words]:
    found: list[Words] = []
    for due_roll in owed:
        answer = record.answers.get(due_roll.key)
        if answer and answer.rolls:
            found += _test_lines(record, due_roll, answer, viewer)
        elif answer and answer.deflected:
            found.append(_deflected_line(due_roll, viewer))
        elif answer:
            found += _table_lines(due_roll, answer, viewer, detailed)
        elif due_roll.due.table:
            heading = spaced("❗", _heading(due_roll))
            found.append(dotted(heading, _modifier(due_roll, viewer), _cause(due_roll)))
        else:
            found.append(untested(name(due_roll.who), due_roll, lapsed))
    return found


def cuts_a_row(record: LeavesDues) -> bool:
    """Whether a table's row is too long for any card but the detailed one."""
    return any(len(answer.row or "") > _ROW_LENGTH for answer in record.answers.values())


def untested(names: Words, due_roll: DueRoll, lapsed: bool) -> Words:
    return dotted(spaced("❗", names), _test(due_roll), when(lapsed, Text("not rolled")))


def reminder(due_roll: DueRoll, about: Who | None) -> Words:
    """A due that is still open, in a few words at the end of a line that is `about` someone."""
    what = labelled(label_of(due_roll.due), when(due_roll.who != about, name(due_roll.who)))
    # Lines are short here, and a Critical on the blow that hit needs no explaining.
    cause = when(due_roll.who != about or due_roll.is_for_excess, _cause(due_roll))
    return spaced("❗", joined(", ", [what, cause]))


def _cause(due_roll: DueRoll) -> Words:
    """Why a Critical Wound is due. One blow can give two, and even a blocked blow one."""
    if due_roll.due.kind != "critical" or due_roll.against is None:
        return ""
    if due_roll.is_for_excess:
        return Text("for damage beyond the last Wound")
    return Text("from {name}'s Critical", name=name(due_roll.against))


def controls(record: LeavesDues, owed: Sequence[DueRoll]) -> list[Button]:
    """For what is still to be rolled, applied or avoided."""
    if not owed and not record.felled():
        return []
    found = [*_roll_buttons(record, owed), *_fate_buttons(record), *_apply_buttons(record, owed)]
    return found if len(found) <= _MOST_BUTTONS + 1 else _enabled(found)[: _MOST_BUTTONS + 1]


def _fate_buttons(record: LeavesDues) -> list[Button]:
    """One for each who fell, for the first of the blows that felled them."""
    if record.fight_is_over:
        return []
    first: dict[Who, int] = {}
    for place, who in record.felled().items():
        first.setdefault(who, place)
    return [
        Button(
            labelled(SPEND_FATE, when(len(first) > 1, short(who.name, 24))),
            Press(Act.FATE, record.id, index=place),
        )
        for who, place in first.items()
    ]


def _apply_buttons(record: LeavesDues, owed: Sequence[DueRoll]) -> list[Button]:
    """Those that are used stay while any is not, so that none slides under a finger."""
    rows = [
        (due_roll, answer)
        for due_roll in owed
        if (answer := record.answers.get(due_roll.key)) and answer.effects
    ]
    found = []
    for due_roll, answer in rows:
        has_several = sum(other.who == due_roll.who for other, _ in rows) > 1
        whose = when(len(rows) > 1, _whose(due_roll, has_several))
        for place, effect in enumerate(answer.effects):
            press = Press(Act.APPLY, record.id, index=place, word=due_roll.key)
            label = labelled(effects.label(effect), whose)
            found.append(Button(label, press, disabled=place in answer.applied))
    return found if _enabled(found) else []


def _roll_buttons(record: LeavesDues, owed: Sequence[DueRoll]) -> list[Button]:
    """While any is open, those that are answered keep their places, disabled."""
    if not owed:
        return []
    waiting = {due_roll.key for due_roll in record.open_dues()}
    if not waiting:
        return []
    found = _due_buttons(record, owed, waiting)
    if len(found) > _MOST_BUTTONS:
        found = _enabled(found)[:_MOST_BUTTONS]
    if len(owed) > 2 and not any(due_roll.due.table for due_roll in owed):
        found.append(Button(Text("Roll the rest"), Press(Act.DUE, record.id, word=THE_REST)))
    return found


def _due_buttons(record: LeavesDues, owed: Sequence[DueRoll], waiting: set[str]) -> list[Button]:
    """Buttons that would share a label say whose they are and, if need be, for what."""
    per_label = Counter(map(_label_key, owed))
    per_person = Counter((_label_key(due_roll), due_roll.who) for due_roll in owed)
    per_place = Counter(map(_place_key, owed))
    found: list[Button] = []
    for due_roll in owed:
        if len(found) > _MOST_BUTTONS and len(_enabled(found)) > _MOST_BUTTONS:
            break
        key = _label_key(due_roll)
        whose = _whose(due_roll, has_several=per_person[key, due_roll.who] > 1)
        if per_place[_place_key(due_roll)] > 1:
            whose = joined(", ", [whose, styled(unmarked, _cause(due_roll))])
        style: Style = "danger" if due_roll.due.table else "primary"
        for label, act in _offers(record, due_roll):
            named = labelled(label, whose) if per_label[key] > 1 else label
            press = Press(act, record.id, word=due_roll.key)
            found.append(Button(named, press, style, disabled=due_roll.key not in waiting))
    return found


def _enabled(buttons: list[Button]) -> list[Button]:
    return [button for button in buttons if not button.disabled]


def _whose(due_roll: DueRoll, has_several: bool) -> Words:
    """As in "Otto", or "Otto, Head" if he has several such rolls to make."""
    detail = due_roll.due.location or due_roll.due.condition
    which = when(detail and has_several, results.source(detail))
    return joined(", ", [short(due_roll.who.name, 24), which])


def _offers(record: LeavesDues, due_roll: DueRoll) -> list[tuple[Words, Act]]:
    """The ways to answer it: to roll, and perhaps to Deflect."""
    due = due_roll.due
    offers = [(label_of(due), Act.DUE)]
    # Where the button was missing, everyone would know that an NPC has no armour.
    armour_hidden = due.kind == "critical" and due_roll.who.npc and not record.npcs_shown
    if has_deflection(record.rules) and (armour_hidden or due.deflection is not None):
        offers.append((Text("Deflect"), Act.DEFLECT))
    return offers


def _label_key(due_roll: DueRoll) -> str:
    """Dues that share this would share a label."""
    due = due_roll.due
    return due.kind if due.table or due.kind == "nerve" else due.skill


def _place_key(due_roll: DueRoll) -> tuple[str, Who, str]:
    """Dues that share this differ only in their cause."""
    return _label_key(due_roll), due_roll.who, due_roll.due.location


def label_of(due: Due) -> Words:
    if due.kind == "nerve":
        return Text(due.condition)
    return _TABLES[due.kind] if due.table else Text(due.skill)


def _heading(due_roll: DueRoll, answer: Answer | None = None) -> Words:
    location = answer.due.location if answer else due_roll.due.location
    return dotted(_TABLES[due_roll.due.kind], name(due_roll.who), when(location, Text(location)))


def _modifier(due_roll: DueRoll, viewer: Viewer) -> Words:
    due = due_roll.due
    hidden = due.kind in _HIDDEN_MODIFIERS and not viewer.reads(due_roll.who)
    return when(due.modifier and not hidden, signed(due.modifier))


def _deflected_line(due_roll: DueRoll, viewer: Viewer) -> Words:
    due = due_roll.due
    more = Plural("{n} more Wound", "{n} more Wounds", due.deflection or 0)
    return dotted(
        bold(Text("Deflected")),
        name(due_roll.who),
        Text(due.location),
        Text("1 armour lost"),
        when(viewer.reads(due_roll.who) and due.deflection, more),
    )


def _table_lines(due_roll: DueRoll, answer: Answer, viewer: Viewer, detailed: bool) -> list[Words]:
    die = _table_die(answer, viewer.reads(due_roll.who))
    text = answer.row or ""
    row: Words = escape(text if detailed else clip(text, _ROW_LENGTH))
    if answer.row == "":
        row = Text("This server's table has no row for that.")
    heading = dotted(_heading(due_roll, answer), die, _cause(due_roll))
    return [heading, *filter(None, [row]), *effects.lines(answer.effects, answer.applied)]


def _table_die(answer: Answer, reads: bool) -> str:
    due = answer.due
    total = max(answer.die + due.modifier, 1)
    if due.kind in _HIDDEN_MODIFIERS and not reads:
        return f"🎲 **{total}**"
    face = digits(answer.die) if due.sides == 100 else answer.die
    if due.modifier:
        sign = "−" if due.modifier < 0 else "+"
        return f"🎲 {face} {sign} {abs(due.modifier)} = **{total}**"
    return f"🎲 **{face}**"


def _test(due_roll: DueRoll) -> Words:
    skill, condition = Text(due_roll.due.skill), Text(due_roll.due.condition)
    if due_roll.due.kind == "resist":
        return Text("{skill}, or be {condition}", skill=skill, condition=condition)
    if due_roll.due.kind == "survive":
        return Text("{skill}, or die", skill=skill)
    return Text("{skill}, to end {condition}", skill=skill, condition=condition)


def _test_lines(
    record: LeavesDues, due_roll: DueRoll, answer: Answer, viewer: Viewer
) -> list[Words]:
    passed = passing(record.rules, record.results_of(answer)) is not None
    found = [dotted(bold(name(due_roll.who)), _test_outcome(due_roll.due, passed, answer))]
    for index in answer.rolls:
        roll = record.rolls[index]
        label = results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
        if overpowers := source_of(roll.now.ask.modifiers, "overpowers"):
            label = dotted(label, results.source(overpowers))
        heading = dotted(when(len(answer.rolls) > 1, name(roll.who)), label)
        won = passed and index == answer.rolls[0]
        found += results.side_lines(record.rules, roll, viewer, heading, margin_counts=won)
    return found


def _test_outcome(due: Due, passed: bool, answer: Answer) -> Words:
    condition = Text(due.condition)
    if due.kind == "survive":
        return Text("survives the poison") if passed else Text("💀 dies of poison")
    if due.kind == "resist":
        if passed:
            return Text("not {condition}", condition=condition)
        copies = when(due.per_level and (answer.left or 0) > 1, str(answer.left))
        return Text("now {condition}", condition=spaced(condition, copies))
    if due.kind == "nerve":
        if not answer.left:
            return Text("overcomes Fear")
        return Plural(
            "still afraid, with {n} level to go", "still afraid, with {n} levels to go", answer.left
        )
    if not passed:
        return Text("still {condition}", condition=condition)
    if answer.left:
        return Text("{condition} falls to {n}", condition=condition, n=answer.left)
    return Text("{condition} ends", condition=condition)
