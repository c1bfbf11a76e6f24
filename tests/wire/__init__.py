"""A Discord on loopback, for a bot that runs as a real process over real sockets.

It does what simcord cannot: many people at once, `kill -9`, events missed while away, paged
reactors, expired tokens, rate limits (set `limits`) and timing. It follows Discord's documentation,
and has never been compared with live Discord. A route that it lacks answers 404, and shows in
`refusals`.

    async with Discord() as discord:
        table, anna = discord.channel(), discord.user("Anna")
        bot = await discord.launch("-m", "bot", DATABASE_URL="sqlite:///scratch.db")
        bot.dice(72)
        roll = await discord.slash(anna, table, "test", skill="45")
        await discord.click(anna, roll.message, "Fortune reroll")
"""

from tests.wire.interaction import Interaction
from tests.wire.limits import Limits
from tests.wire.payloads import Channel, Message, Role, User
from tests.wire.process import Bot, until
from tests.wire.relay import Relay
from tests.wire.wire import Discord

__all__ = [
    "Bot",
    "Channel",
    "Discord",
    "Interaction",
    "Limits",
    "Message",
    "Relay",
    "Role",
    "User",
    "until",
]
