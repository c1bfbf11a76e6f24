"""The record of a reload."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec.structs import replace

from bot.records.base import Played
from bot.records.people import Who
from bot.records.rolling import Rolling
from rules.combat import loading, turns
from rules.combat.battle import Battle, Turn
from rules.combat.weapon import Weapon
from rules.notation.field import EXTENDED, Use
from rules.text import Words


class Reloaded(Played, frozen=True, tag="reloaded"):
    pass


class Reload(Rolling, frozen=True, kw_only=True, tag="reload"):
    """`beside` is an opponent who was named, and who has no opening.

    An empty `weapon` takes a roll, which brought the levels gathered for it to `levels`.
    """

    reloader: Who
    opponent: Who | None = None
    beside: Who | None = None
    turn: Turn | None = None
    answer: Literal["", "attacked", "declined"] = ""
    weapon: Weapon | None = None
    levels: int = 0
    step: int = 0
    withdrawn: bool = False

    @property
    def waiting(self) -> bool:
        return self.opponent is not None and not (self.answer or self.withdrawn)

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from filter(None, (self.reloader, self.opponent, self.beside))

    def effect(self) -> object:
        return self.outcome().level

    def use(self, index: int) -> Use:
        return EXTENDED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return ""

    def is_live(self, index: int) -> bool:
        return not self.withdrawn

    def step_of(self, index: int) -> int:
        return self.step

    def called_off(self) -> Self:
        return replace(self, answer="declined") if self.waiting else self

    def reopened(self, parts: Iterable[int] = ()) -> Self:
        return replace(self, answer="")

    def in_battle(self, battle: Battle, event: Played, step: int) -> tuple[Battle, Self]:
        if self.weapon is None:
            return battle, self
        key = self.reloader.key
        battle, levels = loading.reloaded(self.rules, battle, key, self.weapon, self.outcome())
        battle = turns.spending(battle, key)
        return turns.rolled(battle, [key], self.id, step), replace(self, levels=levels, step=step)

    def undone(self, event: Played) -> Self:
        return replace(self, withdrawn=True)
