"""`/test`, `/roll` and `/r`, and the buttons that every roll shares."""

from discord import app_commands

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.rolls import actions
from bot.core.cards.card import Act, notice
from bot.core.cards.records import details_card
from bot.core.context import Context
from rules.language.text import Text, marked
from rules.notation.field import TEST

_DICE = marked("Any dice: d100, 2d10+4, 4d6kh3 x6, d10! # damage")


class Rolls(BaseCog):
    @app_commands.command(description=marked("Roll a test"))
    @app_commands.describe(skill=options.SKILL, character=options.CHARACTER, secret=options.SECRET)
    @app_commands.autocomplete(skill=options.skill_field(TEST), character=options.playable)
    @options.anywhere
    async def test(
        self,
        interaction: Interaction,
        skill: str,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, actions.test(ctx, skill, character, secret))
        )

    @app_commands.command(description=marked("Roll any dice"))
    @app_commands.describe(dice=_DICE, secret=options.SECRET)
    @options.anywhere
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        await self._roll(interaction, dice, secret)

    @app_commands.command(description=marked("Roll any dice (short for /roll)"))
    @app_commands.describe(dice=_DICE, secret=options.SECRET)
    @options.anywhere
    async def r(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        await self._roll(interaction, dice, secret)

    async def _roll(self, interaction: Interaction, dice: str, secret: bool) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, actions.dice(ctx, dice, secret))
        )

    @pressed(Act.AGAIN)
    def again(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, actions.again(ctx, tap.press.id))

    @pressed(Act.DICE_AGAIN)
    def dice_again(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, actions.dice_again(ctx, tap.press.id))

    @pressed(Act.REVEAL)
    def reveal(self, ctx: Context, tap: Tap) -> Reply:
        record = actions.reveal(ctx, tap.press.id)
        return replies.show(ctx, record) if tap.private else replies.refresh(ctx, record, tap)

    @pressed(Act.DETAILS)
    def details(self, ctx: Context, tap: Tap) -> Reply:
        return replies.private(details_card(ctx.find(tap.press.id), ctx.viewer))

    @pressed(Act.KEEP)
    def keep(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(notice(Text("Nothing was changed.")))
