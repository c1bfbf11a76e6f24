"""The record of an attack, and the events by which it enters a fight."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.dues import Answered, Owed, Owing
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, others_depend
from rules import conditions
from rules.combat import dues, exchange, turns
from rules.combat.battle import Battle, Turn
from rules.combat.blow import Blow, Stance, strayed, strike, wanted_dice
from rules.combat.defence import Defence
from rules.combat.exchange import Exchange
from rules.dice import Dice
from rules.notation.field import ATTACK, DEFENCE, Use
from rules.roll import fix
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


class Strike(Value, frozen=True):
    """One attacker against one defender.

    Once it is answered, `rolls` holds the indices of the attack roll and of any defence roll, and
    `extras` the dice that followed. In a fight, `step` is the step that applied it. It left the
    one hit `left` Wounds out of `full`, or went `excess` beyond them, and they `gained` conditions.

    It is `extra` if its attacker had already had their attack, unless it was `bought` with
    Momentum, and `empty` if the weapon was. A `stray` one shares the roll of a shot into melee.
    """

    attacker: Entrant
    stance: Stance
    defender: Who
    may_parry: bool = False
    may_dodge: bool = True
    may_shield: bool = False
    defence: Defence | None = None
    guard: Stance = Stance()
    rolls: tuple[int, ...] = ()
    extras: dict[str, int] = {}
    step: int = 0
    left: int | None = None
    full: int | None = None
    excess: int = 0
    gained: tuple[str, ...] = ()
    extra: bool = False
    empty: bool = False
    stray: bool = False
    withdrawn: bool = False
    bought: bool = False

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.withdrawn

    @property
    def people(self) -> tuple[Who, Who]:
        return self.attacker.who, self.defender

    @property
    def defences(self) -> list[Defence]:
        may: dict[Defence, bool] = {
            "parry": self.may_parry,
            "dodge": self.may_dodge,
            "shield": self.may_shield,
        }
        return [how for how in may if may[how]]

    @property
    def is_shot(self) -> bool:
        return bool(self.stance.weapon and self.stance.weapon.ranged)


class Attack(Owing, frozen=True, kw_only=True, tag="attack", dict=True):
    """In a fight, it was made after `steps_before` steps, on `turn` unless that is None.

    `reload_id` is the reload whose opening it took. Unless it `injures`, its blows cost only
    Wounds and Advantage.
    """

    strikes: tuple[Strike, ...]
    squares: int = 0
    on_reloader: bool = False
    reload_id: int = 0
    steps_before: int = 0
    turn: Turn | None = None
    injures: bool = False

    @property
    def waiting(self) -> bool:
        return any(one.waiting for one in self.strikes)

    @property
    def waiting_parts(self) -> list[int]:
        return [place for place, one in enumerate(self.strikes) if one.waiting]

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
        for place in self.waiting_parts:
            found.setdefault(self.strikes[place].defender, []).append(place)
        return found

    def withdrawing(self, places: Iterable[int], withdrawn: bool = True) -> Self:
        attack = self
        for place in places:
            attack = attack.with_strike(place, replace(self.strikes[place], withdrawn=withdrawn))
        return attack

    def reopened(self, parts: Iterable[int] = ()) -> Self:
        return self.withdrawing(parts, withdrawn=False)

    def called_off(self) -> Self:
        return self.withdrawing(self.waiting_parts)

    def called_off_for(self, people: Iterable[Who]) -> Self:
        gone = list(people)
        return self.withdrawing(
            place
            for place in self.waiting_parts
            if any(who.same_as(other) for who in self.strikes[place].people for other in gone)
        )

    def without(self, user_id: int) -> Self:
        return self.called_off_for(who for who in self.participants() if who.user_id == user_id)

    def with_strike(self, place: int, one: Strike) -> Self:
        return replace(self, strikes=(*self.strikes[:place], one, *self.strikes[place + 1 :]))

    def strike_of(self, index: int) -> Strike | None:
        """None for the roll of a due test."""
        return next((one for one in self.strikes if index in one.rolls), None)

    @cached_property
    def _exchanges(self) -> dict[int, Exchange]:
        """Those that have been worked out, since a card asks for each several times."""
        return {}

    def exchange(self, one: Strike) -> Exchange:
        if (place := self.strikes.index(one)) not in self._exchanges:
            self._exchanges[place] = self._worked_out(one)
        return self._exchanges[place]

    def _worked_out(self, one: Strike) -> Exchange:
        results = tuple(map(self.result, one.rolls))
        extras, blow = one.extras if self.injures else None, Blow(opposed=False)
        if attack := strayed(self.rules, results[0]) if one.stray else results[0]:
            defence = results[1] if results[1:] else None
            blow = strike(self.rules, one.stance, one.guard, attack, defence, self.squares, extras)
        keys = one.attacker.who.key, one.defender.key
        return Exchange(keys, (one.stance, one.guard), results, blow, one.stray)

    def blow(self, one: Strike) -> Blow:
        return self.exchange(one).blow

    def owed(self) -> Iterator[Owed]:
        for place, one in enumerate(self.strikes if self.injures else ()):
            if one.rolls and not one.withdrawn:
                for name, side, due in dues.after_blow(self.rules, self.exchange(one), one.excess):
                    yield Owed(f"{place} {name}", one.people[side], due, one.people[1 - side])

    def effect(self) -> object:
        def cost(one: Strike) -> object:
            blow = self.blow(one)
            struck = one.people[blow.winner == "attacker"]
            # Whether more damage would get through an NPC's armour is not for players to learn.
            hidden = struck.npc and not self.npcs_shown
            return blow.winner, blow.hit and (blow.hit.damage if hidden else blow.hit.wounds)

        return [cost(one) for one in self.strikes if one.rolls], super().effect()

    def is_live(self, index: int) -> bool:
        return not one.withdrawn if (one := self.strike_of(index)) else super().is_live(index)

    def step_of(self, index: int) -> int:
        return one.step if (one := self.strike_of(index)) else super().step_of(index)

    def concerned(self, index: int) -> list[Who]:
        return list(one.people) if (one := self.strike_of(index)) else super().concerned(index)

    def is_built_on(self, index: int) -> bool:
        rolled = (key.split() for key, one in self.answers.items() if not one.deflected)
        return any(
            index in (rolls := self.strikes[int(place)].rolls)
            and dues.comes_of(name, rolls.index(index))
            for place, name in rolled
        )

    def use(self, index: int) -> Use:
        one = self.strike_of(index)
        return super().use(index) if one is None else ATTACK if index == one.rolls[0] else DEFENCE

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        if one := self.strike_of(index):
            return others_depend(one.people, user_id)
        return super().why_only_a_gm_fixes(index, user_id)

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        for one in self.strikes:
            yield one.attacker
            yield from (self.rolls[index] for index in one.rolls[:1])

    def with_dice(self, dice: Dice, places: Iterable[int] | None = None) -> Self:
        attack = self
        for place in (
            (range(len(self.strikes)) if places is None else places) if self.injures else ()
        ):
            one = self.strikes[place]
            if one.rolls and not one.withdrawn:
                results = [self.result(index) for index in one.rolls]
                first = (one.stray and strayed(self.rules, results[0])) or results[0]
                second = results[1] if results[1:] else None
                wanted = wanted_dice(self.rules, one.stance, one.guard, first, second, self.squares)
                drawn = {
                    name: dice(sides) for name, sides in wanted.items() if name not in one.extras
                }
                if drawn:
                    attack = attack.with_strike(place, replace(one, extras=one.extras | drawn))
        return attack

    def landed(self, battle: Battle, place: int, step: int = 0) -> tuple[Battle, Self]:
        """The fight after one blow, and the record with what that left."""
        one = self.strikes[place]
        blows = self.exchange(one)
        after = exchange.fought(self.rules, battle, blows)
        if self.injures:
            after = exchange.aftermath(self.rules, battle, after, blows)
        after, hit = turns.rolled(after, blows.keys, self.id, step), blows.blow.harm
        key = blows.keys[blows.blow.harmed]
        one = replace(one, step=step, left=None, full=None, excess=0, gained=())
        if hit and key in battle.combatants:
            was, now = battle.combatants[key].health, after.combatants[key].health
            one = replace(one, gained=conditions.gained(was.conditions, now.conditions))
            if was.wounds and now.wounds:
                excess = max(0, hit.wounds - was.wounds.left)
                one = replace(one, left=now.wounds.left, full=now.wounds.full, excess=excess)
        return after, self.with_strike(place, one)

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        if isinstance(event, Answered):
            return super().in_battle(battle, event, step)
        attack, attackers = self, [one.attacker.who.key for one in self.standing]
        if isinstance(event, Seized) and attackers:
            battle = turns.seize(self.rules, battle, event.key, event.reloader, event.has_attacked)
        for one in self.standing if isinstance(event, Declared) else ():
            battle = turns.spend_momentum(battle, one.attacker.who.key) if one.bought else battle
        for place in event.strikes if isinstance(event, Fought) else ():
            battle, attack = attack.landed(battle, place, step)
        if attackers and self.turn and self.turn == battle.turn:
            battle = turns.attacking(battle, attackers)
        elif attackers and self.injures and not self.turn and isinstance(event, Declared):
            battle = turns.acting_early(battle, attackers)
        return battle, attack

    def judged_again(self, battle: Battle, event: Played, after: int, dice: Dice) -> Self:
        attack, versions = self, (*self.rolls[after].earlier[-1:], self.rolls[after].now)
        recounted = len({version.ask.terms.circumstances for version in versions}) > 1
        for place in event.strikes if isinstance(event, Fought) else ():
            one = attack.strikes[place]
            keys = [who.key for who in one.people]
            for side, index in enumerate(() if one.stray else one.rolls):
                if one.rolls[0] > after or (index == after and recounted):
                    roll = attack.rolls[index]
                    asked = exchange.situated(
                        self.rules, roll.now.ask, battle, keys[side], keys[1 - side]
                    )
                    attack = attack.with_roll(
                        index, replace(roll, now=fix(self.rules, roll.now, asked, dice))
                    )
            attack = attack.with_dice(dice, [place])
            battle, _ = attack.landed(battle, place)
        return attack

    def stands(self, event: Played) -> bool:
        return super().stands(event) if isinstance(event, Answered) else bool(self.standing)

    def undone(self, event: Played) -> Self:
        if isinstance(event, Answered):
            return super().undone(event)
        return self.withdrawing(event.strikes) if isinstance(event, Fought) else self.called_off()
