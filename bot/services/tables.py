"""Finding a group's own tables, and rolling on them."""

from bot.records.tables import Entry
from bot.services.context import Context


def row_for(ctx: Context, key: str, total: int) -> str | None:
    """The plain text for a total, which is empty in a gap. None if there is no such table here."""
    entry = in_use(ctx).get(key)
    if entry is None:
        return None
    return " / ".join(row.text for row in ctx.db.tables.load(entry).rows_at(total))


def in_use(ctx: Context) -> dict[str, Entry]:
    """The tables of this place, by key. A channel's own stands in for the server's."""
    every = [entry for entry in ctx.db.tables.entries() if not entry.replaced]
    scopes = ctx.place.scopes.values()
    return {entry.key: entry for id in scopes for entry in every if entry.scope_id == id}
