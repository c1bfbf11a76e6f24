"""The menu of a turn, More, and the moves that only it offers."""

# This registers how its records are drawn.
from bot.cogs.manoeuvres import cards  # noqa: F401
