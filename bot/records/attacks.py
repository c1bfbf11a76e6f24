"""Records of attacks and reloads, and the events by which they enter a fight."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self

from msgspec.structs import replace

from bot.records.base import Played, Record
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, Rolling, others_depend
from rules.combat import advantage, turns
from rules.combat.battle import Battle, Turn
from rules.combat.blow import Blow, Stance, exchange, strike
from rules.combat.defence import Defence
from rules.dice import Dice
from rules.notation.field import ATTACK, Use
from rules.roll import fix
from rules.ruleset import Ruleset
from rules.text import Words
from rules.value import Value

# A button answers for the defender at one place among an attack's strikes, or for one of these.
PRESSER = -1
EVERYONE = -2


class Declared(Played, frozen=True, tag="declared"):
    """An attack was made, and may still wait for its answer."""


class Seized(Played, frozen=True, tag="seized"):
    """An attack was made in the opening that a reload gave."""

    key: int
    reloader: int
    has_attacked: bool = False


class Fought(Played, frozen=True, tag="fought"):
    strikes: tuple[int, ...]


class Reloaded(Played, frozen=True, tag="reloaded"):
    pass


class Strike(Value, frozen=True):
    """One attacker against one defender.

    Once it is answered, `rolls` holds the indices of the attack roll and of any defence roll. In
    a fight, `step` is the step that applied it, and `left` the Wounds that it left the one hit,
    out of `full`. It is `extra` if its attacker had already had their attack.
    """

    attacker: Entrant
    stance: Stance
    defender: Who
    may_parry: bool = False
    defence: Defence | None = None
    guard: Stance = Stance()
    rolls: tuple[int, ...] = ()
    step: int = 0
    left: int | None = None
    full: int | None = None
    extra: bool = False
    withdrawn: bool = False

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.withdrawn

    @property
    def people(self) -> tuple[Who, Who]:
        return self.attacker.who, self.defender


class Attack(Rolling, frozen=True, kw_only=True, tag="attack"):
    """In a fight, it was made after `steps_before` steps, on `turn` unless that is None.

    `reload_id` is the reload whose opening it took.
    """

    strikes: tuple[Strike, ...]
    squares: int = 0
    on_reloader: bool = False
    reload_id: int = 0
    steps_before: int = 0
    turn: Turn | None = None

    @property
    def waiting(self) -> bool:
        return any(one.waiting for one in self.strikes)

    @property
    def standing(self) -> list[Strike]:
        return [one for one in self.strikes if not one.withdrawn]

    @property
    def first_step(self) -> int:
        return self.steps_before + 1

    @property
    def reopens(self) -> int:
        return 0 if self.standing else self.reload_id

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        for one in self.strikes:
            yield from one.people

    def waiting_defenders(self) -> dict[Who, list[int]]:
        """Each defender who has yet to answer, with the places of the strikes at them."""
        found: dict[Who, list[int]] = {}
        for place, one in enumerate(self.strikes):
            if one.waiting:
                found.setdefault(one.defender, []).append(place)
        return found

    def withdrawing(self, places: Iterable[int]) -> Self:
        attack = self
        for place in places:
            attack = attack.with_strike(place, replace(self.strikes[place], withdrawn=True))
        return attack

    def called_off(self) -> Self:
        return self.called_off_for(self.participants())

    def called_off_for(self, people: Iterable[Who]) -> Self:
        gone = list(people)
        return self.withdrawing(
            place
            for place, one in enumerate(self.strikes)
            if one.waiting and any(who.same_as(other) for who in one.people for other in gone)
        )

    def without(self, user_id: int) -> Self:
        return self.called_off_for(who for who in self.participants() if who.user_id == user_id)

    def with_strike(self, place: int, one: Strike) -> Self:
        return replace(self, strikes=(*self.strikes[:place], one, *self.strikes[place + 1 :]))

    def strike_of(self, index: int) -> Strike:
        return next(one for one in self.strikes if index in one.rolls)

    def blow(self, one: Strike) -> Blow:
        attack, *defence = map(self.result, one.rolls)
        opposing = defence[0] if defence else None
        return strike(self.rules, one.stance, one.guard, attack, opposing, self.squares)

    def effect(self) -> object:
        def cost(one: Strike) -> object:
            blow = self.blow(one)
            struck = one.people[blow.winner == "attacker"]
            # Whether more damage would get through an NPC's armour is not for players to learn.
            hidden = struck.npc and not self.npcs_shown
            return blow.winner, blow.hit and (blow.hit.damage if hidden else blow.hit.wounds)

        return [cost(one) for one in self.strikes if one.rolls]

    def is_live(self, index: int) -> bool:
        return not self.strike_of(index).withdrawn

    def step_of(self, index: int) -> int:
        return self.strike_of(index).step

    def use(self, index: int) -> Use:
        return ATTACK

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return others_depend(self.strike_of(index).people, user_id)

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        for one in self.strikes:
            yield one.attacker
            yield from (self.rolls[index] for index in one.rolls[:1])

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        attack = self
        if isinstance(event, Seized) and self.standing:
            battle = turns.seize(self.rules, battle, event.key, event.reloader, event.has_attacked)
        for place in event.strikes if isinstance(event, Fought) else ():
            one = attack.strikes[place]
            blow, keys = attack.blow(one), [who.key for who in one.people]
            battle = exchange(self.rules, battle, keys[0], keys[1], blow)
            struck = battle.combatants.get(keys[blow.winner == "attacker"])
            pool = struck.health.wounds if struck and blow.hit else None
            left, full = (pool.left, pool.full) if pool else (None, None)
            attack = attack.with_strike(place, replace(one, step=step, left=left, full=full))
        if self.turn and self.turn == battle.turn and self.standing:
            battle = turns.attacking(battle, (one.attacker.who.key for one in self.standing))
        return battle, attack

    def judged_again(self, battle: Battle, event: Played, after: int, dice: Dice) -> Self:
        attack = self
        for place in event.strikes if isinstance(event, Fought) else ():
            one = attack.strikes[place]
            for index, who in zip(one.rolls, one.people, strict=False):
                if one.rolls[0] > after:
                    roll = attack.rolls[index]
                    now = fix(
                        self.rules, roll.now, advantage.tracked(roll.now.ask, battle, who.key), dice
                    )
                    attack = attack.with_roll(index, replace(roll, now=now))
            keys = [who.key for who in one.people]
            battle = exchange(self.rules, battle, keys[0], keys[1], attack.blow(one))
        return attack

    def stands(self, event: Played) -> bool:
        return bool(self.standing)

    def undone(self, event: Played) -> Self:
        return self.withdrawing(event.strikes) if isinstance(event, Fought) else self.called_off()


class Reload(Record, frozen=True, kw_only=True, tag="reload"):
    """`beside` is an opponent who was named, and who has no opening."""

    rules: Ruleset
    reloader: Who
    opponent: Who | None = None
    beside: Who | None = None
    turn: Turn | None = None
    answer: Literal["", "attacked", "declined"] = ""
    withdrawn: bool = False

    @property
    def waiting(self) -> bool:
        return self.opponent is not None and not (self.answer or self.withdrawn)

    def participants(self) -> Iterator[Who]:
        yield from filter(None, (self.who, self.reloader, self.opponent, self.beside))

    def exported(self, user_id: int) -> dict[str, Any]:
        return {}

    def called_off(self) -> Self:
        return replace(self, answer="declined") if self.waiting else self

    def reopened(self) -> Self:
        return replace(self, answer="")

    def undone(self, event: Played) -> Self:
        return replace(self, withdrawn=True)
