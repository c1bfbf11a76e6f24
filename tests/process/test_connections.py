"""A roll after a lull pays for no new connection."""

import time

import aiohttp

from bot.chat.connections import Connections


async def test_an_idle_connection_is_kept_for_ninety_seconds(discord, monkeypatch):
    opened = []

    async def note(*_):
        opened.append(idle)

    trace = aiohttp.TraceConfig()
    trace.on_connection_create_end.append(note)
    now = time.monotonic()
    monkeypatch.setattr("aiohttp.connector.monotonic", lambda: now)
    async with aiohttp.ClientSession(connector=Connections(1), trace_configs=[trace]) as session:
        for idle in (0, 20, 85, 95):
            now += idle
            async with session.get(f"{discord.url}/api/v10/gateway/bot") as response:
                await response.read()
    assert opened == [0, 95]
