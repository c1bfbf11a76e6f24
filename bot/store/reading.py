"""Reading many large documents a share at a time, so that other servers' jobs run in between."""

from bot.records.server import Document
from bot.store import rows

# So much JSON takes about ten milliseconds to read.
_SHARE = 200_000


class Paused(Exception):
    """The job has read its share. It is rolled back, and runs again after the others."""


class Reading:
    """What one job has read in all its runs, so that each run gets further than the last."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, int, int], Document] = {}
        self._length = 0

    def document(self, kind: str, id: int, body: str) -> Document:
        # Another job may have changed it between two runs.
        key = (kind, id, hash(body))
        if key not in self._read:
            if self._length > _SHARE:
                self._length = 0
                raise Paused
            self._length += len(body)
            self._read[key] = rows.read_document(kind, body)
        return self._read[key]
