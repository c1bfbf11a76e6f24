"""Records that leave something to be rolled by a later tap: a table's die, or a test."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.people import Who
from bot.records.rolling import Rolling
from rules.check import Result
from rules.combat import dues, turns
from rules.combat.battle import Battle
from rules.combat.dues import Due
from rules.extended import gain
from rules.notation.field import OPPOSED, Use
from rules.text import Text, Words
from rules.value import Value


class Owed(NamedTuple):
    """A due, under a `key` that stays its own however the record is amended."""

    key: str
    who: Who
    due: Due
    against: Who | None = None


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


class Owing(Rolling, frozen=True, kw_only=True):
    answers: dict[str, Answer] = {}

    @abstractmethod
    def owed(self) -> Iterator[Owed]:
        """Every due as the record now stands, answered or not."""

    def open_dues(self) -> list[Owed]:
        return [one for one in self.owed() if one.key not in self.answers]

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
        return self.answer_with(index) is not None

    def step_of(self, index: int) -> int:
        return answer.step if (answer := self.answer_with(index)) else 0

    def concerned(self, index: int) -> list[Who]:
        answer = self.answer_with(index)
        return [self.rolls[one].who for one in answer.rolls] if answer else []

    def use(self, index: int) -> Use:
        return OPPOSED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return Text("The rules set this test, so only a GM can Fix it.")

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        key = event.key if isinstance(event, Answered) else ""
        owed = next((one for one in self.owed() if one.key == key), None) if key else None
        if owed is None or (answer := self.answers.get(key)) is None:
            return battle, self
        results, who = self.results_of(answer), owed.who.key
        battle = dues.answered(self.rules, battle, who, owed.due, results, answer.deflected)
        battle = turns.rolled(battle, (self.rolls[i].who.key for i in answer.rolls), self.id, step)
        left = one.health.count(owed.due.condition) if (one := battle.get(who)) else None
        return battle, self.answering(key, replace(answer, step=step, left=left))

    def answering(self, key: str, answer: Answer) -> Self:
        return replace(self, answers=self.answers | {key: answer})

    def stands(self, event: Played) -> bool:
        return isinstance(event, Answered) and any(one.key == event.key for one in self.owed())

    def undone(self, event: Played) -> Self:
        key = event.key if isinstance(event, Answered) else ""
        return replace(self, answers={k: one for k, one in self.answers.items() if k != key})
