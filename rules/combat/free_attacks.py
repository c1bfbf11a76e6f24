"""The attacks that someone may make on their turn besides their Action, and what each costs."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.characters import talents
from rules.characters.ability_rules import Grant
from rules.characters.sheet import Sheet
from rules.combat import advantage, turns
from rules.combat.arms import melee_weapon
from rules.combat.battle import Battle
from rules.combat.size import steps_above
from rules.combat.weapon import Weapon
from rules.health import conditions
from rules.health.condition_names import FRENZY
from rules.language.text import marked
from rules.variants.ruleset import Ruleset

STOMP = Weapon(marked("Stomp"), 0, True, "Brawling")


class FreeAttack(NamedTuple):
    """`source` is what allows it. One with no `weapon` is a power, whose effect is the GM's."""

    source: str
    weapon: Weapon | None
    cost: int = 0
    takes_move: bool = False
    takes_action: bool = False


def available(rules: Ruleset, battle: Battle, key: int, sheet: Sheet) -> list[FreeAttack]:
    """Those that this combatant has not used this round, and can pay for."""
    combatant = battle.combatants[key]
    found = []
    for source, weapon, grant in _granted(rules, sheet, combatant.weapon):
        used = source in combatant.deeds and not grant.repeats
        too_soon = grant.after and grant.after not in combatant.deeds
        if used or too_soon or (grant.takes_action and turns.has_acted(battle, key)):
            continue
        cost = advantage.price(rules, grant.cost)
        if not advantage.can_pay(rules, battle, key, cost):
            continue
        if grant.takes_all:
            cost = advantage.held(rules, battle, key)
        found.append(FreeAttack(source, weapon, cost, grant.takes_move, grant.takes_action))
    return found


def with_own_weapon(
    rules: Ruleset, battle: Battle, key: int, sheet: Sheet, weapon: Weapon
) -> FreeAttack | None:
    """What an attack with a creature's Bite or the like, or in Frenzy, is once the Action is spent.

    Breath and the like are never the Action, if they can be paid for.
    """
    own = talents.attack_named(weapon.name)
    has_acted = turns.has_acted(battle, key)
    if own is None and has_acted and not weapon.ranged and conditions.is_frenzied(sheet.conditions):
        theirs = available(rules, battle, key, sheet)
        return next(
            (free._replace(weapon=weapon) for free in theirs if free.source == FRENZY), None
        )
    if own is None or not (weapon.ranged or has_acted):
        return None
    theirs = available(rules, battle, key, sheet)
    return next((free for free in theirs if (free.source, free.weapon) == (own.name, weapon)), None)


def _granted(
    rules: Ruleset, sheet: Sheet, last_weapon: str
) -> Iterator[tuple[str, Weapon | None, Grant]]:
    for weapon in sheet.weapons:
        if own := talents.attack_named(weapon.name):
            yield from ((own.name, weapon, grant) for grant in own.editions[rules.combat].grants)
    if steps_above(sheet.size, "Average") > 0:
        yield STOMP.name, STOMP, Grant(1)
    if conditions.is_frenzied(sheet.conditions):
        yield FRENZY, melee_weapon(sheet, last_weapon), Grant(0)
    for source, grant in talents.grants(rules, sheet):
        yield source, None if grant.power else melee_weapon(sheet, last_weapon), grant
