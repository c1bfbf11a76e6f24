"""Calls to Discord that fail, and which of them are worth making again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from textwrap import shorten
from typing import TypeVar

import aiohttp
import discord

from bot.chat.ban import Banned
from bot.store.store import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

# What a call to Discord can raise once discord.py has used up its own retries.
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001

TRIES = 6


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def briefly(error: Exception) -> str:
    """One line for the log. An error from a proxy in front of Discord holds a whole web page."""
    words, _, _ = str(error).partition("<")
    return shorten(words, 300)


async def persist(what: str, call: Callable[[], Awaitable[T]], wait: float, tries: int) -> T:
    """Make a call until it works or is refused for good. Each wait is twice the last."""
    while True:
        try:
            return await call()
        except Banned:
            continue
        except (*SEND_FAILURES, Unavailable) as error:
            tries -= 1
            if not tries or is_final(error):
                log.warning("Could not %s: %s", what, briefly(error))
                raise
            log.warning("Could not %s, and will try again: %s", what, briefly(error))
        await asyncio.sleep(wait)
        wait *= 2


def is_final(error: Exception) -> bool:
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )
