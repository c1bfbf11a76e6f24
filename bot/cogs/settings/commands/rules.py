"""`/rules`."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.options import ScopeName
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.settings.actions import settings
from bot.cogs.settings.actions.settings import Change
from bot.cogs.settings.cards import settings as cards
from bot.cogs.settings.cards.preview import effect_of
from bot.core import suggest
from bot.core.cards.card import Act, Card
from bot.core.cards.hints import explained
from bot.core.cards.text import name, when
from bot.core.context import Context
from bot.records.settings import values_in
from rules.language.names import fold
from rules.language.text import Scoped, Words, marked
from rules.variants.presets import TITLES
from rules.variants.settings import SETTINGS, TABLE_SETTINGS

Changer = Callable[[Context], Change]


def _names(ctx: Context, typed: str, _: app_commands.Namespace) -> options.Options:
    """The names that hold what was typed, then those on that topic, or else near misses."""
    on_topic = [name for name, setting in SETTINGS.items() if setting.topic.startswith(fold(typed))]
    found = [*suggest.best(typed, SETTINGS), *on_topic]
    if not found:
        found = get_close_matches(typed.lower(), SETTINGS)
    now = values_in(ctx.scopes, ctx.default_rules)
    return [(explained(key, SETTINGS[key][now[key]]), key) for key in dict.fromkeys(found)]


def _values(_: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    values = SETTINGS[settings.setting_named(filled.name or "")]
    found = suggest.best(typed, values) or values
    return [(explained(value, values[value]), value) for value in found]


class Rules(BaseCog):
    group = app_commands.Group(
        name="rules",
        description=marked("The rules that this channel plays by"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    @group.command(description=marked("Explain this channel's rules, with menus for admins"))
    async def show(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(_panel(ctx, settings.likely_scope(ctx))),
            writes=False,
        )

    @group.command(description=marked("Choose a ruleset, and clear that scope's variants"))
    @app_commands.describe(ruleset=marked("The preset to play by"), scope=options.SCOPE)
    @app_commands.choices(ruleset=[app_commands.Choice(name=key, value=key) for key in TITLES])
    async def set(
        self, interaction: Interaction, ruleset: str, scope: ScopeName = "server"
    ) -> None:
        await self._command(interaction, partial(settings.set_preset, preset=ruleset, scope=scope))

    @group.command(description=marked("Change one rule"))
    @app_commands.describe(
        name=marked("The variant or table setting"),
        value=marked("Its new value"),
        scope=options.SCOPE,
    )
    @app_commands.autocomplete(name=options.completing(_names), value=options.completing(_values))
    async def variant(
        self, interaction: Interaction, name: str, value: str, scope: ScopeName = "server"
    ) -> None:
        await self._command(interaction, lambda ctx: settings.set_variant(ctx, name, value, scope))

    @group.command(
        description=marked("Clear a scope's own rules, so that it follows the one around it")
    )
    @app_commands.describe(scope=options.SCOPE)
    async def reset(self, interaction: Interaction, scope: ScopeName = "server") -> None:
        await self._command(interaction, partial(settings.reset, scope=scope), resets=True)

    @pressed(Act.RULES_PRESET)
    async def choose_preset(self, interaction: Interaction, tap: Tap) -> Reply:
        changer = partial(settings.set_preset, preset=tap.value or "", scope=tap.press.word)
        return await self._change(interaction, changer, from_menu=True)

    @pressed(Act.RULES_VARIANT)
    async def choose_variant(self, interaction: Interaction, tap: Tap) -> Reply:
        name, _, value = (tap.value or "").partition(" ")
        changer = partial(settings.set_variant, name=name, value=value, scope=tap.press.word)
        return await self._change(interaction, changer, from_menu=True)

    @pressed(Act.RULES_SCOPE)
    def choose_scope(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(_panel(ctx, tap.value, tap.press.word))

    @pressed(Act.RULES_TOPIC)
    def choose_topic(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(_panel(ctx, tap.press.word, tap.value or ""))

    async def _command(
        self, interaction: Interaction, changer: Changer, resets: bool = False
    ) -> None:
        work = partial(self._change, interaction, changer, resets=resets)
        await self.dispatcher.answer(interaction, work)

    async def _change(
        self,
        interaction: Interaction,
        changer: Changer,
        from_menu: bool = False,
        resets: bool = False,
    ) -> Reply:
        def job(ctx: Context) -> tuple[Change, Words, Card]:
            change = changer(ctx)
            setting = change.setting[0] if change.setting else ""
            if setting == "npc-numbers" or "npc-numbers" in change.cleared:
                channels = interaction.client.channels
                settings.update_trackers(ctx, partial(channels.scopes_of, ctx.place.server_id))
            topic = SETTINGS[setting].topic if setting else ""
            return change, _heading(ctx, change, resets), _panel(ctx, change.scope, topic)

        change, heading, panel = await self.dispatcher.run(interaction, job)
        effect = await self.dispatcher.compute(
            interaction.user.id, partial(effect_of, change.before, change.after)
        )
        setting, value = change.setting or ("", "")
        of_rules = setting not in TABLE_SETTINGS
        about = [
            SETTINGS[setting][value] if setting else "",
            when(of_rules, effect),
            *cards.exceptions(change.scope, change.overridden, change.fight, change.open_tests),
        ]
        card = cards.change_card(heading, about, change.cleared, of_rules)
        return Reply(panel, "update", announce=(card,)) if from_menu else replies.public(card)


def _panel(ctx: Context, scope: str | None, topic: str = "") -> Card:
    scopes = dict(zip(ctx.place.scopes, ctx.scopes, strict=True))
    card = cards.rules_card(scopes, ctx.default_rules, topic)
    allowed = settings.changeable(ctx)
    if scope is None or scope not in allowed:
        return replace(card, controls=[cards.topic_menu("")])
    values = values_in(settings.scopes_to(ctx, scope), ctx.default_rules)
    menus = [cards.topic_menu(scope), *cards.change_menus(values, topic, scope, allowed)]
    return replace(card, controls=menus)


def _heading(ctx: Context, change: Change, resets: bool) -> Words:
    who = name(ctx.person)
    scope = change.scope
    rules = TITLES[change.after.preset]
    if change.setting:
        setting = ": ".join(change.setting)
        return Scoped("{who} set {setting} for this {scope}", scope, who=who, setting=setting)
    if resets:
        return Scoped(
            "{who} reset this {scope}'s rules, which are now {rules}", scope, who=who, rules=rules
        )
    return Scoped("{who} set this {scope}'s rules to {rules}", scope, who=who, rules=rules)
