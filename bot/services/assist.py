"""Assisted tests, which people join by reacting or with a button."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.records.contests import Assist, Entrant, Helper
from bot.records.people import Who
from bot.records.server import Player
from bot.records.tests import Extended
from bot.services import asking, cast, extended
from bot.services.table import Stale, Table, target_key
from bot.store.ledger import Ledger
from rules.assisted import helpers_allowed, shared_terms
from rules.check import Terms
from rules.notation.field import ASSISTED, EXTENDED, HELPING, MAX_NOTE, read_field
from rules.refusal import Refusal, listed, quoted
from rules.roll import Ask
from rules.ruleset import Ruleset
from rules.skills import Target, characteristic_behind, find

MAX_HELPERS = 300


class Unready(Refusal):
    """Some helpers have no value yet. The roll can go on without them."""


def start(table: Table, skill: str, others: str | None, extended_name: str | None) -> Assist:
    test = extended.named(table, extended_name) if extended_name else None
    if test:
        extended.require_open(test)
    rules = test.rules if test else table.rules
    (starter,) = asking.ask(table, rules, skill, EXTENDED if test else ASSISTED)
    need = starter.ask.terms.need
    if rules.assistance == "everyone-rolls":
        starter = replace(
            starter, ask=replace(starter.ask, terms=replace(starter.ask.terms, need=0))
        )
    record = Assist(
        **table.stamp(),
        rules=rules,
        scopes=tuple(table.place.scopes.values()),
        starter=starter,
        others=_read_others(rules, others, starter.ask.terms) if others else None,
        need=need,
        extended_id=test.id if test else 0,
        missing_permissions=table.place.cannot_react,
    )
    table.keep(record)
    return record


def shown_by(ledger: Ledger, message_id: int) -> Assist | None:
    """The assisted test on that message, if people can still join it."""
    post = ledger.post(message_id)
    record = ledger.record(post.record_id) if post else None
    return record if isinstance(record, Assist) and record.waiting else None


def react(ledger: Ledger, record: Assist, added: Iterable[Who], removed: Iterable[int]) -> None:
    """Note reactions that came and went. Hearing of one twice changes nothing."""
    helpers = _by_user(record)
    for user_id in removed:
        if user_id in helpers:
            helpers[user_id] = replace(helpers[user_id], reacted=False, left=False)
    for person in added:
        if person.user_id in helpers:
            helpers[person.user_id] = replace(helpers[person.user_id], reacted=True)
        elif person.user_id != record.starter.who.user_id and len(helpers) < MAX_HELPERS:
            helpers[person.user_id] = replace(_untyped(ledger, record, person), reacted=True)
    _seat(ledger, record, helpers)


def recount(ledger: Ledger, record: Assist, reactors: list[Who]) -> None:
    """Match the helpers to a full list of those who are reacting now."""
    gone = _by_user(record).keys() - {person.user_id for person in reactors}
    react(ledger, record, reactors, gone)


def joining(table: Table, record_id: int) -> tuple[Assist, str]:
    """The test, and what to fill the actor's form with."""
    record = _joinable(table, record_id)
    helper = _by_user(record).get(table.actor.id)
    if not record.everyone_rolls:
        return record, helper.note if helper else ""
    known = (
        helper if helper and helper.joined else _untyped(table.ledger, record, table.person)
    ).ask
    return record, str(known.targets[0].value) if known else ""


def join(table: Table, record_id: int, typed: str) -> Assist:
    record = _joinable(table, record_id)
    helpers = _by_user(record)
    helper = _untyped(table.ledger, record, table.person)
    if not record.everyone_rolls:
        helper = replace(helper, note=" ".join(typed.split())[:MAX_NOTE])
    elif typed.strip() or helper.ask is None:
        figure = cast.playing(table.ledger, record.scopes, table.person)
        field = read_field(record.rules, typed, HELPING)
        field = replace(field, terms=shared_terms(record.starter.ask.terms, field.terms))
        (entrant,) = asking.enter(table, record.rules, field, figure)
        helper = Helper(entrant.who, entrant.ask, entrant.dice)
        target = entrant.ask.targets[0]
        if not (target.saved or entrant.who.npc):
            table.remember_target(target.label or _label(record), target.value)
    reacted = table.actor.id in helpers and helpers[table.actor.id].reacted
    helpers[table.actor.id] = replace(helper, joined=True, reacted=reacted)
    return _seat(table.ledger, record, helpers)


def leave(table: Table, record_id: int) -> Assist:
    record = _open(table, record_id)
    helpers = _by_user(record)
    helper = helpers.get(table.actor.id)
    if table.is_mine(record.starter.who):
        raise Refusal("You started this test, so you cannot leave it. Press Cancel to call it off.")
    if helper is None or not helper.present:
        raise Refusal("You have not joined this test.")
    helpers[table.actor.id] = replace(helper, joined=False, left=helper.reacted)
    return _seat(table.ledger, record, helpers)


def cancel(table: Table, record_id: int) -> Assist:
    record = replace(led(table, record_id, "cancel it"), cancelled=True)
    table.keep(record)
    return record


def roll(table: Table, record_id: int, without_unready: bool) -> Assist:
    record = led(table, record_id, "roll it")
    test = table.load(Extended, record.extended_id) if record.extended_id else None
    if test:
        extended.require_open(test)
    # Someone may have saved a character since they reacted.
    present = [h if h.joined else _untyped(table.ledger, record, h.who) for h in record.present]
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
        sheet = cast.figure(table.ledger, record.starter.who).sheet
        count = helpers_allowed(len(present), characteristic_behind(sheet, _label(record)))
        entrants = [replace(record.starter, ask=replace(record.starter.ask, helpers=count))]
    rolls = tuple(asking.roll(table, record.rules, entrant) for entrant in entrants)
    bystanders = (replace(h, joined=True) for h in present if not (record.everyone_rolls and h.ask))
    record = replace(record, rolls=rolls, helpers=tuple(bystanders))
    if test:
        return extended.add(table, test, record)
    table.keep(record)
    return record


def led(table: Table, record_id: int, to: str) -> Assist:
    """An open test that the actor may roll or cancel."""
    record = _open(table, record_id)
    if not table.is_mine(record.starter.who):
        table.require_starter(record, to)
    return record


def _read_others(rules: Ruleset, text: str, starter: Terms) -> Ask:
    field = read_field(rules, text, HELPING)
    if field.parts[0].value is None or field.dice:
        raise Refusal(f"`others` is a target, such as `35`, and {quoted(text)} is not.")
    return Ask((Target(field.parts[0].value),), shared_terms(starter, field.terms))


def _label(record: Assist) -> str:
    return record.starter.ask.targets[0].label


def _by_user(record: Assist) -> dict[int, Helper]:
    return {helper.who.user_id: helper for helper in record.helpers}


def _untyped(ledger: Ledger, record: Assist, person: Who) -> Helper:
    """A helper at their character's value, else their last under this label, else `others`."""
    who, sheet = cast.playing(ledger, record.scopes, person)
    if not record.everyone_rolls:
        return Helper(who)
    label = _label(record)
    last = ledger.get(Player, person.user_id).targets.get(target_key(record.channel_id, label))
    target = find(sheet, label) or (None if last is None else Target(last))
    if target is None:
        return Helper(who, record.others)
    return Helper(who, Ask((target,), shared_terms(record.starter.ask.terms, Terms())))


def _seat(ledger: Ledger, record: Assist, helpers: dict[int, Helper]) -> Assist:
    seated = tuple(helper for helper in helpers.values() if helper.joined or helper.reacted)
    if seated != record.helpers:
        record = replace(record, helpers=seated, changes=record.changes + 1)
        ledger.save(record)
    return record


def _open(table: Table, record_id: int) -> Assist:
    record = table.load(Assist, record_id)
    if not record.waiting:
        fate = "cancelled" if record.cancelled else "rolled"
        raise Stale(f"This test has already been {fate}. Start another with `/assist`.")
    return record


def _joinable(table: Table, record_id: int) -> Assist:
    record = _open(table, record_id)
    if table.is_mine(record.starter.who):
        raise Refusal("You are in this test already. Press Roll once your helpers have joined.")
    if len(record.helpers) >= MAX_HELPERS and table.actor.id not in _by_user(record):
        raise Refusal(f"This test has {MAX_HELPERS} helpers, which is the limit.")
    return record
