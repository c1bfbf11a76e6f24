"""`/attack` and `/reload`."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.fights.actions import attacks, defence, reloads
from bot.cogs.fights.actions.hints import modifiers, weapons
from bot.cogs.fights.cards.attack import defender_choice
from bot.cogs.fights.cards.blow import DEFENCES
from bot.cogs.fights.cards.fight import CHARGING, charge_card
from bot.core.cards.card import Act, Card, Form
from bot.core.cards.hints import hint_label
from bot.core.cards.text import name
from bot.core.context import Context
from bot.core.questions import NeedsTarget
from bot.records.attacks import Attack
from rules.combat.battle import Turn
from rules.language.text import Text, Words, marked

_weapons = options.completing(lambda ctx, typed, filled: weapons(ctx, typed, filled.character))


@options.completing
def _modifiers(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    rules = ctx.fight.rules if ctx.fight else ctx.rules
    hints = modifiers(ctx, rules, typed, filled.character, filled.weapon, filled.target or "")
    return [(hint_label(rules, *hint), hint.text) for hint in hints]


@may_ask("attack")
def _attack(
    ctx: Context,
    target: str,
    weapon: str | None,
    character: str | None,
    modifiers: str | None,
    squares: int,
) -> Reply:
    return replies.show(ctx, attacks.declare(ctx, target, weapon, character, modifiers, squares))


class Attacks(BaseCog):
    @app_commands.command(description=marked("Attack, and work out the damage"))
    @app_commands.describe(
        target=marked("Who is attacked; for a mob: Anna x2, Bert"),
        weapon=marked("Which weapon, if not the first"),
        character=options.CHARACTER,
        modifiers=marked("Such as charge, 2:1, head, cover or damage+2"),
        range=marked("In squares of 2 yards; 0 is base contact"),
    )
    @app_commands.autocomplete(
        target=options.targets, weapon=_weapons, character=options.playable, modifiers=_modifiers
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        character: str | None = None,
        modifiers: str | None = None,
        range: int = 0,
    ) -> None:
        await self.dispatcher.respond(
            interaction,
            partial(
                _attack,
                target=target,
                weapon=weapon,
                character=character,
                modifiers=modifiers,
                squares=range,
            ),
        )

    @pressed(Act.ATTACK)
    def pick_target(self, ctx: Context, tap: Tap) -> Reply:
        turn = Turn(tap.press.step, tap.press.index)
        target = tap.press.word.removesuffix(CHARGING)
        charge = tap.press.word.endswith(CHARGING)
        return replies.show(
            ctx, attacks.declare_on_turn(ctx, tap.press.id, turn, int(target), charge)
        )

    @pressed(Act.CHARGE)
    def charge(self, ctx: Context, tap: Tap) -> Reply:
        turn = Turn(tap.press.step, tap.press.index)
        fight = attacks.on_turn(ctx, tap.press.id, turn)
        foes = fight.battle.foes_of(turn.key)
        if len(foes) == 1:
            return replies.show(ctx, attacks.declare_on_turn(ctx, fight.id, turn, foes[0], True))
        return replies.private(charge_card(fight, turn))

    @pressed(Act.DEFEND)
    def defend(self, ctx: Context, tap: Tap) -> Reply | Form:
        press, how = tap.press, tap.press.word
        try:
            attack = defence.answer(ctx, press.id, how, press.step, press.index, tap.value or "")
        except defence.ChooseDefender:
            return replies.private(defender_choice(ctx.load(Attack, press.id), how))
        except NeedsTarget as needs:
            label = Text("No such skill is saved; type the target")
            example: Words = "45"
            if how == defence.OTHER:
                label = Text("Parry, dodge, shield or weapon, then words")
                # Translators: an example of what to type. Keep it if the words are not read.
                example = Text("dodge sl+1")
            return Form(DEFENCES[how], replace(press, index=needs.place), label, example=example)
        reply = replies.refresh(ctx, attack, tap)
        if how != defence.AUTOMATIC:
            return reply
        line = Text(
            "{name} now defends automatically. `/char adjust defence: ask` ends that.",
            name=name(ctx.person),
        )
        return replace(reply, announce=(Card(lines=[line]),))

    @pressed(Act.ATTACK_CANCEL)
    def cancel(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, defence.cancel(ctx, tap.press.id), tap)

    @app_commands.command(
        description=marked("Reload, which may give an adjacent opponent an opening")
    )
    @app_commands.describe(
        adjacent=marked("The opponent beside you, if any"), character=options.CHARACTER
    )
    @app_commands.autocomplete(adjacent=options.nameable, character=options.playable)
    async def reload(
        self, interaction: Interaction, adjacent: str | None = None, character: str | None = None
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, reloads.reload(ctx, adjacent, character))
        )

    @pressed(Act.RELOAD_ATTACK)
    def attack_now(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, reloads.attack_now(ctx, tap.press.id))

    @pressed(Act.RELOAD_DECLINE)
    def decline(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, reloads.decline(ctx, tap.press.id), tap)
