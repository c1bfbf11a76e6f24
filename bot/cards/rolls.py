"""Cards for tests, party tests and plain dice."""

from bot.cards import results
from bot.cards.card import Act, Button, Card, Menu, Press, Tone
from bot.cards.text import SMALL, bold, dotted, escape, name
from bot.records.base import Roll
from bot.records.people import Viewer
from bot.records.rolls import DiceRoll, SkillTest
from rules.expressions import working
from rules.ruleset import Ruleset

# What plain dice may fill of a message, even one that cannot be an embed.
_DICE_ROOM = 1300
# Above this many results, labels are not repeated on each line.
_ROOMY = 12


def test_card(record: SkillTest, viewer: Viewer) -> Card:
    rules, first = record.rules, record.rolls[0]
    title, tone = "", _tone(record)
    if len(record.rolls) == len(first.now.ask.targets) == 1 and not record.party:
        outcome = record.outcome()
        title = dotted(results.verdict(rules, outcome), results.grade(rules, outcome))
        lines = single_lines(rules, first, viewer)
    else:
        lines = _party_lines(record, viewer) if record.party else _repeated_lines(record, viewer)
    single = len(record.rolls) == 1 and not record.party
    controls: list[Button | Menu] = [
        *(results.roll_buttons(record, 0) if single else results.amend_button(record)),
        *([] if record.party else [Button("Again", Press(Act.AGAIN, record.id))]),
        *results.reveal_button(record),
    ]
    return Card(title, lines + results.when_made(record), results.footer(record), tone, controls)


def single_lines(rules: Ruleset, roll: Roll, viewer: Viewer) -> list[str]:
    """The working of a roll whose verdict stands above it."""
    reads, now = viewer.reads(roll.who), roll.now
    result = now.results(rules)[0]
    label = results.label(now.ask.targets[0], reads)
    lines = [
        dotted(name(roll.who), label, results.dice(rules, result, reads)),
        results.working(rules, now, result, reads),
        results.note(now.ask),
    ]
    return [*filter(None, lines), *results.history(rules, roll, reads)]


def dice_card(record: DiceRoll) -> Card:
    throws = record.roll.throws
    room = _DICE_ROOM // len(throws)
    totals = [f"Total {throw.total}" for throw in throws]
    if len(throws) == 1:
        title, lines = totals[0], [f"`{throws[0].expression}` {working(throws[0], room)}"]
    else:
        title, lines = "", []
        for index, throw in enumerate(throws):
            repeat = index and throw.expression == throws[index - 1].expression
            shown = "" if repeat else f"`{throw.expression}` "
            lines.append(dotted(bold(totals[index]), shown + working(throw, room)))
    comment = f"“{escape(record.roll.comment)}”" if record.roll.comment else ""
    lines += [dotted(name(record.who), comment), *results.when_made(record)]
    again = Button("Again", Press(Act.DICE_AGAIN, record.id))
    return Card(
        title, lines, results.secrecy(record), "plain", [again, *results.reveal_button(record)]
    )


def _tone(record: SkillTest) -> Tone:
    passed = {result.passed for roll in record.rolls for result in roll.now.results(record.rules)}
    return "plain" if len(passed) > 1 else "good" if True in passed else "bad"


def _result_lines(
    rules: Ruleset, roll: Roll, viewer: Viewer, who: str, labelled: bool, brief: bool = False
) -> list[str]:
    reads, lines = viewer.reads(roll.who), []
    for target, result in zip(roll.now.ask.targets, roll.now.results(rules), strict=True):
        label = results.label(target, reads and not brief) if labelled else ""
        verdict = bold(results.verdict(rules, result))
        lines.append(dotted(verdict, who, label, results.dice(rules, result, reads, brief)))
        if small := results.working(rules, roll.now, result, reads):
            lines.append(SMALL + str(small))
    return lines + results.history(rules, roll, reads)


def _repeated_lines(record: SkillTest, viewer: Viewer) -> list[str]:
    """What the rolls share is said once, at the end. One that was fixed says its own."""
    rules, first = record.rules, record.rolls[0]
    asked, reads = first.now.ask, viewer.reads(first.who)
    many = len(record.rolls) * len(asked.targets) > _ROOMY
    lines = []
    for roll in record.rolls:
        brief = len(record.rolls) > 1 and roll.now.ask == asked
        labelled = not brief or (len(asked.targets) > 1 and not many)
        lines += _result_lines(rules, roll, viewer, "", labelled, brief)
    shared = ""
    if len(record.rolls) > 1:
        labels = " / ".join(filter(None, (results.label(one, reads) for one in asked.targets)))
        shared = dotted(labels, results.understood(rules, asked) if reads else "")
    return [*lines, dotted(name(first.who), shared, results.note(asked))]


def _party_lines(record: SkillTest, viewer: Viewer) -> list[str]:
    def merit(roll: Roll) -> tuple[int, int]:
        judged = roll.now.results(record.rules)
        return sum(result.passed for result in judged), sum(result.level for result in judged)

    # The skill is named once, if it is the same for all.
    labels = {target.label for roll in record.rolls for target in roll.now.ask.targets}
    lines = []
    for roll in sorted(record.rolls, key=merit, reverse=True):
        untrained = results.fallback(roll.now.ask.targets[0]) * (len(labels) == 1)
        who = f"{name(roll.who)} {untrained}".strip()
        lines += _result_lines(record.rules, roll, viewer, who, labelled=len(labels) > 1)
    if record.lacking:
        lines.append(
            f"Not rolled, having no such skill or several: {', '.join(map(name, record.lacking))}"
        )
    skill = escape(labels.pop()) if len(labels) == 1 else ""
    return [*lines, dotted("The party", skill, results.note(record.rolls[0].now.ask))]
