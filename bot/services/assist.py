"""Assisted tests, which people join by reacting or with a button."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.records.assist import Assist, Helper
from bot.records.extended import Extended
from bot.records.people import Who
from bot.records.rolling import Entrant
from bot.records.server import Player
from bot.services import extended, lookup, prepare
from bot.services.context import Context, Stale, target_key
from bot.store.unit_of_work import UnitOfWork
from rules.assisted import helpers_allowed, shared_terms
from rules.check import Terms
from rules.notation.field import ASSISTED, EXTENDED, HELPING, MAX_NOTE, read_field
from rules.refusal import Refusal, listed, quoted
from rules.roll import RollRequest
from rules.ruleset import Ruleset
from rules.skills import Target, characteristic_behind, find

MAX_HELPERS = 300


class Unready(Refusal):
    """Some helpers have no value yet. The roll can go on without them."""


def start(ctx: Context, skill: str, others: str | None, extended_name: str | None) -> Assist:
    test = extended.named(ctx, extended_name) if extended_name else None
    if test:
        extended.require_open(test)
    rules = test.rules if test else ctx.rules
    (starter,) = prepare.ask(ctx, rules, skill, EXTENDED if test else ASSISTED)
    need = starter.ask.terms.need
    if rules.assistance == "everyone-rolls":
        starter = replace(
            starter, ask=replace(starter.ask, terms=replace(starter.ask.terms, need=0))
        )
    record = Assist(
        **ctx.stamp(),
        rules=rules,
        scopes=tuple(ctx.place.scopes.values()),
        starter=starter,
        others=_read_others(rules, others, starter.ask.terms) if others else None,
        need=need,
        extended_id=test.id if test else 0,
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
    """Note reactions that came and went. Hearing of one twice changes nothing."""
    helpers = _by_user(record)
    for user_id in removed:
        if user_id in helpers:
            helpers[user_id] = replace(helpers[user_id], reacted=False, left=False)
    for person in added:
        if person.user_id in helpers:
            helpers[person.user_id] = replace(helpers[person.user_id], reacted=True)
        elif person.user_id != record.starter.who.user_id and len(helpers) < MAX_HELPERS:
            helpers[person.user_id] = replace(_untyped(db, record, person), reacted=True)
    _seat(db, record, helpers)


def recount(db: UnitOfWork, record: Assist, reactors: list[Who]) -> None:
    """Match the helpers to a full list of those who are reacting now."""
    gone = _by_user(record).keys() - {person.user_id for person in reactors}
    react(db, record, reactors, gone)


def joining(ctx: Context, record_id: int) -> tuple[Assist, str]:
    """The test, and what to fill the actor's form with."""
    record = _joinable(ctx, record_id)
    helper = _by_user(record).get(ctx.actor.id)
    if not record.everyone_rolls:
        return record, helper.note if helper else ""
    known = (helper if helper and helper.joined else _untyped(ctx.db, record, ctx.person)).ask
    return record, str(known.targets[0].value) if known else ""


def join(ctx: Context, record_id: int, typed: str) -> Assist:
    record = _joinable(ctx, record_id)
    helpers = _by_user(record)
    helper = _untyped(ctx.db, record, ctx.person)
    if not record.everyone_rolls:
        helper = replace(helper, note=" ".join(typed.split())[:MAX_NOTE])
    elif typed.strip() or helper.ask is None:
        roller = lookup.playing(ctx.db, record.scopes, ctx.person)
        field = read_field(record.rules, typed, HELPING)
        field = replace(field, terms=shared_terms(record.starter.ask.terms, field.terms))
        (entrant,) = prepare.enter(ctx, record.rules, field, roller)
        helper = Helper(entrant.who, entrant.ask, entrant.dice)
        target = entrant.ask.targets[0]
        if not (target.saved or entrant.who.npc):
            ctx.remember_target(target.label or _label(record), target.value)
    reacted = ctx.actor.id in helpers and helpers[ctx.actor.id].reacted
    helpers[ctx.actor.id] = replace(helper, joined=True, reacted=reacted)
    return _seat(ctx.db, record, helpers)


def leave(ctx: Context, record_id: int) -> Assist:
    record = _open(ctx, record_id)
    helpers = _by_user(record)
    helper = helpers.get(ctx.actor.id)
    if ctx.is_mine(record.starter.who):
        raise Refusal("You started this test, so you cannot leave it. Press Cancel to call it off.")
    if helper is None or not helper.present:
        raise Refusal("You have not joined this test.")
    helpers[ctx.actor.id] = replace(helper, joined=False, left=helper.reacted)
    return _seat(ctx.db, record, helpers)


def cancel(ctx: Context, record_id: int) -> Assist:
    record = replace(led(ctx, record_id, "cancel it"), cancelled=True)
    ctx.keep(record)
    return record


def roll(ctx: Context, record_id: int, without_unready: bool) -> Assist:
    record = led(ctx, record_id, "roll it")
    test = ctx.load(Extended, record.extended_id) if record.extended_id else None
    if test:
        extended.require_open(test)
    # Someone may have saved a character since they reacted.
    present = [h if h.joined else _untyped(ctx.db, record, h.who) for h in record.present]
    entrants = [record.starter]
    if record.everyone_rolls:
        unready = [helper.who.name for helper in present if helper.ask is None]
        if unready and not without_unready:
            raise Unready(
                f"There is no target yet for {listed(unready, 'and')}. They can press Join and "
                "type one, or you can go on without them."
            )
        entrants += [Entrant(h.who, h.ask, h.dice) for h in present if h.ask]
    else:
        sheet = lookup.roller(ctx.db, record.starter.who).sheet
        count = helpers_allowed(len(present), characteristic_behind(sheet, _label(record)))
        entrants = [replace(record.starter, ask=replace(record.starter.ask, helpers=count))]
    rolls = tuple(prepare.roll(ctx, record.rules, entrant) for entrant in entrants)
    bystanders = (replace(h, joined=True) for h in present if not (record.everyone_rolls and h.ask))
    record = replace(record, rolls=rolls, helpers=tuple(bystanders))
    if test:
        return extended.add(ctx, test, record)
    ctx.keep(record)
    return record


def led(ctx: Context, record_id: int, to: str) -> Assist:
    """An open test that the actor may roll or cancel."""
    record = _open(ctx, record_id)
    if not ctx.is_mine(record.starter.who):
        ctx.require_starter(record, f"Only the person who started this, or a GM, can {to}.")
    return record


def _read_others(rules: Ruleset, text: str, starter: Terms) -> RollRequest:
    field = read_field(rules, text, HELPING)
    if field.parts[0].value is None or field.dice:
        raise Refusal(f"`others` is a target, such as `35`, and {quoted(text)} is not.")
    return RollRequest((Target(field.parts[0].value),), shared_terms(starter, field.terms))


def _label(record: Assist) -> str:
    return record.starter.ask.targets[0].label


def _by_user(record: Assist) -> dict[int, Helper]:
    return {helper.who.user_id: helper for helper in record.helpers}


def _untyped(db: UnitOfWork, record: Assist, person: Who) -> Helper:
    """A helper at their character's value, else their last under this label, else `others`."""
    who, sheet = lookup.playing(db, record.scopes, person)
    if not record.everyone_rolls:
        return Helper(who)
    label = _label(record)
    last = db.get(Player, person.user_id).targets.get(target_key(record.channel_id, label))
    target = find(sheet, label) or (None if last is None else Target(last))
    if target is None:
        return Helper(who, record.others)
    return Helper(who, RollRequest((target,), shared_terms(record.starter.ask.terms, Terms())))


def _seat(db: UnitOfWork, record: Assist, helpers: dict[int, Helper]) -> Assist:
    seated = tuple(helper for helper in helpers.values() if helper.joined or helper.reacted)
    if seated != record.helpers:
        record = replace(record, helpers=seated, changes=record.changes + 1)
        db.save(record)
    return record


def _open(ctx: Context, record_id: int) -> Assist:
    record = ctx.load(Assist, record_id)
    if not record.waiting:
        fate = "cancelled" if record.cancelled else "rolled"
        raise Stale(f"This test has already been {fate}. Start another with `/assist`.")
    return record


def _joinable(ctx: Context, record_id: int) -> Assist:
    record = _open(ctx, record_id)
    if ctx.is_mine(record.starter.who):
        raise Refusal("You are in this test already. Press Roll once your helpers have joined.")
    if len(record.helpers) >= MAX_HELPERS and ctx.actor.id not in _by_user(record):
        raise Refusal(f"This test has {MAX_HELPERS} helpers, which is the limit.")
    return record
