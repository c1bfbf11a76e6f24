"""Records whose rolls change someone's health, in a fight or outside one."""

from abc import abstractmethod
from typing import Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.people import Who
from bot.records.rolling import Rolling
from rules.combat import advantage, turns
from rules.combat.battle import Battle
from rules.combat.health import Health
from rules.value import Value


class Mark(Value, frozen=True):
    """What a part of a record did to someone. In a fight, that was a `step` of it."""

    who: Who
    before: Health = Health()
    after: Health = Health()
    fight_id: int = 0
    step: int = 0


class Applied(Played, frozen=True, tag="applied"):
    part: int = 0


class Marking(Rolling, frozen=True, kw_only=True):
    marks: dict[int, Mark] = {}

    @abstractmethod
    def affect(self, part: int, health: Health) -> Health:
        """What that part does to someone, as its rolls now stand."""

    def part_of(self, index: int) -> int:
        """The part that a roll belongs to."""
        return 0

    def marking(self, part: int, mark: Mark, health: Health) -> Self:
        """With a note of this health before and after that part. Labels are left out of it."""
        before = health.unlabelled()
        mark = replace(mark, before=before, after=self.affect(part, before))
        return replace(self, marks=self.marks | {part: mark})

    def unmarked(self, part: int) -> Self:
        return replace(self, marks={key: one for key, one in self.marks.items() if key != part})

    def is_shared(self, user_id: int) -> bool:
        return super().is_shared(user_id) or any(one.fight_id for one in self.marks.values())

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        part = _part(event)
        if (mark := self.marks.get(part)) is None or (one := battle.get(mark.who.key)) is None:
            return battle, self
        key, health = mark.who.key, self.affect(part, one.health)
        battle = advantage.with_health(self.rules, battle, key, health)
        marked = self.marking(part, replace(mark, step=step), one.health)
        return turns.rolled(battle, [key], self.id, step), marked

    def stands(self, event: Played) -> bool:
        return _part(event) in self.marks

    def undone(self, event: Played) -> Self:
        return self.unmarked(_part(event))


def _part(event: Played) -> int:
    return event.part if isinstance(event, Applied) else 0
