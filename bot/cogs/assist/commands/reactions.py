"""The reactions that join an assisted test. Their events can be missed, so they are recounted."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.chat.dispatcher import Dispatcher
from bot.chat.failures import SEND_FAILURES
from bot.chat.redraw import lose
from bot.cogs.assist import actions
from bot.cogs.assist.cards import EMOJI
from bot.records import AnyRecord
from bot.records.assist import Assist
from bot.records.people import Who
from bot.records.server import Post
from bot.store.store import Unavailable
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


class Handshake(NamedTuple):
    message_id: int
    user_id: int
    emoji: str
    is_super: bool


# Who is behind each handshake on a test's cards.
Handshakes = dict[Handshake, Who]

_TONE = "[\U0001f3fb-\U0001f3ff]"
# In any skin tone. Two different tones are written as a right hand joined to a left one.
_HANDSHAKE = re.compile(f"(?:{EMOJI}{_TONE}?|\U0001faf1{_TONE}\u200d\U0001faf2{_TONE})\ufe0f?")
_TRIES = 3
# Older tests are recounted when someone presses Roll.
_RECOUNTED_FOR = timedelta(days=14)


class Reactions(commands.Cog):
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self._client = client
        self._dispatcher = dispatcher
        # Someone may shake hands in two tones or on two cards. The later card decides.
        self._on_test: LRUCache[int, Handshakes] = LRUCache(512)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def reacted(self, event: discord.RawReactionActionEvent) -> None:
        member = event.member
        key = Handshake(event.message_id, event.user_id, str(event.emoji), event.burst)

        def note(db: UnitOfWork, record: Assist, shakes: Handshakes) -> None:
            if event.event_type == "REACTION_REMOVE":
                shakes.pop(key, None)
                cards = [other.message_id for other in shakes if other.user_id == event.user_id]
                if not cards:
                    actions.react(db, record, [], [event.user_id])
                elif max(cards) < event.message_id:
                    # The older card may have been deleted, which Discord does not tell this bot.
                    actions.overrule_reaction(db, record, event.user_id)
            elif member:
                # A further handshake, as on a card that was posted again, overrules a Leave.
                afresh = [] if key in shakes else [member.id]
                shakes[key] = Who(member.id, member.display_name)
                actions.react(db, record, [shakes[key]], afresh)

        if _HANDSHAKE.fullmatch(str(event.emoji)) and not (member and member.bot):
            await self._note(event.guild_id, event.message_id, note, event.user_id)

    @commands.Cog.listener("on_raw_reaction_clear")
    @commands.Cog.listener("on_raw_reaction_clear_emoji")
    async def cleared(
        self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        only = str(getattr(event, "emoji", ""))

        def note(db: UnitOfWork, record: Assist, shakes: Handshakes) -> None:
            for key in list(shakes):
                if key.message_id == event.message_id and only in ("", key.emoji):
                    del shakes[key]
            actions.recount(db, record, list(shakes.values()))

        if not only or _HANDSHAKE.fullmatch(only):
            await self._note(event.guild_id, event.message_id, note)

    async def catch_up(self, server_id: int, record: AnyRecord) -> None:
        """Count the reactions that were made while the bot was away."""
        since = (discord.utils.utcnow() - _RECOUNTED_FOR).timestamp()
        if isinstance(record, Assist) and record.at > since:
            await self.recount(server_id, record.id)

    async def recount(self, server_id: int, record_id: int) -> None:
        """Match a test's helpers to its card's reactions, as far as those can be read."""
        for _ in range(_TRIES):
            record, posts = await self._dispatcher.redrawer.cards_of(server_id, record_id)
            if not (isinstance(record, Assist) and record.waiting and posts):
                return
            if "Read Message History" in record.missing_permissions:
                return
            shakes: Handshakes = {}
            try:
                for post in posts:
                    shakes |= await self._fetch(record.channel_id, post)
            except discord.NotFound:
                await self._dispatcher.change(server_id, partial(lose, post))
                self._dispatcher.redrawer.recover(server_id, record_id)
                continue
            except SEND_FAILURES as error:
                log.warning("Could not list the reactions of record %s: %s", record_id, error)
                return
            apply = partial(self._apply, record, shakes)
            if await self._dispatcher.change(server_id, apply):
                return

    async def _note(
        self,
        server_id: int | None,
        message_id: int,
        note: Callable[[UnitOfWork, Assist, Handshakes], None],
        user_id: int = 0,
    ) -> None:
        def job(db: UnitOfWork) -> None:
            if record := actions.shown_by(db, message_id):
                note(db, record, self._on_test.setdefault(record.id, {}))

        # A reaction that cannot be stored now is counted when someone presses Roll.
        if server_id is not None and not self._dispatcher.closing:
            with suppress(Unavailable):
                await self._dispatcher.change(server_id, job, user_id)

    def _apply(self, before: Assist, shakes: Handshakes, db: UnitOfWork) -> bool:
        """Use the list, unless someone came or went while it was being fetched."""
        now = db.record(before.id)
        if not (isinstance(now, Assist) and now.waiting and now.changes == before.changes):
            return False
        self._on_test[now.id] = shakes
        actions.recount(db, now, list(shakes.values()))
        return True

    async def _fetch(self, channel_id: int, card: Post) -> Handshakes:
        channel = self._client.get_partial_messageable(channel_id)
        found: Handshakes = {}
        for reaction in (await channel.fetch_message(card.message_id)).reactions:
            emoji = str(reaction.emoji)
            if not _HANDSHAKE.fullmatch(emoji):
                continue
            # Discord lists super reactions apart from ordinary ones.
            kinds = [discord.ReactionType.normal]
            if reaction.burst_count:
                kinds.append(discord.ReactionType.burst)
            for kind in kinds:
                is_super = kind == discord.ReactionType.burst
                async for user in reaction.users(type=kind):
                    if not user.bot:
                        key = Handshake(card.message_id, user.id, emoji, is_super)
                        found[key] = Who(user.id, user.display_name)
        return found


def adopt(card: Post, db: UnitOfWork) -> None:
    """Note a card that went out just before a crash, so that its reactions can be counted."""
    record = db.record(card.record_id)
    if isinstance(record, Assist) and record.waiting and not db.post(card.message_id):
        db.save_post(card)
