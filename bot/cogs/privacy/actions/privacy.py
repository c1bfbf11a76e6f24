"""Exporting and forgetting a person's own data, a page at a time so that others' rolls go on."""

import sys
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from bot.cogs.characters.actions import storing
from bot.cogs.privacy.actions import forgetting
from bot.core import history
from bot.records import AnyRecord, patches
from bot.records.assist import Assist, Helper
from bot.records.attacks import Strike
from bot.records.extended import Extended
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, Rolling
from bot.records.server import Character, Player, Scope
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork
from rules.characters.skills import Target
from rules.rolls.modifiers import Modifier
from rules.rolls.request import RollRequest

T = TypeVar("T")
# Some items of an export, and the last thing read for them, which is None past the end.
Page = tuple[list[Any], Any]

FORGOTTEN = "Someone"
_PAGE = 50
_CHARACTERS = 5
# What a talent or a label of their own can move, under a name that they chose.
_NAMED_BY_PEOPLE = ("target", "level", "level on a success", "damage")


async def export(store: Store, user_id: int) -> AsyncIterator[bytes]:
    """What each server holds about the user, less what was rolled in secret from them.

    It comes as pieces of one JSON document, since the whole may not fit in memory.
    """
    yield b'{\n"user": "%d",\n"servers": [\n' % user_id
    between = b""
    for server_id in await store.servers_of(user_id):
        read = partial(store.run, server_id, writes=False, user_id=user_id)
        standing = await read(partial(_standing_data, user_id))
        # This is held back until the server turns out to have something to show.
        text = between + _json({"server": str(server_id)} | standing).removesuffix(b"\n}")
        shown = any(standing.values())
        for name, page_after in _LISTS.items():
            text += b',\n  "%s": [\n' % name
            comma, (page, last) = b"", await read(partial(page_after, user_id, None))
            while last:
                if page:
                    yield text + comma + b",\n".join(map(_json, page))
                    text, comma, shown = b"", b",\n", True
                page, last = await read(partial(page_after, user_id, last))
            text += b"\n]"
        if shown:
            yield text + b"\n}"
            between = b",\n"
    yield b"\n]\n}"


async def forget(store: Store, user_id: int, redraw: Callable[[int, int], None]) -> None:
    """`redraw` is told the server and the id of each card that changed and is still in play."""
    held = await store.servers_of(user_id)
    for server_id in held:
        more = True
        while more:
            more, live = await store.run(server_id, partial(_forget_some, user_id), user_id=user_id)
            for record_id in live:
                redraw(server_id, record_id)
    if held:
        await store.scrub()


def _json(value: object) -> bytes:
    return json.format(json.encode(value))


def _standing_data(user_id: int, db: UnitOfWork) -> dict[str, Any]:
    return {
        "preferences": db.all(Player).get(user_id),
        "gm_of": [str(one.id) for one in db.all(Scope).values() if user_id in one.gm_users],
    }


def _characters(user_id: int, after: int | None, db: UnitOfWork) -> Page:
    ids = [id for id in _owned(db, user_id) if id > (after or 0)][:_CHARACTERS]
    return list(db.all(Character).among(ids).values()), max(ids, default=None)


def _records(user_id: int, after: AnyRecord | None, db: UnitOfWork) -> Page:
    page = db.naming(user_id, _PAGE, after)
    return [part for one in page if (part := _own_part(one, user_id))], page[-1] if page else None


_LISTS: dict[bytes, Callable[[int, Any, UnitOfWork], Page]] = {
    b"characters": _characters,
    b"records": _records,
}


def _owned(db: UnitOfWork, user_id: int) -> list[int]:
    return [one.id for one in db.listings() if one.owner_id == user_id]


def _own_part(record: AnyRecord, user_id: int) -> dict[str, Any] | None:
    """A record's time and place, with only what this user put into it."""
    own = record.exported(user_id)
    if not (own or record.who.user_id == user_id):
        return None
    return {
        "kind": record.__struct_config__.tag,
        "time": datetime.fromtimestamp(record.at, UTC),
        "channel": str(record.channel_id),
    } | own


def _forget_some(user_id: int, db: UnitOfWork) -> tuple[bool, list[int]]:
    """Erase what is the user's alone, and take their name off what others' totals rest on."""
    owned = _owned(db, user_id)
    if owned:
        # Their characters go first, while the fights that read them can still be found.
        for character in db.all(Character).among(owned[:_CHARACTERS]).values():
            storing.detach(db, character)
            db.drop(character)
        return True, db.redraw([id for id in db.changed() if _is_live(db, id)])
    page = db.naming(user_id, _PAGE)
    shared = [record.id for record in page if record.is_shared(user_id)]
    db.erase([record for record in page if record.id not in shared])
    for record in filter(None, map(db.record, shared)):
        if (rest := record.without(user_id)) != record:
            history.rework(db, rest)
        if isinstance(rest, Extended):
            for roll in db.chain(rest.id, 0):
                if isinstance(roll, Rolling) and roll.link:
                    db.save(replace(roll, link=replace(roll.link, name=rest.name)))
            for one in db.waiting(rest.channel_id, sys.maxsize):
                if isinstance(one, Assist) and one.extended_id == rest.id:
                    db.save(replace(one, extended_name=rest.name))
    for record in filter(None, map(db.record, shared)):
        began = record.who.user_id == user_id
        typed = list(record.typed_by_starter()) if began and isinstance(record, Rolling) else []
        db.save(_scrubbed(forgetting.without_own_words(db, record, user_id), user_id, typed))
    for (action, record_id), patch in db.history.patches_on(shared).items():
        db.history.set_patch(action, record_id, patches.without_names(patch))
    for scope in [one for one in db.all(Scope).values() if user_id in one.gm_users]:
        db.put(replace(scope, gm_users=scope.gm_users - {user_id}))
    db.drop(Player(user_id))
    return bool(page), db.redraw([id for id in db.changed() if _is_live(db, id)])


def _is_live(db: UnitOfWork, record_id: int) -> bool:
    old = db.before(record_id)
    return old is not None and old.waiting


def _scrubbed(value: T, user_id: int, typed: list[Roll | Entrant], theirs: str = "") -> T:
    """A copy of any stored value, without the user's id, names, labels and notes.

    `theirs` is "own" within the user's own roll, and "typed" within one that they worded.
    """
    new: Any = value
    if isinstance(value, Who) and value.user_id == user_id:
        name = f"{FORGOTTEN} {value.key}" if value.key else FORGOTTEN
        new = replace(value, user_id=0, name=name, character_id=0)
    elif isinstance(value, Struct):
        if isinstance(value, Roll | Entrant | Helper):
            amended = isinstance(value, Roll) and user_id in (w.user_id for w in value.by.values())
            worded = amended or value in typed
            theirs = "own" if value.who.user_id == user_id else "typed" * worded
        fields = {key: _scrubbed(old, user_id, typed, theirs) for key, old in asdict(value).items()}
        if theirs and isinstance(value, RollRequest | Helper):
            fields["note"] = ""
        if theirs and isinstance(value, Target) and (theirs == "own" or not value.saved):
            fields |= {"label": "", "saved": False}
        if theirs == "own" and isinstance(value, Modifier) and value.moves in _NAMED_BY_PEOPLE:
            fields["source"] = ""
        if isinstance(value, Strike):
            for side, who in zip(("stance", "guard"), value.people, strict=True):
                if who.user_id == user_id and (weapon := fields[side].weapon):
                    fields[side] = replace(fields[side], weapon=replace(weapon, name="?"))
            if fields["blow"] and user_id in (who.user_id for who in value.people):
                fields["blow"] = forgetting.without_own_sources(fields["blow"])
        new = replace(value, **fields)
    elif isinstance(value, tuple):
        new = tuple(_scrubbed(item, user_id, typed, theirs) for item in value)
    elif isinstance(value, dict):
        new = {key: _scrubbed(item, user_id, typed, theirs) for key, item in value.items()}
    scrubbed: T = new
    return scrubbed
