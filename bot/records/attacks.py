"""The record of an attack, and the events by which it enters a fight."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec.structs import replace

from bot.records.base import Played, Wait
from bot.records.dues import Answered, DueRoll, LeavesDues, due_key
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, others_depend
from bot.records.scene import Scene
from rules.characters.talents import attack_named
from rules.combat import advantage, dues, landing, posture, turns, two_weapons
from rules.combat.battle import Battle, Turn
from rules.combat.blow import Blow, Stance
from rules.combat.circumstances import FLEEING
from rules.combat.defence import Defence
from rules.combat.dues import SideDue
from rules.combat.exchange import Exchange, situated
from rules.combat.landing import outcome
from rules.combat.two_weapons import Second
from rules.dice import Dice
from rules.language.text import Words
from rules.notation.field import ATTACK, DEFENCE
from rules.notation.use import Use
from rules.rolls import fortune
from rules.rolls.attempt import fix
from rules.value import Value

# A button answers for the defender at one place among an attack's strikes, or for one of these.
PRESSER = -1
EVERYONE = -2
MAX_STRIKES = 20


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
    `extras` the dice that followed. `blow` is its outcome, and `dues` what that leaves to roll.

    In a fight, `step` is the step that played it. It left the one hit `left` Wounds out of `full`,
    or went `excess` beyond them, and they `gained` conditions.

    It is `extra` if its attacker had already had their attack, unless it was `bought` with
    Momentum, and `empty` if the weapon was. A `stray` one shares the roll of a shot into melee.

    A free attack has the `grant` that allows it, and may have a `cost`. A second weapon's may have
    its `die` already, and the first blow is then `paired`. The sides `with_fate` had a point when
    it was struck, and `spared` has the action in which a side spent one. That leaves `blow` and
    `dues` as they were. Sides `without_fortune` had none, and one that `stays_down` is an NPC who
    cannot rise from 0 Wounds.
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
    blow: Blow | None = None
    dues: dict[str, SideDue] = {}
    grant: str = ""
    cost: int = 0
    die: int = 0
    paired: bool = False
    with_fate: tuple[int, ...] = ()
    spared: dict[int, int] = {}
    without_fortune: tuple[int, ...] = ()
    stays_down: tuple[int, ...] = ()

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
    def standing_dues(self) -> dict[str, SideDue]:
        """Without those for the harm that Fate avoided."""
        return {
            name: left
            for name, left in self.dues.items()
            if not (left.side in self.spared and dues.is_for_harm(name))
        }

    @property
    def is_shot(self) -> bool:
        return bool(self.stance.weapon and self.stance.weapon.ranged)


class Attack(LeavesDues, frozen=True, kw_only=True, tag="attack"):
    """In a fight, it was made on `turn`, or out of turn if that is None.

    `reload_id` is the reload whose opening it took. A `second` weapon may follow it, until it has
    been `followed`. That takes a Critical Wound's die, which is kept as `thrown` by the due's key.
    """

    strikes: tuple[Strike, ...]
    squares: int = 0
    on_reloader: bool = False
    reload_id: int = 0
    turn: Turn | None = None
    second: Second | None = None
    followed: bool = False
    thrown: dict[str, int] = {}

    @property
    def waiting(self) -> bool:
        return any(strike.waiting for strike in self.strikes)

    @property
    def live_turn(self) -> Turn | None:
        return None if self.turn_is_over else self.turn

    @property
    def waiting_parts(self) -> list[int]:
        return [place for place, strike in enumerate(self.strikes) if strike.waiting]

    @property
    def standing(self) -> list[Strike]:
        return [strike for strike in self.strikes if not strike.withdrawn]

    @property
    def open_second(self) -> Second | None:
        """The second weapon, if its attack has been earned and not yet made."""
        first = self.strikes[0]
        if self.followed or first.withdrawn or not first.rolls:
            return None
        return self.second if two_weapons.is_earned(self.rules, self.blow(first)) else None

    def waits(self) -> list[Wait]:
        defences = [
            Wait(self.strikes[place].defender, "defence", str(place))
            for place in self.waiting_parts
        ]
        return defences + super().waits()

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        for strike in self.strikes:
            yield from strike.people

    def waiting_defenders(self) -> dict[Who, list[int]]:
        """Each defender who has yet to answer, with the places of the strikes at them."""
        found: dict[Who, list[int]] = {}
        for place in self.waiting_parts:
            found.setdefault(self.strikes[place].defender, []).append(place)
        return found

    def withdrawing(self, places: Iterable[int]) -> Self:
        attack = self
        for place in places:
            attack = attack.with_strike(place, replace(self.strikes[place], withdrawn=True))
        return attack

    def struck_out(self) -> Self:
        return self.withdrawing(range(len(self.strikes)))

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

    def with_strike(self, place: int, strike: Strike) -> Self:
        return replace(self, strikes=(*self.strikes[:place], strike, *self.strikes[place + 1 :]))

    def strike_of(self, index: int) -> Strike | None:
        """None for the roll of a due test."""
        return next((strike for strike in self.strikes if index in strike.rolls), None)

    def exchange(self, strike: Strike) -> Exchange:
        keys = strike.attacker.who.key, strike.defender.key
        results = tuple(map(self.result, strike.rolls))
        stances = strike.stance, strike.guard
        return Exchange(keys, stances, results, self.blow(strike), strike.stray, strike.paired)

    def blow(self, strike: Strike) -> Blow:
        """One that has not been rolled does nothing."""
        blow = strike.blow or Blow(opposed=False)
        for side in strike.spared:
            blow = blow.sparing(side)
        return blow

    def _dues_after(self, strike: Strike, excess: int) -> dict[str, SideDue]:
        return dues.after_blow(self.rules, self.exchange(replace(strike, spared={})), excess)

    def worked_out(self, place: int, dice: Dice | None = None) -> Self:
        """With the outcome of that blow, from its rolls as they now stand."""
        strike = self.strikes[place]
        blow, extras = outcome(self.rules, self.exchange(strike), self.squares, strike.extras, dice)
        strike = replace(strike, blow=blow, extras=extras)
        return self.with_strike(
            place, replace(strike, dues=self._dues_after(strike, strike.excess))
        )

    def with_roll(self, index: int, roll: Roll) -> Self:
        attack = super().with_roll(index, roll)
        for place in self._places_of(index):
            attack = attack.worked_out(place)
        return attack

    def _places_of(self, index: int) -> list[int]:
        """The blows that rest on a roll. A shot that strays is two."""
        return [place for place, strike in enumerate(self.strikes) if index in strike.rolls]

    def felled(self) -> dict[int, Who]:
        found = {}
        for place, strike in enumerate(self.strikes):
            blow = self.blow(strike)
            fell = strike.left == 0 and blow.harm and not strike.withdrawn
            if fell and blow.harmed in strike.with_fate:
                found[place] = strike.people[blow.harmed]
        return found

    def sparing(self, place: int, action: int) -> Self:
        strike = self.strikes[place]
        spared = strike.spared | {self.blow(strike).harmed: action}
        return self.with_strike(place, replace(strike, spared=spared))

    def without_fate(self, who: Who) -> Self:
        attack = self
        for place, strike in enumerate(self.strikes):
            left = tuple(side for side in strike.with_fate if not strike.people[side].same_as(who))
            attack = attack.with_strike(place, replace(strike, with_fate=left))
        return attack

    def fate_spent_on(self, index: int) -> list[int]:
        strikes = (self.strikes[place] for place in self._places_of(index))
        return [action for strike in strikes for action in strike.spared.values()]

    def is_drawn(self, place: int) -> bool:
        strike = self.strikes[place]
        blow = self.blow(strike)
        return blow.opposed and blow.winner is None and not strike.withdrawn

    def owed(self) -> Iterator[DueRoll]:
        for place, strike in enumerate(self.strikes):
            if strike.withdrawn:
                continue
            for key, left in self._owing(place, strike).items():
                who, other = strike.people[left.side], strike.people[1 - left.side]
                yield DueRoll(key, who, left.due, other, place, self.thrown.get(key, 0))

    def _owing(self, place: int, strike: Strike) -> dict[str, SideDue]:
        """A blow's dues by key, without any that are unanswered and no longer matter."""
        by_key = {due_key(place, name): left for name, left in strike.standing_dues.items()}
        return {
            key: left
            for key, left in by_key.items()
            if key in self.answers or not self._is_finished(strike, left.side)
        }

    def _is_finished(self, strike: Strike, side: int) -> bool:
        """Whether this blow leaves that side out of the fight for good, with nothing to roll."""
        return side in strike.stays_down and strike.left == 0 and self.blow(strike).harmed == side

    def fortune_uses(self, index: int) -> Iterator[Literal["reroll", "plus one"]]:
        """The ways in which Fortune could help a player's roll in a blow."""
        strike = self.strike_of(index)
        roll = self.rolls[index]
        if strike is None or strike.withdrawn or roll.who.npc or self.is_built_on(index):
            return
        side = strike.rolls.index(index)
        if side in strike.without_fortune or roll.fortune_left == 0:
            return
        has_held = side == 1 and self.blow(strike).winner == "defender"
        if has_held and not self.result(index).fumble and self.blow(strike).harm is None:
            return
        if self._has_finished_off(strike, 1 - side):
            return
        if fortune.may_reroll(self.rules, roll.now):
            yield "reroll"
        if self.gains_from_plus_one(index):
            yield "plus one"

    def _has_finished_off(self, strike: Strike, side: int) -> bool:
        blow = self.blow(strike)
        is_down = bool(blow.harm) and blow.harmed == side and strike.left == 0
        return is_down and side in strike.stays_down

    def effect(self) -> object:
        def cost(strike: Strike) -> object:
            blow = self.blow(strike)
            struck = strike.defender if blow.winner == "attacker" else strike.attacker.who
            # Whether more damage would get through an NPC's armour is not for players to learn.
            hidden = struck.npc and not self.npcs_shown
            harm = blow.hit and (blow.hit.damage if hidden else blow.hit.wounds)
            # Nor is who would win a tie on skill, so reaching one counts as a gain.
            veiled_tie = blow.on_skill and any(who.npc for who in strike.people)
            return blow.winner, harm, veiled_tie, self.exchange(strike).advantage_moved

        return [cost(strike) for strike in self.strikes if strike.rolls], super().effect()

    def is_live(self, index: int) -> bool:
        strike = self.strike_of(index)
        return not strike.withdrawn if strike else super().is_live(index)

    def step_of(self, index: int) -> int:
        strike = self.strike_of(index)
        return strike.step if strike else super().step_of(index)

    def concerned(self, index: int) -> list[Who]:
        strike = self.strike_of(index)
        return list(strike.people) if strike else super().concerned(index)

    def is_built_on(self, index: int) -> bool:
        for place in self._places_of(index):
            side = self.strikes[place].rolls.index(index)
            for name in dues.resting_on(side):
                answer = self.answers.get(due_key(place, name))
                if answer and not answer.deflected:
                    return True
        return False

    def use(self, index: int) -> Use:
        strike = self.strike_of(index)
        if strike is None:
            return super().use(index)
        return ATTACK if index == strike.rolls[0] else DEFENCE

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        if strike := self.strike_of(index):
            return others_depend(strike.people, user_id)
        return super().why_only_a_gm_fixes(index, user_id)

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        for strike in self.strikes:
            yield strike.attacker
            yield from (self.rolls[index] for index in strike.rolls[:1])

    def with_dice(self, dice: Dice, index: int) -> Self:
        attack = self
        for place in self._places_of(index):
            attack = attack.worked_out(place, dice)
        return attack

    def landed(self, battle: Battle, place: int, step: int = 0) -> tuple[Battle, Self]:
        """The fight after one blow, and the record with what that left."""
        strike = self.strikes[place]
        blows = self.exchange(strike)
        battle, left = landing.landed(self.rules, battle, blows)
        if left.excess != strike.excess:
            strike = replace(strike, dues=self._dues_after(strike, left.excess))
        strike = replace(strike, step=step, **left._asdict())
        owing = self._owing(place, strike).values()
        battle = landing.with_critical_wounds(self.rules, battle, blows, owing)
        battle = turns.rolled(battle, blows.keys, self.id, step)
        return battle, self.with_strike(place, strike)

    def played(self, scene: Scene, event: Played) -> Self:
        if isinstance(event, Answered):
            return super().played(scene, event)
        if not self.standing:
            return self
        acting = [strike.attacker.who.key for strike in self.standing if not strike.grant]
        attack, battle = self, scene.battle
        match event:
            case Seized():
                battle = turns.seize(
                    self.rules, battle, event.key, event.reloader, event.has_attacked
                )
            case Declared():
                # One Breath at several is paid for while any of its blows stands.
                unpaid = {one.attacker.who.key: one.cost for one in self.strikes if one.cost}
                for strike in self.standing:
                    battle = self._declared(battle, strike, unpaid.pop(strike.attacker.who.key, 0))
                if self.turn is None:
                    battle = turns.acting_early(battle, acting)
            case Fought():
                for place in event.strikes:
                    if scene.dice and scene.amended and scene.amended.record_id == self.id:
                        attack = attack._judged_again(battle, place, scene.amended.roll, scene.dice)
                    battle, attack = attack.landed(battle, place, scene.step)
        if self.turn and self.turn == battle.turn:
            battle = turns.attacking(battle, acting)
        scene.battle = battle
        return attack

    def _declared(self, battle: Battle, strike: Strike, cost: int) -> Battle:
        """The fight once a blow is paid for."""
        key = strike.attacker.who.key
        if strike.bought:
            battle = turns.spend_momentum(battle, key)
        if strike.grant == two_weapons.DUAL_WIELDER and two_weapons.shares_a_roll(self.rules):
            battle = posture.taken(battle, key, posture.TWO_WEAPONS)
        if strike.grant == FLEEING and cost:
            # It belongs to the turn of the one who flees, so their foe may spend again on its own.
            battle = advantage.with_momentum(self.rules, battle, key, False)
            return battle.with_deed(key, strike.grant)
        if strike.grant:
            return advantage.paid(self.rules, battle, key, cost).with_deed(key, strike.grant)
        if not strike.stray:
            battle = battle.with_combatant(key, target=strike.defender.key)
        weapon = strike.stance.weapon
        is_erased = not strike.attacker.who.character_id
        if weapon and not (is_erased or attack_named(weapon.name)):
            battle = battle.with_combatant(key, weapon=weapon.name)
        return battle

    def _judged_again(self, battle: Battle, place: int, amended: int, dice: Dice) -> Self:
        """With a blow's rolls judged as the fight now stands, if the amended roll bears on that."""
        strike, attack = self.strikes[place], self
        if strike.stray:
            return self
        keys = [who.key for who in strike.people]
        for side, index in enumerate(strike.rolls):
            roll = attack.rolls[index]
            if strike.rolls[0] > amended or (index == amended and _is_another_case(roll)):
                asked = situated(self.rules, roll.now.ask, battle, keys[side], keys[1 - side])
                if asked != roll.now.ask:
                    roll = replace(roll, now=fix(self.rules, roll.now, asked, dice))
                    attack = attack.with_roll(index, roll).with_dice(dice, index)
        return attack

    def counts(self, event: Played) -> bool:
        return super().counts(event) if isinstance(event, Answered) else bool(self.standing)


def _is_another_case(roll: Roll) -> bool:
    """Whether its last amendment changed its circumstances, or which defence it is."""
    if not roll.earlier:
        return False
    was, now = roll.earlier[-1].ask, roll.now.ask
    return was.terms.circumstances != now.terms.circumstances or was.tags != now.tags
