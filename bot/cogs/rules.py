"""`/rules` and `/help`."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.cards.card import Act, Card
from bot.cards.help import Topic, help_card
from bot.cards.rules_preview import effect_of
from bot.cards.settings import change_card, rules_card, rules_menus
from bot.cards.text import clip, name
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.cogs.options import ScopeName
from bot.services import settings, suggest
from bot.services.context import Context
from bot.services.settings import Change
from rules.presets import TITLES
from rules.ruleset import SETTINGS

# Makes a change, and says what was done and, for a variant, what the new value means.
Changer = Callable[[Context], tuple[Change, str, str]]


def _values(_: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    values = SETTINGS.get(filled.name, {})
    return [
        (clip(f"{value} → {values[value]}", 100), value) for value in suggest.best(typed, values)
    ]


class Rules(BaseCog):
    group = app_commands.Group(
        name="rules",
        description="The rules that this channel plays by",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    @app_commands.command(description="How to use Tensdie under this channel's rules")
    @app_commands.describe(topic="What to explain")
    @options.anywhere
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(help_card(topic, ctx.rules, ctx.hand_dice)),
            writes=False,
        )

    @group.command(description="Explain this channel's rules, with menus for admins")
    async def show(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(_panel(ctx, settings.likely_scope(ctx))),
            writes=False,
        )

    @group.command(description="Choose a ruleset, and clear that scope's variants")
    @app_commands.describe(ruleset="The preset to play by", scope=options.SCOPE)
    @app_commands.choices(ruleset=[app_commands.Choice(name=key, value=key) for key in TITLES])
    async def set(
        self, interaction: Interaction, ruleset: str, scope: ScopeName = "server"
    ) -> None:
        await self._command(interaction, partial(_set_preset, ruleset, scope))

    @group.command(description="Change one rule")
    @app_commands.describe(name="The variant", value="Its new value", scope=options.SCOPE)
    @app_commands.choices(name=[app_commands.Choice(name=key, value=key) for key in SETTINGS])
    @app_commands.autocomplete(value=options.completing(_values))
    async def variant(
        self, interaction: Interaction, name: str, value: str, scope: ScopeName = "server"
    ) -> None:
        await self._command(interaction, partial(_set_variant, name, value.split("→")[0], scope))

    @group.command(description="Clear a scope's own rules, so that it follows the one around it")
    @app_commands.describe(scope=options.SCOPE)
    async def reset(self, interaction: Interaction, scope: ScopeName = "server") -> None:
        await self._command(interaction, partial(_reset, scope))

    @pressed(Act.RULES_PRESET)
    async def choose_preset(self, interaction: Interaction, tap: Tap) -> Reply:
        changer = partial(_set_preset, tap.value or "", tap.press.word)
        return await self._change(interaction, changer, from_menu=True)

    @pressed(Act.RULES_VARIANT)
    async def choose_variant(self, interaction: Interaction, tap: Tap) -> Reply:
        variant, _, value = (tap.value or "").partition(" ")
        changer = partial(_set_variant, variant, value, tap.press.word)
        return await self._change(interaction, changer, from_menu=True)

    @pressed(Act.RULES_SCOPE)
    def choose_scope(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(_panel(ctx, tap.value))

    async def _command(self, interaction: Interaction, changer: Changer) -> None:
        await self.dispatcher.answer(
            interaction, lambda: self._change(interaction, changer, from_menu=False)
        )

    async def _change(self, interaction: Interaction, changer: Changer, from_menu: bool) -> Reply:
        def job(ctx: Context) -> tuple[Change, str, str, Card]:
            change, deed, meaning = changer(ctx)
            return change, f"{name(ctx.person)} {deed}", meaning, _panel(ctx, change.scope)

        change, heading, meaning, panel = await self.dispatcher.run(interaction, job)
        effect = await self.dispatcher.compute(
            interaction.user.id, partial(effect_of, change.before, change.after)
        )
        card = change_card(
            heading, change.scope, change.cleared, change.overridden, meaning, effect
        )
        return Reply(panel, "update", announce=(card,)) if from_menu else replies.public(card)


def _panel(ctx: Context, scope: str | None) -> Card:
    scopes = dict(zip(ctx.place.scopes, ctx.scopes, strict=True))
    card, allowed = rules_card(ctx.rules, ctx.hand_dice, scopes), settings.changeable(ctx)
    if scope is None or scope not in allowed:
        return card
    return replace(card, controls=rules_menus(*settings.as_set_for(ctx, scope), scope, allowed))


def _set_preset(preset: str, scope: str, ctx: Context) -> tuple[Change, str, str]:
    change = settings.set_preset(ctx, preset, scope)
    return change, f"set this {scope}'s rules to {TITLES[change.after.preset]}", ""


def _set_variant(variant: str, value: str, scope: str, ctx: Context) -> tuple[Change, str, str]:
    change, value = settings.set_variant(ctx, variant, value, scope)
    return change, f"set {variant}: {value} for this {scope}", SETTINGS[variant][value]


def _reset(scope: str, ctx: Context) -> tuple[Change, str, str]:
    change = settings.reset(ctx, scope)
    return change, f"reset this {scope}'s rules, which are now {TITLES[change.after.preset]}", ""
