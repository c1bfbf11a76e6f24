"""`/extended`: tests that add up over many rolls."""

# This registers how its records are drawn.
from bot.cogs.extended import cards  # noqa: F401
