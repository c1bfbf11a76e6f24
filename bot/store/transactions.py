"""Reaching the database from a batch, whose jobs are ordinary functions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import connect_directly, sqlite_file

Runner = Callable[[Callable[[], Any]], Awaitable[Any]]


class Transaction(NamedTuple):
    """Work on the `connection` goes through `run`, or `wait` if a lock or the disk may delay it."""

    connection: Connection
    run: Runner
    wait: Runner


class Transactions:
    """On SQLite only the waiting is done in a thread. The rest takes less than handing it over."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._direct = connect_directly(engine.url) if sqlite_file(engine.url) else None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Transaction]:
        if self._direct:
            with self._direct.connect() as direct:
                yield Transaction(direct, _at_once, self._in_thread)
            return
        async with self._engine.connect() as connection:

            def run(work: Callable[[], Any]) -> Awaitable[Any]:
                return connection.run_sync(lambda _: work())

            sync_connection = await connection.run_sync(lambda own: own)
            yield Transaction(sync_connection, run, run)

    def close(self) -> None:
        self._thread.shutdown()
        if self._direct:
            self._direct.dispose()

    def _in_thread(self, work: Callable[[], Any]) -> Awaitable[Any]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)


async def _at_once(work: Callable[[], Any]) -> Any:
    return work()
