"""Cards for assisted tests."""

from bot.cogs.extended.cards import step_card
from bot.cogs.health.cards import heal
from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.records import draw
from bot.core.cards.rolls import verdict
from bot.core.cards.text import (
    bold,
    dotted,
    escape,
    name,
    signed,
    skill_name,
    some_names,
    spaced,
    struck,
    when,
)
from bot.records.assist import Assist, Helper
from bot.records.people import Viewer, Who
from rules.characters.skills import Target
from rules.language.names import fold
from rules.language.text import Plural, Text, Words, joined
from rules.rolls.assisted import takes_targets, tally
from rules.rolls.fortune import is_promised
from rules.rolls.request import RollRequest
from rules.variants.presets import title

EMOJI = "🤝"
ASSISTED_TEST = Text("Assisted test")


@draw.register
def assist_card(record: Assist, viewer: Viewer, detailed: bool = False) -> Card:
    if record.link:
        working = _rolled_lines(record, viewer)
        return step_card(record, record.link, viewer, working, buttons.amend_button(record))
    if not record.rolls:
        return _gathering(record, viewer)
    outcome = record.outcome()
    heading = dotted(verdict(record, viewer), results.grade(record.rules, outcome))
    lines = [*_rolled_lines(record, viewer), *heal.lines(record, viewer)]
    controls = [*buttons.amend_button(record), *heal.controls(record)]
    return Card(heading, lines, results.footer(record), results.tone(outcome), [*controls])


def _rolled_lines(record: Assist, viewer: Viewer) -> list[Words]:
    if record.everyone_rolls:
        return _group_lines(record, viewer)
    return _helped_lines(record, viewer)


def call_for_help(record: Assist) -> Words:
    starter = name(record.starter.who)
    skill = skill_name(record.starter.ask.targets[0].label)
    if skill:
        return Text("{name} asks for help with {skill}", name=starter, skill=skill)
    return Text("{name} asks for help", name=starter)


def _helped_lines(record: Assist, viewer: Viewer) -> list[Words]:
    rules = record.rules
    roll, result = record.rolls[0], record.result(0)
    reads = viewer.reads(roll.who)
    counted = roll.now.ask.helpers
    joined_in = len(record.helpers)
    heading = dotted(name(roll.who), results.label(roll.now.ask.targets[0], reads))
    lines = results.side_lines(rules, roll, viewer, heading)
    helpers = _helpers(joined_in)
    if not (reads or takes_targets(rules)):
        # How many helpers count would give away the tens of a characteristic.
        die = results.dice(rules, result, reads, brief=True)
        lines[0] = dotted(heading, die, verdict(record, viewer))
    elif counted < joined_in:
        helpers = spaced(helpers, Plural("(only {n} can count)", "(only {n} can count)", counted))
    each_helper = [dotted(_helping(helper), _unspent(helper)) for helper in record.helpers]
    return [*lines, helpers, *each_helper]


def _unspent(helper: Helper) -> Words:
    """A point buys Advantage only for its owner's roll."""
    return when(helper.ask and is_promised(helper.ask), Text("did not roll, so spent no Fortune"))


def _group_lines(record: Assist, viewer: Viewer) -> list[Words]:
    judged = record.results()
    task = record.rolls[0].now.ask.targets[0]
    order = sorted(
        range(len(judged)), key=lambda i: (judged[i].success, judged[i].level), reverse=True
    )
    lines = [dotted(ASSISTED_TEST, skill_name(task.label), _sum(record))]
    for index in order:
        roll, result = record.rolls[index], judged[index]
        # Translators: said of a helper whose roll takes {n} from the group's total.
        part = when(result.fumble, Text("costs {n}", n=max(0, -result.level)))
        if result.success:
            # Translators: said of the one who leads an assisted test.
            part = Text("leads") if index == order[0] else Text("adds 1")
        heading = dotted(name(roll.who), _own_skill(roll.who, roll.now.ask, task, viewer))
        lines += results.side_lines(record.rules, roll, viewer, heading, part)
    if record.helpers:
        names = some_names([helper.who for helper in record.helpers])
        lines.append(Text("Left out, with no target: {names}", names=names))
    return lines


def _own_skill(who: Who, asked: RollRequest, task: Target, viewer: Viewer) -> Words:
    """This person's skill, if it is not the task's or they roll it untrained."""
    target = asked.targets[0]
    reads = viewer.reads(who)
    own = fold(target.label) != fold(task.label) or (reads and target.fallback)
    return when(own, results.label(target, reads))


def _sum(record: Assist) -> Words:
    group = tally(record.results())
    outcome = record.outcome()
    # The verdict of a success that fell short names the need itself.
    unsaid = record.need and outcome.passed == outcome.success
    needed = when(unsaid, Text("needed {need}", need=record.need))
    if group.lead is None:
        return dotted(Text("nobody succeeded"), needed)
    # Translators: said of someone who has joined as a helper.
    parts = (group.helpers, Text("helping")), (-group.fumbled, Text("fumbled"))
    rest = [part for part in parts if part[0]]
    total = when(rest, f"= {signed(outcome.level).lstrip('+')}")
    # Translators: the leader's part of the total.
    return dotted(spaced(results.summed(Text("{n} leading", n=group.lead), rest), total), needed)


def _helpers(count: int) -> Words:
    return Plural("{n} helper", "{n} helpers", count)


def _helping(helper: Helper) -> Words:
    gm = when(not helper.who.npc, name(helper.by)) if helper.by else ""
    return dotted(
        spaced(EMOJI, name(helper.who)),
        helper.note and Text("“{note}”", note=escape(helper.note)),
        gm and Text("entered by {gm}", gm=gm),
    )


def _gathering(record: Assist, viewer: Viewer) -> Card:
    starter = record.starter
    rules = record.rules
    heading = dotted(bold(call_for_help(record)), escape(record.extended_name))
    if record.cancelled:
        return Card(Text("Cancelled"), [struck(heading)], title(rules))

    def target(who: Who, asked: RollRequest | None, dice: object) -> Words:
        if asked is None:
            return when(record.everyone_rolls, Text("no target yet: press Join"))
        return dotted(
            _own_skill(who, asked, starter.ask.targets[0], viewer),
            when(viewer.reads(who), results.understood(rules, asked)),
            when(dice, results.BY_HAND),
        )

    lines = [
        heading,
        spaced(_invitation(record), _method(record)),
        *filter(None, [results.note(starter.ask)]),
        dotted(spaced("⭐", name(starter.who)), target(starter.who, starter.ask, starter.dice)),
        *(
            dotted(_helping(helper), target(helper.who, helper.ask, helper.dice))
            for helper in record.present
        ),
    ]
    controls: list[Button | Menu] = [
        # Translators: join a test as a helper.
        Button(Text("Join"), Press(Act.ASSIST_JOIN, record.id)),
        # Translators: stop being a helper.
        Button(Text("Leave"), Press(Act.ASSIST_LEAVE, record.id)),
        # Translators: a verb: roll the dice.
        Button(Text("Roll"), Press(Act.ASSIST_ROLL, record.id), "primary"),
        Button(Text("Cancel"), Press(Act.ASSIST_CANCEL, record.id)),
    ]
    return Card("", lines, dotted(_helpers(len(record.present)), title(rules)), "waiting", controls)


def _invitation(record: Assist) -> Words:
    if record.missing_permissions:
        return Text(
            "Press Join to help. To count reactions, the bot needs {names} here.",
            names=joined(", ", map(Text, record.missing_permissions)),
        )
    return Text("React with {emoji} or press Join to help.", emoji=EMOJI)


def _method(record: Assist) -> Words:
    if record.everyone_rolls:
        need = when(record.need, Text("Together you need {need}.", need=record.need))
        return spaced(Text("Everyone rolls."), need)
    if takes_targets(record.rules):
        return Text("The best skill rolls, with Advantage.")
    return Text("Each helper adds 10.")
