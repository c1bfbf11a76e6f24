"""Showing what an interaction did, by whichever way Discord leaves open.

What was done is stored by now. It is never redone, so its public part must go out somehow.
"""

import asyncio
import logging
from contextlib import nullcontext, suppress

import discord
from msgspec.structs import replace

from bot.chat import render
from bot.chat.answer import Answer
from bot.chat.failures import SEND_FAILURES, briefly
from bot.chat.redraw import Redrawer
from bot.chat.replies import Notice, Reply, record_updated_by
from bot.chat.tidier import Tidier
from bot.core.cards.card import Card, Form
from bot.core.cards.records import card_of
from bot.core.context import Place
from bot.records import AnyRecord
from bot.records.people import PUBLIC
from bot.records.server import Post
from bot.store.store import Unavailable

log = logging.getLogger(__name__)

# Where the bot is a visitor, Discord allows five follow-ups in all.
_MOST_SHOWN_ANEW = 3


class Delivery:
    """All that is sent for one interaction."""

    def __init__(self, answer: Answer, place: Place, redrawer: Redrawer, tidier: Tidier) -> None:
        self.answer = answer
        self.place = place
        self._redrawer = redrawer
        self._tidier = tidier
        self._no_embeds = bool(place.cannot_embed)
        self._over = asyncio.Event()
        self._may_show_anew = _MOST_SHOWN_ANEW

    def close(self) -> None:
        self.answer.drop()
        self._over.set()

    async def send(self, reply: Reply | Form) -> None:
        shown = reply.shows if isinstance(reply, Reply) else None
        updated = record_updated_by(reply)
        with self._redrawer.writing(self.place.server_id, shown.id) if shown else nullcontext():
            try:
                message_id = await self._answer(reply)
            except SEND_FAILURES as error:
                log.warning("Could not answer an interaction: %s", briefly(error))
                if isinstance(reply, Reply):
                    await self._show_otherwise(reply)
            else:
                pressed = self.answer.interaction.message
                if updated and message_id and pressed:
                    # An update makes a new message only if the card has gone. That is stored
                    # first, so that reactions to the new card are not taken for the old one's.
                    gone = Post(pressed.id, updated.id, self._no_embeds)
                    await self._redrawer.forget(self.place.server_id, gone)
                if shown and message_id:
                    await self._remember(shown, message_id)
                elif message_id and isinstance(reply, Reply):
                    await self._note_call(self.place.channel_id, reply.card, message_id)
        if not isinstance(reply, Reply):
            return
        if shown or reply.way == "public":
            self._may_show_anew = 0
        for record in reply.sequels:
            with self._redrawer.writing(self.place.server_id, record.id):
                await self._announce_record(record)
        for card in reply.announce:
            if sent := await self._announce(card):
                await self._note_call(self.place.channel_id, card, sent)
        for notice in reply.notices:
            await self._notify(notice)
        if reply.aside:
            with suppress(*SEND_FAILURES):
                await self.answer.follow_up(reply.aside, ephemeral=True)
        if updated:
            await self._redrawer.note_drawn(self.place.server_id, updated.id, updated)
        for spent in reply.spent:
            await self._tidier.retire(spent)

    async def post(self, record: AnyRecord) -> discord.Message:
        """Send a record's card ahead of the reply, which cannot be kept waiting for long."""
        with self._redrawer.writing(self.place.server_id, record.id):
            return await self._redrawer.post(self.place.server_id, record, self._no_embeds, tries=3)

    async def show_anew(self, record: AnyRecord) -> None:
        """Follow a private reply with a public card, in place of one that cannot be edited."""
        await self._over.wait()
        if self._may_show_anew and record.channel_id == self.place.channel_id:
            self._may_show_anew -= 1
            message_id = await self.answer.follow_up(replace(card_of(record, PUBLIC), ping=()))
            await self._remember(record, message_id)

    async def _answer(self, reply: Reply | Form) -> int | None:
        """Send the reply, and note what it makes of a public card that was pressed."""
        pressed = self.answer.interaction.message
        if (
            isinstance(reply, Form)
            or reply.way != "update"
            or not pressed
            or pressed.flags.ephemeral
        ):
            return await self.answer.send(reply)
        look = render.look_of(reply.card, self.answer.language(reply.card))
        with self._redrawer.looks.changing(pressed.id, look):
            return await self.answer.send(reply)

    async def _remember(self, shown: AnyRecord, message_id: int) -> None:
        if not self.place.cannot_edit:
            post = Post(message_id, shown.id, self._no_embeds)
            await self._redrawer.remember(self.place.server_id, shown, post)

    async def _note_call(self, channel_id: int, card: Card, message_id: int) -> None:
        if card.calls and not self.place.cannot_edit:
            await self._tidier.note_call(self.place.server_id, channel_id, message_id, card.calls)

    async def _say(self, card: Card) -> discord.Message:
        language = self.answer.language(card)
        return await self._redrawer.say(self.place.channel_id, card, language, self._no_embeds)

    async def _announce_record(self, record: AnyRecord) -> None:
        """It may have been undone while the cards before it went out."""
        with suppress(Unavailable):
            latest, _ = await self._redrawer.cards_of(self.place.server_id, record.id)
            record = latest or record
        if sent := await self._announce(card_of(record, PUBLIC)):
            await self._remember(record, sent)

    async def _notify(self, notice: Notice) -> None:
        with suppress(*SEND_FAILURES):
            if notice.shows:
                with self._redrawer.writing(self.place.server_id, notice.shows.id):
                    await self._redrawer.post(self.place.server_id, notice.shows, notice.no_embeds)
            else:
                language = self.answer.language(notice.card)
                channel_id, card = notice.channel_id, notice.card
                sent = await self._redrawer.say(channel_id, card, language, notice.no_embeds)
                await self._note_call(channel_id, card, sent.id)

    async def _announce(self, card: Card) -> int:
        """The id of the message, or 0 if it could not be sent."""
        with suppress(*SEND_FAILURES):
            try:
                return await self._redrawer.persist(
                    "follow up", lambda: self.answer.follow_up(card), tries=2
                )
            except SEND_FAILURES:
                if not self.place.cannot_post:
                    return (await self._say(card)).id
        return 0

    async def _show_otherwise(self, reply: Reply) -> None:
        if reply.shows and reply.way == "update":
            self._redrawer.request(self.place.server_id, reply.shows.id)
        elif reply.way == "public" and not self.place.cannot_post:
            with suppress(*SEND_FAILURES):
                sent = await self._say(reply.card)
                if reply.shows:
                    await self._remember(reply.shows, sent.id)
                await self._note_call(self.place.channel_id, reply.card, sent.id)
