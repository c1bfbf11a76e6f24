"""What a fight can do to someone. A player's is on their sheet, and an NPC's on each copy."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from rules.characters.sheet import Pool, Sheet
from rules.health import conditions
from rules.health.conditions import Conditions
from rules.health.fear import FEAR
from rules.language.names import fold
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Health(Value, frozen=True):
    """`armour_lost` is by location, or under "shield". `burns` are Wounds that fire took.

    `criticals_unrolled` are those of the `critical_wounds` whose die is still to be rolled. Someone
    who is `waking` was Unconscious at 0 Wounds and has been healed, but is still Bleeding.
    """

    wounds: Pool | None = None
    conditions: Conditions = ()
    critical_wounds: int = 0
    armour_lost: dict[str, int] = {}
    burns: int = 0
    dead: bool = False
    criticals_unrolled: int = 0
    waking: bool = False

    @staticmethod
    def of(sheet: Sheet) -> "Health":
        return Health(*(getattr(sheet, name) for name in Health.__struct_fields__))

    def onto(self, sheet: Sheet) -> Sheet:
        return replace(sheet, **asdict(self))

    @property
    def left(self) -> int | None:
        return None if self.wounds is None else self.wounds.left

    def count(self, condition: str) -> int:
        return conditions.count(self.conditions, condition) if self.conditions else 0

    def changed(self, condition: str, change: int, rules: Ruleset | None = None) -> "Health":
        """`rules` say what a condition leaves, and so are needed to end one."""
        return replace(
            self, conditions=conditions.changed(self.conditions, condition, change, rules)
        )

    def healed(self, change: int) -> "Health":
        """After a signed change to Wounds, if they are known."""
        return self.with_wounds(self.wounds.healed(change).left) if self.wounds else self

    def with_wounds(self, left: int) -> "Health":
        """With that many Wounds. Where none were known, that is all of them."""
        full = self.wounds.full if self.wounds else left
        return replace(self, wounds=Pool(left, full), burns=max(0, min(self.burns, full - left)))

    def unlabelled(self) -> "Health":
        kept = (held for held in self.conditions if held.name in (*conditions.NAMES, FEAR))
        return replace(self, conditions=tuple(kept))

    def battered(self, where: str) -> "Health":
        """With one point less of armour at that location."""
        lost = self.armour_lost.get(where, 0) + 1
        return replace(self, armour_lost=self.armour_lost | {where: lost})

    def resized(self, sheet: "Health") -> "Health":
        """With the full Wounds of this sheet, and as many lost as before."""
        if not (self.wounds and sheet.wounds):
            return replace(self, wounds=self.wounds or sheet.wounds)
        left = self.wounds.left
        if left:
            left = max(0, left + sheet.wounds.full - self.wounds.full)
        return replace(self, wounds=Pool(left, sheet.wounds.full))

    def shifted(self, before: "Health", after: "Health") -> "Health":
        """With the change from `before` to `after` made here too."""
        if self == before:
            return after
        if before == after:
            return self

        wounds = shifted_pool(self.wounds, before.wounds, after.wounds)
        if wounds and wounds.left > wounds.full:
            wounds = Pool(wounds.full, wounds.full)
        return Health(
            wounds,
            _shifted_conditions(self, before, after),
            moved(self.critical_wounds, before.critical_wounds, after.critical_wounds),
            _shifted_armour(self.armour_lost, before.armour_lost, after.armour_lost),
            moved(self.burns, before.burns, after.burns),
            self.dead if before.dead == after.dead else after.dead,
            moved(self.criticals_unrolled, before.criticals_unrolled, after.criticals_unrolled),
            self.waking if before.waking == after.waking else after.waking,
        )


class Toll(NamedTuple):
    """What a hit left: `left` Wounds out of `full`, or `excess` beyond them, and new conditions."""

    left: int | None = None
    full: int | None = None
    excess: int = 0
    gained: tuple[str, ...] = ()


def toll(before: Health, after: Health, wounds: int) -> Toll:
    gained = conditions.gained(before.conditions, after.conditions)
    if before.wounds is None or after.wounds is None:
        return Toll(gained=gained)
    excess = max(0, wounds - before.wounds.left)
    return Toll(after.wounds.left, after.wounds.full, excess, gained)


def moved(now: int, before: int, after: int) -> int:
    """A count, with the change from `before` to `after` made to it too."""
    return max(0, now + after - before)


def shifted_pool(now: Pool | None, before: Pool | None, after: Pool | None) -> Pool | None:
    """A pool, with the change from `before` to `after` made to it too."""
    if before == after:
        return now
    if now is None or before is None or after is None:
        return after
    return Pool(moved(now.left, before.left, after.left), moved(now.full, before.full, after.full))


def _shifted_conditions(now: Health, before: Health, after: Health) -> Conditions:
    latest = {fold(held.name): held for held in (*before.conditions, *after.conditions)}
    shifted = now.conditions
    for condition in latest.values():
        if condition in before.conditions and condition in after.conditions:
            continue
        name = condition.name
        count = moved(now.count(name), before.count(name), after.count(name))
        shifted = conditions.put(shifted, replace(condition, count=count))
    return shifted


def _shifted_armour(
    now: dict[str, int], before: dict[str, int], after: dict[str, int]
) -> dict[str, int]:
    lost = {
        where: moved(now.get(where, 0), before.get(where, 0), after.get(where, 0))
        for where in now | after
    }
    return {where: points for where, points in lost.items() if points}
