"""`/gm`."""

import discord
from discord import app_commands

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.options import ScopeName
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.settings.actions import fortune, settings
from bot.cogs.settings.cards.settings import everyone_as_gm_card, gm_card
from bot.core.cards.card import Act, notice
from bot.core.cards.points import points_card
from bot.core.cards.text import escape
from bot.core.context import Context
from rules.language.text import Text, marked

_WHO = marked("The user or role")


class GameMaster(BaseCog):
    group = app_commands.Group(name="gm", description=marked("Name GMs, and refresh Fortune"))

    @group.command(description=marked("Name a user or a role as GM"))
    @app_commands.describe(who=_WHO, scope=options.SCOPE)
    async def add(
        self,
        interaction: Interaction,
        who: discord.Member | discord.User | discord.Role,
        scope: ScopeName = "server",
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: _name_gm(ctx, who, scope, named=True)
        )

    @pressed(Act.GM_ADD)
    def add_everyone(self, ctx: Context, tap: Tap) -> Reply:
        settings.name_gm(ctx, ctx.place.server_id, True, tap.press.word, named=True)
        # Translators: stands for {whom} in "{who} named {whom} as GM".
        card = gm_card(ctx.person, Text("everyone"), tap.press.word, named=True)
        return Reply(notice(Text("`/gm remove` takes this back.")), "update", announce=(card,))

    @group.command(description=marked("Stop a user or a role being GM"))
    @app_commands.describe(who=_WHO, scope=options.SCOPE)
    async def remove(
        self,
        interaction: Interaction,
        who: discord.Member | discord.User | discord.Role,
        scope: ScopeName = "server",
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: _name_gm(ctx, who, scope, named=False)
        )

    @group.command(description=marked("Refresh the Fortune of every character who is active here"))
    async def fortune(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(
                points_card(Text("Fortune refreshed"), fortune.refresh_fortune(ctx))
            ),
        )


def _name_gm(
    ctx: Context, who: discord.Member | discord.User | discord.Role, scope: str, named: bool
) -> Reply:
    role = isinstance(who, discord.Role)
    # Everyone has the role whose id is the server's.
    if named and who.id == ctx.place.server_id:
        settings.check_gm(ctx, who.id, role, scope, named)
        return replies.private(everyone_as_gm_card(scope))
    settings.name_gm(ctx, who.id, role, scope, named)
    whom = (
        Text("the role {name}", name=escape(who.name))
        if isinstance(who, discord.Role)
        else escape(who.display_name)
    )
    return replies.public(gm_card(ctx.person, whom, scope, named))
