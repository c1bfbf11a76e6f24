"""Exporting and forgetting a person's own data, a page at a time so that others' rolls go on."""

import sys
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal, TypeVar

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from bot.cogs.characters.actions import storing
from bot.cogs.privacy.actions import forgetting
from bot.core import history
from bot.records import AnyRecord, patches
from bot.records.assist import Assist, Helper
from bot.records.attacks import Attack, Strike
from bot.records.extended import Extended
from bot.records.health_effects import AffectsHealth
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll, Rolling
from bot.records.server import Character, Player, Scope
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork
from rules.characters.skills import Target
from rules.rolls.modifiers import Modifier
from rules.rolls.request import RollRequest

T = TypeVar("T")
# Some items of an export, and where the next page starts. That is None once there are no more.
Page = tuple[list[Any], Any]
# Whose roll a value is part of: the user's own, one that they typed for someone else, or neither.
_Whose = Literal["own", "typed", "other"]

FORGOTTEN = "Someone"
_PAGE = 50
_CHARACTERS = 5
# Modifiers of these kinds can come from a talent or a label, whose name a player chose.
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
            comma = b""
            page, last = await read(partial(page_after, user_id, None))
            while last:
                if page:
                    yield text + comma + b",\n".join(map(_json, page))
                    text = b""
                    comma = b",\n"
                    shown = True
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
        "gm_of": [str(scope.id) for scope in db.all(Scope).values() if user_id in scope.gm_users],
    }


def _characters(user_id: int, after: int | None, db: UnitOfWork) -> Page:
    ids = [id for id in _owned(db, user_id) if id > (after or 0)][:_CHARACTERS]
    return list(db.all(Character).among(ids).values()), max(ids, default=None)


def _records(user_id: int, after: AnyRecord | None, db: UnitOfWork) -> Page:
    page = db.naming(user_id, _PAGE, after)
    if not page:
        return [], None
    parts = [_own_part(record, user_id) for record in page]
    return [part for part in parts if part], page[-1]


_LISTS: dict[bytes, Callable[[int, Any, UnitOfWork], Page]] = {
    b"characters": _characters,
    b"records": _records,
}


def _owned(db: UnitOfWork, user_id: int) -> list[int]:
    return [listing.id for listing in db.listings() if listing.owner_id == user_id]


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
    """Forget one page of the user's data.

    The result says whether there may be more, and which cards to redraw.
    """
    owned = _owned(db, user_id)
    if owned:
        # Their characters go first, while the fights that read them can still be found.
        for character in db.all(Character).among(owned[:_CHARACTERS]).values():
            storing.detach(db, character)
            db.drop(character)
        return True, _redraw_live_cards(db)
    # Calling off an attack plays its fight again, which would bring erased words back into it.
    page = _up_to_a_timeline(db.newest_naming(user_id, _PAGE))
    _forget_records(db, page, user_id)
    gm_of = [scope for scope in db.all(Scope).values() if user_id in scope.gm_users]
    for scope in gm_of:
        db.put(replace(scope, gm_users=scope.gm_users - {user_id}))
    db.drop(Player(user_id))
    return bool(page), _redraw_live_cards(db)


def _up_to_a_timeline(page: list[AnyRecord]) -> list[AnyRecord]:
    """A fight brings all its steps with it, so one is enough for a job."""
    for count, record in enumerate(page, 1):
        if record.steps_kept:
            return page[:count]
    return page


def _forget_records(db: UnitOfWork, records: list[AnyRecord], user_id: int) -> None:
    """Erase what is the user's alone, and take their name off what others' totals rest on."""
    shared = [record.id for record in records if _is_needed(db, record, user_id)]
    db.erase([record for record in records if record.id not in shared])
    for record in filter(None, map(db.record, shared)):
        rest = record.without(user_id)
        if rest != record:
            history.rework(db, rest)
        if isinstance(rest, Extended):
            _update_copies_of_name(db, rest)
    for record in filter(None, map(db.record, shared)):
        db.save(_anonymised(db, record, user_id))
    for (action, record_id), patch in db.history.patches_on(shared).items():
        db.history.set_patch(action, record_id, patches.without_names(patch))


def _is_needed(db: UnitOfWork, record: AnyRecord, user_id: int) -> bool:
    if record.is_shared(user_id):
        return True
    # A Heal test on oneself can be a step of a fight, even of one in another channel.
    is_applied = isinstance(record, AffectsHealth) and bool(record.marks)
    return is_applied and bool(db.history.steps_playing(record.id))


def _update_copies_of_name(db: UnitOfWork, test: Extended) -> None:
    """An extended test's rolls and calls for help each hold a copy of its name."""
    for roll in db.chain(test.id, 0):
        if isinstance(roll, Rolling) and roll.link:
            db.save(replace(roll, link=replace(roll.link, name=test.name)))
    for record in db.waiting(test.channel_id, sys.maxsize):
        if isinstance(record, Assist) and record.extended_id == test.id:
            db.save(replace(record, extended_name=test.name))


def _anonymised(db: UnitOfWork, record: AnyRecord, user_id: int) -> AnyRecord:
    typed: list[Roll | Entrant] = []
    if record.who.user_id == user_id and isinstance(record, Rolling):
        typed = list(record.typed_by_starter())
    return _scrubbed(forgetting.without_own_words(db, record, user_id), user_id, typed)


def _redraw_live_cards(db: UnitOfWork) -> list[int]:
    return db.redraw([id for id in db.changed() if _is_live(db, id)])


def _is_live(db: UnitOfWork, record_id: int) -> bool:
    old = db.before(record_id)
    return old is not None and old.waiting


def _scrubbed(value: T, user_id: int, typed: list[Roll | Entrant], whose: _Whose = "other") -> T:
    """A copy of any stored value, without the user's id, names, labels and notes.

    `typed` holds the rolls that the user typed when they started the record.
    """
    new: Any = value
    if isinstance(value, Who) and value.user_id == user_id:
        name = f"{FORGOTTEN} {value.key}" if value.key else FORGOTTEN
        new = replace(value, user_id=0, name=name, character_id=0)
    elif isinstance(value, Struct):
        new = _scrubbed_struct(value, user_id, typed, whose)
    elif isinstance(value, tuple):
        new = tuple(_scrubbed(item, user_id, typed, whose) for item in value)
    elif isinstance(value, dict):
        new = {key: _scrubbed(item, user_id, typed, whose) for key, item in value.items()}
    scrubbed: T = new
    return scrubbed


def _scrubbed_struct(
    value: Struct, user_id: int, typed: list[Roll | Entrant], whose: _Whose
) -> Struct:
    if isinstance(value, Roll | Entrant | Helper):
        whose = _whose_roll(value, user_id, typed)
    fields = {key: _scrubbed(old, user_id, typed, whose) for key, old in asdict(value).items()}
    if whose != "other":
        fields |= _blanked_fields(value, own=whose == "own")
    if isinstance(value, Strike):
        _blank_names_in_strike(value, fields, user_id)
    if isinstance(value, Attack) and value.strikes[0].attacker.who.user_id == user_id:
        fields["second"] = None
    return replace(value, **fields)


def _whose_roll(roll: Roll | Entrant | Helper, user_id: int, typed: list[Roll | Entrant]) -> _Whose:
    if roll.who.user_id == user_id:
        return "own"
    amended = isinstance(roll, Roll) and any(who.user_id == user_id for who in roll.by.values())
    if amended or roll in typed:
        return "typed"
    return "other"


def _blanked_fields(value: Struct, own: bool) -> dict[str, Any]:
    """Blanks for the user's words in a part of their `own` roll, or of one that they typed."""
    if isinstance(value, RollRequest | Helper):
        return {"note": ""}
    if isinstance(value, Target) and (own or not value.saved):
        return {"label": "", "saved": False}
    if own and isinstance(value, Modifier) and value.moves in _NAMED_BY_PEOPLE:
        return {"source": ""}
    return {}


def _blank_names_in_strike(strike: Strike, fields: dict[str, Any], user_id: int) -> None:
    """Take the names of the user's weapon, talents and labels out of a strike's new `fields`."""
    for side, who in zip(("stance", "guard"), strike.people, strict=True):
        if who.user_id == user_id and fields[side].weapon:
            unnamed = replace(fields[side].weapon, name="?")
            fields[side] = replace(fields[side], weapon=unnamed)
    if fields["blow"] and any(who.user_id == user_id for who in strike.people):
        fields["blow"] = forgetting.without_own_sources(fields["blow"])
