"""`/help`."""

from bot.cogs.help.cards import Topic, help_card
from bot.core.cards.card import Card
from bot.core.context import Context


def _help(topic: Topic | None, ctx: Context) -> Card:
    return help_card(topic, ctx.rules, ctx.hand_dice, ctx.place.guest)
