"""Adding up chances."""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import TypeVar

from rules.rolls.check import Outcome

T = TypeVar("T")


def total(chances: Iterable[float]) -> float:
    """The chance of any of several exclusive events. Rounding never takes it past 1."""
    return min(1.0, fsum(chances))


def gathered(weighted: Iterable[tuple[T, float]]) -> dict[T, float]:
    """Each distinct thing, with the sum of its chances."""
    chances: dict[T, list[float]] = {}
    for thing, chance in weighted:
        chances.setdefault(thing, []).append(chance)
    return {thing: total(parts) for thing, parts in chances.items()}


def spread_of(weighted: Iterable[tuple[Outcome, float]]) -> dict[Outcome, float]:
    """Plain outcomes with their chances, from the worst failure to the best success."""
    plain = gathered(
        ((outcome.success, outcome.level, outcome.need), chance) for outcome, chance in weighted
    )
    return {Outcome(*fields): plain[fields] for fields in sorted(plain)}


def passing(spread: Mapping[Outcome, float]) -> float:
    return total(chance for outcome, chance in spread.items() if outcome.passed)
