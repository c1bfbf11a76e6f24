"""What several commands' options share: their descriptions and their autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, Literal, TypeVar

from discord import app_commands
from msgspec.structs import replace

from bot.chat.interactions import Interaction
from bot.cogs.extended.actions import extended
from bot.cogs.magic.actions import chances
from bot.cogs.magic.cards.labels import spell_label
from bot.core import suggest
from bot.core.cards.hints import hint_label
from bot.core.context import Context
from rules.language.refusal import Refusal
from rules.language.text import Words, marked
from rules.notation.explanation import without_explanation
from rules.notation.field import ASSISTED, EXTENDED, OPPOSED
from rules.notation.use import Use

T = TypeVar("T")

ScopeName = Literal["server", "category", "channel"]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
Options = Iterable[str | tuple[Words, str]]

SKILL = marked("A target or a skill, then any words: 45, dodge, Climb 45 adv")
CHARACTER = marked("Who does it, if not your active character")
SECRET = marked("Show it only to you and to named GMs")
SCOPE = marked("Where it applies; the whole server unless you say")


def anywhere(command: T) -> T:
    """Offer a command in DMs too, and wherever someone has installed the app for themselves."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def completing(options: Callable[[Context, str, app_commands.Namespace], Options]) -> Autocomplete:
    """Autocomplete from a function of what was typed and of the options already filled in."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        typed = " ".join(without_explanation(typed).split())
        choices: list[app_commands.Choice[str]] = await interaction.client.dispatcher.suggest(
            interaction, lambda ctx: options(ctx, typed, interaction.namespace)
        )
        return choices

    return complete


def skill_field(
    use: Use, extended_option: str | None = None, rolls: bool = True, spells: bool = False
) -> Autocomplete:
    """`extended_option` is the option that names an extended test, whose rules and terms apply.

    With `spells`, the field may ask about a spell too.
    """

    def options(ctx: Context, typed: str, filled: app_commands.Namespace) -> Options:
        rules, kind, terms = ctx.rules, use, None
        name = getattr(filled, extended_option) if extended_option else None
        if name or extended_option == "name":
            with suppress(Refusal):
                test = extended.named(ctx, name)
                rules, terms = test.rules, test.asked.terms
        # Other options can make it another kind of test.
        if name or filled.goal is not None:
            kind = EXTENDED
        elif filled.helpers or filled.vs:
            kind = ASSISTED if filled.helpers else replace(OPPOSED, secret=use.secret)
        cast = (
            {one.text: spell_label(*one) for one in chances.odds_hints(ctx, typed)}
            if spells
            else {}
        )
        return [(label, text) for text, label in cast.items()] + [
            (hint_label(rules, *hint), hint.text)
            for hint in suggest.skills(ctx, rules, typed, kind, filled.character, rolls, terms)
            if hint.text not in cast
        ]

    return completing(options)


playable = completing(lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=True))
nameable = completing(lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=False))
sides = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=None))
targets = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=True))
combatants = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, True, copies=True))
