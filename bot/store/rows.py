"""Values as rows, and back."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Table

from bot.records import AnyRecord
from bot.records.fights import Fight
from bot.records.patches import Patch
from bot.records.server import Channel, Character, Document, Listing, Player, Post, Scope
from bot.records.steps import Step
from bot.store import tables
from rules.combat.battle import NO_HEALTH
from rules.language.names import fold
from rules.language.vocabulary.sheets import understood

KINDS: dict[str, type[Document]] = {
    "scope": Scope,
    "character": Character,
    "player": Player,
    "channel": Channel,
}
KIND_NAMES: dict[type, str] = {kind: name for name, kind in KINDS.items()}
_DOCUMENTS = {name: msgspec.json.Decoder(kind) for name, kind in KINDS.items()}
_RECORDS: msgspec.json.Decoder[AnyRecord] = msgspec.json.Decoder(AnyRecord)
_LISTINGS = msgspec.json.Decoder(Listing)
_STEPS = msgspec.json.Decoder(Step)
_ENCODER = msgspec.json.Encoder()


class Write(NamedTuple):
    """A row to put under its primary key, or None to delete the one that is there."""

    table: Table
    key: tuple[Any, ...]
    row: dict[str, Any] | None

    @property
    def body(self) -> bytes:
        return bytes(self.row["body"]) if self.row else b""


def read_document(kind: str, body: str) -> Document:
    document = _DOCUMENTS[kind].decode(body)
    if isinstance(document, Character):
        # The vocabulary may know names now that it did not when they were saved.
        return replace(document, sheet=understood(document.sheet))
    return document


def read_listing(body: str) -> Listing:
    return _LISTINGS.decode(body)


def read_record(body: str) -> AnyRecord:
    return _RECORDS.decode(body)


def read_step(body: str | bytes) -> Step:
    return _STEPS.decode(body)


def read_patch(body: str) -> Patch:
    patch: Patch = msgspec.json.decode(body)
    return patch


def _json(value: object) -> bytes:
    """It stays bytes until it is written, since one emoji makes text four times as large."""
    return _ENCODER.encode(value)


def document_write(server_id: int, kind: type[Document], id: int, new: Document | None) -> Write:
    key = (server_id, KIND_NAMES[kind], id)
    if new is None:
        return Write(tables.documents, key, None)
    owner = None
    if isinstance(new, Character):
        owner = new.owner_id
    elif kind is Player:
        owner = id
    return Write(tables.documents, key, {"owner_id": owner, "body": _json(new)})


def listing_write(server_id: int, id: int, new: Listing | None) -> Write:
    row = {"name": fold(new.name), "body": _json(new)} if new else None
    return Write(tables.listings, (server_id, id), row)


def record_writes(server_id: int, old: AnyRecord | None, new: AnyRecord | None) -> list[Write]:
    """The record's own row comes first."""
    record = new or old
    if record is None or new == old:
        return []
    named_before = _users_in(old)
    named_now = _users_in(new)
    row = record_row(server_id, new) if new else None
    writes = [Write(tables.records, (record.id,), row)]
    for user_id in named_before ^ named_now:
        key = (user_id, server_id, record.channel_id, record.id)
        # A row of `people` has no columns but its key.
        writes.append(Write(tables.people, key, {} if user_id in named_now else None))
    return writes


def _users_in(record: AnyRecord | None) -> set[int]:
    if record is None:
        return set()
    return {who.user_id for who in record.participants()} - {0}


def record_row(server_id: int, record: AnyRecord) -> dict[str, Any]:
    if isinstance(record, Fight):
        record = record.with_health(dict.fromkeys(record.sheets_read(), NO_HEALTH))
    link = record.chain_link
    return {
        "server_id": server_id,
        "channel_id": record.channel_id,
        "hidden_by": record.who.user_id if record.hidden else None,
        "waits_in": record.channel_id if record.unsettled else None,
        "parent_id": link.test_id if link else None,
        "position": link.position if link else None,
        "body": _json(record),
    }


def step_write(timeline: int, number: int, step: Step | None) -> Write:
    row = None
    if step:
        row = {"action": step.action, "record_id": step.record_id, "body": _json(step)}
    return Write(tables.steps, (timeline, number), row)


def patch_write(action: int, record_id: int, patch: Patch | None) -> Write:
    return Write(tables.patches, (action, record_id), {"body": _json(patch)} if patch else None)


def post_write(message_id: int, post: Post | None) -> Write:
    row = {"record_id": post.record_id, "plain": post.no_embeds} if post else None
    return Write(tables.posts, (message_id,), row)


def redraw_write(server_id: int, record_id: int, due: bool) -> Write:
    return Write(tables.redraws, (record_id,), {"server_id": server_id} if due else None)
