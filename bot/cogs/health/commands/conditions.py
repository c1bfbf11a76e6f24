"""`/condition`, and the buttons for what is due."""

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.health.actions import conditions, dues, hints
from bot.core import suggest
from bot.core.cards.card import Act, Form
from bot.core.context import Context
from bot.core.questions import NeedsTarget
from rules.combat.battle import Turn
from rules.language.text import Text, marked

_names = options.completing(lambda ctx, typed, filled: hints.conditions(ctx, typed, filled.who))
_who = options.completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, None, copies=True))


class Conditions(BaseCog):
    @app_commands.command(description=marked("Give, change or clear a condition"))
    @app_commands.describe(
        what=marked("bleeding, bleeding 2, bleeding -1, none, or Blessed (ws +10) 6 rounds"),
        who=marked("Who has it, if not your active character"),
    )
    @app_commands.autocomplete(what=_names, who=_who)
    async def condition(self, interaction: Interaction, what: str, who: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, conditions.change(ctx, what, who))
        )

    @pressed(Act.STAND)
    def stand(self, ctx: Context, tap: Tap) -> Reply:
        risen = conditions.stand_up(ctx, tap.press.id, Turn(tap.press.step, tap.press.index))
        return replies.show(ctx, risen)

    @pressed(Act.STRUGGLE)
    def struggle(self, ctx: Context, tap: Tap) -> Reply:
        turn = Turn(tap.press.step, tap.press.index)
        return replies.show(ctx, dues.struggle(ctx, tap.press.id, turn, tap.press.word))

    @pressed(Act.DUE)
    def roll(self, ctx: Context, tap: Tap) -> Reply | Form:
        try:
            record = dues.answer(ctx, tap.press.id, tap.press.word, typed=tap.value or "")
        except NeedsTarget as needs:
            label = Text("No such skill is saved; type the target")
            press = replace(tap.press, word=needs.key)
            return Form(Text(needs.skill), press, label, example="45")
        return replies.refresh(ctx, record, tap)

    @pressed(Act.DEFLECT)
    def deflect(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, dues.answer(ctx, tap.press.id, tap.press.word, True), tap)
