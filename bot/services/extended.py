"""Extended tests, which belong to a channel or thread."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.records.assist import Assist
from bot.records.base import Link
from bot.records.extended import Extended
from bot.records.rolls import SkillTest
from bot.records.server import Character, Player
from bot.services import lookup, prepare
from bot.services.context import Context, Stale, newest, target_key
from bot.services.lookup import Roller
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
    ctx: Context, goal: int, name: str | None, skill: str | None, limit: int | None
) -> Extended:
    for what, number, most in (("goal", goal, MAX_GOAL), ("limit", limit, MAX_LIMIT)):
        if number is not None and not 1 <= number <= most:
            raise Refusal(f"A {what} runs from 1 to {most}, and {number} is outside that.")
    field = read_field(ctx.rules, skill, EXTENDED) if skill else None
    if field and field.dice:
        raise Refusal("Starting a test rolls nothing. Type `rolled` in `/extended roll` instead.")
    taken = {fold(test.name) for test in ongoing(ctx)}
    if len(taken) >= MAX_OPEN:
        raise Refusal(f"A channel can have {MAX_OPEN} open tests. End one with `/extended end`.")
    if name and fold(name) in taken:
        raise Refusal(f"{quoted(name)} is already open here. Give this test another name.")
    stem = (field and field.parts[0].label[:70].title()) or "Extended test"
    numbered = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    test = Extended(
        **ctx.stamp(),
        rules=ctx.rules,
        name=tidy(name) if name else next(one for one in numbered if fold(one) not in taken),
        progress=Progress(goal, limit),
        skill=write_field(field) if field else "",
    )
    _save(ctx, test)
    return test


def ongoing(ctx: Context) -> list[Extended]:
    return [ctx.load(Extended, id) for id in ctx.channel.extended]


def every(ctx: Context) -> list[Extended]:
    """The open tests, then the latest that are over, newest first."""
    return ongoing(ctx) + [ctx.load(Extended, id) for id in reversed(ctx.channel.ended)]


def _last_ended(ctx: Context) -> list[Extended]:
    return [ctx.load(Extended, id) for id in ctx.channel.ended[-1:]]


def named(ctx: Context, name: str | None) -> Extended:
    """The open test of that name, or the only open one. Failing that, one that is over."""
    tests = ongoing(ctx)
    if name:
        exact = [test for test in tests if fold(test.name) == fold(name)]
        by_name = {fold(test.name): test for test in reversed(exact or every(ctx))}
        found = by_name.get(fold(name)) or only(name, tests, lambda test: test.name)
        if found := found or only(name, by_name.values(), lambda test: test.name):
            return found
        close = nearest(name, (test.name for test in tests))
        raise Refusal(
            f"No extended test here is called {quoted(name)}.{close} "
            "Start one with `/extended start`."
        )
    return _the_one(tests or _last_ended(ctx))


def roll(ctx: Context, test: Extended, skill: str | None, character: str | None) -> SkillTest:
    require_open(test)
    roller = lookup.controlled(ctx, character)
    if not skill:
        skill, roller = usual(ctx, test, roller if character else None)
    if not skill:
        raise Refusal("Your target for this test is not known. Type it in `skill`, as in `45`.")
    terms = read_field(test.rules, test.skill, EXTENDED).terms if test.skill else None
    (entrant,) = prepare.ask(ctx, test.rules, skill, EXTENDED, character, roller, set_for_all=terms)
    rolls = (prepare.roll(ctx, test.rules, entrant),)
    return add(ctx, test, SkillTest(**ctx.stamp(), rules=test.rules, rolls=rolls))


def usual(ctx: Context, test: Extended, chosen: Roller | None = None) -> tuple[str, Roller]:
    """What one tap rolls, and for whom: as last time, else the test's own skill, else nothing."""
    roller = chosen or lookup.me(ctx)
    habit, character_id = ctx.player.usual.get(test.id, ("", 0))
    last = ctx.db.all(Character).get(character_id)
    if last and not chosen and ctx.controls(last.who):
        return habit, Roller(last.who, last.sheet)
    if habit and roller.who.character_id == (character_id or lookup.me(ctx).who.character_id):
        return habit, roller
    if not test.skill:
        return "", roller
    field = replace(read_field(test.rules, test.skill, EXTENDED), note="")
    label, value = field.parts[0].label, field.parts[0].value
    if value is None or not ctx.is_mine(test.who) or chosen:
        if find(roller.sheet, label):
            return write_field(replace(field, parts=(Part(label),))), roller
        value = ctx.player.targets.get(target_key(test.channel_id, label), value)
    return "" if value is None else write_field(replace(field, parts=(Part(label, value),))), roller


def add(ctx: Context, test: Extended, record: L) -> L:
    """Count a record as the test's next roll."""
    require_open(test)
    link = Link(test.id, test.name, test.length + 1, test.progress, test.by_hand)
    record = replace(record, link=link)
    ctx.keep(record)
    if isinstance(record, SkillTest):
        note_usual(ctx, test.id, record)
    test = replace(test, progress=record.progress(link), typed_dice=record.by_hand)
    _save(ctx, replace(test, length=link.position, last_roll=record.id))
    return record


def note_usual(ctx: Context, test_id: int, record: SkillTest) -> None:
    """Remember a roll as what its maker's next tap repeats."""
    roll, player = record.rolls[0], ctx.db.get(Player, record.who.user_id)
    own = lookup.active(ctx.db, ctx.place.scopes.values(), player.id)
    chosen = 0 if own and own.id == roll.who.character_id else roll.who.character_id
    habit = write_field(replace(roll.now.ask.field, note="")), chosen
    if player.id and player.usual.get(test_id) != habit:
        ctx.db.put(replace(player, usual=newest(player.usual, test_id, habit)))


def replay(ctx: Context, amended: Link) -> None:
    """Work the totals out again from an amended roll on. Later rolls are not judged again."""
    progress, by_hand = amended.before, amended.by_hand
    for record in _rolls(ctx, amended.test_id, amended.position):
        if record.link:
            link = replace(record.link, before=progress, by_hand=by_hand)
            ctx.db.save(later := replace(record, link=link))
            progress, by_hand = later.progress(link), later.by_hand
    _save(ctx, replace(ctx.load(Extended, amended.test_id), progress=progress, typed_dice=by_hand))


def undo(ctx: Context, name: str | None) -> SkillTest | Assist | Extended:
    """Take back the last roll, or the giving up."""
    test = named(ctx, name) if name else _the_one(_lately_active(ctx))
    ctx.require_starter(test, "Only the person who started this, or a GM, can undo a roll.")
    if test.abandoned:
        test = replace(test, abandoned=False)
        _save(ctx, test)
        return test
    for record in _rolls(ctx, test.id, max(1, test.length)):
        if link := record.link:
            undone = replace(record, link=replace(link, undone=True))
            ctx.db.save(undone)
            test = replace(test, progress=link.before, typed_dice=link.by_hand)
            _save(ctx, replace(test, length=link.position - 1))
            return undone
    raise Refusal(f"{quoted(test.name)} has no roll to undo.")


def end(ctx: Context, name: str | None) -> Extended:
    test = named(ctx, name)
    ctx.require_starter(test, "Only the person who started this, or a GM, can end it.")
    require_open(test)
    test = replace(test, abandoned=True)
    _save(ctx, test)
    return test


def history(ctx: Context, test: Extended) -> list[SkillTest | Assist]:
    return _rolls(ctx, test.id, max(1, test.length - _HISTORY + 1))


def require_open(test: Extended) -> None:
    if not test.waiting:
        raise Stale(
            f"There is no open extended test called {quoted(test.name)}: it is already "
            f"{test.status.lower()}. Start another with `/extended start`."
        )


def _rolls(ctx: Context, test_id: int, start: int) -> list[SkillTest | Assist]:
    return [one for one in ctx.db.chain(test_id, start) if isinstance(one, SkillTest | Assist)]


def _the_one(tests: list[Extended]) -> Extended:
    if not tests:
        raise Refusal("There is no open extended test here. Start one with `/extended start`.")
    if len(tests) > 1:
        raise Refusal(f"Say which test in `name`: {listed(test.name for test in tests)}.")
    return tests[0]


def _lately_active(ctx: Context) -> list[Extended]:
    """The open tests, and one that has just ended, since its last roll may be the one to undo."""
    tests = ongoing(ctx)
    latest = max((max(test.id, test.last_roll) for test in tests), default=0)
    return tests + [test for test in _last_ended(ctx) if max(test.id, test.last_roll) > latest]


def _save(ctx: Context, test: Extended) -> None:
    ctx.db.save(test)
    channel = ctx.channel
    if test.waiting != (test.id in channel.extended):
        open, ended = (
            [id for id in ids if id != test.id] for ids in (channel.extended, channel.ended)
        )
        (open if test.waiting else ended).append(test.id)
        ctx.db.put(replace(channel, extended=tuple(open), ended=tuple(ended[-_ENDED_KEPT:])))
