"""Getting one reply to Discord, in one call where there is time for that."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from bot.chat import render
from bot.chat.connections import BYTES_A_SECOND
from bot.chat.failures import ALREADY_ANSWERED, SEND_FAILURES, UNKNOWN_MESSAGE, briefly, code_of
from bot.chat.interactions import Interaction
from bot.chat.replies import Reply, private
from bot.core.cards.card import Card, Form
from bot.locales import Catalogues
from rules.language.languages import Audience
from rules.language.text import Language, Text

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows three seconds, some of which are spent on the way.
_DEFER_AT_S = 1.8
_LEAST_WAIT_S = 0.2


class Answer:
    """The reply to one interaction. If it is slow to come, Discord is asked to wait.

    One that is `overdue` was so old on arrival that Discord may have given up on it. Its
    `audience` is a guess until it is `informed` by a job, which can read the `language` setting.
    """

    def __init__(
        self, interaction: Interaction, age: float, audience: Audience, catalogues: Catalogues
    ) -> None:
        self.interaction = interaction
        self.overdue = age >= _DEFER_AT_S
        self.audience = audience
        self.informed = False
        self._catalogues = catalogues
        self._deferring: asyncio.Task[bool] | None = None
        # An overdue one may be the copy of an event that was answered, so it waits to be told.
        wait = _DEFER_AT_S if self.overdue else max(_DEFER_AT_S - age, _LEAST_WAIT_S)
        self._timer = asyncio.get_running_loop().call_later(wait, self.defer)

    def drop(self) -> None:
        self._timer.cancel()

    def defer(self) -> asyncio.Task[bool]:
        """Ask Discord to wait. The result says whether it will."""
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._defer())
        return self._deferring

    async def send(self, reply: Reply | Form) -> int | None:
        """Send the reply. The result is the id of a new public message, if it made one."""
        self._timer.cancel()
        if isinstance(reply, Reply) and _is_slow_to_upload(reply.card):
            self.defer()
        deferred = self._deferring is not None and await self._deferring
        send = partial(self._send, reply, deferred)
        try:
            if deferred:
                return await send()
            return await _first_response(send)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
        # An earlier try got through, though Discord or the network reported a failure.
        log.info("Interaction %s had its answer already", self.interaction.id)
        if isinstance(reply, Reply) and reply.way == "public":
            return (await self.interaction.original_response()).id
        return None

    def language(self, card: Card, ephemeral: bool = False) -> Language:
        public, private = self.audience
        if ephemeral:
            return self._catalogues(private)
        return self._catalogues(card.language or public)

    async def follow_up(self, card: Card, ephemeral: bool = False) -> int:
        arguments = render.for_sending(card, self.language(card, ephemeral))
        message = await self.interaction.followup.send(**arguments, ephemeral=ephemeral, wait=True)
        return int(message.id)

    @property
    def _shows_thinking(self) -> bool:
        """Whether deferring shows a message of its own. A press's card simply stays."""
        return self.interaction.message is None

    async def _defer(self) -> bool:
        # Deferring fixes who sees the reply, and a private one can give nothing away.
        defer = self.interaction.response.defer
        try:
            await _first_response(lambda: defer(ephemeral=True, thinking=self._shows_thinking))
        except SEND_FAILURES as error:
            if code_of(error) != ALREADY_ANSWERED:
                log.warning(
                    "Could not defer interaction %s: %s", self.interaction.id, briefly(error)
                )
                return False
        return True

    async def _send(self, reply: Reply | Form, deferred: bool) -> int | None:
        if isinstance(reply, Form):
            if not deferred:
                form = render.modal(reply, self._catalogues(self.audience.private))
                await self.interaction.response.send_modal(form)
                return None
            busy = Text("The bot was too busy to open the form. Please try again.")
            reply = private(Card(lines=[busy]))
        pressed = self.interaction.message
        if reply.way != "update" or pressed is None:
            return await self._new(reply.card, reply.way != "public", deferred)
        language = self.language(reply.card, pressed.flags.ephemeral)
        arguments = render.for_editing(reply.card, language)
        try:
            if deferred:
                await self.interaction.edit_original_response(**arguments)
            else:
                await self.interaction.response.edit_message(**arguments)
        except discord.NotFound as gone:
            if gone.code != UNKNOWN_MESSAGE:
                raise
            # The card was deleted while a form was open. What was done stands, on a new one.
            return await self._new(reply.card, pressed.flags.ephemeral, deferred)
        return None

    async def _new(self, card: Card, ephemeral: bool, deferred: bool) -> int | None:
        interaction = self.interaction
        message_id = None
        language = self.language(card, ephemeral)
        if not deferred:
            arguments = render.for_sending(card, language)
            sent = await interaction.response.send_message(**arguments, ephemeral=ephemeral)
            message_id = sent.message_id
        elif self._shows_thinking and ephemeral:
            await interaction.edit_original_response(**render.for_editing(card, language))
        else:
            if self._shows_thinking:
                # The "thinking" message is private, and no edit can make it public.
                await interaction.delete_original_response()
            message_id = await self.follow_up(card, ephemeral)
        return None if ephemeral else message_id


def _is_slow_to_upload(card: Card) -> bool:
    """Discord's three seconds run until the last byte of a first response has come."""
    return sum(len(file.data) for file in render.files_of(card)) > BYTES_A_SECOND


async def _first_response(call: Callable[[], Awaitable[T]]) -> T:
    """discord.py does not try again when a kept-alive connection turns out to be dead.

    That is safe for a first response alone, since Discord refuses a second.
    """
    try:
        return await call()
    except aiohttp.ClientConnectionError:
        return await call()
