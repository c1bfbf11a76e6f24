"""What is kept in memory of each server between jobs, and the bound on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from bot.records import AnyRecord
from bot.records.server import Listing

CACHE_BYTES = 12_000_000
# Room for the listings of as many characters as a server can have.
_SERVER_BYTES = 8_000_000
_OPEN_RECORDS_KEPT = 64
# The most memory that a value takes: so much for its entry, and for each character of its JSON.
_ENTRY_BYTES = 300
_CHARACTER_BYTES = 8

# A record's id, a document's kind and id, `NAMES` for all the listings together, or `STORED`.
Key = int | tuple[type, int] | str
NAMES = "names"
STORED = "stored"
MOST_STORED = 500
_KEY_LENGTH = 25


@dataclass(slots=True)
class Server:
    """What jobs have read of a server, as of `revision`. None is what was found not to exist.

    `names` has each folded name of a character, with its listings once those have been read.
    `stored` has at least the keys of all its documents, unless there are `too_many` to keep.
    `weight` is no less than the bytes that all of this takes.
    """

    id: int
    revision: int | None
    documents: dict[tuple[type, int], Any] = field(default_factory=dict)
    records: dict[int, AnyRecord | None] = field(default_factory=dict)
    names: dict[str, tuple[Listing, ...] | None] | None = None
    stored: set[tuple[type, int]] | None = None
    too_many: bool = False
    weight: int = 3 * _ENTRY_BYTES
    _weights: dict[Key, int] = field(default_factory=dict)

    def weigh(self, key: Key, body: str | bytes) -> None:
        """Count a value by its JSON, in place of the one that was under its key."""
        self.weight -= self._weights.pop(key, 0)
        self.weigh_more(key, len(body))

    def weigh_more(self, key: Key, length: int) -> None:
        weight = _ENTRY_BYTES + _CHARACTER_BYTES * length
        self._weights[key] = self._weights.get(key, 0) + weight
        self.weight += weight

    def note_stored(self, keys: Iterable[tuple[type, int]]) -> None:
        if self.stored is None:
            self.stored = set()
        self.stored.update(keys)
        self.weigh(STORED, "")
        self.weigh_more(STORED, _KEY_LENGTH * len(self.stored))
        if len(self.stored) > MOST_STORED:
            self.evict(STORED)

    def evict(self, key: Key) -> None:
        self.weight -= self._weights.pop(key, 0)
        if isinstance(key, int):
            self.records.pop(key, None)
        elif isinstance(key, tuple):
            self.documents.pop(key, None)
        elif key == NAMES:
            self.names = None
        else:
            self.stored = None
            self.too_many = True

    def trim(self) -> None:
        """Let go of closed records and, past a server's share, of whatever is heaviest."""
        kept = [id for id, record in self.records.items() if record and record.waiting]
        for id in self.records.keys() - kept[-_OPEN_RECORDS_KEPT:]:
            self.evict(id)
        if self.weight > _SERVER_BYTES:
            # The listings go last, since they are the slowest to read again.
            keys = sorted(self._weights, key=lambda key: (key != NAMES, self._weights[key]))
            while self.weight > 0.9 * _SERVER_BYTES:
                self.evict(keys.pop())
        # A dict never gives back the room of what was taken out of it.
        self.records = dict(self.records)


def new_cache() -> LRUCache[int, Server]:
    return LRUCache(CACHE_BYTES, getsizeof=lambda server: server.weight)
