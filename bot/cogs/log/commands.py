"""`/log`."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.fights.actions import fights
from bot.cogs.fights.actions.turn import offer
from bot.cogs.fights.cards.turn import turn_card
from bot.cogs.log import actions
from bot.cogs.log.cards import log_card
from bot.core.cards.card import Act
from bot.core.cards.records import card_of
from bot.core.cards.waiting import link_to
from bot.core.context import Context
from bot.records.fights import Fight
from bot.records.people import PUBLIC
from rules.language.text import marked


class Log(BaseCog):
    @app_commands.command(
        description=marked("List what waits for you here, what else is open, and recent rolls")
    )
    @app_commands.describe(who=marked("Only this person's"))
    async def log(self, interaction: Interaction, who: discord.User | None = None) -> None:
        def read(ctx: Context) -> Reply:
            found = actions.read(ctx, who.id if who else None)
            place = ctx.place
            # Ids are timestamps, so where the card is not known, the record's id leads near it.
            links = {
                record.id: link_to(
                    place.server_id, place.channel_id, found.messages.get(record.id, record.id)
                )
                for record in (*found.yours, *found.waiting, *found.recent)
            }
            card = log_card(
                found.yours,
                found.more_yours,
                found.waiting,
                found.more_waiting,
                found.recent,
                links,
                ctx.viewer,
            )
            return replies.private(card)

        await self.dispatcher.respond(interaction, read, writes=False)

    @pressed(Act.POST_AGAIN)
    def post_again(self, ctx: Context, tap: Tap) -> Reply:
        record = actions.to_post_again(ctx, tap.press.id or int(tap.value or 0))
        if record.hidden:
            return replies.private(replace(card_of(record, ctx.viewer), ping=()))
        # Whoever it waits for has had their ping.
        reply = Reply(replace(card_of(record, PUBLIC), ping=()), "public", shows=record)
        if isinstance(record, Fight) and record.turn:
            call = turn_card(
                record, offer(ctx, record), ctx.actor.id, rising=fights.rising(ctx, record)
            )
            return replace(reply, announce=(replace(call, ping=()),))
        return reply
