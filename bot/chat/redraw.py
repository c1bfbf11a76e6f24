"""Keeping cards that are already out in step with their records."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

import aiohttp
import discord
from cachetools import LRUCache

from bot.cards.card import Card
from bot.cards.records import card_of
from bot.chat import render
from bot.records import AnyRecord
from bot.records.fights import Fight
from bot.records.people import PUBLIC
from bot.records.server import Post
from bot.services.abandon import call_off
from bot.store.store import Store, Unavailable
from bot.store.unit_of_work import UnitOfWork
from rules.text import Language

log = logging.getLogger(__name__)

# What a call to Discord can raise once discord.py has used up its own retries.
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
_BURST = 3
_TRIES = 3


@dataclass
class _State:
    writers: int = 0
    stale: bool = False
    task: asyncio.Task[None] | None = None


class Redrawer:
    """Edits a card until it shows the latest state. Changes that pile up become one edit.

    After a short burst, a card is edited at most once in each `gap` seconds.
    """

    def __init__(
        self, client: discord.Client, store: Store, gap: float, language: Language
    ) -> None:
        self._language = language
        self._client = client
        self._store = store
        self._gap = gap
        self._states: dict[int, _State] = {}
        self._due: LRUCache[int, float] = LRUCache(1024)

    @property
    def busy(self) -> bool:
        return bool(self._states)

    def request(self, server_id: int, record_id: int) -> None:
        state = self._states.setdefault(record_id, _State())
        state.stale = True
        self._settle(server_id, record_id, state)

    @contextmanager
    def writing(self, server_id: int, record_id: int) -> Iterator[None]:
        """Wrap any other write to a card. Two at once may land in either order, so one follows."""
        state = self._states.setdefault(record_id, _State())
        state.stale |= bool(state.writers or state.task)
        state.writers += 1
        try:
            yield
        finally:
            state.writers -= 1
            self._settle(server_id, record_id, state)

    async def cards_of(self, server_id: int, record_id: int) -> tuple[AnyRecord | None, list[Post]]:
        """A record as it stands, and the messages that show it."""
        return await self._store.run(
            server_id,
            lambda db: (db.record(record_id), db.posts(record_id)),
            writes=False,
        )

    async def say(self, channel_id: int, card: Card, no_embeds: bool) -> discord.Message:
        channel = self._client.get_partial_messageable(channel_id)
        return await channel.send(**render.for_sending(card, no_embeds, self._language))

    async def post(self, server_id: int, record: AnyRecord, no_embeds: bool) -> discord.Message:
        """Send a record's public card as an ordinary message."""
        message = await self.say(record.channel_id, card_of(record, PUBLIC), no_embeds)
        await self.remember(server_id, record, Post(message.id, record.id, no_embeds))
        return message

    async def remember(self, server_id: int, shown: AnyRecord, post: Post) -> None:
        def save(db: UnitOfWork) -> bool:
            db.save_post(post)
            return shown.waiting and db.record(shown.id) != shown

        try:
            if await self._store.run(server_id, save):
                self.request(server_id, shown.id)
        except Unavailable:
            log.warning("The card of record %s went out, but where is not stored", shown.id)

    def _settle(self, server_id: int, record_id: int, state: _State) -> None:
        if state.writers or state.task:
            return
        if state.stale:
            state.task = asyncio.create_task(self._catch_up(server_id, record_id, state))
        else:
            del self._states[record_id]

    async def _catch_up(self, server_id: int, record_id: int, state: _State) -> None:
        try:
            for failures in range(_TRIES):
                await self._pace(record_id, failures)
                state.stale = state.writers > 0
                try:
                    await self._redraw(server_id, record_id)
                    break
                except (*SEND_FAILURES, Unavailable) as error:
                    log.warning("Could not redraw record %s: %s", record_id, error)
        except Exception:
            state.stale = False
            log.exception("Could not redraw record %s", record_id)
        state.task = None
        self._settle(server_id, record_id, state)

    async def _pace(self, record_id: int, failures: int) -> None:
        now = asyncio.get_running_loop().time()
        due = max(self._due.get(record_id, now), now)
        self._due[record_id] = due + self._gap
        wait = max(due - now - (_BURST - 1) * self._gap, failures * self._gap)
        if wait > 0:
            await asyncio.sleep(wait)

    async def _redraw(self, server_id: int, record_id: int) -> None:
        record, posts = await self.cards_of(server_id, record_id)
        if record is None:
            return
        channel = self._client.get_partial_messageable(record.channel_id)
        for post in posts:
            arguments = render.for_editing(card_of(record, PUBLIC), post.no_embeds, self._language)
            try:
                await channel.get_partial_message(post.message_id).edit(**arguments)
            except discord.NotFound as gone:
                await self._store.run(server_id, partial(lose, post))
                if isinstance(record, Fight) and record.waiting and gone.code == UNKNOWN_MESSAGE:
                    await self.post(server_id, record, post.no_embeds)
            except discord.HTTPException as error:
                if error.status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
                    raise
                # An archived thread or a lost permission. The next press redraws the card.
                log.info("Discord would not let record %s be redrawn: %s", record_id, error)


def lose(post: Post, db: UnitOfWork) -> None:
    """Forget a card that was deleted. If it was the last, nobody can answer its record."""
    if all(other.message_id == post.message_id for other in db.posts(post.record_id)):
        call_off(db, post.record_id)
    db.drop_post(post.message_id)
