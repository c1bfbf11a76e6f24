import pytest

from rules.characters.sheet import Pool, Sheet
from rules.combat import turns as turn_rules
from rules.combat.battle import Battle, Combatant
from rules.combat.blow import Blow, Hit, Stance, location, strike
from rules.combat.events import Joined
from rules.combat.exchange import Exchange, fought
from rules.combat.qualities import read_qualities
from rules.combat.weapon import Weapon, reaches, read_damage
from rules.health.health import Health
from rules.language.refusal import Refusal
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls.check import judge
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.rolls.terms import Check
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, WFRP4E

TARGET = Stance(toughness=34, armour={"body": 2})


def wielding(weapon, action="attack", skill=50):
    typed = Field((Part("", skill),))
    return request(WFRP4E, Side(Sheet(), action, weapon), typed).checks()[0]


def next_turn(rules, state):
    following = turn_rules.next_in_round(state) or turn_rules.first_of_next_round(rules, state)
    return turn_rules.move_to(rules, state, following)


def exchange(rules, state, attacker, defender, blow):
    plain = judge(rules, Check(50), 41)
    stances = Stance(), Stance()
    return fought(rules, state, Exchange((attacker, defender), stances, (plain, plain), blow))


def left(wounds):
    return Health(Pool(wounds, 10))


def wounds(die, *qualities, damage=4, target=TARGET):
    """An unopposed blow by the book, at skill 50, from Strength 38."""
    weapon = Weapon("Thing", damage, strength=True, qualities=qualities)
    attack = judge(WFRP4E, wielding(weapon), die)
    return strike(WFRP4E, Stance(weapon, 38), target, attack, None).hit.wounds


@pytest.mark.parametrize(
    ("roll", "where"),
    [
        (30, "head"), (90, "head"), (1, "left arm"), (42, "left arm"), (52, "right arm"),
        (44, "right arm"), (54, "body"), (16, "body"), (97, "body"), (8, "left leg"),
        (98, "left leg"), (9, "right leg"), (100, "right leg"),
    ],
)  # fmt: skip
def test_location_is_the_roll_reversed(roll, where):
    assert location(roll) == where


def test_damage_and_qualities():
    assert wounds(16) == 3 + 4 + 4 - 3 - 2
    assert wounds(30) == 3 + 4 + 2 - 3
    assert wounds(16, "Damaging") == 3 + 4 + 6 - 3 - 2
    assert wounds(12, "Damaging") == 3 + 4 + 4 - 3
    assert wounds(30, "Damaging") == 3 + 4 + 10 - 3
    assert wounds(16, "Impact") == 3 + 4 + 4 + 6 - 3 - 2
    assert wounds(16, "Undamaging") == 3 + 4 + 4 - 3 - 4
    assert wounds(46, damage=0) == 1
    assert wounds(46, "Undamaging", damage=0) == 0
    assert wounds(16, target=Stance()) == 3 + 4 + 4


@pytest.mark.parametrize(
    ("quality", "die", "expected"),
    [
        ("impale", 30, (50, 2, True, False)),
        ("impale", 60, (50, -1, False, False)),
        ("dangerous", 69, (50, -1, False, True)),
        ("dangerous", 92, (50, -4, False, True)),
        ("dangerous", 29, (50, 3, False, False)),
        ("precise", 31, (50, 3, False, False)),
        ("precise", 61, (50, -1, False, False)),
        ("imprecise", 61, (50, -2, False, False)),
        ("accurate", 58, (60, 1, False, False)),
        ("defensive", 61, (50, 0, False, False)),
    ],
)
def test_qualities_that_bear_on_the_roll(quality, die, expected):
    action = "parry" if quality == "defensive" else "attack"
    result = judge(WFRP4E, wielding(Weapon("Thing", 4, qualities=(quality,)), action), die)
    assert (result.target, result.level, result.critical, result.fumble) == expected


def test_a_parry_strikes_back_only_if_it_can_reach():
    rules = HIGH_ROLL.varied({"melee-damage": "winner"})
    spear, sword = Stance(Weapon("Spear", 7, group="Polearm")), Stance(Weapon("Sword", 6))
    rolls = judge(rules, Check(40), 90), judge(rules, Check(40), 30)
    assert strike(rules, spear, sword, *rolls).hit.wounds == 6 + 3
    assert strike(rules, spear, sword, *rolls, squares=1).hit is None
    assert strike(rules, spear, Stance(), *rolls).hit is None


def test_reach():
    spear, staff = (Weapon(name, 4, group="Polearm") for name in ("Spear", "Quarter Staff"))
    assert [reaches(HIGH_ROLL, spear, squares) for squares in (0, 1, 2)] == [True, True, False]
    assert not reaches(HIGH_ROLL, staff, 1)
    assert not reaches(HIGH_ROLL, Weapon("Sword", 4), 1)
    assert not reaches(WFRP4E, spear, 1)


def test_reading_a_weapon():
    typed = ["SB+4", "+sb + 4", "4+SB", "SB", "SB−1", "+9", "9"]
    expected = [(4, True)] * 3 + [(0, True), (-1, True), (9, False), (9, False)]
    assert list(map(read_damage, typed)) == expected
    assert read_qualities("impale; RELOAD 1 and trap-blade") == ("Impale", "Reload 1", "Trap Blade")
    for bad in ("", "+", "SB4", "2d6", "SB+SB"):
        with pytest.raises(Refusal):
            read_damage(bad)
    with pytest.raises(Refusal, match="Did you mean `Impale`"):
        read_qualities("impael")


def battle(*initiatives):
    return Battle({key: Combatant(one, health=left(10)) for key, one in enumerate(initiatives, 1)})


def turns(state, count, rules=HIGH_ROLL):
    seen = []
    for _ in range(count):
        state = next_turn(rules, state)
        seen.append((state.round, state.turn.key))
    return seen


def test_order_is_by_initiative_then_agility():
    fighters = {1: Combatant(30, 20), 2: Combatant(), 3: Combatant(30, 40), 4: Combatant(41, 1)}
    assert Battle(fighters).order == [4, 3, 1, 2]


def test_a_latecomer_waits_if_their_place_has_gone_by():
    state = next_turn(WFRP4E, battle(40, 30))
    state = Joined({3: Combatant(50), 4: Combatant(10)}).apply(WFRP4E, state)
    assert turns(state, 3) == [(1, 4), (2, 3), (2, 1)]


def test_a_fallen_npc_is_skipped_and_a_fallen_player_is_not():
    state = (
        battle(40, 30, 20)
        .with_combatant(2, npc=True, health=left(0))
        .with_combatant(3, health=left(0))
    )
    assert turns(state, 2) == [(1, 3), (2, 1)]


def test_a_reload_moves_this_rounds_turn():
    state = turn_rules.seize(HIGH_ROLL, battle(40, 30, 20), 3, 1, False)
    assert (state.order, state.combatants[3].advantage) == ([3, 1, 2], 1)
    assert turns(state, 4) == [(1, 2), (2, 1), (2, 2), (2, 3)]


def test_a_reload_spends_next_rounds_turn_if_this_one_is_gone():
    state = turn_rules.seize(HIGH_ROLL, next_turn(HIGH_ROLL, battle(40, 30)), 1, 2, False)
    assert not turn_rules.may_seize(HIGH_ROLL, state, 1)
    assert turns(state, 3) == [(2, 2), (3, 1), (3, 2)]


def test_advantage_comes_and_goes():
    def points(state):
        return [one.advantage for one in state.combatants.values()]

    hit = Hit("attacker", "body", (), 0, 0, 3, ())
    state = (
        battle(40, 30, 20)
        .with_combatant(1, advantage=10)
        .with_combatant(2, advantage=4)
        .with_combatant(3, advantage=2)
    )
    assert points(exchange(WFRP4E, state, 3, 2, Blow(True, "defender"))) == [10, 5, 0]
    assert points(exchange(WFRP4E, state, 3, 2, Blow(True))) == [10, 4, 2]
    assert points(exchange(LAWHAMMER, state, 3, 2, Blow(True, "defender"))) == [10, 4, 2]
    state = exchange(WFRP4E, state, 1, 2, Blow(False, "attacker", 1, hit))
    assert (points(state), state.combatants[2].health.left) == ([10, 0, 2], 7)
    for _ in range(3):
        state = next_turn(WFRP4E, state)
    assert points(state) == [10, 0, 1]
