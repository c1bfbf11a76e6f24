"""Sharing out the connections to Discord, so that calls which hang keep no other server waiting.

Replies and the bot's own calls, such as edits, each have a share for each server. Its own calls
also have one in all, which leaves the rest of the pool to replies.
"""

import asyncio
from contextlib import ExitStack
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

# Without a cap, a burst of commands would open a connection for each.
_IN_ALL = 200
_REPLIES_EACH = 50
_OWN_IN_ALL = 50
_OWN_EACH = 5
# Discord allows 50 requests a second, replies aside, and discord.py waits only once it is refused.
_OWN_GAP_S = 1 / 40

# discord.py would let a call hang for five minutes. Waiting for a share is not counted here.
_CONNECTING = aiohttp.ClientTimeout(sock_connect=10)
_LONGEST_CALL_S = 10
# A file is given time to go up a slow line.
BYTES_A_SECOND = 100_000
# Rolls are often further apart than aiohttp's 15 seconds, and each would then pay for a handshake.
_KEPT_IDLE_S = 90


class Lane(NamedTuple):
    server_id: int
    replying: bool


# Whose calls the running task makes. With none, as for the gateway, only the cap on all applies.
lane: ContextVar[Lane | None] = ContextVar("lane", default=None)


class Connections(aiohttp.TCPConnector):
    def __init__(self, shards: int) -> None:
        super().__init__(limit=_IN_ALL + shards, keepalive_timeout=_KEPT_IDLE_S)
        self._shares: WeakValueDictionary[Lane, asyncio.Semaphore] = WeakValueDictionary()
        self._own = asyncio.Semaphore(_OWN_IN_ALL)
        self._next_own = 0.0

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
    ) -> Connection:
        whose = lane.get()
        if whose is None:
            return await super().connect(req, traces, _CONNECTING)
        with ExitStack() as held:
            await self._take(self._share(whose), held)
            if not whose.replying:
                await self._take(self._own, held)
                await self._pace()
            connection = await super().connect(req, traces, _CONNECTING)
            allowed = _LONGEST_CALL_S + int(req.headers.get("Content-Length", 0)) / BYTES_A_SECOND
            timer = asyncio.get_running_loop().call_later(allowed, _hang_up, connection)
            held.callback(timer.cancel)
            connection.add_callback(held.pop_all().close)
        return connection

    @staticmethod
    async def _take(share: asyncio.Semaphore, held: ExitStack) -> None:
        await share.acquire()
        held.callback(share.release)

    def _share(self, whose: Lane) -> asyncio.Semaphore:
        share = self._shares.get(whose)
        if share is None:
            size = _REPLIES_EACH if whose.replying else _OWN_EACH
            share = self._shares[whose] = asyncio.Semaphore(size)
        return share

    async def _pace(self) -> None:
        now = asyncio.get_running_loop().time()
        due = max(self._next_own, now)
        self._next_own = due + _OWN_GAP_S
        await asyncio.sleep(due - now)


def _hang_up(connection: Connection) -> None:
    """The call then fails, as one does whose connection is lost."""
    if connection.transport:
        connection.transport.abort()
