"""What the records of spells and prayers share, and the record of a prayer."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.dues import DueRoll, LeavesDues
from bot.records.people import Who
from bot.records.rolling import others_depend
from bot.records.scene import Scene
from rules.characters.changes import Change
from rules.combat import advantage, turns
from rules.combat.battle import Battle, Turn
from rules.language.text import Words
from rules.magic import notation
from rules.magic.prayer import SIN, Prayed, judge_prayer
from rules.notation.lists import Amount
from rules.notation.use import Use


class MagicUsed(Played, frozen=True, tag="worked"):
    """Someone spent their Action on a spell or a prayer."""


class PrayedWithSin(Played, frozen=True, tag="atoned"):
    """A prayer was said with the Sin on a sheet, which any Wrath lowers."""


class Magic(LeavesDues, frozen=True, kw_only=True):
    """A spell or a prayer, whose first roll is the caster's.

    In a fight, `turn` is when it was rolled, and `extra` is whether they had acted in that round.
    """

    caster: Who
    turn: Turn | None = None
    extra: bool = False
    step: int = 0

    @abstractmethod
    def dues(self) -> Iterator[DueRoll]:
        """What its rolls leave due, whether or not it has been withdrawn."""

    def owed(self) -> Iterator[DueRoll]:
        return iter(()) if self.withdrawn else self.dues()

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield self.caster

    def is_live(self, index: int) -> bool:
        return not self.withdrawn

    def is_built_on(self, index: int) -> bool:
        return any(answer.die or answer.row for answer in self.answers.values())

    def step_of(self, index: int) -> int:
        return self.step

    def concerned(self, index: int) -> list[Who]:
        return [self.caster]

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return others_depend((who for who in self.concerned(index) if not who.npc), user_id)

    def played(self, scene: Scene, event: Played) -> Self:
        if not isinstance(event, MagicUsed):
            return super().played(scene, event)
        battle = scene.battle
        key = self.caster.key
        if key in battle.combatants:
            if self.turn and self.turn == battle.turn:
                battle = turns.attacking(battle, [key])
            else:
                battle = turns.acting_early(battle, [key])
            spent = self.rolls[0].now.ask.terms.advantage
            battle = advantage.pooled(self.rules, battle, key, -spent)
        battle, record = self.landed(turns.begun(battle))
        keys = [who.key for who in self.concerned(0)]
        scene.battle = turns.rolled(battle, keys, self.id, scene.step)
        return replace(record, step=scene.step)

    def landed(self, battle: Battle) -> tuple[Battle, Self]:
        """The fight after any damage that it does, and the record with that damage noted."""
        return battle, self


class Prayer(Magic, frozen=True, kw_only=True, tag="prayer"):
    """`sin` is what it was rolled with. Unless that was `typed`, Wrath lowers it on the sheet."""

    name: str = ""
    sin: int = 0
    typed: bool = False

    @property
    def judged(self) -> Prayed:
        return judge_prayer(self.result(0), self.sin)

    def dues(self) -> Iterator[DueRoll]:
        if wrath := self.judged.wrath:
            yield DueRoll("wrath", self.caster, wrath)

    def played(self, scene: Scene, event: Played) -> Self:
        if not isinstance(event, PrayedWithSin):
            return super().played(scene, event)
        if lifted := self.sin - self.judged.sin:
            scene.change(scene.subject, Change(counters={SIN: Amount(-lifted)}))
        return self

    def effect(self) -> object:
        judged = self.judged
        level = self.result(0).level if judged.granted else 0
        return judged, level

    def use(self, index: int) -> Use:
        return notation.PRAYER

    def exported(self, user_id: int) -> dict[str, Any]:
        own = super().exported(user_id)
        if not own.get("rolls"):
            return own
        return own | {"prayer": self.name, "sin": self.sin}

    def without(self, user_id: int) -> Self:
        if user_id not in (self.who.user_id, self.caster.user_id):
            return self
        return replace(self, name="")
