"""What the bot does by itself: catching up after time away, and clearing out old data."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.chat.channels import Channels
from bot.chat.dispatcher import Dispatcher
from bot.chat.failures import SEND_FAILURES, UNKNOWN_CHANNEL, code_of
from bot.cogs.aftermath.actions import deleted_channels
from bot.cogs.privacy.actions.purge import purge
from bot.records import AnyRecord
from bot.store import servers
from bot.store.backups import drop_old_backups
from bot.store.engine import FAILURES
from bot.store.store import Unavailable
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = timedelta(days=30)
_RECEIPTS_KEPT = timedelta(days=1)
_AT_ONCE = 5000
# An older card that is lost comes back from `/log`.
_RECOVERED_FOR = timedelta(days=14)


@contextmanager
def _can_wait(chore: str) -> Iterator[None]:
    """Each chore is made up for later: by the next round or session, or by someone's press."""
    try:
        yield
    except (*FAILURES, Unavailable) as error:
        log.warning("Put off %s: %s", chore, getattr(error, "orig", error))
    except Exception:
        # An error that got out would end the hourly rounds for good.
        log.exception("Put off %s", chore)


class Maintenance(commands.Cog):
    """`catch_up` is given each record that still waits when a new session begins."""

    def __init__(
        self,
        client: commands.AutoShardedBot,
        dispatcher: Dispatcher,
        channels: Channels,
        catch_up: Callable[[int, AnyRecord], Awaitable[None]],
    ) -> None:
        self._catch_up = catch_up
        self._channels = channels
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
        """A new session replays nothing, so see what became of all that waits."""
        with _can_wait("catching up"):
            for server_id, record_ids in (await servers.undrawn(self._engine)).items():
                if self._shard_of(server_id) == shard:
                    self._dispatcher.redrawer.request_all(server_id, record_ids)
            for server_id, channel_id in await servers.waiting_channels(self._engine):
                if self._dispatcher.closing:
                    return
                if self._shard_of(server_id) == shard and self._client.get_guild(server_id):
                    with _can_wait(f"catching up in channel {channel_id}"):
                        await self._catch_up_in(server_id, channel_id)
        log.info("Shard %d is ready", shard)

    @commands.Cog.listener()
    async def on_channel_gone(self, server_id: int, channel_id: int) -> None:
        with _can_wait("closing a deleted channel"):
            await self._close(server_id, channel_id)
            # Its archived threads went with it, and no event tells of those.
            await self._close_deleted(server_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        with _can_wait("closing a deleted thread"):
            await self._close(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _can_wait("noting a new server"):
            await servers.mark_present(self._engine, [guild.id])
            await self._close_deleted(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = int(discord.utils.utcnow().timestamp())
        with _can_wait("noting a removal"):
            await servers.mark_left(self._engine, [guild.id], now)

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        with _can_wait("clearing out old data"):
            await self._clear_out()

    async def _catch_up_in(self, server_id: int, channel_id: int) -> None:
        await self._close_if_deleted(server_id, channel_id)
        waiting = partial(UnitOfWork.waiting, channel_id=channel_id, most=100)
        since = (discord.utils.utcnow() - _RECOVERED_FOR).timestamp()
        for record in await self._dispatcher.store.run(server_id, waiting, writes=False):
            if record.needs_card and record.at > since:
                self._dispatcher.redrawer.recover(server_id, record.id)
            await self._catch_up(server_id, record)

    async def _close_deleted(self, only_server: int) -> None:
        for server_id, channel_id in await servers.waiting_channels(self._engine):
            if server_id == only_server:
                await self._close_if_deleted(server_id, channel_id)

    async def _close_if_deleted(self, server_id: int, channel_id: int) -> None:
        """Discord lists neither archived threads nor others' private ones, so it must be asked."""
        guild = self._client.get_guild(server_id)
        if not guild or guild.unavailable or self._channels.scopes_of(server_id, channel_id):
            return
        try:
            await self._client.fetch_channel(channel_id)
        except SEND_FAILURES as error:
            if code_of(error) == UNKNOWN_CHANNEL:
                await self._close(server_id, channel_id)

    async def _close(self, server_id: int, channel_id: int) -> None:
        # Its cards went with it, so there is nothing to redraw.
        while await self._dispatcher.store.run(
            server_id, lambda db: deleted_channels.close_channel(db, channel_id)
        ):
            pass

    async def _clear_out(self) -> None:
        now = discord.utils.utcnow()
        # Discord lists servers that are in an outage too, so an absent one has removed the bot.
        present = {guild.id for guild in self._client.guilds}
        before = await servers.installed(self._engine)
        await servers.mark_present(self._engine, present - before)
        await servers.mark_left(self._engine, filter(self._is_gone, before), int(now.timestamp()))
        expired = int((now - KEPT_AFTER_REMOVAL).timestamp())
        for server_id in await servers.left_before(self._engine, expired):
            with _can_wait(f"purging server {server_id}"):
                await purge(self._dispatcher.store, server_id, self._is_gone)
        await self._dispatcher.store.scrub(erased=False)
        drop_old_backups(self._engine)
        oldest = discord.utils.time_snowflake(now - _RECEIPTS_KEPT)
        while await servers.drop_receipts(self._engine, oldest, _AT_ONCE):
            pass

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)

    def _is_gone(self, server_id: int) -> bool:
        """Only the process that is connected to a server's shard can tell."""
        shard = self._client.get_shard(self._shard_of(server_id))
        if not shard or shard.is_closed():
            return False
        return not self._client.get_guild(server_id)
