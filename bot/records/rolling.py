"""What the records of percentile rolls share: the rolls, and how they are amended."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.base import Link, Record
from bot.records.people import Viewer, Who
from rules.characters.sheet import Sheet
from rules.dice import Dice
from rules.language.text import Text, Words
from rules.notation.field import Field
from rules.notation.use import Use
from rules.rolls import fortune, offers
from rules.rolls.attempt import Attempt
from rules.rolls.check import Outcome, Result
from rules.rolls.drawing import Faces
from rules.rolls.extended import Progress, advance
from rules.rolls.request import RollRequest, restated
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Entrant(Value, frozen=True):
    """Someone who is ready to roll, with any dice that they rolled by hand."""

    who: Who
    ask: RollRequest
    dice: Faces = ()


class Roll(Value, frozen=True):
    """One person's roll, with the versions that it replaced. `side` is its side in a contest.

    `by` names whoever made a version for someone else, as a GM does. Undoing its `action` gives
    back the Fortune that was spent on it. `draws` are the versions that were rolled after a draw.
    """

    who: Who
    now: Attempt
    earlier: tuple[Attempt, ...] = ()
    side: int = 0
    fortune_left: int | None = None
    by: dict[int, Who] = {}
    action: int = 0
    draws: tuple[int, ...] = ()

    @property
    def version(self) -> int:
        return len(self.earlier)


class Rolling(Record, frozen=True, kw_only=True):
    """A record of percentile rolls, under the rules that it began with.

    One with a single outcome can have a `link` to the extended test that it counts towards.
    """

    rules: Ruleset
    rolls: tuple[Roll, ...] = ()
    link: Link | None = None

    @abstractmethod
    def effect(self) -> object:
        """All that follows from the rolls. An amendment that leaves it equal changed nothing."""

    @abstractmethod
    def use(self, index: int) -> Use:
        """What may be typed to Fix that roll."""

    @abstractmethod
    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        """Why this player may not Fix their own roll, or nothing."""

    @property
    def by_hand(self) -> bool:
        if self.link and self.link.by_hand:
            return True
        return any(roll.now.by_hand for roll in self.rolls)

    @property
    def chain_link(self) -> Link | None:
        if self.link and self.withdrawn:
            return replace(self.link, position=0)
        return self.link

    @property
    def repeats(self) -> int:
        """How many of its rolls one Fix can restate."""
        return 1

    def all_levels(self) -> list[int]:
        """The level of every result of every roll."""
        return [result.level for roll in self.rolls for result in roll.now.results(self.rules)]

    def participants(self) -> Iterator[Who]:
        yield self.who
        for roll in self.rolls:
            yield roll.who
            yield from roll.by.values()

    def exported(self, user_id: int) -> dict[str, Any]:
        viewer = Viewer(user_id)
        readable = [roll for index, roll in enumerate(self.rolls) if self.shows(index, viewer)]
        own = [part for part in (*readable, *self.unrolled(user_id)) if part.who.user_id == user_id]
        began = self.who.user_id == user_id
        return {"ruleset": self.rules.preset, "rolls": own} if own or began else {}

    def hides_figures_from(self, viewer: Viewer) -> bool:
        return bool(self.rolls) and not all(map(viewer.reads, self.participants()))

    def unrolled(self, user_id: int) -> Iterable[Any]:
        """The tests that it holds ready to roll, as far as this user may see them."""
        return ()

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        """The parts whose labels and notes its starter wrote, whoever they are for."""
        return self.rolls

    def shows(self, index: int, viewer: Viewer) -> bool:
        return self.open_to(viewer)

    def shows_level(self, viewer: Viewer) -> bool:
        """Whether its outcome's level can be given, beside what it did."""
        return True

    def is_live(self, index: int) -> bool:
        """Whether that roll still counts, and so may be amended."""
        abandoned = self.link is not None and self.link.abandoned
        return not (self.withdrawn or abandoned)

    def step_of(self, index: int) -> int:
        """The step of its fight that applied that roll."""
        return 0

    def concerned(self, index: int) -> list[Who]:
        """Those whose later rolls in a fight depend on that one."""
        return [self.rolls[index].who]

    def is_built_on(self, index: int) -> bool:
        """Whether a later card or die, such as a Fumble's, came of that roll."""
        return False

    def with_dice(self, dice: Dice, index: int) -> Self:
        """With any further dice that are called for, now that this roll is new or amended."""
        return self

    def action_of(self, index: int) -> int:
        return self.rolls[index].action or self.id

    def carried_on(self, previous: "Rolling", dice: Dice) -> Self:
        """A copy with the same dice, that starts from where the `previous` roll now ends.

        For example, amending one roll of an extended test moves the total under every later one.
        """
        if self.link is None or previous.link is None:
            return self
        before = previous.progress(previous.link)
        return replace(self, link=replace(self.link, before=before, by_hand=previous.by_hand))

    def result(self, index: int) -> Result:
        return self.rolls[index].now.results(self.rules)[0]

    def outcome(self) -> Outcome:
        return self.result(0)

    def progress(self, link: Link) -> Progress:
        """The extended test's progress just after this roll."""
        return advance(self.rules, link.before, self.outcome())

    def stated(self, index: int) -> Field:
        """What Fix offers for correction."""
        return replace(self.rolls[index].now.ask.field, repeats=self.repeats)

    def restated(
        self, index: int, sheet: Sheet, typed: Field
    ) -> tuple[Self, dict[int, RollRequest]]:
        """The record after a Fix, and the new request of each roll that the Fix reaches."""
        reached = range(len(self.rolls)) if typed.repeats > 1 else [index]
        requests = {
            place: restated(self.rules, sheet, self.rolls[place].now.ask, typed)
            for place in reached
        }
        return self, requests

    def with_roll(self, index: int, roll: Roll) -> Self:
        return replace(self, rolls=(*self.rolls[:index], roll, *self.rolls[index + 1 :]))

    def gains_from_plus_one(self, index: int) -> bool:
        roll = self.rolls[index]
        if not fortune.may_add_one(self.rules, roll.now):
            return False
        raised = self.with_roll(index, replace(roll, now=fortune.plus_one(self.rules, roll.now)))
        return raised.effect() != self.effect()

    def useful_offers(self, index: int) -> dict[str, Attempt]:
        """Each talent that would change what comes of a roll, with the roll as it would be."""
        roll = self.rolls[index]
        found = {}
        for talent in offers.open_in(roll.now.ask.modifiers):
            taken = replace(roll.now, ask=roll.now.ask.with_talent(talent))
            if self.with_roll(index, replace(roll, now=taken)).effect() != self.effect():
                found[talent] = taken
        return found


def others_depend(people: Iterable[Who], user_id: int) -> Words:
    if all(who.user_id == user_id for who in people):
        return ""
    return Text("Someone else's result depends on this roll, so only a GM can Fix it.")
