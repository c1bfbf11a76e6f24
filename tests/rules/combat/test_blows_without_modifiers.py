"""Blows under LAWhammer, where penalties are levels and a Hard test needs Successes."""

import pytest
from msgspec.structs import replace

from rules.combat.blow import strayed
from rules.odds.single import chance
from rules.rolls.check import judge
from rules.variants.presets import LAWHAMMER, WFRP4E
from tests.rules.fighters import asked, exchanged, fighter

ARCHER = fighter(bow=True)


def shot(die, words, **more):
    return exchanged(LAWHAMMER, die, attacker=ARCHER, words=words, **more)


def test_a_shot_hits_at_level_0_and_misses_below():
    assert shot(31, "hard cover").blow.hit.damage == 8
    missed = shot(29, "hard cover")
    assert missed.blow.hit is None
    assert (missed.results[0].level, missed.results[0].need) == (2, 3)


def test_a_typed_need_adds_to_the_penalties():
    assert shot(29, "hard cover, hard 2").results[0].need == 5


def test_the_odds_count_only_the_rolls_that_hit():
    # 40 to 50 hit. So may 11, 22 and 33, unless their bonus die shows under 30, 20 or 10.
    checks = asked(LAWHAMMER, ARCHER, words="hard cover, moved").checks()
    assert 0.11 < chance(LAWHAMMER, checks) < 0.14


def test_an_unopposed_blow_misses_and_an_opposed_one_is_compared():
    (check,) = asked(LAWHAMMER, fighter(), words="head").checks()
    assert not judge(LAWHAMMER, check, 15).passed
    opposed = judge(LAWHAMMER, replace(check, opposed=True), 15)
    assert (opposed.passed, opposed.level) == (True, -1)


def test_a_poor_dodge_does_not_turn_a_missed_shot_into_a_hit():
    (check,) = asked(LAWHAMMER, ARCHER, words="hard cover").as_opposed(True).checks()
    assert not judge(LAWHAMMER, check, 29).passed


def test_the_helpless_cannot_be_missed():
    assert exchanged(LAWHAMMER, 15, words="head, helpless").blow.hit


def test_a_critical_that_misses_wounds_nobody():
    assert not shot(11, "hard cover").blow.criticals
    assert shot(33, "hard cover").blow.criticals


def test_a_shot_that_falls_short_only_for_the_melee_hits_someone_else():
    assert strayed(LAWHAMMER, shot(15, "into melee").results[0]).level == 1
    assert strayed(LAWHAMMER, shot(25, "into melee").results[0]) is None
    assert strayed(LAWHAMMER, shot(15, "into melee, cover").results[0]) is None


def test_a_shot_that_was_stored_before_the_ruling_still_hits():
    (check,) = asked(LAWHAMMER, ARCHER, words="hard cover").checks()
    old = replace(check, modifiers=tuple(one for one in check.modifiers if one.typed))
    assert (judge(LAWHAMMER, old, 29).passed, judge(LAWHAMMER, old, 29).level) == (True, -1)


def test_the_book_still_lets_a_success_hit_below_level_0():
    assert exchanged(WFRP4E, 50, attacker=fighter("Imprecise")).blow.hit.damage == 7


@pytest.mark.parametrize(
    ("attacker", "size", "level"),
    [
        (fighter(), "Large", 5),
        (ARCHER, "Large", 6),
        (ARCHER, "Monstrous", 10),
        (ARCHER, "Tiny", 1),
        (fighter("Accurate", bow=True), "", 5),
    ],
)
def test_size_and_an_accurate_weapon_give_levels_and_no_advantage(attacker, size, level):
    (result,) = exchanged(LAWHAMMER, 41, attacker=attacker, defender=fighter(size=size)).results
    assert (result.target, result.level) == (50, level)
