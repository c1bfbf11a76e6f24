"""Working out a blow from its rolls, and landing it in a fight."""

from collections.abc import Iterable

from rules.combat.battle import Battle
from rules.combat.blow import Blow, strayed, strike, wanted_dice
from rules.combat.dues import SideDue
from rules.combat.engagement import engaged_with
from rules.combat.exchange import Exchange, fought
from rules.dice import Dice
from rules.health.consequences import with_critical_wound
from rules.health.health import Toll, toll
from rules.rolls.check import Result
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


def hit_by_stray_shot(
    rules: Ruleset, battle: Battle, shooter: int, target: int, shot: Result, dice: Dice
) -> int | None:
    """A shot that missed only for being into melee hits another of those in it, at random.

    The result is None if it did not stray, or if the fight knows of nobody else in that melee.
    """
    if not strayed(rules, shot):
        return None
    others = [key for key in engaged_with(battle, target) if key != shooter]
    if not others:
        return None
    if len(others) == 1:
        return others[0]
    return others[dice(len(others)) - 1]


def landed(rules: Ruleset, battle: Battle, exchange: Exchange) -> tuple[Battle, Toll]:
    after = fought(rules, battle, exchange)
    harm = exchange.blow.harm
    key = exchange.keys[exchange.blow.harmed]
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
