"""Who is in melee with whom: those who have exchanged blows this round or the last."""

from rules.combat.battle import Battle
from rules.variants.ruleset import Ruleset


def engaged_with(battle: Battle, key: int) -> list[int]:
    """The foes, still on their feet, with whom this combatant is engaged."""
    if key not in battle.combatants:
        return []
    foes = []
    for other, round in battle.combatants[key].engaged.items():
        recent = round >= battle.round - 1
        if recent and other in battle.combatants and battle.combatants[other].stands:
            foes.append(other)
    return foes


def engage(battle: Battle, attacker: int, defender: int) -> Battle:
    for key, other in ((attacker, defender), (defender, attacker)):
        if combatant := battle.combatants.get(key):
            recent = {
                foe: round for foe, round in combatant.engaged.items() if round >= battle.round - 1
            }
            battle = battle.with_combatant(key, engaged=recent | {other: battle.round})
    return battle


def disengage(battle: Battle, key: int) -> Battle:
    for other, combatant in battle.combatants.items():
        if key in combatant.engaged:
            rest = {foe: round for foe, round in combatant.engaged.items() if foe != key}
            battle = battle.with_combatant(other, engaged=rest)
    return battle.with_combatant(key, engaged={})


def odds(rules: Ruleset, battle: Battle, attacker: int, defender: int) -> int:
    """How many to one the attacker's side is: those on the defender, to those on the attacker."""
    if rules.outnumbering != "counted" or not {attacker, defender} <= battle.combatants.keys():
        return 1
    side = battle.combatants[attacker].side
    allies = {key for key in engaged_with(battle, defender) if battle.combatants[key].side == side}
    ours = {attacker, *allies}
    if len(ours) == 1:
        return 1
    theirs = {defender, *engaged_with(battle, attacker)}
    return len(ours) // sum(battle.combatants[key].bulk for key in theirs)


def is_outnumbered(rules: Ruleset, battle: Battle, key: int) -> bool:
    return any(odds(rules, battle, foe, key) > 1 for foe in engaged_with(battle, key))
