"""The order in which waiting jobs run: servers take turns, and so do the people on each."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.store.reading import Reading
from bot.store.unit_of_work import UnitOfWork

_BATCH_JOBS = 100


@dataclass(slots=True)
class Job:
    server_id: int
    user_id: int
    work: Callable[[UnitOfWork], Any]
    writes: bool
    event: int | None
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    reading: Reading = field(default_factory=Reading)
    paused: bool = False

    def finish(self, failure: Exception | None = None) -> None:
        if self.done.done():
            return
        if problem := failure or self.error:
            self.done.set_exception(problem)
        else:
            self.done.set_result(self.result)


class Queue:
    def __init__(self) -> None:
        self._servers: OrderedDict[int, OrderedDict[int, deque[Job]]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._servers)

    def add(self, job: Job) -> None:
        self._line(job).append(job)

    def put_back(self, jobs: Sequence[Job]) -> None:
        """Make these the next to be taken, except that a paused job's server goes last."""
        for job in reversed(jobs):
            self._line(job).appendleft(job)
            self._servers[job.server_id].move_to_end(job.user_id, last=False)
            self._servers.move_to_end(job.server_id, last=job.paused)
            job.paused = False

    def servers(self) -> Collection[int]:
        return self._servers.keys()

    def take(self, servers: Collection[int]) -> list[Job]:
        """A batch of jobs from these servers."""
        jobs: list[Job] = []
        turns = deque(id for id in self._servers if id in servers)
        while turns and len(jobs) < _BATCH_JOBS:
            server_id = turns.popleft()
            people = self._servers[server_id]
            user_id, line = people.popitem(last=False)
            # The bot's own jobs, under 0, are small and follow from everyone's.
            count = 1 if user_id else min(len(line), _BATCH_JOBS)
            jobs += [line.popleft() for _ in range(count)]
            if line:
                people[user_id] = line
            if people:
                self._servers.move_to_end(server_id)
                turns.append(server_id)
            else:
                del self._servers[server_id]
        return jobs

    def _line(self, job: Job) -> deque[Job]:
        """The waiting jobs of this job's user on its server."""
        if job.server_id not in self._servers:
            self._servers[job.server_id] = OrderedDict()
        people = self._servers[job.server_id]
        if job.user_id not in people:
            people[job.user_id] = deque()
        return people[job.user_id]
