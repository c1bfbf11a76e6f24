"""One thing that a person did, and all that the bot did in answer."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Self

from tests.wire.payloads import Channel, Json, Message, User, snowflake


@dataclass(eq=False)
class Interaction:
    """`calls` counts the bot's requests up to the one that showed the answer."""

    user: User
    channel: Channel
    source: Message | None = None
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.perf_counter)
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    event: Json = field(default_factory=dict, repr=False)
    acknowledged: bool = False
    deferred: bool = False
    expired: bool = False
    calls: int = 0
    seconds: float = 0.0
    original: Message | None = None
    message: Message | None = None
    modal: Json | None = None
    choices: list[Json] | None = None

    @property
    def text(self) -> str:
        return self.message.text if self.message else ""

    def show(self, message: Message | None) -> None:
        if not self.shown.is_set():
            self.message = message
            self.seconds = time.perf_counter() - self.sent_at
            self.shown.set()

    async def answered(self, within_s: float = 30) -> Self:
        """Wait for the answer. If none comes, `shown` stays clear."""
        try:
            async with asyncio.timeout(within_s):
                await self.shown.wait()
        except TimeoutError:
            pass
        return self
