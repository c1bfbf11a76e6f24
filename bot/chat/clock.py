"""Telling how old an interaction is by Discord's clock, since the host's may be wrong."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

# A host's timer may run this much fast, so it is slowed by as much.
_RATE = 0.9999


class DiscordClock:
    """The latest time that Discord has told of, moved on by a timer that nobody can set.

    Discord tells the time in each interaction's id, and in the Date of each response. That
    includes the response which opens a gateway connection, ahead of the events that it replays.
    """

    def __init__(self) -> None:
        self._offset = -math.inf
        self._last_date = ""

    def age_of(self, moment: float) -> float:
        """The seconds since a moment that has passed at Discord. It errs on the young side."""
        offset = moment - _RATE * time.monotonic()
        self._offset = max(self._offset, offset)
        return self._offset - offset

    def set(self, moment: float) -> None:
        self._offset = moment - _RATE * time.monotonic()
        self._last_date = ""

    def listener(self) -> aiohttp.TraceConfig:
        """What a client is given as its `http_trace`, so that this clock hears each response."""

        async def responded(
            _session: aiohttp.ClientSession, _context: object, end: aiohttp.TraceRequestEndParams
        ) -> None:
            self.hear(end.response.headers.get("Date", ""))

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(responded)
        return trace

    def hear(self, date: str) -> None:
        """Take note of a response's Date."""
        if date != self._last_date:
            self._last_date = date
            with suppress(ValueError):
                self.age_of(parsedate_to_datetime(date).timestamp())
