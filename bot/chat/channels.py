"""Which channels and threads each server has, and what each lies in.

This is all that the bot needs of them, in a twentieth of the memory that discord.py would take.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from discord import ChannelType

Payload = Mapping[str, Any]


class Channels:
    def __init__(self) -> None:
        # For each server, the ids and then, in the same order, those of their parents or 0.
        self._servers: dict[int, tuple[array[int], array[int]]] = {}

    def parent_of(self, server_id: int, id: int) -> int | None:
        """A thread's channel or a channel's category: 0 if it has none, None if it is unknown."""
        ids, parents = self._servers.get(server_id, ((), ()))
        return parents[ids.index(id)] if id in ids else None

    def scopes_of(self, server_id: int, id: int) -> list[int]:
        """The server and each place within it, down to this one. Empty if that is unknown."""
        parent = self.parent_of(server_id, id)
        if parent is None:
            return []
        around = self.scopes_of(server_id, parent) or [server_id]
        return [*around, id]

    def reset(self, server_id: int, places: Iterable[Payload]) -> None:
        parents = {int(place["id"]): int(place.get("parent_id") or 0) for place in places}
        self._set(server_id, parents)

    def note(self, place: Payload) -> None:
        """Add or move a channel or a thread. One that has been archived is let go."""
        self._drop(place, lambda id, _: id == int(place["id"]))
        archived = place.get("thread_metadata", {}).get("archived")
        if archived:
            return
        if known := self._servers.get(int(place.get("guild_id", 0))):
            ids, parents = known
            ids.append(int(place["id"]))
            parents.append(int(place.get("parent_id") or 0))

    def remove(self, place: Payload) -> None:
        """A channel's threads go with it. A category's channels stay."""
        gone = int(place["id"])
        category = place.get("type") == ChannelType.category.value
        self._drop(place, lambda id, parent: id == gone or (parent == gone and not category))

    def forget(self, server_id: int) -> None:
        self._servers.pop(server_id, None)

    def _drop(self, place: Payload, doomed: Callable[[int, int], bool]) -> None:
        """From the server of `place`, drop whatever `doomed` picks by its id and its parent's."""
        server_id = int(place.get("guild_id", 0))
        if known := self._servers.get(server_id):
            pairs = zip(*known, strict=True)
            self._set(server_id, {id: parent for id, parent in pairs if not doomed(id, parent)})

    def _set(self, server_id: int, parents: dict[int, int]) -> None:
        self._servers[server_id] = array("Q", parents), array("Q", parents.values())
