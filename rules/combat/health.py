"""What a fight can do to someone. A player's sheet owns it, and their fights mirror it."""

from msgspec.structs import replace

from rules.refusal import Refusal, quoted
from rules.sheet import Pool, Sheet
from rules.value import Value


class Health(Value, frozen=True):
    wounds: Pool | None = None

    @staticmethod
    def of(sheet: Sheet) -> "Health":
        return Health(sheet.wounds)

    def onto(self, sheet: Sheet) -> Sheet:
        return replace(sheet, wounds=self.wounds)

    @property
    def left(self) -> int | None:
        return None if self.wounds is None else self.wounds.left

    def healed(self, change: int) -> "Health":
        """After a signed change to Wounds, if they are known."""
        return replace(self, wounds=self.wounds and self.wounds.healed(change))

    def having(self, left: int) -> "Health":
        """With that many Wounds. Where none were known, that is all of them."""
        return replace(self, wounds=Pool(left, self.wounds.full if self.wounds else left))

    def resized(self, sheet: "Health") -> "Health":
        """With the full Wounds of this sheet, and as many lost as before."""
        if not (self.wounds and sheet.wounds):
            return replace(self, wounds=self.wounds or sheet.wounds)
        left = self.wounds.left and max(0, self.wounds.left + sheet.wounds.full - self.wounds.full)
        return replace(self, wounds=Pool(left, sheet.wounds.full))

    def shifted(self, before: "Health", after: "Health") -> "Health":
        """With the change from `before` to `after` made here too."""
        if self == before or not (self.wounds and before.wounds and after.wounds):
            return after
        resized = Pool(min(self.wounds.left, after.wounds.full), after.wounds.full)
        return replace(self, wounds=resized.healed(after.wounds.left - before.wounds.left))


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
