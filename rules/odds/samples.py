"""Figures for a few typical tests, which show what a change of rules does."""

from rules.characters.skills import Target
from rules.odds.forecast import Question, forecast
from rules.odds.opposed import ContestOdds, contest_odds
from rules.odds.single import SingleOdds, single_odds
from rules.rolls.request import RollRequest
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset


def at(skill: int, terms: Terms | None = None, opposed: bool = False) -> RollRequest:
    return RollRequest((Target(skill),), terms or Terms(), opposed=opposed)


def single(rules: Ruleset, skill: int = 45, difficulty: str = "", advantage: int = 0) -> SingleOdds:
    return single_odds(rules, at(skill, Terms(difficulty, advantage=advantage)).checks())


def mean_success(rules: Ruleset, skill: int) -> float:
    levels = [
        (outcome.level, p) for outcome, p in single(rules, skill).spread.items() if outcome.success
    ]
    return sum(level * p for level, p in levels) / sum(p for _, p in levels)


def beats(rules: Ruleset, skill: int, other: int) -> float:
    return contest_odds(
        rules, [at(value, opposed=True).checks()[0] for value in (skill, other)]
    ).win


def passes_with_helpers(rules: Ruleset, helpers: int) -> float:
    odds = forecast(Question(rules, at(45), helpers=(at(45),) * helpers)).once
    return odds.win if isinstance(odds, ContestOdds) else odds.passed


def mean_rolls(rules: Ruleset, goal: int) -> float | None:
    odds = forecast(Question(rules, at(45), goal=goal)).extended
    return odds.mean if odds else None
