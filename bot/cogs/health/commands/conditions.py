"""`/condition`, and the buttons for what is due."""

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.health.actions import conditions, consequences, dues, hints
from bot.core import suggest
from bot.core.cards.card import Act, Form, choice_card
from bot.core.cards.dues import TO_SURVIVE
from bot.core.cards.text import short
from bot.core.context import Context
from bot.core.questions import NeedsTarget
from bot.records.adjustments import Adjustment
from rules.combat.battle import Turn
from rules.language.text import Text, marked

_names = options.completing(lambda ctx, typed, filled: hints.conditions(ctx, typed, filled.who))
_who = options.completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, None, copies=True))


@may_ask("struggle")
def _struggle(ctx: Context, id: int, round: int, key: int, condition: str) -> Reply:
    return replies.show(ctx, dues.struggle(ctx, id, Turn(round, key), condition))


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
        risen = conditions.stand_up(ctx, tap.press.id, tap.press.turn)
        return replies.show(ctx, risen)

    @pressed(Act.STRUGGLE)
    def struggle(self, ctx: Context, tap: Tap) -> Reply:
        press = tap.press
        return _struggle(ctx, id=press.id, round=press.step, key=press.index, condition=press.word)

    @pressed(Act.END_CONDITION)
    def spend_point(self, ctx: Context, tap: Tap) -> Reply:
        press = tap.press
        held = conditions.endable(ctx, press.id, press.turn)
        if not press.word and len(held) > 1:
            labels = {condition: Text(condition) for condition in held}
            return replies.private(choice_card(Text("Which condition ends?"), press, labels))
        ended = conditions.spend_point(ctx, press.id, press.turn, press.word or held[0])
        return replies.show(ctx, ended)

    @pressed(Act.APPLY)
    def apply(self, ctx: Context, tap: Tap) -> Reply:
        record = consequences.apply_row(ctx, tap.press.id, tap.press.word, tap.press.index)
        if isinstance(record, Adjustment):
            return replies.show(ctx, record)
        return replies.refresh(ctx, record, tap)

    @pressed(Act.TABLE_APPLY)
    def apply_table_roll(self, ctx: Context, tap: Tap) -> Reply:
        press = tap.press
        people = {
            consequences.handle_of(who): short(who.name) for who in consequences.candidates(ctx)
        }
        if not press.word and (ctx.is_gm or len(people) > 1):
            return replies.private(choice_card(Text("Apply it to whom?"), press, people))
        handle = press.word or next(iter(people))
        return replies.show(ctx, consequences.apply_table_roll(ctx, press.id, press.index, handle))

    @pressed(Act.FATE)
    def spend_fate(self, ctx: Context, tap: Tap) -> Reply:
        press = tap.press
        if press.word == TO_SURVIVE:
            return replies.show(ctx, consequences.survive(ctx, press.id, press.index))
        return replies.refresh(ctx, consequences.avoid_blow(ctx, press.id, press.index), tap)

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
