"""Cards for extended tests and for the rolls that count towards them."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.cards import results
from bot.core.cards.card import Act, Button, Card, Menu, Press, Tone
from bot.core.cards.records import draw
from bot.core.cards.rolls import verdict
from bot.core.cards.text import bold, dotted, escape, name, signed, spaced, struck, when
from bot.records.assist import Assist
from bot.records.base import Link
from bot.records.extended import Extended
from bot.records.people import Viewer
from bot.records.rolls import SkillTest
from rules.language.text import Plural, Text, Words, styled
from rules.notation.field import FieldText
from rules.rolls.extended import Progress
from rules.variants.presets import title

NOT_COUNTED = Text("not counted: the test had ended")
_BAR = 10
_ONGOING = Text("Ongoing")


@draw.register
def extended_card(test: Extended, viewer: Viewer, detailed: bool = False) -> Card:
    words, tone = status(test.progress, test.abandoned)
    return Card(
        _heading(test.progress, words),
        [_about(test, viewer)],
        dotted(title(test.rules), when(test.by_hand, results.BY_HAND)),
        tone,
        [_roll_button(test.id, test.length)] if test.waiting else [],
    )


def history_card(
    test: Extended, latest: Sequence[SkillTest | Assist], viewer: Viewer, now: int
) -> Card:
    """A test with its latest rolls. It is never redrawn, so it is dated and has no button."""
    lines = [_about(test, viewer)]
    if earlier := test.length - len(latest):
        lines.append(Plural("… {n} earlier roll", "… {n} earlier rolls", earlier))
    for record in latest:
        if link := record.link:
            total = Text("total {n}", n=record.progress(link).total)
            counted = NOT_COUNTED if link.before.over else total
            # Translators: a noun: roll number {n}.
            place = Text("Roll {n}", n=link.position)
            lines.append(dotted(place, name(record.rolls[0].who), verdict(record, viewer), counted))
    return replace(extended_card(test, viewer), lines=[*lines, _as_of(now)], controls=[])


def undone_card(record: SkillTest | Assist, viewer: Viewer) -> Card:
    """Where a test stands after an undo. The roll itself is struck out on its own card."""
    card = draw(record, viewer, False)
    return replace(card, lines=card.lines[:1])


def overview_card(tests: Sequence[Extended], viewer: Viewer, now: int) -> Card:
    lines = (dotted(_heading(test.progress, _ONGOING), _about(test, viewer)) for test in tests)
    return Card(lines=[*lines, _as_of(now)])


def step_card(
    record: SkillTest | Assist,
    link: Link,
    viewer: Viewer,
    working: Sequence[Words],
    amends: Sequence[Button | Menu],
) -> Card:
    """A roll, under the total just after it. One that was undone shows the total before it.

    The roll's own feature supplies its `working`, and the buttons that amend it.
    """
    progress = link.before if record.withdrawn else record.progress(link)
    lines = [bold(verdict(record, viewer)), *working]
    change = dotted(_rolls(progress), signed(progress.total - link.before.total))
    if record.withdrawn:
        lines = list(map(struck, lines))
        change = Text("roll undone")
    elif link.before.over:
        change = NOT_COUNTED
    controls: list[Button | Menu] = [*amends]
    words, tone = status(progress, link.abandoned)
    if not (progress.over or link.abandoned):
        # Later rolls leave this card as it is, so it cannot say that the test goes on.
        words = Text("before this roll") if record.withdrawn else Text("after this roll")
        controls.insert(0, _roll_button(link.test_id, progress.rolls))
    elif amends and record.rolls[0].earlier:
        # An amendment may have finished the test, and no other button is to take Roll's place.
        controls.insert(0, replace(_roll_button(link.test_id, progress.rolls), disabled=True))
    lines.insert(0, dotted(escape(link.name), change))
    return Card(_heading(progress, words), lines, results.footer(record), tone, controls)


def status(progress: Progress, abandoned: bool) -> tuple[Words, Tone]:
    if progress.over:
        # Translators: said of an extended test that reached its goal.
        return (Text("Complete"), "good") if progress.complete else (Text("Failed"), "bad")
    return (Text("Abandoned"), "plain") if abandoned else (_ONGOING, "waiting")


def _about(test: Extended, viewer: Viewer) -> Words:
    field = test.asked
    whose = test.roller
    if whose and not replace(viewer, npcs_shown=test.npcs_shown).reads(whose):
        parts = tuple(replace(part, value=None) for part in field.parts)
        field = replace(field, parts=parts)
    named = name(whose) if whose and test.named else ""
    skill = when(test.skill, styled(escape, FieldText(field)))
    return dotted(bold(escape(test.name)), named, skill, _rolls(test.progress))


def _as_of(now: int) -> Words:
    return Text("As of {time}", time=f"<t:{now}:f>")


def _heading(progress: Progress, status: Words) -> Words:
    filled = min(_BAR, _BAR * progress.total // progress.goal)
    return spaced(f"{progress.total}/{progress.goal}", "▰" * filled + "▱" * (_BAR - filled), status)


def _rolls(progress: Progress) -> Words:
    if progress.limit is None:
        return Plural("{n} roll", "{n} rolls", progress.rolls)
    # Translators: {done} rolls are made, of the {n} that are allowed.
    return Plural("{done} of {n} roll", "{done} of {n} rolls", progress.limit, done=progress.rolls)


def _roll_button(test_id: int, step: int) -> Button:
    return Button(Text("Roll"), Press(Act.EXTENDED_ROLL, test_id, step), "primary")
