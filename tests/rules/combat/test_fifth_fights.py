"""The fifth edition's blows, Momentum, conditions and injury."""

import pytest
from msgspec.structs import replace

from rules.characters.sheet import Condition, Pool
from rules.combat import advantage, defence, dues, engagement, exchange, turns
from rules.combat.battle import Battle, Combatant
from rules.combat.dues import Due
from rules.combat.initiative import entering
from rules.combat.weapon import Weapon
from rules.health import conditions
from rules.health.consequences import following, with_health
from rules.health.health import Health
from rules.health.round_end import Body, round_end
from rules.language.refusal import Refusal
from rules.rolls.check import judge
from rules.rolls.target import level_modifiers, sources
from rules.rolls.terms import Check
from rules.variants.presets import WFRP5E
from tests.rules.fighters import asked, exchanged, fighter


def standing(check):
    """The levels that it is given, and its sources of Advantage less those of Disadvantage."""
    return tuple(sum(n for n, _ in find(WFRP5E, check)) for find in (level_modifiers, sources))


def attack(attacker=None, defender=None, words=""):
    return standing(asked(WFRP5E, attacker or fighter(), defender, words).checks()[0])


def blow(*dice, **how):
    return exchanged(WFRP5E, *dice, **how)


def health(left=10, critical_wounds=0, **held):
    return Health(Pool(left, 10), fighter(**held).conditions, critical_wounds)


def held(health):
    return {one.name: one.count for one in health.conditions}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("head", (-2, 0)),
        ("off-hand", (-2, 0)),
        ("2:1", (1, 0)),
        ("surrounded", (2, 0)),
        ("charge", (0, 1)),
    ],
)
def test_the_circumstances_of_a_blow(words, expected):
    assert attack(words=words) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("point blank", (2, 0)),
        ("short aim", (2, 0)),
        ("long moved", (-2, 0)),
        ("extreme", (-2, 0)),
        ("hard cover", (-1, 0)),
        ("head", (-2, 0)),
        ("into melee", (0, -1)),
        ("into a group of 5", (0, 0)),
        ("into a group of 6", (0, 1)),
        ("into a crowd", (0, 1)),
        ("into a group of 20", (0, 1)),
    ],
)
def test_the_circumstances_of_a_shot(words, expected):
    assert attack(fighter(bow=True), words=words) == expected


def test_a_word_of_the_other_edition_is_refused():
    with pytest.raises(Refusal, match="this edition"):
        attack(words="flank")


@pytest.mark.parametrize(
    ("size", "levels"),
    [("Tiny", -2), ("Small", -1), ("Average", 0), ("Large", 1), ("Enormous", 1), ("Monstrous", 2)],
)
def test_a_shot_goes_by_its_targets_size(size, levels):
    assert attack(fighter(bow=True, size="Small"), fighter(size=size)) == (levels, 0)


@pytest.mark.parametrize(("size", "damage"), [("Average", 7), ("Large", 10), ("Monstrous", 13)])
def test_size_adds_strength_bonus_to_the_main_attack(size, damage):
    brute = replace(fighter(size=size), weapons=(Weapon("Club", 4, strength=True),))
    assert blow(50, attacker=brute).blow.hit.damage == damage


@pytest.mark.parametrize(
    ("attacker", "defender", "how", "levels"),
    [
        (fighter(), fighter("Defensive"), "parry", 1),
        (fighter(), fighter("Unbalanced"), "parry", -1),
        (fighter("Wrap"), fighter(), "parry", -1),
        (fighter("Fast"), fighter(), "parry", 0),
        (fighter(reach="Short"), fighter(reach="Long"), "parry", 1),
        (fighter(reach="Long"), fighter(reach="Short"), "parry", 0),
        (fighter(size="Monstrous"), fighter(), "parry", -2),
        (fighter(size="Monstrous"), fighter(), "dodge", 0),
        (fighter(), fighter(shield=1), "dodge", 1),
        (fighter(), fighter(shield=1), "parry", 1),
        (fighter(), fighter("Defensive", shield=1), "parry", 1),
    ],
)
def test_what_helps_a_defence(attacker, defender, how, levels):
    defended = blow(12, 78, attacker=attacker, defender=defender, how=how).results[1]
    assert (defended.target, *standing(defended.check)) == (50, levels, 0)


@pytest.mark.parametrize(
    ("shield", "words", "ways"),
    [(0, "", []), (1, "", []), (2, "", ["dodge"]), (0, "point blank", ["dodge"])],
)
def test_who_may_oppose_a_shot(shield, words, ways):
    archer, target = fighter(bow=True), fighter(shield=shield)
    shot = asked(WFRP5E, archer, target, words)
    assert defence.allowed(WFRP5E, target, archer.weapons[0], shot, Battle(), (1, 2)) == ways


# 27 scores +3 and 61 scores −1, so the weapon's 8 becomes 12, against 3 Toughness and 2 armour.
@pytest.mark.parametrize(
    ("attacker", "defender", "wounds"),
    [
        (fighter(), fighter(), 7),
        (fighter("Damaging"), fighter(), 10),
        (fighter("Impact", "Accurate"), fighter(), 7),
        (fighter("Precise"), fighter(), 8),
        (fighter("Imprecise"), fighter(), 6),
        (fighter("Penetrating"), fighter(), 9),
        (fighter("Hack"), fighter(), 8),
        (fighter("Undamaging"), fighter(), 5),
        (fighter(), fighter(shield=2), 4),
        (fighter(), fighter(layer=(True, ("Partial",))), 9),
    ],
)
def test_wounds(attacker, defender, wounds):
    hit = blow(27, 61, attacker=attacker, defender=defender, how="dodge").blow.hit
    assert (hit.location, hit.wounds) == ("body", wounds)


def test_partial_armour_holds_on_an_odd_location():
    assert blow(16, defender=fighter(layer=(True, ("Partial",)))).blow.hit.armour == 2


def test_an_opposed_shot_adds_its_own_level_and_must_succeed():
    shots = [blow(die, 94, attacker=fighter(bow=True), how="dodge").blow for die in (27, 61)]
    assert [shot.hit and shot.hit.damage for shot in shots] == [11, None]


def left_due(fought, excess=0):
    return [left.due for left in dues.after_blow(WFRP5E, fought, excess).values()]


def test_a_critical_wound_has_its_own_location_and_no_deflection():
    fought = blow(22, 61, extras={"attacker location": 95})
    found = left_due(fought, excess=4)
    assert fought.blow.hit.location == "left arm"
    assert [(due.location, due.modifier, due.deflection) for due in found] == [
        ("right leg", 0, None),
        ("left arm", 40, None),
    ]


def test_an_undamaging_critical_keeps_the_lower_of_two_dice():
    (due,) = left_due(blow(22, attacker=fighter("Undamaging")))
    assert due.lowest_of == 2


@pytest.mark.parametrize(("die", "kind"), [(88, "fumble"), (99, "misfire"), (100, "misfire")])
def test_gunpowder_misfires_on_the_last_two_faces(die, kind):
    fought = blow(die, attacker=fighter("Blackpowder", bow=True))
    found = [(due.kind, due.sides) for due in left_due(fought) if due.table]
    assert found == [(kind, 10)]


@pytest.mark.parametrize(
    ("before", "dice", "how", "after"),
    [
        ((False, True), (27, 61), "parry", (True, False)),
        ((True, False), (61, 27), "parry", (False, True)),
        ((True, False), (61, 27), "dodge", (False, False)),
        ((False, True), (61, 27), "dodge", (False, True)),
        ((False, True), (27, 61), "dodge", (True, False)),
        ((False, False), (61, 82), "parry", (True, False)),
        ((False, True), (27,), "parry", (True, False)),
        ((True, True), (61,), "parry", (True, True)),
    ],
)
def test_momentum_after_a_blow(before, dice, how, after):
    battle = Battle(
        {n: Combatant(health=health(), momentum=one) for n, one in enumerate(before, 1)}
    )
    fought = blow(*dice, how=how)
    now = exchange.fought(WFRP5E, battle, fought)
    assert tuple(one.momentum for one in now.combatants.values()) == after


def test_the_afraid_gain_no_momentum_even_by_charging():
    assert attack(fighter(Fear=2), words="charge") == (0, 0)
    battle = Battle({1: Combatant(health=health(Fear=2))})
    assert not advantage.with_momentum(WFRP5E, battle, 1, True).combatants[1].momentum


@pytest.mark.parametrize(("size", "odds"), [("Average", 4), ("Large", 2), ("Monstrous", 1)])
def test_the_large_are_harder_to_outnumber(size, odds):
    crowd = {key: entering(WFRP5E, fighter(size="Large"), False, int) for key in range(1, 5)}
    battle = Battle(crowd | {9: entering(WFRP5E, fighter(size=size), True, int)})
    for key in crowd:
        battle = engagement.engage(battle, key, 9)
    assert engagement.odds(WFRP5E, battle, 1, 9) == odds


def test_order_is_by_the_roll_then_initiative_then_agility():
    rolled = [(3, 41, 20), (4, 39, 20), (3, 41, 50), (3, 48, 10), (9, 10, 10)]
    people = (
        entering(
            WFRP5E,
            replace(fighter(), characteristics={"I": i, "Ag": ag}),
            False,
            lambda _, d=die: d,
        )
        for die, i, ag in rolled
    )
    assert Battle(dict(enumerate(people))).order == [4, 3, 2, 0, 1]


@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [
        ({"Fatigued": 2, "Poisoned": 3}, {}, (-3, 0)),
        ({"Stunned": 1, "Prone": 1}, {}, (-1, -1)),
        ({"Blinded": 3}, {}, (0, -1)),
        ({"Entangled": 2, "Broken": 1}, {}, (-2, 0)),
        ({"Deafened": 1, "Besmirched": 1}, {}, (0, 0)),
        ({}, {"Prone": 1}, (0, 1)),
        ({}, {"Prone": 1, "Blinded": 2}, (1, 2)),
        ({}, {"Entangled": 3}, (1, 0)),
        ({}, {"Surprised": 1}, (2, 0)),
        ({}, {"Stunned": 1}, (0, 0)),
    ],
)
def test_conditions_in_melee(own, theirs, expected):
    assert attack(fighter(**own), fighter(**theirs)) == expected


@pytest.mark.parametrize(("name", "levels"), [("Prone", -1), ("Surprised", 1), ("Blinded", 0)])
def test_shots_at_someone_with_a_condition(name, levels):
    assert attack(fighter(bow=True), fighter(**{name: 1})) == (levels, 0)


def test_the_stunned_attack_and_the_blinded_do_not_shoot():
    one = Combatant(health=health(Stunned=1, Blinded=1))
    assert [turns.hindrance(WFRP5E, one.health, shot) for shot in (False, True)] == ["", "Blinded"]
    assert turns.restrictions(WFRP5E, one) == []


@pytest.mark.parametrize(("copies", "unconscious"), [(3, 0), (4, 1)])
def test_more_stunned_than_toughness_bonus_is_unconscious(copies, unconscious):
    battle = Battle({1: entering(WFRP5E, fighter(), False, int)})
    battle = with_health(WFRP5E, battle, 1, health(Stunned=copies))
    assert battle.combatants[1].health.count("Unconscious") == unconscious


@pytest.mark.parametrize(("die", "left"), [(61, 5), (50, 4), (41, 4), (21, 2)])
def test_a_passed_test_ends_its_level_and_at_least_one(die, left):
    due, result = Due("recover", condition="Stunned"), judge(WFRP5E, Check(50), die)
    assert held(dues.after(WFRP5E, health(Stunned=5), due, [result], False)) == {"Stunned": left}


def test_only_poison_and_stunning_leave_fatigue():
    leaving = [
        name
        for name in conditions.NAMES
        if conditions.changed((Condition(name, 1),), name, -1, WFRP5E)
    ]
    assert leaving == ["Poisoned", "Stunned"]


def test_each_wound_regained_ends_a_bleeding_and_nobody_falls_prone():
    hurt = health(4, Bleeding=3)
    assert held(following(WFRP5E, hurt, hurt.healed(2))) == {"Bleeding": 1}
    assert held(following(WFRP5E, hurt, hurt.healed(-9))) == {"Bleeding": 3}


def rounds(count, health, die=5):
    """Health after that many rounds' ends, and the tests that were due at each."""
    battle, due = Battle({1: Combatant(health=health)}), []
    for _ in range(count):
        battle, _, owed = round_end(WFRP5E, battle, {1: Body(3, 1)}, lambda name, sides: die)
        due.append([one.skill for _, one in owed])
    return battle.combatants[1].health, due


def test_fire_poison_and_bleeding():
    assert rounds(1, health(Ablaze=2, Bleeding=1, Poisoned=1), die=7)[0].left == 10 - 4 - 1 - 1


@pytest.mark.parametrize(("die", "dead", "bleeding"), [(3, True, 3), (4, False, 3), (10, False, 2)])
def test_bleeding_to_death(die, dead, bleeding):
    after, _ = rounds(1, health(0, Bleeding=3, Unconscious=1), die)
    assert (after.dead, after.count("Bleeding")) == (dead, bleeding)


def test_at_0_wounds_only_the_bleeding_must_fight_to_stay_awake():
    assert rounds(1, health(0, Bleeding=3), die=1) == (health(0, Bleeding=3), [["Endurance"]])
    assert rounds(5, health(0)) == (health(0), [[]] * 5)


def test_too_many_critical_wounds_kill_the_unconscious_in_toughness_bonus_rounds():
    deaths = [
        rounds(n, health(0, wounds, Unconscious=1))[0].dead
        for n, wounds in ((2, 4), (3, 4), (9, 3))
    ]
    assert deaths == [False, True, False]


def test_blindness_fades_each_round_and_deafness_is_tested_every_sixth():
    after, due = rounds(6, health(Blinded=7, Deafened=1))
    assert (held(after), due) == ({"Blinded": 1, "Deafened": 1}, [*[[]] * 5, ["Endurance"]])
