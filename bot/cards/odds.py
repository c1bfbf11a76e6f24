"""The odds card: figures in words, and the same as a chart."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from bot.cards import results
from bot.cards.card import Card, File
from bot.cards.chart import MAX_BARS, Bar, Panel, draw_chart
from bot.cards.text import SMALL, bold, clip, counted, dotted, signed
from rules.check import Check
from rules.odds import HORIZON, ContestOdds, ExtendedOdds, SingleOdds
from rules.odds.forecast import Forecast, Question
from rules.odds.weights import gathered
from rules.presets import title
from rules.roll import RollRequest
from rules.ruleset import Ruleset
from rules.skills import Target

# A place on the axis: 1, 0 or −1 for good, even or bad, then a signed level, margin or roll.
Spot = tuple[int, int]
Spread = dict[Spot, float]

_TONES: dict[int, Literal["good", "even", "bad"]] = {1: "good", 0: "even", -1: "bad"}
_FAINT = 0.002


def percent(chance: float) -> str:
    return f"{100 * chance:.2f}%"


def odds_card(forecasts: Sequence[Forecast], meaningless: Sequence[Ruleset], repeats: int) -> Card:
    """The first forecast is this channel's. Drawing takes a while, so call this in a thread."""
    here = forecasts[0]
    headline, *figures = _figures(here)
    compared = forecasts if len(forecasts) > 1 or meaningless else ()
    lines = [_asked(here.question), *filter(None, [dotted(*figures[:2]), dotted(*figures[2:])])]
    if repeats > 1 and isinstance(here.once, SingleOdds):
        each = here.once.passed
        once, always = percent(1 - (1 - each) ** repeats), percent(each**repeats)
        lines.append(f"Of {repeats} tests: at least one passes {once}, and all pass {always}")
    lines += [dotted(bold(_name(one, here)), *_figures(one)[:2]) for one in compared]
    lines += [f"{bold(title(rules))} · those words have no meaning" for rules in meaningless]
    axis, panels = _chart(forecasts)
    shown = dotted(
        *(f"{bar.label}:\u00a0{percent(bar.chance)}" for bar in panels[0].bars if bar.chance)
    )
    lines.append(f"{SMALL}{axis}: {shown}")
    alt = clip(f"Bar chart of the chance of each result. {headline}. {axis}: {shown}", 1000)
    chart = File("odds.png", draw_chart(axis, panels), alt)
    return Card(headline, lines, dotted(title(here.question.rules), "exact odds"), file=chart)


def _name(one: Forecast, here: Forecast) -> str:
    return title(one.question.rules) + " (here)" * (one is here)


def _asked(question: Question) -> str:
    def said(*checks: Check) -> str:
        asked = RollRequest(tuple(Target(check.skill) for check in checks), checks[0].terms)
        return results.understood(question.rules, asked)

    text = f"Target {said(*question.checks)}"
    if question.others:
        text += f" against {', '.join(map(said, question.others))}"
    if question.helpers:
        text += f" with {counted(question.helping, 'helper')}"
        if question.rules.assistance == "everyone-rolls":
            text += f" at {', '.join(str(check.skill) for check in question.helpers)}"
    return clip(text, 600) + (f", towards a goal of {question.goal}" if question.goal else "")


def _figures(forecast: Forecast) -> list[str]:
    """The figure that was asked for, then the rest."""
    odds = forecast.once
    if isinstance(odds, ContestOdds):
        wins = sum(size * p for (sign, size), p in odds.margins.items() if sign == 1)
        margin = f"a win is by {wins / odds.win:.2f} on average" if odds.win else ""
        rest = [f"Draw {percent(odds.draw)}", f"Lose {percent(odds.lose)}", margin]
        return [f"Win {percent(odds.win)}", *rest]
    if forecast.extended:
        return [*_duration(forecast.extended), f"each roll succeeds {percent(odds.passed)}"]
    figures = [f"Success {percent(odds.passed)}"]
    if isinstance(odds, SingleOdds):
        if len(odds.each) > 1:
            figures[0] += " at every target"
            figures.append(f"each alone {' / '.join(map(percent, odds.each))}")
        figures += [f"Critical {percent(odds.critical)}", f"Fumble {percent(odds.fumble)}"]
    if not forecast.question.checks[0].terms.simple:
        mean = sum(outcome.level * p for outcome, p in odds.spread.items())
        figures.append(f"average level {mean:+.2f}".replace("-", "−"))
    return figures


def _duration(odds: ExtendedOdds) -> list[str]:
    if odds.hopeless or odds.mean is None:
        return ["It will hardly ever finish", f"most tries are not done after {HORIZON} rolls"]
    late = odds.ninetieth or f"over {HORIZON}"
    return [
        f"{odds.mean:.1f} rolls on average",
        f"50th percentile {odds.median}",
        f"90th percentile {late}",
    ]


def _chart(forecasts: Sequence[Forecast]) -> tuple[str, list[Panel]]:
    here = forecasts[0]
    if here.extended:
        whole = _by_roll([one.extended for one in forecasts])
    else:
        whole = [_spread(one) for one in forecasts]
    spots, spreads = _bucketed(whole)
    labels = [_label(here, spot) for spot in spots]
    if not here.extended:
        labels[0] += "…" * (min(map(min, whole)) < spots[0])
        labels[-1] += "…" * (max(map(max, whole)) > spots[-1])
    return _axis(here), [
        Panel(
            str(
                dotted(
                    _name(one, here) if len(forecasts) > 1 else title(one.question.rules),
                    _short(one),
                )
            ),
            tuple(
                Bar(label, spread.get(spot, 0.0), _TONES[spot[0]])
                for label, spot in zip(labels, spots, strict=True)
            ),
        )
        for one, spread in zip(forecasts, spreads, strict=True)
    ]


def _axis(here: Forecast) -> str:
    if here.extended:
        return "Chance of being done by roll"
    if isinstance(here.once, ContestOdds):
        return "Margin lost (−) or won (+)"
    return "Verdict" if here.question.checks[0].terms.simple else "Level of failure or success"


def _short(forecast: Forecast) -> str:
    return _figures(forecast)[0].replace(" on average", "").replace("It will ", "")


def _label(here: Forecast, spot: Spot) -> str:
    sign, number = spot
    if here.extended:
        return str(number)
    if here.question.checks[0].terms.simple:
        return "Success" if sign > 0 else "Failure"
    return "=" if sign == 0 else "−0" if (sign, number) == (-1, 0) else signed(number)


def _spread(forecast: Forecast) -> Spread:
    odds = forecast.once
    if isinstance(odds, ContestOdds):
        return {(sign, sign * size): p for (sign, size), p in odds.margins.items()}
    return gathered(
        ((1 if outcome.passed else -1, outcome.level), p) for outcome, p in odds.spread.items()
    )


def _by_roll(every: Sequence[ExtendedOdds | None]) -> list[Spread]:
    known = [odds for odds in every if odds]
    last = max(odds.ninetieth or HORIZON for odds in known)
    stride = ceil(last / 12)
    rolls = range(stride, min(last + stride, HORIZON + 1), stride)
    return [
        {(1, n): odds.finished[min(n, len(odds.finished)) - 1] for n in rolls} for odds in known
    ]


def _bucketed(spreads: list[Spread]) -> tuple[list[Spot], list[Spread]]:
    """Fold faint or surplus bars at either end into their neighbours of the same kind."""
    spreads = [dict(spread) for spread in spreads]
    spots = sorted({spot for spread in spreads for spot in spread})

    def height(end: int) -> float:
        return max(spread.get(spots[end], 0.0) for spread in spreads)

    while len(spots) > 12:
        ends = [end for end, inner in ((0, 1), (-1, -2)) if spots[end][0] == spots[inner][0]]
        end = min(ends, key=height)
        if len(spots) <= MAX_BARS and height(end) >= _FAINT:
            break
        outer = spots.pop(end)
        for spread in spreads:
            spread[spots[end]] = spread.get(spots[end], 0.0) + spread.pop(outer, 0.0)
    return spots, spreads
