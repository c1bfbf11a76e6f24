"""`/party`, and the buttons of a call."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.party.actions import calls, hints, tests
from bot.cogs.party.cards import complete_card, undone_card
from bot.core import meant
from bot.core.cards.card import Act, Form
from bot.core.cards.records import card_of
from bot.core.cards.text import short
from bot.core.context import Context
from bot.core.questions import NeedsTarget
from bot.records import RecordWithRolls
from bot.records.calls import Call
from rules.language.text import Text, marked

_skills = options.completing(lambda ctx, typed, _: hints.party_skills(ctx, typed))
# In a form's id, in place of a row's number.
_NEWCOMER = "new"


@may_ask("party")
def _party(
    ctx: Context, skill: str, open: bool | None, ask: bool, goal: int | None, who: str | None
) -> Reply:
    if calls.is_call(ctx, skill, ask, goal):
        ctx.require_gm(Text("Only a GM can call on the party to roll."))
        return replies.show(ctx, calls.start(ctx, skill, open, goal, meant.rollers(ctx, who)))
    ctx.require_gm(Text("Only a GM can roll for the party."))
    return replies.show(ctx, tests.test(ctx, skill, bool(open), meant.rollers(ctx, who)))


class Party(BaseCog):
    @app_commands.command(description=marked("Roll one skill for the party, or ask them to"))
    @app_commands.describe(
        skill=marked("The skill, then any words: perception, or fear 2"),
        open=marked("Let everyone see it; with ask they do, unless you say"),
        ask=marked("Let each player roll for themselves, when they come by"),
        goal=marked("Ask each for an extended test to this total, as in a chase"),
        who=marked("Who rolls, with commas between, if not the whole party"),
    )
    @app_commands.autocomplete(skill=_skills, who=options.sides)
    async def party(
        self,
        interaction: Interaction,
        skill: str,
        open: bool | None = None,
        ask: bool = False,
        goal: int | None = None,
        who: str | None = None,
    ) -> None:
        act = partial(_party, skill=skill, open=open, ask=ask, goal=goal, who=who)
        await self.dispatcher.respond(interaction, act)

    @pressed(Act.FEAR)
    def call_for_fear(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, calls.start_for(ctx, tap.press.id, tap.press.index))

    @pressed(Act.CALL_ROLL)
    def roll(self, ctx: Context, tap: Tap) -> Reply | Form:
        return _rolling(ctx, tap, calls.roll)

    @pressed(Act.CALL_REST)
    def roll_rest(self, ctx: Context, tap: Tap) -> Reply | Form:
        return _rolling(ctx, tap, calls.roll_rest)

    @pressed(Act.CALL_ADD)
    def add_runner(self, ctx: Context, tap: Tap) -> Reply | Form:
        if tap.value is not None:
            call = calls.roll_typed(ctx, tap.press.id, tap.press.step, None, tap.value)
            return replies.refresh(ctx, call, tap)
        calls.adding(ctx, tap.press.id)
        # Translators: an example of what to type. Spell `start` as rules/language/vocabulary does.
        example = Text("Thief 45 start 3")
        return Form(
            Text("Add a runner"), tap.press, Text("Name, target and head start"), example=example
        )

    @pressed(Act.CALL_UNDO)
    def undo(self, ctx: Context, tap: Tap) -> Reply:
        call, people = calls.undo(ctx, tap.press.id, tap.press.step)
        notice = undone_card(call, people, ctx.actor.id)
        return replace(replies.refresh(ctx, call, tap), announce=(notice,))

    @pressed(Act.CALL_CLOSE)
    def close(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, calls.close(ctx, tap.press.id), tap)


def telling(ctx: Context, record: RecordWithRolls, reply: Reply) -> Reply:
    """With a ping for the GM, if someone else has just brought in the last answer."""
    if not (isinstance(record, Call) and calls.was_completed(ctx, record)):
        return reply
    card = complete_card(record, ctx.actor.id)
    return replace(reply, announce=(*reply.announce, card)) if card.ping else reply


def _rolling(ctx: Context, tap: Tap, roll: Callable[[Context, int, int], Call]) -> Reply | Form:
    press = tap.press
    try:
        if tap.value is None:
            call = roll(ctx, press.id, press.step)
        else:
            part = None if press.word == _NEWCOMER else press.index
            call = calls.roll_typed(ctx, press.id, press.step, part, tap.value)
    except NeedsTarget as needs:
        call = ctx.load(Call, press.id)
        word = _NEWCOMER if needs.place == len(call.rows) else ""
        label = Text("Your target or skill")
        if not ctx.is_mine(needs.who):
            label = Text("The target for {name}", name=short(needs.who.name, 24))
        title = Text("Roll")
        return Form(title, replace(press, index=needs.place, word=word), label, example="45")
    if call.unrevealed:
        own = replace(card_of(call, ctx.viewer), controls=[], ping=())
        return telling(ctx, call, replies.private(own))
    return telling(ctx, call, replies.refresh(ctx, call, tap))
