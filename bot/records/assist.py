"""The record of an assisted test."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, Rolling, others_depend
from rules.assisted import Tally, tally
from rules.check import Outcome, Result
from rules.notation.field import ASSISTED, EXTENDED, HELPING, Field, Use
from rules.request import RollRequest
from rules.rolling import Faces
from rules.sheet import Sheet
from rules.text import Words
from rules.value import Value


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


class Assist(Rolling, frozen=True, kw_only=True, tag="assist"):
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

    def use(self, index: int) -> Use:
        return HELPING if index else EXTENDED if self.link else ASSISTED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return others_depend((roll.who for roll in self.rolls), user_id)

    def stated(self, index: int) -> Field:
        field = super().stated(index)
        if index or not self.everyone_rolls:
            return field
        return replace(field, terms=replace(field.terms, need=self.need))

    def restated(
        self, index: int, sheet: Sheet, typed: Field
    ) -> tuple[Self, dict[int, RollRequest]]:
        if index or not self.everyone_rolls:
            return super().restated(index, sheet, typed)
        own = replace(typed, terms=replace(typed.terms, need=0))
        return replace(self, need=typed.terms.need), super().restated(index, sheet, own)[1]

    def unrolled(self, user_id: int) -> Iterable[Any]:
        return () if self.rolls else (self.starter, *self.helpers)

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        return self.starter, *self.rolls[:1]

    def called_off(self) -> Self:
        return replace(self, cancelled=True) if self.waiting else self

    def without(self, user_id: int) -> Self:
        if not self.waiting or self.starter.who.user_id == user_id:
            return self.called_off()
        return replace(self, helpers=tuple(h for h in self.helpers if h.who.user_id != user_id))
