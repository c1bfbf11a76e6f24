"""Discord's rate limits.

Its docs give the headers, the buckets' scope and the limit of 50 requests a second, from which
replies to interactions are exempt. They give no bucket's size: these are the ones that bots report.
"""

import re
import time
from collections import Counter
from dataclasses import dataclass

from tests.wire.faults import Refusal

# A bucket's name, its requests, and how many it allows in how many seconds. The group is the
# channel or the token that has such a bucket to itself.
BUCKETS = {
    "post": (r"POST .*/channels/(\d+)/messages$", 5, 5),
    "edit": (r"PATCH .*/channels/(\d+)/messages/", 5, 5),
    "delete": (r"DELETE .*/channels/(\d+)/messages/\d+$", 5, 1),
    "react": (r"(?:PUT|DELETE) .*/channels/(\d+)/messages/\d+/reactions/", 1, 0.25),
    "hook": (r"\w+ .*/webhooks/\d+/(\w+)", 5, 2),
}
_OUTSIDE_THE_GLOBAL_LIMIT = re.compile("/interactions/|/webhooks/|/ws$|/cdn/")


@dataclass
class _Window:
    ends: float
    left: int


class Limits:
    """`used` counts the requests in each kind of bucket, and `emptied` how often one ran out."""

    def __init__(self) -> None:
        self.used: Counter[str] = Counter()
        self.emptied: Counter[str] = Counter()
        self._windows: dict[tuple[str, str], _Window] = {}

    def admit(self, request: str) -> dict[str, str]:
        """Count a "METHOD /path", and give the headers of its response. Past a limit, refuse it."""
        if not _OUTSIDE_THE_GLOBAL_LIMIT.search(request):
            self._take("global", "", 50, 1)
        for name, (pattern, size, seconds) in BUCKETS.items():
            if found := re.match(pattern, request):
                window = self._take(name, found[1], size, seconds)
                wait = window.ends - time.time()
                return {
                    "X-RateLimit-Bucket": name,
                    "X-RateLimit-Limit": str(size),
                    "X-RateLimit-Remaining": str(window.left),
                    "X-RateLimit-Reset": f"{window.ends:.3f}",
                    "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
                }
        return {}

    def _take(self, name: str, owner: str, size: int, seconds: float) -> _Window:
        now, window = time.time(), self._windows.get((name, owner))
        if window is None or window.ends <= now:
            window = self._windows[name, owner] = _Window(now + seconds, size)
        if not window.left:
            raise Refusal(429, 0, f"over the {name} limit", window.ends - now, name == "global")
        window.left -= 1
        self.used[name] += 1
        self.emptied[name] += not window.left
        return window
