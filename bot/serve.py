"""Running the bot as a process, until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.chat.connections import Connections
from bot.client import Tensdie
from bot.config import Config
from bot.errors import CannotStart

log = logging.getLogger(__name__)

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

_NO_CERTIFICATES = """\
Python's root certificates are missing or out of date, or this machine's clock is wrong.
  On macOS, run "Install Certificates.command" in Python's folder under Applications.
  On Linux, install the package ca-certificates.
  Behind a proxy that inspects traffic, name its certificate in the environment's SSL_CERT_FILE."""

# Discord resets the token of a bot that starts more sessions in a day than it allows. This many are
# left for the reconnections of a bot that stays up.
_SPARE_SESSIONS = 50

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def run(config: Config) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve(config))
    else:
        import uvloop

        uvloop.run(_serve(config))


async def _serve(config: Config) -> None:
    if not config.token:
        raise CannotStart(f"DISCORD_TOKEN is not set.\n{_GET_A_TOKEN}")
    if not (config.token.isascii() and config.token.isprintable()):
        raise CannotStart(f"DISCORD_TOKEN has characters that no token has.\n{_GET_A_TOKEN}")
    # The voice libraries are missing on purpose.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # A roll makes many short waits, and at each the odds thread may run for this long.
    sys.setswitchinterval(0.0005)
    client = Tensdie(config, connector=Connections(config.shard_count), lean=True)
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
        with _told_to_stop() as stop:
            await _run_until(stop, client)


async def _log_in(client: Tensdie, token: str) -> None:
    try:
        try:
            await client.login(token)
        finally:
            # Even after a failure, since these settings may be why Discord refused the commands.
            if client.application:
                _check_portal(client.application)
        limits = await client.fetch_session_start_limits()
    except discord.LoginFailure:
        raise CannotStart(f"Discord did not accept DISCORD_TOKEN.\n{_GET_A_TOKEN}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotStart(
            f"Could not verify Discord's certificate: {error.certificate_error}\n{_NO_CERTIFICATES}"
        ) from None
    except (aiohttp.ClientError, discord.DiscordServerError) as error:
        raise CannotStart(f"Could not reach Discord: {error}\nCheck the connection.") from None
    except discord.HTTPException as error:
        raise CannotStart(f"Discord turned the bot down: {error}") from None
    if limits.remaining < len(client.shard_ids or range(client.shard_count)) + _SPARE_SESSIONS:
        raise CannotStart(
            f"The bot has used {limits.total - limits.remaining:,} of the {limits.total:,} "
            "connections that Discord allows in a day, past which it resets the token.\n"
            f"Find what keeps restarting it, and try in {limits.reset_after // 60_000 + 1} minutes."
        )


def _check_portal(application: discord.AppInfo) -> None:
    """Name the settings of the developer portal that would make the bot fail without a word."""
    portal = f"https://discord.com/developers/applications/{application.id}"
    if application.interactions_endpoint_url:
        raise CannotStart(
            "This application has an Interactions Endpoint URL, so no command would reach the bot."
            f"\nClear it under General Information at {portal}, and start again."
        )
    servers, users = application.guild_integration_config, application.user_integration_config
    if servers and not users:
        log.warning(
            "User Install is off, so nobody can add Tensdie to their own account. "
            "Tick it under Installation at %s, and restart.",
            portal,
        )
    if users and not servers:
        log.warning(
            "Guild Install is off, so the invite link will fail. "
            "Tick it under Installation at %s, and restart.",
            portal,
        )
    install = servers.oauth2_install_params if servers else application.install_params
    if install and "bot" not in install.scopes:
        log.warning(
            "Guild Install lacks the scope bot, so a server that uses Add App gets no trackers. "
            "Add that scope under Installation at %s",
            portal,
        )
    if application.bot_require_code_grant:
        log.warning(
            "Requires OAuth2 Code Grant is on, so the invite link will fail. "
            "Turn it off under Bot at %s",
            portal,
        )


@contextmanager
def _told_to_stop() -> Iterator[asyncio.Event]:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        yield stop
    finally:
        # One more could come after the loop has closed.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)


async def _run_until(stop: asyncio.Event, client: Tensdie) -> None:
    connection, stopping = asyncio.create_task(client.connect()), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    try:
        if connection.done():
            connection.result()
    except discord.ConnectionClosed as closed:
        cause = _TURNED_AWAY.get(closed.code, f"Discord closed the gateway ({closed.code}).")
        raise CannotStart(cause) from None
    await client.close()
    connection.cancel()
