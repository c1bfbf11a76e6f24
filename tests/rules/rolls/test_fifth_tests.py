"""The fifth edition's tests, alone and together, and their odds."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters.sheet import Sheet
from rules.dice import FACES
from rules.language.refusal import Refusal
from rules.notation.field import TEST, read_field
from rules.odds.forecast import Question, as_helper, forecast
from rules.rolls import fortune
from rules.rolls.assisted import compose
from rules.rolls.attempt import Attempt
from rules.rolls.check import Outcome, grade_of, judge
from rules.rolls.opposed import contest
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.rolls.terms import Check, Terms
from rules.variants.presets import WFRP4E, WFRP5E


def ask(text, rules=WFRP5E):
    return request(rules, Side(Sheet()), read_field(rules, text, TEST))


def roll(text, die, rules=WFRP5E):
    return Attempt(ask(text, rules), (die,)).results(rules)[0]


def signed(result):
    return f"{'+' if result.success else '-'}{abs(result.level)}"


def by_the_rules(target, die, modifier=0, sources=0):
    """A verdict and a level, in five steps that share no code with the bot."""
    other = int(f"{die % 100:02}"[::-1]) or 100
    kept = die if sources == 0 else min(die, other) if sources > 0 else max(die, other)
    surplus = sources - 1 if sources > 0 else sources + 1 if sources < 0 else 0
    level = target // 10 - kept // 10 + modifier + surplus
    success = level > 0 or (level == 0 and kept <= target)
    if kept <= 5:
        success, level = True, max(level, 0)
    if kept >= 96:
        success, level = False, min(level, 0)
    if die == other:
        level = max(level, 5) if success else min(level, -5)
    return success, level


@pytest.mark.parametrize(
    ("text", "die", "kept", "expected"),
    [
        ("47", 43, 43, "+0"),
        ("47", 48, 48, "-0"),
        ("47 average", 58, 58, "+1"),
        ("47 +20", 61, 61, "-0"),
        ("47 hard", 26, 26, "+0"),
        ("47 hard", 30, 30, "-1"),
        ("47 very easy", 95, 95, "+1"),
        ("47 very easy", 96, 96, "-0"),
        ("7 very hard", 5, 5, "+0"),
        ("115", 94, 94, "+2"),
        ("47 adv", 91, 19, "+3"),
        ("47 adv", 19, 19, "+3"),
        ("47 adv", 50, 5, "+4"),
        ("47 dis", 19, 91, "-5"),
        ("47 adv 2 dis 2", 91, 91, "-5"),
        ("47 adv 3", 91, 19, "+5"),
        ("47 adv dis 3", 23, 32, "+0"),
        ("47", 44, 44, "+5"),
        ("87", 11, 11, "+7"),
        ("47", 55, 55, "-5"),
        ("47 average", 55, 55, "+5"),
        ("47 adv", 100, 100, "-6"),
    ],
)
def test_one_roll(text, die, kept, expected):
    result = roll(text, die)
    assert (result.roll, signed(result)) == (kept, expected)


@given(st.integers(1, 130), st.integers(1, 100), st.integers(-3, 6), st.integers(-3, 3))
def test_any_roll_follows_the_five_steps(target, die, modifier, sources):
    words = f"Climb {target}% {10 * modifier:+} {'adv' if sources >= 0 else 'dis'} {abs(sources)}"
    result = roll(words, die)
    assert (result.success, result.level) == by_the_rules(target, die, modifier, sources)
    assert result.target == target


@pytest.mark.parametrize(
    "skill", ["Melee (Basic)", "Ranged (Bow)", "Channelling", "Pray", "Language (Magick)"]
)
def test_doubles_keep_their_level_in_combat_and_magic(skill):
    assert [signed(roll(f"{skill} 47", die)) for die in (33, 66)] == ["+1", "-2"]


@pytest.mark.parametrize("text", ["47 +5", "47 -15", "47 +2"])
def test_a_modifier_that_is_no_whole_level_is_refused(text):
    with pytest.raises(Refusal, match="multiple of 10"):
        ask(text)


def test_the_names_of_outcomes():
    for success, sign in ((True, 1), (False, -1)):
        grades = [grade_of(WFRP5E, Outcome(success, sign * size, 0)) for size in range(7)]
        assert grades == [0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("30", 61), ("30", 82), (0, 2)),
        (("30", 21), ("70", 62), (0, 0)),
        (("31", 38), ("39", 32), (0, 0)),
        (("60", 12), ("30", 22), (0, 0)),
        (("60", 23), ("30", 22), (1, 1)),
    ],
)
def test_contests(first, second, expected):
    fought = contest(WFRP5E, [[roll(*first)], [roll(*second)]])
    assert (fought.winner, fought.margin) == expected


@pytest.mark.parametrize(("die", "margin"), [(44, 2), (3, 0), (41, 2)])
def test_in_a_high_roll_contest_the_margin_tells_nothing_of_the_skill(die, margin):
    rules = WFRP5E.varied({"opposed": "high-roll"})
    for skill in (1, 15) if die < 5 else (65, 75, 95):
        sides = [(Check(skill, Terms("hard"), opposed=True), die), (Check(30, opposed=True), 91)]
        assert contest(rules, [[judge(rules, *side)] for side in sides]).margin == margin


@pytest.mark.parametrize("helpers", [["61"], ["30", "61", "61", "20"]])
def test_the_best_skill_rolls_with_one_advantage_however_many_help(helpers):
    group = compose(WFRP5E, ask("40"), [*map(ask, helpers)])
    (result,) = Attempt(group.rolls[0], (82,)).results(WFRP5E)
    assert (len(group.rolls), result.target, result.roll, result.level) == (1, 61, 28, 4)


def test_fortune_rerolls_any_test_again_and_again_and_adds_nothing():
    rolled = Attempt(ask("47"), (12,))
    for die in (21, 93):
        rolled = fortune.reroll(WFRP5E, rolled, lambda sides, die=die: die)
    assert signed(rolled.results(WFRP5E)[0]) == "-5"
    with pytest.raises(Refusal, match="no level"):
        fortune.plus_one(WFRP5E, rolled)


def test_a_modifier_is_worth_less_than_in_the_fourth_edition():
    chances = [forecast(Question(r, ask("34 +20", r))).once.passed for r in (WFRP4E, WFRP5E)]
    assert chances == pytest.approx([0.54, 0.49])


def spread(odds):
    return {(outcome.success, outcome.level): p for outcome, p in odds.spread.items()}


def counted(outcomes):
    counts = Counter(outcomes)
    return pytest.approx({key: n / counts.total() for key, n in counts.items()})


@pytest.mark.parametrize(
    ("text", "terms"),
    [("47", (0, 0)), ("47 hard adv", (-2, 1)), ("47 dis 3", (0, -3)), ("47 easy adv 2", (4, 2))],
)
def test_the_odds_of_a_test_are_a_count_of_faces(text, terms):
    odds = forecast(Question(WFRP5E, ask(text))).once
    assert spread(odds) == counted(by_the_rules(47, die, *terms) for die in FACES)


def test_the_odds_of_a_contest_are_a_count_of_pairs():
    odds = forecast(Question(WFRP5E, ask("38 adv"), (ask("52 difficult"),))).once
    leads = (
        by_the_rules(38, ours, 0, 1)[1] - by_the_rules(52, theirs, -1)[1]
        for ours, theirs in product(FACES, FACES)
    )
    assert odds.margins == counted((1 if lead >= 0 else -1, abs(lead)) for lead in leads)


def test_the_odds_of_an_assisted_test_are_the_best_skills_with_advantage():
    starter = ask("38 hard")
    helpers = tuple(as_helper(starter, ask(text)) for text in ("56", "25"))
    odds = forecast(Question(WFRP5E, starter, helpers=helpers)).once
    assert spread(odds) == counted(by_the_rules(56, die, -2, 1) for die in FACES)


def test_the_mean_length_of_an_extended_test():
    levels = [by_the_rules(55, die)[1] for die in FACES]
    going, mean = {0: 1.0}, 0.0
    while (unfinished := sum(going.values())) > 1e-9:
        mean, before, going = mean + unfinished, going, Counter()
        for (total, p), level in product(before.items(), levels):
            if total + level < 6:
                going[max(0, total + level)] += p / 100
    assert forecast(Question(WFRP5E, ask("55"), goal=6)).extended.mean == pytest.approx(mean)
