"""Cards for opposed tests."""

from collections.abc import Sequence

from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, escape, name, short, spaced, struck, when
from bot.records.opposed import Opposed
from bot.records.people import Viewer
from bot.records.rolling import Entrant
from rules.characters.sheet import Sheet
from rules.characters.skills import is_skill
from rules.language.names import fold
from rules.language.text import Text, Words, joined
from rules.variants.presets import title

_BLANK = Sheet()


@draw.register
def opposed_card(record: Opposed, viewer: Viewer, detailed: bool = False) -> Card:
    if not record.rolls:
        return _challenge(record, viewer)
    rules, contest, sides = record.rules, record.contest(), record.sides()
    whole, drawn = record.open_to(viewer), record.drawn
    tie = when(whole and contest.on_skill, Text("the tie goes to the higher skill"))
    tie = tie or when(whole and contest.to_starter, Text("the tie goes to the side that began"))
    lines = [*filter(None, [bold(headline(record, viewer)), tie])]
    # The order of secret sides would say how many of them the answer beat.
    for side in contest.ranking if whole else [len(sides) - 1]:
        *rerolled, roll = (record.rolls[index] for index in sides[side])
        behind = contest.margins.get(side) if whole and len(sides) > 2 else None
        tail = "" if behind is None else Text("beaten by {n}", n=behind)
        heading = _heading(record, side, viewer)
        lines += results.side_lines(rules, roll, viewer, heading, tail)
        for old in rerolled:
            line, *working = results.side_lines(rules, old, viewer, "")
            lines += [Text("{roll} drew", roll=struck(line)), *working]
    if not whole:
        lines.append(Text("{name} rolled in secret.", name=name(record.who)))
    controls: list[Button | Menu] = []
    if drawn:
        tied = joined(", ", [_called(record, side, viewer) for side in contest.leaders])
        lines += [Text("Reroll is for the tied sides: {names}.", names=tied)] * whole
        lines.append(
            Text(
                "A GM chooses Reroll or Stalemate. Where none is named, {name} may.",
                name=name(record.who),
            )
        )
        controls = [
            Button(Text("Reroll"), Press(Act.DRAW_REROLL, record.id, len(record.rolls)), "primary"),
            # Translators: a button that lets a draw stand.
            Button(Text("Stalemate"), Press(Act.STALEMATE, record.id, len(record.rolls))),
        ]
    again = Button(Text("Again"), Press(Act.OPPOSED_AGAIN, record.id))
    controls += [*buttons.amend_button(record), again, *buttons.reveal_button(record)]
    lines += results.when_made(record)
    return Card("", lines, results.footer(record), "waiting" if drawn else "plain", controls)


def headline(record: Opposed, viewer: Viewer) -> Words:
    if not record.rolls:
        starter = name(record.who)
        if record.challenged:
            return Text("{name} challenges {other}", name=starter, other=name(record.challenged))
        return Text("{name} challenges anyone", name=starter)
    contest = record.contest()
    if contest.winner is None:
        # Translators: a noun: nobody won.
        return dotted(Text("Draw"), when(record.ended, Text("stalemate")))
    winner = _called(record, contest.winner, viewer)
    if not record.open_to(viewer):
        return Text("{name} wins", name=winner)
    margin = results.level(record.rules, contest.margin)
    return Text("{name} wins by {margin}", name=winner, margin=margin)


def _called(record: Opposed, side: int, viewer: Viewer) -> Words:
    roll = record.rolls[record.sides()[side][-1]]
    if record.open_to(viewer) or record.answered_by(roll):
        return _side_name(record, side, viewer)
    return name(record.who)


def _entrants(record: Opposed) -> Sequence[Entrant]:
    rolls = (record.rolls[side[-1]] for side in record.sides())
    return record.entrants or [Entrant(roll.who, roll.now.ask) for roll in rolls]


def _number(record: Opposed, side: int, viewer: Viewer) -> str:
    """What tells a side from others that go by the same name."""
    known = [(one.who, fold(one.ask.targets[0].label)) for one in _entrants(record)]
    who, label = own = known[side]
    if not ((who.name or label) and known.count(own) > 1 and record.open_to(viewer)):
        return ""
    place = known[: side + 1].count(own)
    # A character's own name may end in a number.
    return f"({place})" if who.name else str(place)


def _side_name(record: Opposed, side: int, viewer: Viewer) -> Words:
    """Its character or player, unless it has none or was given a label that is no skill."""
    one = _entrants(record)[side]
    target = one.ask.targets[0]
    skill = target.saved or is_skill(target.label, _BLANK)
    called = when(one.who.stand_in or not skill, escape(short(target.label))) or name(one.who)
    return spaced(called, _number(record, side, viewer)) or Text("Side {n}", n=side + 1)


def _heading(record: Opposed, side: int, viewer: Viewer) -> Words:
    one, number = _entrants(record)[side], _number(record, side, viewer)
    who, target = one.who, one.ask.targets[0]
    label = when(target.label != who.name, results.label(target, viewer.reads(who)))
    if who.name:
        return dotted(spaced(name(who), number), label)
    return spaced(label, number) or _side_name(record, side, viewer)


def _challenge(record: Opposed, viewer: Viewer) -> Card:
    lines = [bold(headline(record, viewer))]
    for side, one in enumerate(record.entrants if record.open_to(viewer) else ()):
        target = when(viewer.reads(one.who), results.understood(record.rules, one.ask))
        heading, by_hand = _heading(record, side, viewer), when(one.dice, results.BY_HAND)
        lines.append(dotted(heading, target, by_hand, results.note(one.ask)))
    footer = dotted(title(record.rules), results.secrecy(record))
    if record.ended:
        return Card(Text("Cancelled"), list(map(struck, lines)), footer)
    controls: list[Button | Menu] = [
        # Translators: a verb: roll against this.
        Button(Text("Oppose"), Press(Act.OPPOSE, record.id), "primary"),
        Button(Text("Cancel"), Press(Act.OPPOSED_CANCEL, record.id)),
    ]
    lines.append(Text("No die is rolled until someone answers."))
    return Card("", lines, footer, "waiting", controls)
