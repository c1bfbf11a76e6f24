"""What each public message shows, so that no edit is spent on changing nothing.

Discord allows few edits, and fewer still to a message that is over an hour old.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache


class Looks:
    """A look is from `render.look_of`. A message that is in any doubt has none."""

    def __init__(self) -> None:
        self._known: LRUCache[int, int] = LRUCache(1024)
        self._writers: Counter[int] = Counter()
        # Messages with writes that overlap, which may land in either order.
        self._crossed: set[int] = set()

    def shows(self, message_id: int, look: int) -> bool:
        return self._known.get(message_id) == look

    def note(self, message_id: int, look: int) -> None:
        self._known[message_id] = look

    def doubt(self, message_id: int) -> None:
        self._known.pop(message_id, None)

    @contextmanager
    def changing(self, message_id: int, look: int) -> Iterator[None]:
        """Wrap an edit. One that fails may have landed or not."""
        self.doubt(message_id)
        if self._writers[message_id]:
            self._crossed.add(message_id)
        self._writers[message_id] += 1
        try:
            yield
            if message_id not in self._crossed:
                self.note(message_id, look)
        finally:
            self._writers[message_id] -= 1
            if not self._writers[message_id]:
                del self._writers[message_id]
                self._crossed.discard(message_id)
