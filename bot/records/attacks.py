"""Records of attacks and reloads."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from bot.records.base import Record, Rolling
from bot.records.contests import Entrant
from bot.records.people import Who
from rules.combat.blow import Blow, Stance, strike
from rules.ruleset import Ruleset
from rules.value import Value

Defence = Literal["parry", "dodge", "unopposed"]

# A button answers for the defender at one place among an attack's strikes, or for one of these.
PRESSER = -1
EVERYONE = -2


class Strike(Value, frozen=True):
    """One attacker against one defender.

    Once it is answered, `rolls` holds the indices of the attack roll and of any defence roll. In
    a fight, `step` is the step that applied it, and `left` the Wounds that it left the one hit.
    It is `extra` if its attacker had already had their attack.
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
    extra: bool = False
    withdrawn: bool = False

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.withdrawn


class Turn(Value, frozen=True):
    """One combatant's turn in one round."""

    round: int
    key: int


class Attack(Rolling, frozen=True, kw_only=True, tag="attack"):
    """In a fight, it was made after `steps_before` steps, on `turn` unless that is None."""

    strikes: tuple[Strike, ...]
    squares: int = 0
    on_reloader: bool = False
    fight_id: int = 0
    steps_before: int = 0
    turn: Turn | None = None

    @property
    def waiting(self) -> bool:
        return any(one.waiting for one in self.strikes)

    def participants(self) -> Iterator[Who]:
        yield self.who
        for one in self.strikes:
            yield from (one.attacker.who, one.defender)

    def waiting_defenders(self) -> dict[Who, list[int]]:
        """Each defender who has yet to answer, with the places of the strikes at them."""
        found: dict[Who, list[int]] = {}
        for place, one in enumerate(self.strikes):
            if one.waiting:
                found.setdefault(one.defender, []).append(place)
        return found

    def waiting_places(self, involving: Collection[Who] | None = None) -> tuple[int, ...]:
        """The strikes that wait or, of those, the ones by or at these people."""
        return tuple(
            place
            for place, one in enumerate(self.strikes)
            if one.waiting
            and (involving is None or one.attacker.who in involving or one.defender in involving)
        )

    def withdrawing(self, places: Iterable[int]) -> "Attack":
        attack = self
        for place in places:
            attack = attack.with_strike(place, replace(self.strikes[place], withdrawn=True))
        return attack

    def with_strike(self, place: int, one: Strike) -> "Attack":
        return replace(self, strikes=(*self.strikes[:place], one, *self.strikes[place + 1 :]))

    def strike_of(self, index: int) -> Strike:
        return next(one for one in self.strikes if index in one.rolls)

    def blow(self, one: Strike) -> Blow:
        attack, *defence = (self.rolls[index].now.results(self.rules)[0] for index in one.rolls)
        opposing = defence[0] if defence else None
        return strike(self.rules, one.stance, one.guard, attack, opposing, self.squares)

    def effect(self) -> object:
        blows = (self.blow(one) for one in self.strikes if one.rolls)
        return [(blow.winner, blow.hit and blow.hit.wounds) for blow in blows]

    def is_live(self, index: int) -> bool:
        return not self.strike_of(index).withdrawn


class Reload(Record, frozen=True, kw_only=True, tag="reload"):
    rules: Ruleset
    reloader: Who
    opponent: Who | None = None
    fight_id: int = 0
    turn: Turn | None = None
    answer: Literal["", "attacked", "declined"] = ""

    @property
    def waiting(self) -> bool:
        return self.opponent is not None and not self.answer

    def participants(self) -> Iterator[Who]:
        yield from (self.who, self.reloader)
        if self.opponent:
            yield self.opponent
