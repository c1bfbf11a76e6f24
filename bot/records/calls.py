"""The record of a call: a test that a GM asks of the party, and that each answers in their time."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.base import Wait
from bot.records.health_effects import AffectsHealth
from bot.records.people import Viewer, Who
from rules.health import fear
from rules.health.fear import Threat
from rules.health.health import Health
from rules.language.text import Text, Words
from rules.notation.field import EXTENDED, PARTY, Field
from rules.notation.use import Use
from rules.rolls import calls
from rules.rolls.check import Result
from rules.rolls.extended import Progress
from rules.value import Value

_ONE_ROLL = replace(PARTY, dice=True, secret=False, fortune=True)


class Row(Value, frozen=True):
    """One person's part. `rolls` are the places of their rolls that stand, among the card's.

    One who `joined` was not asked. One who is `excused` rolls no more on this card. In a
    chase, a quarry may have a `start`.
    """

    who: Who
    rolls: tuple[int, ...] = ()
    joined: bool = False
    excused: bool = False
    start: int = 0


class Call(AffectsHealth, frozen=True, kw_only=True, tag="call"):
    """A secret call shows the table who has rolled, and each player their own roll."""

    called: Field
    rows: tuple[Row, ...] = ()
    goal: int = 0
    threat: Threat | None = None
    source: Who | None = None
    ended: bool = False

    @property
    def pending(self) -> list[int]:
        """The rows that have a roll to make."""
        if self.ended:
            return []
        return [part for part in range(len(self.rows)) if not self.is_done(part)]

    @property
    def waiting(self) -> bool:
        """One that asked nobody by name waits until it is closed."""
        if self.ended:
            return False
        return bool(self.pending) or all(row.joined for row in self.rows)

    def waits(self) -> list[Wait]:
        return [Wait(self.rows[part].who, "call", str(part)) for part in self.pending]

    @property
    def hidden(self) -> bool:
        return False

    @property
    def is_race(self) -> bool:
        return self.goal > 0 and self.threat is None

    def outcomes(self, part: int) -> list[Result]:
        return [self.result(index) for index in self.rows[part].rolls]

    def progress_of(self, part: int) -> Progress:
        outcomes = self.outcomes(part)
        if self.threat and any(map(fear.masters, outcomes)):
            return Progress(self.goal, total=self.goal)
        if self.threat and self.threat.terror:
            # The first roll is against the Terror, and only the rest are against its Fear.
            outcomes = outcomes[1:]
        return calls.progress(self.rules, self.goal, outcomes, self.rows[part].start)

    def is_done(self, part: int) -> bool:
        """In a fight, Fear goes on at each round's end and not here."""
        row = self.rows[part]
        if row.excused or self.fights(part):
            return True
        return self.progress_of(part).complete if self.goal else bool(row.rolls)

    def fights(self, part: int) -> bool:
        return part in self.marks and self.marks[part].fight_id != 0

    def with_row(self, part: int, row: Row) -> Self:
        return replace(self, rows=(*self.rows[:part], row, *self.rows[part + 1 :]))

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from (row.who for row in self.rows)
        if self.source:
            yield self.source

    def exported(self, user_id: int) -> dict[str, Any]:
        called = {"called": self.called} if self.who.user_id == user_id else {}
        return super().exported(user_id) | called

    def known_to(self, viewer: Viewer) -> Iterable[Who]:
        return self.participants()

    def shows(self, index: int, viewer: Viewer) -> bool:
        return self.open_to(viewer) or self.rolls[index].who.user_id == viewer.user_id

    def hides_figures_from(self, viewer: Viewer) -> bool:
        return not all(viewer.reads(roll.who) for roll in self.rolls)

    def part_of(self, index: int) -> int:
        return self.rolls[index].side

    def is_live(self, index: int) -> bool:
        return index in self.rows[self.part_of(index)].rolls

    def is_built_on(self, index: int) -> bool:
        return self.rows[self.part_of(index)].rolls[-1:] != (index,)

    def affect(self, part: int, health: Health) -> Health:
        if self.threat is None:
            return health
        return calls.shaken(self.rules, health, self.threat, self.outcomes(part), self.fights(part))

    def effect(self) -> object:
        if not self.goal:
            return self.all_levels()
        parts = range(len(self.rows))
        if self.threat:
            return [self.affect(part, Health()) for part in parts]
        return [self.progress_of(part) for part in parts]

    def use(self, index: int) -> Use:
        return EXTENDED if self.goal else _ONE_ROLL

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        """A player may correct a number that they typed."""
        roll = self.rolls[index]
        original = roll.earlier[0] if roll.earlier else roll.now
        if not original.ask.targets[0].saved and self.called.parts[0].value is None:
            return ""
        return Text("The GM set this test for the party, so only a GM can Fix it.")

    def called_off(self) -> Self:
        return replace(self, ended=True)

    def called_off_for(self, people: Iterable[Who]) -> Self:
        return self

    def without(self, user_id: int) -> Self:
        """The user is excused. If they started it, it ends and loses the labels they typed."""
        rows = tuple(
            replace(row, excused=True) if row.who.user_id == user_id else row for row in self.rows
        )
        if self.who.user_id != user_id:
            return replace(self, rows=rows)
        parts = tuple(replace(part, label="") for part in self.called.parts)
        return replace(self, rows=rows, ended=True, called=Field(parts, self.called.terms))
