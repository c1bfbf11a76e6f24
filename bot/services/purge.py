"""Deleting the data of a server that the bot has left, a page at a time."""

from collections.abc import Callable

from bot.store import upkeep
from bot.store.ledger import Ledger
from bot.store.rows import KINDS
from bot.store.store import Store

_PAGE = 100


async def purge(store: Store, server_id: int, still_gone: Callable[[int], bool]) -> None:
    while still_gone(server_id):
        if not await store.run(server_id, _purge_some, user_id=server_id):
            await upkeep.drop_server(store.engine, server_id)
            return


def _purge_some(ledger: Ledger) -> bool:
    # The documents go first, since a channel's document points at records.
    for kind in KINDS.values():
        for document in list(ledger.all(kind).values()):
            ledger.drop(document)
    page = ledger.any_records(_PAGE)
    ledger.erase(page)
    return bool(page)
