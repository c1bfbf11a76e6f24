"""Working out a blow from its rolls, and landing it in a fight."""

from collections.abc import Iterable

from rules.combat.battle import Battle
from rules.combat.blow import Blow, strayed, strike, wanted_dice
from rules.combat.dues import SideDue
from rules.combat.exchange import Exchange, fought
from rules.dice import Dice
from rules.health.consequences import with_critical_wound
from rules.health.health import Toll, toll
from rules.variants.ruleset import Ruleset


def outcome(
    rules: Ruleset, exchange: Exchange, squares: int, extras: dict[str, int], dice: Dice | None
) -> tuple[Blow, dict[str, int]]:
    """The blow, and its `extras` with any die that it lacked, if there are `dice` to draw it."""
    attack = strayed(rules, exchange.results[0]) if exchange.stray else exchange.results[0]
    if attack is None:
        return Blow(opposed=False), extras
    defence = exchange.results[1] if len(exchange.results) > 1 else None
    attacker, defender = exchange.stances
    if dice:
        extras = dict(extras)
        for name, sides in wanted_dice(rules, attacker, defender, attack, defence, squares).items():
            if name not in extras:
                extras[name] = dice(sides)
    return strike(rules, attacker, defender, attack, defence, squares, extras), extras


def landed(rules: Ruleset, battle: Battle, exchange: Exchange) -> tuple[Battle, Toll]:
    after = fought(rules, battle, exchange)
    harm, key = exchange.blow.harm, exchange.keys[exchange.blow.harmed]
    if harm is None or key not in battle.combatants:
        return after, Toll()
    return after, toll(battle.combatants[key].health, after.combatants[key].health, harm.wounds)


def with_critical_wounds(
    rules: Ruleset, battle: Battle, exchange: Exchange, left_due: Iterable[SideDue]
) -> Battle:
    for left in left_due:
        if left.due.kind == "critical":
            battle = with_critical_wound(rules, battle, exchange.keys[left.side])
    return battle
