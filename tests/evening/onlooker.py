"""What anyone at the table could find out, from cards, `/log` and `/char export`.

Invariants that ask here, and not the database, are a second opinion on what the bot has stored.
Only English can be read, wide or not, so in an evening of real languages no card is understood.
"""

import json
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from tests.evening import cast, internals

_TRACKER_TITLE = re.compile(r"^(?:Round|Fight over, in round) \d+$", re.MULTILINE)
_LINK = re.compile(r"https://discord\.com/channels/\d+/\d+/(\d+)")
_PART_OF_A_LIST = re.compile(r"\(\d+ of \d+\)")


class Tracker(NamedTuple):
    """`turn` tells one combatant's turn from another's, and `name` says whose it is."""

    fight_id: int
    round: int
    turn: int
    name: str
    card: object


class LogLine(NamedTuple):
    """`link` is the id of the message that it leads to, or 0."""

    text: str
    link: int


class Log(NamedTuple):
    """`waiting` has the lines under "Waiting for you". A `partial` log left some of them out."""

    card: object
    waiting: list[LogLine]
    partial: bool


class Onlooker:
    def __init__(self, stage):
        self.stage = stage
        self._bearers = defaultdict(set)
        self._characters = {}
        self._exports = {}
        self._logs = {}
        self.sheets = self.sheets_before = {}
        self.trackers = self.trackers_before = {}

    async def catch_up(self):
        """Look again after a step."""
        self._logs = {}
        self._characters = internals.characters(self.stage.stored)
        for id, character in self._characters.items():
            # `Magda,` reads as Magda in a list.
            self._bearers[character.name.strip(", ")].add(id)
        self.trackers_before, self.trackers = self.trackers, self._find_trackers()
        self.sheets_before, self.sheets = self.sheets, await self._export_sheets()

    @property
    def cards(self):
        """The public cards that it can read, oldest first."""
        if self.stage.plan.language == "mixed":
            return []
        return [card for card in self.stage.messages.values() if not card.reader]

    def player_of(self, name):
        """Who answers for a name on a card, unless it has stood for several characters."""
        if name in cast.PEOPLE:
            return name
        bearers = self._bearers.get(re.sub(r" \d+$", "", name), ())
        if len(bearers) != 1 or (id := next(iter(bearers))) not in self._characters:
            return None
        return self.stage.name_of(self._characters[id].owner_id)

    def is_npc(self, name):
        bearers = self._bearers.get(re.sub(r" \d+$", "", name), ())
        return any(self._characters[id].npc for id in bearers if id in self._characters)

    def names_in(self, text):
        """The characters and people whom a text names, in order."""
        known = sorted([*self._bearers, *cast.PEOPLE], key=len, reverse=True)
        return re.findall(rf"\b(?:{'|'.join(map(re.escape, known))})(?: \d+)?\b", text)

    async def log(self, who, channel_id):
        if (who, channel_id) not in self._logs:
            card = await self.stage.look(who, channel_id, "log")
            self._logs[who, channel_id] = _read_log(card)
        return self._logs[who, channel_id]

    async def _export_sheets(self):
        """Each player's character, by id. To save time, only a changed one is exported again."""
        sheets = {}
        for id, character in self._characters.items():
            if character.npc:
                continue
            if id not in self._exports or self._exports[id][0] != character:
                self._exports[id] = character, await self._export(character)
            if sheet := self._exports[id][1]:
                sheets[id] = sheet
        return sheets

    async def _export(self, character):
        who = self.stage.name_of(character.owner_id)
        channel = self.stage.channels[cast.HOMES.get(who, "north")]
        card = await self.stage.look(
            who, channel.id, "char export", name=f"{character.name} ({who})"
        )
        return json.loads(card.file) if card.file else None

    def _find_trackers(self):
        """The tracker of each channel's fight, if it can be seen and it is someone's turn."""
        newest = {card.channel_id: card for card in self.cards if _is_a_tracker(card)}
        trackers = {}
        for channel_id, card in newest.items():
            acting = re.search(r"^▶️ (.+?)(?: ·|$)", card.face.text, re.MULTILINE)
            for control in card.live:
                if acting and control.act == "fight_next":
                    round, turn = internals.turn_of(control.custom_id)
                    trackers[channel_id] = Tracker(control.target, round, turn, acting[1], card)
        return trackers


@lru_cache(4096)
def _is_a_tracker(card):
    return bool(_TRACKER_TITLE.search(card.face.text))


def _read_log(card):
    waiting, partial, theirs = [], False, False
    for line in card.face.text.splitlines():
        if line.startswith(("Waiting for you", "Still open", "Recent")):
            theirs = line.startswith("Waiting for you")
            partial |= theirs and bool(_PART_OF_A_LIST.search(line))
        elif theirs and line and not line.startswith(("-#", "↳")):
            link = _LINK.search(line)
            waiting.append(LogLine(line, int(link[1]) if link else 0))
    return Log(card, waiting, partial)
