"""Cards for opposed tests."""

from bot.cards import buttons, results
from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import bold, dotted, escape, name, short, struck
from bot.records.opposed import Opposed
from bot.records.people import Viewer, Who
from rules.presets import title
from rules.roll import RollRequest


def opposed_card(record: Opposed, viewer: Viewer) -> Card:
    if not record.rolls:
        return _challenge(record, viewer)
    rules, contest, sides = record.rules, record.contest(), record.sides()
    whole = record.open_to(viewer)

    def called(side: int) -> str:
        roll = record.rolls[sides[side][-1]]
        if whole or record.answered_by(roll):
            return side_name(roll.who, roll.now.ask, side)
        return name(record.who)

    if contest.winner is None:
        lines = [bold("Draw · stalemate" if record.ended else "Draw")]
    else:
        by = f" by {results.level(rules, contest.margin)}" if whole else ""
        lines = [bold(f"{called(contest.winner)} wins{by}")]
    # The order of secret sides would say how many of them the answer beat.
    for side in contest.ranking if whole else [len(sides) - 1]:
        *rerolled, roll = (record.rolls[index] for index in sides[side])
        behind = contest.margins.get(side) if whole and len(sides) > 2 else None
        tail = "" if behind is None else f"beaten by {behind}"
        heading = _heading(roll.who, roll.now.ask, side, viewer)
        lines += results.side_lines(rules, roll, viewer, heading, tail)
        for old in rerolled:
            lines.append(f"{struck(results.side_lines(rules, old, viewer, '')[0])} drew")
    if not whole:
        lines.append(f"{name(record.who)} rolled in secret.")
    return Card(
        lines=lines + results.when_made(record),
        footer=results.footer(record),
        tone="waiting" if contest.winner is None and not record.ended else "plain",
        controls=_controls(record, drawn=contest.winner is None),
    )


def side_name(who: Who, asked: RollRequest, side: int) -> str:
    """A side's typed label, else its character or player."""
    target = asked.targets[0]
    typed = "" if target.saved else short(target.label)
    return escape(typed) or name(who) or f"Side {side + 1}"


def _heading(who: Who, asked: RollRequest, side: int, viewer: Viewer) -> str:
    label = results.label(asked.targets[0], viewer.reads(who))
    return dotted(name(who), label * (label != name(who))) or side_name(who, asked, side)


def _controls(record: Opposed, drawn: bool) -> list[Button | Menu]:
    settle = [
        Button("Reroll", Press(Act.DRAW_REROLL, record.id, len(record.rolls)), "primary"),
        Button("Stalemate", Press(Act.STALEMATE, record.id, len(record.rolls))),
    ]
    return [
        *(settle if drawn and not record.ended else ()),
        *buttons.amend_button(record),
        Button("Again", Press(Act.OPPOSED_AGAIN, record.id)),
        *buttons.reveal_button(record),
    ]


def _challenge(record: Opposed, viewer: Viewer) -> Card:
    whom = name(record.challenged) if record.challenged else "anyone"
    lines = [bold(f"{name(record.who)} challenges {whom}")]
    for side, entrant in enumerate(record.entrants if record.open_to(viewer) else ()):
        asked = entrant.ask
        target = results.understood(record.rules, asked) if viewer.reads(entrant.who) else ""
        heading = _heading(entrant.who, asked, side, viewer)
        lines.append(dotted(heading, target, "by hand" * bool(entrant.dice), results.note(asked)))
    footer = dotted(title(record.rules), results.secrecy(record))
    if record.ended:
        return Card("Cancelled", list(map(struck, lines)), footer)
    controls: list[Button | Menu] = [
        Button("Oppose", Press(Act.OPPOSE, record.id), "primary"),
        Button("Cancel", Press(Act.OPPOSED_CANCEL, record.id)),
    ]
    ping = (record.challenged.user_id,) if record.challenged else ()
    return Card(
        "", [*lines, "No die is rolled until someone answers."], footer, "waiting", controls, ping
    )
