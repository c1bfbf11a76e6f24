"""Records of a fight and of its steps."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.attacks import Declared, Fought, Seized
from bot.records.base import Record
from bot.records.dues import Answered
from bot.records.magic import Worked
from bot.records.marks import Applied
from bot.records.people import Who
from bot.records.reloads import Reloaded
from bot.records.rounds import Ended
from rules.combat.battle import Battle, Turn
from rules.combat.events import Adjusted, Afflicted, Carried, Joined, Passed, Removed, Spent
from rules.ruleset import Ruleset
from rules.value import Value

Event = (Joined | Removed | Adjusted | Afflicted | Spent | Passed | Carried) | (
    Declared | Seized | Fought | Reloaded | Answered | Applied | Ended | Worked
)


# A group's keys, or the number of them if the others were only added at its end.
Keys = tuple[int, ...] | int
_GROUPS = ("combatants", "departed")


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
    """An event, with what it takes to get the state before it from the state after.

    With `keys`, `before` leaves out the combatants whom the event did not change. For a group of
    them that was joined or left, `keys` says who was in it, in order.
    """

    fight_id: int
    number: int
    before: Battle
    event: Event
    keys: dict[str, Keys] | None = None

    @classmethod
    def between(cls, fight_id: int, number: int, was: Battle, event: Event, now: Battle) -> Self:
        changed, keys = {}, dict[str, Keys]()
        for group in _GROUPS:
            old, new = getattr(was, group), getattr(now, group)
            differing = {} if old is new else old
            changed[group] = {key: one for key, one in differing.items() if new.get(key) != one}
            if differing is old and (order := [*old]) != [*new]:
                keys[group] = len(order) if order == [*new][: len(order)] else tuple(order)
        return cls(fight_id, number, replace(was, **changed), event, keys)

    def rewound(self, after: Battle) -> Battle:
        if self.keys is None:
            return self.before
        groups = {group: getattr(after, group) for group in _GROUPS}
        for group, now in groups.items():
            if (changed := getattr(self.before, group)) or group in self.keys:
                kept = self.keys.get(group, len(now))
                order = [*now][:kept] if isinstance(kept, int) else kept
                groups[group] = {key: changed.get(key) or now[key] for key in order}
        return replace(self.before, **groups)
