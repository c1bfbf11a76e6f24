"""One job's view of the steps and patches by which actions are amended and undone."""

from collections.abc import Iterable, Iterator

from sqlalchemy import bindparam, select

from bot.records.patches import Patch
from bot.records.steps import Step
from bot.store import rows
from bot.store.batch import Batch
from bot.store.tables import patches, steps

_BETWEEN = (
    select(steps.c.number, steps.c.body)
    .where(steps.c.timeline == bindparam("timeline"))
    .where(steps.c.number.between(bindparam("first"), bindparam("last")))
)
_OF_ACTION = select(steps.c.body).where(steps.c.action == bindparam("id"))
_OF_RECORD = select(steps.c.body).where(steps.c.record_id == bindparam("id"))
_PATCHES_BY = select(patches).where(patches.c.action == bindparam("id"))
_PATCHES_ON = select(patches).where(patches.c.record_id.in_(bindparam("ids", expanding=True)))

# An action's id and a record's.
PatchKey = tuple[int, int]


class History:
    """Everything reads back as this job has left it. None stands for what it has dropped."""

    def __init__(self, batch: Batch) -> None:
        # Whether this job has gone back over earlier steps.
        self.rewound = False
        self._batch = batch
        self._steps: dict[tuple[int, int], Step | None] = {}
        self._patches: dict[PatchKey, Patch | None] = {}

    def steps(self, timeline: int, first: int, last: int) -> list[Step]:
        stored = dict(self._batch.read(steps, _BETWEEN, timeline=timeline, first=first, last=last))
        found = []
        for number in range(first, last + 1):
            if (timeline, number) in self._steps:
                found.append(self._steps[timeline, number])
            elif number in stored:
                found.append(rows.read_step(stored[number]))
        return [step for step in found if step]

    def steps_of(self, action: int) -> list[Step]:
        stored = self._batch.read(steps, _OF_ACTION, id=action)
        return [step for step in self._with_own(stored) if step.action == action]

    def steps_playing(self, record_id: int) -> list[Step]:
        stored = self._batch.read(steps, _OF_RECORD, id=record_id)
        return [step for step in self._with_own(stored) if step.record_id == record_id]

    def saved(self) -> list[Step]:
        """Those that this job has played, for the first time or again."""
        return [step for step in self._steps.values() if step]

    def save(self, step: Step) -> None:
        self._steps[step.timeline, step.number] = step

    def drop_steps(self, timeline: int, first: int, last: int) -> None:
        for number in range(first, last + 1):
            self._steps[timeline, number] = None

    def patches_by(self, action: int) -> dict[int, Patch]:
        """What an action changed, by record."""
        found = self._with_own_patches(self._batch.read(patches, _PATCHES_BY, id=action))
        return {record_id: patch for (by, record_id), patch in found.items() if by == action}

    def patches_on(self, record_ids: list[int]) -> dict[PatchKey, Patch]:
        found = self._with_own_patches(self._batch.read(patches, _PATCHES_ON, ids=record_ids))
        return {key: patch for key, patch in found.items() if key[1] in record_ids}

    def add_to_patch(self, action: int, record_id: int, patch: Patch) -> None:
        """For the action that is running. What it changed first is put back last."""
        self._patches[action, record_id] = patch + (self._patches.get((action, record_id)) or [])

    def set_patch(self, action: int, record_id: int, patch: Patch | None) -> None:
        self._patches[action, record_id] = patch

    def writes(self) -> Iterator[rows.Write]:
        for (timeline, number), step in self._steps.items():
            yield rows.step_write(timeline, number, step)
        for (action, record_id), patch in self._patches.items():
            yield rows.patch_write(action, record_id, patch)

    def _with_own(self, stored: Iterable[tuple[str]]) -> list[Step]:
        """The steps in these rows, overlaid with all that this job has saved or dropped."""
        read = (rows.read_step(body) for (body,) in stored)
        every = {(step.timeline, step.number): step for step in read} | self._steps
        return [step for _, step in sorted(every.items()) if step]

    def _with_own_patches(self, stored: Iterable[tuple[int, int, str]]) -> dict[PatchKey, Patch]:
        read = {(action, record_id): rows.read_patch(body) for action, record_id, body in stored}
        return {key: patch for key, patch in (read | self._patches).items() if patch}
