"""A health check on the loopback interface, for Docker or any other supervisor."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Tensdie
from bot.errors import CannotStart
from bot.store.store import Unavailable

_PROBE_WITHIN_S = 4
# No server has this id. Taking its lock proves that the database can be written.
_PROBE_SERVER = 0


async def problems(client: Tensdie) -> list[str]:
    found = []
    if not client.is_ready() or any(shard.is_closed() for shard in client.shards.values()):
        found.append("The bot is not connected to Discord's gateway.")
    try:
        async with asyncio.timeout(_PROBE_WITHIN_S):
            await client.dispatcher.store.run(_PROBE_SERVER, lambda _: None)
    except (Unavailable, TimeoutError):
        found.append("The database cannot be written to.")
    return found


@asynccontextmanager
async def serving(client: Tensdie, port: int) -> AsyncIterator[None]:
    async def check(_: web.BaseRequest) -> web.Response:
        found = await problems(client)
        return web.Response(text=" ".join(found) or "Healthy.", status=503 if found else 200)

    runner = web.ServerRunner(web.Server(check, access_log=None))
    await runner.setup()
    try:
        await _listen(runner, port)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.ServerRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
    except OSError as error:
        raise CannotStart(
            f"Could not listen on HEALTH_PORT: {error.strerror}\nGive each process a free port."
        ) from None
