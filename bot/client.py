"""The bot, put together."""

import asyncio
import hashlib
import json
import logging
import secrets
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.chat.ban import Ban
from bot.chat.channels import Channels
from bot.chat.clock import DiscordClock
from bot.chat.dispatcher import Dispatcher
from bot.chat.interactions import Interaction
from bot.chat.internals import (
    cache_no_details,
    follow_channels,
    notice_removals,
    reconnect_after_any_fault,
)
from bot.chat.questions import Questions
from bot.chat.router import Router
from bot.chat.translator import Translator, catalogues_digest
from bot.cogs.aftermath import replies
from bot.cogs.amend.commands import Amend
from bot.cogs.assist.commands.assist import Assist
from bot.cogs.assist.commands.reactions import Reactions
from bot.cogs.characters.commands.characters import Characters
from bot.cogs.extended.commands import Extended
from bot.cogs.fights.commands.attacks import Attacks
from bot.cogs.fights.commands.fights import Fights
from bot.cogs.health.commands.conditions import Conditions
from bot.cogs.health.commands.heal import Heal
from bot.cogs.help.commands import Help
from bot.cogs.log.commands import Log
from bot.cogs.magic.commands import Magic
from bot.cogs.manoeuvres.commands import Manoeuvres
from bot.cogs.odds.commands import Odds
from bot.cogs.opposed.commands import Opposed
from bot.cogs.party.commands import Party
from bot.cogs.privacy.commands import Data
from bot.cogs.rolls.commands import Rolls
from bot.cogs.settings.commands.gm import GameMaster
from bot.cogs.settings.commands.rules import Rules
from bot.cogs.tables.commands import Tables
from bot.config import Config
from bot.locales import Catalogues, catalogue
from bot.maintenance import Maintenance
from bot.store import servers
from bot.store.engine import alone
from bot.store.migrate import migrate
from bot.store.store import Store
from rules.dice import Dice

log = logging.getLogger(__name__)

COGS = (
    Rolls,
    Amend,
    Opposed,
    Assist,
    Extended,
    Help,
    Rules,
    Characters,
    GameMaster,
    Party,
    Heal,
    Log,
    Fights,
    Attacks,
    Conditions,
    Magic,
    Manoeuvres,
    Odds,
    Tables,
    Data,
    Questions,
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# Under the ten seconds that Docker allows before it kills a container.
_FINISH_WITHIN_S = 8


def system_dice(sides: int) -> int:
    """The operating system's randomness. `randbelow` draws again rather than favour a face."""
    return secrets.randbelow(sides) + 1


class _Tree(app_commands.CommandTree["Tensdie"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Nothing is rolled that could not be shown. Its sender sees it fail, and tries again."""
        return not self.client.ban.outlasts_an_answer


class Tensdie(commands.AutoShardedBot):
    def __init__(
        self,
        config: Config,
        dice: Dice = system_dice,
        edit_gap: float = 1.0,
        connector: aiohttp.BaseConnector | None = None,
        catalogues: Catalogues = catalogue,
        lean: bool = False,
    ) -> None:
        """A `lean` bot has discord.py cache no channels or roles, which simcord would look for."""
        self.clock = DiscordClock()
        self.ban = Ban()
        # What a message writes to show each command as something to tap.
        self.mentions: dict[str, str] = {}
        trace = self.clock.listener()
        self.ban.watch(trace)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            shard_count=config.shard_count,
            connector=connector,
            http_trace=trace,
        )
        self.shard_ids = list(config.shard_ids) if config.shard_ids else None
        self.dispatcher = Dispatcher(
            self,
            Store(config.database_url),
            config.default_rules,
            dice,
            edit_gap,
            self.clock,
            catalogues,
            replies.finish,
        )
        self.reactions = Reactions(self, self.dispatcher)
        self.router = Router(self.dispatcher)
        self.tree.error(self._on_command_error)
        self.channels = Channels()
        if lean:
            cache_no_details(self)
        follow_channels(self, self.channels)
        notice_removals(self)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await migrate(self.dispatcher.store.engine)
        # Before the bot connects, a large file can be rebuilt with nobody waiting.
        await self.dispatcher.store.scrub(erased=False)
        for kind in COGS:
            cog = kind(self.dispatcher)
            self.router.add(cog)
            await self.add_cog(cog)
        await self.add_cog(self.reactions)
        await self.add_cog(
            Maintenance(self, self.dispatcher, self.channels, self.reactions.catch_up)
        )
        await self.tree.set_translator(Translator())
        await self._sync_if_changed()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        if shard := self.get_shard(shard_id):
            reconnect_after_any_fault(shard)

    async def on_interaction(self, interaction: Interaction) -> None:
        # Commands and autocomplete go through discord.py's own tree.
        if interaction.type in _TAPS and await self.tree.interaction_check(interaction):
            await self.router.route(interaction)

    async def finish(self) -> None:
        """Take no new work, and see what is under way through."""
        if self.dispatcher.closing:
            return
        self.dispatcher.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_FINISH_WITHIN_S):
                # This happens once and spans many tasks, so it polls.
                while self.dispatcher.busy or self.dispatcher.store.busy:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    async def close(self) -> None:
        """discord.py calls this itself when the gateway turns the bot away."""
        await self.finish()
        # The connections are about to close, so not even a refusal could be sent.
        self.dispatcher.closed = True
        await super().close()

    async def _sync_if_changed(self) -> None:
        engine, name = self.dispatcher.store.engine, f"commands of {self.application_id}"
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        # Turning User Install on reaches only the commands that are sent afterwards.
        for_users = bool(self.application and self.application.user_integration_config)
        sent = json.dumps([payload, for_users, catalogues_digest()], sort_keys=True)
        digest = hashlib.sha256(sent.encode()).hexdigest()
        async with alone(engine):
            ids = await servers.fact(engine, f"ids of {name}")
            if not ids or await servers.fact(engine, name) != digest:
                ids = json.dumps({command.name: command.id for command in await self.tree.sync()})
                await servers.set_fact(engine, f"ids of {name}", ids)
                await servers.set_fact(engine, name, digest)
                log.info("Sent Discord %d commands", len(payload))
        known = json.loads(ids)
        self.mentions = {
            command.qualified_name: f"</{command.qualified_name}:{id}>"
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            if (id := known.get(command.qualified_name.split()[0]))
        }

    async def _on_command_error(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Errors from before a command runs, such as one that Discord has an old form of."""
        await self.dispatcher.fail(interaction, error)
