"""The record of an assisted test."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.heal import Treating
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, others_depend
from rules.characters.sheet import Sheet
from rules.characters.skills import characteristic_behind
from rules.language.text import Words
from rules.notation.field import ASSISTED, EXTENDED, HELPING, Field
from rules.notation.use import Use
from rules.rolls import assisted
from rules.rolls.check import Outcome, Result
from rules.rolls.drawing import Faces
from rules.rolls.request import RollRequest, restated
from rules.rolls.terms import Terms
from rules.value import Value


class Helper(Value, frozen=True):
    """Someone who came to help. `ask` is None while they have no value.

    Only its owner can take a reaction back, so one who presses Leave is kept as `left`. One whose
    reaction was deleted with its card is `carried_over`. `by` is a GM who entered them.
    """

    who: Who
    ask: RollRequest | None = None
    dice: Faces = ()
    note: str = ""
    joined: bool = False
    reacted: bool = False
    left: bool = False
    by: Who | None = None
    carried_over: bool = False

    @property
    def present(self) -> bool:
        return self.joined or self.carried_over or (self.reacted and not self.left)


class Assist(Treating, frozen=True, kw_only=True, tag="assist"):
    """A test with helpers. Roll 0 is the starter's.

    `need` is judged on the total. `changes` counts how often helpers have joined or left.
    `own` holds, by roll, what a helper's terms had beyond the starter's at the last Fix.
    `extended_name` is kept only while it waits, since a roll has it in its link.
    """

    scopes: tuple[int, ...]
    starter: Entrant
    others: RollRequest | None = None
    helpers: tuple[Helper, ...] = ()
    need: int = 0
    extended_id: int = 0
    extended_name: str = ""
    missing_permissions: tuple[str, ...] = ()
    changes: int = 0
    cancelled: bool = False
    own: dict[int, Terms] = {}

    @property
    def waiting(self) -> bool:
        return not self.rolls and not self.cancelled

    @property
    def everyone_rolls(self) -> bool:
        return assisted.everyone_rolls(self.rules)

    @property
    def could_treat(self) -> bool:
        """Its card gives the level, which with a patient's Wounds would tell an NPC's bonus."""
        return not (self.link or self.rolls[0].who.npc)

    @property
    def present(self) -> list[Helper]:
        return [helper for helper in self.helpers if helper.present]

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield self.starter.who
        for helper in self.helpers:
            yield from filter(None, (helper.who, helper.by))

    def results(self) -> list[Result]:
        return [roll.now.results(self.rules)[0] for roll in self.rolls]

    def outcome(self) -> Outcome:
        return assisted.outcome(self.rules, self.results(), self.need)

    def effect(self) -> object:
        return self.progress(self.link) if self.link else self.outcome().level

    def use(self, index: int) -> Use:
        if index:
            return HELPING
        return EXTENDED if self.link else ASSISTED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        rollers = [roll.who for roll in self.rolls]
        patients = [mark.who for mark in self.marks.values()]
        return others_depend(rollers + patients, user_id)

    def stated(self, index: int) -> Field:
        field = super().stated(index)
        if index:
            return replace(field, terms=self._own_terms(index))
        return replace(field, terms=replace(field.terms, need=self.outcome().need))

    def restated(
        self, index: int, sheet: Sheet, typed: Field
    ) -> tuple[Self, dict[int, RollRequest]]:
        """A helper stays under the starter's terms, so a Fix of those reaches every roll."""
        old = self.rolls[index].now.ask
        new = restated(self.rules, sheet, old, typed)
        own = {helper: self._own_terms(helper) for helper in range(1, len(self.rolls))}
        if index:
            terms = assisted.shared_terms(self.rolls[0].now.ask.terms, new.terms)
            return replace(self, own=own | {index: new.terms}), {index: replace(new, terms=terms)}
        helpers = [
            replace(self.rolls[helper].now.ask, terms=assisted.overruled(new.terms, terms))
            for helper, terms in own.items()
        ]
        label = new.targets[0].label
        if label == old.targets[0].label:
            # The same skill keeps the count of helpers that it was rolled with.
            not_rolling = [None] * old.helpers
            characteristic = None
        else:
            not_rolling = [None] * len(self.helpers)
            characteristic = characteristic_behind(sheet, label)
        group = assisted.compose(self.rules, new, [*helpers, *not_rolling], characteristic)
        return replace(self, need=group.need, own=own), dict(enumerate(group.rolls))

    def _own_terms(self, index: int) -> Terms:
        starter = self.rolls[0].now.ask.terms
        helper = self.rolls[index].now.ask.terms
        return self.own.get(index) or assisted.own_terms(starter, helper)

    def unrolled(self, user_id: int) -> Iterable[Any]:
        return () if self.rolls else (self.starter, *self.helpers)

    def typed_by_starter(self) -> Iterable[Roll | Entrant]:
        return self.starter, *self.rolls[:1]

    def called_off(self) -> Self:
        return replace(self, cancelled=True, extended_name="") if self.waiting else self

    def card_lost(self) -> Self:
        """The reactions went with the card, and those who made them still help."""
        if not self.waiting:
            return self
        helpers = (replace(helper, carried_over=True, reacted=False) for helper in self.present)
        return replace(self, helpers=tuple(helpers))

    def without(self, user_id: int) -> Self:
        if not self.waiting or self.starter.who.user_id == user_id:
            return self.called_off()
        others = (helper for helper in self.helpers if helper.who.user_id != user_id)
        return replace(self, helpers=tuple(others))
