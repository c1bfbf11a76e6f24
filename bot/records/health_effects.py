"""Records whose rolls change someone's health, in a fight or outside one."""

from abc import abstractmethod
from typing import Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.people import Who
from bot.records.rolling import Rolling
from bot.records.scene import Scene
from rules.combat import turns
from rules.health.health import Health
from rules.value import Value


class HealthEffect(Value, frozen=True):
    """What a part of a record did to someone. In a fight, that was a `step` of it."""

    who: Who
    before: Health = Health()
    after: Health = Health()
    fight_id: int = 0
    step: int = 0


class Applied(Played, frozen=True, tag="applied"):
    part: int = 0


class AffectsHealth(Rolling, frozen=True, kw_only=True):
    """`marks` holds what each part did. A part is one person's share, such as a row of a call."""

    marks: dict[int, HealthEffect] = {}

    @abstractmethod
    def affect(self, part: int, health: Health) -> Health:
        """What that part does to someone, as its rolls now stand."""

    def part_of(self, index: int) -> int:
        """The part that a roll belongs to."""
        return 0

    def played(self, scene: Scene, event: Played) -> Self:
        if not isinstance(event, Applied) or event.part not in self.marks:
            return self
        key = scene.subject
        before = scene.health_of(key)
        scene.set_health(key, self.affect(event.part, before))
        scene.battle = turns.rolled(scene.battle, [key], self.id, scene.step)
        # A label is someone's own words, and has no place in another's record.
        mark = replace(
            self.marks[event.part],
            before=before.unlabelled(),
            after=scene.health_of(key).unlabelled(),
            step=scene.step,
        )
        return replace(self, marks=self.marks | {event.part: mark})

    def counts(self, event: Played) -> bool:
        return isinstance(event, Applied) and event.part in self.marks
