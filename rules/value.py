"""The base of every value in the game."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and compared by content.

    Values are stored as JSON without their defaults, so the names and defaults of a stored
    value's fields are part of the database format. A field that this release does not know is an
    error, since saving the value again would erase it.
    """
