"""The record of an extended test. Its rolls are records of their own, linked to it."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec import field
from msgspec.structs import replace

from bot.records.base import Record
from bot.records.people import Viewer, Who
from rules.notation.field import STORED, Field, read_field
from rules.rolls.extended import Progress
from rules.variants.ruleset import Ruleset


class Extended(Record, frozen=True, kw_only=True, tag="extended"):
    """`length` counts the rolls that stand, and `last_roll` is the newest, even if undone.

    `roller` is the character for whom `skill` was typed, and whom it may have `named`. A number
    in it is theirs alone. `abandoned_by` is the id of the action that gave it up.
    """

    rules: Ruleset
    name: str
    progress: Progress
    skill: str = ""
    length: int = 0
    last_roll: int = 0
    typed_dice: bool = field(default=False, name="by_hand")
    abandoned: bool = False
    abandoned_by: int = 0
    roller: Who | None = None
    named: bool = False

    @property
    def asked(self) -> Field:
        """What its starter typed in `skill`."""
        return read_field(self.rules, self.skill, STORED) if self.skill else Field(())

    @property
    def waiting(self) -> bool:
        return not (self.abandoned or self.progress.over)

    @property
    def needs_card(self) -> bool:
        return False

    @property
    def by_hand(self) -> bool:
        return self.typed_dice

    def participants(self) -> Iterator[Who]:
        yield from filter(None, (self.who, self.roller))

    def hides_figures_from(self, viewer: Viewer) -> bool:
        return not all(map(viewer.reads, self.participants()))

    def exported(self, user_id: int) -> dict[str, Any]:
        return {"ruleset": self.rules.preset, "name": self.name, "progress": self.progress}

    def closed(self) -> Self:
        return replace(self, abandoned=True)

    def without(self, user_id: int) -> Self:
        """Without its skill and roller, and with a number for a name if this user started it."""
        name = f"#{self.id % 10_000}" if self.who.user_id == user_id else self.name
        return replace(self, name=name, skill="", roller=None, named=False)

    def is_shared(self, user_id: int) -> bool:
        return True
