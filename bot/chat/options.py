"""What several commands' options share: their descriptions and their autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Literal, TypeVar

from discord import app_commands

from bot.chat.interactions import Interaction
from bot.core import suggest
from bot.core.cards.hints import hint_label
from bot.core.context import Context
from bot.records.extended import Extended
from rules.language.text import Words, marked
from rules.notation.explanation import without_explanation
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


def skill_field(use: Use, rolls: bool = True) -> Autocomplete:
    """Autocomplete for a skill field that no other option bears on, the character aside."""
    return completing(lambda ctx, typed, filled: skill_hints(ctx, typed, filled, use, rolls))


def skill_hints(
    ctx: Context,
    typed: str,
    filled: app_commands.Namespace,
    use: Use,
    rolls: bool = True,
    test: Extended | None = None,
) -> list[tuple[Words, str]]:
    """The label and value of each suggestion. An extended `test` brings its rules and terms."""
    rules, terms = ctx.rules, None
    if test:
        rules, terms = test.rules, test.asked.terms
    hints = suggest.skills(ctx, rules, typed, use, filled.character, rolls, terms)
    return [(hint_label(rules, *hint), hint.text) for hint in hints]


playable = completing(lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=True))
nameable = completing(lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=False))
sides = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=None))
targets = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=True))
combatants = completing(lambda ctx, typed, _: suggest.last_of_list(ctx, typed, True, copies=True))
