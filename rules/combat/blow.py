"""One attack: who wins, where it lands and what it costs."""

from typing import Literal

from rules.check import Reason, Result
from rules.combat.weapon import Weapon, reaches
from rules.dice import swapped, tens, units
from rules.opposed import contest
from rules.ruleset import Ruleset
from rules.sheet import LOCATIONS, Sheet
from rules.value import Value

Role = Literal["attacker", "defender"]

_HIGHEST_ROLL = (9, 24, 44, 79, 89, 100)


class Stance(Value, frozen=True):
    """What a blow needs to know of one side. Whatever is missing is unknown."""

    weapon: Weapon | None = None
    strength: int | None = None
    toughness: int | None = None
    armour: dict[str, int] = {}


class Hit(Value, frozen=True):
    """`working` adds up to the damage. `toughness` is a bonus; it and `armour` may be unknown."""

    striker: Role
    location: str
    working: tuple[Reason, ...]
    toughness: int | None
    armour: int | None
    wounds: int
    unknown: tuple[str, ...]

    @property
    def damage(self) -> int:
        return sum(amount for amount, _ in self.working)


class Blow(Value, frozen=True):
    """An unopposed miss and a draw have no winner."""

    opposed: bool
    winner: Role | None = None
    margin: int = 0
    hit: Hit | None = None


def stance(sheet: Sheet, weapon: Weapon | None) -> Stance:
    known = sheet.characteristics
    return Stance(weapon, known.get("S"), known.get("T"), sheet.armour)


def parrying_weapon(sheet: Sheet) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if not weapon.ranged), None)


def location(roll: int) -> str:
    reversal = swapped(roll)
    return next(name for name, top in zip(LOCATIONS, _HIGHEST_ROLL, strict=True) if reversal <= top)


def strike(
    rules: Ruleset,
    attacker: Stance,
    defender: Stance,
    attack: Result,
    defence: Result | None,
    squares: int = 0,
) -> Blow:
    """Settle an attack. The defender's stance has a weapon only if they parried."""
    if defence is None:
        if not attack.success:
            return Blow(opposed=False)
        hit = _hit("attacker", attacker, defender, attack.roll, attack.level)
        return Blow(False, "attacker", attack.level, hit)
    fought = contest(rules, [[attack], [defence]])
    if fought.winner is None:
        return Blow(opposed=True)
    if fought.winner == 0:
        hit = _hit("attacker", attacker, defender, attack.roll, fought.margin)
        return Blow(True, "attacker", fought.margin, hit)
    strikes_back = (
        rules.melee_damage == "winner"
        and defender.weapon is not None
        and reaches(rules, defender.weapon, squares)
    )
    hit = (
        _hit("defender", defender, attacker, defence.roll, fought.margin) if strikes_back else None
    )
    return Blow(True, "defender", fought.margin, hit)


def _hit(role: Role, striker: Stance, struck: Stance, roll: int, margin: int) -> Hit | None:
    weapon = striker.weapon
    if weapon is None:
        return None
    qualities = weapon.applied
    damaging = "damaging" in qualities and units(roll) > margin
    working = [
        (weapon.power(striker.strength), weapon.rating if weapon.strength else "weapon"),
        (units(roll), "Damaging") if damaging else (margin, "margin"),
    ]
    if "impact" in qualities:
        working.append((units(roll), "Impact"))

    where = location(roll)
    undamaging = "undamaging" in qualities
    toughness = None if struck.toughness is None else tens(struck.toughness)
    armour = struck.armour.get(where, 0) * (2 if undamaging else 1) if struck.armour else None
    through = sum(amount for amount, _ in working) - (toughness or 0) - (armour or 0)
    missing = {
        "Strength": weapon.strength and striker.strength is None,
        "Toughness": toughness is None,
        "armour": armour is None,
    }
    unknown = tuple(name for name, is_missing in missing.items() if is_missing)
    wounds = max(through, 0 if undamaging else 1)
    return Hit(role, where, tuple(working), toughness, armour, wounds, unknown)
