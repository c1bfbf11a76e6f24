"""Deleting the data of a server that the bot has left, a page at a time."""

from collections.abc import Callable

from bot.records.server import Character
from bot.store import servers
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork

_PAGE = 100
_CHARACTERS = 10


async def purge(store: Store, server_id: int, still_gone: Callable[[int], bool]) -> None:
    while still_gone(server_id):
        if not await store.run(server_id, _purge_some, user_id=server_id):
            await servers.drop_server(store.engine, server_id)
            await store.scrub()
            return


def _purge_some(db: UnitOfWork) -> bool:
    # Each character has a timeline, which goes with it.
    characters = db.all(Character).among(listing.id for listing in db.listings()[:_CHARACTERS])
    for character in characters.values():
        db.drop(character)
    if characters:
        return True
    # The documents go before the records, since a channel's document points at some.
    db.drop_documents()
    for entry in db.tables.entries():
        db.tables.drop(entry)
    page = db.any_records(_PAGE)
    db.erase(page)
    return bool(page)
