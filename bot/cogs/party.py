"""`/party`."""

from discord import app_commands

from bot.chat import replies
from bot.chat.interactions import Interaction
from bot.chat.router import BaseCog
from bot.cogs import options
from bot.services import party, suggest
from rules.text import marked

_skills = options.completing(lambda ctx, typed, _: suggest.party_skills(ctx, typed))


class Party(BaseCog):
    @app_commands.command(description=marked("Roll one skill for every active character here"))
    @app_commands.describe(
        skill=marked("The skill, then any words: perception"), open=marked("Let everyone see it")
    )
    @app_commands.autocomplete(skill=_skills)
    async def party(self, interaction: Interaction, skill: str, open: bool = False) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, party.test(ctx, skill, open))
        )
