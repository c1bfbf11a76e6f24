"""The queue through which every read and write of game data goes.

A job is a function of a `UnitOfWork`. Jobs run one at a time, so they need no locks, and those
that wait together share one commit. A job's result is handed back only once it is durable.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from cachetools import LRUCache
from sqlalchemy import Connection

from bot.store.batch import Batch, Server
from bot.store.engine import FAILURES, UNREACHABLE, cause_of, connect
from bot.store.scrub import scrub
from bot.store.unit_of_work import UnitOfWork
from rules.refusal import Refusal
from rules.text import Text, joined

log = logging.getLogger(__name__)

T = TypeVar("T")

_BATCH_JOBS = 100
# A server counts for a quarter of this at most, so that even the largest can be cached.
_CACHE_BYTES = 3_000_000


class Unavailable(Refusal):
    """The database failed, and the job has no result."""


_CAUSES = {
    "is locked by another program": Text("The bot's database is locked by another program."),
    "is full": Text("The bot's database is full."),
    "cannot be written to": Text("The bot's database cannot be written to."),
    UNREACHABLE: Text("The bot's database cannot be reached."),
}


def unavailable(error: Exception, outcome_known: bool = True) -> Unavailable:
    """Log a failure of the database, and put it into words for a player."""
    cause = cause_of(error)
    log.error("The database %s: %s", cause, getattr(error, "orig", error))
    # A connection that is lost in the middle of a commit leaves its fate unknown.
    lost = cause == UNREACHABLE and getattr(error, "connection_invalidated", False)
    outcome = (
        Text("So nothing was rolled or changed.")
        if outcome_known and not lost
        else Text("`/log` will show what stands.")
    )
    advice = Text("Try again in a moment, and tell its host if this goes on.")
    return Unavailable(joined(" ", [_CAUSES[cause], outcome, advice]))


class AlreadyHandled(Exception):
    """This event was delivered before."""


@dataclass(slots=True)
class _Job:
    server_id: int
    work: Callable[[UnitOfWork], Any]
    writes: bool
    event: int | None
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Store:
    def __init__(self, address: str) -> None:
        self.engine = connect(address)
        self._queues: dict[int, deque[_Job]] = {}
        self._worker: asyncio.Task[None] | None = None
        self._working = asyncio.Lock()
        self._cache: LRUCache[int, Server] = LRUCache(
            _CACHE_BYTES, getsizeof=lambda server: min(server.weight, _CACHE_BYTES // 4)
        )

    async def run(
        self,
        server_id: int,
        work: Callable[[UnitOfWork], T],
        *,
        writes: bool = True,
        user_id: int = 0,
        event: int | None = None,
    ) -> T:
        """Run a job. One that writes and names an `event` runs at most once for that event."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(server_id, work, writes, event if writes else None, done)
        self._queues.setdefault(user_id, deque()).append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await done

    async def scrub(self, erased: bool = True) -> None:
        """Call this after erasing someone's data, to get it out of the database's files too.

        Whatever has to be put off is done by a later call, for which nothing need be `erased`.
        """
        try:
            async with self._working:
                await scrub(self.engine, erased)
        except FAILURES as error:
            log.warning("Put off clearing out erased text: %s", getattr(error, "orig", error))

    async def close(self) -> None:
        if self._worker:
            await asyncio.wait([self._worker])
        await self.engine.dispose()

    async def _drain(self) -> None:
        while self._queues:
            jobs: list[_Job] = []
            failure: Exception | None = None
            try:
                async with self._working, self.engine.connect() as connection:
                    jobs = self._take()
                    await connection.run_sync(self._run_batch, jobs)
            except FAILURES as error:
                failure = unavailable(error)
            except Exception as error:
                failure = error
            for job in jobs or self._take():
                if job.done.cancelled():
                    continue
                if problem := failure or job.error:
                    job.done.set_exception(problem)
                else:
                    job.done.set_result(job.result)

    def _take(self) -> list[_Job]:
        """Users take turns, so that one person's flood does not hold up the rest."""
        jobs: list[_Job] = []
        while self._queues and len(jobs) < _BATCH_JOBS:
            user_id = next(iter(self._queues))
            queue = self._queues.pop(user_id)
            # The bot's own jobs, under 0, are small and follow from everyone's.
            jobs += [queue.popleft() for _ in range(1 if user_id else min(len(queue), _BATCH_JOBS))]
            if queue:
                self._queues[user_id] = queue
        return jobs

    def _run_batch(self, connection: Connection, jobs: list[_Job]) -> None:
        batch = Batch(connection, self._cache)
        batch.begin({job.server_id for job in jobs if job.writes}, {job.server_id for job in jobs})
        fresh = batch.first_seen(job.event for job in jobs if job.event is not None)
        for job in jobs:
            if job.event is not None and job.event not in fresh:
                job.error = AlreadyHandled()
                continue
            fresh.discard(job.event)
            db = UnitOfWork(batch, batch.servers[job.server_id])
            try:
                job.result = job.work(db)
                writes = db.writes()
                if writes and not job.writes:
                    raise RuntimeError("a job that only reads made a change")
                batch.stage(writes)
            except FAILURES:
                raise
            except Exception as error:
                db.roll_back()
                job.error = error
        batch.commit()
