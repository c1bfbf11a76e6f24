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
from rules.language.text import Text, Words
from rules.notation.field import OPPOSED
from rules.notation.use import Use
from rules.rolls.check import Result
from rules.rolls.extended import gain
from rules.value import Value


class DueRoll(NamedTuple):
    """A due, under a `key` that stays its own however the record is amended.

    `place` is that of the blow, or of the spell's target, that left it.
    """

    key: str
    who: Who
    due: Due
    against: Who | None = None
    place: int = 0


def due_key(place: int, name: str) -> str:
    """The key of a due that a blow left. Buttons that are already out hold these."""
    return f"{place} {name}"


class Answer(Value, frozen=True):
    """What came of a due, as that stood then. `row` is None where there is no table.

    It is kept if an amendment cancels the due, so that bringing it back rolls nothing new. `left`
    is how many of the condition remained after a test.
    """

    due: Due
    die: int = 0
    row: str | None = None
    deflected: bool = False
    rolls: tuple[int, ...] = ()
    step: int = 0
    left: int | None = None


class Answered(Played, frozen=True, tag="answered"):
    key: str


class LeavesDues(Rolling, frozen=True, kw_only=True):
    """Once its dues have `lapsed` they cannot be rolled.

    When its `fight_is_over` they still can, but only a player's are waited for.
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
        standing = (self.answers.get(one.key) for one in self.owed())
        return next((answer for answer in standing if answer and index in answer.rolls), None)

    def results_of(self, answer: Answer) -> list[Result]:
        return [self.result(index) for index in answer.rolls]

    def effect(self) -> object:
        tests = [one for one in self.answers.values() if one.rolls]
        nerves = [self.result(one.rolls[0]) for one in tests if one.due.kind == "nerve"]
        passed = ((one.due, dues.passing(self.rules, self.results_of(one))) for one in tests)
        ends = [level if due.kind == "recover" else level is None for due, level in passed]
        return ends, [gain(self.rules, one) for one in nerves]

    def is_live(self, index: int) -> bool:
        return not self.withdrawn and self.answer_with(index) is not None

    def step_of(self, index: int) -> int:
        return answer.step if (answer := self.answer_with(index)) else 0

    def concerned(self, index: int) -> list[Who]:
        answer = self.answer_with(index)
        return [self.rolls[one].who for one in answer.rolls] if answer else []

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
        key, results = scene.subject, self.results_of(answer)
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

    def answering(self, key: str, answer: Answer) -> Self:
        return replace(self, answers=self.answers | {key: answer})

    def counts(self, event: Played) -> bool:
        if isinstance(event, Answered):
            return any(owed.key == event.key for owed in self.owed())
        return not self.withdrawn
