"""The record of an opposed test."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self

from msgspec.structs import replace

from bot.records.base import Wait
from bot.records.people import Viewer, Who
from bot.records.rolling import Entrant, Roll, Rolling, others_depend
from rules.language.text import Words
from rules.notation.field import OPPOSED
from rules.notation.use import Use
from rules.rolls.opposed import Contest, contest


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
    def drawn(self) -> bool:
        """Whether it is a draw that has yet to be settled."""
        return bool(self.rolls) and not self.ended and self.contest().winner is None

    def waits(self) -> list[Wait]:
        if self.waiting and self.challenged:
            return [Wait(self.challenged, "challenge")]
        return [Wait(None, "draw")] if self.drawn else []

    @property
    def hidden(self) -> bool:
        return super().hidden and not self.challenge

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from (entrant.who for entrant in self.entrants)
        if self.challenged:
            yield self.challenged

    def known_to(self, viewer: Viewer) -> Iterable[Who]:
        known = tuple(super().known_to(viewer))
        return (*known, self.challenged) if self.challenged else known

    def answered_by(self, roll: Roll) -> bool:
        """Whether this roll is the answer to the challenge, which is never secret."""
        return self.challenge and roll.side == max(other.side for other in self.rolls)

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
        is_latest = own[-1] == index
        in_last_round = len(own) == max(map(len, sides))
        return not self.ended and is_latest and in_last_round

    def use(self, index: int) -> Use:
        return OPPOSED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return others_depend((roll.who for roll in self.rolls), user_id)

    def shows(self, index: int, viewer: Viewer) -> bool:
        return self.answered_by(self.rolls[index]) or self.open_to(viewer)

    def unrolled(self, user_id: int) -> Iterable[Any]:
        return self.entrants if self.open_to(Viewer(user_id)) else ()

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        rolls = [roll for roll in self.rolls if not self.answered_by(roll)]
        return *self.entrants, *rolls

    def called_off(self) -> Self:
        return replace(self, ended="cancelled") if self.waiting else self
