"""`/table`: a group's own random tables."""

# This registers how its records are drawn.
from bot.cogs.tables import cards  # noqa: F401
