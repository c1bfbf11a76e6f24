"""What every record has. Each kind overrides what is different for it, so no caller need ask."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Self

from bot.records.people import Viewer, Who
from rules.combat.battle import Battle
from rules.dice import Dice
from rules.extended import Progress
from rules.value import Value


class Link(Value, frozen=True):
    """A roll's place, counted from 1, in an extended test, and the progress just before it.

    `by_hand` says that this progress rests on dice that were typed in. A `named` roll was not for
    its maker's active character. A test's latest rolls note that it was `abandoned`.
    """

    test_id: int
    name: str
    position: int
    before: Progress
    by_hand: bool = False
    undone: bool = False
    named: bool = False
    abandoned: bool = False


class Played(Value, frozen=True):
    """An event in a fight that stands for a part of a record. The record applies it."""

    record_id: int


class Record(Value, frozen=True, kw_only=True, tag_field="kind"):
    """Something that happened in a channel. `who` began it, `at` seconds after the epoch.

    `npcs_shown` is the `npc-numbers` setting that it was made under, and `language` the code of
    the one that its public card keeps.
    """

    id: int
    channel_id: int
    at: int
    who: Who
    secret: bool = False
    revealed: bool = False
    npcs_shown: bool = False
    language: str = "en"
    fight_id: int = 0

    @abstractmethod
    def participants(self) -> Iterator[Who]:
        """Everyone who is named in it."""

    @abstractmethod
    def exported(self, user_id: int) -> dict[str, Any]:
        """What this user put into it and may see, for `/data export`."""

    @property
    def waiting(self) -> bool:
        """Whether it still waits for someone."""
        return False

    @property
    def waiting_parts(self) -> list[int]:
        return [0] * self.waiting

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

    @property
    def by_hand(self) -> bool:
        """Whether it rests on dice that were typed in."""
        return False

    @property
    def chain_link(self) -> Link | None:
        """Its place in an extended test. A roll that was undone is at 0."""
        return None

    @property
    def steps_kept(self) -> int:
        return 0

    @property
    def reposts(self) -> bool:
        """Whether its card comes back if it is deleted."""
        return False

    @property
    def first_step(self) -> int:
        """The step of its fight that paid for what still waits on it, or 0."""
        return 0

    @property
    def reopens(self) -> int:
        """The id of a record whose offer it took, once nothing is left of it."""
        return 0

    def open_to(self, viewer: Viewer) -> bool:
        """Whether the reader may see all of it, NPCs' numbers aside."""
        return not self.unrevealed or viewer.shares_secrets_of(self.who.user_id)

    def known_to(self, viewer: Viewer) -> Iterable[Who]:
        """Those whom the reader may know to be in it."""
        return self.participants() if self.open_to(viewer) else [self.who]

    def hides_figures_from(self, viewer: Viewer) -> bool:
        """Whether its card leaves out an NPC's figures that a GM could ask for."""
        return False

    def called_off(self) -> Self:
        """With nothing waiting for an answer. A fight or an extended test goes on."""
        return self

    def called_off_for(self, people: Iterable[Who]) -> Self:
        """With nothing waiting for or from these people."""
        named = any(who.same_as(other) for other in people for who in self.participants())
        return self.called_off() if named else self

    def reopened(self, parts: Iterable[int] = ()) -> Self:
        """With what was called off waiting again."""
        return self

    def closed(self) -> Self:
        """As it ends when its channel is deleted."""
        return self.called_off()

    def without(self, user_id: int) -> Self:
        """With nothing waiting for a user who is being forgotten."""
        return self.called_off()

    def is_shared(self, user_id: int) -> bool:
        """Whether other people's results rest on it, so that it outlives this user's data."""
        others = any(who.user_id not in (0, user_id) for who in self.participants())
        return others or bool(self.fight_id or self.chain_link)

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        """The fight after its part in that step, and the record with what that left."""
        return battle, self

    def judged_again(self, battle: Battle, event: Played, after: int, dice: Dice) -> Self:
        """With the rolls that follow an amended one judged as the fight now stands."""
        return self

    def stands(self, event: Played) -> bool:
        """Whether there is anything in that part of it left to undo."""
        return True

    def undone(self, event: Played) -> Self:
        return self
