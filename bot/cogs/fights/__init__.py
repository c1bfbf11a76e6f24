"""`/fight`, `/attack` and `/reload`."""

# This registers how its records are drawn.
from bot.cogs.fights.cards import attack, fight, reload, round_end  # noqa: F401
