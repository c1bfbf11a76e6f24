"""A network between the bot and its PostgreSQL, which can stop carrying anything."""

import asyncio
from contextlib import suppress
from typing import Self

from sqlalchemy import make_url


class Relay:
    """`url` is the database's address by way of the relay."""

    def __init__(self, database_url: str) -> None:
        self._target = make_url(database_url)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._freeze_at: bytes | None = None
        self._tasks: set[asyncio.Task] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        relayed = self._target.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = relayed.update_query_dict({"ssl": "disable"}).render_as_string(False)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def freeze(self, at: bytes = b"") -> None:
        """Hold back everything, from the first message that has these bytes in it."""
        self._freeze_at = at

    def thaw(self) -> None:
        self._freeze_at = None
        self._flowing.set()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, onward = await asyncio.open_connection(self._target.host, self._target.port)
        for ends in ((reader, onward), (answers, writer)):
            self._tasks.add(asyncio.create_task(self._carry(*ends)))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(ConnectionError):
                while data := await reader.read(1 << 16):
                    if self._freeze_at is not None and self._freeze_at in data:
                        self._flowing.clear()
                    await self._flowing.wait()
                    writer.write(data)
        finally:
            writer.close()
