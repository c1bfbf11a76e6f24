"""The record of a reload."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec.structs import replace

from bot.records.base import Played, Wait
from bot.records.people import Who
from bot.records.rolling import Rolling
from bot.records.scene import Scene
from rules.combat import loading, turns
from rules.combat.battle import Turn
from rules.combat.weapon import Weapon
from rules.language.text import Words
from rules.notation.field import EXTENDED
from rules.notation.use import Use
from rules.rolls.extended import gain


class Reloaded(Played, frozen=True, tag="reloaded"):
    pass


class Reload(Rolling, frozen=True, kw_only=True, tag="reload"):
    """`beside` is an opponent who was named, and who has no opening.

    An empty `weapon` takes a roll, which brought the levels gathered for it to `levels`. Where it
    takes none, the first Action has the `start` that a talent gives.
    """

    reloader: Who
    opponent: Who | None = None
    beside: Who | None = None
    turn: Turn | None = None
    answer: Literal["", "attacked", "declined"] = ""
    weapon: Weapon | None = None
    levels: int = 0
    step: int = 0
    start: int = 0

    @property
    def waiting(self) -> bool:
        return self.opponent is not None and not (self.answer or self.withdrawn)

    def waits(self) -> list[Wait]:
        return [Wait(self.opponent, "opening")] if self.waiting else []

    def participants(self) -> Iterator[Who]:
        yield from super().participants()
        yield from filter(None, (self.reloader, self.opponent, self.beside))

    def effect(self) -> object:
        return self.outcome().level

    def use(self, index: int) -> Use:
        return EXTENDED

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return ""

    def step_of(self, index: int) -> int:
        return self.step

    def called_off(self) -> Self:
        return replace(self, answer="declined") if self.waiting else self

    def played(self, scene: Scene, event: Played) -> Self:
        if self.weapon is None:
            return self
        key = self.reloader.key
        gained = gain(self.rules, self.outcome()) if self.rolls else 1 + self.start
        battle, levels = loading.reloaded(scene.battle, key, self.weapon, gained)
        if self.start < loading.levels_needed(self.weapon):
            battle = turns.spending(battle, key)
        scene.battle = turns.rolled(battle, [key], self.id, scene.step)
        return replace(self, levels=levels, step=scene.step)
