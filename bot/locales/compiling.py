"""Turning a `.po` file into a `.mo`. The build runs this too, so it imports nothing of ours."""

from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compiled(source: Path) -> bytes:
    """Entries that are empty or fuzzy are left out, and so stay in English."""
    with source.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    for message in [entry for entry in catalog if "name" in entry.flags]:
        # Under the context `NAME` too, where what a user made up can match nothing but a name.
        catalog.add(message.id, message.string, flags=message.flags, context="name")
    result = BytesIO()
    write_mo(result, catalog)
    return result.getvalue()
