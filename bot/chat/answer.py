"""Getting one reply to Discord, in one call where there is time for that."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.cards.card import Card, Form
from bot.cards.results import notice
from bot.chat import render
from bot.chat.interactions import Interaction
from bot.chat.redraw import SEND_FAILURES, UNKNOWN_MESSAGE
from bot.chat.replies import Reply, private
from rules.text import Language

# Discord allows three seconds, some of which are spent on the way.
_DEFER_AFTER_S = 1.8


class Answer:
    """The reply to one interaction. If it is slow to come, Discord is asked to wait."""

    def __init__(self, interaction: Interaction, no_embeds: bool, language: Language) -> None:
        self._language = language
        self._interaction = interaction
        self._plain = no_embeds
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_S, self._defer)

    def drop(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply | Form) -> int | None:
        """Send the reply. The result is the id of a new public message, if it made one."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        try:
            return await self._send(reply)
        except aiohttp.ClientConnectionError:
            # discord.py does not try again when a kept-alive connection turns out to be dead.
            # That is safe for a first response alone, since Discord refuses a second.
            if self._interaction.response.is_done():
                raise
            return await self._send(reply)

    async def _send(self, reply: Reply | Form) -> int | None:
        if isinstance(reply, Form):
            if not self._deferring:
                await self._interaction.response.send_modal(render.modal(reply, self._language))
                return None
            reply = private(notice("The bot was too busy to open the form. Please try again."))
        if reply.way == "update":
            message_id = await self._update(reply.card)
        else:
            message_id = await self._new(reply.card, reply.way == "private")
        if reply.announce:
            await self._interaction.followup.send(
                **render.for_sending(reply.announce, self._plain, self._language)
            )
        return message_id

    def _defer(self) -> None:
        async def defer() -> None:
            # Deferring fixes who sees the reply, and a private one can give nothing away.
            command = self._interaction.type is discord.InteractionType.application_command
            with suppress(*SEND_FAILURES):
                thinking = command or self._interaction.message is None
                await self._interaction.response.defer(ephemeral=True, thinking=thinking)

        self._deferring = asyncio.create_task(defer())

    async def _new(self, card: Card, ephemeral: bool) -> int | None:
        interaction, arguments = (
            self._interaction,
            render.for_sending(card, self._plain, self._language),
        )
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(**arguments, ephemeral=ephemeral)
            return None if ephemeral else sent.message_id
        if interaction.message is None and not ephemeral:
            # The first follow-up would fill the private "thinking" message, and stay private.
            await interaction.delete_original_response()
        message = await interaction.followup.send(**arguments, ephemeral=ephemeral, wait=True)
        return None if ephemeral else int(message.id)

    async def _update(self, card: Card) -> int | None:
        interaction, arguments = (
            self._interaction,
            render.for_editing(card, self._plain, self._language),
        )
        if interaction.message is None:
            return await self._new(card, ephemeral=True)
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(**arguments)
            else:
                await interaction.response.edit_message(**arguments)
        except discord.NotFound as gone:
            if gone.code != UNKNOWN_MESSAGE:
                raise
            # The card was deleted while a form was open. What was done stands, on a new one.
            return await self._new(card, interaction.message.flags.ephemeral)
        return None
