"""What Foundry's actors and items have in common, in old files and new."""

from bot.sheets.fields import at, entries, text


def system(document: object, *path: str) -> object:
    """A field of the game's own data, which old files keep under `data`."""
    return at(at(document, "system") or at(document, "data"), *path)


def active_items(actor: object) -> list[object]:
    """The actor's items, without the optional traits that are switched off."""
    excluded = set(map(text, entries(system(actor, "excludedTraits")))) - {""}
    return [
        item
        for item in entries(actor, "items")
        if not system(item, "disabled") and text(item, "_id") not in excluded
    ]


def of_type(items: list[object], kind: str) -> list[object]:
    return [item for item in items if at(item, "type") == kind]


def equipped(item: object) -> bool:
    flags = (system(item, key) for key in ("equipped", "worn"))
    return any(flag is True or at(flag, "value") is True for flag in flags)


def english_name(item: object) -> str:
    """The name before the Babele module translated it, if it did."""
    return text(item, "flags", "babele", "originalName")
