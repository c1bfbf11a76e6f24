"""Circumstances, size, qualities and talents. `fighter` gives the figures that they start from."""

import pytest
from msgspec.structs import replace

from rules.characters.sheet import Skill
from rules.combat import defence
from rules.combat.battle import Battle, Combatant
from rules.combat.blow import strayed
from rules.combat.circumstances import for_group
from rules.combat.dues import after_blow
from rules.combat.engagement import engage, odds
from rules.combat.initiative import entering
from rules.combat.range import at_range
from rules.language.refusal import Refusal
from rules.rolls.check import judge
from rules.rolls.terms import Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, WFRP4E
from tests.rules.fighters import asked, exchanged, fighter

ARCHER = fighter(bow=True)


def rolled(rules, die=41, attacker=None, defender=None, words=""):
    return judge(rules, asked(rules, attacker or fighter(), defender, words).checks()[0], die)


def wounds(*dice, **sides):
    return exchanged(WFRP4E, *dice, **sides).blow.hit.wounds


def dues(blows, excess=0, rules=WFRP4E):
    return [(left.side, left.due) for left in after_blow(rules, blows, excess).values()]


@pytest.mark.parametrize(
    ("words", "bow", "change"),
    [
        ("charge", False, 10), ("2:1", False, 20), ("3:1", False, 40), ("1:1", False, 0),
        ("aim", True, 20), ("flank", False, 20), ("head", False, -20), ("off-hand", False, -20),
        ("point blank", True, 40), ("short", True, 20), ("long", True, -10),
        ("extreme", True, -30), ("moved", True, -10), ("into melee", True, -20),
        ("soft cover", True, -10), ("cover", True, -20), ("hard cover", True, -30),
        ("into a group", True, 20), ("into a group of 12", True, 40),
        ("into group of 13", True, 60),
    ],
)  # fmt: skip
def test_a_circumstance_under_each_preset(words, bow, change):
    attacker = fighter(bow=bow)
    for rules in (WFRP4E, HIGH_ROLL):
        assert rolled(rules, 41, attacker, words=words).target == 50 + change
    # With no modifiers, what favours the attacker is Advantage, and each other 10 is a level.
    plain = rolled(LAWHAMMER, 41, attacker, words=words)
    assert (plain.target, plain.level) == ((70, 4) if change > 0 else (50, 4 + change // 10))


@pytest.mark.parametrize(("words", "bow"), [("charge", True), ("long", False), ("2:1 3:1", False)])
def test_a_circumstance_that_cannot_be_is_refused(words, bow):
    with pytest.raises(Refusal):
        asked(WFRP4E, fighter(bow=bow), words=words)


@pytest.mark.parametrize(
    ("squares", "band"),
    [(2, "point blank"), (3, "short"), (12, "short"), (13, ""), (25, ""), (26, "long"),
     (51, "extreme"), (75, "extreme")],
)  # fmt: skip
def test_the_bands_of_a_bow_of_50_yards(squares, band):
    assert "".join(at_range(WFRP4E, Terms(), ARCHER.weapons[0], squares).circumstances) == band


def test_a_group_is_as_large_as_the_number_named():
    sizes = [for_group(("into group",), size)[0] for size in (1, 5, 7, 12, 13)]
    assert sizes == [*["into group"] * 2, *["into group of 7"] * 2, "into group of 13"]


def test_a_called_shot_lands_where_it_was_called():
    assert exchanged(WFRP4E, 16, words="left leg").blow.hit.location == "left leg"


def test_only_a_miss_that_the_melee_caused_strays():
    shots = [rolled(WFRP4E, die, ARCHER, words="into melee") for die in (30, 31, 50, 51)]
    assert [strayed(WFRP4E, shot) is not None for shot in shots] == [False, True, True, False]


@pytest.mark.parametrize(
    ("size", "target"),
    [("Tiny", 20), ("Little", 30), ("Small", 40), ("", 50), ("Large", 70), ("Enormous", 90),
     ("Monstrous", 110)],
)  # fmt: skip
def test_shooting_at_each_size(size, target):
    assert rolled(WFRP4E, 41, ARCHER, fighter(size=size)).target == target


def test_a_hit_that_is_owed_to_size_or_to_a_group_scores_0():
    assert rolled(WFRP4E, 61, ARCHER, fighter(size="Enormous")).level == 0
    assert rolled(WFRP4E, 61, ARCHER, words="into group of 8").level == 0
    assert rolled(WFRP4E, 41, ARCHER, fighter(size="Enormous")).level == 5


def test_size_in_melee():
    large, enormous = fighter(size="Large"), fighter(size="Enormous")
    assert rolled(WFRP4E, 41, defender=large).target == 60
    assert exchanged(WFRP4E, 48, 41, enormous).results[1].level == 1 - 4
    assert exchanged(WFRP4E, 48, 41, enormous, how="dodge").results[1].level == 1
    # 48 is +1 SL. One step makes that the 8, and two add the 8 again and double it all.
    assert wounds(48, attacker=large) == 8 + 8 - 5
    assert wounds(48, attacker=enormous) == (8 + 8 + 8) * 2 - 5
    assert wounds(48, attacker=fighter("Undamaging", size="Large")) == 8 + 1 - 3 - 4


def test_a_printed_total_takes_no_more_from_size_or_talents():
    giant = fighter(size="Enormous", talents={"Strike Mighty Blow": 2})
    giant = replace(giant, weapons=(replace(giant.weapons[0], sized=True),))
    assert wounds(48, attacker=giant) == 8 + 1 - 5


@pytest.mark.parametrize(
    ("qualities", "own", "how", "target", "level"),
    [
        (["Fast"], [], "parry", 40, 0), (["Fast"], ["Fast"], "parry", 50, 1),
        (["Fast"], [], "dodge", 50, 1), (["Fast", "Slow"], [], "parry", 50, 2),
        (["Slow"], [], "dodge", 50, 2), (["Wrap"], [], "parry", 50, 0),
        (["Wrap"], [], "dodge", 50, 1), ([], ["Defensive"], "parry", 50, 2),
    ],
)  # fmt: skip
def test_what_qualities_do_to_a_defence(qualities, own, how, target, level):
    answer = exchanged(WFRP4E, 12, 40, fighter(*qualities), fighter(*own), how=how).results[1]
    assert (answer.target, answer.level) == (target, level)


@pytest.mark.parametrize(
    ("die", "attacker", "defender", "words", "lost"),
    [
        (48, fighter("Damaging", "Tiring"), None, "", 4),
        (48, fighter("Damaging", "Impact", "Tiring"), None, "charge", 19),
        (48, fighter("Penetrating"), fighter(layer=[False]), "", 6),
        (48, fighter("Penetrating"), fighter(layer=[True]), "", 5),
        (48, None, fighter(layer=[True, ("Partial",)]), "", 6),
        (47, None, fighter(layer=[True, ("Partial",)]), "", 4),
        (40, fighter("Impale"), fighter(layer=[True, ("Weakpoints",)]), "", 6),
        (44, None, fighter(layer=[True, ("Weakpoints",)]), "", 4),
        (48, fighter(talents={"Strike Mighty Blow": 2, "Accurate Shot": 1}), None, "", 6),
        (48, fighter(bow=True, talents={"Accurate Shot": 1, "Sure Shot": 1}), None, "", 6),
        (48, fighter(talents={"Berserk Charge": 1, "Resolute": 1}), None, "", 4),
        (48, fighter(talents={"Berserk Charge": 1, "Resolute": 1}), None, "charge", 8),
        (48, None, fighter(talents={"Robust": 2}), "", 2),
        (48, None, fighter(talents={"Robust": 9}), "", 1),
        (48, None, None, "damage+2", 6),
    ],
)
def test_wounds_from_an_unopposed_blow(die, attacker, defender, words, lost):
    assert wounds(die, attacker=attacker, defender=defender, words=words) == lost


def test_a_shield_counts_when_it_is_used_and_twice_against_undamaging():
    guarded = fighter(shield=2)
    # +4 against −2 is 8 + 6 damage.
    assert wounds(12, 78, defender=guarded) == 9
    assert wounds(12, 78, defender=guarded, how="shield") == 7
    assert wounds(12, 78, attacker=fighter("Undamaging"), defender=guarded, how="shield") == 3
    assert exchanged(WFRP4E, 12, 78, fighter("Hack"), guarded, how="shield").hacked == "shield"
    assert exchanged(WFRP4E, 12, 78, fighter("Hack"), guarded).hacked == "left arm"


def test_the_untrained_keep_only_flaws():
    novice = replace(fighter("Accurate", "Imprecise", bow=True), skills=(Skill("Dodge", 50),))
    shot = rolled(WFRP4E, 12, novice)
    assert (shot.target, shot.level) == (35, 1)


def test_ambidextrous_eases_the_off_hand():
    hands = [fighter(talents={"Ambidextrous": rank}) for rank in (1, 2, 3)]
    assert [rolled(WFRP4E, 41, one, words="off-hand").target for one in hands] == [40, 50, 50]


@pytest.mark.parametrize(
    ("shooter", "shield", "words", "engaged", "ways"),
    [
        (ARCHER, 1, "", False, []),
        (ARCHER, 2, "", False, ["shield"]),
        (ARCHER, 0, "point blank", False, ["dodge"]),
        (fighter("Pistol", bow=True), 1, "", True, ["parry", "shield"]),
    ],
)
def test_how_a_shot_may_be_opposed(shooter, shield, words, engaged, ways):
    battle = Battle({1: Combatant(), 2: Combatant()})
    battle, shot = engage(battle, 1, 2) if engaged else battle, asked(WFRP4E, shooter, words=words)
    sheet, weapon = fighter(shield=shield), shooter.weapons[0]
    assert defence.allowed(WFRP4E, sheet, weapon, shot, battle, (1, 2)) == ways


def test_a_failed_shot_misses_however_badly_it_is_opposed():
    assert exchanged(WFRP4E, 51, 98, ARCHER, fighter(shield=2), how="shield").blow.hit is None


def test_a_critical_wounds_even_when_it_loses_unless_it_is_a_dodge():
    extras = {"attacker location": 5, "defender location": 95}
    blow = exchanged(WFRP4E, 44, 11, extras=extras).blow
    assert blow.hit is None and blow.criticals == {"attacker": "head", "defender": "right leg"}
    assert exchanged(WFRP4E, 45, 11, how="dodge", extras=extras).blow.criticals == {}


def test_impenetrable_armour_stops_odd_criticals():
    plated = fighter(layer=[True, ("Impenetrable",)])
    assert [len(dues(exchanged(WFRP4E, die, defender=plated))) for die in (33, 44)] == [0, 1]


def test_a_ward_cancels_a_blow_and_its_critical():
    for die, lands in [(8, True), (9, False)]:
        blows = exchanged(
            WFRP4E, 44, defender=fighter(talents={"Ward": 9}), extras={"attacker ward": die}
        )
        assert bool(blows.blow.hit) == bool(dues(blows)) == lands


@pytest.mark.parametrize(
    ("variant", "excess", "modifiers"),
    [("core", 0, []), ("core", 2, [-20]), ("core", 3, [0]), ("per-wound", 2, [20])],
)
def test_a_critical_wound_for_going_past_0(variant, excess, modifiers):
    rules = WFRP4E.varied({"critical-wounds": variant})
    found = [due for _, due in dues(exchanged(rules, 16), excess, rules)]
    assert [due.modifier for due in found] == modifiers
    assert all(due.table == "critbody" and due.deflection == 1 for due in found)


def test_an_even_fumble_with_powder_is_a_misfire():
    gunner = fighter("Blackpowder", bow=True)
    assert exchanged(WFRP4E, 88, attacker=gunner).blow.misfire.wounds == 8 + 8 - 5
    kinds = [due.kind for _, due in dues(exchanged(WFRP4E, 77, attacker=gunner))]
    assert kinds == ["resist", "fumble"]


def test_who_strikes_back():
    def struck_by(defender):
        hit = exchanged(WFRP4E, 78, 12, defender=defender).blow.hit
        return hit and hit.wounds

    assert struck_by(fighter(talents={"Champion": 1})) == 8 + 6 - 5
    assert struck_by(fighter("Fast", talents={"Riposte": 1})) == 8 + 6 + 1 - 5
    assert struck_by(fighter(talents={"Riposte": 1})) is None


def test_outnumbering_is_counted_from_this_round_and_the_last():
    battle = Battle({key: Combatant(npc=key > 3) for key in range(1, 6)})
    battle = engage(engage(battle, 1, 4), 4, 2)
    assert [odds(WFRP4E, replace(battle, round=n), 3, 4) for n in (1, 2, 3)] == [3, 3, 1]
    assert odds(WFRP4E, engage(battle, 5, 3), 3, 4) == 1


def test_reflexes_go_first_and_a_slow_weapon_last():
    quick = {"Combat Reflexes": 1}
    sheets = [fighter("Slow", talents=quick), fighter(), fighter(talents=quick)]
    battle = Battle({key: entering(WFRP4E, one, False, None) for key, one in enumerate(sheets)})
    assert battle.order == [2, 1, 0]
