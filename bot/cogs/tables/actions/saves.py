"""Saving, replacing and deleting a group's own tables, which only its GMs may do."""

from msgspec.structs import replace

from bot.cogs.tables.actions import tables
from bot.core.context import Context
from bot.records.tables import Entry
from rules.language.names import tidy
from rules.language.refusal import Refusal, quoted
from rules.language.text import Number, Text
from rules.notation.tables.keys import PURPOSES, key_of
from rules.notation.tables.reading import Reading
from rules.notation.tables.table import Table

MAX_TABLES = 200
MAX_SERVER_TEXT = 5_000_000


def check_import(ctx: Context, name: str) -> str:
    """The name as it will be saved."""
    ctx.require_gm(Text("Only a GM can import a table."))
    return tidy("".join(char if char.isprintable() else " " for char in name))


def save(ctx: Context, name: str, reading: Reading) -> tuple[Entry, Entry | None]:
    """The new table and the one that it replaced, which is kept until it is replaced again.

    A GM of only a channel or a category saves for that, and leaves the server's table as it is.
    """
    name = check_import(ctx, name)
    table = reading.table
    here = tables.in_use(ctx)
    namesake = tables.called(name, list(here.values()))
    old = namesake if namesake and tables.manages(ctx, namesake.scope_id) else None
    key = namesake.key if namesake else key_of(name)
    # A name or a file can say what it is for, such as Fumbles. A table that stands in for another
    # must keep that one's key.
    stands_in = namesake is not None and old is None
    for purpose in (key_of(name), key_of(reading.notes.key)):
        is_free = purpose in PURPOSES and purpose not in here
        if is_free and key not in PURPOSES and not stands_in:
            key = purpose
    new = Entry(
        id=ctx.id,
        scope_id=old.scope_id if old else _widest_scope(ctx),
        key=key,
        name=name,
        die=table.die,
        length=len(table.rows),
        size=table.size,
        gms_only=bool(old and old.gms_only),
    )
    _check_room(ctx, new, old)
    if old:
        _drop_earlier(ctx, old)
        ctx.db.tables.save(replace(old, replaced_by=new.id), ctx.db.tables.load(old))
    ctx.db.tables.save(new, table)
    return new, old


def undo(ctx: Context, id: int) -> tuple[Entry, Table]:
    """The table that is back in use, and the one that it took the place of."""
    new = managed(ctx, id)
    old = _earlier(ctx, new)
    if old is None:
        raise Refusal("The table that this one replaced is no longer stored.")
    back = replace(old, replaced_by=0, gms_only=new.gms_only)
    _check_room(ctx, back, new)
    ctx.db.tables.save(back, ctx.db.tables.load(old))
    ctx.db.tables.drop(new)
    return back, ctx.db.tables.load(new)


def restrict(ctx: Context, id: int, gms_only: bool) -> Entry:
    entry = replace(managed(ctx, id), gms_only=gms_only)
    ctx.db.tables.save(entry, ctx.db.tables.load(entry))
    return entry


def elsewhere(ctx: Context) -> list[Entry]:
    """Other channels' tables, for a GM of the server, who must be able to make room."""
    if not tables.manages(ctx, ctx.place.server_id):
        return []
    here = ctx.place.scopes.values()
    return [
        entry
        for entry in ctx.db.tables.entries()
        if not (entry.replaced_by or entry.scope_id in here)
    ]


def to_delete(ctx: Context, name: str | None) -> Entry:
    ctx.require_gm(Text("Only a GM can delete a table."))
    if name is None:
        raise Refusal("Say which table, in `name`. `/table show` lists them.")
    return managed(ctx, tables.named(name, tables.readable(ctx) + elsewhere(ctx)).id)


def delete(ctx: Context, id: int) -> Entry:
    entry = managed(ctx, id)
    _drop_earlier(ctx, entry)
    ctx.db.tables.drop(entry)
    return entry


def managed(ctx: Context, id: int) -> Entry:
    entry = tables.with_id(id, ctx.db.tables.entries())
    if not tables.manages(ctx, entry.scope_id):
        raise Refusal(
            "Only a GM of everywhere that {name} is used can change it. A GM of this channel can "
            "import one of that name to use here instead.",
            name=quoted(entry.name),
        )
    return entry


def _widest_scope(ctx: Context) -> int:
    """The widest scope here of which the actor is a named GM, or else the server."""
    for scope_id in ctx.place.scopes.values():
        if scope_id in ctx.viewer.gm_of:
            return scope_id
    return ctx.place.server_id


def _earlier(ctx: Context, entry: Entry) -> Entry | None:
    return next((other for other in ctx.db.tables.entries() if other.replaced_by == entry.id), None)


def _drop_earlier(ctx: Context, entry: Entry) -> None:
    if earlier := _earlier(ctx, entry):
        ctx.db.tables.drop(earlier)


def _check_room(ctx: Context, new: Entry, old: Entry | None) -> None:
    kept = [
        new,
        *(entry for entry in ctx.db.tables.entries() if not entry.replaced_by and entry != old),
    ]
    if len(kept) > MAX_TABLES or sum(entry.size for entry in kept) > MAX_SERVER_TEXT:
        raise Refusal(
            "A server can have {tables} tables, with {characters} characters in all. Make room "
            "with `/table delete`.",
            tables=MAX_TABLES,
            characters=Number(MAX_SERVER_TEXT),
        )
