"""Running the bot as a process, until it is told to stop."""

import asyncio
import gc
import signal
import sys
from contextlib import AsyncExitStack

import aiohttp
import discord

from bot.client import Tensdie
from bot.config import Config
from bot.errors import CannotStart

_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose or create your application.
  2. Under Bot, press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=... in a file named .env here (see .env.example), or in the environment.
To try Tensdie with no token, run: make demo"""

# The codes with which Discord closes the gateway for good, and that a host can act on.
_TURNED_AWAY = {
    4004: f"Discord no longer accepts DISCORD_TOKEN.\n{_GET_A_TOKEN}",
    4010: "Discord refused this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT: one holds 2,500.",
}

# Without a cap, a burst of commands would open a connection for each.
_CONNECTIONS = 100


async def serve(config: Config) -> None:
    if not config.token:
        raise CannotStart(f"DISCORD_TOKEN is not set.\n{_GET_A_TOKEN}")
    if not (config.token.isascii() and config.token.isprintable()):
        raise CannotStart(f"DISCORD_TOKEN has characters that no token has.\n{_GET_A_TOKEN}")
    # The voice libraries are missing on purpose.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # A roll makes many short waits, and at each the odds thread may run for this long.
    sys.setswitchinterval(0.0005)
    client = Tensdie(
        config, connector=aiohttp.TCPConnector(limit=_CONNECTIONS + config.shard_count)
    )
    async with AsyncExitStack() as stack:
        stack.push_async_callback(client.dispatcher.close)
        await stack.enter_async_context(client)
        await _log_in(client, config.token)
        print(f"Invite Tensdie to a server:\n{client.invite_link}", flush=True)
        if config.health_port:
            # Imported here, so that a bot with no health check carries no web server.
            from bot import health

            await stack.enter_async_context(health.serving(client, config.health_port))
        # What start-up made lives for good, so the collector need not look at it again.
        gc.freeze()
        # Collect the young seldom, for speed, and the old sooner, so that memory stays flat.
        gc.set_threshold(10_000, 2, 2)
        await _run_until_stopped(client)


async def _log_in(client: Tensdie, token: str) -> None:
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise CannotStart(f"Discord did not accept DISCORD_TOKEN.\n{_GET_A_TOKEN}") from None
    except (aiohttp.ClientError, discord.DiscordServerError) as error:
        raise CannotStart(f"Could not reach Discord: {error}\nCheck the connection.") from None
    except discord.HTTPException as error:
        raise CannotStart(f"Discord turned the bot down: {error}") from None


async def _run_until_stopped(client: Tensdie) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    connection, stopping = asyncio.create_task(client.connect()), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    try:
        if connection.done():
            connection.result()
    except discord.ConnectionClosed as closed:
        cause = _TURNED_AWAY.get(closed.code, f"Discord closed the gateway ({closed.code}).")
        raise CannotStart(cause) from None
    await client.finish()
    connection.cancel()
