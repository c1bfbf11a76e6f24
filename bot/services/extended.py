"""Extended tests, which belong to a channel or thread."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.records.base import Link
from bot.records.contests import Assist
from bot.records.server import Character, Player
from bot.records.tests import Extended, SkillTest
from bot.services import asking, cast
from bot.services.cast import Figure
from bot.services.table import Stale, Table, newest, target_key
from rules.extended import MAX_GOAL, MAX_LIMIT, Progress
from rules.names import fold, only, tidy
from rules.notation.field import EXTENDED, Part, read_field, write_field
from rules.refusal import Refusal, listed, nearest, quoted
from rules.skills import find

L = TypeVar("L", bound=SkillTest | Assist)

MAX_OPEN = 25
_ENDED_KEPT = 10
_HISTORY = 10


def start(
    table: Table, goal: int, name: str | None, skill: str | None, limit: int | None
) -> Extended:
    for what, number, most in (("goal", goal, MAX_GOAL), ("limit", limit, MAX_LIMIT)):
        if number is not None and not 1 <= number <= most:
            raise Refusal(f"A {what} runs from 1 to {most}, and {number} is outside that.")
    field = read_field(table.rules, skill, EXTENDED) if skill else None
    if field and field.dice:
        raise Refusal("Starting a test rolls nothing. Type `rolled` in `/extended roll` instead.")
    taken = {fold(test.name) for test in ongoing(table)}
    if len(taken) >= MAX_OPEN:
        raise Refusal(f"A channel can have {MAX_OPEN} open tests. End one with `/extended end`.")
    if name and fold(name) in taken:
        raise Refusal(f"{quoted(name)} is already open here. Give this test another name.")
    stem = (field and field.parts[0].label[:70].title()) or "Extended test"
    numbered = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    test = Extended(
        **table.stamp(),
        rules=table.rules,
        name=tidy(name) if name else next(one for one in numbered if fold(one) not in taken),
        progress=Progress(goal, limit),
        skill=write_field(field) if field else "",
    )
    _save(table, test)
    return test


def ongoing(table: Table) -> list[Extended]:
    return [table.load(Extended, id) for id in table.channel.extended]


def every(table: Table) -> list[Extended]:
    """The open tests, then the latest that are over, newest first."""
    return ongoing(table) + [table.load(Extended, id) for id in reversed(table.channel.ended)]


def _last_ended(table: Table) -> list[Extended]:
    return [table.load(Extended, id) for id in table.channel.ended[-1:]]


def named(table: Table, name: str | None) -> Extended:
    """The open test of that name, or the only open one. Failing that, one that is over."""
    tests = ongoing(table)
    if name:
        exact = [test for test in tests if fold(test.name) == fold(name)]
        by_name = {fold(test.name): test for test in reversed(exact or every(table))}
        found = by_name.get(fold(name)) or only(name, tests, lambda test: test.name)
        if found := found or only(name, by_name.values(), lambda test: test.name):
            return found
        close = nearest(name, (test.name for test in tests))
        raise Refusal(
            f"No extended test here is called {quoted(name)}.{close} "
            "Start one with `/extended start`."
        )
    return _the_one(tests or _last_ended(table))


def roll(table: Table, test: Extended, skill: str | None, character: str | None) -> SkillTest:
    require_open(test)
    figure = cast.controlled(table, character)
    if not skill:
        skill, figure = usual(table, test, figure if character else None)
    if not skill:
        raise Refusal("Your target for this test is not known. Type it in `skill`, as in `45`.")
    terms = read_field(test.rules, test.skill, EXTENDED).terms if test.skill else None
    (entrant,) = asking.ask(
        table, test.rules, skill, EXTENDED, character, figure, set_for_all=terms
    )
    rolls = (asking.roll(table, test.rules, entrant),)
    return add(table, test, SkillTest(**table.stamp(), rules=test.rules, rolls=rolls))


def usual(table: Table, test: Extended, chosen: Figure | None = None) -> tuple[str, Figure]:
    """What one tap rolls, and for whom: as last time, else the test's own skill, else nothing."""
    figure = chosen or cast.me(table)
    habit, character_id = table.player.usual.get(test.id, ("", 0))
    last = table.ledger.all(Character).get(character_id)
    if last and not chosen and table.controls(last.who):
        return habit, Figure(last.who, last.sheet)
    if habit and figure.who.character_id == (character_id or cast.me(table).who.character_id):
        return habit, figure
    if not test.skill:
        return "", figure
    field = replace(read_field(test.rules, test.skill, EXTENDED), note="")
    label, value = field.parts[0].label, field.parts[0].value
    if value is None or not table.is_mine(test.who) or chosen:
        if find(figure.sheet, label):
            return write_field(replace(field, parts=(Part(label),))), figure
        value = table.player.targets.get(target_key(test.channel_id, label), value)
    return "" if value is None else write_field(replace(field, parts=(Part(label, value),))), figure


def add(table: Table, test: Extended, record: L) -> L:
    """Count a record as the test's next roll."""
    require_open(test)
    link = Link(test.id, test.name, test.length + 1, test.progress, test.by_hand)
    record = replace(record, link=link)
    table.keep(record)
    if isinstance(record, SkillTest):
        note_usual(table, test.id, record)
    test = replace(test, progress=record.progress(link), by_hand=record.by_hand)
    _save(table, replace(test, length=link.position, last_roll=record.id))
    return record


def note_usual(table: Table, test_id: int, record: SkillTest) -> None:
    """Remember a roll as what its maker's next tap repeats."""
    roll, player = record.rolls[0], table.ledger.get(Player, record.who.user_id)
    own = cast.active(table.ledger, table.place.scopes.values(), player.id)
    chosen = 0 if own and own.id == roll.who.character_id else roll.who.character_id
    habit = asking.as_typed(replace(roll.now.ask, note="")), chosen
    if player.id and player.usual.get(test_id) != habit:
        table.ledger.put(replace(player, usual=newest(player.usual, test_id, habit)))


def replay(table: Table, amended: Link) -> None:
    """Work the totals out again from an amended roll on. Later rolls are not judged again."""
    progress, by_hand = amended.before, amended.by_hand
    for record in _rolls(table, amended.test_id, amended.position):
        if record.link:
            link = replace(record.link, before=progress, by_hand=by_hand)
            table.ledger.save(later := replace(record, link=link))
            progress, by_hand = later.progress(link), later.by_hand
    _save(table, replace(table.load(Extended, amended.test_id), progress=progress, by_hand=by_hand))


def undo(table: Table, name: str | None) -> SkillTest | Assist | Extended:
    """Take back the last roll, or the giving up."""
    test = named(table, name) if name else _the_one(_lately_active(table))
    table.require_starter(test, "undo a roll")
    if test.abandoned:
        test = replace(test, abandoned=False)
        _save(table, test)
        return test
    for record in _rolls(table, test.id, max(1, test.length)):
        if link := record.link:
            undone = replace(record, link=replace(link, undone=True))
            table.ledger.save(undone)
            test = replace(test, progress=link.before, by_hand=link.by_hand)
            _save(table, replace(test, length=link.position - 1))
            return undone
    raise Refusal(f"{quoted(test.name)} has no roll to undo.")


def end(table: Table, name: str | None) -> Extended:
    test = named(table, name)
    table.require_starter(test, "end it")
    require_open(test)
    test = replace(test, abandoned=True)
    _save(table, test)
    return test


def history(table: Table, test: Extended) -> list[SkillTest | Assist]:
    return _rolls(table, test.id, test.length - _HISTORY + 1)


def require_open(test: Extended) -> None:
    if not test.waiting:
        raise Stale(
            f"There is no open extended test called {quoted(test.name)}: it is already "
            f"{test.status.lower()}. Start another with `/extended start`."
        )


def _rolls(table: Table, test_id: int, start: int) -> list[SkillTest | Assist]:
    return [
        one for one in table.ledger.chain(test_id, start) if isinstance(one, SkillTest | Assist)
    ]


def _the_one(tests: list[Extended]) -> Extended:
    if not tests:
        raise Refusal("There is no open extended test here. Start one with `/extended start`.")
    if len(tests) > 1:
        raise Refusal(f"Say which test in `name`: {listed(test.name for test in tests)}.")
    return tests[0]


def _lately_active(table: Table) -> list[Extended]:
    """The open tests, and one that has just ended, since its last roll may be the one to undo."""
    tests = ongoing(table)
    latest = max((max(test.id, test.last_roll) for test in tests), default=0)
    return tests + [test for test in _last_ended(table) if max(test.id, test.last_roll) > latest]


def _save(table: Table, test: Extended) -> None:
    table.ledger.save(test)
    channel = table.channel
    if test.waiting != (test.id in channel.extended):
        open, ended = (
            [id for id in ids if id != test.id] for ids in (channel.extended, channel.ended)
        )
        (open if test.waiting else ended).append(test.id)
        table.ledger.put(replace(channel, extended=tuple(open), ended=tuple(ended[-_ENDED_KEPT:])))
