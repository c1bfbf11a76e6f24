"""`/extended`."""

from discord import app_commands

from bot.cards.card import Act, Card, Form
from bot.cards.extended import extended_card
from bot.cards.records import card_of
from bot.cards.text import dotted
from bot.chat import replies
from bot.chat.context import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import DeskCog, pressed
from bot.cogs import options
from bot.records.people import PUBLIC
from bot.records.tests import Extended as ExtendedTest
from bot.services import extended
from bot.services.table import Table
from rules.notation.field import EXTENDED

_WHICH = "Which test, if several are open here"


class Extended(DeskCog):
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
        await self.desk.play(
            interaction, lambda t: replies.show(t, extended.start(t, goal, name, skill, limit))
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
        await self.desk.play(
            interaction,
            lambda t: replies.show(t, extended.roll(t, extended.named(t, name), skill, character)),
        )

    @group.command(description="Show an extended test and its latest rolls")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.all_tests)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        def show(table: Table) -> Reply:
            if not name and len(tests := extended.ongoing(table)) > 1:
                cards = map(extended_card, tests)
                return replies.public(Card(lines=[dotted(one.title, *one.lines) for one in cards]))
            test = extended.named(table, name)
            return replies.public(extended_card(test, extended.history(table, test)))

        await self.desk.play(interaction, show, writes=False)

    @group.command(description="Take back the last roll of an extended test")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.all_tests)
    async def undo(self, interaction: Interaction, name: str | None = None) -> None:
        await self.desk.play(
            interaction, lambda t: replies.public(card_of(extended.undo(t, name), PUBLIC))
        )

    @group.command(description="Give up an extended test")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=options.open_tests)
    async def end(self, interaction: Interaction, name: str | None = None) -> None:
        await self.desk.play(
            interaction, lambda t: replies.public(extended_card(extended.end(t, name)))
        )

    @pressed(Act.EXTENDED_ROLL)
    def tap_roll(self, table: Table, tap: Tap) -> Reply | Form:
        test = table.load(ExtendedTest, tap.press.id)
        extended.require_open(test)
        if not (tap.value or extended.usual(table, test)[0]):
            return Form("Roll", tap.press, "Your target or skill", example="45, or climb")
        table.tap_once(tap.press.custom_id)
        return replies.show(table, extended.roll(table, test, tap.value, None))
