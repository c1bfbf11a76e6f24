"""The buttons for Fortune and Fix."""

from bot.chat import replies
from bot.chat.interactions import Tap
from bot.chat.replies import Reply
from bot.cogs.amend import actions as amend
from bot.cogs.amend.cards import amend_card
from bot.cogs.party.commands import telling
from bot.core.cards.card import Card
from bot.core.context import Context
from bot.records import Rolled


def _amended(ctx: Context, record: Rolled, tap: Tap) -> Reply:
    copy = _copy(ctx, record, str(tap.press.index)) if tap.private else None
    return telling(ctx, record, replies.refresh(ctx, record, tap, copy))


def _copy(ctx: Context, record: Rolled, picked: str, page: int = 0) -> Card:
    """The private copy, with those of the picked roll's buttons that the actor could use."""
    choices = amend.choices(ctx, record)
    chosen = next((one for one in choices if str(one) == picked or len(choices) == 1), None)
    if chosen is None:
        return amend_card(record, ctx.viewer, choices, None, page)
    has_fortune = amend.has_fortune(ctx, record.rolls[chosen])
    may_fix = not amend.why_no_fix(ctx, record, chosen)
    return amend_card(record, ctx.viewer, choices, chosen, page, has_fortune, may_fix)
