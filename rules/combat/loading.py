"""Weapons that have to be reloaded."""

from collections.abc import Iterable

from rules.combat.battle import Battle
from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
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


def emptied(battle: Battle, key: int, weapons: Iterable[Weapon]) -> Weapon | None:
    """The first of these that has been fired, and takes reloading."""
    shots = battle.combatants[key].fired
    return next((one for one in weapons if one.name in shots and levels_needed(one)), None)


def takes_a_test(rules: Ruleset) -> bool:
    """Otherwise Reload N is N Actions."""
    return rules.combat == "fourth"


def reloaded(battle: Battle, key: int, weapon: Weapon, gained: int) -> tuple[Battle, int]:
    """The fight after one Action of reloading, and the levels gathered so far."""
    if (combatant := battle.get(key)) is None:
        return battle, 0
    levels = max(0, combatant.loading.get(weapon.name, 0) + gained)
    if levels < levels_needed(weapon):
        return battle.with_combatant(key, loading={weapon.name: levels}), levels
    others = {name: shots for name, shots in combatant.fired.items() if name != weapon.name}
    return battle.with_combatant(key, fired=others, loading={}), levels
