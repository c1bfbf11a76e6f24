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
    rules = record.rules
    first = record.rolls[0]
    if record.link:
        own = single_lines(rules, first, viewer)
        return step_card(record, record.link, viewer, own, buttons.lone_roll_buttons(record))
    title: Words = ""
    single = len(record.rolls) == 1 and not record.party
    if single and len(first.now.ask.targets) == 1:
        outcome = results.as_seen(rules, record.outcome(), viewer.reads(first.who))
        level = record.shows_level(viewer)
        grade = when(level, results.grade(rules, outcome))
        title = dotted(results.verdict(rules, outcome, level), grade)
        if not level:
            first = replace(first, earlier=())
        lines = [*single_lines(rules, first, viewer), *heal.lines(record, viewer)]
    elif record.party:
        lines = _party_lines(record, viewer)
    else:
        lines = _repeated_lines(record, viewer)
    lines += results.when_made(record)
    return Card(title, lines, results.footer(record), _tone(record), _controls(record, single))


def _controls(record: SkillTest, single: bool) -> list[Button | Menu]:
    controls: list[Button | Menu] = []
    if single:
        controls += buttons.lone_roll_buttons(record)
    else:
        controls += buttons.amend_button(record)
    if not record.party:
        controls.append(Button(_AGAIN, Press(Act.AGAIN, record.id)))
    return [*controls, *buttons.reveal_button(record), *heal.controls(record)]


@draw.register
def dice_card(record: DiceRoll, viewer: Viewer, detailed: bool = False) -> Card:
    throws = record.roll.throws
    room = _DICE_ROOM // len(throws)
    totals = [Text("Total {n}", n=throw.total) for throw in throws]
    lines: list[Words] = []
    for index, throw in enumerate(throws):
        repeat = index > 0 and throw.expression == throws[index - 1].expression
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
    if len(passed) > 1:
        return "plain"
    return "good" if True in passed else "bad"


def _repeated_lines(record: SkillTest, viewer: Viewer) -> list[Words]:
    """What most of the rolls share is said once, at the end. One that was fixed says its own."""
    rules = record.rules
    who = record.rolls[0].who
    reads = viewer.reads(who)
    asked, _ = Counter(roll.now.ask for roll in record.rolls).most_common(1)[0]
    several = len(record.rolls) > 1
    crowded = len(record.rolls) * len(asked.targets) > _ROOMY
    always_labelled = len(asked.targets) > 1 and not crowded
    lines: list[Words] = []
    for roll in record.rolls:
        brief = several and roll.now.ask == asked and not roll.earlier
        # Who rolled them for their owner is said once too.
        shown = roll if roll is record.rolls[-1] else _without_maker(roll)
        lines += result_lines(rules, shown, viewer, "", always_labelled or not brief, brief)
        lines += _own_note(roll, asked.note)
    labels = joined(" / ", [results.label(target, reads) for target in asked.targets])
    shared = dotted(labels, when(reads, results.understood(rules, asked)))
    return [*lines, dotted(name(who), when(several, shared), results.note(asked))]


def _without_maker(roll: Roll) -> Roll:
    """Leave out who first rolled it, and keep who altered it since."""
    return replace(roll, by={version: who for version, who in roll.by.items() if version > 0})


def _own_note(roll: Roll, shared_note: str) -> list[Words]:
    if roll.now.ask.note in ("", shared_note):
        return []
    return [small(results.note(roll.now.ask))]


def _party_lines(record: SkillTest, viewer: Viewer) -> list[Words]:
    def merit(roll: Roll) -> tuple[int, int]:
        judged = roll.now.results(record.rules)
        return sum(result.passed for result in judged), sum(result.level for result in judged)

    # The skill is named once, if it is the same for all.
    labels = {target.label for roll in record.rolls for target in roll.now.ask.targets}
    note, _ = Counter(roll.now.ask.note for roll in record.rolls).most_common(1)[0]
    lines: list[Words] = []
    for roll in sorted(record.rolls, key=merit, reverse=True):
        untrained = when(len(labels) == 1, results.fallback(roll.now.ask.targets[0]))
        who = spaced(name(roll.who), untrained)
        lines += result_lines(record.rules, roll, viewer, who, labelled=len(labels) > 1)
        lines += _own_note(roll, note)
    if record.best:
        names = some_names(record.best, most=40)
        lines.append(Text("Rolled their best kind of this skill: {names}", names=names))
    if record.lacking:
        names = some_names(record.lacking, most=40)
        lines.append(Text("Not rolled, having no such skill or several: {names}", names=names))
    skill = skill_name(labels.pop()) if len(labels) == 1 else ""
    return [*lines, dotted(Text("The party"), skill, note and Text("“{note}”", note=escape(note)))]
