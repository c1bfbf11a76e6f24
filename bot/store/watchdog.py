"""Giving up on a PostgreSQL that has stopped answering, in time to tell the player."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")

# Silence is counted in ticks, so that time which this process spent busy or paused is left out.
_TICK_S = 0.25
_SILENT_TICKS = 14
_abandoned: set[asyncio.Task[Any]] = set()


async def watched(
    engine: AsyncEngine, work: Coroutine[Any, Any, T], progress: Callable[[], int] = int
) -> T:
    """Do the work, or raise TimeoutError once its `progress` has stood still for too long."""
    if engine.dialect.name == "sqlite":
        return await work
    task = asyncio.create_task(work)
    last = progress()
    silent = 0
    try:
        while silent < _SILENT_TICKS:
            done, _ = await asyncio.wait([task], timeout=_TICK_S)
            if done:
                return task.result()
            now = progress()
            silent = silent + 1 if now == last else 0
            last = now
    finally:
        # Closing a frozen connection takes seconds more, which nobody waits for.
        if task.cancel():
            _abandoned.add(task)
            task.add_done_callback(_forget)
    # The connections that lie idle are likely to be frozen too.
    await engine.dispose(close=False)
    raise TimeoutError("it stopped answering")


def _forget(task: asyncio.Task[Any]) -> None:
    _abandoned.discard(task)
    if not task.cancelled():
        task.exception()
