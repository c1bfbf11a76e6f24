"""The record of a change that was made to characters by hand."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.base import Record
from bot.records.people import Viewer, Who
from rules.characters.changes import Points
from rules.health.health import Health
from rules.notation.expressions import Throw
from rules.value import Value


class Difference(Value, frozen=True):
    """Someone's health and points, each before and after, and the dice that the change took."""

    who: Who
    health: tuple[Health, Health]
    points: tuple[Points, Points]
    throws: tuple[Throw, ...] = ()


class Adjustment(Record, frozen=True, kw_only=True, tag="adjustment"):
    """It has a `fight_id` if it is a step of the fight in its channel, which then undoes it."""

    differences: tuple[Difference, ...]
    of_conditions: bool = False

    def participants(self) -> Iterator[Who]:
        yield self.who
        for difference in self.differences:
            yield difference.who

    def exported(self, user_id: int) -> dict[str, Any]:
        if not self.open_to(Viewer(user_id)):
            return {}
        own = [change for change in self.differences if change.who.user_id == user_id]
        return {"changes": own} if own else {}

    def without(self, user_id: int) -> Self:
        others = (change for change in self.differences if change.who.user_id != user_id)
        return replace(self, differences=tuple(others))
