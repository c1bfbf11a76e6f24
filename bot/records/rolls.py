"""Records of plain tests, extended tests and plain dice."""

from collections.abc import Iterator

from bot.records.base import Link, Record, Rolling
from bot.records.people import Who
from rules.check import Outcome
from rules.expressions import ExpressionRoll
from rules.extended import Progress, advance
from rules.ruleset import Ruleset


class Linkable(Rolling, frozen=True, kw_only=True):
    """A record with one outcome, which can count towards an extended test."""

    link: Link | None = None

    @property
    def by_hand(self) -> bool:
        return super().by_hand or bool(self.link and self.link.by_hand)

    def outcome(self) -> Outcome:
        raise NotImplementedError

    def progress(self, link: Link) -> Progress:
        """The extended test's progress just after this roll."""
        return advance(self.rules, link.before, self.outcome())

    def is_live(self, index: int) -> bool:
        return not (self.link and self.link.undone)


class SkillTest(Linkable, frozen=True, kw_only=True, tag="test"):
    """One or more separate tests. A party's also names those who are `lacking` the skill."""

    party: bool = False
    lacking: tuple[Who, ...] = ()

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.lacking

    def outcome(self) -> Outcome:
        return self.rolls[0].now.results(self.rules)[0]

    def effect(self) -> object:
        if self.link:
            return self.progress(self.link)
        return [result.level for roll in self.rolls for result in roll.now.results(self.rules)]


class Extended(Record, frozen=True, kw_only=True, tag="extended"):
    """`length` counts the rolls that stand, and `last_roll` is the newest, even if undone."""

    rules: Ruleset
    name: str
    progress: Progress
    skill: str = ""
    length: int = 0
    last_roll: int = 0
    by_hand: bool = False
    abandoned: bool = False

    @property
    def status(self) -> str:
        ongoing = self.progress.status == "Ongoing"
        return "Abandoned" if self.abandoned and ongoing else self.progress.status

    @property
    def waiting(self) -> bool:
        return self.status == "Ongoing"


class DiceRoll(Record, frozen=True, kw_only=True, tag="dice"):
    roll: ExpressionRoll
