"""What is known about a character."""

from rules.combat.weapon import Weapon
from rules.text import marked
from rules.value import Value

MAX_VALUE = 200
MAX_WOUNDS = 9999
MAX_FORTUNE = 99
MAX_ARMOUR = 99
MAX_SKILLS = 500
MAX_WEAPONS = 50

CHARACTERISTICS = {
    marked("WS"): marked("Weapon Skill"),
    marked("BS"): marked("Ballistic Skill"),
    marked("S"): marked("Strength"),
    marked("T"): marked("Toughness"),
    marked("I"): marked("Initiative"),
    marked("Ag"): marked("Agility"),
    marked("Dex"): marked("Dexterity"),
    marked("Int"): marked("Intelligence"),
    marked("WP"): marked("Willpower"),
    marked("Fel"): marked("Fellowship"),
}
LOCATIONS = (
    marked("head"),
    marked("left arm"),
    marked("right arm"),
    marked("body"),
    marked("left leg"),
    marked("right leg"),
)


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

    @property
    def named(self) -> tuple[Skill | Weapon, ...]:
        """Its weapons, then its skills."""
        return *self.weapons, *self.skills
