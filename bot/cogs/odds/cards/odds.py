"""The odds card: figures in words, and the same as a chart."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from bot.cogs.magic.cards.labels import to_cast
from bot.cogs.odds.cards.chart import MAX_BARS, Bar, Panel, draw_chart
from bot.core.cards import results
from bot.core.cards.card import Card, File
from bot.core.cards.text import bold, clip, dotted, signed, small, spaced, when
from rules.language.text import (
    Language,
    Number,
    Plural,
    Text,
    Words,
    joined,
    labelled,
    percent,
    say,
    styled,
)
from rules.odds import HORIZON, ContestOdds, ExtendedOdds, SingleOdds
from rules.odds.casting import CastingOdds
from rules.odds.forecast import Forecast, Question
from rules.odds.weights import gathered
from rules.variants.presets import title
from rules.variants.ruleset import Ruleset

# A place on the axis: 1, 0 or −1 for good, even or bad, then a signed level, margin or roll.
Spot = tuple[int, int]
Spread = dict[Spot, float]

_TONES: dict[int, Literal["good", "even", "bad"]] = {1: "good", 0: "even", -1: "bad"}
_FAINT = 0.002


def odds_card(
    forecasts: Sequence[Forecast],
    language: Language,
    here: Ruleset | None = None,
    meaningless: Sequence[Ruleset] = (),
    repeats: int = 1,
) -> Card:
    """It leads with the first forecast. Drawing takes a while, so call this in a thread."""
    first = forecasts[0]
    compared = len(forecasts) > 1 or bool(meaningless)

    def name(rules: Ruleset) -> Words:
        in_force = compared and rules == here
        return Text("{rules} (here)", rules=title(rules)) if in_force else title(rules)

    headline, *figures = _figures(first)
    if here in meaningless:
        headline = Text("{odds} under {rules}", odds=headline, rules=title(first.question.rules))
    lines = [_asked(first.question), *filter(None, [dotted(*figures[:2]), dotted(*figures[2:])])]
    if repeats > 1 and isinstance(first.once, SingleOdds):
        lines.append(_over_repeats(first.once.passed, repeats))
    if compared:
        for forecast in forecasts:
            lines.append(dotted(bold(name(forecast.question.rules)), *_figures(forecast)[:2]))
        for rules in meaningless:
            lines.append(dotted(bold(name(rules)), Text("those words have no meaning")))
    bars = _bars(forecasts, language)
    panels = [
        Panel(say(dotted(name(forecast.question.rules), _short(forecast)), language), own)
        for forecast, own in zip(forecasts, bars, strict=True)
    ]
    shown = dotted(when(compared, title(first.question.rules)), _bars_in_words(first, bars[0]))
    alt = Text("Bar chart of the chance of each result. {odds}. {bars}", odds=headline, bars=shown)
    picture = draw_chart(say(_axis(first), language), panels, language)
    chart = File("odds.png", picture, clip(say(alt, language), 1000))
    footer = dotted(title(first.question.rules), Text("exact odds"))
    return Card(headline, [*lines, small(shown)], footer, file=chart)


def _over_repeats(each: float, repeats: int) -> Words:
    return Plural(
        "Of {n} test: at least one passes {once}, and all pass {always}",
        "Of {n} tests: at least one passes {once}, and all pass {always}",
        repeats,
        once=percent(1 - (1 - each) ** repeats),
        always=percent(each**repeats),
    )


def _bars_in_words(forecast: Forecast, bars: Sequence[Bar]) -> Words:
    heights = (labelled(bar.label, percent(bar.chance)) for bar in bars if bar.chance)
    unbroken = (styled(lambda said: said.replace(": ", ":\u00a0"), height) for height in heights)
    return labelled(_axis(forecast), dotted(*unbroken))


def _asked(question: Question) -> Words:
    rules = question.rules
    group = question.group
    own = results.understood(rules, question.request)
    # Translators: {own} is the number to roll under, with its modifiers.
    asked: Words = Text("Target {own}", own=own)
    if question.spell:
        asked = dotted(asked, to_cast(question.spell, question.pool))
    elif question.others:
        others = joined(", ", (results.understood(rules, other) for other in question.others))
        asked = Text("Target {own} against {others}", own=own, others=others)
    elif question.helpers and len(group.rolls) > 1:
        asked = Plural(
            "Target {own} with {n} helper at {skills}",
            "Target {own} with {n} helpers at {skills}",
            group.helping,
            own=own,
            skills=", ".join(str(helper.targets[0].value) for helper in question.helpers),
        )
    elif question.helpers:
        asked = Plural(
            "Target {own} with {n} helper", "Target {own} with {n} helpers", group.helping, own=own
        )
    goal = when(question.goal, Text("towards a goal of {goal}", goal=question.goal or 0))
    return joined(", ", [styled(lambda said: clip(said, 600), asked), goal])


def _figures(forecast: Forecast) -> list[Words]:
    """The figure that was asked for, then the rest."""
    odds = forecast.once
    if isinstance(odds, ContestOdds):
        return _contest_figures(odds)
    passed = percent(odds.passed)
    if isinstance(odds, CastingOdds):
        return [
            # Translators: the chance that a spell is cast.
            Text("Cast {chance}", chance=passed),
            Text("Minor Miscast {chance}", chance=percent(odds.minor)),
            when(odds.major, Text("Major Miscast {chance}", chance=percent(odds.major))),
        ]
    if forecast.extended:
        return [*_duration(forecast.extended), Text("each roll succeeds {chance}", chance=passed)]
    figures: list[Words] = [Text("Success {chance}", chance=passed)]
    if isinstance(odds, SingleOdds):
        if len(odds.each) > 1:
            figures = [
                Text("Success {chance} at every target", chance=passed),
                Text("each alone {chances}", chances=joined(" / ", map(percent, odds.each))),
            ]
        figures.append(Text("Critical {chance}", chance=percent(odds.critical)))
        figures.append(Text("Fumble {chance}", chance=percent(odds.fumble)))
    if forecast.wrath is not None:
        figures.insert(1, spaced(Text("Wrath"), percent(forecast.wrath)))
    if not forecast.question.request.terms.simple:
        mean = sum(outcome.level * p for outcome, p in odds.spread.items())
        figures.append(Text("average level {level}", level=Number(mean, 2, signed=True)))
    return figures


def _contest_figures(odds: ContestOdds) -> list[Words]:
    by_how_much: Words = ""
    if odds.win:
        wins = sum(size * p for (sign, size), p in odds.margins.items() if sign == 1)
        by_how_much = Text("a win is by {margin} on average", margin=Number(wins / odds.win, 2))
    return [
        # Translators: this, Draw and Lose are nouns: the chance of a win.
        Text("Win {chance}", chance=percent(odds.win)),
        Text("Draw {chance}", chance=percent(odds.draw)),
        Text("Lose {chance}", chance=percent(odds.lose)),
        by_how_much,
    ]


def _duration(odds: ExtendedOdds) -> list[Words]:
    if odds.mean is None or odds.median is None:
        return [
            Text("It will hardly ever finish"),
            Text("most tries are not done after {rolls} rolls", rolls=HORIZON),
        ]
    return [
        # Translators: {rolls} always has one decimal, as in 4.0.
        Text("{rolls} rolls on average", rolls=Number(odds.mean, 1)),
        Text("50th percentile {rolls}", rolls=odds.median),
        Text("90th percentile {rolls}", rolls=odds.ninetieth)
        if odds.ninetieth
        else Text("90th percentile over {rolls}", rolls=HORIZON),
    ]


def _short(forecast: Forecast) -> Words:
    """The figure that was asked for, in few enough words for a chart's title."""
    if forecast.extended is None:
        return _figures(forecast)[0]
    mean = forecast.extended.mean
    # Translators: {rolls} always has one decimal, as in 4.0.
    return Text("{rolls} rolls", rolls=Number(mean, 1)) if mean else Text("hardly ever finishes")


def _bars(forecasts: Sequence[Forecast], language: Language) -> list[tuple[Bar, ...]]:
    """Each forecast's bars, all with the same labels."""
    first = forecasts[0]
    if first.extended:
        whole = _by_roll([forecast.extended for forecast in forecasts])
    else:
        whole = [_spread(forecast) for forecast in forecasts]
    spots, spreads = _bucketed(whole)
    labels = [say(_label(first, spot), language) for spot in spots]
    if not first.extended:
        # An end bar that took in those beyond it says so.
        if min(map(min, whole)) < spots[0]:
            labels[0] += "…"
        if max(map(max, whole)) > spots[-1]:
            labels[-1] += "…"
    return [
        tuple(
            Bar(label, spread.get(spot, 0.0), _TONES[spot[0]])
            for label, spot in zip(labels, spots, strict=True)
        )
        for spread in spreads
    ]


def _axis(forecast: Forecast) -> Words:
    if forecast.extended:
        return Text("Chance of being done by roll")
    if isinstance(forecast.once, ContestOdds):
        return Text("Margin lost (−) or won (+)")
    if forecast.question.spell:
        return Text("Level when not cast, then when cast")
    simple = forecast.question.request.terms.simple
    return Text("Verdict") if simple else Text("Level of failure or success")


def _label(forecast: Forecast, spot: Spot) -> Words:
    sign, number = spot
    if forecast.extended:
        return str(number)
    if forecast.question.request.terms.simple:
        return Text("Success") if sign > 0 else Text("Failure")
    if sign == 0:
        return "="
    if sign == -1 and number == 0:
        return "−0"
    return signed(number)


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
