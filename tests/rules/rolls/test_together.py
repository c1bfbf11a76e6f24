"""Opposed, assisted and extended tests."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.rolls.assisted import compose, helpers_allowed, own_terms, shared_terms, tally
from rules.rolls.check import Outcome, judge
from rules.rolls.extended import Progress, advance, gain
from rules.rolls.opposed import contest
from rules.rolls.terms import Check, Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, WFRP4E
from tests.rules.strategies import rulesets


def side(rules, skill, die, *bonus_dice, **terms):
    return judge(rules, Check(skill, Terms(**terms), opposed=True), die, bonus_dice)


def duel(rules, *sides):
    fought = contest(rules, [[side(rules, *one)] for one in sides])
    return fought.winner, fought.margin


@pytest.mark.parametrize(
    ("rules", "first", "second", "expected"),
    [
        (HIGH_ROLL, (69, 52), (54, 17), (0, 5)),
        (HIGH_ROLL, (69, 71), (54, 58), (1, 0)),
        (LAWHAMMER, (69, 52), (54, 17), (0, 4)),
        (WFRP4E, (69, 52), (54, 17), (1, 3)),
        (WFRP4E, (55, 52), (50, 50), (0, 0)),
        (LAWHAMMER, (55, 52), (50, 50), (None, 0)),
        (HIGH_ROLL, (55, 52), (50, 50), (0, 5)),
        (LAWHAMMER, (60, 52), (40, 61), (0, 7)),
        (LAWHAMMER, (40, 52), (40, 81), (0, 3)),
        (LAWHAMMER, (40, 45), (40, 7), (1, 0)),
        (LAWHAMMER, (40, 11, 5), (60, 52), (1, 4)),
        (LAWHAMMER, (40, 11, 75), (60, 52), (0, 3)),
        (WFRP4E, (45, 47), (42, 41), (0, 0)),
        (WFRP4E, (45, 47), (45, 41), (None, 0)),
        (HIGH_ROLL, (45, 3), (60, 61), (0, 0)),
        (HIGH_ROLL, (45, 32), (60, 32), (1, 3)),
        (HIGH_ROLL, (45, 32), (45, 32), (None, 0)),
        (HIGH_ROLL, (45, 50), (60, 50), (1, 5)),
        (HIGH_ROLL.varied({"opposed-ties": "draw"}), (45, 32), (60, 32), (None, 0)),
        (HIGH_ROLL.varied({"over-100": "on"}), (120, 32), (60, 31), (0, 5)),
    ],
)
def test_who_wins_and_by_how_much(rules, first, second, expected):
    assert duel(rules, first, second) == expected


@pytest.mark.parametrize(
    ("rules", "first", "second", "on_skill"),
    [
        (WFRP4E, (55, 52), (50, 50), True),
        (WFRP4E, (55, 42), (50, 50), False),
        (WFRP4E, (45, 47), (45, 41), False),
        (HIGH_ROLL, (45, 32), (60, 32), True),
        (HIGH_ROLL, (45, 31), (60, 32), False),
        (LAWHAMMER, (40, 45), (60, 7), False),
    ],
)
def test_a_contest_knows_when_skill_broke_a_tie(rules, first, second, on_skill):
    assert contest(rules, [[side(rules, *first)], [side(rules, *second)]]).on_skill == on_skill


def test_ties_look_at_the_unmodified_skill():
    sides = [[side(WFRP4E, 30, 52, modifier=25)], [side(WFRP4E, 40, 41)]]
    assert contest(WFRP4E, sides).winner == 1


@pytest.mark.parametrize(("bonus", "margin"), [(2, 5), (-9, 0)])
def test_in_high_roll_a_bonus_moves_the_margin_and_never_the_winner(bonus, margin):
    sides = [[side(HIGH_ROLL, 50, 32, bonus=bonus)], [side(HIGH_ROLL, 50, 31, bonus=9)]]
    fought = contest(HIGH_ROLL, sides)
    assert (fought.winner, fought.margin) == (0, margin)


def test_in_high_roll_a_reversed_failure_keeps_the_better_rank():
    assert side(HIGH_ROLL, 45, 98, reverse=True).roll == 89
    assert side(HIGH_ROLL, 45, 67, reverse=True).roll == 67


def test_a_margin_over_each_loser():
    sides = [[side(LAWHAMMER, 50, die)] for die in (21, 45, 72)]
    fought = contest(LAWHAMMER, sides)
    assert (fought.ranking, fought.margins) == ((1, 0, 2), {0: 2, 2: 6})


def test_a_reroll_cannot_hand_the_win_to_a_side_that_was_not_tied():
    rounds = [(41, 91), (42, 72), (31,)]
    fought = contest(LAWHAMMER, [[side(LAWHAMMER, 50, die) for die in dice] for dice in rounds])
    assert (fought.ranking, fought.margins) == ((1, 0, 2), {0: 2, 2: 1})


@given(
    rulesets, st.lists(st.tuples(st.integers(0, 130), st.integers(1, 100)), min_size=2, max_size=4)
)
def test_the_order_of_sides_matters_only_where_the_starter_wins_ties(rules, sides):
    assume(rules.opposed_ties != "starter")
    (winner, margin), (mirrored, same) = duel(rules, *sides), duel(rules, *reversed(sides))
    assert mirrored == (None if winner is None else len(sides) - 1 - winner)
    assert margin == same >= 0


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ((42, 7, 31), (True, 6)),
        ((42, 91), (True, 4)),
        ((42, 77), (True, 1)),
        ((42, 88), (True, 0)),
        ((12, 88), (False, -3)),
        ((61, 92), (False, 0)),
        ((61, 66, 77), (False, -5)),
    ],
)
def test_everyone_rolls_against_45(dice, expected):
    total = tally(judge(LAWHAMMER, Check(45), die) for die in dice).outcome()
    assert (total.success, total.level) == expected


def test_a_need_is_judged_on_the_total():
    group = tally(judge(LAWHAMMER, Check(45), die) for die in (21, 7))
    assert (group.outcome(3).passed, group.outcome(4).passed) == (True, False)


def test_who_rolls_and_where_the_need_is_judged():
    starter, helpers = Check(45, Terms(need=3)), [Check(30), None, Check(35)]
    assert compose(LAWHAMMER, starter, helpers, 29) == ([Check(45), Check(30), Check(35)], 3, 2, 0)
    assert compose(WFRP4E, starter, helpers).rolls == [Check(45, Terms(need=3), helpers=3)]
    assert compose(WFRP4E, starter, helpers, 29).helping == 2


def test_a_helpers_own_terms_can_be_told_from_the_starters():
    starter, own = Terms("hard", 10, 1), Terms(modifier=-5, advantage=2, reverse=True)
    assert shared_terms(starter, own) == Terms("hard", 5, 2, reverse=True)
    assert own_terms(starter, shared_terms(starter, own)) == own


def test_a_known_characteristic_caps_helpers():
    assert [helpers_allowed(5, known) for known in (None, 39, 70)] == [5, 3, 5]


@pytest.mark.parametrize(
    ("variants", "gains"),
    [
        ({}, [3, 0, 0, -2, 0]),
        ({"extended-fails": "ignore"}, [3, 0, 0, 0, 0]),
        ({"extended-zero": "on"}, [3, 1, -1, -2, 0]),
        ({"extended-zero": "on", "extended-fails": "ignore"}, [3, 1, 0, 0, 0]),
    ],
)
def test_what_a_roll_adds_to_an_extended_test(variants, gains):
    outcomes = [(True, 3), (True, 0), (False, 0), (False, -2), (False, 1)]
    assert [gain(WFRP4E.varied(variants), Outcome(*one, 0)) for one in outcomes] == gains


def test_the_total_stops_at_0_after_each_roll_and_at_the_end():
    progress, seen = Progress(goal=4), []
    for level in (1, -5, 4, -3):
        progress = advance(WFRP4E, progress, Outcome(level > 0, level, 0))
        seen.append((progress.total, progress.complete))
    assert seen == [(1, False), (0, False), (4, True), (4, True)]


@pytest.mark.parametrize(("level", "complete"), [(3, False), (4, True)])
def test_the_last_allowed_roll_decides(level, complete):
    progress = advance(WFRP4E, Progress(4, limit=1), Outcome(True, level, 0))
    assert (progress.over, progress.complete) == (True, complete)
