"""The card of a change that was made to characters by hand."""

from msgspec.structs import replace

from bot.core.cards import results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.conditions import condition_changes, harm, looks
from bot.core.cards.points import counter_changes, points
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, escape, name, small, some, spaced, struck, term, when
from bot.records.adjustments import Adjustment, Difference
from bot.records.people import Viewer, Who
from rules.characters.sheet import Sheet
from rules.language.text import Text, Words, joined, labelled, styled
from rules.language.vocabulary.wording import Worded
from rules.notation.conditions import has_no_effect
from rules.notation.expressions import Throw, working

_COUNTERS_SHOWN = 12
_WORKING = 60


@draw.register
def adjustment_card(record: Adjustment, viewer: Viewer, detailed: bool = False) -> Card:
    lines: list[Words] = []
    if not record.differences:
        return Card(lines=[Text("A change to a character who has since been erased.")])
    for difference in record.differences:
        reads = viewer.reads(difference.who)
        if record.of_conditions:
            lines += _condition_lines(difference, reads)
        elif reads:
            lines += point_lines(difference)
        else:
            wounds = difference.health[1].wounds
            lines.append(dotted(bold(name(difference.who)), looks(wounds) if wounds else ""))
    for_others = any(record.who.acting_for(difference.who) for difference in record.differences)
    if for_others or not record.of_conditions:
        lines.append(changed_by(record.who))
    controls: list[Button | Menu] = []
    if not record.fight_id:
        controls.append(Button(Text("Undo"), Press(Act.UNDO, record.id)))
    return Card(lines=lines, controls=controls)


def point_lines(difference: Difference, with_old: bool = True) -> list[Words]:
    """Someone's Wounds and Fortune as they now are, and then the dice and what was replaced."""
    old, new = _sheets(difference)
    was_automatic, automatic = (side.auto_defence for side in difference.points)
    line = dotted(
        bold(name(difference.who)),
        points(new),
        *condition_changes(*difference.health),
        some(counter_changes(old, new), _COUNTERS_SHOWN),
        when(automatic != was_automatic, defence(automatic)),
    )
    below = small(dotted(when(with_old, _replaced(old, new)), *map(thrown, difference.throws)))
    return [line, below] if below else [line]


def changed_by(who: Who) -> Words:
    return small(Text("Changed by {name}", name=name(who)))


def defence(automatic: bool) -> Words:
    return Text("defends automatically") if automatic else Text("is asked to defend")


def thrown(throw: Throw) -> Words:
    dice = spaced("🎲", styled(escape, Worded(throw.expression)))
    return labelled(dice, working(throw, _WORKING))


def _condition_lines(difference: Difference, reads: bool) -> list[Words]:
    old, new = _sheets(difference)
    who = name(difference.who)
    if new.critical_wounds:
        # Those that remain are listed among the conditions.
        old = replace(old, critical_wounds=new.critical_wounds)
    counters = counter_changes(old, new)
    held = harm(difference.health[1]) or Text("no conditions")
    moved = old.wounds != new.wounds and new.wounds
    wounds = when(moved and reads, points(Sheet(wounds=new.wounds)))
    lines = [dotted(bold(who), wounds, held, when(reads, some(counters, _COUNTERS_SHOWN)))]
    gained = (held for held in new.conditions if held not in old.conditions)
    if idle := [term(held.name) for held in gained if has_no_effect(held)]:
        line = Text(
            "Only a label, with no effect: {names}. To give it one, add such as `(ws -10)`.",
            names=joined(", ", idle),
        )
        lines.append(small(line))
    # With Fate, it is the full number that falls.
    if new.fortune and old.fortune and new.fortune != old.fortune and not counters:
        left = results.fortune_left(new.fortune.left if reads else None)
        lines.append(small(spaced(Text("{name} spent Fortune on that", name=who), left)))
    return lines


def _sheets(difference: Difference) -> list[Sheet]:
    """As much of the sheet as is recorded, before and after."""
    return [
        health.onto(Sheet(fortune=held.fortune, counters=held.counters))
        for health, held in zip(difference.health, difference.points, strict=True)
    ]


def _replaced(old: Sheet, new: Sheet) -> Words:
    wounds = old.wounds if old.wounds != new.wounds else None
    fortune = old.fortune if old.fortune != new.fortune else None
    return when(wounds or fortune, struck(points(Sheet(wounds=wounds, fortune=fortune))))
