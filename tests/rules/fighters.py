"""Sheets and blows for the tests of combat's rules."""

from rules.characters.sheet import LOCATIONS, Ability, Condition, Layer, Pool, Sheet, Skill
from rules.combat import defence
from rules.combat.blow import stance, strike
from rules.combat.exchange import Exchange
from rules.combat.weapon import Weapon
from rules.notation.field import ATTACK, Field, read_field
from rules.rolls.check import judge
from rules.rolls.request import request
from rules.rolls.side import Side


def fighter(*qualities, bow=False, reach="", shield=0, size="", talents=None, layer=None, **held):
    """Every skill is 50 and every bonus 3, with 10 Wounds, armour 2 and a weapon of 8."""
    group = "Bow" if bow else "Basic"
    weapons = [Weapon("Arm", 8, False, group, bow, qualities, reach=reach, range=50 * bow)]
    weapons += [Weapon("Shield", 2, qualities=(f"Shield {shield}",))] * bool(shield)
    armour = dict.fromkeys(LOCATIONS, 2)
    return Sheet(
        characteristics=dict.fromkeys(["WS", "BS", "S", "T", "I", "Ag", "WP"], 35),
        skills=tuple(Skill(name, 50) for name in ("Melee (Basic)", "Ranged (Bow)", "Dodge")),
        wounds=Pool(10, 10),
        weapons=tuple(weapons),
        armour=armour,
        layers=(Layer(armour, *layer),) if layer else (),
        size=size,
        talents=tuple(Ability(name, rank) for name, rank in (talents or {}).items()),
        conditions=tuple(Condition(name, count) for name, count in held.items()),
    )


def asked(rules, attacker, defender=None, words=""):
    defender = defender or fighter()
    own, other = Side(attacker, "attack", attacker.weapons[0]), defender.weapons[0]
    return request(rules, own, read_field(rules, words, ATTACK), Side(defender, "test", other))


def exchanged(
    rules, die, answer=None, attacker=None, defender=None, words="", how="parry", extras=None
):
    """One blow, which is unopposed unless it has an `answer`: the defender's die."""
    attacker, defender = attacker or fighter(), defender or fighter()
    results = [judge(rules, asked(rules, attacker, defender, words).checks()[0], die)]
    side, guarding = defence.defender(defender, how, creature=False), None
    if answer:
        foe = Side(attacker, "attack", attacker.weapons[0])
        guarding = request(rules, side, Field(()), foe, opposed=True)
        results.append(judge(rules, guarding.checks()[0], answer))
    stances = stance(attacker, attacker.weapons[0]), defence.guard(rules, side, guarding)
    blow = strike(rules, *stances, results[0], results[1] if answer else None, 0, extras or {})
    return Exchange((1, 2), stances, tuple(results), blow)
