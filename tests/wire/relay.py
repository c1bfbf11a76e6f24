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
        self._marks: list[bytes] = []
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

    def freeze(self, *marks: bytes) -> None:
        """Hold back everything, once messages have had each of these marks in turn.

        The message with the last mark is the first to be held. With no marks, the next one is.
        """
        self._marks = list(marks) or [b""]

    def is_frozen(self) -> bool:
        return not self._flowing.is_set()

    def thaw(self) -> None:
        self._marks = []
        self._flowing.set()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, onward = await asyncio.open_connection(self._target.host, self._target.port)
        for ends in ((reader, onward), (answers, writer)):
            self._tasks.add(asyncio.create_task(self._carry(*ends)))

    def _watch(self, data: bytes) -> None:
        if not self._marks or self._marks[0] not in data:
            return
        del self._marks[0]
        if not self._marks:
            self._flowing.clear()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(ConnectionError):
                while data := await reader.read(1 << 16):
                    self._watch(data)
                    await self._flowing.wait()
                    writer.write(data)
        finally:
            writer.close()
