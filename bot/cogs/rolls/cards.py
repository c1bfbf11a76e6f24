"""Cards for tests, party tests and plain dice."""

from collections import Counter

from msgspec.structs import replace

from bot.cogs.extended.cards import step_card
from bot.cogs.health.cards import heal
from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press, Tone
from bot.core.cards.records import draw
from bot.core.cards.rolls import result_lines, single_lines
from bot.core.cards.text import (
    bold,
    dotted,
    escape,
    name,
    skill_name,
    small,
    some_names,
    spaced,
    when,
)
from bot.records.people import Viewer
from bot.records.rolling import Roll
from bot.records.rolls import DiceRoll, SkillTest
from rules.language.text import Text, Words, joined, styled
from rules.language.vocabulary.wording import Worded
from rules.notation.expressions import working

# What plain dice may fill of a message, even one that cannot be an embed.
_DICE_ROOM = 1300
# Above this many results, labels are not repeated on each line.
_ROOMY = 12
_AGAIN = Text("Again")


@draw.register
def test_card(record: SkillTest, viewer: Viewer, detailed: bool = False) -> Card:
    rules, first = record.rules, record.rolls[0]
    if record.link:
        own = single_lines(rules, first, viewer)
        return step_card(record, record.link, viewer, own, buttons.roll_buttons(record, 0))
    title: Words = ""
    single = len(record.rolls) == 1 and not record.party
    if single and len(first.now.ask.targets) == 1:
        outcome = results.as_seen(rules, record.outcome(), viewer.reads(first.who))
        level = record.shows_level(viewer)
        grade = when(level, results.grade(rules, outcome))
        title = dotted(results.verdict(rules, outcome, level), grade)
        first = first if level else replace(first, earlier=())
        lines = [*single_lines(rules, first, viewer), *heal.lines(record, viewer)]
    else:
        lines = _party_lines(record, viewer) if record.party else _repeated_lines(record, viewer)
    controls: list[Button | Menu] = [
        *(buttons.roll_buttons(record, 0) if single else buttons.amend_button(record)),
        *([] if record.party else [Button(_AGAIN, Press(Act.AGAIN, record.id))]),
        *buttons.reveal_button(record),
        *heal.controls(record),
    ]
    lines += results.when_made(record)
    return Card(title, lines, results.footer(record), _tone(record), controls)


@draw.register
def dice_card(record: DiceRoll, viewer: Viewer, detailed: bool = False) -> Card:
    throws = record.roll.throws
    room = _DICE_ROOM // len(throws)
    totals = [Text("Total {n}", n=throw.total) for throw in throws]
    lines: list[Words] = []
    for index, throw in enumerate(throws):
        repeat = index and throw.expression == throws[index - 1].expression
        shown = spaced(
            when(not repeat, styled("`{}`".format, Worded(throw.expression))), working(throw, room)
        )
        lines.append(dotted(when(len(throws) > 1, bold(totals[index])), shown))
    comment = record.roll.comment and Text("“{note}”", note=escape(record.roll.comment))
    lines += [dotted(name(record.who), comment), *results.when_made(record)]
    again = Button(_AGAIN, Press(Act.DICE_AGAIN, record.id))
    title = when(len(throws) == 1, totals[0])
    return Card(
        title, lines, results.secrecy(record), "plain", [again, *buttons.reveal_button(record)]
    )


def _tone(record: SkillTest) -> Tone:
    passed = {result.passed for roll in record.rolls for result in roll.now.results(record.rules)}
    return "plain" if len(passed) > 1 else "good" if True in passed else "bad"


def _repeated_lines(record: SkillTest, viewer: Viewer) -> list[Words]:
    """What most of the rolls share is said once, at the end. One that was fixed says its own."""
    rules, who, several = record.rules, record.rolls[0].who, len(record.rolls) > 1
    ((asked, _),) = Counter(roll.now.ask for roll in record.rolls).most_common(1)
    reads, many = viewer.reads(who), len(record.rolls) * len(asked.targets) > _ROOMY
    lines: list[Words] = []
    for roll in record.rolls:
        brief = several and roll.now.ask == asked and not roll.earlier
        labelled = not brief or (len(asked.targets) > 1 and not many)
        # Who rolled them for their owner is said once too.
        own = (
            roll
            if roll is record.rolls[-1]
            else replace(roll, by={v: w for v, w in roll.by.items() if v})
        )
        lines += result_lines(rules, own, viewer, "", labelled, brief)
        lines += [small(results.note(roll.now.ask))] * (roll.now.ask.note not in ("", asked.note))
    labels = joined(" / ", [results.label(one, reads) for one in asked.targets])
    shared = dotted(labels, when(reads, results.understood(rules, asked)))
    return [*lines, dotted(name(who), when(several, shared), results.note(asked))]


def _party_lines(record: SkillTest, viewer: Viewer) -> list[Words]:
    def merit(roll: Roll) -> tuple[int, int]:
        judged = roll.now.results(record.rules)
        return sum(result.passed for result in judged), sum(result.level for result in judged)

    # The skill is named once, if it is the same for all.
    labels = {target.label for roll in record.rolls for target in roll.now.ask.targets}
    ((note, _),) = Counter(roll.now.ask.note for roll in record.rolls).most_common(1)
    lines: list[Words] = []
    for roll in sorted(record.rolls, key=merit, reverse=True):
        untrained = when(len(labels) == 1, results.fallback(roll.now.ask.targets[0]))
        who = spaced(name(roll.who), untrained)
        lines += result_lines(record.rules, roll, viewer, who, labelled=len(labels) > 1)
        lines += [small(results.note(roll.now.ask))] * (roll.now.ask.note not in ("", note))
    if record.best:
        names = some_names(record.best, most=40)
        lines.append(Text("Rolled their best kind of this skill: {names}", names=names))
    if record.lacking:
        names = some_names(record.lacking, most=40)
        lines.append(Text("Not rolled, having no such skill or several: {names}", names=names))
    skill = skill_name(labels.pop()) if len(labels) == 1 else ""
    return [*lines, dotted(Text("The party"), skill, note and Text("“{note}”", note=escape(note)))]
