"""The buttons of a Heal test."""

from bot.chat import replies
from bot.chat.interactions import Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.health.actions import heal
from bot.cogs.health.cards.heal import lines, patients_card
from bot.core.cards.card import Act, Card, Form
from bot.core.context import Context
from rules.language.text import Text


class Heal(BaseCog):
    @pressed(Act.HEAL)
    def treat(self, ctx: Context, tap: Tap) -> Reply | Form:
        press = tap.press
        test = heal.offering(ctx, tap.press.id)
        # A patient's button carries a bonus that was typed earlier, plus 1.
        typed = str(press.step - 1) if press.step else tap.value
        bonus = heal.bonus(ctx, test, typed)
        if bonus is None:
            label = Text("The healer's Intelligence Bonus")
            return Form(Text("Heal a patient"), press, label, example="3")
        if press.word:
            test = heal.apply(ctx, test, bonus, press.word)
            return replies.refresh(ctx, test, tap, Card(lines=lines(test, ctx.viewer)))
        offers = [(*offer, offer.word) for offer in heal.offers(ctx, test, bonus)]
        card = patients_card(test, bonus, offers, ctx.viewer, press.index)
        return replies.update(card) if press.index else replies.private(card)

    @pressed(Act.HEAL_UNDO)
    def undo(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, heal.undo(ctx, tap.press.id), tap)
