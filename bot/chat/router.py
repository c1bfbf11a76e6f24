"""Sending each press, choice and form to the cog method that handles it."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from discord.ext import commands

from bot.chat.dispatcher import Dispatcher
from bot.chat.interactions import Interaction, Tap, tap_of
from bot.chat.replies import Reply
from bot.core import taps
from bot.core.cards.card import Act, Form
from bot.core.context import Context
from rules.language.refusal import Refusal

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
        try:
            tap = _checked(interaction)
        except Refusal as refusal:
            await self._dispatcher.fail(interaction, refusal)
            return
        handler = self.handlers[tap.press.act]
        if inspect.iscoroutinefunction(handler):
            await self._dispatcher.answer(
                interaction, partial(handler, interaction, tap), pressed=tap.press.id
            )
        else:
            await self._dispatcher.respond(
                interaction, partial(_handle, handler, tap), pressed=tap.press.id
            )


def _handle(
    handler: Callable[[Context, Tap], Reply | Form], tap: Tap, ctx: Context
) -> Reply | Form:
    taps.refuse_if_just_turned(ctx)
    answer = handler(ctx, tap)
    if isinstance(answer, Reply) and (answer.way == "update" or ctx.db.changed()):
        taps.note_turned(ctx)
    return answer


def _checked(interaction: Interaction) -> Tap:
    try:
        tap = tap_of(interaction)
    except (KeyError, ValueError):
        raise Refusal("That button does not belong to this bot's cards.") from None
    if interaction.message is None and tap.press.id:
        raise Refusal("That card was deleted, so nothing was done. Start the test again.")
    return tap
