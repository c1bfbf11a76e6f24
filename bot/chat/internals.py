"""All that the bot takes from outside discord.py's documented interface.

tests/play/chat/test_internals.py or tests/process fails if a new release changes any of it.
"""

from collections.abc import Callable, Iterable
from typing import Any

import discord

from bot.chat.channels import Channels

# Events that would only add to discord.py's cache.
_ONLY_CACHED = (
    "CHANNEL_CREATE",
    "GUILD_ROLE_CREATE",
    "GUILD_UPDATE",
    "STAGE_INSTANCE_CREATE",
    "THREAD_CREATE",
    "THREAD_LIST_SYNC",
    "THREAD_UPDATE",
)


def role_ids(member: discord.Member) -> Iterable[int]:
    """`Member.roles` holds only cached roles, and a server that lacks the bot has none."""
    return member._roles


def notice_removals(client: discord.Client) -> None:
    """A sharded client would go on listing a server that removed it between two sessions."""

    def ready(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                client._connection.parsers["GUILD_DELETE"]({"id": guild.id})

    _before(client, "READY", ready)


def reconnect_after_any_fault(shard: discord.ShardInfo) -> None:
    """discord.py ends the whole client at a fault that it does not list.

    One is a request to reconnect that comes before the gateway's greeting. A close code that
    turns the bot away for good still ends it.
    """
    shard._parent._handled_exceptions = (Exception,)


def cache_no_details(client: discord.Client) -> None:
    """Have discord.py keep only each server's id. Interactions bring the rest with them."""
    parsers = client._connection.parsers
    parse = parsers["GUILD_CREATE"]
    parsers["GUILD_CREATE"] = lambda data: parse(
        {key: data[key] for key in ("id", "unavailable") if key in data}
    )
    parsers |= dict.fromkeys(_ONLY_CACHED, lambda _: None)


def follow_channels(client: discord.Client, channels: Channels) -> None:
    """Keep `channels` up to date, and raise `on_channel_gone` whether or not it was cached."""

    def joined(data: Any) -> None:
        if not data.get("unavailable"):
            channels.reset(int(data["id"]), [*data.get("channels", ()), *data.get("threads", ())])

    def left(data: Any) -> None:
        if not data.get("unavailable"):
            channels.forget(int(data["id"]))

    def synced(data: Any) -> None:
        for thread in data.get("threads", ()):
            channels.note(thread | {"guild_id": data["guild_id"]})

    def deleted(data: Any) -> None:
        channels.remove(data)
        if "guild_id" in data:
            client.dispatch("channel_gone", int(data["guild_id"]), int(data["id"]))

    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE", "THREAD_CREATE", "THREAD_UPDATE"):
        _before(client, event, channels.note)
    _before(client, "GUILD_CREATE", joined)
    _before(client, "GUILD_DELETE", left)
    _before(client, "THREAD_LIST_SYNC", synced)
    _before(client, "CHANNEL_DELETE", deleted)
    _before(client, "THREAD_DELETE", channels.remove)


def _before(client: discord.Client, event: str, listener: Callable[[Any], None]) -> None:
    """Show the listener each such event, as Discord sent it, before discord.py reads it."""
    parse = client._connection.parsers[event]

    def both(data: Any) -> None:
        listener(data)
        parse(data)

    client._connection.parsers[event] = both


class DrawnEmbed(discord.Embed):
    """An embed that is already in Discord's form, and is only sent."""

    def __init__(self, data: Any) -> None:
        self._data = data

    def __bool__(self) -> bool:
        return True

    def to_dict(self) -> Any:
        return self._data


class DrawnView(discord.ui.View):
    """Rows of buttons and menus that are only drawn.

    discord.py's own items are made to wait for presses, and building them slows every roll.
    """

    timeout = None

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self._rows = rows

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows
