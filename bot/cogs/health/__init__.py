"""`/condition`, Heal, and the rolls that are due, such as Critical Wounds."""

# This registers how its records are drawn.
from bot.cogs.health.cards import struggle  # noqa: F401
