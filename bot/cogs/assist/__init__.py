"""`/assist`: tests that others join."""

# This registers how its records are drawn.
from bot.cogs.assist import cards  # noqa: F401
