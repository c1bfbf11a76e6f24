"""`/help`."""

from functools import partial
from typing import cast

from discord import app_commands

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.help.cards import Topic, help_card, with_mentions
from bot.core.cards.card import Act, Card
from bot.core.context import Context
from rules.language.text import marked


class Help(BaseCog):
    @app_commands.command(description=marked("How to use Tensdie under this channel's rules"))
    @app_commands.describe(topic=marked("What to explain"))
    @options.anywhere
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        page = partial(_help, topic, interaction.client.mentions)
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.private(page(ctx)), writes=False
        )

    @pressed(Act.HELP_TOPIC)
    async def choose_help(self, interaction: Interaction, tap: Tap) -> Reply:
        page = partial(_help, cast(Topic, tap.value), interaction.client.mentions)
        return replies.update(await self.dispatcher.run(interaction, page, writes=False))


def _help(topic: Topic | None, mentions: dict[str, str], ctx: Context) -> Card:
    card = help_card(topic, ctx.rules, ctx.hand_dice, ctx.place.guest)
    return with_mentions(card, mentions)
