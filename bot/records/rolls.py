"""Records of tests that finish at once, and of plain dice."""

from collections.abc import Iterator
from typing import Any

from bot.records.base import Record
from bot.records.heal import Treating
from bot.records.people import Who
from bot.records.rolling import others_depend
from rules.language.text import Text, Words
from rules.notation.expressions import ExpressionRoll
from rules.notation.field import EXTENDED, PARTY, TEST
from rules.notation.use import Use


class SkillTest(Treating, frozen=True, kw_only=True, tag="test"):
    """One or more separate tests.

    A party's also names those who are `lacking` the skill, and those who rolled their `best` kind
    of it.
    """

    party: bool = False
    lacking: tuple[Who, ...] = ()
    best: tuple[Who, ...] = ()

    @property
    def could_treat(self) -> bool:
        return len(self.rolls) <= 1 and not self.party and not self.link

    @property
    def repeats(self) -> int:
        return 1 if self.party else len(self.rolls)

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.lacking

    def effect(self) -> object:
        if self.link:
            return self.progress(self.link)
        return self.all_levels()

    def use(self, index: int) -> Use:
        if self.link:
            return EXTENDED
        return PARTY if self.party else TEST

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        if not self.party:
            return others_depend((mark.who for mark in self.marks.values()), user_id)
        return Text("The GM set this test for the party, so only a GM can Fix it.")


class DiceRoll(Record, frozen=True, kw_only=True, tag="dice"):
    roll: ExpressionRoll

    def participants(self) -> Iterator[Who]:
        yield self.who

    def exported(self, user_id: int) -> dict[str, Any]:
        return {"dice": self.roll}
