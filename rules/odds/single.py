"""The odds of one test, Combined or not."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rules.dice import FACES
from rules.odds.rolls import Runs, every_roll, first_dice
from rules.odds.weights import spread_of, total
from rules.rolls.check import Outcome, Result, judge_combined
from rules.rolls.terms import Check
from rules.value import Value
from rules.variants.ruleset import Ruleset


class SingleOdds(Value, frozen=True):
    """`passed` is for all targets, `critical` and `fumble` for any, and `spread` for the first."""

    passed: float
    each: tuple[float, ...]
    critical: float
    fumble: float
    spread: dict[Outcome, float]


def single_odds(rules: Ruleset, checks: tuple[Check, ...]) -> SingleOdds:
    rolls = list(every_roll(rules, checks))
    return SingleOdds(
        passed=chance(rules, checks),
        each=tuple(
            total(p for results, p in rolls if results[target].passed)
            for target in range(len(checks))
        ),
        critical=total(p for results, p in rolls if any(result.critical for result in results)),
        fumble=total(p for results, p in rolls if any(result.fumble for result in results)),
        spread=spread_of((results[0], p) for results, p in rolls),
    )


@lru_cache(maxsize=4096)
def chance(rules: Ruleset, checks: tuple[Check, ...]) -> float:
    """The chance of passing every target. Autocomplete asks this many times a keystroke."""
    faces = sum(
        1 if _all_passed(results) else _rescued(rules, checks, die, runs)
        for die, results, runs in first_dice(rules, checks)
    )
    return faces / len(FACES)


def _all_passed(results: Iterable[Result]) -> bool:
    return all(result.passed for result in results)


def _rescued(rules: Ruleset, checks: tuple[Check, ...], die: int, runs: Runs) -> float:
    """The chance that bonus dice pass a roll that falls short without them."""
    # More bonus never hurts, so there is a lowest run that is enough, if any is.
    enough = bisect_left(
        runs, True, key=lambda run: _all_passed(judge_combined(rules, checks, die, run[0]))
    )
    return total(p for _, p in runs[enough:])
