"""Records of tests that, if they are of Heal, can be applied to a patient."""

from abc import abstractmethod
from collections.abc import Iterator

from bot.records.health_effects import AffectsHealth
from bot.records.people import Viewer, Who
from rules.health import healing
from rules.health.health import Health
from rules.value import Value


class Treatment(Value, frozen=True):
    """What a Heal test is good for. `bonus` is the healer's Intelligence Bonus, if it is known.

    It is `void` once a Fix has made it a test of something else. `action` is what applied it.
    """

    bonus: int | None = None
    care: healing.Care = "Wounds"
    by: Who | None = None
    void: bool = False
    action: int = 0


class Treating(AffectsHealth, frozen=True, kw_only=True):
    """The healer is whoever made its first roll."""

    treatment: Treatment | None = None

    @property
    @abstractmethod
    def could_treat(self) -> bool:
        """Whether it has one outcome, which counts towards nothing else."""

    @property
    def offers_care(self) -> bool:
        """Whether it can be applied. An NPC's bonus counts as 0, lest the answer give it away."""
        if self.treatment is None or self.treatment.void or self.marks or self.unrevealed:
            return False
        bonus = 0 if self.rolls[0].who.npc else self.treatment.bonus
        return healing.offers(self.outcome(), bonus)

    def shows_level(self, viewer: Viewer) -> bool:
        """Not for a hidden healer: the level and the Wounds healed would tell its bonus."""
        if self.treatment is None or (self.treatment.void and not self.marks):
            return True
        return viewer.reads(self.rolls[0].who)

    def affect(self, part: int, health: Health) -> Health:
        given = self.treatment
        if given is None or given.void:
            return health
        return healing.treated(self.rules, health, self.outcome(), given.bonus or 0, given.care)

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        if self.treatment:
            if self.treatment.by:
                yield self.treatment.by
            yield from (mark.who for mark in self.marks.values())
