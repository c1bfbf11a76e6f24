"""`/assist`, and its card's buttons."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap, place_of
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.assist import actions
from bot.cogs.assist.cards import EMOJI
from bot.cogs.assist.commands.reactions import adopt
from bot.cogs.extended.commands import open_tests, skills_for
from bot.core.cards.card import Act, Button, Card, Form, notice
from bot.core.context import Context
from bot.records.server import Post
from rules.language.text import Text, marked
from rules.notation.field import ASSISTED
from rules.rolls.assisted import takes_targets

_WITHOUT_THEM = "anyway"


def _skills(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    if filled.extended:
        return skills_for(ctx, typed, filled, filled.extended)
    return options.skill_hints(ctx, typed, filled, ASSISTED)


class Assist(BaseCog):
    @app_commands.command(description=marked("Start a test that others can help with"))
    @app_commands.describe(
        skill=options.SKILL,
        others=marked("The target of helpers who have none saved"),
        extended=marked("An extended test to add the result to"),
    )
    @app_commands.autocomplete(skill=options.completing(_skills), extended=open_tests)
    async def assist(
        self,
        interaction: Interaction,
        skill: str,
        others: str | None = None,
        extended: str | None = None,
    ) -> None:
        receipt = notice(
            Text("Your test is open. Press Roll on its card once your helpers have joined.")
        )
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.posted(ctx, actions.start(ctx, skill, others, extended), receipt),
            reaction=EMOJI,
        )

    @pressed(Act.ASSIST_JOIN)
    def join(self, ctx: Context, tap: Tap) -> Reply | Form:
        if tap.value is not None:
            return replies.refresh(ctx, actions.join(ctx, tap.press.id, tap.value), tap)
        record, known = actions.joining(ctx, tap.press.id)
        title = Text("Join this test")
        if takes_targets(record.rules):
            label, example = Text("Your target or skill"), Text("38, or climb")
            return Form(title, tap.press, label, known, example, required=record.everyone_rolls)
        return Form(title, tap.press, Text("How you help, if you like"), known, required=False)

    @pressed(Act.ASSIST_LEAVE)
    def leave(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, actions.leave(ctx, tap.press.id), tap)

    @pressed(Act.ASSIST_CANCEL)
    def cancel(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, actions.cancel(ctx, tap.press.id), tap)

    @pressed(Act.ASSIST_ROLL)
    async def roll(self, interaction: Interaction, tap: Tap) -> Reply:
        def roll(ctx: Context) -> Reply:
            try:
                record = actions.roll(ctx, tap.press.id, tap.press.word == _WITHOUT_THEM)
            except actions.Unready as unready:
                go_on = Button(
                    Text("Roll without them"), replace(tap.press, word=_WITHOUT_THEM), "primary"
                )
                return replies.private(Card(lines=[unready.words], controls=[go_on]))
            return replies.refresh(ctx, record, tap)

        await self.dispatcher.run(
            interaction, lambda ctx: actions.led(ctx, tap.press.id), writes=False
        )
        place = place_of(interaction)
        if interaction.message and not tap.private:
            card = Post(interaction.message.id, tap.press.id, bool(place.cannot_embed))
            await self.dispatcher.change(place.server_id, partial(adopt, card), interaction.user.id)
        await interaction.client.reactions.recount(place.server_id, tap.press.id)
        return await self.dispatcher.run(interaction, roll)
