"""`/assist`, and the reactions that join it."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.assist import EMOJI
from bot.cards.card import Act, Button, Card, Form
from bot.cards.results import notice
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap, place_of
from bot.chat.reactions import recount
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.records.people import Who
from bot.services import assist
from bot.services.context import Context
from bot.store.store import Unavailable
from bot.store.unit_of_work import UnitOfWork
from rules.notation.field import ASSISTED

_WITHOUT_THEM = "anyway"


class Assist(BaseCog):
    @app_commands.command(description="Start a test that others can help with")
    @app_commands.describe(
        skill=options.SKILL,
        others="The target of helpers who have none saved",
        extended="An extended test to add the result to",
    )
    @app_commands.autocomplete(
        skill=options.skill_field(ASSISTED, "extended"), extended=options.open_tests
    )
    async def assist(
        self,
        interaction: Interaction,
        skill: str,
        others: str | None = None,
        extended: str | None = None,
    ) -> None:
        receipt = notice("Your test is open. Press Roll on its card once your helpers have joined.")
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.posted(ctx, assist.start(ctx, skill, others, extended), receipt),
        )

    @pressed(Act.ASSIST_JOIN)
    def join(self, ctx: Context, tap: Tap) -> Reply | Form:
        if tap.value is not None:
            return replies.refresh(ctx, assist.join(ctx, tap.press.id, tap.value), tap)
        record, known = assist.joining(ctx, tap.press.id)
        if record.everyone_rolls:
            return Form("Join this test", tap.press, "Your target or skill", known, "38, or climb")
        return Form("Join this test", tap.press, "How you help, if you like", known, required=False)

    @pressed(Act.ASSIST_LEAVE)
    def leave(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, assist.leave(ctx, tap.press.id), tap)

    @pressed(Act.ASSIST_CANCEL)
    def cancel(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, assist.cancel(ctx, tap.press.id), tap)

    @pressed(Act.ASSIST_ROLL)
    async def roll(self, interaction: Interaction, tap: Tap) -> Reply:
        def roll(ctx: Context) -> Reply:
            try:
                record = assist.roll(ctx, tap.press.id, tap.press.word == _WITHOUT_THEM)
            except assist.Unready as unready:
                go_on = Button(
                    "Roll without them", replace(tap.press, word=_WITHOUT_THEM), "primary"
                )
                return replies.private(Card(lines=[str(unready)], controls=[go_on]))
            return replies.refresh(ctx, record, tap)

        await self.dispatcher.run(
            interaction, lambda ctx: assist.led(ctx, tap.press.id, "roll it"), writes=False
        )
        await recount(
            interaction.client, self.dispatcher, place_of(interaction).server_id, tap.press.id
        )
        return await self.dispatcher.run(interaction, roll)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def reacted(self, event: discord.RawReactionActionEvent) -> None:
        member = event.member
        if str(event.emoji) != EMOJI or (member and member.bot):
            return
        added = [Who(member.id, member.display_name)] if member else []
        removed = [event.user_id] if event.event_type == "REACTION_REMOVE" else []

        def note(db: UnitOfWork) -> None:
            if record := assist.shown_by(db, event.message_id):
                assist.react(db, record, added, removed)

        await self._note(event.guild_id, note, event.user_id)

    @commands.Cog.listener("on_raw_reaction_clear")
    @commands.Cog.listener("on_raw_reaction_clear_emoji")
    async def cleared(
        self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        def note(db: UnitOfWork) -> None:
            if record := assist.shown_by(db, event.message_id):
                assist.recount(db, record, [])

        if str(getattr(event, "emoji", EMOJI)) == EMOJI:
            await self._note(event.guild_id, note)

    async def _note(
        self, server_id: int | None, job: Callable[[UnitOfWork], None], user_id: int = 0
    ) -> None:
        # A reaction that cannot be stored now is counted when someone presses Roll.
        if server_id is not None and not self.dispatcher.closing:
            with suppress(Unavailable):
                await self.dispatcher.change(server_id, job, user_id)
