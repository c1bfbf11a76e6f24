"""The chance to cast or to earn Wrath, found by judging every way in which a roll can fall."""

from functools import lru_cache

from rules.magic.casting import judge_cast
from rules.magic.prayer import judge_prayer
from rules.magic.spells import Incantation
from rules.odds.rolls import every_roll
from rules.odds.weights import spread_of, total
from rules.rolls.check import Outcome, Result
from rules.rolls.terms import Check
from rules.value import Value
from rules.variants.ruleset import Ruleset


class CastingOdds(Value, frozen=True):
    """In `spread`, a success is a spell that was cast."""

    passed: float
    minor: float
    major: float
    spread: dict[Outcome, float]


def casting_odds(rules: Ruleset, check: Check, what: Incantation, pool: int) -> CastingOdds:
    rolls = [
        (judge_cast(rules, what, result, pool), result.level, p)
        for result, p in _rolls(rules, check)
    ]
    return CastingOdds(
        total(p for judged, _, p in rolls if judged.cast),
        total(p for judged, _, p in rolls if judged.miscast == "minor"),
        total(p for judged, _, p in rolls if judged.miscast == "major"),
        spread_of((Outcome(judged.cast, level, 0), p) for judged, level, p in rolls),
    )


@lru_cache(maxsize=1024)
def chance_to_cast(rules: Ruleset, check: Check, what: Incantation, pool: int) -> float:
    """This must be quick: autocomplete asks it of many spells at each keystroke."""
    return total(
        p for result, p in _rolls(rules, check) if judge_cast(rules, what, result, pool).cast
    )


def chance_of_wrath(rules: Ruleset, check: Check, sin: int) -> float:
    return total(p for result, p in _rolls(rules, check) if judge_prayer(result, sin).wrath)


@lru_cache(maxsize=32)
def _rolls(rules: Ruleset, check: Check) -> list[tuple[Result, float]]:
    return [(results[0], p) for results, p in every_roll(rules, (check,))]
