"""What people might do next.

A move is a function of a `Moment`. Most are marked `@command`, and return who types it and its
options. Buttons, menus, forms and suggestions are found as they appear, and need no move.
A move may list the rare buttons that it leads to, so that they are sure to be pressed.
"""

from tests.evening.moves import (
    calls,
    characters,
    fights,
    magic,
    manoeuvres,
    rolls,
    screens,
    settings,
    tables,
)
from tests.evening.moves.moment import LEADS, MOVES, Moment

__all__ = [
    "LEADS",
    "MOVES",
    "Moment",
    "calls",
    "characters",
    "fights",
    "magic",
    "manoeuvres",
    "rolls",
    "screens",
    "settings",
    "tables",
]
