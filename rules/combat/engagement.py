"""Who is in melee with whom: those who have exchanged blows this round or the last."""

from rules.combat.battle import Battle
from rules.health.condition_names import ConditionName
from rules.variants.ruleset import Ruleset


def engaged_with(battle: Battle, key: int) -> list[int]:
    """The foes, still on their feet, with whom this combatant is engaged."""
    one = battle.combatants.get(key)
    return [
        other
        for other, round in (one.engaged.items() if one else ())
        if round >= battle.round - 1
        and other in battle.combatants
        and not (
            battle.is_out(other) or battle.combatants[other].health.count(ConditionName.UNCONSCIOUS)
        )
    ]


def engage(battle: Battle, attacker: int, defender: int) -> Battle:
    for key, other in ((attacker, defender), (defender, attacker)):
        if one := battle.combatants.get(key):
            recent = {k: round for k, round in one.engaged.items() if round >= battle.round - 1}
            battle = battle.with_combatant(key, engaged=recent | {other: battle.round})
    return battle


def odds(rules: Ruleset, battle: Battle, attacker: int, defender: int) -> int:
    """How many to one the attacker's side is: those on the defender, to those on the attacker."""
    if rules.outnumbering != "counted" or not {attacker, defender} <= battle.combatants.keys():
        return 1
    side = battle.combatants[attacker].side
    allies = {key for key in engaged_with(battle, defender) if battle.combatants[key].side == side}
    ours, theirs = {attacker, *allies}, {defender, *engaged_with(battle, attacker)}
    return len(ours) // sum(battle.combatants[key].bulk for key in theirs) if len(ours) > 1 else 1


def is_outnumbered(rules: Ruleset, battle: Battle, key: int) -> bool:
    return any(odds(rules, battle, foe, key) > 1 for foe in engaged_with(battle, key))
