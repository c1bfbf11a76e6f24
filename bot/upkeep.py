"""What the bot does by itself: catching up after time away, and clearing out old data."""

import logging
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.chat.desk import Desk
from bot.chat.reactions import recount
from bot.records.contests import Assist
from bot.services import privacy
from bot.store import upkeep
from bot.store.engine import FAILURES
from bot.store.ledger import Ledger
from bot.store.store import Unavailable

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = timedelta(days=30)
_RECEIPTS_KEPT = timedelta(days=1)
# Older assisted tests are recounted when someone presses Roll.
_RECOUNTED_FOR = timedelta(days=14)
_AT_ONCE = 5000


class Upkeep(commands.Cog):
    def __init__(self, client: commands.AutoShardedBot, desk: Desk) -> None:
        self._client = client
        self._desk = desk
        self._engine = desk.store.engine

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.hourly.is_running():
            self.hourly.start()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session replays nothing, so count the reactions that were made meanwhile."""
        since = (discord.utils.utcnow() - _RECOUNTED_FOR).timestamp()
        for server_id, channel_id in await upkeep.waiting_channels(self._engine):
            if self._shard_of(server_id) != shard or not self._client.get_guild(server_id):
                continue
            waiting = partial(Ledger.waiting, channel_id=channel_id, most=100)
            for record in await self._desk.store.run(server_id, waiting, writes=False):
                if isinstance(record, Assist) and record.at > since:
                    await recount(self._client, self._desk, server_id, record.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.mark_present(self._engine, [guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.mark_left(self._engine, [guild.id], int(discord.utils.utcnow().timestamp()))

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        try:
            await self._clear_out()
        except (*FAILURES, Unavailable) as error:
            log.warning("Upkeep will be tried again in an hour: %s", error)

    async def _clear_out(self) -> None:
        now = discord.utils.utcnow()
        # Discord lists servers that are in an outage too, so an absent one has removed the bot.
        present = {guild.id for guild in self._client.guilds}
        before = await upkeep.installed(self._engine)
        await upkeep.mark_present(self._engine, present - before)
        await upkeep.mark_left(self._engine, filter(self._is_gone, before), int(now.timestamp()))
        expired = int((now - KEPT_AFTER_REMOVAL).timestamp())
        for server_id in await upkeep.left_before(self._engine, expired):
            await privacy.purge(self._desk.store, server_id, self._is_gone)
        oldest = discord.utils.time_snowflake(now - _RECEIPTS_KEPT)
        while await upkeep.drop_receipts(self._engine, oldest, _AT_ONCE):
            pass

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)

    def _is_gone(self, server_id: int) -> bool:
        """Only the process that is connected to a server's shard can tell."""
        shard = self._client.get_shard(self._shard_of(server_id))
        return bool(shard and not shard.is_closed()) and not self._client.get_guild(server_id)
