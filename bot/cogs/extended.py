"""`/extended`."""

from discord import app_commands

from bot.cards.card import Act, Card, Form
from bot.cards.extended import extended_card
from bot.cards.records import card_of
from bot.cards.text import dotted
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.records.extended import Extended as ExtendedTest
from bot.records.people import PUBLIC
from bot.services import extended
from bot.services.context import Context
from rules.notation.field import EXTENDED

_WHICH = "Which test, if several are open here"


class Extended(BaseCog):
    group = app_commands.Group(name="extended", description="Tests that add up over many rolls")

    @group.command(description="Start an extended test in this channel")
    @app_commands.describe(
        goal="The total to reach",
        name="What it is for, such as Pick the lock",
        skill="The skill or target that its Roll button uses",
        limit="It fails after this many rolls",
    )
    @app_commands.autocomplete(skill=options.skill_field(EXTENDED))
    async def start(
        self,
        interaction: Interaction,
        goal: int,
        name: str | None = None,
        skill: str | None = None,
        limit: int | None = None,
    ) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.show(ctx, extended.start(ctx, goal, name, skill, limit)),
        )

    @group.command(description="Add a roll to an extended test")
    @app_commands.describe(
        skill="Your target or skill; as last time unless you say",
        name=_WHICH,
        character=options.CHARACTER,
    )
    @app_commands.autocomplete(
        skill=options.skill_field(EXTENDED, "name"),
        name=options.open_tests,
        character=options.playable,
    )
    async def roll(
        self,
        interaction: Interaction,
        skill: str | None = None,
        name: str | None = None,
        character: str | None = None,
    ) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.show(
                ctx, extended.roll(ctx, extended.named(ctx, name), skill, character)
            ),
        )

    @group.command(description="Show an extended test and its latest rolls")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.all_tests)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        def show(ctx: Context) -> Reply:
            if not name and len(tests := extended.ongoing(ctx)) > 1:
                cards = map(extended_card, tests)
                return replies.public(Card(lines=[dotted(one.title, *one.lines) for one in cards]))
            test = extended.named(ctx, name)
            return replies.public(extended_card(test, extended.history(ctx, test)))

        await self.dispatcher.respond(interaction, show, writes=False)

    @group.command(description="Take back the last roll of an extended test")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.all_tests)
    async def undo(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.public(card_of(extended.undo(ctx, name), PUBLIC))
        )

    @group.command(description="Give up an extended test")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.open_tests)
    async def end(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.public(extended_card(extended.end(ctx, name)))
        )

    @pressed(Act.EXTENDED_ROLL)
    def tap_roll(self, ctx: Context, tap: Tap) -> Reply | Form:
        test = ctx.load(ExtendedTest, tap.press.id)
        extended.require_open(test)
        if not (tap.value or extended.usual(ctx, test)[0]):
            return Form("Roll", tap.press, "Your target or skill", example="45, or climb")
        ctx.tap_once(tap.press.custom_id)
        return replies.show(ctx, extended.roll(ctx, test, tap.value, None))
