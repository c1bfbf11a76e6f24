import pytest
from msgspec.structs import replace

from rules.characters.sheet import Condition, Pool
from rules.combat.battle import Battle, Combatant
from rules.health.consequences import with_health
from rules.health.health import Health
from rules.health.round_end import Body, round_end
from rules.language.refusal import Refusal
from rules.notation.conditions import read_changes
from rules.notation.field import read_field
from rules.rolls.check import judge
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.rolls.target import target_of
from rules.variants.presets import LAWHAMMER, WFRP4E
from tests.rules.fighters import asked, fighter


def typed(text, health=None):
    health = health or Health()
    for change in read_changes(text, [health.onto(fighter())]):
        health = change.made_to(health, WFRP4E)
    return health


def held(health):
    return {one.name: one.count for one in health.conditions}


def check(rules, conditions, skill):
    sheet = typed(conditions).onto(fighter())
    return request(rules, Side(sheet), read_field(rules, skill)).checks()[0]


def lying(conditions, left=10, npc=False, **more):
    return Battle({1: Combatant(health=typed(conditions, Health(Pool(left, 10), **more)), npc=npc)})


def ended(battle, die=None, regenerates=False, rounds=1):
    """With Toughness Bonus 3, and 1 point where the armour is weakest."""
    for _ in range(rounds):
        battle, _, due = round_end(WFRP4E, battle, {1: Body(3, 1, regenerates)}, lambda *_: die)
    return battle, battle.combatants[1].health, [one.kind + " " + one.skill for _, one in due]


@pytest.mark.parametrize(
    ("conditions", "skill", "target"),
    [
        ("blinded 2", "dodge", 30), ("blinded 2", "cool", 35), ("broken", "cool", 25),
        ("broken", "athletics", 35), ("entangled", "dodge", 40), ("fatigued 2", "cool", 15),
        ("poisoned", "cool", 25), ("prone", "dodge", 30), ("stunned", "dodge", 40),
        ("prone, fatigued", "dodge", 30), ("bleeding 3, ablaze, deafened", "dodge", 50),
        ("Blessed (ag +10), fatigued 2", "dodge", 40),
    ],
)  # fmt: skip
def test_penalties(conditions, skill, target):
    assert target_of(WFRP4E, check(WFRP4E, conditions, skill)) == target


def test_where_there_are_no_modifiers_a_penalty_is_in_levels():
    result = judge(LAWHAMMER, check(LAWHAMMER, "fatigued 2", "dodge"), 41)
    assert (result.target, result.level) == (50, 2)


@pytest.mark.parametrize(
    ("conditions", "words", "target"),
    [
        ({"Blinded": 2}, "", 70), ({"Deafened": 2}, "", 50), ({"Deafened": 2}, "flank", 80),
        ({"Prone": 1}, "", 70), ({"Stunned": 3}, "", 60), ({"Surprised": 1}, "", 70),
    ],
)  # fmt: skip
def test_what_a_melee_attacker_gains_and_a_shooter_does_not(conditions, words, target):
    foe = fighter(**conditions)
    assert target_of(WFRP4E, asked(WFRP4E, fighter(), foe, words).checks()[0]) == target
    assert target_of(WFRP4E, asked(WFRP4E, fighter(bow=True), foe).checks()[0]) == 50


def test_a_blow_at_the_unconscious_cannot_miss():
    result = judge(WFRP4E, asked(WFRP4E, fighter(), fighter(Unconscious=1)).checks()[0], 99)
    assert (result.success, result.level, result.fumble) == (True, 0, False)


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("bleeding, bleeding", {"Bleeding": 2}),
        ("bleeding 3, bleeding -1", {"Bleeding": 2}),
        ("prone, prone", {"Prone": 1}),
        ("bleeding 2, bleeding 0", {"Fatigued": 1}),
        ("fatigued, poisoned, poisoned 0", {"Fatigued": 2}),
        ("fatigued, stunned, stunned 0", {"Fatigued": 1}),
        ("unconscious, unconscious 0", {"Fatigued": 1, "Prone": 1}),
        ("bleeding, Blessed, none", {}),
        ("Engaged, Broken Arm (ws -10)", {"Engaged": 1, "Broken Arm": 1}),
    ],
)
def test_what_is_typed(text, after):
    assert held(typed(text)) == after


@pytest.mark.parametrize("text", ["bleding", "stun", "prnoe", "not prone", "on fire"])
def test_a_near_miss_is_refused(text):
    with pytest.raises(Refusal, match="Did you mean"):
        typed(text)


@pytest.mark.parametrize(
    ("conditions", "die", "left", "due"),
    [
        ("ablaze 3", 6, 6, []),
        ("ablaze", 1, 9, []),
        ("bleeding 2", None, 8, []),
        ("poisoned 2", None, 8, ["recover Endurance"]),
        ("stunned, broken", None, 10, ["recover Endurance", "recover Cool"]),
    ],
)
def test_the_end_of_a_round(conditions, die, left, due):
    _, health, tests = ended(lying(conditions), die)
    assert (health.left, tests) == (left, due)


def test_what_wears_off():
    battle = lying("blinded 2, deafened, surprised, Blessed (ws +10) 3 rounds")
    assert [held(ended(battle, rounds=n)[1]) for n in (1, 2, 3, 4)] == [
        {"Blinded": 2, "Deafened": 1, "Blessed": 1},
        {"Blinded": 1, "Blessed": 1},
        {"Blinded": 1},
        {},
    ]


@pytest.mark.parametrize(
    ("die", "dead", "bleeding"), [(20, True, 2), (21, False, 2), (22, False, 1)]
)
def test_bleeding_at_0_wounds(die, dead, bleeding):
    health = ended(lying("bleeding 2", 0), die)[1]
    assert (health.dead, health.count("Bleeding")) == (dead, bleeding)
    assert health.count("Unconscious")


def test_three_unhealed_rounds_at_0_bring_unconsciousness():
    battle, health, _ = ended(lying("prone", 0), rounds=2)
    assert not health.count("Unconscious") and ended(battle)[1].count("Unconscious")
    for change in (1, -1):
        battle = with_health(WFRP4E, battle, 1, battle.combatants[1].health.healed(change))
    assert not ended(battle)[1].count("Unconscious")


@pytest.mark.parametrize(("criticals", "dead"), [(3, False), (4, True)])
def test_more_critical_wounds_than_toughness_bonus_kill_the_unconscious(criticals, dead):
    assert ended(lying("unconscious", 0, critical_wounds=criticals))[1].dead == dead
    assert not ended(lying("prone", 0, critical_wounds=criticals))[1].dead


def test_poison_threatens_an_unconscious_player_after_three_rounds():
    for npc in (False, True):
        battle = lying("poisoned, unconscious", npc=npc)
        due = ["survive Endurance" in ended(battle, rounds=n)[2] for n in (2, 3)]
        assert due == [False, not npc]


@pytest.mark.parametrize(
    ("left", "burns", "die", "after", "criticals"),
    [(3, 0, 4, 7, 1), (3, 5, 4, 5, 1), (0, 0, 7, 0, 1), (0, 0, 8, 1, 1), (3, 0, 10, 10, 0)],
)
def test_regeneration(left, burns, die, after, criticals):
    battle = lying("none", left, npc=True, burns=burns, critical_wounds=1)
    health = ended(battle, die, regenerates=True)[1]
    assert (health.left, health.critical_wounds) == (after, criticals)


def test_a_label_is_renewed_and_not_doubled():
    old = Condition("Blessed", 1, "ws +10", 1)
    assert typed("blessed (ws +10) 6 rounds", Health(conditions=(old,))).conditions == (
        replace(old, rounds=6),
    )
