"""What every record has. Each kind overrides what is different for it, so no caller need ask."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, Self

from msgspec.structs import replace

from bot.records.people import Viewer, Who
from bot.records.scene import Scene
from rules.combat.battle import Turn
from rules.combat.dues import Due
from rules.rolls.extended import Progress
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
    named: bool = False
    abandoned: bool = False


class Played(Value, frozen=True):
    """An event in a step, such as a prayer being said, which its record's `played` carries out."""

    record_id: int


class Wait(NamedTuple):
    """Something that a record waits for from someone, or from any GM if `who` is None.

    `key` tells it from the record's other waits. A wait for a roll has its `due`.
    """

    who: Who | None
    what: Literal["turn", "defence", "opening", "challenge", "draw", "call", "roll"]
    key: str = ""
    due: Due | None = None


class Record(Value, frozen=True, kw_only=True, tag_field="kind"):
    """Something that happened in a channel. `who` began it, `at` seconds after the epoch.

    `npcs_shown` is the `npc-numbers` setting that it was made under, and `language` the code of
    the one that its public card keeps. It is `withdrawn` once the action that made it is undone.
    One that was made on a turn of a fight notes when that `turn_is_over`.
    """

    id: int
    channel_id: int
    at: int
    who: Who
    secret: bool = False
    revealed: bool = False
    posted_again: bool = False
    npcs_shown: bool = False
    language: str = "en"
    fight_id: int = 0
    withdrawn: bool = False
    turn_is_over: bool = False

    @abstractmethod
    def participants(self) -> Iterator[Who]:
        """Everyone who is named in it."""

    @abstractmethod
    def exported(self, user_id: int) -> dict[str, Any]:
        """What this user put into it and may see, for `/data export`."""

    @property
    def waiting(self) -> bool:
        """Whether it is still under way, as a test that is not rolled yet is."""
        return False

    def waits(self) -> list[Wait]:
        """Who it waits for by name, and for what. Pings, `/log` and lost cards all go by this."""
        return []

    @property
    def live_turn(self) -> Turn | None:
        """The turn whose Next and More its card offers."""
        return None

    @property
    def has_several_cards(self) -> bool:
        return self.revealed or self.posted_again

    @property
    def asker_id(self) -> int:
        """The user who made it, and so need not be told that it waits for them."""
        return self.who.user_id

    @property
    def unsettled(self) -> bool:
        """Whether `/log` lists it as open."""
        return self.waiting or bool(self.waits())

    @property
    def needs_card(self) -> bool:
        """Whether play cannot go on without its card, which is then posted again if it is lost."""
        return self.waiting or bool(self.waits())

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
        """How many steps are stored under its id, as a fight's are."""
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
        """A copy that waits for no answer. A fight or an extended test goes on."""
        return self

    def called_off_for(self, people: Iterable[Who]) -> Self:
        """A copy in which nothing waits for or from these people."""
        named = any(who.same_as(other) for other in people for who in self.participants())
        return self.called_off() if named else self

    def closed(self) -> Self:
        """As it ends when its channel is deleted."""
        return self.called_off()

    def card_lost(self) -> Self:
        """As it stands once one of its cards has been deleted."""
        return self

    def without(self, user_id: int) -> Self:
        """A copy in which nothing waits for a user who is being forgotten."""
        return self.called_off()

    def is_shared(self, user_id: int) -> bool:
        """Whether other people's results rest on it, so that it outlives this user's data."""
        others = any(who.user_id not in (0, user_id) for who in self.participants())
        return others or bool(self.fight_id or self.chain_link)

    def struck_out(self) -> Self:
        """As it stands once the action that made it is undone."""
        return replace(self, withdrawn=True)

    def played(self, scene: Scene, event: Played) -> Self:
        """Apply the event to the scene, and give the record with the outcome noted in it."""
        return self

    def counts(self, event: Played) -> bool:
        """Whether that event of it still does anything. An amendment can cancel one."""
        return not self.withdrawn
