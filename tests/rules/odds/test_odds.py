"""The odds, against figures worked out from the rules and against brute force."""

from collections import Counter
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.dice import FACES, is_double
from rules.language.refusal import Refusal
from rules.odds import (
    HORIZON,
    MAX_ODDS_GOAL,
    assisted_odds,
    chance,
    contest_odds,
    extended_odds,
    single_odds,
)
from rules.rolls.assisted import Tally
from rules.rolls.check import Outcome, judge_combined
from rules.rolls.drawing import wants_die
from rules.rolls.extended import Progress, advance
from rules.rolls.opposed import contest
from rules.rolls.terms import Check, Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, PRESETS, WFRP4E
from rules.variants.settings import VARIANTS

mixes = st.builds(
    WFRP4E.varied,
    st.fixed_dictionaries({name: st.sampled_from(list(v)) for name, v in VARIANTS.items()}),
)
skills = st.integers(0, 130)
terms = st.builds(
    Terms,
    difficulty=st.sampled_from(["", "easy"]),
    advantage=st.integers(0, 3),
    disadvantage=st.integers(0, 2),
    reverse=st.booleans(),
    bonus=st.integers(-2, 2),
)


def close(expected, within=1e-9):
    return pytest.approx(expected, abs=within)


def assert_same(found, expected, within=1e-9):
    keys = {*found, *expected}
    assert {k: found.get(k, 0) for k in keys} == close(
        {k: expected.get(k, 0) for k in keys}, within
    )


def brute(rules, checks, most_dice):
    """Every sequence of dice that a real roll could draw, cut off at `most_dice`."""

    def after(faces):
        if len(faces) < most_dice and wants_die(rules, checks, faces):
            for face in FACES:
                yield from after((*faces, face))
        else:
            yield judge_combined(rules, checks, faces[0], faces[1:]), 0.01 ** len(faces)

    return list(after(()))


def lone_results(rules, check, floor=1e-13):
    """A roll's results. A run of bonus dice is kept only if its sum is new."""
    results = []
    for die in FACES:
        ended = {}
        going = {0: ((die,), 0.01)}
        while going:
            runs, going = going, {}
            for worth, (faces, p) in runs.items():
                if not wants_die(rules, (check,), faces) or p < floor:
                    ended[worth] = faces, p + ended.get(worth, ((), 0))[1]
                    continue
                for face in FACES:
                    into, key = going if is_double(face) else ended, worth + face // 10
                    into[key] = (*faces, face), p / 100 + into.get(key, ((), 0))[1]
        results += [(judge_combined(rules, (check,), die, f[1:])[0], p) for f, p in ended.values()]
    return results


def plain(outcome):
    return Outcome(outcome.success, outcome.level, outcome.need)


@pytest.mark.parametrize(
    ("rules", "check", "expected"),
    [
        (WFRP4E, Check(45), 0.45),
        (WFRP4E, Check(0), 0.05),
        (LAWHAMMER, Check(0), 0),
        (LAWHAMMER, Check(200), 0.95),
        (LAWHAMMER, Check(45, Terms(advantage=1)), 0.65),
        (WFRP4E, Check(45, helpers=2), 0.65),
        (WFRP4E, Check(45, Terms(need=2)), 0.29),
        # 01–20, and the 15 faces from 21 to 91 that end in 0 or 1.
        (LAWHAMMER, Check(20, Terms(difficulty="easy")), 0.35),
        # 30–45; 22 with a bonus die of 10 or more; 11 with one of 20 or more, or 11 and 10 or more.
        (LAWHAMMER, Check(45, Terms(need=3)), 0.16 + 0.0091 + 0.0081 + 0.0001 * 0.91),
    ],
)
def test_chance(rules, check, expected):
    assert chance(rules, (check,)) == close(expected)


@pytest.mark.parametrize(("rules", "critical"), [(LAWHAMMER, 4), (WFRP4E, 4), (HIGH_ROLL, 3)])
def test_criticals_and_fumbles(rules, critical):
    odds = single_odds(rules, (Check(45),))
    assert (odds.critical, odds.fumble) == close((critical / 100, 0.06))


def test_a_combined_test_shares_its_die():
    odds = single_odds(WFRP4E, (Check(45), Check(38)))
    assert (odds.passed, *odds.each) == close((0.38, 0.45, 0.38))
    # 44 is a Critical for one target and a Fumble for the other.
    assert (odds.critical, odds.fumble) == close((0.04, 0.07))


def test_bonus_dice_are_carried_to_the_end():
    # A die's tens average 4.6, and one die in ten earns another. Only 11 explodes here.
    spread = single_odds(LAWHAMMER, (Check(19),)).spread
    scored = sum(o.level * p for o, p in spread.items() if o.success)
    assert scored == close(0.10 + 0.01 * 4.6 / 0.9, 1e-10)
    assert sum(spread.values()) == close(1, 1e-12)
    assert {type(outcome) for outcome in spread} == {Outcome}


@settings(max_examples=15)
@given(mixes, st.lists(skills, min_size=1, max_size=2), terms, st.integers(0, 12))
def test_single_odds_match_brute_force(rules, targets, said, need):
    said = replace(said, need=need)
    checks = tuple(Check(skill, said) for skill in targets)
    rolls = brute(rules, checks, 3)
    spread = Counter()
    for results, p in rolls:
        spread[plain(results[0])] += p
    # All that brute force misses is a Critical followed by two doubles.
    within = 1e-3 if rules.exploding_criticals == "on" else 1e-9
    odds = single_odds(rules, checks)
    assert_same(odds.spread, spread, within)
    assert odds.passed == close(sum(p for rs, p in rolls if all(r.passed for r in rs)), within)
    assert odds.each[-1] == close(sum(p for rs, p in rolls if rs[-1].passed), within)
    assert odds.critical == close(sum(p for rs, p in rolls if any(r.critical for r in rs)))
    assert odds.fumble == close(sum(p for rs, p in rolls if any(r.fumble for r in rs)))


def sides(*targets):
    return [Check(skill, opposed=True) for skill in targets]


def brute_margins(rules, rolls):
    margins = Counter()
    for fall in product(*rolls):
        ranked = contest(rules, [[result] for result, _ in fall])
        if ranked.winner == 0:
            key = 1, ranked.margin
        elif 0 in ranked.leaders:
            key = 0, 0
        else:
            key = -1, contest(rules, [[fall[ranked.ranking[0]][0]], [fall[0][0]]]).margin
        margins[key] += prod(p for _, p in fall)
    return margins


@pytest.mark.parametrize(("rules", "win"), [(WFRP4E, 0.6391), (HIGH_ROLL, 0.5965)])
def test_high_roll_is_not_the_book(rules, win):
    odds = contest_odds(rules, sides(69, 54))
    assert (odds.win, odds.draw, odds.lose) == close((win, 0, 1 - win))


@settings(max_examples=15)
@given(
    mixes, st.lists(st.builds(Check, skills, terms, opposed=st.just(True)), min_size=2, max_size=2)
)
def test_contests_match_brute_force(rules, checks):
    rules = rules.varied({"exploding-criticals": "off"})
    expected = brute_margins(rules, [lone_results(rules, check) for check in checks])
    assert_same(contest_odds(rules, checks).margins, expected)


@pytest.mark.parametrize("opposed", VARIANTS["opposed"])
def test_exploding_contests_match_brute_force(opposed):
    rules, checks = LAWHAMMER.varied({"opposed": opposed}), sides(25, 15)
    expected = brute_margins(rules, [lone_results(rules, check) for check in checks])
    assert_same(contest_odds(rules, checks).margins, expected)


@pytest.mark.parametrize("opposed", VARIANTS["opposed"])
@pytest.mark.parametrize("ties", VARIANTS["opposed-ties"])
def test_three_sides_match_brute_force(opposed, ties):
    rules = WFRP4E.varied({"opposed": opposed, "opposed-ties": ties})
    checks = [*sides(12, 12), Check(12, Terms(bonus=2), opposed=True)]
    rolls = []
    for check in checks:
        # A million falls are too many, so faces that a contest cannot tell apart go as one.
        alike = {}
        for result, p in lone_results(rules, check):
            key = result.roll if opposed == "high-roll" else plain(result)
            alike[key] = result, p + alike.get(key, (None, 0))[1]
        rolls.append(list(alike.values()))
    if opposed == "high-roll":
        # Of the two others only the better counts, as `contest` itself ranks them.
        best = Counter()
        for pair in product(*rolls[1:]):
            best[pair[contest(rules, [[r] for r, _ in pair]).ranking[0]][0]] += (
                pair[0][1] * pair[1][1]
            )
        rolls[1:] = [list(best.items())]
    assert_same(contest_odds(rules, checks).margins, brute_margins(rules, rolls))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_in_a_crowd_one_side_wins_or_some_draw(rules):
    odds = contest_odds(rules, sides(*[50] * 30))
    assert odds.win + odds.draw + odds.lose == close(1)
    # With ties to the starter, the first side does better than its share.
    assert (odds.win > 1 / 30) == (rules.opposed_ties == "starter")
    assert odds.win + odds.draw > 1 / 30


@pytest.mark.parametrize("rules", [WFRP4E, HIGH_ROLL], ids=["wfrp4e", "high-roll"])
def test_where_no_draw_is_possible_exactly_one_side_wins(rules):
    checks = sides(30, 45, 46, 70, 110)
    assert sum(contest_odds(rules, checks[n:] + checks[:n]).win for n in range(5)) == close(1)


def brute_group(rules, checks, need):
    tallies = {Tally(): 1.0}
    for check in checks:
        alike, chances = {}, Counter()
        for result, p in lone_results(rules, check):
            alike[plain(result), result.fumble] = result
            chances[plain(result), result.fumble] += p
        before, tallies = tallies, Counter()
        for (tally, p), (key, q) in product(before.items(), chances.items()):
            tallies[tally.add(alike[key])] += p * q
    spread = Counter()
    for tally, p in tallies.items():
        spread[tally.outcome(need)] += p
    return spread


@settings(max_examples=15)
@given(mixes, st.lists(st.builds(Check, skills, terms), min_size=1, max_size=4), st.integers(0, 6))
def test_assisted_odds_match_brute_force(rules, checks, need):
    rules = rules.varied({"exploding-criticals": "off"})
    odds, expected = assisted_odds(rules, checks, need), brute_group(rules, checks, need)
    assert_same(odds.spread, expected)
    assert odds.passed == close(sum(p for outcome, p in expected.items() if outcome.passed))


def test_exploding_assisted_odds_match_brute_force():
    checks = [Check(25), Check(15), Check(5)]
    assert_same(assisted_odds(LAWHAMMER, checks, 3).spread, brute_group(LAWHAMMER, checks, 3))


def test_a_group_fails_if_nobody_succeeds():
    # At 95 the only Fumbles are 99 and 00, which cost 0 and 1. The latter sinks 01–09.
    assert assisted_odds(LAWHAMMER, [Check(95)] * 2, 0).passed == close(1 - 0.05**2 - 2 * 0.0009)
    assert assisted_odds(LAWHAMMER, [Check(0)] * 21, 0).passed == 0


def test_the_largest_group_loses_no_chance():
    odds = assisted_odds(LAWHAMMER, [Check(skill) for skill in range(5, 110, 5)], 0)
    assert sum(odds.spread.values()) == close(1)


def coin(up, down):
    return {Outcome(True, up, 0): 0.5, Outcome(False, down, 0): 0.5}


def test_waiting_for_one_success():
    odds = extended_odds(WFRP4E, coin(1, 0), 1)
    assert (odds.mean, odds.median, odds.ninetieth) == (close(2), 1, 4)
    assert odds.finished[:3] == close((0.5, 0.75, 0.875))


def test_a_fair_walk_above_a_floor_takes_n_times_n_plus_1_rolls():
    odds = extended_odds(WFRP4E, coin(1, -1), 30)
    assert odds.mean == pytest.approx(30 * 31)
    assert (odds.ninetieth, len(odds.finished)) == (None, HORIZON)


def test_a_certain_step():
    odds = extended_odds(WFRP4E, {Outcome(True, 3, 0): 1.0}, 10)
    assert (odds.mean, odds.median, odds.ninetieth) == (4, 4, 4)
    assert odds.finished == (0, 0, 0, 1)


@pytest.mark.parametrize(("skill", "goal"), [(0, 1), (20, 100), (10, MAX_ODDS_GOAL)])
def test_hopeless(skill, goal):
    odds = extended_odds(LAWHAMMER, single_odds(LAWHAMMER, (Check(skill),)).spread, goal)
    assert (odds.mean, odds.median, odds.ninetieth) == (None, None, None)


@pytest.mark.parametrize("goal", [0, MAX_ODDS_GOAL + 1])
def test_a_goal_out_of_range_is_refused(goal):
    with pytest.raises(Refusal, match=str(MAX_ODDS_GOAL)):
        extended_odds(WFRP4E, coin(1, -1), goal)


@settings(max_examples=20)
@given(mixes, st.builds(Check, st.integers(25, 130), terms), st.integers(1, 15))
def test_extended_odds_match_brute_force(rules, check, goal):
    spread = single_odds(rules, (check,)).spread
    odds = extended_odds(rules, spread, goal)
    totals, done = {0: 1.0}, 0.0
    for finished in odds.finished[:25]:
        before, totals = totals, Counter()
        for (total, p), (outcome, q) in product(before.items(), spread.items()):
            progress = advance(rules, Progress(goal, total=total), outcome)
            if progress.complete:
                done += p * q
            else:
                totals[progress.total] += p * q
        assert finished == close(done)
    if len(odds.finished) < HORIZON:
        assert odds.mean == close(1 + sum(1 - p for p in odds.finished), 1e-6)
