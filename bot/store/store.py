"""The queue through which every read and write of game data goes.

A job is a function of a `UnitOfWork`. Jobs run one at a time, so they need no locks, and those
that wait together share one commit. A job's result is handed back only once it is durable. A batch
that fails is split and run again, so that one server's trouble fails no other's jobs.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from bot.store import servers
from bot.store.batch import Batch
from bot.store.cache import new_cache
from bot.store.engine import FAILURES, LOCK_WAIT_S, LOCKED, UNREACHABLE, cause_of, connect, in_use
from bot.store.queue import Job, Queue
from bot.store.reading import Paused
from bot.store.scrub import scrub
from bot.store.transactions import Transactions
from bot.store.unit_of_work import UnitOfWork
from bot.store.watchdog import watched
from rules.language.refusal import Refusal
from rules.language.text import Text, joined

log = logging.getLogger(__name__)

T = TypeVar("T")

# A batch starts no job after this long, which bounds both its memory and the wait for its commit.
_BATCH_S = 0.02
_FIRST_RETRY_S = 0.01
# With no job from anyone for this long, no game is going on.
_IDLE_S = 30 * 60


class Unavailable(Refusal):
    """The database failed, and the job has no result."""


_CAUSES = {
    LOCKED: Text("The bot's database is locked by another program."),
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


class _Locked(NamedTuple):
    """When a server was first found locked, and when it is to be tried again."""

    since: float
    until: float


class Store:
    def __init__(self, address: str) -> None:
        self.engine = connect(address)
        self._transactions = Transactions(self.engine)
        self._queue = Queue()
        self._arrived = asyncio.Event()
        self._locked: dict[int, _Locked] = {}
        self._worker: asyncio.Task[None] | None = None
        self._working = asyncio.Lock()
        self._cache = new_cache()
        self._last_job = -math.inf

    @property
    def busy(self) -> bool:
        return self._draining or in_use(self.engine)

    @property
    def _draining(self) -> bool:
        return self._worker is not None and not self._worker.done()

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
        self._queue.add(Job(server_id, user_id, work, writes, event if writes else None, done))
        self._arrived.set()
        self._last_job = time.monotonic()
        if not self._draining:
            self._worker = asyncio.create_task(self._drain())
        return await done

    async def servers_of(self, user_id: int) -> list[int]:
        """The servers that hold anything about this user."""
        return await watched(self.engine, servers.servers_of(self.engine, user_id))

    async def scrub(self, erased: bool = True) -> None:
        """Call this after erasing someone's data, to get it out of the database's files too.

        Whatever has to be put off is done by a later call, for which nothing need be `erased`.
        """
        try:
            async with self._working:
                idle = time.monotonic() - self._last_job > _IDLE_S
                await scrub(self.engine, erased, idle)
        except FAILURES as error:
            log.warning("Put off clearing out erased text: %s", getattr(error, "orig", error))

    async def close(self) -> None:
        if self._worker:
            await asyncio.wait([self._worker])
        self._transactions.close()
        await self.engine.dispose()

    async def _drain(self) -> None:
        while self._queue:
            self._arrived.clear()
            free = {id for id in self._queue.servers() if id not in self._locked}
            await self._attempt(self._queue.take(free))
            if self._locked:
                await self._retry_locked()

    async def _retry_locked(self) -> None:
        """Try the locked server that is next, alone, or else wait for it or for other work."""
        server_id = min(self._locked, key=lambda id: self._locked[id].until)
        locked = self._locked[server_id]
        wait = locked.until - time.monotonic()
        if wait <= 0:
            await self._attempt(self._queue.take([server_id]))
            # If it was found locked again, `_defer` has put a new entry in this one's place.
            if self._locked.get(server_id) is locked:
                del self._locked[server_id]
        elif len(self._queue.servers()) == len(self._locked):
            timer = asyncio.get_running_loop().call_later(wait, self._arrived.set)
            await self._arrived.wait()
            timer.cancel()

    async def _attempt(self, jobs: list[Job]) -> None:
        if not jobs:
            return
        batch = Batch(self._cache)
        try:
            async with self._working:
                ran = await watched(
                    self.engine, self._transact(batch, jobs), lambda: batch.statements
                )
        except Exception as error:
            await self._recover(batch, jobs, error)
            return
        self._queue.put_back(jobs[ran:])
        for job in jobs[:ran]:
            job.finish()

    async def _recover(self, batch: Batch, jobs: list[Job], error: Exception) -> None:
        """Fail as few jobs as may be. Nothing of them is stored, unless COMMIT was sent."""
        ids = sorted({job.server_id for job in jobs})
        if isinstance(error, TimeoutError):
            # Those that wait would each sit out the same silence. They are in no commit.
            while self._queue:
                _fail(self._queue.take(self._queue.servers()), error, committing=False)
            self._locked.clear()
        # With no statement answered, the trouble is the whole database's, as SQLite's lock is.
        elif batch.statements and not batch.committing:
            if len(ids) > 1:
                for half in (set(ids[::2]), set(ids[1::2])):
                    await self._attempt([job for job in jobs if job.server_id in half])
                return
            locked = isinstance(error, FAILURES) and cause_of(error) == LOCKED
            if locked and self._defer(ids[0]):
                self._queue.put_back(jobs)
                return
        _fail(jobs, error, batch.committing)

    def _defer(self, server_id: int) -> bool:
        """Set a locked server aside for a moment, unless its jobs have waited long enough."""
        now = time.monotonic()
        since = self._locked[server_id].since if server_id in self._locked else now
        waited = now - since
        if waited >= LOCK_WAIT_S:
            return False
        self._locked[server_id] = _Locked(since, now + _FIRST_RETRY_S + waited / 4)
        return True

    async def _transact(self, batch: Batch, jobs: list[Job]) -> int:
        writing = {job.server_id for job in jobs if job.writes}
        reading = {job.server_id for job in jobs}
        async with self._transactions.open() as (connection, run, wait):
            await wait(partial(batch.begin, connection, writing, reading))
            ran: int = await run(partial(_run_jobs, batch, jobs))
            if writing:
                await wait(batch.commit)
            else:
                await run(batch.commit)
        batch.keep()
        return ran


def _fail(jobs: list[Job], error: Exception, committing: bool) -> None:
    if isinstance(error, FAILURES):
        commit_unanswered = committing and isinstance(error, TimeoutError)
        error = unavailable(error, outcome_known=not commit_unanswered)
    for job in jobs:
        job.finish(error)


def _run_jobs(batch: Batch, jobs: list[Job]) -> int:
    """Run as many of the jobs as there is time for, and say how many."""
    fresh = batch.first_seen(job.event for job in jobs if job.event is not None)
    deadline = time.perf_counter() + _BATCH_S
    ran = 0
    for job in jobs:
        if job.event is None or job.event in fresh:
            _run_job(batch, job)
            if job.paused:
                break
            fresh.discard(job.event)
        else:
            job.error = AlreadyHandled()
        ran += 1
        if time.perf_counter() > deadline:
            break
    batch.unsee(fresh)
    batch.flush()
    return ran


def _run_job(batch: Batch, job: Job) -> None:
    db = UnitOfWork(batch, batch.servers[job.server_id], job.reading)
    job.paused = False
    try:
        job.result = job.work(db)
        # An earlier attempt, in a batch that failed, may have left an error.
        job.error = None
        writes = db.writes()
        if writes and not job.writes:
            raise RuntimeError("a job that only reads made a change")
        batch.stage(writes)
    except FAILURES:
        raise
    except Paused:
        db.roll_back()
        job.paused = True
    except Exception as error:
        db.roll_back()
        job.error = error
