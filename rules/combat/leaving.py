"""Leaving a melee: by Advantage, by a Dodge, or by fleeing."""

from collections.abc import Sequence

from rules.characters.sheet import Sheet
from rules.characters.talents import rank_in
from rules.combat import advantage, engagement
from rules.combat.battle import Battle
from rules.combat.size import steps_above
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_health
from rules.rolls.check import Result
from rules.rolls.opposed import contest
from rules.variants.ruleset import Ruleset

_SURROUNDED = 3


def price(
    rules: Ruleset, battle: Battle, key: int, sheet: Sheet, sizes: Sequence[str]
) -> int | None:
    """What it costs to walk away from foes of these sizes, or None if that takes a test."""
    if rules.combat == "fourth" and all(steps_above(sheet.size, size) > 0 for size in sizes):
        return 0
    if rules.momentum == "on":
        return 1 if advantage.can_pay(rules, battle, key, 1) else None
    own = battle.combatants[key].advantage
    best = max(battle.combatants[foe].advantage for foe in engagement.engaged_with(battle, key))
    keeps = rank_in(rules, sheet, "Relentless")
    if own > best or (own and keeps):
        return max(0, own - keeps)
    return None


def may_dodge_away(rules: Ruleset, battle: Battle, key: int) -> bool:
    return rules.combat == "fourth" or len(engagement.engaged_with(battle, key)) < _SURROUNDED


def meets_only_the_best(rules: Ruleset) -> bool:
    """Whether one foe opposes the Dodge for all, who then give it Disadvantage by their number."""
    return rules.combat == "fifth"


def winners(rules: Ruleset, dodge: Result, melees: Sequence[Result]) -> list[int | None]:
    """For each foe, 0 if the Dodge won, 1 if they did, and None for a draw."""
    return [contest(rules, [[dodge], [melee]]).winner for melee in melees]


def after_dodge(
    rules: Ruleset, battle: Battle, key: int, outcomes: dict[int, int | None]
) -> Battle:
    """`outcomes` has what `winners` gave, for each foe who rolled."""
    if all(winner == 0 for winner in outcomes.values()):
        for foe in outcomes:
            battle = advantage.lose(rules, battle, foe)
        battle = advantage.pooled(rules, advantage.gain(rules, battle, key), key, 1)
        return engagement.disengage(battle, key)
    for foe, winner in outcomes.items():
        if winner == 1:
            battle = advantage.after_win(rules, battle, foe, key, to_pool=False)
        elif winner == 0:
            battle = advantage.lose(rules, battle, foe)
    if 1 in outcomes.values():
        for foe in engagement.engaged_with(battle, key):
            battle = advantage.with_momentum(rules, battle, foe, True)
    return battle


def broken_by_flight(rules: Ruleset, sheet: Sheet, foes: int) -> int:
    """The fifth edition's, which is not tested. The fourth's comes of being hit."""
    if rules.combat != "fifth" or rank_in(rules, sheet, "Flee!"):
        return 0
    return foes


def fled(rules: Ruleset, battle: Battle, key: int, foes: Sequence[int], broken: int) -> Battle:
    for foe in foes:
        battle = advantage.with_momentum(rules, battle, foe, True)
    health = battle.combatants[key].health.changed(ConditionName.BROKEN, broken)
    return with_health(rules, engagement.disengage(battle, key), key, health)
