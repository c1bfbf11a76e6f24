"""`/char`: saving, choosing and adjusting characters."""

# This registers how its records are drawn.
from bot.core.cards import adjustments  # noqa: F401
