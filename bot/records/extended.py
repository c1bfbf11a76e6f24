"""The record of an extended test. Its rolls are records of their own, linked to it."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec import field
from msgspec.structs import replace

from bot.records.base import Record
from bot.records.people import Who
from rules.extended import Progress
from rules.ruleset import Ruleset


class Extended(Record, frozen=True, kw_only=True, tag="extended"):
    """`length` counts the rolls that stand, and `last_roll` is the newest, even if undone."""

    rules: Ruleset
    name: str
    progress: Progress
    skill: str = ""
    length: int = 0
    last_roll: int = 0
    typed_dice: bool = field(default=False, name="by_hand")
    abandoned: bool = False

    @property
    def status(self) -> str:
        ongoing = self.progress.status == "Ongoing"
        return "Abandoned" if self.abandoned and ongoing else self.progress.status

    @property
    def waiting(self) -> bool:
        return self.status == "Ongoing"

    @property
    def by_hand(self) -> bool:
        return self.typed_dice

    def participants(self) -> Iterator[Who]:
        yield self.who

    def exported(self, user_id: int) -> dict[str, Any]:
        return {"ruleset": self.rules.preset, "name": self.name, "progress": self.progress}

    def closed(self) -> Self:
        return replace(self, abandoned=True)

    def without(self, user_id: int) -> Self:
        """Its name and skill were its starter's words."""
        return replace(self, name=f"#{self.id % 10_000}", skill="")

    def is_shared(self, user_id: int) -> bool:
        return True
