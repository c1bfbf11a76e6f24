"""`/extended`."""

from discord import app_commands

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.options import completing
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.extended.actions import extended, rolls
from bot.cogs.extended.cards import history_card, overview_card, undone_card
from bot.core import taps
from bot.core.cards.card import Act, Form
from bot.core.context import Context
from bot.records.extended import Extended as ExtendedTest
from rules.language.refusal import Refusal
from rules.language.text import Text, marked
from rules.notation.field import EXTENDED

_WHICH = marked("Which test, if several are open here")

open_tests = completing(lambda ctx, typed, _: extended.extended_tests(ctx, typed, ended_too=False))
_all_tests = completing(lambda ctx, typed, _: extended.extended_tests(ctx, typed, ended_too=True))


def skills_for(
    ctx: Context, typed: str, filled: app_commands.Namespace, name: str | None
) -> options.Options:
    """Suggestions for a roll towards the extended test of that name."""
    try:
        test = extended.named(ctx, name)
    except Refusal:
        test = None
    return options.skill_hints(ctx, typed, filled, EXTENDED, test=test)


def _skills(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    return skills_for(ctx, typed, filled, filled.name)


class Extended(BaseCog):
    group = app_commands.Group(
        name="extended", description=marked("Tests that add up over many rolls")
    )

    @group.command(description=marked("Start an extended test in this channel"))
    @app_commands.describe(
        goal=marked("The total to reach"),
        name=marked("What it is for, such as Pick the lock"),
        skill=marked("The skill or target that its Roll button uses"),
        limit=marked("It fails after this many rolls"),
    )
    @app_commands.autocomplete(skill=options.skill_field(EXTENDED, rolls=False))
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

    @group.command(description=marked("Add a roll to an extended test"))
    @app_commands.describe(
        skill=marked("Your target or skill; as last time unless you say"),
        name=_WHICH,
        character=options.CHARACTER,
    )
    @app_commands.autocomplete(
        skill=completing(_skills),
        name=open_tests,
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
                ctx, rolls.roll(ctx, extended.named(ctx, name), skill, character)
            ),
        )

    @group.command(description=marked("Show an extended test and its latest rolls"))
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_all_tests)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        def show(ctx: Context) -> Reply:
            if not name:
                tests = extended.ongoing(ctx)
                if len(tests) > 1:
                    return replies.public(overview_card(tests, ctx.public, int(ctx.now)))
            test = extended.named(ctx, name)
            if latest := extended.latest_rolls(ctx, test):
                return replies.public(history_card(test, latest, ctx.public, int(ctx.now)))
            return replies.show(ctx, test)

        await self.dispatcher.respond(interaction, show, writes=False)

    @group.command(description=marked("Take back the last roll of an extended test"))
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_all_tests)
    async def undo(self, interaction: Interaction, name: str | None = None) -> None:
        def undo(ctx: Context) -> Reply:
            undone = extended.undo(ctx, name)
            if isinstance(undone, ExtendedTest):
                return replies.show(ctx, undone)
            return replies.public(undone_card(undone, ctx.public))

        await self.dispatcher.respond(interaction, undo)

    @group.command(description=marked("Give up an extended test"))
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=open_tests)
    async def end(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, extended.end(ctx, name))
        )

    @pressed(Act.EXTENDED_ROLL)
    def tap_roll(self, ctx: Context, tap: Tap) -> Reply | Form:
        test = ctx.load(ExtendedTest, tap.press.id)
        extended.require_open(test)
        if not (tap.value or rolls.usual(ctx, test)):
            label = Text("Your target or skill")
            example = Text("45, or climb")
            return Form(Text("Roll"), tap.press, label, example=example)
        taps.in_series(ctx, f"extended {test.id}", tap.press.step)
        return replies.show(ctx, rolls.roll(ctx, test, tap.value, None))
