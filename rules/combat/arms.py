"""What someone has in hand: the weapon to parry with, a shield, or nothing at all."""

from collections.abc import Iterable

from rules.characters.sheet import Sheet
from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
from rules.language.names import fold
from rules.language.text import marked

UNARMED = Weapon(
    marked("Unarmed"), 0, True, "Brawling", qualities=("Undamaging",), reach="Personal"
)
UNARMED_WORDS = ("unarmed", "fist", "fists", "punch")


def usual_weapon(weapons: Iterable[Weapon]) -> Weapon | None:
    """The first, and a shield only if there is no other."""
    return min(weapons, key=lambda weapon: weapon.is_shield, default=None)


def parrying_weapon(sheet: Sheet) -> Weapon | None:
    return usual_weapon(weapon for weapon in sheet.weapons if not weapon.ranged)


def weapon_in_hand(sheet: Sheet, last: str) -> Weapon:
    """The one named `last`, if the sheet still has it, or else the usual one."""
    named = (weapon for weapon in (*sheet.weapons, UNARMED) if weapon.name == last)
    return next(named, None) or usual_weapon(sheet.weapons) or UNARMED


def melee_weapon(sheet: Sheet, last: str) -> Weapon:
    """As `weapon_in_hand`, for a blow that cannot be a shot."""
    weapon = weapon_in_hand(sheet, last)
    if weapon.ranged:
        return parrying_weapon(sheet) or UNARMED
    return weapon


def takes_both_hands(weapon: Weapon) -> bool:
    if weapon.ranged:
        return "Pistol" not in rated(weapon.qualities) and fold(weapon.group) != "throwing"
    return weapon.two_handed or fold(weapon.group) in ("twohanded", "polearm")


def shield_of(sheet: Sheet) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if weapon.is_shield), None)


def shield_points(sheet: Sheet, shield: Weapon | None) -> int:
    points = rated(shield.qualities).get("Shield", 0) if shield else 0
    return max(0, points - sheet.armour_lost.get("shield", 0))


def in_other_hand(sheet: Sheet, weapon: Weapon | None) -> Weapon | None:
    """The shield beside a weapon, or the weapon beside a shield, unless one takes both hands."""
    main = weapon if weapon and not weapon.is_shield else parrying_weapon(sheet)
    if main and not main.ranged and takes_both_hands(main):
        return None
    other = main if weapon and weapon.is_shield else shield_of(sheet)
    return None if other == weapon else other
