"""What every record has, and the rolls that most of them hold."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from bot.records.people import Viewer, Who
from rules.extended import Progress
from rules.roll import Attempt, plus_one
from rules.ruleset import Ruleset
from rules.value import Value


class Record(Value, frozen=True, kw_only=True, tag_field="kind"):
    """Something that happened in a channel. `who` began it, `at` seconds after the epoch."""

    id: int
    channel_id: int
    at: int
    who: Who
    secret: bool = False
    revealed: bool = False

    @property
    def waiting(self) -> bool:
        """Whether it still waits for someone."""
        return False

    @property
    def unsettled(self) -> bool:
        """Whether `/log` lists it as open."""
        return self.waiting

    @property
    def unrevealed(self) -> bool:
        return self.secret and not self.revealed

    @property
    def hidden(self) -> bool:
        """Whether players are not to know that it exists."""
        return self.unrevealed

    def open_to(self, viewer: Viewer) -> bool:
        """Whether the reader may see all of it, NPCs' numbers aside."""
        return not self.unrevealed or viewer.shares_secrets_of(self.who.user_id)

    def participants(self) -> Iterator[Who]:
        """Everyone who is named in it."""
        yield self.who


class Roll(Value, frozen=True):
    """One person's roll, with the versions that it replaced. `side` is its side in a contest."""

    who: Who
    now: Attempt
    earlier: tuple[Attempt, ...] = ()
    side: int = 0
    fortune_left: int | None = None

    @property
    def version(self) -> int:
        return len(self.earlier)


class Link(Value, frozen=True):
    """A roll's place, counted from 1, in an extended test, and the progress just before it.

    `by_hand` says that this progress rests on dice that were typed in.
    """

    test_id: int
    name: str
    position: int
    before: Progress
    by_hand: bool = False
    undone: bool = False


class Rolling(Record, frozen=True, kw_only=True):
    """A record of percentile rolls, under the rules that it began with."""

    rules: Ruleset
    rolls: tuple[Roll, ...] = ()

    @property
    def by_hand(self) -> bool:
        """Whether it rests on dice that were typed in."""
        return any(roll.now.by_hand for roll in self.rolls)

    def participants(self) -> Iterator[Who]:
        yield self.who
        yield from (roll.who for roll in self.rolls)

    def effect(self) -> object:
        """All that follows from the rolls. An amendment that leaves it equal changed nothing."""
        raise NotImplementedError

    def is_live(self, index: int) -> bool:
        """Whether that roll still counts, and so may be amended."""
        return True

    def with_roll(self, index: int, roll: Roll) -> Self:
        return replace(self, rolls=(*self.rolls[:index], roll, *self.rolls[index + 1 :]))

    def may_reroll(self, index: int) -> bool:
        now = self.rolls[index].now
        return not now.rerolled and now.failed(self.rules)

    def gains_from_plus_one(self, index: int) -> bool:
        roll = self.rolls[index]
        if roll.now.plus_one:
            return False
        return self.with_roll(
            index, Roll(roll.who, plus_one(roll.now), side=roll.side)
        ).effect() != (self.effect())
