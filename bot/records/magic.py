"""What the records of spells and prayers share, and the record of a prayer."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.dues import DueRoll, LeavesDues, due_key
from bot.records.people import Viewer, Who
from bot.records.rolling import others_depend
from bot.records.scene import Scene
from rules.characters.changes import Change
from rules.characters.sheet import Invocation
from rules.combat import advantage, turns
from rules.combat.battle import Battle, Turn
from rules.combat.blow import Hit
from rules.dice import Dice
from rules.health.consequences import with_critical_wound, with_health
from rules.health.health import Health, Toll, toll
from rules.language.text import Words
from rules.magic import miracles, missile, notation
from rules.magic.missile import Guard
from rules.magic.prayer import SIN, Prayed, judge_prayer
from rules.notation.lists import Amount
from rules.notation.use import Use
from rules.value import Value


class MagicUsed(Played, frozen=True, tag="worked"):
    """Someone spent their Action on a spell or a prayer."""


class PrayedWithSin(Played, frozen=True, tag="atoned"):
    """A prayer was said with the Sin on a sheet, which any Wrath lowers."""


class Aim(Value, frozen=True):
    """A spell's or a prayer's target. `ward` is the die that was rolled for their Ward.

    In a fight, a hit left them `left` Wounds out of `full`, or went `excess` beyond them, and they
    `gained` conditions. One who `has_fate` may have been `spared` by the action that spent it. An
    NPC who `stays_down` cannot rise from 0 Wounds.
    """

    who: Who
    guard: Guard = Guard()
    ward: int = 0
    left: int | None = None
    full: int | None = None
    excess: int = 0
    gained: tuple[str, ...] = ()
    has_fate: bool = False
    spared: int = 0
    stays_down: bool = False

    @property
    def avoids(self) -> bool:
        return bool(self.spared) or self.guard.wards(self.ward)


class Magic(LeavesDues, frozen=True, kw_only=True):
    """A spell or a prayer, whose first roll is the caster's.

    In a fight, `turn` is when it was rolled, and `extra` is whether they had acted in that round.
    """

    caster: Who
    turn: Turn | None = None
    extra: bool = False
    step: int = 0
    aims: tuple[Aim, ...] = ()

    @property
    def live_turn(self) -> Turn | None:
        return None if self.turn_is_over else self.turn

    @property
    def reaches_targets(self) -> bool:
        """Whether it can change its targets' health."""
        return False

    @property
    def wounds_critically(self) -> bool:
        return False

    def hit(self, aim: Aim | None = None) -> Hit | None:
        """What it does to one target, or to someone of whom nothing is known."""
        return None

    def touched(self, aim: Aim, health: Health) -> Health:
        """A target's health, with any conditions that it gives or takes."""
        return health

    def as_seen(self, viewer: Viewer) -> Self:
        """Without whatever would tell this reader a target's numbers."""
        return self

    @abstractmethod
    def dues(self) -> Iterator[DueRoll]:
        """What its rolls leave due, whether or not it has been withdrawn."""

    def owed(self) -> Iterator[DueRoll]:
        return iter(()) if self.withdrawn else self.dues()

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield self.caster
        yield from (aim.who for aim in self.aims)

    def is_live(self, index: int) -> bool:
        return not self.withdrawn

    def is_built_on(self, index: int) -> bool:
        return any(answer.die or answer.row for answer in self.answers.values())

    def step_of(self, index: int) -> int:
        return self.step

    def concerned(self, index: int) -> list[Who]:
        if not self.reaches_targets:
            return [self.caster]
        return [self.caster, *(aim.who for aim in self.aims)]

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

    def with_dice(self, dice: Dice, index: int) -> Self:
        def warded(aim: Aim) -> Aim:
            if aim.guard.stance.ward and not aim.ward and self.hit(aim):
                return replace(aim, ward=dice(missile.WARD_DIE))
            return aim

        return replace(self, aims=tuple(map(warded, self.aims)))

    def felled(self) -> dict[int, Who]:
        fallen = ((place, aim) for place, aim in enumerate(self.aims) if aim.left == 0)
        return {place: aim.who for place, aim in fallen if aim.has_fate and not self.withdrawn}

    def sparing(self, place: int, action: int) -> Self:
        aims = list(self.aims)
        aims[place] = replace(aims[place], spared=action)
        return replace(self, aims=tuple(aims))

    def fate_spent_on(self, index: int) -> list[int]:
        return [aim.spared for aim in self.aims if aim.spared and index == 0]

    def critical_wounds(self) -> Iterator[DueRoll]:
        for place, aim in enumerate(self.aims):
            yield from self._critical_wounds(place, aim)

    def _critical_wounds(self, place: int, aim: Aim) -> Iterator[DueRoll]:
        hit = self.hit(aim)
        if hit is None:
            return
        for name, due in missile.critical_wounds(
            self.rules, aim.guard, hit, self.result(0), self.wounds_critically, aim.excess
        ):
            key = due_key(place, name)
            if key in self.answers or not (aim.stays_down and aim.left == 0):
                yield DueRoll(key, aim.who, due, self.caster, place)

    def landed(self, battle: Battle) -> tuple[Battle, Self]:
        """The fight after all that it does to its targets, and the record with that noted."""
        aims: list[Aim] = []
        for place, old in enumerate(self.aims):
            aim = replace(old, **Toll()._asdict())
            if self.reaches_targets and aim.who.key in battle.combatants and not aim.avoids:
                battle, aim = self._landed_on(battle, place, aim)
            aims.append(aim)
        struck = (aim.who.key for aim in aims if aim.who.key in battle.combatants and self.hit(aim))
        if first := next(struck, 0):
            battle = missile.rewarded(self.rules, battle, self.caster.key, first, self.result(0))
        return battle, replace(self, aims=tuple(aims))

    def _landed_on(self, battle: Battle, place: int, aim: Aim) -> tuple[Battle, Aim]:
        key = aim.who.key
        before = battle.combatants[key].health
        hit = self.hit(aim)
        if hit:
            battle = missile.landed(self.rules, battle, key, hit.wounds)
        health = self.touched(aim, battle.combatants[key].health)
        battle = with_health(self.rules, battle, key, health)
        left = toll(before, battle.combatants[key].health, hit.wounds if hit else 0)
        aim = replace(aim, **left._asdict()) if hit else replace(aim, gained=left.gained)
        for _ in self._critical_wounds(place, aim):
            battle = with_critical_wound(self.rules, battle, key)
        return battle, aim


class Prayer(Magic, frozen=True, kw_only=True, tag="prayer"):
    """`sin` is what it was rolled with. Unless that was `typed`, Wrath lowers it on the sheet.

    One that does `harm` has the total of its own dice in `thrown`, and the priest's `hatred`.
    """

    name: str = ""
    sin: int = 0
    typed: bool = False
    harm: Invocation | None = None
    thrown: int = 0
    hatred: int = 0

    @property
    def reaches_targets(self) -> bool:
        return self.harm is not None

    def hit(self, aim: Aim | None = None) -> Hit | None:
        if self.harm is None or not self.judged.granted or (aim and aim.avoids):
            return None
        return missile.smite(self.harm, self.thrown, self.result(0), self.hatred)

    def touched(self, aim: Aim, health: Health) -> Health:
        if self.harm and self.harm.condition and self.judged.granted:
            return health.changed(self.harm.condition, 1)
        return health

    def with_dice(self, dice: Dice, index: int) -> Self:
        record = self
        if self.harm and self.judged.granted and not self.thrown:
            record = replace(self, thrown=sum(dice(miracles.DIE) for _ in range(self.harm.dice)))
        return Magic.with_dice(record, dice, index)

    @property
    def judged(self) -> Prayed:
        return judge_prayer(self.result(0), self.sin)

    def dues(self) -> Iterator[DueRoll]:
        if wrath := self.judged.wrath:
            yield DueRoll("wrath", self.caster, wrath)
        yield from self.critical_wounds()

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
