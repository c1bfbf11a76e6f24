"""One attack: who wins, where it lands and what it costs."""

from typing import Literal

from rules.check import Result
from rules.combat import advantage, turns
from rules.combat.battle import Battle
from rules.combat.weapon import Weapon, reaches
from rules.dice import swapped, tens, units
from rules.modifiers import Reason, reasons, source_of, total
from rules.opposed import contest
from rules.refusal import Refusal, quoted
from rules.ruleset import Ruleset
from rules.sheet import LOCATIONS, Sheet
from rules.text import Text, joined, marked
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
    on_skill: bool = False


def stance(sheet: Sheet, weapon: Weapon | None) -> Stance:
    known = sheet.characteristics
    return Stance(weapon, known.get("S"), known.get("T"), sheet.armour)


def require_reach(rules: Ruleset, weapon: Weapon, squares: int) -> None:
    if squares < 0:
        raise Refusal("A range is a number of squares, from 0 for base contact.")
    if not reaches(rules, weapon, squares):
        cause = Text("{weapon} cannot reach range {n}.", weapon=quoted(weapon.name), n=squares)
        reach = (
            Text("Only a weapon saved with the `group` Polearm, and not a Quarterstaff, reaches 1.")
            if rules.polearm_reach == "on"
            else Text("With the variant `polearm-reach` off, every melee weapon needs range 0.")
        )
        raise Refusal(joined(" ", [cause, reach]))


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
        hit = _hit("attacker", attacker, defender, attack, attack.level)
        return Blow(False, "attacker", attack.level, hit)
    fought = contest(rules, [[attack], [defence]])
    if fought.winner is None:
        return Blow(opposed=True)
    if fought.winner == 0:
        hit = _hit("attacker", attacker, defender, attack, fought.margin)
        return Blow(True, "attacker", fought.margin, hit, fought.on_skill)
    strikes_back = (
        rules.melee_damage == "winner"
        and defender.weapon is not None
        and reaches(rules, defender.weapon, squares)
    )
    hit = _hit("defender", defender, attacker, defence, fought.margin) if strikes_back else None
    return Blow(True, "defender", fought.margin, hit, fought.on_skill)


def exchange(rules: Ruleset, battle: Battle, attacker: int, defender: int, blow: Blow) -> Battle:
    """The fight after a blow."""
    battle = turns.begun(battle)
    if blow.winner is None:
        return battle
    winner, loser = (attacker, defender) if blow.winner == "attacker" else (defender, attacker)
    wounds = blow.hit.wounds if blow.hit else 0
    if struck := battle.combatants.get(loser):
        battle = battle.having(loser, health=struck.health.healed(-wounds))
    if blow.opposed or wounds:
        battle = advantage.lose(rules, advantage.gain(rules, battle, winner), loser)
    return battle


def _hit(role: Role, striker: Stance, struck: Stance, result: Result, margin: int) -> Hit | None:
    weapon, modifiers, die = striker.weapon, result.check.modifiers, units(result.roll)
    if weapon is None:
        return None
    damaging, impact = source_of(modifiers, "units for margin"), source_of(modifiers, "units added")
    working = [
        (weapon.power(striker.strength), weapon.rating if weapon.strength else marked("weapon")),
        (die, damaging) if damaging and die > margin else (margin, marked("margin")),
        *([(die, impact)] if impact else []),
        *reasons(modifiers, "damage"),
    ]
    where, blunt = location(result.roll), source_of(modifiers, "armour twice")
    toughness = None if struck.toughness is None else tens(struck.toughness)
    armour = struck.armour.get(where, 0) * (2 if blunt else 1) if struck.armour else None
    soak = (toughness or 0) + (armour or 0) + total(modifiers, "soak")
    missing = {
        marked("Strength"): weapon.strength and striker.strength is None,
        marked("Toughness"): toughness is None,
        marked("armour"): armour is None,
    }
    unknown = tuple(name for name, is_missing in missing.items() if is_missing)
    wounds = max(sum(amount for amount, _ in working) - soak, 0 if blunt else 1)
    return Hit(role, where, tuple(working), toughness, armour, wounds, unknown)
