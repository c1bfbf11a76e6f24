"""`/attack` and `/reload`."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.fights.actions import attacks, defence, fights, reloads, turn
from bot.cogs.fights.actions.hints import modifiers, weapons
from bot.cogs.fights.cards.attack import defender_choice
from bot.cogs.fights.cards.blow import DEFENCES
from bot.cogs.fights.cards.turn import label_of, target_card
from bot.core.cards.card import Act, Card, Form
from bot.core.cards.hints import hint_label
from bot.core.cards.text import name
from bot.core.context import Context
from bot.core.questions import NeedsTarget
from bot.records.attacks import Attack
from bot.records.fights import Fight
from rules.combat.circumstances import CHARGE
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


def at_one_of(
    ctx: Context, tap: Tap, fight: Fight, foes: list[int], what: Words, how: str
) -> Reply:
    """Attack the only foe, or else ask which."""
    if len(foes) == 1:
        return replies.show(ctx, turn.attack(ctx, fight.id, tap.press.turn, foes[0], how))
    return replies.privately(target_card(fight, tap.press.turn, what, how, foes), tap)


class Attacks(BaseCog):
    @app_commands.command(description=marked("Attack, and work out the damage"))
    @app_commands.describe(
        target=marked("Who is attacked; for a mob: Anna x2, Bert"),
        weapon=marked("Which weapon, if not the last one used"),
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
        target, _, how = tap.press.word.partition(" ")
        attack = turn.attack(ctx, tap.press.id, tap.press.turn, int(target), how)
        return replies.show(ctx, attack)

    @pressed(Act.MOB)
    def repeat_mob(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, turn.repeat_mob(ctx, tap.press.id, tap.press.turn))

    @pressed(Act.CHARGE)
    def charge(self, ctx: Context, tap: Tap) -> Reply:
        fight = turn.on_turn(ctx, tap.press.id, tap.press.turn)
        foes = fight.battle.foes_of(tap.press.index)
        return at_one_of(ctx, tap, fight, foes, Text("Charge"), CHARGE)

    @pressed(Act.SECOND_WEAPON)
    def second_weapon(self, ctx: Context, tap: Tap) -> Reply:
        fight = turn.on_turn(ctx, tap.press.id, tap.press.turn)
        fights.refuse_slip(ctx, fight.id)
        choice = turn.second_weapon(ctx, fight, tap.press.index)
        foes = turn.targets(ctx, fight, tap.press.index, choice, near=True)
        return at_one_of(ctx, tap, fight, foes, label_of(choice), choice.key)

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
