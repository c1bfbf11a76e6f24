"""The attack with a second weapon."""

from rules.characters import talents
from rules.characters.sheet import Sheet
from rules.combat.arms import UNARMED, takes_both_hands
from rules.combat.blow import Blow
from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
from rules.dice import swapped
from rules.language.names import fold
from rules.rolls.check import Result
from rules.value import Value
from rules.variants.ruleset import Ruleset

DUAL_WIELDER = "Dual Wielder"


class Second(Value, frozen=True):
    """The weapon in the other hand, and the Momentum that its attack would cost."""

    weapon: Weapon
    cost: int = 0


def beside(rules: Ruleset, sheet: Sheet, first: Weapon) -> Second | None:
    """Of several, a melee weapon comes before a Pistol, and a shield last."""
    trained = talents.rank_of(sheet, DUAL_WIELDER) > 0
    if not (trained or rules.combat == "fifth") or not _fits_one_hand(first):
        return None
    others = [weapon for weapon in sheet.weapons if weapon != first and _fits_one_hand(weapon)]
    if not others:
        return None
    best = min(others, key=lambda weapon: (weapon.is_shield, weapon.ranged))
    return Second(best, 0 if trained else 1)


def is_earned(rules: Ruleset, first: Blow) -> bool:
    """The fourth edition's takes a hit."""
    return rules.combat == "fifth" or _hit(first)


def shares_a_roll(rules: Ruleset) -> bool:
    """Whether the two blows are one Action, with one die and one point of Advantage to win."""
    return rules.combat == "fourth"


def die_after(first: Result, table_die: int) -> int:
    """The first roll reversed. After a Critical it is the table's die, or 0 for a fresh one."""
    return table_die if first.critical else swapped(first.roll)


def is_unopposed(rules: Ruleset, first: Blow, weapon: Weapon) -> bool:
    parries = fold(weapon.group) == "parry" or "Parry" in rated(weapon.qualities)
    return rules.combat == "fifth" and _hit(first) and parries


def _hit(blow: Blow) -> bool:
    return blow.hit is not None and blow.hit.striker == "attacker"


def _fits_one_hand(weapon: Weapon) -> bool:
    return not (weapon == UNARMED or takes_both_hands(weapon) or talents.attack_named(weapon.name))
