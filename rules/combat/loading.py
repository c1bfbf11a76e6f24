"""Weapons that have to be reloaded."""

from rules.combat.battle import Battle
from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
from rules.rolls.check import Outcome
from rules.rolls.extended import gain
from rules.variants.ruleset import Ruleset


def levels_needed(weapon: Weapon) -> int:
    return rated(weapon.qualities).get("Reload", 0)


def is_empty(battle: Battle, key: int, weapon: Weapon) -> bool:
    combatant = battle.get(key)
    shots = rated(weapon.qualities).get("Repeater", 1)
    return bool(combatant and combatant.fired.get(weapon.name, 0) >= shots)


def fired(battle: Battle, key: int, weapon: Weapon) -> Battle:
    if not levels_needed(weapon):
        return battle
    shots = battle.combatants[key].fired
    return battle.with_combatant(
        key, fired=shots | {weapon.name: shots.get(weapon.name, 0) + 1}, loading={}
    )


def reloaded(
    rules: Ruleset, battle: Battle, key: int, weapon: Weapon, roll: Outcome
) -> tuple[Battle, int]:
    """The fight after one roll to reload, and the levels gathered so far."""
    if (combatant := battle.get(key)) is None:
        return battle, 0
    levels = max(0, combatant.loading.get(weapon.name, 0) + gain(rules, roll))
    if levels < levels_needed(weapon):
        return battle.with_combatant(key, loading={weapon.name: levels}), levels
    others = {name: shots for name, shots in combatant.fired.items() if name != weapon.name}
    return battle.with_combatant(key, fired=others, loading={}), levels
