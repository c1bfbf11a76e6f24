"""Keeping cards that are already out in step with their records."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat import render
from bot.chat.connections import Lane, lane
from bot.chat.failures import SEND_FAILURES, TRIES, UNKNOWN_CHANNEL, briefly, is_final, persist
from bot.chat.looks import Looks
from bot.chat.posts import Posts
from bot.core.cards.card import Card
from bot.core.cards.records import card_of
from bot.locales import Catalogues
from bot.records import AnyRecord
from bot.records.people import PUBLIC
from bot.records.server import Post
from bot.store.store import Store, Unavailable
from bot.store.unit_of_work import UnitOfWork
from rules.language.text import Language

log = logging.getLogger(__name__)

T = TypeVar("T")
# Shows a record anew, where Discord forbids the bot to edit its card.
Fallback = Callable[[AnyRecord], Awaitable[None]]

_BURST = 3
_CARDS_AT_ONCE = 20
# How long a card is left alone once all its tries have failed.
_REST_S = 20


@dataclass(slots=True)
class _State:
    """What is under way for one record's cards. `stale` says that they need another edit."""

    writers: int = 0
    stale: bool = False
    task: asyncio.Task[None] | None = None
    fallback: Fallback | None = None
    may_be_unposted: bool = False


class Redrawer:
    """Edits a card until it shows the latest state. Changes that pile up become one edit.

    After a short burst, a card is edited at most once in each `gap` seconds. When very many
    change together, the later ones follow at that pace too. The store remembers which cards are
    still to be drawn, so that neither an outage nor a restart leaves one out of date.
    """

    def __init__(
        self, client: discord.Client, store: Store, gap: float, catalogues: Catalogues
    ) -> None:
        self.looks = Looks()
        self._client = client
        self._store = store
        self._posts = Posts(store)
        self._gap = gap
        self._catalogues = catalogues
        self._states: dict[int, _State] = {}
        self._due: LRUCache[int, float] = LRUCache(1024)
        # For each server, the records that wait their turn, with the next one last.
        self._backlogs: dict[int, list[int]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        # Sent together, a channel's calls of one kind can overrun their rate limit.
        self._lines: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    @property
    def busy(self) -> bool:
        return bool(self._states or self._backlogs)

    def request(self, server_id: int, record_id: int, fallback: Fallback | None = None) -> None:
        state = self._states.setdefault(record_id, _State())
        state.stale = True
        state.fallback = fallback or state.fallback
        self._settle(server_id, record_id, state)

    def recover(self, server_id: int, record_id: int) -> None:
        """See that a record which waits has a card, though it was never posted or was deleted."""
        self._states.setdefault(record_id, _State()).may_be_unposted = True
        self.request(server_id, record_id)

    def request_all(
        self, server_id: int, record_ids: Sequence[int], fallback: Fallback | None = None
    ) -> None:
        """Redraw these in order, ahead of any that are left from before."""
        for record_id in record_ids[:_CARDS_AT_ONCE]:
            self.request(server_id, record_id, fallback)
        if rest := record_ids[_CARDS_AT_ONCE:]:
            if server_id not in self._backlogs:
                task = asyncio.create_task(self._work_off(server_id))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            left = set(self._backlogs.get(server_id, ())).difference(record_ids)
            self._backlogs[server_id] = [*sorted(left), *reversed(rest)]

    @contextmanager
    def writing(self, server_id: int, record_id: int) -> Iterator[None]:
        """Wrap any other write to a card, or the sending of a new one. Redrawing waits for it.

        Two writes at once may land in either order, so an edit follows them.
        """
        state = self._states.setdefault(record_id, _State())
        if state.writers or state.task:
            state.stale = True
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

    async def persist(self, what: str, call: Callable[[], Awaitable[T]], tries: int = TRIES) -> T:
        return await persist(what, call, self._gap, tries)

    async def say(
        self, channel_id: int, card: Card, language: Language, no_embeds: bool, tries: int = TRIES
    ) -> discord.Message:
        """Send a card as an ordinary message."""
        channel = self._client.get_partial_messageable(channel_id)
        # Discord makes one message for a nonce, so a try that only seemed to fail does no harm.
        nonce = secrets.randbits(63)

        async def send() -> discord.Message:
            arguments = render.for_sending(card, language, no_embeds)
            return await channel.send(**arguments, nonce=nonce)

        return await self.persist(f"post in channel {channel_id}", send, tries)

    async def change(self, channel_id: int, message_id: int, **arguments: Any) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        async with self._lines.setdefault(("edit", channel_id), asyncio.Lock()):
            await channel.get_partial_message(message_id).edit(**arguments)

    async def delete(self, channel_id: int, message_id: int) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        async with self._lines.setdefault(("delete", channel_id), asyncio.Lock()):
            await channel.get_partial_message(message_id).delete()

    async def post(
        self, server_id: int, record: AnyRecord, no_embeds: bool, tries: int = TRIES
    ) -> discord.Message:
        """Send a record's public card as an ordinary message."""
        card = card_of(record, PUBLIC)
        language = self._catalogues(record.language)
        message = await self.say(record.channel_id, card, language, no_embeds, tries)
        self.looks.note(message.id, render.look_of(card, language, no_embeds))
        await self.remember(server_id, record, Post(message.id, record.id, no_embeds))
        return message

    async def remember(self, server_id: int, shown: AnyRecord, post: Post) -> None:
        """Store where a card went out. One that waits may have changed on its way."""
        if not shown.unsettled and await self._posts.save(server_id, post):
            return

        def save(db: UnitOfWork) -> bool:
            db.save_post(post)
            return shown.unsettled and db.record(shown.id) != shown

        with suppress(Unavailable):
            if await self.persist("store a card's place", lambda: self._store.run(server_id, save)):
                self.request(server_id, shown.id)

    async def forget(self, server_id: int, deleted: Post) -> None:
        with suppress(Unavailable):
            await self._store.run(server_id, partial(lose, deleted))

    async def note_drawn(self, server_id: int, record_id: int, shown: AnyRecord | None) -> None:
        """Store that a record's cards are up to date, unless there is more to come."""

        def note(db: UnitOfWork) -> None:
            state = self._states.get(record_id)
            if state and (state.stale or state.task not in (None, caller)):
                return
            if db.record(record_id) == shown:
                db.drawn(record_id)

        caller = asyncio.current_task()
        with suppress(Unavailable):
            await self._store.run(server_id, note)

    def _settle(self, server_id: int, record_id: int, state: _State) -> None:
        if state.writers or state.task:
            return
        if state.stale:
            state.task = asyncio.create_task(self._catch_up(server_id, record_id, state))
        else:
            del self._states[record_id]

    async def _work_off(self, server_id: int) -> None:
        while self._backlogs[server_id]:
            await asyncio.sleep(self._gap)
            self.request(server_id, self._backlogs[server_id].pop())
        del self._backlogs[server_id]

    async def _catch_up(self, server_id: int, record_id: int, state: _State) -> None:
        async def attempt() -> None:
            await self._pace(record_id)
            state.stale = state.writers > 0
            if state.stale:
                # An edit has to follow that write, so one now would be wasted.
                return
            record, posts = await self.cards_of(server_id, record_id)
            try:
                if record:
                    await self._redraw(server_id, record, posts, state)
            except SEND_FAILURES as error:
                if not is_final(error):
                    raise
                log.warning("Could not redraw record %s: %s", record_id, briefly(error))
            await self.note_drawn(server_id, record_id, record)

        lane.set(Lane(server_id, replying=False))
        try:
            await self.persist(f"redraw record {record_id}", attempt)
        except (*SEND_FAILURES, Unavailable):
            asyncio.get_running_loop().call_later(_REST_S, self.request, server_id, record_id)
        except Exception:
            state.stale = False
            log.exception("Could not redraw record %s", record_id)
        state.task = None
        self._settle(server_id, record_id, state)

    async def _pace(self, record_id: int) -> None:
        now = asyncio.get_running_loop().time()
        due = max(self._due.get(record_id, now), now)
        self._due[record_id] = due + self._gap
        wait = due - now - (_BURST - 1) * self._gap
        if wait > 0:
            await asyncio.sleep(wait)

    async def _redraw(
        self, server_id: int, record: AnyRecord, posts: list[Post], state: _State
    ) -> None:
        if state.may_be_unposted and not posts and _is_needed(record):
            await self._repost(server_id, record, no_embeds=False)
        lost: set[Post] = set()
        for post in posts:
            if state.may_be_unposted:
                # Only an edit tells whether it was deleted.
                self.looks.doubt(post.message_id)
            try:
                await self._edit(record, post)
            except discord.NotFound as gone:
                lost.add(post)
                if _is_needed(record) and gone.code != UNKNOWN_CHANNEL:
                    # It may have been deleted because a newer card has taken its place.
                    _, now = await self.cards_of(server_id, record.id)
                    if lost.issuperset(now):
                        await self._repost(server_id, record, post.no_embeds)
                # This comes last, so that a failure leaves the deleted card to be found again.
                await self._store.run(server_id, partial(lose, post))
            except discord.HTTPException as error:
                if error.status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
                    raise
                # An archived thread, a private one or a lost permission. A press still redraws it.
                log.info(
                    "Discord would not let record %s be redrawn: %s", record.id, briefly(error)
                )
                fallback = state.fallback
                state.fallback = None
                if fallback:
                    await fallback(record)
                if isinstance(error, discord.Forbidden):
                    return

    async def _edit(self, record: AnyRecord, post: Post) -> None:
        card = card_of(record, PUBLIC)
        language = self._catalogues(record.language)
        look = render.look_of(card, language, post.no_embeds)
        if self.looks.shows(post.message_id, look):
            return
        arguments = render.for_editing(card, language, post.no_embeds)
        with self.looks.changing(post.message_id, look):
            await self.change(record.channel_id, post.message_id, **arguments)

    async def _repost(self, server_id: int, record: AnyRecord, no_embeds: bool) -> None:
        with suppress(discord.Forbidden):
            await self.post(server_id, record, no_embeds, tries=1)


def _is_needed(record: AnyRecord) -> bool:
    return record.needs_card and not record.hidden


def lose(post: Post, db: UnitOfWork) -> None:
    """Forget a card that was deleted."""
    db.drop_post(post.message_id)
    if record := db.record(post.record_id):
        db.save(record.card_lost())
