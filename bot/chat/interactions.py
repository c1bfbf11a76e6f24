"""Reading who did what, and where, out of an interaction."""

import re
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from bot.chat.internals import role_ids
from bot.core.cards.card import Press
from bot.core.context import Actor, Place
from rules.language.languages import spoken
from rules.language.text import marked

Interaction = discord.Interaction[Any]

NOT_INSTALLED = "to be added to this server or chat"

_Names = tuple[str, ...]
_ID_LENGTH = 100
_FORM_VERSION = re.compile("^[0-9a-f]*/")


class Tap(NamedTuple):
    """A press of a button, a choice from a menu, or a form sent back.

    `value` is what was chosen or typed. `private` says that it was on a private card.
    """

    press: Press
    value: str | None
    private: bool


def actor_of(interaction: Interaction) -> Actor:
    user = interaction.user
    language = spoken(interaction.locale.value)
    if isinstance(user, discord.Member):
        # Everyone has the role whose id is the server's.
        roles = frozenset((*role_ids(user), user.guild.id))
        permissions = interaction.permissions
        manager = permissions.manage_guild or permissions.administrator
        return Actor(user.id, user.display_name, manager, roles, language)
    return Actor(user.id, user.display_name, interaction.context.dm_channel, language=language)


def place_of(interaction: Interaction) -> Place:
    channel = interaction.channel
    channel_id = interaction.channel_id or interaction.user.id
    if interaction.guild_id is None:
        absent = () if interaction.context.dm_channel else (NOT_INSTALLED,)
        scopes = {"server": channel_id}
        return Place(channel_id, channel_id, scopes, absent, absent, absent, guest=True)
    thread = isinstance(channel, discord.Thread)
    own_id = channel.parent_id if isinstance(channel, discord.Thread) else channel_id
    scopes = {"server": interaction.guild_id}
    category_id = interaction.client.channels.parent_of(interaction.guild_id, own_id)
    if category_id is None and not thread:
        category_id = getattr(channel, "category_id", None)
    if category_id:
        scopes["category"] = category_id
    scopes["channel"] = own_id
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    # A server that installs the app without the scope `bot` gets its commands, but no member.
    no_member = visiting or interaction.client.get_guild(interaction.guild_id) is None
    lacks = _lacks(interaction.app_permissions.value, thread, no_member)
    language = spoken(interaction.guild_locale.value if interaction.guild_locale else "")
    return Place(
        interaction.guild_id,
        channel_id,
        scopes,
        *lacks,
        language=language,
        guest=visiting,
        invite=interaction.client.invite_link if no_member else "",
    )


def time_of(interaction: Interaction) -> float:
    """`created_at` as seconds since the epoch, without the datetime."""
    return ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


def tap_of(interaction: Interaction) -> Tap:
    data: dict[str, Any] = dict(interaction.data or {})
    value = next(iter(data.get("values") or ()), None)
    if interaction.type is discord.InteractionType.modal_submit:
        value = data["components"][0]["component"].get("value") or ""
    private = interaction.message is None or interaction.message.flags.ephemeral
    return Tap(Press.read(_FORM_VERSION.sub("", data["custom_id"])), value, private)


def form_id(press: Press, text: str) -> str:
    """Phones keep a form's text under its id, so the id changes whenever the text does."""
    return f"{zlib.crc32(text.encode()):08x}/{press.custom_id}"[-_ID_LENGTH:]


@lru_cache(maxsize=256)
def _lacks(granted: int, thread: bool, no_member: bool) -> tuple[_Names, _Names, _Names, _Names]:
    """What the bot lacks to edit, to post, to react, and to embed in its own messages."""
    if no_member:
        return (NOT_INSTALLED,), (NOT_INSTALLED,), (NOT_INSTALLED,), ()
    permissions = discord.Permissions(granted)
    # Translators: this and those below are permissions. Use Discord's own names.
    view = marked("View Channel")
    needs = (
        (view,),
        (view, marked("Send Messages in Threads") if thread else marked("Send Messages")),
        (marked("Add Reactions"), marked("Read Message History")),
        (marked("Embed Links"),),
    )

    def has(name: str) -> bool:
        return permissions.administrator or getattr(permissions, name.lower().replace(" ", "_"))

    edit, post, react, embed = (tuple(name for name in names if not has(name)) for names in needs)
    return edit, post, react, embed
