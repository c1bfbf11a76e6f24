"""Records of the tests that several people take together: opposed and assisted."""

from collections.abc import Iterator
from typing import Literal

from bot.records.base import Roll, Rolling
from bot.records.people import Who
from bot.records.rolls import Linkable
from rules.assisted import Tally, tally
from rules.check import Outcome, Result
from rules.opposed import Contest, contest
from rules.roll import RollRequest
from rules.rolling import Faces
from rules.value import Value


class Entrant(Value, frozen=True):
    """Someone who is ready to roll, with any dice that they rolled by hand."""

    who: Who
    ask: RollRequest
    dice: Faces = ()


class Opposed(Rolling, frozen=True, kw_only=True, tag="opposed"):
    """While it waits, its sides are `entrants`; then they are in `rolls`, round after round.

    A `challenge` was answered by a person, who is the last side.
    """

    entrants: tuple[Entrant, ...] = ()
    challenge: bool = False
    challenged: Who | None = None
    ended: Literal["", "cancelled", "stalemate"] = ""

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.ended

    @property
    def unsettled(self) -> bool:
        drawn = bool(self.rolls) and not self.ended and self.contest().winner is None
        return self.waiting or (drawn and not self.hidden)

    @property
    def hidden(self) -> bool:
        return super().hidden and not self.challenge

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from (entrant.who for entrant in self.entrants)
        if self.challenged:
            yield self.challenged

    def answered_by(self, roll: Roll) -> bool:
        """Whether this roll is the answer to the challenge, which is never secret."""
        return self.challenge and roll.side == max(one.side for one in self.rolls)

    def sides(self) -> list[list[int]]:
        """For each side, the indices of its rolls."""
        sides: dict[int, list[int]] = {}
        for index, roll in enumerate(self.rolls):
            sides.setdefault(roll.side, []).append(index)
        return list(sides.values())

    def contest(self) -> Contest:
        results = [roll.now.results(self.rules)[0] for roll in self.rolls]
        return contest(self.rules, [[results[index] for index in side] for side in self.sides()])

    def effect(self) -> object:
        return self.contest()

    def is_live(self, index: int) -> bool:
        sides = self.sides()
        own = sides[self.rolls[index].side]
        return not self.ended and own[-1] == index and len(own) == max(map(len, sides))


class Helper(Value, frozen=True):
    """Someone who came to help. `ask` is None while they have no value.

    Only its owner can take a reaction back, so one who presses Leave is kept as `left`.
    """

    who: Who
    ask: RollRequest | None = None
    dice: Faces = ()
    note: str = ""
    joined: bool = False
    reacted: bool = False
    left: bool = False

    @property
    def present(self) -> bool:
        return self.joined or (self.reacted and not self.left)


class Assist(Linkable, frozen=True, kw_only=True, tag="assist"):
    """`need` is judged on the total. `changes` counts the comings and goings."""

    scopes: tuple[int, ...]
    starter: Entrant
    others: RollRequest | None = None
    helpers: tuple[Helper, ...] = ()
    need: int = 0
    extended_id: int = 0
    missing_permissions: tuple[str, ...] = ()
    changes: int = 0
    cancelled: bool = False

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.cancelled

    @property
    def everyone_rolls(self) -> bool:
        return self.rules.assistance == "everyone-rolls"

    @property
    def present(self) -> list[Helper]:
        return [helper for helper in self.helpers if helper.present]

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield self.starter.who
        yield from (helper.who for helper in self.helpers)

    def results(self) -> list[Result]:
        return [roll.now.results(self.rules)[0] for roll in self.rolls]

    def tally(self) -> Tally:
        return tally(self.results())

    def outcome(self) -> Outcome:
        return self.tally().outcome(self.need) if self.everyone_rolls else self.results()[0]

    def effect(self) -> object:
        return self.progress(self.link) if self.link else self.outcome().level
