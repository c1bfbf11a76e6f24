"""Sitting out a ban by Cloudflare, which stands in front of Discord and blocks a whole address."""

import asyncio
import logging
import time
from http import HTTPStatus

import aiohttp

log = logging.getLogger(__name__)

_UNSTATED_S = 60
# Discord waits no longer than this for the answer to an interaction.
_ANSWER_WITHIN_S = 3


class Banned(aiohttp.ClientConnectionError):
    """The call never reached Discord. If it is made again, it waits for the ban to end."""


class Ban:
    """discord.py would go on calling, which can prolong a ban, and raise its page each time."""

    def __init__(self) -> None:
        self._ends = 0.0

    @property
    def outlasts_an_answer(self) -> bool:
        return self._left > _ANSWER_WITHIN_S

    @property
    def _left(self) -> float:
        return self._ends - time.monotonic()

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """Have every call of the client that is given this `http_trace` heed a ban."""
        trace.on_request_start.append(self._wait)
        trace.on_request_end.append(self._notice)

    async def _wait(
        self, _session: object, _context: object, start: aiohttp.TraceRequestStartParams
    ) -> None:
        # A call that was already on its way may bring a later end.
        while _is_api(start.url.path) and self._left > 0:  # noqa: ASYNC110
            await asyncio.sleep(self._left)

    async def _notice(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if not (_is_api(end.url.path) and _is_ban(end.response)):
            return
        end.response.close()
        stated = end.response.headers.get("Retry-After", "")
        seconds = int(stated) if stated.isdecimal() else _UNSTATED_S
        banned = Banned(f"Cloudflare has banned this address from Discord for {seconds} seconds")
        if self._left <= 0:
            log.warning("%s. No call is made until then.", banned)
        self._ends = max(self._ends, time.monotonic() + max(seconds, 1))
        raise banned


def _is_api(path: str) -> bool:
    """The gateway and attachments are on other hosts, which a ban leaves open."""
    return path.startswith("/api/")


def _is_ban(response: aiohttp.ClientResponse) -> bool:
    """Discord's own limits come as JSON, through a proxy that adds a Via header."""
    from_discord = "Via" in response.headers and response.content_type == "application/json"
    return response.status == HTTPStatus.TOO_MANY_REQUESTS and not from_discord
