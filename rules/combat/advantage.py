"""How Advantage comes and goes in a fight."""

from msgspec.structs import replace

from rules.combat.battle import Battle, Combatant
from rules.combat.health import Health
from rules.modifiers import Modifier
from rules.request import RollRequest
from rules.ruleset import Ruleset
from rules.text import marked


def most(rules: Ruleset) -> int:
    return 10 if is_counted(rules) else 1


def is_counted(rules: Ruleset) -> bool:
    """Whether play moves it. Flat Advantage is given and taken by hand."""
    return rules.advantage == "points"


def gain(rules: Ruleset, battle: Battle, key: int) -> Battle:
    if not is_counted(rules) or key not in battle.combatants:
        return battle
    points = min(battle.combatants[key].advantage + 1, most(rules))
    return battle.having(key, advantage=points, gained=True)


def lose(rules: Ruleset, battle: Battle, key: int) -> Battle:
    return battle.having(key, advantage=0) if is_counted(rules) else battle


def with_health(rules: Ruleset, battle: Battle, key: int, health: Health) -> Battle:
    """Whoever loses Wounds loses their Advantage too."""
    if (old := battle.get(key)) is None:
        return battle
    battle, before, after = battle.having(key, health=health), old.health.wounds, health.wounds
    hurt = before and after and after.left < before.left and after.full >= before.full
    return lose(rules, battle, key) if hurt else battle


def after_round(rules: Ruleset, one: Combatant) -> int:
    return max(0, one.advantage - (is_counted(rules) and not one.gained))


def tracked(asked: RollRequest, battle: Battle, key: int) -> RollRequest:
    """The request with the Advantage that the tracker gives this combatant now."""
    modifiers = [one for one in asked.modifiers if not one.tracked]
    if (one := battle.combatants.get(key)) and one.advantage:
        modifiers.append(Modifier(marked("Advantage"), one.advantage, "advantage", tracked=True))
    return replace(asked, modifiers=tuple(modifiers))
