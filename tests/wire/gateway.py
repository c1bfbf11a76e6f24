"""The gateway of the loopback Discord: a session for each shard, and the events sent down it."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire.payloads import Json, User, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
RECONNECT = 7

# What can go wrong on an open socket, before the greeting or at any time after it.
FAULTS = ("reconnect", "invalid session", "junk", "close 1000", "close 1001", "close 4000", "cut")
UNAVAILABLE = "503"


@dataclass(eq=False)
class Session:
    socket: web.WebSocketResponse | None
    id: str = field(default_factory=lambda: str(snowflake()))
    sequence: int = 0
    missed: list[Json] = field(default_factory=list)
    greeted: bool = False

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = {"op": DISPATCH, "t": event, "s": self.sequence, "d": data}
        if self.socket is None:
            self.missed.append(frame)
            return
        with suppress(ConnectionError):
            await self.socket.send_json(frame)


class Gateway:
    """`servers` gives the wire form of every server that has the bot."""

    def __init__(self, bot: User, servers: Callable[[], list[Json]]) -> None:
        self.url = ""
        self.intents = 0
        self.shard_count = 1
        self.sessions: dict[int, Session] = {}
        self.identified = self.resumed = 0
        # The next connections each meet one of these, in place of the greeting.
        self.next_faults: list[str] = []
        self._transports: dict[web.WebSocketResponse, asyncio.Transport] = {}
        self._bot = bot
        self._servers = servers
        self._open = asyncio.Event()
        self._open.set()

    def shard_of(self, guild_id: int | None) -> int:
        return ((guild_id or 0) >> 22) % self.shard_count

    def is_connected(self, shard: int = 0) -> bool:
        session = self.sessions.get(shard)
        return bool(session and session.socket is not None and session.greeted)

    async def dispatch(self, event: str, data: Json, guild_id: int | None) -> None:
        """Send an event. While the bot is away it is lost, unless the session is resumed."""
        if session := self.sessions.get(self.shard_of(guild_id)):
            await session.dispatch(event, data)

    async def drop(self, resumable: bool = True, code: int = 4000) -> None:
        """Close every connection, and let none in until `restore`."""
        self._open.clear()
        for session in list(self.sessions.values()):
            socket, session.socket = session.socket, None
            if socket is not None:
                # `close` would hang up at once, and a bot that is slow to answer loses the code.
                with suppress(ConnectionError):
                    await socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)
        if not resumable:
            self.sessions.clear()

    def restore(self) -> None:
        self._open.set()

    async def spoil(self, shard: int, fault: str) -> None:
        """Have one of the `FAULTS` befall a shard's connection."""
        session = self.sessions[shard]
        socket, session.socket = session.socket, None
        await self._spoil(socket, fault)

    async def _spoil(self, socket: web.WebSocketResponse, fault: str) -> None:
        match fault.split():
            case ["reconnect"]:
                await socket.send_json({"op": RECONNECT, "d": None})
            case ["invalid", "session"]:
                await socket.send_json({"op": INVALID_SESSION, "d": False})
            case ["junk"]:
                await socket.send_str("<html>Bad gateway</html>")
            case ["close", code]:
                await socket.send_frame(int(code).to_bytes(2), WSMsgType.CLOSE)
            case ["cut"]:
                self._transports[socket].abort()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        await self._open.wait()
        fault = self.next_faults.pop(0) if self.next_faults else None
        if fault == UNAVAILABLE:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._transports[socket] = request.transport
        with suppress(ConnectionError):
            if fault:
                await self._spoil(socket, fault)
            else:
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                sent = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(socket, sent["d"])
                elif sent["op"] == RESUME:
                    await self._resume(socket, sent["d"]["session_id"])
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        del self._transports[socket]
        return socket

    async def _identify(self, socket: web.WebSocketResponse, sent: Json) -> None:
        shard, self.shard_count = sent.get("shard", [0, 1])
        self.intents = sent["intents"]
        session = self.sessions[shard] = Session(socket)
        servers = [one for one in self._servers() if self.shard_of(int(one["id"])) == shard]
        ready = {
            "v": 10,
            "user": self._bot.wire(),
            "session_id": session.id,
            "shard": [shard, self.shard_count],
            "resume_gateway_url": self.url,
            "guilds": [{"id": server["id"], "unavailable": True} for server in servers],
            "application": {"id": str(self._bot.id), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for server in servers:
            if self.intents & 1 and not server["unavailable"]:
                await session.dispatch("GUILD_CREATE", server)
        session.greeted = True
        self.identified += 1

    async def _resume(self, socket: web.WebSocketResponse, session_id: str) -> None:
        session = next((one for one in self.sessions.values() if one.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        while session.missed:
            await socket.send_json(session.missed.pop(0))
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.resumed += 1
