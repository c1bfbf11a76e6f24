"""`/gm`, `/party` and `/log`."""

import discord
from discord import app_commands

from bot.cards.characters import points_card
from bot.cards.log import log_card
from bot.cards.results import notice
from bot.cards.text import escape, name
from bot.chat import replies
from bot.chat.interactions import Interaction
from bot.chat.replies import Reply
from bot.chat.router import BaseCog
from bot.cogs import options
from bot.cogs.options import ScopeName
from bot.services import log, party, settings, suggest
from bot.services.context import Context

_party_skills = options.completing(lambda ctx, typed, _: suggest.party_skills(ctx, typed))


class GameMaster(BaseCog):
    group = app_commands.Group(name="gm", description="Name GMs, and refresh Fortune")

    @group.command(description="Name a user or a role as GM")
    @app_commands.describe(who="The user or role", scope=options.SCOPE)
    async def add(
        self,
        interaction: Interaction,
        who: discord.Member | discord.User | discord.Role,
        scope: ScopeName = "server",
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: _name_gm(ctx, who, scope, named=True)
        )

    @group.command(description="Stop a user or a role being GM")
    @app_commands.describe(who="The user or role", scope=options.SCOPE)
    async def remove(
        self,
        interaction: Interaction,
        who: discord.Member | discord.User | discord.Role,
        scope: ScopeName = "server",
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: _name_gm(ctx, who, scope, named=False)
        )

    @group.command(description="Refresh the Fortune of every character who is active here")
    async def fortune(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(
                points_card("Fortune refreshed", party.refresh_fortune(ctx))
            ),
        )

    @app_commands.command(description="Roll one skill for every active character here")
    @app_commands.describe(
        skill="The skill, then any words: perception", open="Let everyone see it"
    )
    @app_commands.autocomplete(skill=_party_skills)
    async def party(self, interaction: Interaction, skill: str, open: bool = False) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, party.test(ctx, skill, open))
        )

    @app_commands.command(description="List recent rolls here, and the tests that still wait")
    @app_commands.describe(who="Only this person's")
    async def log(self, interaction: Interaction, who: discord.User | None = None) -> None:
        def read(ctx: Context) -> Reply:
            found, place = log.read(ctx, who.id if who else None), ctx.place
            channel = f"https://discord.com/channels/{place.server_id}/{place.channel_id}"
            # A record's id is a moment too, so it leads to the place of a card that is not known.
            links = {
                record.id: f"{channel}/{found.messages.get(record.id, record.id)}"
                for record in (*found.waiting, *found.recent)
            }
            return replies.private(
                log_card(found.waiting, found.recent, links, ctx.viewer, found.more_waiting)
            )

        await self.dispatcher.respond(interaction, read, writes=False)


def _name_gm(
    ctx: Context, who: discord.Member | discord.User | discord.Role, scope: str, named: bool
) -> Reply:
    settings.name_gm(ctx, who.id, isinstance(who, discord.Role), scope, named)
    whom = (
        f"the role {escape(who.name)}"
        if isinstance(who, discord.Role)
        else escape(who.display_name)
    )
    deed = f"named **{whom}** as GM of" if named else f"removed **{whom}** as GM of"
    return replies.public(notice(f"{name(ctx.person)} {deed} this {scope}."))
