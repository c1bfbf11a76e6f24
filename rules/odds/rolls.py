"""Every way in which one roll can fall."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.dice import FACES, tens
from rules.rolls.check import Result, explodes, judge_combined
from rules.rolls.drawing import Faces, wants_die
from rules.rolls.terms import Check
from rules.variants.ruleset import Ruleset

ONE_FACE = 1 / len(FACES)
# The chance of the runs of bonus dice that are cut short. It is small enough that the
# Criticals of 30 sides together leave less than 1e-9.
REMAINDER = 1e-10

Runs = tuple[tuple[Faces, float], ...]


def every_roll(
    rules: Ruleset, checks: Sequence[Check]
) -> Iterator[tuple[tuple[Result, ...], float]]:
    """The results of each roll, one for each check, with its chance. The chances add up to 1."""
    for die, results, runs in first_dice(rules, checks):
        if not runs:
            yield results, ONE_FACE
        for run, chance in runs:
            yield judge_combined(rules, checks, die, run), ONE_FACE * chance


def first_dice(
    rules: Ruleset, checks: Sequence[Check]
) -> Iterator[tuple[int, tuple[Result, ...], Runs]]:
    """Each face, its results before bonus dice, and the runs of those that may follow it."""
    runs: Runs = ()
    for die in FACES:
        results = judge_combined(rules, checks, die)
        exploding = any(explodes(rules, result) for result in results)
        if exploding and not runs:
            again = (face for face in FACES if wants_die(rules, checks, (die, face)))
            runs = bonus_runs(frozenset(again))
        yield die, results, runs if exploding else ()


@lru_cache(maxsize=8)
def bonus_runs(again: frozenset[int]) -> Runs:
    """One run of bonus dice for each sum, lowest first, with the chance of that sum.

    A face in `again` calls for another die. Only their sum bears on a result, so one run can
    stand for all the others that add as much.
    """
    alike: dict[tuple[int, bool], list[int]] = {}
    for face in FACES:
        alike.setdefault((tens(face), face in again), []).append(face)

    going: dict[int, tuple[Faces, float]] = {0: ((), 1.0)}
    ended: dict[int, tuple[Faces, float]] = {}

    def add_run(
        runs: dict[int, tuple[Faces, float]], worth: int, run: Faces, chance: float
    ) -> None:
        first, before = runs.get(worth, (run, 0.0))
        runs[worth] = first, before + chance

    while sum(chance for _, chance in going.values()) >= REMAINDER:
        worth = min(going)
        run, chance = going.pop(worth)
        for (more, goes_on), faces in alike.items():
            share = chance * len(faces) * ONE_FACE
            add_run(going if goes_on else ended, worth + more, (*run, faces[0]), share)
    for worth, (run, chance) in going.items():
        add_run(ended, worth, run, chance)
    return tuple(ended[worth] for worth in sorted(ended))
