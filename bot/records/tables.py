"""A server's own random tables, and rolls on them."""

from rules.value import Value


class Entry(Value, frozen=True):
    """What is known of a saved table without loading its rows.

    It is in use throughout one scope, where `key` finds it. One that was `replaced` is kept only
    for Undo. It has an owner only in a DM: elsewhere it is the server's.
    """

    id: int
    scope_id: int
    key: str
    name: str
    die: str
    length: int
    size: int
    owner_id: int | None = None
    gms_only: bool = False
    replaced: bool = False
