"""Sending each press, choice and form to the cog method that handles it."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from discord.ext import commands

from bot.cards.card import Act, Form
from bot.chat.dispatcher import Dispatcher
from bot.chat.interactions import Interaction, place_of, tap_of
from bot.chat.reactions import adopt
from bot.chat.replies import Reply
from bot.records.server import Post
from bot.services.context import Stale
from rules.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Any])


def pressed(act: Act) -> Callable[[F], F]:
    """Mark a cog's method as the handler of an action. It returns the reply.

    A plain method takes a `Context` and a `Tap`, and runs as one job. A coroutine takes the
    interaction and the `Tap`.
    """

    def mark(method: F) -> F:
        method.__dict__["act"] = act
        return method

    return mark


class BaseCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher


class Router:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self.handlers: dict[Act, Callable[..., Any]] = {}

    def add(self, cog: BaseCog) -> None:
        for name, member in vars(type(cog)).items():
            if act := getattr(member, "act", None):
                self.handlers[act] = getattr(cog, name)

    async def route(self, interaction: Interaction) -> None:
        await self._dispatcher.answer(interaction, lambda: self._handle(interaction))

    async def _handle(self, interaction: Interaction) -> Reply | Form:
        try:
            tap = tap_of(interaction)
        except (KeyError, ValueError):
            raise Refusal("That button does not belong to this bot's cards.") from None
        if interaction.message is None and tap.press.id:
            raise Refusal("That card was deleted, so nothing was done. Start the test again.")
        if tap.press.act is Act.ASSIST_ROLL and interaction.message and not tap.private:
            card = Post(interaction.message.id, tap.press.id, not interaction.message.embeds)
            server_id = place_of(interaction).server_id
            await self._dispatcher.change(server_id, partial(adopt, card), interaction.user.id)
        handler = self.handlers[tap.press.act]
        try:
            reply: Reply | Form = await (
                handler(interaction, tap)
                if inspect.iscoroutinefunction(handler)
                else self._dispatcher.run(interaction, lambda ctx: handler(ctx, tap))
            )
        except Stale:
            # Perhaps an edit was lost, and the card still shows the step that was pressed.
            self._dispatcher.redrawer.request(place_of(interaction).server_id, tap.press.id)
            raise
        return reply
