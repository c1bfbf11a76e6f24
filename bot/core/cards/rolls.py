"""The lines for a test, on any card that shows one."""

from bot.core.cards import results
from bot.core.cards.text import bold, dotted, name, small, when
from bot.records.people import Viewer
from bot.records.rolling import Roll, Rolling
from rules.language.text import Words
from rules.variants.ruleset import Ruleset


def single_lines(rules: Ruleset, roll: Roll, viewer: Viewer) -> list[Words]:
    """The working of a roll whose verdict stands above it."""
    reads = viewer.reads(roll.who)
    now = roll.now
    result = now.results(rules)[0]
    label = results.label(now.ask.targets[0], reads)
    lines = [
        dotted(name(roll.who), label, results.dice(rules, result, reads)),
        results.working(rules, now, result, reads),
        results.note(now.ask),
    ]
    return [*filter(None, lines), *results.history(rules, roll, reads)]


def result_lines(
    rules: Ruleset, roll: Roll, viewer: Viewer, who: Words, labelled: bool, brief: bool = False
) -> list[Words]:
    reads = viewer.reads(roll.who)
    lines: list[Words] = []
    judged = roll.now.results(rules)
    for target, result in zip(roll.now.ask.targets, judged, strict=True):
        label = when(labelled, results.label(target, reads and not brief))
        with_level = not results.gives_away(rules, result, judged, reads)
        verdict = bold(results.verdict(rules, results.as_seen(rules, result, reads), with_level))
        lines.append(dotted(verdict, who, label, results.dice(rules, result, reads, brief)))
        lines.append(small(results.working(rules, roll.now, result, reads)))
    return [*filter(None, lines), *results.history(rules, roll, reads)]


def verdict(record: Rolling, viewer: Viewer) -> Words:
    """The one outcome of a test, alone or assisted."""
    reads = viewer.reads(record.rolls[0].who)
    outcome = results.as_seen(record.rules, record.outcome(), reads)
    return results.verdict(record.rules, outcome, record.shows_level(viewer))
