"""Records of what a combatant does on their turn, other than attack or use magic."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec.structs import replace

from bot.records.base import Played, Wait
from bot.records.people import Who
from bot.records.rolling import Rolling
from bot.records.scene import Scene
from rules.combat import advantage, engagement, leaving, posture, turns
from rules.combat.battle import Turn
from rules.health.condition_names import FRENZY
from rules.language.text import Text, Words
from rules.notation.field import DEFENCE, OPPOSED
from rules.notation.use import Use


class Manoeuvred(Played, frozen=True, tag="manoeuvred"):
    pass


class Manoeuvre(Rolling, frozen=True, kw_only=True):
    """`cost` is the Advantage that it spends."""

    mover: Who
    turn: Turn
    cost: int = 0
    step: int = 0

    @property
    def live_turn(self) -> Turn | None:
        return None if self.turn_is_over else self.turn

    @abstractmethod
    def carry_out(self, scene: Scene) -> None:
        """Change the scene, once the cost is paid."""

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield self.mover

    def effect(self) -> object:
        return None

    def use(self, index: int) -> Use:
        return OPPOSED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return Text("The rules set this test, so only a GM can Fix it.")

    def step_of(self, index: int) -> int:
        return self.step

    def concerned(self, index: int) -> list[Who]:
        return [roll.who for roll in self.rolls]

    def played(self, scene: Scene, event: Played) -> Self:
        key = self.mover.key
        if key not in scene.battle.combatants:
            return self
        scene.battle = advantage.paid(self.rules, turns.begun(scene.battle), key, self.cost)
        self.carry_out(scene)
        keys = [key, *(roll.who.key for roll in self.rolls)]
        scene.battle = turns.rolled(scene.battle, keys, self.id, scene.step)
        return replace(self, step=scene.step)


class Disengagement(Manoeuvre, frozen=True, kw_only=True, tag="disengagement"):
    """If it has rolls, they are the mover's Dodge and then each foe's Melee."""

    @property
    def outcomes(self) -> dict[int, int | None]:
        results = [self.result(index) for index in range(len(self.rolls))]
        if not results:
            return {}
        winners = leaving.winners(self.rules, results[0], results[1:])
        return {roll.who.key: won for roll, won in zip(self.rolls[1:], winners, strict=True)}

    @property
    def leaves(self) -> bool:
        return all(winner == 0 for winner in self.outcomes.values())

    def effect(self) -> object:
        return self.outcomes

    def use(self, index: int) -> Use:
        return DEFENCE

    def carry_out(self, scene: Scene) -> None:
        key = self.mover.key
        if self.rolls:
            battle = turns.spending(scene.battle, key)
            scene.battle = leaving.after_dodge(self.rules, battle, key, self.outcomes)
        else:
            scene.battle = engagement.disengage(scene.battle, key)


class Flight(Manoeuvre, frozen=True, kw_only=True, tag="flight"):
    """Each of the `foes` has an opening until it is among the `answers`, by their key."""

    foes: tuple[Who, ...]
    answers: dict[int, Literal["attacked", "declined"]] = {}
    broken: int = 0

    @property
    def undecided(self) -> list[Who]:
        return [] if self.withdrawn else [who for who in self.foes if who.key not in self.answers]

    @property
    def waiting(self) -> bool:
        return bool(self.undecided)

    def waits(self) -> list[Wait]:
        return [Wait(who, "opening", str(who.key)) for who in self.undecided]

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from self.foes

    def declined_by(self, people: Iterable[Who]) -> Self:
        answers = dict(self.answers)
        for who in people:
            answers[who.key] = "declined"
        return replace(self, answers=answers)

    def called_off(self) -> Self:
        return self.declined_by(self.undecided)

    def called_off_for(self, people: Iterable[Who]) -> Self:
        gone = list(people)
        if any(map(self.mover.same_as, gone)):
            return self.called_off()
        return self.declined_by(who for who in self.undecided if any(map(who.same_as, gone)))

    def carry_out(self, scene: Scene) -> None:
        foes = [who.key for who in self.foes]
        scene.battle = leaving.fled(self.rules, scene.battle, self.mover.key, foes, self.broken)


class Guarding(Manoeuvre, frozen=True, kw_only=True, tag="guarding"):
    """An Action spent on the defensive, with that `defence`."""

    defence: str

    def carry_out(self, scene: Scene) -> None:
        key = self.mover.key
        scene.battle = posture.taken(turns.spending(scene.battle, key), key, self.defence)


class Frenzying(Manoeuvre, frozen=True, kw_only=True, tag="frenzying"):
    """It has no roll if a talent spares the test."""

    @property
    def succeeds(self) -> bool:
        return not self.rolls or self.result(0).passed

    def effect(self) -> object:
        return self.succeeds

    def carry_out(self, scene: Scene) -> None:
        key = self.mover.key
        # One try in a round. A success leaves the name free, for Frenzy's own attack.
        if self.succeeds:
            scene.set_health(key, scene.health_of(key).changed(FRENZY, 1))
        else:
            scene.battle = scene.battle.with_deed(key, FRENZY)


class Power(Manoeuvre, frozen=True, kw_only=True, tag="power"):
    """A creature's attack that is paid for here, and whose effect is left to the GM."""

    source: str
    takes_action: bool = False

    def carry_out(self, scene: Scene) -> None:
        key = self.mover.key
        scene.battle = scene.battle.with_deed(key, self.source)
        if self.takes_action:
            scene.battle = turns.spending(scene.battle, key)
