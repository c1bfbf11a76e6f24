"""`/opposed`: contests and challenges."""

# This registers how its records are drawn.
from bot.cogs.opposed import cards  # noqa: F401
