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
    contest = record.contest()
    sees_all = record.open_to(viewer)
    drawn = record.drawn
    lines = [bold(headline(record, viewer))]
    if sees_all and contest.on_skill:
        lines.append(Text("the tie goes to the higher skill"))
    elif sees_all and contest.to_starter:
        lines.append(Text("the tie goes to the side that began"))
    elif sees_all and contest.winner is not None and contest.margin == 0:
        lines.append(_won_by_nothing(record, *contest.ranking[:2]))
    sides = record.sides()
    if sees_all:
        for side in contest.ranking:
            behind = contest.margins.get(side) if len(sides) > 2 else None
            lines += _side_lines(record, side, sides[side], viewer, behind)
    else:
        # The order of secret sides would say how many of them the answer beat.
        lines += _side_lines(record, len(sides) - 1, sides[-1], viewer, behind=None)
        lines.append(Text("{name} rolled in secret.", name=name(record.who)))
    if drawn:
        lines += _draw_lines(record, contest.leaders, viewer)
    lines += results.when_made(record)
    controls = _controls(record, drawn)
    return Card("", lines, results.footer(record), "waiting" if drawn else "plain", controls)


def _won_by_nothing(record: Opposed, winner: int, loser: int) -> Words:
    """The two are compared in the last round that the loser played."""
    sides = record.sides()
    last = len(sides[loser]) - 1
    won, lost = (record.result(sides[side][last]) for side in (winner, loser))
    return results.won_by_nothing(record.rules, won, lost)


def _side_lines(
    record: Opposed, side: int, indices: Sequence[int], viewer: Viewer, behind: int | None
) -> list[Words]:
    """A side's last roll and then, struck out, those with which it drew."""
    *rerolled, roll = (record.rolls[index] for index in indices)
    tail = "" if behind is None else Text("beaten by {n}", n=behind)
    heading = _heading(record, side, viewer)
    won = side == record.contest().winner
    lines = results.side_lines(record.rules, roll, viewer, heading, tail, margin_counts=won)
    for old in rerolled:
        line, *working = results.side_lines(record.rules, old, viewer, "", margin_counts=False)
        lines += [Text("{roll} drew", roll=struck(line)), *working]
    return lines


def _draw_lines(record: Opposed, leaders: Sequence[int], viewer: Viewer) -> list[Words]:
    lines: list[Words] = []
    if record.open_to(viewer):
        tied = joined(", ", [_called(record, side, viewer) for side in leaders])
        lines.append(Text("Reroll is for the tied sides: {names}.", names=tied))
    lines.append(
        Text(
            "A GM chooses Reroll or Stalemate. Where none is named, {name} may.",
            name=name(record.who),
        )
    )
    return lines


def _controls(record: Opposed, drawn: bool) -> list[Button | Menu]:
    controls: list[Button | Menu] = []
    if drawn:
        controls = [
            Button(Text("Reroll"), Press(Act.DRAW_REROLL, record.id, len(record.rolls)), "primary"),
            # Translators: a button that lets a draw stand.
            Button(Text("Stalemate"), Press(Act.STALEMATE, record.id, len(record.rolls))),
        ]
    again = Button(Text("Again"), Press(Act.OPPOSED_AGAIN, record.id))
    return [*controls, *buttons.amend_button(record), again, *buttons.reveal_button(record)]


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
    known = [(entrant.who, fold(entrant.ask.targets[0].label)) for entrant in _entrants(record)]
    own = known[side]
    who, label = own
    shares_name = bool(who.name or label) and known.count(own) > 1
    if not (shares_name and record.open_to(viewer)):
        return ""
    place = known[: side + 1].count(own)
    # A character's own name may end in a number.
    return f"({place})" if who.name else str(place)


def _side_name(record: Opposed, side: int, viewer: Viewer) -> Words:
    """Its character or player, unless it has none or its own label, which is no skill."""
    entrant = _entrants(record)[side]
    if _shares_label(record, side):
        if not entrant.who.name:
            return _numbered(side)
        return spaced(name(entrant.who), _number(record, side, viewer))
    target = entrant.ask.targets[0]
    skill = target.saved or is_skill(target.label, _BLANK)
    called = when(entrant.who.stand_in or not skill, escape(short(target.label))) or name(
        entrant.who
    )
    return spaced(called, _number(record, side, viewer)) or _numbered(side)


def _numbered(side: int) -> Words:
    return Text("Side {n}", n=side + 1)


def _shares_label(record: Opposed, side: int) -> bool:
    """Whether someone else has its label too, which then names the contest and not a side."""
    entrants = _entrants(record)
    own = entrants[side]
    label = fold(own.ask.targets[0].label)
    others = (entrant for entrant in entrants if entrant.who.name != own.who.name)
    return bool(label) and any(fold(other.ask.targets[0].label) == label for other in others)


def _heading(record: Opposed, side: int, viewer: Viewer) -> Words:
    entrant = _entrants(record)[side]
    number = _number(record, side, viewer)
    who, target = entrant.who, entrant.ask.targets[0]
    label = when(target.label != who.name, results.label(target, viewer.reads(who)))
    if who.name:
        return dotted(spaced(name(who), number), label)
    if _shares_label(record, side):
        return dotted(_numbered(side), label)
    return spaced(label, number) or _side_name(record, side, viewer)


def _challenge(record: Opposed, viewer: Viewer) -> Card:
    lines = [bold(headline(record, viewer))]
    if record.open_to(viewer):
        for side, entrant in enumerate(record.entrants):
            heading = _heading(record, side, viewer)
            target = when(viewer.reads(entrant.who), results.understood(record.rules, entrant.ask))
            by_hand = when(entrant.dice, results.BY_HAND)
            lines.append(dotted(heading, target, by_hand, results.note(entrant.ask)))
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
