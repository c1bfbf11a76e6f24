"""What follows from a change to someone's health, whatever made it."""

from msgspec.structs import replace

from rules.combat import advantage
from rules.combat.battle import Battle
from rules.health import conditions
from rules.health.condition_names import FRENZY, ConditionName
from rules.health.fear import FEAR
from rules.health.health import Health
from rules.variants.ruleset import Ruleset


def with_health(rules: Ruleset, battle: Battle, key: int, health: Health) -> Battle:
    """The one way to change a combatant's health. Outside a fight they are alone in a `Battle`."""
    combatant = battle.get(key)
    if combatant is None or health == combatant.health:
        return battle
    before = combatant.health
    health = following(rules, before, health, combatant.toughness)
    rounds_down = 0 if health.left else combatant.rounds_down
    battle = battle.with_combatant(key, health=health, rounds_down=rounds_down)
    if combatant.held_by and not health.count(ConditionName.ENTANGLED):
        battle = battle.with_combatant(key, held_by=0, hold=0)
    wounded = _wounds_regained(before, health) < 0
    if wounded or conditions.gained(before.conditions, health.conditions):
        battle = advantage.lose(rules, battle, key)
        battle = advantage.with_momentum(rules, battle, key, False)
    return battle


def with_critical_wound(rules: Ruleset, battle: Battle, key: int) -> Battle:
    """It counts from the moment that it is dealt, however late its die is rolled."""
    combatant = battle.get(key)
    if combatant is None:
        return battle
    health = replace(
        combatant.health,
        critical_wounds=combatant.health.critical_wounds + 1,
        criticals_unrolled=combatant.health.criticals_unrolled + 1,
    )
    return with_health(rules, battle, key, health)


def following(rules: Ruleset, before: Health, now: Health, toughness: int | None = None) -> Health:
    """Health with all that its change brings. `toughness` is a bonus, if it is known."""
    if rules.combat == "fifth":
        regained = _wounds_regained(before, now)
        if regained > 0:
            now = now.changed(ConditionName.BLEEDING, -regained, rules)
        stunned = now.count(ConditionName.STUNNED)
        if (
            toughness is not None
            and stunned > toughness
            and stunned > before.count(ConditionName.STUNNED)
        ):
            now = now.changed(ConditionName.UNCONSCIOUS, 1)
    return settled(rules, before, now)


def settled(rules: Ruleset, before: Health, now: Health) -> Health:
    """Whoever reaches 0 Wounds falls. Whoever passed out there wakes once healed and staunched."""
    if now.left == 0 and before.left != 0 and rules.combat == "fourth":
        now = now.changed(ConditionName.PRONE, 1)
    passed_out = now.waking or (before.left == 0 and before.count(ConditionName.UNCONSCIOUS) > 0)
    waking = passed_out and bool(now.left) and now.count(ConditionName.UNCONSCIOUS) > 0
    if waking and not now.count(ConditionName.BLEEDING):
        now = now.changed(ConditionName.UNCONSCIOUS, -1, rules)
        waking = False
    if conditions.is_frenzied(now.conditions):
        now = _in_frenzy(rules, now)
    unrolled = min(now.criticals_unrolled, now.critical_wounds)
    return replace(now, waking=waking, criticals_unrolled=unrolled)


def _in_frenzy(rules: Ruleset, health: Health) -> Health:
    """Stunned or Unconscious ends it. While it lasts there is no Fear."""
    if health.count(ConditionName.STUNNED) or health.count(ConditionName.UNCONSCIOUS):
        return health.changed(FRENZY, -1, rules)
    return health.changed(FEAR, -health.count(FEAR), rules)


def _wounds_regained(before: Health, now: Health) -> int:
    """Below 0 if Wounds were lost. Those that come or go with a new full number are neither."""
    if before.wounds is None or now.wounds is None:
        return 0
    change = now.wounds.left - before.wounds.left
    resized = now.wounds.full - before.wounds.full
    if change > 0:
        return max(0, change - max(0, resized))
    return min(0, change - min(0, resized))
