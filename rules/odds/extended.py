"""How many rolls an extended test takes."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from operator import mul

from rules.language.refusal import Refusal
from rules.odds.weights import gathered
from rules.rolls.check import Outcome
from rules.rolls.extended import Progress, advance, gain
from rules.value import Value
from rules.variants.ruleset import Ruleset

MAX_ODDS_GOAL = 200
# The number of rolls that are followed.
HORIZON = 1000
# A test is hopeless if its chance of being done within the horizon is under this.
HOPELESS = 0.5

_TOLERANCE = 1e-9


class ExtendedOdds(Value, frozen=True):
    """Numbers of rolls. A hopeless test has none, and `ninetieth` is None past the horizon.

    `finished` is the chance of being done after 1, 2, ... rolls. It ends at the horizon, or
    sooner once it is within 1e-9 of 1. `mean` counts every roll, past the horizon too.
    """

    mean: float | None
    median: int | None
    ninetieth: int | None
    finished: tuple[float, ...]


def extended_odds(rules: Ruleset, spread: Mapping[Outcome, float], goal: int) -> ExtendedOdds:
    """The odds of reaching `goal` from 0, if every roll has that spread."""
    if not 1 <= goal <= MAX_ODDS_GOAL:
        raise Refusal(
            "Odds need a goal from 1 to {most}, and this is {goal}.", most=MAX_ODDS_GOAL, goal=goal
        )
    # A step longer than the whole way does no more than one of that length.
    steps = gathered(
        (max(-goal, min(gain(rules, outcome), goal)), p) for outcome, p in spread.items()
    )
    finished = tuple(islice(_finished(steps, goal), HORIZON))
    if _rolls_for(HOPELESS, finished) is None:
        return ExtendedOdds(None, None, None, finished)
    median, ninetieth = _rolls_for(0.5, finished), _rolls_for(0.9, finished)
    return ExtendedOdds(_mean(rules, spread, goal), median, ninetieth, finished)


def _rolls_for(chance: float, finished: Sequence[float]) -> int | None:
    index = bisect_left(finished, chance - _TOLERANCE)
    return index + 1 if index < len(finished) else None


def _finished(steps: Mapping[int, float], goal: int) -> Iterator[float]:
    """The chance of being done after each roll, until that is all but certain.

    `done[total]` is the chance of finishing from that total in the rolls allowed so far. With one
    more roll, it is the average of `done` over the totals that this roll can lead to.
    """
    back, forward = -min(0, *steps), max(0, *steps)
    chances = [steps.get(step, 0.0) for step in range(-back, forward + 1)]
    done = [0.0] * goal
    while done[0] < 1 - _TOLERANCE:
        # A total below 0 counts as 0, and one at or past the goal is done.
        reachable = [done[0]] * back + done + [1.0] * forward
        done = [
            sum(map(mul, chances, reachable[total : total + len(chances)])) for total in range(goal)
        ]
        yield min(done[0], 1.0)


def _mean(rules: Ruleset, spread: Mapping[Outcome, float], goal: int) -> float:
    """Solve "rolls from here = 1 + rolls from wherever the next leads" for a total of 0.

    Totals are eliminated from the top down, each being written in terms of those below it.
    """
    moves = _moves(rules, spread, goal)
    rolls = [1.0] * goal
    for top in range(goal - 1, 0, -1):
        exits = [(to, moves[top][to]) for to in (*range(top), goal) if moves[top][to]]
        leaving = sum(chance for _, chance in exits)
        for start, row in enumerate(moves[:top]):
            if visits := row[top] / leaving:
                rolls[start] += visits * rolls[top]
                for to, chance in exits:
                    row[to] += visits * chance
    return rolls[0] / moves[0][goal]


def _moves(rules: Ruleset, spread: Mapping[Outcome, float], goal: int) -> list[list[float]]:
    """`moves[start][to]` is the chance that one roll takes the total from `start` to `to`."""
    moves = [[0.0] * (goal + 1) for _ in range(goal)]
    for start, row in enumerate(moves):
        progress = Progress(goal, total=start)
        for outcome, chance in spread.items():
            row[min(advance(rules, progress, outcome).total, goal)] += chance
    return moves
