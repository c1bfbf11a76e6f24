"""The card of a call, with a row for each player."""

from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.conditions import fear
from bot.core.cards.records import draw
from bot.core.cards.rolls import result_lines
from bot.core.cards.text import (
    bold,
    dotted,
    escape,
    name,
    short,
    small,
    some_names,
    spaced,
    term,
    when,
)
from bot.records.calls import Call
from bot.records.people import PUBLIC, Viewer, Who, owners
from rules.health import fear as fear_rules
from rules.health.condition_names import ConditionName
from rules.language.names import fold
from rules.language.text import Plural, Text, Words, styled
from rules.notation.field import Field, FieldText
from rules.rolls import calls
from rules.rolls.extended import Progress
from rules.rolls.terms import Terms


@draw.register
def call_card(call: Call, viewer: Viewer, detailed: bool = False) -> Card:
    parts = list(range(len(call.rows)))
    lines = [bold(heading(call, viewer))]
    places: list[int | None] = []
    if call.is_race:
        runners = [calls.Runner(call.outcomes(part), call.rows[part].start) for part in parts]
        places = calls.places(call.rules, call.goal, runners)
        parts.sort(key=lambda part: _order_in_race(call.progress_of(part), places[part]))
    for part in parts:
        lines += _row(call, part, viewer, places, detailed)
    if not call.rows and not call.ended:
        lines.append(Text("Anyone can press Roll, and type their target."))
    if call.called.note and call.open_to(viewer):
        lines.append(Text("“{note}”", note=escape(call.called.note)))
    return Card(
        status(call),
        [*lines, *results.when_made(call)],
        results.footer(call),
        "waiting" if call.waiting else "plain",
        _controls(call),
        abridged=call.unrevealed or any(len(row.rolls) > 1 for row in call.rows),
    )


def _order_in_race(progress: Progress, place: int | None) -> tuple[bool, int, int]:
    if progress.complete:
        return False, progress.rolls, place or 0
    return True, 0, place or 0


def heading(call: Call, viewer: Viewer) -> Words:
    """What was called for. Of a secret call, players learn only which skill to roll."""
    called = call.called
    if not call.open_to(viewer):
        called = Field(tuple(part for part in called.parts if part.value is None))
    terms = when(called.terms != Terms(), styled(escape, FieldText(Field((), called.terms))))
    if threat := call.threat:
        what = spaced(
            term(fear_rules.TERROR if threat.terror else fear_rules.FEAR), str(threat.rating)
        )
        return dotted(what, name(call.source) if call.source else "", terms)
    skill = styled(lambda said: escape(short(said, 80)), FieldText(Field(called.parts)))
    goal = when(call.goal, Text("goal {n}", n=call.goal))
    return dotted(when(called.parts, skill), terms, goal) or Text("Party test")


def status(call: Call) -> Words:
    if call.ended:
        return Text("Call closed")
    if not call.waiting:
        return Text("Everyone has rolled")
    due = [call.rows[part].who for part in call.pending]
    if left := sum(not (who.npc or who.stand_in) for who in due):
        return Plural("Waiting for {n} player", "Waiting for {n} players", left)
    return Text("Waiting for the GM") if due else Text("Open to anyone")


def complete_card(call: Call, besides: int) -> Card:
    line = dotted(status(call), heading(call, PUBLIC))
    return Card(lines=[line], ping=owners([call.who], besides))


def undone_card(call: Call, people: list[Who], besides: int) -> Card:
    line = dotted(
        Text("Took back the last roll of {name}.", name=some_names(people)), heading(call, PUBLIC)
    )
    return Card(lines=[line], ping=owners(people, besides))


def _controls(call: Call) -> list[Button | Menu]:
    """Buttons keep their places while the call is open, since several people press them."""
    if call.ended:
        return [*buttons.amend_button(call), *buttons.reveal_button(call)]
    step = len(call.rolls)
    standing = sum(len(row.rolls) for row in call.rows)
    controls: list[Button | Menu] = [
        Button(Text("Roll"), Press(Act.CALL_ROLL, call.id, step), "primary"),
        Button(Text("Amend"), Press(Act.AMEND, call.id), disabled=not standing),
        Button(
            Text("Roll the rest"), Press(Act.CALL_REST, call.id, step), disabled=not call.pending
        ),
        Button(Text("Undo"), Press(Act.CALL_UNDO, call.id, standing), disabled=not standing),
        # Translators: a verb: take no more rolls on this card.
        Button(Text("Close"), Press(Act.CALL_CLOSE, call.id)),
        *buttons.reveal_button(call),
    ]
    if call.is_race:
        controls.append(Button(Text("Add a runner"), Press(Act.CALL_ADD, call.id, step)))
    return controls


def _row(
    call: Call, part: int, viewer: Viewer, places: list[int | None], detailed: bool
) -> list[Words]:
    row = call.rows[part]
    who = name(row.who)
    if not row.rolls:
        waits = part in call.pending
        return [spaced("⏳", who) if waits else dotted(who, Text("not rolled"))]
    if not call.shows(row.rolls[0], viewer):
        return [dotted(spaced("✓", who), Text("rolled in secret"))]
    if not call.goal:
        return _rolled(call, row.rolls[0], viewer, who)
    standing = _nerve(call, part) if call.threat else _race(call, part, places)
    lines = [dotted(spaced(when(part in call.pending, "⏳"), bold(who)), standing)]
    shown = row.rolls if detailed else row.rolls[-1:]
    for index in shown:
        lines += map(small, _rolled(call, index, viewer, ""))
    return lines


def _rolled(call: Call, index: int, viewer: Viewer, who: Words) -> list[Words]:
    """A roll names its skill only where that is not simply the one that was called."""
    roll = call.rolls[index]
    called = [fold(part.label) for part in call.called.parts]
    targets = roll.now.ask.targets
    plain = [fold(target.label) for target in targets] == called[:1] and not targets[0].fallback
    lines = result_lines(call.rules, roll, viewer, who, labelled=not plain)
    note = small(results.note(roll.now.ask))
    return [*lines, note] if note else lines


def _race(call: Call, part: int, places: list[int | None]) -> Words:
    progress = call.progress_of(part)
    place = places[part]
    total = f"{progress.total}/{progress.goal}"
    has_rivals = len(places) > 1
    alone_in_front = place == 1 and places.count(1) == 1 and None not in places
    standing = when(has_rivals and alone_in_front, Text("leads"))
    if progress.complete:
        standing = dotted(
            Text("🏁 finished"), when(place and has_rivals, Text("place {n}", n=place or 0))
        )
    start = when(call.rows[part].start, Text("started at {n}", n=call.rows[part].start))
    return dotted(total, standing, Plural("{n} roll", "{n} rolls", progress.rolls), start)


def _nerve(call: Call, part: int) -> Words:
    progress = call.progress_of(part)
    broken = fear_rules.broken_by(call.threat, call.outcomes(part)[0]) if call.threat else 0
    state = fear(progress)
    mark = call.marks.get(part)
    held = fear_rules.fear_in(mark.after.conditions) if mark else None
    if progress.complete and held:
        earlier = fear(fear_rules.progress_of(held))
        state = Text("Faces this one, but is still under {fear}", fear=earlier)
    elif progress.complete:
        state = Text("Fear overcome")
    elif call.rows[part].who.user_id and (call.fights(part) or call.rows[part].excused):
        state = dotted(state, Text("goes on at each round's end"))
    return dotted(when(broken, spaced(term(ConditionName.BROKEN), str(broken))), state)
