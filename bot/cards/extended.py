"""Cards for extended tests and for the rolls that count towards them."""

from collections.abc import Sequence

from bot.cards import buttons, results
from bot.cards.assist import rolled_lines
from bot.cards.card import Act, Button, Card, Menu, Press, Tone
from bot.cards.rolls import single_lines
from bot.cards.text import bold, counted, dotted, escape, name, signed, struck
from bot.records.assist import Assist
from bot.records.base import Link
from bot.records.extended import Extended
from bot.records.people import Viewer
from bot.records.rolls import SkillTest
from rules.extended import Progress
from rules.presets import title

_BAR = 10
_TONES: dict[str, Tone] = {"Ongoing": "waiting", "Complete": "good", "Failed": "bad"}


def extended_card(test: Extended, latest: Sequence[SkillTest | Assist] = ()) -> Card:
    lines = [dotted(bold(escape(test.name)), escape(test.skill), _rolls(test.progress))]
    if latest and test.length > len(latest):
        lines.append(f"… {counted(test.length - len(latest), 'earlier roll')}")
    for record in latest:
        if link := record.link:
            verdict = results.verdict(test.rules, record.outcome())
            total = f"total {record.progress(link).total}"
            lines.append(dotted(f"Roll {link.position}", name(record.rolls[0].who), verdict, total))
    return Card(
        _heading(test.progress, test.status),
        lines,
        dotted(title(test.rules), "by hand" * test.by_hand),
        _TONES.get(test.status, "plain"),
        [_roll_button(test.id, test.length)] if test.waiting else [],
    )


def step_card(record: SkillTest | Assist, link: Link, viewer: Viewer) -> Card:
    """A roll, under the total just after it. One that was undone shows the total without it."""
    rules = record.rules
    progress = link.before if link.undone else record.progress(link)
    if isinstance(record, Assist):
        lines, offered = rolled_lines(record, viewer), buttons.amend_button(record)
    else:
        lines, offered = (
            single_lines(rules, record.rolls[0], viewer),
            buttons.roll_buttons(record, 0),
        )
    lines.insert(0, bold(results.verdict(rules, record.outcome())))
    if link.undone:
        lines, change = list(map(struck, lines)), "roll undone"
    elif link.before.status != "Ongoing":
        change = "not counted: the test had ended"
    else:
        change = f"{_rolls(progress)} · {signed(progress.total - link.before.total)}"
    roll = [_roll_button(link.test_id, progress.rolls)] if progress.status == "Ongoing" else []
    controls: list[Button | Menu] = [*roll, *offered]
    return Card(
        _heading(progress, progress.status),
        [dotted(escape(link.name), change), *lines],
        results.footer(record),
        _TONES[progress.status],
        controls,
    )


def _heading(progress: Progress, status: str) -> str:
    filled = min(_BAR, _BAR * progress.total // progress.goal)
    return f"{progress.total}/{progress.goal} {'▰' * filled}{'▱' * (_BAR - filled)} {status}"


def _rolls(progress: Progress) -> str:
    if progress.limit is None:
        return counted(progress.rolls, "roll")
    return f"{progress.rolls} of {counted(progress.limit, 'roll')}"


def _roll_button(test_id: int, step: int) -> Button:
    return Button("Roll", Press(Act.EXTENDED_ROLL, test_id, step), "primary")
