"""Records that leave something to be rolled by a later tap: a table's die, or a test."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from bot.records.base import Played, Wait
from bot.records.people import Who
from bot.records.rolling import Rolling
from bot.records.scene import Scene
from rules.combat import dues, turns
from rules.combat.dues import Due
from rules.health import fear
from rules.language.text import Text, Words
from rules.notation.field import OPPOSED
from rules.notation.tables.effects import RowEffect
from rules.notation.use import Use
from rules.rolls.check import Result
from rules.rolls.extended import gain
from rules.value import Value


class DueRoll(NamedTuple):
    """A roll that someone must still make, such as on the Critical Wound table after a blow.

    Its `key` stays the same however the record is amended.
    `place` is that of the blow, or of the spell's target, that left it. Its die may have been
    `thrown` already, for a second weapon.
    """

    key: str
    who: Who
    due: Due
    against: Who | None = None
    place: int = 0
    thrown: int = 0

    @property
    def is_for_excess(self) -> bool:
        _, _, name = self.key.partition(" ")
        return dues.is_for_excess(name)


def due_key(place: int, name: str) -> str:
    """The key of a due that a blow left. Posted buttons hold these, so the form cannot change."""
    return f"{place} {name}"


class Answer(Value, frozen=True):
    """What came of a due, as that stood then. `row` is None where there is no table.

    It is kept if an amendment cancels the due, so that bringing it back rolls nothing new. `left`
    is how many of the condition remained after a test. A row's `effects` are `applied` by their
    places, with any dice in them rolled. Outside the record's fight, that is done in `actions`.
    """

    due: Due
    die: int = 0
    row: str | None = None
    deflected: bool = False
    rolls: tuple[int, ...] = ()
    step: int = 0
    left: int | None = None
    effects: tuple[RowEffect, ...] = ()
    applied: dict[int, RowEffect] = {}
    actions: tuple[int, ...] = ()


class Answered(Played, frozen=True, tag="answered"):
    key: str


class RowApplied(Answered, frozen=True, tag="row applied"):
    """One of the effects of the row that answered a due."""

    place: int


class LeavesDues(Rolling, frozen=True, kw_only=True):
    """A record that can leave dues, with the `answers` to them by key.

    Once its dues have `lapsed` they cannot be rolled. When its `fight_is_over` they still can, but
    only a player's are waited for.
    """

    answers: dict[str, Answer] = {}
    lapsed: bool = False
    fight_is_over: bool = False

    @abstractmethod
    def owed(self) -> Iterator[DueRoll]:
        """Every due as the record now stands, answered or not."""

    def open_dues(self) -> list[DueRoll]:
        if self.lapsed or self.withdrawn:
            return []
        return [owed for owed in self.owed() if owed.key not in self.answers]

    def waits(self) -> list[Wait]:
        return [
            Wait(owed.who, "roll", owed.key, owed.due)
            for owed in self.open_dues()
            if owed.who.user_id and not (owed.who.npc and self.fight_is_over)
        ]

    def closed(self) -> Self:
        return replace(self.called_off(), lapsed=True)

    def answer_with(self, index: int) -> Answer | None:
        """The answer that this roll belongs to, if its due still stands."""
        if not any(index in answer.rolls for answer in self.answers.values()):
            return None
        for owed in self.owed():
            answer = self.answers.get(owed.key)
            if answer and index in answer.rolls:
                return answer
        return None

    def results_of(self, answer: Answer) -> list[Result]:
        return [self.result(index) for index in answer.rolls]

    def effect(self) -> object:
        outcomes: list[int | bool | None] = []
        gains = []
        for answer in self.answers.values():
            if not answer.rolls:
                continue
            results = self.results_of(answer)
            level = dues.passing(self.rules, results)
            failed = level is None
            outcomes.append(level if answer.due.kind == "recover" else failed)
            if failed and answer.due.per_level:
                outcomes.append(dues.copies_gained(answer.due, results[0]))
            if answer.due.kind == "nerve":
                gains.append((gain(self.rules, results[0]), fear.masters(results[0])))
        return outcomes, gains

    def is_live(self, index: int) -> bool:
        return not self.withdrawn and self.answer_with(index) is not None

    def step_of(self, index: int) -> int:
        answer = self.answer_with(index)
        return answer.step if answer else 0

    def concerned(self, index: int) -> list[Who]:
        answer = self.answer_with(index)
        return [self.rolls[place].who for place in answer.rolls] if answer else []

    def use(self, index: int) -> Use:
        return OPPOSED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return Text("The rules set this test, so only a GM can Fix it.")

    def played(self, scene: Scene, event: Played) -> Self:
        if not isinstance(event, Answered):
            return self
        owed = next((owed for owed in self.owed() if owed.key == event.key), None)
        answer = self.answers.get(event.key)
        if owed is None or answer is None:
            return self
        key = scene.subject
        if isinstance(event, RowApplied):
            if key and event.place in answer.applied:
                scene.change(key, answer.applied[event.place].change())
            return self
        results = self.results_of(answer)
        # A caster whom a GM typed in is no combatant, and has no health to change.
        if key:
            health = scene.health_of(key)
            scene.set_health(
                key, dues.after(self.rules, health, owed.due, results, answer.deflected)
            )
        if scene.fight_id == self.fight_id:
            rollers = [self.rolls[index].who.key for index in answer.rolls]
            scene.battle = turns.rolled(scene.battle, rollers, self.id, scene.step)
        left = scene.health_of(key).count(owed.due.condition)
        return self.answering(event.key, replace(answer, step=scene.step, left=left))

    def felled(self) -> dict[int, Who]:
        """Those who could spend Fate to avoid what it did to them, each by the place of that."""
        return {}

    def sparing(self, place: int, action: int) -> Self:
        """With Fate spent, in that action, by whoever was `felled` there."""
        return self

    def without_fate(self, who: Who) -> Self:
        """Offering no more Fate to someone who has spent their last point on it."""
        return self

    def fate_spent_on(self, index: int) -> list[int]:
        """The actions that spent Fate on what came of that roll."""
        return []

    def applied_in(self) -> list[int]:
        """The actions that applied a row, outside its own fight."""
        return [action for answer in self.answers.values() for action in answer.actions]

    def applied_in_vain(self) -> list[int]:
        """The actions that applied a row for a due that no longer stands."""
        standing = {owed.key for owed in self.owed()}
        lapsed = (answer for key, answer in self.answers.items() if key not in standing)
        return [action for answer in lapsed for action in answer.actions]

    def answering(self, key: str, answer: Answer) -> Self:
        return replace(self, answers=self.answers | {key: answer})

    def counts(self, event: Played) -> bool:
        if isinstance(event, Answered):
            return any(owed.key == event.key for owed in self.owed())
        return not self.withdrawn
