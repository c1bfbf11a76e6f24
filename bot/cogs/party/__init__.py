"""`/party`: rolls for everyone, calls, chases and Fear."""

# This registers how its records are drawn.
from bot.cogs.party import cards  # noqa: F401
