"""What is known about a character."""

from collections.abc import Iterable
from typing import TypeVar

from rules.combat.weapon import Weapon
from rules.names import fold
from rules.refusal import Refusal
from rules.value import Value

MAX_VALUE = 200
MAX_WOUNDS = 9999
MAX_FORTUNE = 99
MAX_ARMOUR = 99
MAX_SKILLS = 500
MAX_WEAPONS = 50

CHARACTERISTICS = {
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "I": "Initiative",
    "Ag": "Agility",
    "Dex": "Dexterity",
    "Int": "Intelligence",
    "WP": "Willpower",
    "Fel": "Fellowship",
}
LOCATIONS = ("head", "left arm", "right arm", "body", "left leg", "right leg")


class Skill(Value, frozen=True):
    """`alias` is the English name of a translated skill, where its file gave one."""

    name: str
    value: int
    characteristic: str = ""
    alias: str = ""


class Pool(Value, frozen=True):
    """Points that are spent and come back: Wounds or Fortune."""

    left: int
    full: int

    def healed(self, change: int) -> "Pool":
        """After a signed change, which stops at 0 and at full."""
        return Pool(max(0, min(self.left + change, max(self.full, self.left))), self.full)


class Sheet(Value, frozen=True):
    """Anything may be missing, and what is missing is unknown, not zero.

    `characteristics` has the keys of `CHARACTERISTICS`, and `armour` those of `LOCATIONS`. Once
    any location's armour is known, the others have none.
    """

    characteristics: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    wounds: Pool | None = None
    fortune: Pool | None = None
    weapons: tuple[Weapon, ...] = ()
    armour: dict[str, int] = {}

    def updated(self, new: "Sheet") -> "Sheet":
        """This sheet with `new` written over it. Points already spent stay spent."""
        sheet = Sheet(
            self.characteristics | new.characteristics,
            _by_name(self.skills, new.skills),
            _resized(self.wounds, new.wounds),
            _resized(self.fortune, new.fortune),
            _by_name(self.weapons, new.weapons),
            self.armour | new.armour,
        )
        if len(sheet.skills) > MAX_SKILLS:
            raise Refusal(f"A character can have {MAX_SKILLS} skills, not {len(sheet.skills)}.")
        if len(sheet.weapons) > MAX_WEAPONS:
            raise Refusal(f"A character can have {MAX_WEAPONS} weapons, not {len(sheet.weapons)}.")
        return sheet


Named = TypeVar("Named", bound=Skill | Weapon)


def _by_name(old: Iterable[Named], new: Iterable[Named]) -> tuple[Named, ...]:
    return tuple({fold(entry.name): entry for entry in (*old, *new)}.values())


def _resized(old: Pool | None, new: Pool | None) -> Pool | None:
    if old is None or new is None:
        return new or old
    return Pool(new.full if old.left == old.full else min(old.left, new.full), new.full)
