"""Records of a round's end, and of a turn that is spent shaking off a condition."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.dues import DueRoll, LeavesDues
from bot.records.people import Viewer, Who
from bot.records.scene import Scene
from rules.combat import turns
from rules.combat.dues import Due
from rules.health.round_end import Body, Tick, body, concerns, round_end


class Ended(Played, frozen=True, tag="ended"):
    """The end of a round. The same action goes on to begin the next."""


class RoundEnd(LeavesDues, frozen=True, kw_only=True, tag="round"):
    """`ticks` and `tests` follow from the fight and from `dice`, and a replay writes them again.

    Its tests lapse once the next round has ended, whose record has it as `previous`. A Critical
    Wound does not.
    """

    round: int
    people: dict[int, Who] = {}
    bodies: dict[int, Body] = {}
    dice: dict[str, int] = {}
    ticks: tuple[Tick, ...] = ()
    tests: tuple[tuple[int, Due], ...] = ()
    previous: int = 0

    @property
    def waiting(self) -> bool:
        return any(not owed.due.table for owed in self.open_dues())

    def open_dues(self) -> list[DueRoll]:
        still_due = LeavesDues.open_dues(replace(self, lapsed=False))
        return [owed for owed in still_due if owed.due.table or not self.lapsed]

    def closed(self) -> Self:
        tests = tuple((key, due) for key, due in self.tests if not due.table)
        return replace(self, lapsed=True, tests=tests)

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.people.values()

    def owed(self) -> Iterator[DueRoll]:
        if self.withdrawn:
            return
        for key, due in self.tests:
            if key in self.people:
                yield DueRoll(f"{key} {due.kind} {due.condition}", self.people[key], due)

    def hides_figures_from(self, viewer: Viewer) -> bool:
        return not all(viewer.reads(self.people[key]) for key in self.shown)

    @property
    def shown(self) -> list[int]:
        """The combatants to whom something happened, or who have a test to take."""
        keys = [tick.key for tick in self.ticks] + [key for key, _ in self.tests]
        return [key for key in dict.fromkeys(keys) if key in self.people]

    def called_off(self) -> Self:
        return replace(self, lapsed=True) if self.waiting else self

    def called_off_for(self, people: Iterable[Who]) -> Self:
        return self

    def without(self, user_id: int) -> Self:
        return self

    def played(self, scene: Scene, event: Played) -> Self:
        if not isinstance(event, Ended):
            return super().played(scene, event)
        record = self._with_bodies(scene)
        drawn = dict(self.dice)

        def draw(name: str, sides: int) -> int | None:
            if scene.dice and name not in drawn:
                drawn[name] = scene.dice(sides)
            return drawn.get(name)

        scene.battle, ticks, tests = round_end(self.rules, scene.battle, record.bodies, draw)
        return replace(record, dice=drawn, ticks=tuple(ticks), tests=tuple(tests))

    def _with_bodies(self, scene: Scene) -> Self:
        """With a `Body` for each combatant whom the round's end now affects."""
        people = dict(self.people)
        bodies = dict(self.bodies)
        # Most copies of an NPC are alike.
        known: dict[object, Body] = {}
        for key, combatant in scene.battle.combatants.items():
            if key not in bodies and concerns(combatant):
                people[key] = scene.roster[key]
                health = combatant.health
                kind = (people[key].character_id, health.conditions, *health.armour_lost.items())
                if kind not in known:
                    known[kind] = body(self.rules, scene.sheet_of(key))
                bodies[key] = known[kind]
        return replace(self, people=people, bodies=bodies)


class Struggle(LeavesDues, frozen=True, kw_only=True, tag="struggle"):
    sufferer: Who
    due: Due
    holder: Who | None = None

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from filter(None, (self.sufferer, self.holder))

    def owed(self) -> Iterator[DueRoll]:
        yield DueRoll("own", self.sufferer, self.due, self.holder)

    def played(self, scene: Scene, event: Played) -> Self:
        scene.battle = turns.spending(scene.battle, self.sufferer.key)
        return super().played(scene, event)
