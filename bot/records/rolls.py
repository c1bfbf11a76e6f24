"""Records of tests that finish at once, and of plain dice."""

from collections.abc import Iterator
from typing import Any

from bot.records.base import Record
from bot.records.marks import Marking
from bot.records.people import Viewer, Who
from bot.records.rolling import others_depend
from rules import healing
from rules.combat.health import Health
from rules.expressions import ExpressionRoll
from rules.notation.field import EXTENDED, PARTY, TEST, Use
from rules.text import Text, Words
from rules.value import Value


class Treatment(Value, frozen=True):
    """What a Heal test is good for. `bonus` is the healer's Intelligence Bonus, if it is known.

    It is `void` once a Fix has made it a test of something else.
    """

    bonus: int | None = None
    care: healing.Care = "Wounds"
    by: Who | None = None
    void: bool = False


class SkillTest(Marking, frozen=True, kw_only=True, tag="test"):
    """One or more separate tests.

    A party's also names those who are `lacking` the skill, and those who rolled their `best` kind
    of it.
    """

    party: bool = False
    lacking: tuple[Who, ...] = ()
    best: tuple[Who, ...] = ()
    treatment: Treatment | None = None

    @property
    def offers_care(self) -> bool:
        """Whether it can be applied. An NPC's bonus counts as 0, lest the answer give it away."""
        if self.treatment is None or self.treatment.void or self.marks or self.unrevealed:
            return False
        return healing.offers(self.outcome(), 0 if self.rolls[0].who.npc else self.treatment.bonus)

    def shows_level(self, viewer: Viewer) -> bool:
        """Not for a hidden healer: the level and the Wounds healed would tell its bonus."""
        heals = self.treatment and (self.marks or not self.treatment.void)
        return not heals or viewer.reads(self.rolls[0].who)

    def affect(self, part: int, health: Health) -> Health:
        if (given := self.treatment) is None or given.void:
            return health
        return healing.treated(self.rules, health, self.outcome(), given.bonus or 0, given.care)

    @property
    def repeats(self) -> int:
        return 1 if self.party else len(self.rolls)

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.lacking
        if self.treatment:
            yield from filter(None, (self.treatment.by, *(one.who for one in self.marks.values())))

    def effect(self) -> object:
        if self.link:
            return self.progress(self.link)
        return self.all_levels()

    def use(self, index: int) -> Use:
        return EXTENDED if self.link else PARTY if self.party else TEST

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        if not self.party:
            return others_depend((one.who for one in self.marks.values()), user_id)
        return Text("The GM set this test for the party, so only a GM can Fix it.")


class DiceRoll(Record, frozen=True, kw_only=True, tag="dice"):
    roll: ExpressionRoll

    def participants(self) -> Iterator[Who]:
        yield self.who

    def exported(self, user_id: int) -> dict[str, Any]:
        return {"dice": self.roll}
