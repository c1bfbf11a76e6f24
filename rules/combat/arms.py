"""What someone has in hand: the weapon to parry with, a shield, or nothing at all."""

from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
from rules.names import fold
from rules.sheet import Sheet
from rules.text import marked

UNARMED = Weapon(
    marked("Unarmed"), 0, True, "Brawling", qualities=("Undamaging",), reach="Personal"
)
UNARMED_WORDS = ("unarmed", "fist", "fists", "punch")


def is_shield(weapon: Weapon) -> bool:
    return "Shield" in rated(weapon.qualities)


def parrying_weapon(sheet: Sheet) -> Weapon | None:
    """The first melee weapon, and a shield only if there is no other."""
    return min((one for one in sheet.weapons if not one.ranged), key=is_shield, default=None)


def shield_of(sheet: Sheet) -> Weapon | None:
    return next(filter(is_shield, sheet.weapons), None)


def shield_points(sheet: Sheet, shield: Weapon | None) -> int:
    points = rated(shield.qualities).get("Shield", 0) if shield else 0
    return max(0, points - sheet.armour_lost.get("shield", 0))


def in_other_hand(sheet: Sheet, weapon: Weapon | None) -> Weapon | None:
    """The shield beside a weapon, or the weapon beside a shield, unless one takes both hands."""
    main = weapon if weapon and not is_shield(weapon) else parrying_weapon(sheet)
    if main and (main.two_handed or fold(main.group) in ("twohanded", "polearm")):
        return None
    other = main if weapon and is_shield(weapon) else shield_of(sheet)
    return None if other == weapon else other
