"""Requests that Discord turns down or sits on."""

import asyncio
import re
from dataclasses import dataclass, field


@dataclass(eq=False)
class Refusal(Exception):
    status: int
    code: int
    message: str
    retry_after: float = 0
    is_global: bool = False


@dataclass(eq=False)
class Ban(Exception):
    """Cloudflare answers with a web page, and the request never reaches Discord."""

    seconds: int


class Cut(Exception):
    """The connection breaks before the request is read."""


@dataclass(eq=False)
class Fault:
    """It meets the next `times` requests whose "METHOD /path" matches the pattern.

    Without a refusal it holds them until it is released. `met` counts them. One that comes
    `afterwards` lets the request take effect first.
    """

    pattern: str
    times: float
    refusal: Refusal | Ban | Cut | None = None
    afterwards: bool = False
    met: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self) -> None:
        self.times = 0
        self._released.set()

    async def meet(self, request: str) -> None:
        if self.met < self.times and re.search(self.pattern, request):
            self.met += 1
            if self.refusal:
                raise self.refusal
            await self._released.wait()
