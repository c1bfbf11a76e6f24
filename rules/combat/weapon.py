"""Weapons: their groups, damage ratings and qualities."""

import re

from rules.dice import tens
from rules.language.names import MAX_NAME, fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import marked
from rules.notation.signs import ascii_signs
from rules.value import Value
from rules.variants.ruleset import Ruleset

MELEE_GROUPS = (
    marked("Basic", "weapon group"),
    marked("Brawling", "weapon group"),
    marked("Cavalry", "weapon group"),
    marked("Fencing", "weapon group"),
    marked("Flail", "weapon group"),
    marked("Parry", "weapon group"),
    marked("Polearm", "weapon group"),
    marked("Two-Handed", "weapon group"),
)
RANGED_GROUPS = (
    marked("Blackpowder", "weapon group"),
    marked("Bow", "weapon group"),
    marked("Crossbow", "weapon group"),
    marked("Engineering", "weapon group"),
    marked("Entangling", "weapon group"),
    marked("Explosives", "weapon group"),
    marked("Sling", "weapon group"),
    marked("Throwing", "weapon group"),
)

MAX_RANGE = 9999
REACHES = (
    marked("Personal", "reach"),
    marked("Very Short", "reach"),
    marked("Short", "reach"),
    marked("Average", "reach"),
    marked("Long", "reach"),
    marked("Very Long", "reach"),
    marked("Massive", "reach"),
)

_DAMAGE = re.compile(
    r"\+?(?P<strength>sb)?(?P<number>(?(strength)[+-]|-?)[0-9]{1,2})?(?P<late>\+sb)?"
)
_RANGE = re.compile(
    r"(?:range:?)?(?:(?P<before>sb|strengthbonus)[x×*]?)?(?P<number>[0-9]{1,9})?"
    r"(?P<after>[x×*]sb)?(?:y|yds?|yards?|m)?\.?"
)


class Weapon(Value, frozen=True):
    """`damage` is added to Strength Bonus if `strength` is set. `skill` overrides the group's.

    `reach` is one of `REACHES`, and `range` is in yards. Either may be unknown. A `sized`
    weapon's damage is a printed total, which already includes its wielder's size and talents.
    """

    name: str
    damage: int
    strength: bool = False
    group: str = "Basic"
    ranged: bool = False
    qualities: tuple[str, ...] = ()
    skill: str = ""
    reach: str = ""
    range: int = 0
    two_handed: bool = False
    sized: bool = False

    @property
    def is_shield(self) -> bool:
        return any(quality.partition(" ")[0] == "Shield" for quality in self.qualities)

    @property
    def rating(self) -> str:
        return f"SB{self.damage:+}" if self.strength else f"{self.damage:+}"

    def power(self, strength: int | None) -> int:
        """The rating as a number. An unknown Strength adds nothing."""
        return self.damage + (tens(strength or 0) if self.strength else 0)


def shield(name: str, rating: int) -> Weapon:
    """A shield of which only the rating is known."""
    return Weapon(name, rating, True, qualities=(f"Shield {rating}", "Defensive", "Undamaging"))


def reach_named(text: str) -> str:
    """One of `REACHES`, however it is spelt or shortened, or nothing."""
    key = re.sub("^v(?!ery)", "very", fold(text[:MAX_NAME]).removeprefix("reach"))
    return next((reach for reach in REACHES if fold(reach) == key), "")


def yards(text: str, strength: int | None) -> int | None:
    """A range such as `50 yards` or `SBx3`, or None if it cannot be worked out."""
    match = _RANGE.fullmatch("".join(text[:MAX_NAME].casefold().split()))
    if not match or not any(match.groups()):
        return None
    bonus = tens(strength or 0) if match["before"] or match["after"] else 1
    distance = int(match["number"] or 1) * bonus
    return distance if 0 < distance <= MAX_RANGE else None


def reaches(rules: Ruleset, weapon: Weapon, squares: int) -> bool:
    if weapon.ranged or squares == 0:
        return True
    polearm = fold(weapon.group) == "polearm" and "quarterstaff" not in fold(weapon.name)
    return squares == 1 and polearm and rules.polearm_reach == "on"


def read_damage(text: str) -> tuple[int, bool]:
    """A rating such as `SB+4` or `+9`: its number, and whether Strength Bonus is added."""
    match = _DAMAGE.fullmatch(ascii_signs("".join(text.casefold().split())))
    if not match or not any(match.groups()) or (match["strength"] and match["late"]):
        raise Refusal(
            "{text} is not a damage rating. Type one like `SB+4` or `+9`.", text=quoted(text)
        )
    return int(match["number"] or 0), bool(match["strength"] or match["late"])
