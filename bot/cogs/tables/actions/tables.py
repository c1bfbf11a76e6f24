"""Finding a group's own tables, and rolling on them."""

from msgspec.structs import replace

from bot.core import taps
from bot.core.context import Context
from bot.records.dues import Answer
from bot.records.server import Scope
from bot.records.tables import Entry, TableRoll
from rules.combat.dues import Due
from rules.language.names import fold, only
from rules.language.refusal import Refusal, nearest, quoted
from rules.language.text import Number, Text, joined
from rules.notation.expressions import roll_expression
from rules.notation.expressions.reading import read
from rules.notation.expressions.vetting import span
from rules.notation.tables.dice import die_on_cards
from rules.notation.tables.effects import read_effects
from rules.notation.tables.keys import key_of

MAX_MODIFIER = 10_000


def answer(ctx: Context, due: Due, thrown: int = 0) -> Answer:
    """Roll a due with its table's own die, or with the rules' die if there is no table here.

    `thrown` is that roll, if it was needed sooner.
    """
    entry = in_use(ctx).get(due.table)
    keep = min if due.lowest_of > 1 else max
    throws = range(max(due.lowest_of, due.highest_of))
    if entry is None:
        return Answer(due, thrown or keep(ctx.dice(due.sides) for _ in throws))
    table = ctx.db.tables.load(entry)
    die = die_on_cards(table)
    total = thrown or keep(roll_expression(die, ctx.dice).throws[0].total for _ in throws)
    _, highest = span(read(die)[0][0])
    row = table.text_at(total + due.modifier)
    return Answer(replace(due, sides=highest), total, row, effects=read_effects(row))


def in_use(ctx: Context) -> dict[str, Entry]:
    """The tables of this place, by key. A channel's own stands in for the server's."""
    every = [entry for entry in ctx.db.tables.entries() if not entry.replaced_by]
    scopes = ctx.place.scopes.values()
    return {entry.key: entry for id in scopes for entry in every if entry.scope_id == id}


def manages(ctx: Context, scope_id: int) -> bool:
    """Whether the actor is a GM of the whole of a scope, and not only of a part of it."""
    here = list(ctx.place.scopes.values())
    around = here[: here.index(scope_id) + 1] if scope_id in here else here[:1]
    if not ctx.viewer.gm_of.isdisjoint(around):
        return True
    scopes = (ctx.db.get(Scope, id) for id in around)
    return ctx.actor.manager and not any(scope.gm_users or scope.gm_roles for scope in scopes)


def readable(ctx: Context) -> list[Entry]:
    """The tables here that the actor may read and roll on, by name."""
    found = (
        entry
        for entry in in_use(ctx).values()
        if not entry.gms_only or manages(ctx, entry.scope_id)
    )
    return sorted(found, key=lambda entry: fold(entry.name))


def called(name: str, entries: list[Entry]) -> Entry | None:
    """The table with this very name, or else with the key that it means."""
    folded = fold(name)
    key = key_of(name)
    by_name = [entry for entry in entries if fold(entry.name) == folded]
    by_key = [entry for entry in entries if entry.key == key]
    return next(iter(by_name or by_key), None)


def named(name: str, entries: list[Entry]) -> Entry:
    if entry := called(name, entries) or only(name, entries, lambda entry: entry.name):
        return entry
    missing = Text("There is no table called {name} here.", name=quoted(name))
    advice = Text(" `/table show` lists them, and a GM adds one with `/table import`.")
    raise Refusal(joined("", [missing, nearest(name, (other.name for other in entries)) or advice]))


def with_id(id: int, entries: list[Entry]) -> Entry:
    """The very table that a button was made for."""
    for entry in entries:
        if entry.id == id and not entry.replaced_by:
            return entry
    raise Refusal("That table has been replaced or deleted since. See `/table show`.")


def suggested(typed: str, entries: list[Entry]) -> list[str]:
    part = fold(typed)
    key = key_of(typed)
    return [
        entry.name for entry in entries if part in fold(entry.name) or entry.key.startswith(key)
    ]


def roll(ctx: Context, name: str, modifier: int, secret: bool) -> TableRoll:
    if abs(modifier) > MAX_MODIFIER:
        raise Refusal("A modifier can be up to {most} either way.", most=Number(MAX_MODIFIER))
    return _roll(ctx, named(name, readable(ctx)), modifier, secret)


def again(ctx: Context, record_id: int) -> TableRoll:
    old = ctx.load(TableRoll, record_id)
    ctx.require_starter(old, Text("Only the person who started this, or a GM, can roll it again."))
    entry = next((table for table in readable(ctx) if table.key == old.key), None)
    if entry is None:
        raise Refusal("There is no table called {name} here.", name=quoted(old.name))
    taps.once(ctx, f"again {record_id}")
    return _roll(ctx, entry, old.modifier, old.secret)


def _roll(ctx: Context, entry: Entry, modifier: int, secret: bool) -> TableRoll:
    table = ctx.db.tables.load(entry)
    thrown = roll_expression(table.die, ctx.dice)
    total = thrown.throws[0].total + modifier
    record = TableRoll(
        **ctx.stamp(secret),
        roll=thrown,
        key=entry.key,
        name=entry.name,
        text=table.text_at(total),
        read_at=table.clamped(total),
        modifier=modifier,
        effects=read_effects(table.text_at(total)),
    )
    ctx.keep(record)
    return record
