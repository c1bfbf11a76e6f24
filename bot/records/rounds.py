"""Records of a round's end, and of a turn that is spent shaking off a condition."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.dues import Owed, Owing
from bot.records.people import Viewer, Who
from rules.combat import turns
from rules.combat.battle import Battle
from rules.combat.dues import Due
from rules.combat.round_end import Body, Tick, round_end
from rules.dice import Dice


class Ended(Played, frozen=True, tag="ended"):
    """The end of a round. It is `forced` if the last turn's owner fell or left."""

    forced: bool = False


class RoundEnd(Owing, frozen=True, kw_only=True, tag="round"):
    """`ticks` and `tests` follow from the fight and from `dice`, and a replay writes them again.

    Its tests have `lapsed` once the next round has ended, whose record has it as `previous`.
    """

    round: int
    people: dict[int, Who] = {}
    bodies: dict[int, Body] = {}
    dice: dict[str, int] = {}
    ticks: tuple[Tick, ...] = ()
    tests: tuple[tuple[int, Due], ...] = ()
    previous: int = 0
    lapsed: bool = False
    withdrawn: bool = False

    @property
    def waiting(self) -> bool:
        return bool(self.open_dues())

    @property
    def reopens(self) -> int:
        return self.previous if self.withdrawn else 0

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.people.values()

    def owed(self) -> Iterator[Owed]:
        for key, due in () if self.withdrawn else self.tests:
            if key in self.people:
                yield Owed(f"{key} {due.kind} {due.condition}", self.people[key], due)

    def open_dues(self) -> list[Owed]:
        return [] if self.lapsed else super().open_dues()

    def hides_figures_from(self, viewer: Viewer) -> bool:
        return not all(viewer.reads(self.people[key]) for key in self.shown)

    @property
    def shown(self) -> list[int]:
        """The combatants to whom something happened, or who have a test to take."""
        keys = [*(tick.key for tick in self.ticks), *(key for key, _ in self.tests)]
        return [key for key in dict.fromkeys(keys) if key in self.people]

    def called_off(self) -> Self:
        return replace(self, lapsed=True) if self.waiting else self

    def called_off_for(self, people: Iterable[Who]) -> Self:
        return self

    def without(self, user_id: int) -> Self:
        return self

    def reopened(self, parts: Iterable[int] = ()) -> Self:
        return replace(self, lapsed=False)

    def ended(self, battle: Battle, dice: Dice | None) -> tuple[Battle, Self]:
        """The fight after it. Any die that it lacks is drawn, if there are `dice`."""
        drawn = dict(self.dice)

        def draw(name: str, sides: int) -> int | None:
            if dice and name not in drawn:
                drawn[name] = dice(sides)
            return drawn.get(name)

        after, ticks, tests = round_end(self.rules, battle, self.bodies, draw)
        return after, replace(self, dice=drawn, ticks=tuple(ticks), tests=tuple(tests))

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        if isinstance(event, Ended):
            return self.ended(battle, None)
        return super().in_battle(battle, event, step)

    def stands(self, event: Played) -> bool:
        return isinstance(event, Ended) or super().stands(event)

    def undone(self, event: Played) -> Self:
        return replace(self, withdrawn=True) if isinstance(event, Ended) else super().undone(event)


class Struggle(Owing, frozen=True, kw_only=True, tag="struggle"):
    sufferer: Who
    due: Due
    holder: Who | None = None

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from filter(None, (self.sufferer, self.holder))

    def owed(self) -> Iterator[Owed]:
        yield Owed("own", self.sufferer, self.due, self.holder)

    def open_dues(self) -> list[Owed]:
        return [] if self.rolls else super().open_dues()

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        return super().in_battle(turns.spending(battle, self.sufferer.key), event, step)
