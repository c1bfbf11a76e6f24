from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.dice import FACES, swapped
from rules.language.refusal import Refusal
from rules.rolls.check import judge, judge_combined
from rules.rolls.drawing import draw, share_out, wants_die
from rules.rolls.modifiers import Modifier
from rules.rolls.target import target_of
from rules.rolls.terms import Check, Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, PRESETS, WFRP4E
from tests.rules.strategies import rulesets


def outcome(rules, skill, die, *bonus_dice, **terms):
    result = judge(rules, Check(skill, Terms(**terms)), die, bonus_dice)
    return result.success, result.level


@pytest.mark.parametrize(
    ("rules", "skill", "die", "expected"),
    [
        (LAWHAMMER, 45, 42, (True, 4)),
        (LAWHAMMER, 45, 45, (True, 4)),
        (LAWHAMMER, 45, 7, (True, 0)),
        (LAWHAMMER, 45, 47, (False, 0)),
        (LAWHAMMER, 45, 72, (False, -3)),
        (LAWHAMMER, 45, 100, (False, -6)),
        (LAWHAMMER, 120, 97, (False, 0)),
        (LAWHAMMER, 2, 4, (False, 0)),
        (LAWHAMMER, 109, 42, (True, 4)),
        (LAWHAMMER, 110, 42, (True, 5)),
        (WFRP4E, 45, 3, (True, 4)),
        (WFRP4E, 45, 41, (True, 0)),
        (WFRP4E, 45, 46, (False, 0)),
        (WFRP4E, 0, 5, (True, 1)),
        (WFRP4E, 0, 6, (False, 0)),
        (WFRP4E, 120, 96, (False, -1)),
        (WFRP4E, 120, 95, (True, 3)),
        (HIGH_ROLL, 69, 52, (True, 1)),
        (WFRP4E.varied({"success-levels": "tens-die"}), 45, 3, (True, 1)),
        (WFRP4E.varied({"success-levels": "tens-die", "over-100": "on"}), 120, 3, (True, 3)),
    ],
)
def test_verdict_and_level(rules, skill, die, expected):
    assert outcome(rules, skill, die) == expected


@pytest.mark.parametrize("rules", PRESETS.values())
def test_00_fumbles_even_above_100(rules):
    result = judge(rules, Check(110), 100)
    assert (result.success, result.fumble, result.critical) == (False, True, False)


@pytest.mark.parametrize(
    ("rules", "criticals"), [(LAWHAMMER, [11, 22, 33, 44]), (HIGH_ROLL, [1, 2, 3])]
)
def test_which_faces_are_special(rules, criticals):
    results = [judge(rules, Check(45), die) for die in FACES]
    assert [result.die for result in results if result.critical] == criticals
    assert [result.die for result in results if result.fumble] == [55, 66, 77, 88, 99, 100]


def test_a_critical_explodes_while_doubles_come():
    faces = iter([33, 55, 100, 27, 1])
    assert draw(LAWHAMMER, [Check(45)], lambda _: next(faces)) == (33, 55, 100, 27)
    assert outcome(LAWHAMMER, 45, 33, 55, 27) == (True, 3 + 5 + 2)
    assert outcome(LAWHAMMER, 45, 33, 100, 7) == (True, 3 + 10 + 0)


@pytest.mark.parametrize(
    ("rules", "check"),
    [(WFRP4E, Check(45)), (LAWHAMMER, Check(45, Terms(simple=True))), (LAWHAMMER, Check(20))],
)
def test_no_bonus_dice_without_an_exploding_critical(rules, check):
    assert draw(rules, [check], lambda _: 33) == (33,)


def test_dice_by_hand_are_shared_out_in_order():
    rolls = [[Check(45)]] * 3
    assert share_out(LAWHAMMER, rolls, (33, 27, 50)) == [(33, 27), (50,), ()]
    with pytest.raises(Refusal, match="left over: `27`"):
        share_out(WFRP4E, rolls[:1], (33, 27))


@pytest.mark.parametrize(
    ("rules", "terms", "target"),
    [
        (LAWHAMMER, Terms(advantage=1), 65),
        (LAWHAMMER, Terms(advantage=3), 65),
        (LAWHAMMER, Terms("easy"), 45),
        (WFRP4E, Terms(advantage=3), 75),
        (WFRP4E, Terms("very easy"), 105),
        (WFRP4E, Terms("easy"), 85),
        (WFRP4E, Terms("average"), 65),
        (WFRP4E, Terms("difficult", 5), 40),
        (WFRP4E, Terms("very hard", -30), 0),
    ],
)
def test_target(rules, terms, target):
    assert target_of(rules, Check(45, terms)) == target


@pytest.mark.parametrize(
    ("rules", "skill", "die", "roll"),
    [
        (LAWHAMMER, 50, 50, 50),
        (LAWHAMMER, 45, 72, 27),
        (LAWHAMMER, 45, 85, 58),
        (LAWHAMMER, 45, 58, 58),
        (LAWHAMMER, 45, 14, 14),
        (LAWHAMMER, 80, 97, 97),
        (LAWHAMMER, 5, 10, 1),
        (WFRP4E, 45, 41, 41),
        (WFRP4E, 80, 97, 79),
        (WFRP4E, 80, 100, 100),
    ],
)
def test_reversing(rules, skill, die, roll):
    assert judge(rules, Check(skill, Terms(reverse=True)), die).roll == roll


def test_a_success_short_of_its_need_fails_the_task_and_is_no_fumble():
    result = judge(LAWHAMMER, Check(45, Terms(need=3)), 22, [5])
    assert (result.success, result.passed, result.fumble, result.level) == (True, False, False, 2)
    assert judge(LAWHAMMER, Check(45, Terms(need=3)), 31).passed


def test_a_level_bonus_never_moves_the_verdict():
    assert outcome(WFRP4E, 45, 47, bonus=1) == (False, 1)
    assert outcome(WFRP4E, 45, 41, bonus=-2) == (True, -2)
    assert not judge(WFRP4E, Check(45, Terms(need=1, bonus=3)), 47).passed


def test_a_combined_double_is_a_critical_and_a_fumble():
    high, low = judge_combined(LAWHAMMER, [Check(45), Check(30)], 44, [21])
    assert (high.critical, high.level, low.fumble, low.level) == (True, 6, True, -1)


@pytest.mark.parametrize(("targets", "die", "roll"), [((45, 38), 41, 14), ((45, 10), 41, 41)])
def test_a_combined_test_reverses_for_more_passes_then_a_higher_total(targets, die, roll):
    checks = [Check(target, Terms(reverse=True)) for target in targets]
    assert [result.roll for result in judge_combined(LAWHAMMER, checks, die)] == [roll, roll]


@given(rulesets, st.integers(0, 200), st.integers(1, 100))
def test_any_mix_of_variants_is_coherent(rules, skill, die):
    plain, reversible = (judge(rules, Check(skill, Terms(reverse=r)), die) for r in (False, True))
    assert plain.level >= 0 if plain.success else plain.level <= 0
    assert not (plain.critical and not plain.success) and not (plain.fumble and plain.success)
    assert (reversible.success, reversible.level) >= (plain.success, plain.level)
    assert reversible.roll in (die, swapped(die))
    assert judge(rules, Check(skill + 1), die).success >= plain.success


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_no_critical_is_passed_over_when_bonus_dice_are_drawn(rules):
    impale = (Modifier("Impale", 1, "critical on tens"),)
    terms = [Terms(), Terms(reverse=True), Terms(advantage=1), Terms(disadvantage=1)]
    checks = [Check(skill, one, modifiers=impale) for skill in (5, 45, 100) for one in terms]
    rules = replace(rules, exploding_criticals="on")
    for check, die in product(checks, range(1, 101)):
        assert wants_die(rules, [check], (die,)) == judge(rules, check, die).critical
