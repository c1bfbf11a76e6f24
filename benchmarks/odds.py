"""How fast the odds are, against icepool and against the time that a command has.

Run as `python -m benchmarks.odds`. Every figure is the best of several uncached runs.
"""

import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter

import icepool

from rules.odds import (
    MAX_ODDS_GOAL,
    assisted_odds,
    chance,
    contest_odds,
    extended_odds,
    single_odds,
)
from rules.odds.rolls import bonus_runs
from rules.rolls.terms import Check, Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, PRESETS
from rules.variants.ruleset import Ruleset

SKILLS = (69, 54)
SHARE_OF_ICEPOOL = 0.5
# Four rulesets may be compared in one command, which should answer in about a second.
USUAL_SECONDS = 0.3
LARGEST_SECONDS = 2.0
KEYSTROKE_SECONDS = 0.1

Margins = dict[tuple[int, int], float]


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        chance.cache_clear()
        bonus_runs.cache_clear()
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def our_margins(rules: Ruleset) -> Margins:
    return contest_odds(rules, [Check(skill, opposed=True) for skill in SKILLS]).margins


def icepool_margins(preset: str) -> Margins:
    """The same question, from the rules alone: a function of the two sides' dice.

    It holds for skills from 5 to 95, the first being the higher.
    """
    ours, theirs = SKILLS

    def book_level(skill: int, roll: int) -> int:
        return skill // 10 - roll // 10

    def wfrp4e(first: int, second: int) -> tuple[int, int]:
        gap = book_level(ours, first) - book_level(theirs, second)
        return 1 if gap >= 0 else -1, abs(gap)

    def fifth_level(skill: int, roll: int) -> int:
        level = book_level(skill, roll)
        if roll % 11 == 0 or roll == 100:
            return max(level, 5) if roll <= skill else min(level, -5)
        return level

    def wfrp5e(first: int, second: int) -> tuple[int, int]:
        gap = fifth_level(ours, first) - fifth_level(theirs, second)
        return 1 if gap >= 0 else -1, abs(gap)

    def high_roll(first: int, second: int) -> tuple[int, int]:
        a, b = first if first <= ours else -first, second if second <= theirs else -second
        return 1 if a >= b else -1, max(a, b, 0) // 10

    def lawhammer(first: tuple[int, bool], second: tuple[int, bool]) -> tuple[int, int]:
        return (first > second) - (first < second), abs(first[0] - second[0])

    d100 = icepool.d(100)
    if preset == "lawhammer":
        doubles = {*range(11, 100, 11), 100}
        faces = [r // 10 + icepool.Again if r in doubles else r // 10 for r in range(1, 101)]
        bonus = icepool.Die(faces, again_depth=9)

        def side(skill: int, roll: int) -> object:
            if roll > skill:
                return book_level(skill, roll), False
            level = roll // 10 + bonus if roll in doubles else roll // 10
            return icepool.tupleize(level, True)

        sides = [d100.map(partial(side, skill), star=False) for skill in SKILLS]
        die = icepool.map(lawhammer, *sides, star=False)
    else:
        contest = {"wfrp4e": wfrp4e, "wfrp5e": wfrp5e, "high-roll": high_roll}[preset]
        die = icepool.map(contest, d100, d100, star=False)
    return {key: count / die.denominator() for key, count in die.items()}


def against_icepool(preset: str) -> bool:
    ours, theirs = partial(our_margins, PRESETS[preset]), partial(icepool_margins, preset)
    a, b = ours(), theirs()
    agree = all(abs(a.get(key, 0) - b.get(key, 0)) < 1e-9 for key in a | b)
    win = sum(p for (verdict, _), p in a.items() if verdict == 1)
    # Taking turns gives both the same share of a busy machine.
    times = [(seconds(ours, 1), seconds(theirs, 1)) for _ in range(15)]
    our_time, their_time = map(min, zip(*times, strict=True))
    print(f"{preset}: wins {win:.2%}; icepool {'agrees' if agree else 'DISAGREES'}")
    label = f"  two sides, of icepool's {their_time * 1000:.1f} ms"
    return report(label, our_time, their_time, SHARE_OF_ICEPOOL) and agree


def report(label: str, taken: float, measure: float, most: float = 1.0) -> bool:
    held = taken <= measure * most
    verdict = "ok" if held else "MISSED"
    print(f"{label:<54}{taken * 1000:7.1f} ms {taken / measure:5.2f} (at most {most}) {verdict}")
    return held


def slowest_goal(goal: int) -> float:
    def work(rules: Ruleset, skill: int) -> None:
        extended_odds(rules, single_odds(rules, (Check(skill),)).spread, goal)

    return max(
        seconds(partial(work, rules, skill), 2)
        for rules in PRESETS.values()
        for skill in (*range(5, 65, 5), 95, 200)
    )


def group(size: int) -> float:
    checks = [Check(11 + 84 * n // size) for n in range(size)]
    return seconds(lambda: assisted_odds(LAWHAMMER, checks, 0))


def crowd() -> float:
    sides = [Check(66 + n, opposed=True) for n in range(30)]
    mixes = (
        LAWHAMMER.varied({"opposed-ties": "higher-skill"}),
        HIGH_ROLL.varied({"criticals": "doubles", "exploding-criticals": "on"}),
    )
    return max(seconds(partial(contest_odds, rules, sides)) for rules in mixes)


def keystroke() -> float:
    return seconds(lambda: [chance(LAWHAMMER, (Check(50 + n, Terms(need=6)),)) for n in range(25)])


def main() -> bool:
    """Print every figure, and say whether all the targets held."""
    held = [against_icepool(preset) for preset in PRESETS]
    for label, taken, budget in (
        ("25 chances for autocomplete", keystroke(), KEYSTROKE_SECONDS),
        ("8 helpers", group(9), USUAL_SECONDS),
        ("a goal of 100 at the slowest skill", slowest_goal(100), USUAL_SECONDS),
        ("20 helpers", group(21), LARGEST_SECONDS),
        ("30 sides", crowd(), LARGEST_SECONDS),
        (
            f"a goal of {MAX_ODDS_GOAL} at the slowest skill",
            slowest_goal(MAX_ODDS_GOAL),
            LARGEST_SECONDS,
        ),
    ):
        held.append(report(f"{label}, of {budget} s", taken, budget))
    return all(held)


if __name__ == "__main__":
    sys.exit(not main())
