"""The odds of an opposed test, as its first side sees them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from rules.odds.rolls import every_roll
from rules.odds.weights import gathered, total
from rules.rolls.check import Result
from rules.rolls.opposed import margin, standing
from rules.rolls.terms import Check
from rules.value import Value
from rules.variants.ruleset import Ruleset

WIN, DRAW, LOSE = 1, 0, -1


class ContestOdds(Value, frozen=True):
    """`draw` is a tie for the lead. To trail two sides that tie is to lose.

    `margins` is keyed by 1, 0 or −1 for a win, draw or loss, and by the margin: ours over the
    runner-up, or the first-ranked side's over us. It runs from the worst loss to the best win.
    """

    win: float
    draw: float
    lose: float
    margins: dict[tuple[int, int], float]


class _Rung(NamedTuple):
    """Results that rank alike and win by as much, with one to stand for them all."""

    standing: tuple[int, int]
    result: Result
    chance: float


def contest_odds(rules: Ruleset, sides: Sequence[Check]) -> ContestOdds:
    ladders = {check: _ladder(rules, check, starter=False) for check in set(sides[1:])}
    ours = _ladder(rules, sides[0], starter=True)
    theirs = reduce(_better, (ladders[check] for check in sides[1:]))
    level_with = gathered((rung.standing, rung.chance) for rung in theirs)

    wins = gathered(_victories(rules, ours, theirs))
    losses = gathered(_victories(rules, theirs, ours))
    draw = total(rung.chance * level_with.get(rung.standing, 0) for rung in ours)
    margins = {(LOSE, size): losses[size] for size in sorted(losses, reverse=True)}
    if draw:
        margins[DRAW, 0] = draw
    margins |= {(WIN, size): wins[size] for size in sorted(wins)}
    return ContestOdds(total(wins.values()), draw, total(losses.values()), margins)


def _ladder(rules: Ruleset, check: Check, starter: bool) -> list[_Rung]:
    """What one side can roll, from the bottom up."""
    rolls = [
        (standing(rules, result, starter), result, p)
        for (result,), p in every_roll(rules, (check,))
    ]
    weakest = min(rolls, key=_rank)[1]
    rungs: dict[tuple[tuple[int, int], int], _Rung] = {}
    for rank, result, chance in rolls:
        key = rank, margin(rules, result, weakest)
        so_far = rungs[key].chance if key in rungs else 0
        rungs[key] = _Rung(rank, result, chance + so_far)
    return sorted(rungs.values(), key=_rank)


def _rank(rung: tuple[tuple[int, int], Result, float]) -> tuple[int, int]:
    return rung[0]


def _better(first: list[_Rung], second: list[_Rung]) -> list[_Rung]:
    """The ladder of whichever side ranks higher. As in `contest`, a tie puts `first` ahead."""
    rungs = _ahead_of(first, second, wins_ties=True) + _ahead_of(second, first, wins_ties=False)
    return sorted(rungs, key=_rank)


def _ahead_of(own: list[_Rung], other: list[_Rung], wins_ties: bool) -> list[_Rung]:
    """The rungs of `own`, each with the chance that it is rolled and ranks above the other side."""
    ranks = [rung.standing for rung in other]
    under = [0.0, *accumulate(rung.chance for rung in other)]
    rungs = []
    for rank, result, chance in own:
        beaten = bisect_right(ranks, rank) if wins_ties else bisect_left(ranks, rank)
        if under[beaten]:
            rungs.append(_Rung(rank, result, chance * under[beaten]))
    return rungs


def _victories(
    rules: Ruleset, winners: Sequence[_Rung], losers: Sequence[_Rung]
) -> Iterator[tuple[int, float]]:
    """The margin and chance of each way in which one ladder beats the other.

    Both are climbed together. Losers that the strongest winner beats by the same margin are
    beaten alike by every winner, so they are pooled, which spares trying every pair.
    """
    strongest = winners[-1].result
    waiting = list(reversed(losers))
    beaten: dict[int, tuple[Result, float]] = {}
    for rank, winner, chance in winners:
        while waiting and waiting[-1].standing < rank:
            _, loser, share = waiting.pop()
            gap = margin(rules, strongest, loser)
            so_far = beaten[gap][1] if gap in beaten else 0
            beaten[gap] = loser, share + so_far
        for loser, share in beaten.values():
            yield margin(rules, winner, loser), chance * share
