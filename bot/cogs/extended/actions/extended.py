"""Extended tests, which belong to a channel or thread."""

from typing import TypeVar

from msgspec.structs import replace

from bot.core import history, lookup, prepare
from bot.core.context import Context, Stale, target_key
from bot.core.suggest import best
from bot.records.assist import Assist
from bot.records.base import Link
from bot.records.extended import Extended
from bot.records.rolls import SkillTest
from bot.records.server import Player
from rules.language.names import fold, only, tidy
from rules.language.refusal import Refusal, listed, nearest, quoted
from rules.language.text import Text, joined, styled
from rules.language.vocabulary.skills import SkillName
from rules.notation.field import EXTENDED, Field, FieldText, write_field
from rules.rolls.extended import MAX_GOAL, MAX_LIMIT, Progress, at_difficulty
from rules.rolls.terms import Terms

L = TypeVar("L", bound=SkillTest | Assist)

MAX_OPEN = 25
_ENDED_KEPT = 10
_HISTORY = 10


def start(
    ctx: Context, goal: int, name: str | None, skill: str | None, limit: int | None
) -> Extended:
    require_goal(goal)
    if limit is not None and not 1 <= limit <= MAX_LIMIT:
        raise Refusal(
            "A limit runs from 1 to {most}, and {n} is outside that.", most=MAX_LIMIT, n=limit
        )
    taken = _require_room(ctx, name)
    test = Extended(**ctx.stamp(), rules=ctx.rules, name="", progress=Progress(goal, limit))
    label = ""
    if skill:
        test = _with_skill(ctx, test, skill)
        english = test.asked.parts[0].label[:70].title()
        label = SkillName(english).say(ctx.public_language)
    name = tidy(name) if name else _unused_name(ctx, label, taken)
    return _save(ctx, replace(test, name=name))


def _unused_name(ctx: Context, label: str, taken: set[str]) -> str:
    """A test is named for its skill: `Climb`, then `Climb 2`."""
    stem = label if fold(label) else Text("Extended test").say(ctx.public_language)
    name = stem
    number = 1
    while fold(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def require_goal(goal: int) -> None:
    if not 1 <= goal <= MAX_GOAL:
        raise Refusal(
            "A goal runs from 1 to {most}, and {n} is outside that.", most=MAX_GOAL, n=goal
        )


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
    if not name:
        return _the_one(tests or _last_ended(ctx))
    exact = [test for test in tests if fold(test.name) == fold(name)]
    by_name = {fold(test.name): test for test in reversed(exact or every(ctx))}
    found = (
        by_name.get(fold(name))
        or only(name, tests, lambda test: test.name)
        or only(name, by_name.values(), lambda test: test.name)
    )
    if found:
        return found
    raise Refusal(
        "No extended test here is called {name}.{advice} Start one with `/extended start`.",
        name=quoted(name),
        advice=nearest(name, (test.name for test in tests)),
    )


def add(ctx: Context, test: Extended, record: L) -> L:
    """Count a record as the test's next roll."""
    require_open(test)
    named = not record.rolls[0].who.same_as(lookup.me(ctx).who)
    link = Link(test.id, test.name, test.length + 1, test.progress, test.by_hand, named=named)
    record = replace(record, link=link)
    ctx.keep(record)
    test = replace(test, progress=record.progress(link), typed_dice=record.by_hand)
    _save(ctx, replace(test, length=link.position, last_roll=record.id))
    return record


def amendable(ctx: Context, link: Link) -> Extended:
    test = ctx.load(Extended, link.test_id)
    if test.abandoned:
        raise Stale(
            "{name} was abandoned, so its rolls stay as they are. `/extended undo` reopens it.",
            name=quoted(test.name),
        )
    return test


def as_set(ctx: Context, link: Link, field: Field, rolled: Field) -> Field:
    """What was typed to Fix a roll, at the test's difficulty unless it states one."""
    test = amendable(ctx, link)
    fixed = replace(field, terms=at_difficulty(test.asked.terms, field.terms))
    if fixed.terms != field.terms and (fixed.parts, fixed.terms) == (rolled.parts, rolled.terms):
        raise Refusal(
            "{name} is {terms} for every roll that states no other difficulty, so that would "
            "change nothing. Type the difficulty or the modifier that this roll should have.",
            name=quoted(test.name),
            terms=styled(quoted, FieldText(Field((), at_difficulty(test.asked.terms, Terms())))),
        )
    return fixed


def recount(ctx: Context, test: Extended) -> None:
    """Take the test's total from its last roll that stands."""
    progress = Progress(test.progress.goal, test.progress.limit)
    by_hand = False
    for record in _rolls(ctx, test.id, max(1, test.length)):
        if record.link and not record.withdrawn:
            progress = record.progress(record.link)
            by_hand = record.by_hand
    _save(ctx, replace(test, progress=progress, typed_dice=by_hand))


def undo(ctx: Context, name: str | None) -> SkillTest | Assist | Extended:
    """Take back the last roll, or the giving up."""
    test = named(ctx, name) if name else _the_one(_lately_active(ctx))
    ctx.require_starter(test, Text("Only the person who started this, or a GM, can undo a roll."))
    if not test.waiting:
        _require_room(ctx, test.name)
    if test.abandoned:
        return _set_abandoned(ctx, test, False)
    for record in _rolls(ctx, test.id, max(1, test.length)):
        # An assisted test was made by one action, and rolled by another.
        for action in dict.fromkeys([record.action_of(0), record.id]):
            history.undo(ctx, action)
        _forget_targets(ctx, record)
        recount(ctx, replace(test, length=test.length - 1))
        return ctx.load(type(record), record.id)
    raise Refusal("{name} has no roll to undo.", name=quoted(test.name))


def end(ctx: Context, name: str | None) -> Extended:
    test = named(ctx, name)
    ctx.require_starter(test, Text("Only the person who started this, or a GM, can end it."))
    require_open(test)
    return _set_abandoned(ctx, test, True)


def latest_rolls(ctx: Context, test: Extended, most: int = _HISTORY) -> list[SkillTest | Assist]:
    return _rolls(ctx, test.id, max(1, test.length - most + 1))


def require_open(test: Extended) -> None:
    if test.waiting:
        return
    name = quoted(test.name)
    cause = Text(
        "There is no open extended test called {name}: it is already abandoned.", name=name
    )
    if test.progress.complete:
        cause = Text(
            "There is no open extended test called {name}: it is already complete.", name=name
        )
    elif test.progress.over:
        cause = Text(
            "There is no open extended test called {name}: it has already failed.", name=name
        )
    raise Stale(joined(" ", [cause, Text("Start another with `/extended start`.")]))


def _require_room(ctx: Context, name: str | None) -> set[str]:
    """Refuse to open a test that would be one too many, or a namesake. Gives the names in use."""
    taken = {fold(test.name) for test in ongoing(ctx)}
    if len(taken) >= MAX_OPEN:
        raise Refusal(
            "A channel can have {n} open tests. End one with `/extended end`.", n=MAX_OPEN
        )
    if name and fold(name) in taken:
        raise Refusal(
            "{name} is already open here, and two open tests cannot share a name.",
            name=quoted(name),
        )
    return taken


def _with_skill(ctx: Context, test: Extended, skill: str) -> Extended:
    """A bare number is for everyone. Any other belongs to whoever it was typed for."""
    (who, _), field = prepare.read(ctx, test.rules, skill, EXTENDED, lookup.me(ctx))
    if field.dice:
        raise Refusal("Starting a test rolls nothing. Type `rolled` in `/extended roll` instead.")
    if field.fortune:
        raise Refusal("Starting a test rolls nothing. Type `fortune` in `/extended roll` instead.")
    if field.talents:
        raise Refusal("Starting a test rolls nothing. Name the talent in `/extended roll` instead.")
    test = replace(test, skill=write_field(replace(field, character="")))
    part = field.parts[0]
    named = bool(field.character)
    typed = part.value is not None
    if not (named or (typed and part.label and who.character_id)):
        return test
    ctx.typed_secret |= typed and not ctx.public.reads(who)
    return replace(test, roller=who, named=named)


def _forget_targets(ctx: Context, undone: SkillTest | Assist) -> None:
    """A number that was taken back is not offered to its roller again."""
    for roll in undone.rolls:
        target = roll.now.ask.targets[0]
        player = ctx.db.get(Player, roll.who.user_id)
        key = target_key(undone.channel_id, target.label)
        if player.targets.get(key) == target.value and not target.saved:
            kept = {other: value for other, value in player.targets.items() if other != key}
            ctx.db.put(replace(player, targets=kept))


def _set_abandoned(ctx: Context, test: Extended, abandoned: bool) -> Extended:
    """The latest cards say so too, since they are the ones that people see."""
    for record in (*latest_rolls(ctx, test, 1), ctx.db.record(test.last_roll)):
        if isinstance(record, SkillTest | Assist) and record.link:
            ctx.db.save(replace(record, link=replace(record.link, abandoned=abandoned)))
    return _save(ctx, replace(test, abandoned=abandoned, abandoned_by=ctx.id if abandoned else 0))


def _rolls(ctx: Context, test_id: int, start: int) -> list[SkillTest | Assist]:
    chain = ctx.db.chain(test_id, start)
    return [record for record in chain if isinstance(record, SkillTest | Assist)]


def _the_one(tests: list[Extended]) -> Extended:
    if not tests:
        raise Refusal("There is no open extended test here. Start one with `/extended start`.")
    if len(tests) > 1:
        raise Refusal(
            "Say which test in `name`: {names}.", names=listed(test.name for test in tests)
        )
    return tests[0]


def _lately_active(ctx: Context) -> list[Extended]:
    """The open tests, and the last to end too, if nothing was done in the others since."""

    def last_act(test: Extended) -> int:
        return max(test.id, test.abandoned_by, *(roll.id for roll in latest_rolls(ctx, test, 1)))

    tests = ongoing(ctx)
    latest = max(map(last_act, tests), default=0)
    return tests + [test for test in _last_ended(ctx) if last_act(test) > latest]


def _save(ctx: Context, test: Extended) -> Extended:
    ctx.db.save(test)
    channel = ctx.channel
    if test.waiting != (test.id in channel.extended):
        open = [id for id in channel.extended if id != test.id]
        ended = [id for id in channel.ended if id != test.id]
        if test.waiting:
            open.append(test.id)
        else:
            ended.append(test.id)
        ctx.db.put(replace(channel, extended=tuple(open), ended=tuple(ended[-_ENDED_KEPT:])))
    return test


def extended_tests(ctx: Context, typed: str, ended_too: bool) -> list[str]:
    found = every(ctx) if ended_too else ongoing(ctx)
    return best(typed, (test.name for test in found))
