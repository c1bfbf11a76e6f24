"""The people, places and messages of the loopback Discord, and their wire form."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
ADMIN = (1 << 50) - 1
# Add Reactions, View, Send, Embed, Attach, Read History, Use Commands, Send in Threads.
ORDINARY = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 31, 38))
STAMP = "2027-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22)


@dataclass(eq=False)
class User:
    name: str
    permissions: int = ORDINARY
    roles: tuple[int, ...] = ()
    bot: bool = False
    locale: str = "en-GB"
    id: int = field(default_factory=snowflake)

    def wire(self) -> Json:
        return {
            "id": str(self.id),
            "username": f"user{self.id % 100_000}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def as_member(self) -> Json:
        return {
            "user": self.wire(),
            "roles": [str(role) for role in self.roles],
            "joined_at": STAMP,
            "deaf": False,
            "mute": False,
            "flags": 0,
            "permissions": str(self.permissions),
        }


@dataclass
class Role:
    """The one whose id is the server's is @everyone."""

    id: int

    def wire(self) -> Json:
        flags = dict.fromkeys(("hoist", "managed", "mentionable"), False)
        named = {"id": str(self.id), "name": "@everyone", "permissions": str(ORDINARY)}
        return (
            named | flags | {"position": 0, "color": 0, "colors": {"primary_color": 0}, "flags": 0}
        )


@dataclass(eq=False)
class Channel:
    """A server's channel or thread, or with no server a DM with the bot.

    A `private` thread keeps the bot out until it has `joined`, as it does when it is mentioned.
    """

    guild_id: int | None
    parent: Channel | None = None
    archived: bool = False
    private: bool = False
    joined: bool = False
    bot_permissions: int = ORDINARY
    category_id: int | None = None
    id: int = field(default_factory=snowflake)

    @property
    def keeps_bot_out(self) -> bool:
        return self.private and not self.joined

    def wire(self) -> Json:
        if self.guild_id is None:
            return {"id": str(self.id), "type": 1}
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": "table", "flags": 0}
        if self.parent is None:
            category = {"parent_id": self.category_id and str(self.category_id)}
            return common | category | {"type": 0, "position": 0, "permission_overwrites": []}
        return common | {
            "type": 12 if self.private else 11,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": self.archived,
                "locked": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": STAMP,
            },
        }


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def embed_texts(embed: Json) -> list[str]:
    parts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    for entry in embed.get("fields", []):
        parts += [entry["name"], entry["value"]]
    return [part for part in [*parts, embed.get("footer", {}).get("text")] if part]


@dataclass(eq=False)
class Message:
    channel: Channel
    author: User
    body: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    reactions: dict[str, list[User]] = field(default_factory=dict)
    super_reactions: dict[str, list[User]] = field(default_factory=dict)
    edits: int = 0
    id: int = field(default_factory=snowflake)

    @property
    def flags(self) -> int:
        return self.body.get("flags") or 0

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def components(self) -> list[Json]:
        return list(walk(self.body.get("components") or []))

    @property
    def text(self) -> str:
        """Everything that a person reads on the message, button labels aside."""
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or []:
            parts += embed_texts(embed)
        parts += [c["content"] for c in self.components if c["type"] == 10]
        return "\n".join(part for part in parts if part)

    def wire(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": self.author.wire(),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": self.flags,
            "timestamp": STAMP,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "type": 0,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "reactions": list(self._reaction_counts()),
        }

    def _reaction_counts(self) -> Iterator[Json]:
        for emoji in self.reactions | self.super_reactions:
            users, bursts = self.reactions.get(emoji, []), self.super_reactions.get(emoji, [])
            if users or bursts:
                yield {
                    "emoji": {"id": None, "name": emoji},
                    "count": len(users) + len(bursts),
                    "me": self.author in users,
                    "me_burst": False,
                    "burst_colors": [],
                    "count_details": {"normal": len(users), "burst": len(bursts)},
                }


def guild(guild_id: int, channels: list[Channel], bot: User) -> Json:
    return {
        "id": str(guild_id),
        "name": "Server",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [Role(guild_id).wire()],
        "members": [bot.as_member()],
        "channels": [c.wire() for c in channels if c.parent is None],
        "threads": [c.wire() for c in channels if c.parent and not (c.archived or c.keeps_bot_out)],
        "emojis": [],
        "stickers": [],
        "features": [],
        "joined_at": STAMP,
    }


def limit_broken(body: Json) -> str | None:
    """Name the first of Discord's size limits, upper or lower, that a message body breaks."""
    embeds = body.get("embeds") or []
    fields = [entry for embed in embeds for entry in embed.get("fields", [])]
    components = list(walk(body.get("components") or []))
    ids = [c["custom_id"] for c in components if "custom_id" in c]
    rows = [c["components"] for c in components if c["type"] == 1]
    menus = [c["options"] for c in components if c["type"] == 3]
    options = [option for menu in menus for option in menu]
    buttons = [c for c in components if c["type"] == 2]
    checks = {
        "content": len(body.get("content") or "") > 2000,
        "embed count": len(embeds) > 10,
        "embed total": sum(len(text) for e in embeds for text in embed_texts(e)) > 6000,
        "embed title": any(len(e.get("title", "")) > 256 for e in embeds),
        "embed description": any(len(e.get("description", "")) > 4096 for e in embeds),
        "embed field count": any(len(e.get("fields", [])) > 25 for e in embeds),
        "embed field": any(len(f["name"]) > 256 or len(f["value"]) > 1024 for f in fields),
        "component count": len(components) > 40,
        "component text": sum(len(c["content"]) for c in components if c["type"] == 10) > 4000,
        "button label": any(len(button.get("label") or "") > 80 for button in buttons),
        "blank button": not all(button.get("label") or button.get("emoji") for button in buttons),
        "row count": len(rows) > 5,
        "row size": not all(1 <= len(row) <= 5 for row in rows),
        "select options": not all(1 <= len(menu) <= 25 for menu in menus),
        "option": not all(1 <= len(o[key]) <= 100 for o in options for key in ("label", "value")),
        "custom_id": len(ids) != len(set(ids)) or not all(1 <= len(i) <= 100 for i in ids),
    }
    return next((name for name, broken in checks.items() if broken), None)
