"""Whoever the table waits for is told so, and can find the button that ends the wait.

What waits is read from the public cards, and then sought in `/log` and in the bot's requests.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from tests.evening.actions import Delete
from tests.evening.invariants.sheets import AMENDMENTS

# For each button that ends a wait: what waits, and the words on its card that say for whom.
_ANSWERS = {
    "defend": ("defence", r"^[^~\n]+? attacks ([^·\n]+)"),
    "oppose": ("challenge", r" challenges (.+)"),
    "call_roll": ("row in a call", r"^⏳ ([^·\n]+)"),
    "reload_attack": ("opening", r"^(.+) may spend their next turn"),
    "due": ("due roll", r"❗((?:(?!not rolled)[^❗\n])+)(?=❗|$)"),
}
# Whoever caused a Critical Wound is named beside it, and owes nothing.
_CAUSE = re.compile(r"(?: ·|,) from [^·\n]+")
_NO_ANSWERS = {*AMENDMENTS, "amend", "details", "again", "reveal"}
# Reading everyone's log after each step would take longer than the evening does.
_STEPS_BETWEEN_LOGS = 8


@dataclass(frozen=True)
class Wait:
    """`about` is what the card's buttons act on, which is the same if it is posted again.

    `part` tells it from the card's other waits. A `name` cannot, since Ogre may become Ogre 1.
    """

    what: str
    name: str = field(compare=False)
    part: object
    who: str
    channel_id: int
    about: object

    def __str__(self):
        return f"{self.name}'s {self.what}"


def waits(stage):
    """Each thing that waits, with the card that says so."""
    onlooker, found = stage.onlooker, {}
    for card in onlooker.cards:
        for what, about, words in _waiting_on(card):
            for name in onlooker.names_in(words):
                if (who := onlooker.player_of(name)) and not _is_let_off(stage, about, name):
                    found[Wait(what, name, name, who, card.channel_id, about)] = card
    for channel_id, tracker in onlooker.trackers.items():
        if who := onlooker.player_of(tracker.name):
            turn = tracker.round, tracker.turn
            wait = Wait("turn", tracker.name, turn, who, channel_id, tracker.fight_id)
            found[wait] = tracker.card
    return found


def _is_let_off(stage, about, name):
    """Once its fight is over, an NPC's due can still be rolled, but nobody waits for it."""
    over = getattr(stage.stored.records.get(about), "fight_is_over", False)
    return over and stage.onlooker.is_npc(name)


@lru_cache(4096)
def _waiting_on(card):
    buttons = {one.act: one.target for one in card.live if one.act in _ANSWERS}
    found = []
    for act, about in buttons.items():
        what, pattern = _ANSWERS[act]
        text = _CAUSE.sub("", card.face.text)
        found += [(what, about, words) for words in re.findall(pattern, text, re.M)]
    return found


class WhatWaitsIsInTheLog:
    """It is there from the start, however old it grows, and after its card is deleted."""

    def __init__(self):
        self.before = {}
        self.steps = 0

    async def __call__(self, stage, step):
        before, now = self.before, waits(stage)
        self.before, self.steps = now, self.steps + 1
        sought = {wait: card for wait, card in now.items() if wait not in before}
        if isinstance(step.action, Delete):
            sought |= {wait: card for wait, card in before.items() if card.id == step.card.id}
        readers = [(step.action.who, step.channel_id)] if step.name == "/log" else []
        if now and self.steps % _STEPS_BETWEEN_LOGS == 0:
            readers.append(_reader(list(now)[self.steps // _STEPS_BETWEEN_LOGS % len(now)]))
        sought |= {wait: card for wait, card in now.items() if _reader(wait) in readers}
        for wait, card in sought.items():
            log = await stage.onlooker.log(wait.who, wait.channel_id)
            if not (log.partial or any(_lists(stage, line, wait) for line in log.waiting)):
                gone = "" if card.id in stage.messages else ", whose card was deleted,"
                yield f"{wait}{gone} is not in {wait.who}'s /log: {card.face}\n{log.card.face}"


def _reader(wait):
    return wait.who, wait.channel_id


def _lists(stage, line, wait):
    """Whether a line of the log leads to this wait's card. One whose card is gone may be any."""
    if line.link not in stage.messages or (wait.what == "turn" and wait.name in line.text):
        return True
    controls = stage.messages[line.link].face.controls
    return any(control.target == wait.about for control in controls)


async def what_the_log_lists_has_a_button(stage, step):
    """Each line leads to a live card, or else the log itself has a button for it."""
    if step.posts_failed or isinstance(step.action, Delete):
        readers = stage.people
    else:
        readers = [step.action.who] if step.name == "/log" else []
    for who in readers:
        log = await stage.onlooker.log(who, step.channel_id)
        cards = [stage.messages.get(line.link) for line in log.waiting]
        lost = [
            line.text
            for line, card in zip(log.waiting, cards, strict=True)
            if not card or card.reader or all(one.act in _NO_ANSWERS for one in card.live)
        ]
        if len(lost) > sum(control.act != "reveal" for control in log.card.live):
            yield f"{who}'s /log leads to no button for {lost}"


class WhatWaitsPingsItsPerson:
    """In a new message, since an edit notifies nobody. Their own action needs no ping."""

    def __init__(self):
        self.before = {}
        # What was on a card that is now gone is no news when the card is posted again.
        self.lost = set()
        self.nameless = set()

    def __call__(self, stage, step):
        before, self.before = self.before, waits(stage)
        nameless, self.nameless = self.nameless, _with_nameless_dues(stage)
        self.lost |= {wait for wait, card in before.items() if card.id not in stage.messages}
        if step.posts_failed or step.name in ("post_again", "restart") or _renames(step):
            return
        for wait, card in self.before.items():
            if wait in before or wait in self.lost or wait.who == step.action.who:
                continue
            if wait.what == "due roll" and wait.about in nameless:
                continue
            if wait.what == "turn" and not _is_a_new_turn_in_earnest(stage, wait):
                continue
            if not _pinged(step, stage.people[wait.who].id):
                yield f"no new message pings {wait.who} for {wait}: {card.face}"


def _with_nameless_dues(stage):
    """A short blow leaves out the name of the one who was hit, so an edit may only spell it out."""
    return {
        about
        for card in stage.onlooker.cards
        for what, about, words in _waiting_on(card)
        if what == "due roll" and not stage.onlooker.names_in(words)
    }


def _renames(step):
    return "rename:" in step.action.typed or step.name in ("forget", "char_undo")


def _is_a_new_turn_in_earnest(stage, wait):
    """Nobody is pinged until a fight has two sides, nor for a turn whose tracker has come back."""
    onlooker = stage.onlooker
    names = onlooker.names_in(onlooker.trackers[wait.channel_id].card.face.text)
    two_sides = len({onlooker.is_npc(name) for name in names}) == 2
    return two_sides and wait.channel_id in onlooker.trackers_before


def _pinged(step, user_id):
    posted = any(f"<@{user_id}>" in card.content for card in step.sent if not card.reader)
    return posted and any(
        user_id in request.notified and not request.private
        for request in step.writes
        if request.new
    )


def an_edit_keeps_the_highlight(stage, step):
    """Discord works out a message's mentions afresh from each edit's `allowed_mentions`."""
    for request in step.writes:
        mentioned = set(map(int, re.findall(r"<@(\d+)>", request.content)))
        if not request.new and (dropped := mentioned - request.notified):
            yield f"an edit names {sorted(map(stage.name_of, dropped))}, and drops their highlight"


INVARIANTS = [
    WhatWaitsIsInTheLog,
    what_the_log_lists_has_a_button,
    WhatWaitsPingsItsPerson,
    an_edit_keeps_the_highlight,
]
