"""`/attack` and `/reload`."""

from typing import cast

from discord import app_commands
from msgspec.structs import replace

from bot.cards.attack import DEFENCES, defender_choice
from bot.cards.card import Act, Form
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.records.attacks import Attack
from bot.services import suggest
from bot.services.combat import attacks, defence, reloads
from bot.services.context import Context
from rules.combat.battle import Turn
from rules.combat.defence import Defence
from rules.text import Text, marked

_weapons = options.completing(
    lambda ctx, typed, filled: suggest.weapons(ctx, typed, filled.character)
)
_modifiers = options.completing(
    lambda ctx, typed, filled: suggest.modifiers(ctx, typed, filled.character)
)


class Attacks(BaseCog):
    @app_commands.command(description=marked("Attack, and work out the damage"))
    @app_commands.describe(
        target=marked("Who is attacked; for a mob: Anna x2, Bert"),
        weapon=marked("Which weapon, if not the first"),
        character=options.CHARACTER,
        modifiers=marked("Words of the skill field, such as adv"),
        range=marked("In squares; 0 is base contact"),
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
            lambda ctx: replies.show(
                ctx, attacks.declare(ctx, target, weapon, character, modifiers, range)
            ),
        )

    @pressed(Act.ATTACK)
    def pick_target(self, ctx: Context, tap: Tap) -> Reply:
        turn, target = Turn(tap.press.step, tap.press.index), int(tap.press.word)
        return replies.show(ctx, attacks.declare_on_turn(ctx, tap.press.id, turn, target))

    @pressed(Act.DEFEND)
    def defend(self, ctx: Context, tap: Tap) -> Reply | Form:
        press, how = tap.press, cast(Defence, tap.press.word)
        try:
            attack = defence.answer(ctx, press.id, how, press.step, press.index, tap.value or "")
        except defence.ChooseDefender:
            return replies.private(defender_choice(ctx.load(Attack, press.id), how))
        except defence.NeedsTarget as needs:
            label = Text("No such skill is saved; type the target")
            return Form(DEFENCES[how], replace(press, index=needs.place), label, example="45")
        return replies.refresh(ctx, attack, tap)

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
