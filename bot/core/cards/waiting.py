"""Saying who is waited for, and for what."""

from collections.abc import Sequence

from bot.core.cards import dues
from bot.core.cards.card import Act, Button, Card, Press
from bot.core.cards.text import dotted, name, some_names, spaced
from bot.records.base import Wait
from bot.records.people import Who, owners
from rules.language.text import Text, Words, joined

_NAMES_SHOWN = 4


def in_words(waits: Sequence[Wait]) -> Words:
    """As in "waits for Otto (Endurance) · a roll is due from Magda (Critical Wound)"."""
    parts: list[Words] = []
    if any(wait.who is None for wait in waits):
        parts.append(Text("waits for a GM to settle it"))
    tabled = [wait for wait in waits if wait.due and wait.due.table]
    others = [wait for wait in waits if wait.who and wait not in tabled]
    if others:
        parts.append(spaced(Text("waits for {names}", names=_names(others)), _rolls(others)))
    if tabled:
        due = Text("a roll is due from {names}", names=_names(tabled))
        parts.append(spaced(due, _rolls(tabled)))
    return dotted(*parts)


def reminder_card(waits: Sequence[Wait], link: str, users: Sequence[int]) -> Card:
    """For what has come to wait on a card that is already out, since an edit notifies nobody."""
    # Translators: a verb: a link to the card.
    opens = Text("[open]({link})", link=link)
    return Card(lines=[dotted(spaced("❗", in_words(waits)), opens)], ping=tuple(users))


def death_card(who: Who, besides: int, fight_id: int) -> Card:
    """With a `fight_id` they have Fate, and can spend it to leave that fight alive."""
    press = Press(Act.FATE, fight_id, index=who.key, word=dues.TO_SURVIVE)
    return Card(
        lines=[Text("💀 {name} has died.", name=name(who))],
        controls=[Button(dues.SPEND_FATE, press, "primary")] if fight_id else [],
        ping=owners([who], besides),
    )


def link_to(server_id: int, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{server_id}/{channel_id}/{message_id}"


def _names(waits: Sequence[Wait]) -> Words:
    return some_names(list(dict.fromkeys(wait.who for wait in waits if wait.who)), _NAMES_SHOWN)


def _rolls(waits: Sequence[Wait]) -> Words:
    labels = (dues.label_of(wait.due) for wait in waits if wait.due)
    once_each = {str(label): label for label in labels}
    return joined("", ["(", joined(", ", once_each.values()), ")"]) if once_each else ""
