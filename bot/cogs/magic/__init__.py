"""`/cast` and `/pray`."""

# This registers how its records are drawn.
from bot.cogs.magic.cards import card  # noqa: F401
