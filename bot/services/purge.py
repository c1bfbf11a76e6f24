"""Deleting the data of a server that the bot has left, a page at a time."""

from collections.abc import Callable

from bot.store import servers
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork

_PAGE = 100


async def purge(store: Store, server_id: int, still_gone: Callable[[int], bool]) -> None:
    while still_gone(server_id):
        if not await store.run(server_id, _purge_some, user_id=server_id):
            await servers.drop_server(store.engine, server_id)
            await store.scrub()
            return


def _purge_some(db: UnitOfWork) -> bool:
    # The documents go first, since a channel's document points at records.
    db.drop_documents()
    for entry in db.tables.entries():
        db.tables.drop(entry)
    page = db.any_records(_PAGE)
    db.erase(page)
    return bool(page)
