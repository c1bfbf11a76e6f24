"""`/opposed`."""

import discord
from discord import app_commands

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.opposed import actions
from bot.core.cards.card import Act, Form
from bot.core.context import Context
from bot.records.people import Who
from rules.language.refusal import Refusal
from rules.language.text import Text, marked
from rules.notation.field import OPPOSED


class Opposed(BaseCog):
    @app_commands.command(description=marked("Roll an opposed test, or challenge someone to one"))
    @app_commands.describe(
        skill=options.SKILL,
        vs=marked("The other sides, to roll at once: Guard 38, Dog 30 x2"),
        player=marked("Who should answer; with neither this nor vs, anyone may"),
        character=options.CHARACTER,
        secret=marked("Show your side only to you and to named GMs"),
    )
    @app_commands.autocomplete(
        skill=options.skill_field(OPPOSED), vs=options.sides, character=options.playable
    )
    @options.anywhere
    async def opposed(
        self,
        interaction: Interaction,
        skill: str,
        vs: str | None = None,
        player: discord.User | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        def start(ctx: Context) -> Reply:
            if player and player.bot:
                raise Refusal("A bot cannot answer a challenge. Type its side in `vs` instead.")
            whom = Who(player.id, player.display_name) if player else None
            return replies.show(ctx, actions.start(ctx, skill, vs, whom, character, secret))

        await self.dispatcher.respond(interaction, start)

    @pressed(Act.OPPOSE)
    def oppose(self, ctx: Context, tap: Tap) -> Reply | Form:
        if tap.value is None:
            known = actions.suggested_answer(ctx, tap.press.id)
            return Form(
                Text("Oppose"), tap.press, Text("Your target or skill"), known, Text("45, or dodge")
            )
        return replies.refresh(ctx, actions.answer(ctx, tap.press.id, tap.value), tap)

    @pressed(Act.OPPOSED_CANCEL)
    def cancel(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, actions.cancel(ctx, tap.press.id), tap)

    @pressed(Act.OPPOSED_AGAIN)
    def again(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, actions.again(ctx, tap.press.id))

    @pressed(Act.DRAW_REROLL)
    def reroll(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, actions.reroll(ctx, tap.press.id, tap.press.step), tap)

    @pressed(Act.STALEMATE)
    def stalemate(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, actions.stalemate(ctx, tap.press.id, tap.press.step), tap)
