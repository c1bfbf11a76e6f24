"""Cards for assisted tests."""

from bot.cards import buttons, results
from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import bold, counted, dotted, escape, name, signed, some_names, struck
from bot.records.assist import Assist, Helper
from bot.records.people import Viewer
from rules.presets import title

EMOJI = "🤝"


def assist_card(record: Assist, viewer: Viewer) -> Card:
    if not record.rolls:
        return _gathering(record, viewer)
    outcome = record.outcome()
    verdict = dotted(results.verdict(record.rules, outcome), results.grade(record.rules, outcome))
    lines, controls = rolled_lines(record, viewer), buttons.amend_button(record)
    return Card(verdict, lines, results.footer(record), results.tone(outcome), [*controls])


def rolled_lines(record: Assist, viewer: Viewer) -> list[str]:
    rules, first = record.rules, record.rolls[0]
    label = results.label(first.now.ask.targets[0], viewer.reads(first.who))
    if not record.everyone_rolls:
        counts, came = first.now.ask.helpers, len(record.helpers)
        capped = f" (only {counts} can count)" if counts < came else ""
        lines = results.side_lines(rules, first, viewer, dotted(name(first.who), label))
        return [*lines, f"{counted(came, 'helper')}{capped}", *map(_helping, record.helpers)]
    judged = record.results()
    order = sorted(
        range(len(judged)), key=lambda i: (judged[i].success, judged[i].level), reverse=True
    )
    lines = [dotted("Assisted test", label, _sum(record))]
    for index in order:
        roll, result = record.rolls[index], judged[index]
        if result.success:
            part = "leads" if index == order[0] else "adds 1"
        else:
            part = f"costs {max(0, -result.level)}" if result.fumble else ""
        lines += results.side_lines(rules, roll, viewer, name(roll.who), part)
    if record.helpers:
        lines.append(f"Left out, with no target: {some_names([one.who for one in record.helpers])}")
    return lines


def _sum(record: Assist) -> str:
    tally, outcome = record.tally(), record.outcome()
    if tally.lead is None:
        return "nobody succeeded"
    rest = [part for part in ((tally.helpers, "helping"), (-tally.fumbled, "fumbled")) if part[0]]
    total = f" = {signed(outcome.level).lstrip('+')}" if rest else ""
    needed = f"needed {record.need}" if record.need and outcome.passed else ""
    return dotted(str(results.summed(f"{tally.lead} leading", rest)) + total, needed)


def _helping(helper: Helper) -> str:
    return dotted(f"{EMOJI} {name(helper.who)}", helper.note and f"“{escape(helper.note)}”")


def _gathering(record: Assist, viewer: Viewer) -> Card:
    starter, rules = record.starter, record.rules
    label = escape(starter.ask.targets[0].label)
    heading = bold(f"{name(starter.who)} asks for help{f' with {label}' if label else ''}")
    if record.cancelled:
        return Card("Cancelled", [struck(heading)], title(rules))
    if record.missing_permissions:
        lacks = " and ".join(record.missing_permissions)
        invitation = f"Press Join to help. To count reactions, the bot needs {lacks} here."
    else:
        invitation = f"React with {EMOJI} or press Join to help."
    method = "Everyone rolls." if record.everyone_rolls else "Each helper adds 10."
    total = f" Together you need {record.need}." if record.need and record.everyone_rolls else ""
    own = results.understood(rules, starter.ask) if viewer.reads(starter.who) else ""
    lines = [
        heading,
        f"{invitation} {method}{total}",
        *filter(None, [results.note(starter.ask)]),
        dotted(f"⭐ {name(starter.who)}", own, "by hand" * bool(starter.dice)),
    ]
    for helper in record.present:
        target = "no target yet: press Join" if record.everyone_rolls else ""
        if helper.ask:
            target = results.understood(rules, helper.ask) if viewer.reads(helper.who) else ""
        lines.append(dotted(_helping(helper), target, "by hand" * bool(helper.dice)))
    controls: list[Button | Menu] = [
        Button("Join", Press(Act.ASSIST_JOIN, record.id)),
        Button("Leave", Press(Act.ASSIST_LEAVE, record.id)),
        Button("Roll", Press(Act.ASSIST_ROLL, record.id), "primary"),
        Button("Cancel", Press(Act.ASSIST_CANCEL, record.id)),
    ]
    footer = dotted(counted(len(record.present), "helper"), title(rules))
    return Card("", lines, footer, "waiting", controls)
