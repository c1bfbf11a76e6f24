"""What an action changed in a record, and putting that back.

A patch is JSON: a list of paths into the record, each with the value that was there. A path with
no value was not there at all. Only what changed is put back, so later amendments stay.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

S = TypeVar("S", bound=Struct)
Path = list[str | int]
Patch = list[tuple[Path] | tuple[Path, Any]]


def between(before: Struct, after: Struct) -> Patch:
    return list(_differences(before, after, []))


def restored(record: S, patch: Patch) -> S:
    plain = msgspec.json.decode(msgspec.json.encode(record))
    for path, *value in patch:
        *parents, last = path
        holder = plain
        for part in parents:
            holder = holder[part] if isinstance(part, int) else holder.setdefault(part, {})
        if value:
            holder[last] = value[0]
        else:
            holder.pop(last, None)
    return msgspec.json.decode(msgspec.json.encode(plain), type=type(record))


def without_names(patch: Patch) -> Patch:
    """The patch without the entries that say who anyone is."""
    return [entry for entry in patch if not {"who", "roster"}.intersection(entry[0])]


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path] | tuple[Path, Any]]:
    if old is new or old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for name, stored in zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True):
            yield from _differences(getattr(old, name), getattr(new, name), [*path, stored])
    elif isinstance(old, dict):
        for key in old | new:
            if key in old:
                yield from _differences(old[key], new.get(key), [*path, str(key)])
            else:
                yield ([*path, str(key)],)
    elif _is_grown_tuple_of_structs(old, new):
        # Rolls, rows and blows are only ever added, and other things point at their places.
        for place, item in enumerate(old):
            yield from _differences(item, new[place], [*path, place])
    else:
        yield path, msgspec.to_builtins(old, str_keys=True)


def _is_grown_tuple_of_structs(old: Any, new: Any) -> bool:
    """Whether `new` holds structs, and has a place for each item of the tuple `old`."""
    if not isinstance(old, tuple) or not new:
        return False
    return isinstance(new[0], Struct) and len(new) >= len(old)
