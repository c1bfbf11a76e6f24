"""The buttons for Fortune and Fix."""

from bot.chat import replies
from bot.chat.interactions import Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.amend import actions as amend
from bot.cogs.amend.cards import amend_card, fortune_card
from bot.cogs.party.commands import telling
from bot.core.cards.card import Act, Card, Form
from bot.core.context import Context
from bot.records import RecordWithRolls
from bot.records.attacks import Attack
from rules.language.text import Text


class Amend(BaseCog):
    @pressed(Act.AMEND)
    def amend(self, ctx: Context, tap: Tap) -> Reply:
        card = _copy(ctx, amend.rolled(ctx, tap.press.id), "", tap.press.step)
        return replies.privately(card, tap)

    @pressed(Act.FORTUNE)
    def offer_fortune(self, ctx: Context, tap: Tap) -> Reply:
        attack = ctx.load(Attack, tap.press.id)
        return replies.privately(
            fortune_card(attack, amend.fortunate(ctx, attack), ctx.viewer), tap
        )

    @pressed(Act.AMEND_PICK)
    def pick(self, ctx: Context, tap: Tap) -> Reply:
        record = amend.rolled(ctx, tap.press.id)
        return replies.update(_copy(ctx, record, tap.value or "", tap.press.step))

    @pressed(Act.REROLL)
    def reroll(self, ctx: Context, tap: Tap) -> Reply:
        return _amended(ctx, amend.reroll(ctx, tap.press.id, tap.press.index, tap.press.step), tap)

    @pressed(Act.PLUS_ONE)
    def plus_one(self, ctx: Context, tap: Tap) -> Reply:
        record = amend.plus_one(ctx, tap.press.id, tap.press.index, tap.press.step)
        return _amended(ctx, record, tap)

    @pressed(Act.TALENT)
    def use_talent(self, ctx: Context, tap: Tap) -> Reply:
        press = tap.press
        place = int(tap.value or press.word)
        return _amended(ctx, amend.use_talent(ctx, press.id, press.index, press.step, place), tap)

    @pressed(Act.FIX)
    def fix(self, ctx: Context, tap: Tap) -> Reply | Form:
        roll = tap.press.id, tap.press.index, tap.press.step
        if tap.value is None:
            label = Text("What it should have been; the dice stay")
            return Form(Text("Fix this roll"), tap.press, label, amend.fix_text(ctx, *roll))
        return _amended(ctx, amend.fix(ctx, *roll, tap.value), tap)

    @pressed(Act.BLOW_REROLL)
    def reroll_draw(self, ctx: Context, tap: Tap) -> Reply:
        attack = amend.reroll_draw(ctx, tap.press.id, tap.press.index, tap.press.step)
        return replies.refresh(ctx, attack, tap)


def _amended(ctx: Context, record: RecordWithRolls, tap: Tap) -> Reply:
    copy = _copy(ctx, record, str(tap.press.index)) if tap.private else None
    return telling(ctx, record, replies.refresh(ctx, record, tap, copy))


def _copy(ctx: Context, record: RecordWithRolls, picked: str, page: int = 0) -> Card:
    """The private copy, with those of the picked roll's buttons that the actor could use."""
    choices = amend.choices(ctx, record)
    chosen = next((index for index in choices if str(index) == picked), None)
    if len(choices) == 1:
        chosen = choices[0]
    if chosen is None:
        return amend_card(record, ctx.viewer, choices, None, page)
    has_fortune = amend.has_fortune(ctx, record.rolls[chosen])
    may_fix = not amend.why_no_fix(ctx, record, chosen)
    return amend_card(record, ctx.viewer, choices, chosen, page, has_fortune, may_fix)
