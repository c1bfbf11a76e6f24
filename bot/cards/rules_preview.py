"""What a change of rules does to a typical roll, found by trying a few until one differs."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from bot.cards.odds import percent
from rules.check import Check, Outcome, Terms
from rules.odds import ContestOdds, SingleOdds, single_odds
from rules.odds.forecast import Question, forecast
from rules.ruleset import Ruleset

_TYPICAL = Check(45)


def _mean_success(spread: Mapping[Outcome, float]) -> str:
    successes = [(outcome.level, p) for outcome, p in spread.items() if outcome.success]
    return f"{sum(level * p for level, p in successes) / sum(p for _, p in successes):.2f}"


def _single(check: Check, figure: Callable[[SingleOdds], str]) -> Callable[[Ruleset], str]:
    return lambda rules: figure(single_odds(rules, (check,)))


def _contest(rules: Ruleset) -> str:
    odds = forecast(Question(rules, (Check(55),), others=(_TYPICAL,))).once
    return percent(odds.win) if isinstance(odds, ContestOdds) else ""


def _assisted(rules: Ruleset) -> str:
    odds = forecast(Question(rules, (_TYPICAL,), helpers=(_TYPICAL, _TYPICAL))).once
    return "" if isinstance(odds, ContestOdds) else percent(odds.passed)


def _extended(rules: Ruleset) -> str:
    odds = forecast(Question(rules, (_TYPICAL,), goal=10)).extended
    return f"{odds.mean:.1f}" if odds and odds.mean else "hundreds of"


def _passes(odds: SingleOdds) -> str:
    return percent(odds.passed)


_PROBES: dict[str, Callable[[Ruleset], str]] = {
    "At skill 45 a roll is a Critical {} of the time": _single(
        _TYPICAL, lambda o: percent(o.critical)
    ),
    "At skill 45 a success scores {} on average": _single(
        _TYPICAL, lambda o: _mean_success(o.spread)
    ),
    "An Easy test at skill 45 passes {} of the time": _single(Check(45, Terms("easy")), _passes),
    "At skill 45, Advantage passes {} of the time": _single(Check(45, Terms(advantage=1)), _passes),
    "At skill 115 a success scores {} on average": _single(
        Check(115), lambda o: _mean_success(o.spread)
    ),
    "Skill 55 beats 45 in {} of contests": _contest,
    "Skill 45 with two helpers passes {} of the time": _assisted,
    "At skill 45 a goal of 10 takes {} rolls on average": _extended,
}


@lru_cache(maxsize=64)
def effect_of(before: Ruleset, after: Ruleset) -> str:
    for sentence, figure in _PROBES.items() if before != after else ():
        if (old := figure(before)) != (new := figure(after)):
            return f"{sentence.format(new)} (before: {old})."
    passes = _passes(single_odds(after, (_TYPICAL,)))
    return f"A typical roll is as before: skill 45 passes {passes} of the time."
