"""Assisted tests, which people join by reacting or with a button."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.cogs.extended.actions import extended
from bot.cogs.health.actions import heal
from bot.core import lookup, prepare
from bot.core.context import Context, Stale, target_key
from bot.records.assist import Assist, Helper
from bot.records.extended import Extended
from bot.records.people import Who
from bot.records.rolling import Entrant
from bot.records.server import Player
from bot.store.unit_of_work import UnitOfWork
from rules.characters.sheet import Sheet
from rules.characters.skills import characteristic_behind, find
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text, Words
from rules.notation.field import ASSISTED, EXTENDED, HELPING, MAX_NOTE, Field, write_field
from rules.notation.parts import Part
from rules.rolls.assisted import compose, own_terms, shared_terms, takes_targets
from rules.rolls.fortune import is_promised
from rules.rolls.request import RollRequest, again, request
from rules.rolls.side import Side
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset

MAX_HELPERS = 300
_NAME_WORDS = 5


class Unready(Refusal):
    """Some helpers have no value yet. The roll can go on without them."""


def start(ctx: Context, skill: str, others: str | None, extended_name: str | None) -> Assist:
    test = extended.named(ctx, extended_name) if extended_name else None
    if test:
        extended.require_open(test)
        rules = test.rules
        (starter,) = prepare.ask(ctx, rules, skill, EXTENDED, set_for_all=test.asked.terms)
    else:
        rules = ctx.rules
        (starter,) = prepare.ask(ctx, rules, skill, ASSISTED)
    alone = compose(rules, starter.ask, [])
    record = Assist(
        **ctx.stamp(),
        rules=rules,
        scopes=tuple(ctx.place.scopes.values()),
        starter=replace(starter, ask=alone.rolls[0]),
        others=_read_others(ctx, rules, others, starter.ask.terms) if others else None,
        need=alone.need,
        extended_id=test.id if test else 0,
        extended_name=test.name if test else "",
        missing_permissions=ctx.place.cannot_react,
    )
    ctx.keep(record)
    return record


def shown_by(db: UnitOfWork, message_id: int) -> Assist | None:
    """The assisted test on that message, if people can still join it."""
    post = db.post(message_id)
    record = db.record(post.record_id) if post else None
    return record if isinstance(record, Assist) and record.waiting else None


def react(db: UnitOfWork, record: Assist, added: Iterable[Who], removed: Iterable[int]) -> None:
    """Note reactions that went, and then those that came."""
    helpers = _by_user(record)
    for user_id in removed:
        if user_id in helpers:
            helpers[user_id] = replace(
                helpers[user_id], reacted=False, left=False, carried_over=False
            )
    for person in added:
        if person.user_id in helpers:
            helpers[person.user_id] = replace(helpers[person.user_id], reacted=True)
        elif person.user_id != record.starter.who.user_id and len(helpers) < MAX_HELPERS:
            helpers[person.user_id] = replace(_untyped(db, record, person), reacted=True)
    _save_helpers(db, record, helpers)


def overrule_reaction(db: UnitOfWork, record: Assist, user_id: int) -> None:
    """Stop counting a reaction that is still on some card."""
    helpers = _by_user(record)
    if user_id in helpers:
        helpers[user_id] = replace(helpers[user_id], left=True, carried_over=False)
    _save_helpers(db, record, helpers)


def recount(db: UnitOfWork, record: Assist, reactors: list[Who]) -> None:
    """Match the helpers to a full list of those who are reacting now."""
    before = {helper.who.user_id for helper in record.helpers if helper.reacted}
    gone = before - {person.user_id for person in reactors}
    react(db, record, reactors, gone)


def joining(ctx: Context, record_id: int) -> tuple[Assist, str]:
    """The test, and what to fill the actor's form with."""
    record = _joinable(ctx, record_id)
    helper = _by_user(record).get(ctx.actor.id)
    if not takes_targets(record.rules):
        return record, helper.note if helper else ""
    if not (helper and helper.joined):
        helper = _untyped(ctx.db, record, ctx.person)
    if helper.ask is None:
        return record, ""
    own = own_terms(record.starter.ask.terms, helper.ask.terms)
    typed = replace(helper.ask.field, terms=own, fortune=is_promised(helper.ask))
    return record, write_field(typed, ctx.languages)


def join(ctx: Context, record_id: int, typed: str) -> Assist:
    record = _joinable(ctx, record_id)
    helpers = _by_user(record)
    helper = _untyped(ctx.db, record, ctx.person)
    if not takes_targets(record.rules):
        note = " ".join(typed.split())
        if len(note) > MAX_NOTE:
            raise Refusal(
                "A note can have {most} characters, and this has {n}.", most=MAX_NOTE, n=len(note)
            )
        helper = _noted(ctx, record, helper, note)
    elif typed.strip() or (helper.ask is None and record.everyone_rolls):
        helper = _typed(ctx, record, typed, helper.ask.field.parts if helper.ask else ())
    user_id = helper.who.user_id
    reacted = user_id in helpers and helpers[user_id].reacted
    helpers[user_id] = replace(helper, joined=True, reacted=reacted)
    return _save_helpers(ctx.db, record, helpers)


def leave(ctx: Context, record_id: int) -> Assist:
    """Take the actor out, and anyone whom they entered."""
    record = _open(ctx, record_id)
    if ctx.is_mine(record.starter.who):
        raise Refusal("You started this test, so you cannot leave it. Press Cancel to call it off.")
    leaving = {
        helper.who.user_id: replace(helper, joined=False, left=helper.reacted, carried_over=False)
        for helper in record.present
        if ctx.is_mine(helper.who) or (helper.by and ctx.is_mine(helper.by))
    }
    if not leaving:
        raise Refusal("You have not joined this test.")
    return _save_helpers(ctx.db, record, _by_user(record) | leaving)


def cancel(ctx: Context, record_id: int) -> Assist:
    refusal = Text("Only the person who started this, or a GM, can cancel it.")
    record = _led(ctx, record_id, refusal).called_off()
    ctx.keep(record)
    return record


def roll(ctx: Context, record_id: int, without_unready: bool) -> Assist:
    record = led(ctx, record_id)
    test = ctx.load(Extended, record.extended_id) if record.extended_id else None
    if test:
        extended.require_open(test)
    present = [_as_now(ctx, record, helper) for helper in record.present]
    if record.everyone_rolls and not without_unready:
        _require_ready(present)
    record = _rolled(ctx, record, present)
    if test:
        return extended.add(ctx, test, record)
    record = heal.noted(ctx, record)
    ctx.keep(record)
    return record


def _require_ready(helpers: list[Helper]) -> None:
    unready = [helper.who.name for helper in helpers if helper.ask is None]
    if unready:
        raise Unready(
            "There is no target yet for {names}. They can press Join and type one, or you can go "
            "on without them.",
            names=listed(unready, "and"),
        )


def _rolled(ctx: Context, record: Assist, present: list[Helper]) -> Assist:
    """The test with its dice thrown. Only those who did not roll remain as its `helpers`."""
    rules = record.rules
    starter = prepare.as_now(ctx, rules, record.starter)
    behind = characteristic_behind(lookup.roller(ctx, starter.who).sheet, _label(record))
    group = compose(rules, starter.ask, [helper.ask for helper in present], behind)
    by = record.who.acting_for(starter.who).get(0)
    everyone = [Helper(starter.who, starter.ask, starter.dice, starter.ask.note, by=by), *present]
    if record.everyone_rolls:
        rolling = [helper for helper in everyone if helper.ask]
    else:
        rolling = [everyone[group.leader]]
    rolls = tuple(
        prepare.roll(ctx, rules, Entrant(helper.who, ask, helper.dice), maker=helper.by)
        for helper, ask in zip(rolling, group.rolls, strict=True)
    )
    bystanders = (replace(helper, joined=True) for helper in everyone if helper not in rolling)
    return replace(record, rolls=rolls, helpers=tuple(bystanders), extended_name="")


def led(ctx: Context, record_id: int) -> Assist:
    """An open test that the actor may roll."""
    return _led(ctx, record_id, Text("Only the person who started this, or a GM, can roll it."))


def _led(ctx: Context, record_id: int, refusal: Words) -> Assist:
    record = _open(ctx, record_id)
    if not ctx.is_mine(record.starter.who):
        ctx.require_starter(record, refusal)
    return record


def _as_now(ctx: Context, record: Assist, helper: Helper) -> Helper:
    if not helper.joined:
        # Someone may have saved a character since they reacted.
        helper = _untyped(ctx.db, record, helper.who)
    if helper.ask is None:
        return helper
    entrant = prepare.as_now(ctx, record.rules, Entrant(helper.who, helper.ask))
    return replace(helper, ask=entrant.ask)


def _read_others(ctx: Context, rules: Ruleset, text: str, starter: Terms) -> RollRequest:
    """Anyone may roll this number in the open, so it cannot be a character's."""
    _, field = prepare.read(ctx, rules, text, HELPING, lookup.me(ctx))
    value = field.parts[0].value
    if value is None or field.dice or field.character:
        raise Refusal("`others` is a target, such as `35`, and {text} is not.", text=quoted(text))
    terms = shared_terms(starter, field.terms)
    return request(rules, Side(Sheet()), Field((Part("", value),), terms))


def _noted(ctx: Context, record: Assist, helper: Helper, note: str) -> Helper:
    """A note that begins with one of the actor's characters, as in `Otto climb`, enters them."""
    words = note.split()
    for size in range(min(len(words), _NAME_WORDS), 0, -1):
        who = lookup.spelt_out(ctx, " ".join(words[:size]))
        if who and ctx.controls(who):
            _require_room(record, who)
            by = None if ctx.is_mine(who) else ctx.person
            return Helper(who, note=" ".join(words[size:]), by=by)
    return replace(helper, note=note)


def _typed(ctx: Context, record: Assist, typed: str, implied: tuple[Part, ...]) -> Helper:
    playing = lookup.playing(ctx.db, record.scopes, ctx.person)
    roller, field = prepare.read(ctx, record.rules, typed, HELPING, playing, implied)
    _require_room(record, roller.who)
    field = replace(field, terms=shared_terms(record.starter.ask.terms, field.terms))
    (entrant,) = prepare.enter(ctx, record.rules, field, roller, use=HELPING)
    target = entrant.ask.targets[0]
    mine = ctx.is_mine(roller.who)
    if mine and not (target.saved or roller.who.npc):
        ctx.remember_target(target.label or _label(record), target.value)
    return Helper(roller.who, entrant.ask, entrant.dice, by=None if mine else ctx.person)


def _label(record: Assist) -> str:
    return record.starter.ask.targets[0].label


def _by_user(record: Assist) -> dict[int, Helper]:
    return {helper.who.user_id: helper for helper in record.helpers}


def _untyped(db: UnitOfWork, record: Assist, person: Who) -> Helper:
    """A helper at their character's skill, else at what they last typed for it, else `others`."""
    who, sheet = lookup.playing(db, record.scopes, person)
    if not takes_targets(record.rules):
        return Helper(who)
    label = _label(record)
    last = db.get(Player, person.user_id).targets.get(target_key(record.channel_id, label))
    if find(sheet, label):
        part = Part(label)
    elif last is not None:
        part = Part("", last)
    elif record.others:
        return Helper(who, again(record.rules, sheet, record.others))
    else:
        return Helper(who)
    terms = shared_terms(record.starter.ask.terms, Terms())
    return Helper(who, request(record.rules, Side(sheet), Field((part,), terms)))


def _save_helpers(db: UnitOfWork, record: Assist, helpers: dict[int, Helper]) -> Assist:
    staying = tuple(helper for helper in helpers.values() if helper.present or helper.reacted)
    if staying != record.helpers:
        record = replace(record, helpers=staying, changes=record.changes + 1)
        db.save(record)
    return record


def _open(ctx: Context, record_id: int) -> Assist:
    record = ctx.load(Assist, record_id)
    if record.cancelled:
        raise Stale("This test has already been cancelled. Start another with `/assist`.")
    if record.rolls:
        raise Stale("This test has already been rolled. Start another with `/assist`.")
    return record


def _joinable(ctx: Context, record_id: int) -> Assist:
    record = _open(ctx, record_id)
    if ctx.is_mine(record.starter.who):
        raise Refusal("You are in this test already. Press Roll once your helpers have joined.")
    _require_room(record, ctx.person)
    return record


def _require_room(record: Assist, who: Who) -> None:
    """Each player has one place, whichever of their characters takes it."""
    if who.user_id == record.starter.who.user_id:
        raise Refusal("The player of {name} is in this test already.", name=quoted(who.name))
    if len(record.helpers) >= MAX_HELPERS and who.user_id not in _by_user(record):
        raise Refusal("This test has {n} helpers, which is the limit.", n=MAX_HELPERS)
