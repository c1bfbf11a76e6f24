"""What the bot does by itself: catching up after time away, and clearing out old data."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.chat.dispatcher import Dispatcher
from bot.chat.reactions import recount
from bot.records.contests import Assist
from bot.services.purge import purge
from bot.store import servers
from bot.store.engine import FAILURES
from bot.store.store import Unavailable
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = timedelta(days=30)
_RECEIPTS_KEPT = timedelta(days=1)
# Older assisted tests are recounted when someone presses Roll.
_RECOUNTED_FOR = timedelta(days=14)
_AT_ONCE = 5000


@contextmanager
def _can_wait(chore: str) -> Iterator[None]:
    """Each chore is made up for later: by the next hour's round, or when someone presses Roll."""
    try:
        yield
    except (*FAILURES, Unavailable) as error:
        log.warning("Put off %s: %s", chore, getattr(error, "orig", error))
    except Exception:
        # An error that got out would end the hourly rounds for good.
        log.exception("Put off %s", chore)


class Maintenance(commands.Cog):
    def __init__(self, client: commands.AutoShardedBot, dispatcher: Dispatcher) -> None:
        self._client = client
        self._dispatcher = dispatcher
        self._engine = dispatcher.store.engine

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.hourly.is_running():
            self.hourly.start()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session replays nothing, so count the reactions that were made meanwhile."""
        with _can_wait("counting reactions"):
            for server_id, channel_id in await servers.waiting_channels(self._engine):
                if self._shard_of(server_id) == shard and self._client.get_guild(server_id):
                    await self._catch_up(server_id, channel_id)
        log.info("Shard %d is ready", shard)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _can_wait("noting a new server"):
            await servers.mark_present(self._engine, [guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = int(discord.utils.utcnow().timestamp())
        with _can_wait("noting a removal"):
            await servers.mark_left(self._engine, [guild.id], now)

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        with _can_wait("clearing out old data"):
            await self._clear_out()

    async def _catch_up(self, server_id: int, channel_id: int) -> None:
        since = (discord.utils.utcnow() - _RECOUNTED_FOR).timestamp()
        waiting = partial(UnitOfWork.waiting, channel_id=channel_id, most=100)
        for record in await self._dispatcher.store.run(server_id, waiting, writes=False):
            if isinstance(record, Assist) and record.at > since and not self._dispatcher.closing:
                await recount(self._client, self._dispatcher, server_id, record.id)
                # A crash may have come between storing a reaction and showing it.
                self._dispatcher.redrawer.request(server_id, record.id)

    async def _clear_out(self) -> None:
        now = discord.utils.utcnow()
        # Discord lists servers that are in an outage too, so an absent one has removed the bot.
        present = {guild.id for guild in self._client.guilds}
        before = await servers.installed(self._engine)
        await servers.mark_present(self._engine, present - before)
        await servers.mark_left(self._engine, filter(self._is_gone, before), int(now.timestamp()))
        expired = int((now - KEPT_AFTER_REMOVAL).timestamp())
        for server_id in await servers.left_before(self._engine, expired):
            await purge(self._dispatcher.store, server_id, self._is_gone)
        oldest = discord.utils.time_snowflake(now - _RECEIPTS_KEPT)
        while await servers.drop_receipts(self._engine, oldest, _AT_ONCE):
            pass

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)

    def _is_gone(self, server_id: int) -> bool:
        """Only the process that is connected to a server's shard can tell."""
        shard = self._client.get_shard(self._shard_of(server_id))
        return bool(shard and not shard.is_closed()) and not self._client.get_guild(server_id)
