"""The odds of an assisted test in which everyone rolls.

A large group has far too many tallies to list. But a total is the leader's level plus what
each other roll is worth, so each possible lead needs only one sum of independent rolls.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import inf

from rules.odds.rolls import every_roll
from rules.odds.weights import gathered, passing, spread_of
from rules.rolls.assisted import Tally
from rules.rolls.check import Outcome, Result
from rules.rolls.terms import Check
from rules.value import Value
from rules.variants.ruleset import Ruleset

# Chances this small are lost in the rounding of the larger ones beside them.
_NOISE = 1e-15
_NO_LEAD = (-inf, 0)

# The level with which a roll would lead, and what it is worth under another's lead.
_Part = tuple[float, int]


class AssistedOdds(Value, frozen=True):
    passed: float
    spread: dict[Outcome, float]


def assisted_odds(rules: Ruleset, checks: Sequence[Check], need: int) -> AssistedOdds:
    """The odds of a group that rolls one check each. `need` is judged on the total."""
    parts = {
        check: gathered((_part(result), p) for (result,), p in every_roll(rules, (check,)))
        for check in set(checks)
    }
    tallies = _tallies([parts[check] for check in checks])
    spread = spread_of((tally.outcome(need), p) for tally, p in tallies)
    return AssistedOdds(passing(spread), spread)


def _part(result: Result) -> _Part:
    lead = Tally().add(result).lead
    equal = Tally(result.level)
    worth = equal.add(result).outcome().level - equal.outcome().level
    return -inf if lead is None else lead, worth


def _tallies(rollers: Sequence[Mapping[_Part, float]]) -> Iterator[tuple[Tally, float]]:
    """One tally for each lead and each net worth of the other rolls, with its chance."""
    leads = {part for roller in rollers for part in roller if part[0] > -inf}
    lower: dict[int, float] = {}
    for best in (_NO_LEAD, *sorted(leads)):
        level, own_worth = best
        # The chance that this lead is the best is that of none higher, less that of all lower.
        none_higher = reduce(_added, (_worths(roller, best) for roller in rollers), {0: 1.0})
        for worth, chance in none_higher.items():
            exactly = chance - lower.get(worth, 0)
            if exactly > _NOISE:
                net = worth - own_worth
                lead = None if best == _NO_LEAD else int(level)
                yield Tally(lead, max(0, net), max(0, -net)), exactly
        lower = none_higher


def _worths(roller: Mapping[_Part, float], best: _Part) -> dict[int, float]:
    """What one roller's dice are worth, leaving out those that would take the lead from `best`."""
    return gathered((part[1], p) for part, p in roller.items() if part[0] == -inf or part <= best)


def _added(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(float)
    for b, q in second.items():
        for a, p in first.items():
            sums[a + b] += p * q
    return sums
