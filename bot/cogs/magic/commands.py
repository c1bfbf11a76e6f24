"""`/cast` and `/pray`."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.magic.actions import acting, chances, pools, prayers, spells
from bot.cogs.magic.cards.casting import overcast_form, target_choice
from bot.cogs.magic.cards.labels import spell_label
from bot.core import taps
from bot.core.cards.card import Act, Form
from bot.core.cards.hints import hint_label, with_chance
from bot.core.cards.records import card_of
from bot.core.context import Context
from bot.records import SpellRecord
from bot.records.magic import Prayer
from bot.records.spells import Casting, Interruption
from rules.language.text import Text, marked
from rules.magic.requests import Action, NoSkill


@options.completing
def _spells(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    skill = "" if filled.channelling else filled.skill or ""
    hints = chances.spell_hints(ctx, typed, skill, filled.character)
    return [(spell_label(*hint), hint.text) for hint in hints]


@options.completing
def _prayers(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    hints = chances.prayer_hints(ctx, typed, filled.skill or "", filled.character)
    return [
        (name if chance is None else with_chance(name, Text("Granted"), chance), name)
        for name, chance in hints
    ]


def _skills(usual: Action) -> options.Autocomplete:
    def complete(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
        action: Action = "channel" if filled.channelling else usual
        rules, hints = chances.skill_hints(ctx, typed, action, filled.character, filled.spell or "")
        return [(hint_label(rules, *hint, odds), hint.text) for hint, odds in hints]

    return options.completing(complete)


def shown(ctx: Context, record: SpellRecord) -> Reply:
    """A test that stands in the way is shown in private, since what was typed may be secret."""
    if not isinstance(record, Interruption):
        return replies.show(ctx, record)
    card = card_of(record, ctx.viewer)
    lines = [*card.lines, Text("Nothing was rolled. Take this test, and then try again.")]
    unseen = (record,) if record.id == ctx.id and not record.hidden else ()
    return Reply(replace(card, lines=lines, ping=()), "private", sequels=unseen)


@may_ask("cast")
def _cast(
    ctx: Context,
    spell: str,
    skill: str | None,
    target: str | None,
    channels: bool,
    character: str | None,
    secret: bool,
) -> Reply:
    return shown(ctx, spells.cast(ctx, spell, skill, target, channels, character, secret))


@may_ask("cast pool")
def _cast_pool(ctx: Context, record_id: int, target_key: int, skill: str) -> Reply:
    return shown(ctx, spells.cast_pool(ctx, record_id, target_key, skill))


@may_ask("cast again")
def _cast_again(ctx: Context, record_id: int) -> Reply:
    return shown(ctx, spells.again(ctx, acting.owned(ctx, Casting, record_id)))


@may_ask("pray")
def _pray(
    ctx: Context,
    skill: str | None,
    prayer: str | None,
    sin: int | None,
    target: str | None,
    character: str | None,
    secret: bool,
) -> Reply:
    return replies.show(ctx, prayers.pray(ctx, skill, prayer, sin, target, character, secret))


@may_ask("pray again")
def _pray_again(ctx: Context, record_id: int) -> Reply:
    return replies.show(ctx, prayers.again(ctx, acting.owned(ctx, Prayer, record_id)))


class Magic(BaseCog):
    @app_commands.command(description=marked("Cast a spell, or channel for one"))
    @app_commands.describe(
        spell=marked("A saved spell, or Bolt cn 4 damage 4; add ingredient to use one"),
        skill=marked("Words for your own skill, such as adv; or its value, such as 52"),
        target=marked("Who it is cast on, with commas between"),
        channelling=marked("Gather levels for the spell, and cast it later"),
        character=options.CHARACTER,
        secret=options.SECRET,
    )
    @app_commands.autocomplete(
        spell=_spells, skill=_skills("cast"), target=options.targets, character=options.playable
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        skill: str | None = None,
        target: str | None = None,
        channelling: bool = False,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        await self.dispatcher.respond(
            interaction,
            partial(
                _cast,
                spell=spell,
                skill=skill,
                target=target,
                channels=channelling,
                character=character,
                secret=secret,
            ),
        )

    @app_commands.command(description=marked("Pray for a Blessing or a Miracle"))
    @app_commands.describe(
        skill=marked("Words for your own skill, such as adv; or its value, such as 52"),
        prayer=marked("Its name, and any damage that is not saved: Comet damage d10+SL"),
        target=marked("Who it is said over, with commas between"),
        sin=marked("Points of Sin, if not those that are saved"),
        character=options.CHARACTER,
        secret=options.SECRET,
    )
    @app_commands.autocomplete(
        skill=_skills("pray"), prayer=_prayers, target=options.targets, character=options.playable
    )
    async def pray(
        self,
        interaction: Interaction,
        skill: str | None = None,
        prayer: str | None = None,
        sin: int | None = None,
        target: str | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        await self.dispatcher.respond(
            interaction,
            partial(
                _pray,
                skill=skill,
                prayer=prayer,
                sin=sin,
                target=target,
                character=character,
                secret=secret,
            ),
        )

    @pressed(Act.CHANNEL)
    def channel(self, ctx: Context, tap: Tap) -> Reply:
        return shown(ctx, spells.channel_on(ctx, tap.press.id))

    @pressed(Act.CAST)
    def cast_pool(self, ctx: Context, tap: Tap) -> Reply | Form:
        try:
            return _cast_pool(
                ctx, record_id=tap.press.id, target_key=tap.press.index, skill=tap.value or ""
            )
        except spells.ChooseTarget as choose:
            return replies.private(target_choice(tap.press.id, choose.foes, spells.NOBODY))
        except NoSkill:
            if tap.value is not None:
                raise
            label = Text("No such skill is saved; type the target")
            return Form(Text("Language (Magick)"), tap.press, label, example="52")

    @pressed(Act.PAUSE)
    def pause(self, ctx: Context, tap: Tap) -> Reply:
        record = pools.pause(ctx, tap.press.id)
        return replies.show(ctx, record) if record.id == ctx.id else shown(ctx, record)

    @pressed(Act.LET_GO)
    def let_go(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, pools.release(ctx, tap.press.id), tap)

    @pressed(Act.CAST_CHOICE)
    def choose(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, spells.choose(ctx, tap.press.id, tap.press.word), tap)

    @pressed(Act.LORE)
    def turn_condition(self, ctx: Context, tap: Tap) -> Reply:
        record = spells.turn_condition(ctx, tap.press.id, bool(tap.press.index))
        return replies.refresh(ctx, record, tap)

    @pressed(Act.OVERCAST)
    def overcast(self, ctx: Context, tap: Tap) -> Reply | Form:
        if tap.value is None:
            return overcast_form(spells.overcastable(ctx, tap.press.id), tap.press)
        return replies.refresh(ctx, spells.overcast(ctx, tap.press.id, tap.value), tap)

    @pressed(Act.MAGIC_AGAIN)
    def again(self, ctx: Context, tap: Tap) -> Reply:
        id = tap.press.id
        taps.once(ctx, f"again {id}")
        if isinstance(ctx.find(id), Prayer):
            return _pray_again(ctx, record_id=id)
        return _cast_again(ctx, record_id=id)
