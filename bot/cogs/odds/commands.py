"""`/odds`."""

from discord import app_commands

from bot.chat import options
from bot.chat.interactions import Interaction
from bot.chat.replies import Reply
from bot.chat.router import BaseCog
from bot.cogs.magic.actions import chances
from bot.cogs.magic.cards.labels import spell_label
from bot.cogs.odds import actions
from bot.cogs.odds.cards.odds import odds_card
from bot.core.context import Context
from rules.language.text import Language, marked
from rules.notation.field import ASSISTED, EXTENDED, OPPOSED, TEST, openly
from rules.notation.use import Use
from rules.odds.forecast import forecast


def _skills_and_spells(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    spells = {hint.text: spell_label(*hint) for hint in chances.odds_hints(ctx, typed)}
    skills = options.skill_hints(ctx, typed, filled, _kind_of_test(filled))
    return [
        *((label, text) for text, label in spells.items()),
        *((label, text) for label, text in skills if text not in spells),
    ]


def _kind_of_test(filled: app_commands.Namespace) -> Use:
    if filled.goal is not None:
        return EXTENDED
    if filled.helpers:
        return ASSISTED
    return openly(OPPOSED if filled.vs else TEST)


class Odds(BaseCog):
    @app_commands.command(description=marked("Work out the exact chances of a test"))
    @app_commands.describe(
        skill=options.SKILL,
        vs=marked("The other sides of a contest: 54, or Guard 38 x2"),
        helpers=marked("Their targets, such as 38, 30; or how many are as good as you"),
        goal=marked("How many rolls would an extended test with this goal take?"),
        compare=marked("Set every preset and this channel's side by side"),
    )
    @app_commands.autocomplete(skill=options.completing(_skills_and_spells), vs=options.sides)
    @options.anywhere
    async def odds(
        self,
        interaction: Interaction,
        skill: str,
        vs: str | None = None,
        helpers: str | None = None,
        goal: int | None = None,
        compare: bool = False,
    ) -> None:
        def enquire(ctx: Context) -> tuple[actions.Enquiry, Language]:
            asked = actions.enquire(ctx, skill, vs, helpers, goal, compare)
            return asked, ctx.language if asked.private else ctx.public_language

        async def work() -> Reply:
            asked, language = await self.dispatcher.run(interaction, enquire, writes=False)
            card = await self.dispatcher.compute(
                interaction.user.id,
                lambda: odds_card(
                    list(map(forecast, asked.questions)),
                    language,
                    asked.here,
                    asked.meaningless_under,
                    asked.repeats,
                ),
            )
            return Reply(card, "private" if asked.private else "public")

        await self.dispatcher.answer(interaction, work)
