"""All that the bot takes from outside discord.py's documented interface.

tests/play/test_internals.py fails if a new release changes any of it.
"""

from collections.abc import Iterable
from typing import Any

import discord


def role_ids(member: discord.Member) -> Iterable[int]:
    """`Member.roles` holds only cached roles, and a server that lacks the bot has none."""
    return member._roles


def notice_removals(client: discord.Client) -> None:
    """A sharded client would go on listing a server that removed it between two sessions."""
    parsers = client._connection.parsers
    parse_ready = parsers["READY"]

    def parse(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})
        parse_ready(data)

    parsers["READY"] = parse


class DrawnView(discord.ui.View):
    """Rows of buttons and menus that are only drawn.

    discord.py's own items are made to wait for presses, and building them slows every roll.
    """

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows
