"""`/test` and `/roll`."""

# This registers how its records are drawn.
from bot.cogs.rolls import cards  # noqa: F401
