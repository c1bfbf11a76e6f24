"""The card of `/log`: a line for each record."""

from collections.abc import Mapping, Sequence

from bot.cards import results
from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.records import card_of
from bot.cards.text import SMALL, bold, dotted, escape, name, short, struck
from bot.records import AnyRecord
from bot.records.assist import Assist
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.people import Viewer
from bot.records.rolls import SkillTest


def log_card(
    waiting: Sequence[AnyRecord],
    recent: Sequence[AnyRecord],
    links: Mapping[int, str],
    viewer: Viewer,
    more_waiting: bool,
) -> Card:
    lines: list[str] = []
    reveals: list[Button | Menu] = []
    still_open = f"Still open (the newest {len(waiting)})" if more_waiting else "Still open"
    for heading, records in ((still_open, waiting), ("Recent", recent)):
        lines += [bold(heading)] if records else []
        for record in records:
            card = card_of(record, viewer)
            summary, *details = _summary(record, card)
            secret = record.unrevealed and record.open_to(viewer)
            mark = "•"
            if secret and not record.waiting:
                mark = f"🔒 {len(reveals) + 1} ·"
                reveals.append(Button(f"Reveal {len(reveals) + 1}", Press(Act.REVEAL, record.id)))
            by_hand = "by hand" * ("by hand" in str(card.footer))
            link = "" if record.hidden else f"[open]({links[record.id]})"
            starter = "" if name(record.who) in str(summary) else name(record.who)
            lines.append(dotted(f"{mark} {summary}", starter, by_hand, f"<t:{record.at}:R>", link))
            if secret:
                # No public card shows a secret, so this is where it is read.
                lines += [SMALL + str(line).removeprefix(SMALL) for line in details]
    return Card("Log", lines or ["Nothing has been rolled here yet."], controls=reveals)


def _summary(record: AnyRecord, card: Card) -> list[str]:
    """One line that stands for a card, then the rest of the card."""
    match record:
        case Fight():
            return [card.title if record.ended else f"Fight, round {record.battle.round}"]
        case Extended(progress=progress):
            return [
                f"{escape(short(record.name))} {progress.total}/{progress.goal} {record.status}"
            ]
        case SkillTest(link=link) | Assist(link=link) if link:
            verdict = results.verdict(record.rules, record.outcome())
            line = dotted(verdict, name(record.rolls[0].who), escape(short(link.name)))
            return [struck(line) if link.undone else line]
    first, *rest = filter(None, card.lines)
    return [dotted(card.title, first), *rest]
