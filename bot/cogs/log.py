"""`/log`."""

import discord
from discord import app_commands

from bot.cards.log import log_card
from bot.chat import replies
from bot.chat.interactions import Interaction
from bot.chat.replies import Reply
from bot.chat.router import BaseCog
from bot.services import log
from bot.services.context import Context
from rules.text import marked


class Log(BaseCog):
    @app_commands.command(
        description=marked("List what waits for you here, what else is open, and recent rolls")
    )
    @app_commands.describe(who=marked("Only this person's"))
    async def log(self, interaction: Interaction, who: discord.User | None = None) -> None:
        def read(ctx: Context) -> Reply:
            found, place = log.read(ctx, who.id if who else None), ctx.place
            channel = f"https://discord.com/channels/{place.server_id}/{place.channel_id}"
            # A record's id is a moment too, so it leads to the place of a card that is not known.
            links = {
                record.id: f"{channel}/{found.messages.get(record.id, record.id)}"
                for record in (*found.yours, *found.waiting, *found.recent)
            }
            yours, waiting = (found.yours, found.more_yours), (found.waiting, found.more_waiting)
            return replies.private(log_card(*yours, *waiting, found.recent, links, ctx.viewer))

        await self.dispatcher.respond(interaction, read, writes=False)
