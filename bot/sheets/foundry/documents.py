"""What Foundry's actors and items have in common, in old files and new."""

from bot.sheets.fields import at, entries, text


def system(document: object, *path: str) -> object:
    """A field of the game's own data, which old files keep under `data`."""
    return at(at(document, "system") or at(document, "data"), *path)


def active_items(actor: object) -> list[object]:
    """The actor's items, without the optional traits that are switched off."""
    excluded = set(map(text, entries(system(actor, "excludedTraits")))) - {""}
    return [item for item in entries(actor, "items") if not _is_off(item, excluded)]


def _is_off(item: object, excluded: set[str]) -> bool:
    """Versions that mark the trait itself keep the actor's list, but no longer update it."""
    disabled = system(item, "disabled")
    if disabled is None:
        return text(item, "_id") in excluded
    return bool(disabled)


def of_type(items: list[object], kind: str) -> list[object]:
    return [item for item in items if at(item, "type") == kind]


def equipped(item: object) -> bool:
    flags = (system(item, key) for key in ("equipped", "worn"))
    return any(flag is True or at(flag, "value") is True for flag in flags)


def scripts(effect: object) -> list[tuple[str, str]]:
    """The trigger and the code of each of an effect's scripts."""
    flags = at(effect, "flags", "wfrp4e")
    listed = entries(effect, "system", "scriptData") + entries(flags, "scriptData")
    oldest = (text(flags, "effectTrigger"), text(flags, "script"))
    return [oldest, *((text(script, "trigger"), text(script, "script")) for script in listed)]


def english_name(item: object) -> str:
    """The name before the Babele module translated it, if it did."""
    return text(item, "flags", "babele", "originalName")
