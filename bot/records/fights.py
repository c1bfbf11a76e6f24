"""Records of a fight and of its steps."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.attacks import Declared, Fought, Seized
from bot.records.base import Record
from bot.records.dues import Answered
from bot.records.people import Who
from bot.records.reloads import Reloaded
from bot.records.rounds import Ended
from rules.combat.battle import Battle, Turn
from rules.combat.events import Adjusted, Afflicted, Carried, Joined, Passed, Removed, Spent
from rules.ruleset import Ruleset
from rules.value import Value

Event = (Joined | Removed | Adjusted | Afflicted | Spent | Passed | Carried) | (
    Declared | Seized | Fought | Reloaded | Answered | Ended
)


class Fight(Record, frozen=True, kw_only=True, tag="fight"):
    """`roster` keeps those who were removed too. `round_end` is the latest round's record."""

    rules: Ruleset
    roster: dict[int, Who] = {}
    battle: Battle = Battle()
    steps: int = 0
    round_end: int = 0
    ended: bool = False

    @property
    def waiting(self) -> bool:
        return not self.ended

    @property
    def steps_kept(self) -> int:
        return self.steps

    @property
    def reposts(self) -> bool:
        return not self.ended

    @property
    def present(self) -> list[Who]:
        return [self.roster[key] for key in self.battle.combatants]

    @property
    def turn(self) -> Turn | None:
        return self.battle.turn

    @property
    def acting(self) -> Who | None:
        """Whose turn it is."""
        turn = self.battle.turn
        return self.roster[turn.key] if turn else None

    def copies_of(self, who: Who) -> list[Who]:
        """The combatants that someone stands for: themselves, or every copy of their character."""
        if who.key:
            return [one for one in self.present if one.key == who.key]
        return [one for one in self.present if one.character_id == who.character_id != 0]

    def participants(self) -> Iterator[Who]:
        yield self.who
        yield from self.roster.values()

    def exported(self, user_id: int) -> dict[str, Any]:
        return {}

    def closed(self) -> Self:
        return replace(self, ended=True, steps=0)

    def is_shared(self, user_id: int) -> bool:
        return True


class Step(Value, frozen=True):
    """An event with the state before it, so that an undo or a replay can start there."""

    fight_id: int
    number: int
    before: Battle
    event: Event
