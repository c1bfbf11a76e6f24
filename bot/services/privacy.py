"""Exporting and forgetting a person's own data, a page at a time so that others' rolls go on."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.records import AnyRecord, Rolled
from bot.records.attacks import Attack, Strike
from bot.records.base import Roll
from bot.records.contests import Assist, Entrant, Helper, Opposed
from bot.records.fights import Fight
from bot.records.people import Viewer, Who
from bot.records.rolls import DiceRoll, Extended, SkillTest
from bot.records.server import Character, Player, Scope
from bot.services.abandon import called_off
from bot.store import servers
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork
from rules.roll import RollRequest
from rules.skills import Target

T = TypeVar("T")

FORGOTTEN = "Someone"
_PAGE = 100


async def export(store: Store, user_id: int) -> list[dict[str, Any]]:
    """What each server holds about the user, less what was rolled in secret from them."""
    found = []
    for server_id in await servers.servers_of(store.engine, user_id):
        read = partial(store.run, server_id, writes=False, user_id=user_id)
        server = await read(partial(_standing_data, user_id))
        after = None
        while page := await read(
            partial(UnitOfWork.naming, user_id=user_id, most=_PAGE, after=after)
        ):
            server["records"] += filter(None, (_own_part(record, user_id) for record in page))
            after = page[-1]
        if any(server.values()):
            found.append({"server": str(server_id)} | server)
    return found


async def forget(store: Store, user_id: int, redraw: Callable[[int, int], None]) -> None:
    """`redraw` is told the server and the id of each open card that changed."""
    for server_id in await servers.servers_of(store.engine, user_id):
        while page := await store.run(server_id, partial(_forget_some, user_id), user_id=user_id):
            for record in page:
                if record.waiting:
                    redraw(server_id, record.id)


def _standing_data(user_id: int, db: UnitOfWork) -> dict[str, Any]:
    return {
        "characters": [one for one in db.all(Character).values() if one.owner_id == user_id],
        "preferences": db.all(Player).get(user_id),
        "gm_of": [str(one.id) for one in db.all(Scope).values() if user_id in one.gm_users],
        "records": [],
    }


def _own_part(record: AnyRecord, user_id: int) -> dict[str, Any] | None:
    """A record's time and place, with only what this user put into it."""
    whole, started = record.open_to(Viewer(user_id)), record.who.user_id == user_id
    parts: list[Roll | Entrant | Helper] = []
    if isinstance(record, Opposed):
        parts += [roll for roll in record.rolls if whole or record.answered_by(roll)]
        parts += record.entrants if whole else ()
    elif isinstance(record, Rolled) and whole:
        parts += record.rolls
    if isinstance(record, Assist) and not record.rolls:
        parts += [record.starter, *record.helpers]
    own: dict[str, Any] = {"rolls": [part for part in parts if part.who.user_id == user_id]}
    if started and isinstance(record, DiceRoll):
        own = {"dice": record.roll}
    if started and isinstance(record, Extended):
        own = {"name": record.name, "progress": record.progress}
    if not (started or own["rolls"]):
        return None
    return {
        "kind": record.__struct_config__.tag,
        "time": datetime.fromtimestamp(record.at, UTC),
        "channel": str(record.channel_id),
        "ruleset": None if isinstance(record, DiceRoll) else record.rules.preset,
    } | own


def _forget_some(user_id: int, db: UnitOfWork) -> list[AnyRecord]:
    """Erase what is the user's alone, and take their name off what others' totals rest on."""
    page = db.naming(user_id, _PAGE)
    db.erase([record for record in page if not _is_shared(record, user_id)])
    for record in page:
        if _is_shared(record, user_id):
            db.save(_scrubbed(_without(record, user_id), user_id))
    for character in [one for one in db.all(Character).values() if one.owner_id == user_id]:
        db.drop(character)
    for scope in [one for one in db.all(Scope).values() if user_id in one.gm_users]:
        db.put(replace(scope, gm_users=scope.gm_users - {user_id}))
    db.drop(Player(user_id))
    return page


def _is_shared(record: AnyRecord, user_id: int) -> bool:
    return (
        isinstance(record, Extended | Fight)
        or (isinstance(record, SkillTest | Assist) and record.link is not None)
        or (isinstance(record, Attack) and record.fight_id != 0)
        or any(who.user_id not in (0, user_id) for who in record.participants())
    )


def _without(record: AnyRecord, user_id: int) -> AnyRecord:
    """The record with nothing left waiting for the user, and no note of theirs in its skill."""
    if isinstance(record, Assist) and record.waiting and record.starter.who.user_id != user_id:
        helpers = tuple(one for one in record.helpers if one.who.user_id != user_id)
        return replace(record, helpers=helpers)
    if isinstance(record, Attack):
        theirs = [who for who in record.participants() if who.user_id == user_id]
        return record.withdrawing(record.waiting_places(theirs))
    if isinstance(record, Extended) and record.who.user_id == user_id:
        return replace(record, skill=record.skill.partition(" #")[0])
    return called_off(record)


def _scrubbed(value: T, user_id: int, theirs: bool = False) -> T:
    """A copy of any stored value, without the user's id, names, labels and notes."""
    new: Any = value
    if isinstance(value, Who) and value.user_id == user_id:
        name = f"{FORGOTTEN} {value.key}" if value.key else FORGOTTEN
        new = replace(value, user_id=0, name=name, character_id=0)
    elif isinstance(value, Struct):
        if isinstance(value, Roll | Entrant | Helper):
            theirs = value.who.user_id == user_id
        fields = {name: _scrubbed(old, user_id, theirs) for name, old in asdict(value).items()}
        if theirs and isinstance(value, RollRequest | Helper | Target):
            fields["label" if isinstance(value, Target) else "note"] = ""
        if isinstance(value, Strike):
            for side, who in (("stance", value.attacker.who), ("guard", value.defender)):
                if who.user_id == user_id and (weapon := fields[side].weapon):
                    fields[side] = replace(fields[side], weapon=replace(weapon, name="Weapon"))
        new = replace(value, **fields)
    elif isinstance(value, tuple):
        new = tuple(_scrubbed(item, user_id, theirs) for item in value)
    elif isinstance(value, dict):
        new = {key: _scrubbed(item, user_id, theirs) for key, item in value.items()}
    scrubbed: T = new
    return scrubbed
