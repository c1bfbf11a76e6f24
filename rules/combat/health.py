"""What a fight can do to someone. A player's sheet owns it, and their fights mirror it."""

from msgspec.structs import asdict, replace

from rules import conditions
from rules.conditions import Conditions
from rules.names import fold
from rules.nerve import FEAR
from rules.refusal import Refusal, quoted
from rules.ruleset import Ruleset
from rules.sheet import Pool, Sheet
from rules.value import Value


class Health(Value, frozen=True):
    """`armour_lost` is by location, or under "shield". `burns` are Wounds that fire took."""

    wounds: Pool | None = None
    conditions: Conditions = ()
    critical_wounds: int = 0
    armour_lost: dict[str, int] = {}
    burns: int = 0
    dead: bool = False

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
        return self.having(self.wounds.healed(change).left) if self.wounds else self

    def having(self, left: int) -> "Health":
        """With that many Wounds. Where none were known, that is all of them."""
        full = self.wounds.full if self.wounds else left
        return replace(self, wounds=Pool(left, full), burns=max(0, min(self.burns, full - left)))

    def since(self, before: "Health", rules: Ruleset) -> "Health":
        """With what follows from reaching 0 Wounds, or from regaining some."""
        if self.left == 0 and before.left:
            return self.changed("Prone", int(rules.combat == "fourth"))
        now, regained = self, (self.left or 0) - (before.left or 0)
        if rules.combat == "fifth" and before.wounds and regained > 0:
            now = now.changed("Bleeding", -regained, rules)
        woken = now.left and before.left == 0 and not now.count("Bleeding")
        return now.changed("Unconscious", -1, rules) if woken else now

    def unlabelled(self) -> "Health":
        kept = (one for one in self.conditions if one.name in (*conditions.NAMES, FEAR))
        return replace(self, conditions=tuple(kept))

    def battered(self, where: str) -> "Health":
        """With one point less of armour at that location."""
        lost = self.armour_lost.get(where, 0) + 1
        return replace(self, armour_lost=self.armour_lost | {where: lost})

    def resized(self, sheet: "Health") -> "Health":
        """With the full Wounds of this sheet, and as many lost as before."""
        if not (self.wounds and sheet.wounds):
            return replace(self, wounds=self.wounds or sheet.wounds)
        left = self.wounds.left and max(0, self.wounds.left + sheet.wounds.full - self.wounds.full)
        return replace(self, wounds=Pool(left, sheet.wounds.full))

    def shifted(self, before: "Health", after: "Health") -> "Health":
        """With the change from `before` to `after` made here too."""
        if self == before:
            return after

        def moved(now: int, old: int, new: int) -> int:
            return max(0, now + new - old)

        wounds, held = after.wounds, self.conditions
        if self.wounds and before.wounds and wounds:
            left = moved(self.wounds.left, before.wounds.left, wounds.left)
            wounds = Pool(min(left, max(wounds.full, wounds.left)), wounds.full)
        for one in {fold(c.name): c for c in (*before.conditions, *after.conditions)}.values():
            if (one in before.conditions) != (one in after.conditions):
                count = moved(*(health.count(one.name) for health in (self, before, after)))
                held = conditions.put(held, replace(one, count=count))
        lost = {
            where: moved(*(health.armour_lost.get(where, 0) for health in (self, before, after)))
            for where in self.armour_lost | after.armour_lost
        }
        return Health(
            wounds,
            held,
            moved(self.critical_wounds, before.critical_wounds, after.critical_wounds),
            {where: points for where, points in lost.items() if points},
            moved(self.burns, before.burns, after.burns),
            self.dead if before.dead == after.dead else after.dead,
        )


def check_change(health: Health, number: int, signed: bool, name: str) -> None:
    """Refuse a change to Wounds, or a new value for them, that cannot be."""
    if signed and health.wounds is None:
        raise Refusal("{name} has no Wounds to change. Give a value, like `12`.", name=quoted(name))
    if not signed and health.wounds and number > health.wounds.full:
        raise Refusal(
            "{name} has {full} Wounds at most. To raise that, save `W {number}` with `/char set`.",
            name=quoted(name),
            full=health.wounds.full,
            number=number,
        )
