"""`/test`, `/roll` and `/r`, and the buttons that every roll shares."""

from discord import app_commands

from bot.cards.card import Act, Form
from bot.cards.records import amend_card
from bot.cards.results import notice
from bot.chat import replies
from bot.chat.context import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import DeskCog, pressed
from bot.cogs import options
from bot.records import Rolled
from bot.services import amend, tests
from bot.services.table import Table
from rules.notation.field import TEST

_DICE = "Any dice: d100, 2d10+4, 4d6kh3 x6, d10! # damage"


class Tests(DeskCog):
    @app_commands.command(description="Roll a test")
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
        await self.desk.play(
            interaction, lambda t: replies.show(t, tests.test(t, skill, character, secret))
        )

    @app_commands.command(description="Roll any dice")
    @app_commands.describe(dice=_DICE, secret=options.SECRET)
    @options.anywhere
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        await self._roll(interaction, dice, secret)

    @app_commands.command(description="Roll any dice (short for /roll)")
    @app_commands.describe(dice=_DICE, secret=options.SECRET)
    @options.anywhere
    async def r(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        await self._roll(interaction, dice, secret)

    async def _roll(self, interaction: Interaction, dice: str, secret: bool) -> None:
        await self.desk.play(interaction, lambda t: replies.show(t, tests.dice(t, dice, secret)))

    @pressed(Act.AGAIN)
    def again(self, table: Table, tap: Tap) -> Reply:
        return replies.show(table, tests.again(table, tap.press.id))

    @pressed(Act.DICE_AGAIN)
    def dice_again(self, table: Table, tap: Tap) -> Reply:
        return replies.show(table, tests.dice_again(table, tap.press.id))

    @pressed(Act.REVEAL)
    def reveal(self, table: Table, tap: Tap) -> Reply:
        record = tests.reveal(table, tap.press.id)
        return replies.show(table, record) if tap.private else replies.refresh(table, record, tap)

    @pressed(Act.AMEND)
    def amend(self, table: Table, tap: Tap) -> Reply:
        record = amend.rolled(table, tap.press.id)
        card = amend_card(record, table.sight, amend.choices(table, record), None, tap.press.step)
        return replies.update(card) if tap.private else replies.private(card)

    @pressed(Act.AMEND_PICK)
    def pick(self, table: Table, tap: Tap) -> Reply:
        record = amend.rolled(table, tap.press.id)
        choices = amend.choices(table, record)
        chosen = next((index for index in choices if str(index) == tap.value), None)
        return replies.update(amend_card(record, table.sight, choices, chosen, tap.press.step))

    @pressed(Act.REROLL)
    def reroll(self, table: Table, tap: Tap) -> Reply:
        return _amended(
            table, amend.reroll(table, tap.press.id, tap.press.index, tap.press.step), tap
        )

    @pressed(Act.PLUS_ONE)
    def plus_one(self, table: Table, tap: Tap) -> Reply:
        record = amend.plus_one(table, tap.press.id, tap.press.index, tap.press.step)
        return _amended(table, record, tap)

    @pressed(Act.FIX)
    def fix(self, table: Table, tap: Tap) -> Reply | Form:
        roll = tap.press.id, tap.press.index, tap.press.step
        if tap.value is None:
            label = "What it should have been; the dice stay"
            return Form("Fix this roll", tap.press, label, amend.fix_text(table, *roll))
        return _amended(table, amend.fix(table, *roll, tap.value), tap)

    @pressed(Act.KEEP)
    def keep(self, table: Table, tap: Tap) -> Reply:
        return replies.update(notice("Nothing was changed."))


def _amended(table: Table, record: Rolled, tap: Tap) -> Reply:
    if not tap.private:
        return replies.refresh(table, record, tap)
    copy = amend_card(record, table.sight, amend.choices(table, record), tap.press.index)
    return replies.refresh(table, record, tap, copy)
