"""Sharing out the connections to Discord, so that calls which hang keep no other server waiting.

Replies and the bot's own calls, such as edits, each have a share for each server. Its own calls
also have one in all, which leaves the rest of the pool to replies.
"""

import asyncio
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

# Without a cap, a burst of commands would open a connection for each.
_IN_ALL = 200
_REPLIES_EACH = 50
_OWN_IN_ALL, _OWN_EACH = 50, 5
# Discord allows 50 requests a second, replies aside, and discord.py waits only once it is refused.
_OWN_GAP_S = 1 / 40

# A call fails once Discord has been silent for this long. Waiting for a connection is not counted.
TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=10)


class Lane(NamedTuple):
    server_id: int
    replying: bool


# Whose calls the running task makes. With none, as for the gateway, only the cap on all applies.
lane: ContextVar[Lane | None] = ContextVar("lane", default=None)


class Connections(aiohttp.TCPConnector):
    def __init__(self, shards: int) -> None:
        super().__init__(limit=_IN_ALL + shards)
        self._shares: WeakValueDictionary[Lane, asyncio.Semaphore] = WeakValueDictionary()
        self._own = asyncio.Semaphore(_OWN_IN_ALL)
        self._next_own = 0.0

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
    ) -> Connection:
        held: list[asyncio.Semaphore] = []

        def release() -> None:
            for share in held:
                share.release()

        try:
            if whose := lane.get():
                for share in [self._share(whose), *[self._own] * (not whose.replying)]:
                    await share.acquire()
                    held.append(share)
                if not whose.replying:
                    await self._pace()
            connection = await super().connect(req, traces, timeout)
        except BaseException:
            release()
            raise
        connection.add_callback(release)
        return connection

    def _share(self, whose: Lane) -> asyncio.Semaphore:
        if (share := self._shares.get(whose)) is None:
            size = _REPLIES_EACH if whose.replying else _OWN_EACH
            share = self._shares[whose] = asyncio.Semaphore(size)
        return share

    async def _pace(self) -> None:
        now = asyncio.get_running_loop().time()
        due = max(self._next_own, now)
        self._next_own = due + _OWN_GAP_S
        await asyncio.sleep(due - now)
