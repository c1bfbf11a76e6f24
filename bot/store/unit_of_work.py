"""One job's view of one server's data. Its changes are kept whole or not at all."""

from collections.abc import Mapping
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, or_, select, tuple_

from bot.records import AnyRecord
from bot.records.fights import Step
from bot.records.server import Channel, Character, Document, Player, Post, Scope
from bot.store import rows
from bot.store.batch import Batch, Server
from bot.store.random_tables import RandomTables
from bot.store.tables import people, posts, receipts, records, steps
from rules.names import fold

D = TypeVar("D", bound=Document)
Blank = TypeVar("Blank", Scope, Player, Channel)

_HERE = select(records.c.body).where(records.c.server_id == bindparam("server"))
_BY_ID = _HERE.where(records.c.id == bindparam("id"))
_CHAIN = (
    select(records.c.body)
    .where(records.c.parent_id == bindparam("parent"), records.c.position >= bindparam("start"))
    .order_by(records.c.position)
)
_WAITING = (
    select(records.c.body)
    .where(records.c.waits_in == bindparam("channel"))
    .order_by(records.c.id.desc())
)
_NAMING = (
    select(records.c.body)
    .join(people, people.c.record_id == records.c.id)
    .where(people.c.user_id == bindparam("user"), people.c.server_id == bindparam("server"))
)
_STEPS = (
    select(steps.c.body)
    .where(steps.c.fight_id == bindparam("fight"), steps.c.number >= bindparam("start"))
    .order_by(steps.c.number)
)
_RECEIPT = select(receipts).where(receipts.c.id == bindparam("id"))
_POSTS = select(posts).where(posts.c.record_id.in_(bindparam("ids", expanding=True)))
_POST = select(posts).where(posts.c.message_id == bindparam("id"))


class UnitOfWork:
    """Documents, records and steps read back as this job left them. Posts, as it found them."""

    def __init__(self, batch: Batch, server: Server) -> None:
        self.server_id = server.id
        self._batch = batch
        self._server = server
        self._old_documents: dict[tuple[type[Document], int], Document | None] = {}
        self._old_records: dict[int, AnyRecord | None] = {}
        self._steps: dict[tuple[int, int], Step | None] = {}
        self._writes: list[rows.Write] = []

    @property
    def tables(self) -> RandomTables:
        return RandomTables(self._batch, self.server_id, self._writes)

    def all(self, kind: type[D]) -> Mapping[int, D]:
        return self._server.documents[kind]

    def get(self, kind: type[Blank], id: int) -> Blank:
        """The document, or an empty one if nothing has been noted yet."""
        return self.all(kind).get(id) or kind(id)

    def characters_by_name(self) -> Mapping[str, list[Character]]:
        if self._server.by_name is None:
            self._server.by_name = {}
            for character in self.all(Character).values():
                self._server.by_name.setdefault(fold(character.name), []).append(character)
        return self._server.by_name

    def put(self, document: Document) -> None:
        self._change(type(document), document.id, document)

    def drop(self, document: Document) -> None:
        self._change(type(document), document.id, None)

    def record(self, id: int) -> AnyRecord | None:
        if id not in self._server.records and not self._records(_BY_ID, id=id):
            self._server.records[id] = None
        return self._server.records[id]

    def save(self, record: AnyRecord) -> None:
        """Store a new record, or a changed one that this job has read."""
        self._old_records.setdefault(record.id, self._server.records.get(record.id))
        self._server.records[record.id] = record

    def erase(self, doomed: list[AnyRecord]) -> None:
        for post in self.posts(*(record.id for record in doomed)):
            self.drop_post(post.message_id)
        for record in doomed:
            self._old_records.setdefault(record.id, record)
            self._server.records[record.id] = None
            self.drop_steps(record.id, 1, record.steps_kept)

    def before(self, id: int) -> AnyRecord | None:
        """A record as this job found it, if the job has saved it."""
        return self._old_records.get(id)

    def changed(self) -> list[int]:
        """The records that were there before this job, and are different now.

        The most urgent to show come first: the one that it began with, open ones, then the newest.
        """
        now = self._server.records
        found = [
            new for id, old in self._old_records.items() if old and (new := now[id]) and new != old
        ]
        found[1:] = sorted(found[1:], key=lambda record: (not record.unsettled, -record.id))
        return [record.id for record in found]

    def handled(self, event: int) -> bool:
        """Whether a job that writes has run for this event."""
        return bool(self._batch.query(_RECEIPT, id=event))

    def chain(self, test_id: int, start: int) -> list[AnyRecord]:
        """The standing rolls of an extended test, from that position on."""
        return self._records(_CHAIN, parent=test_id, start=start)

    def waiting(self, channel_id: int, most: int) -> list[AnyRecord]:
        return self._records(_WAITING.limit(most), channel=channel_id)

    def recent(
        self, channel_id: int, most: int, naming: int | None, secrets_of: int | None
    ) -> list[AnyRecord]:
        """The newest records, with only one user's hidden ones, or with everyone's if None."""
        if naming is None:
            query = _HERE.where(records.c.channel_id == channel_id).order_by(records.c.id.desc())
        else:
            query = _NAMING.where(people.c.channel_id == channel_id).params(user=naming)
            query = query.order_by(people.c.record_id.desc())
        if secrets_of is not None:
            hidden_by = records.c.hidden_by
            query = query.where(or_(hidden_by.is_(None), hidden_by == secrets_of))
        return self._records(query.where(records.c.waits_in.is_(None)).limit(most))

    def naming(self, user_id: int, most: int, after: AnyRecord | None = None) -> list[AnyRecord]:
        """A page of the records in which a user is named."""
        order = (people.c.channel_id, people.c.record_id)
        query = _NAMING.order_by(*order).limit(most)
        if after:
            query = query.where(tuple_(*order) > (after.channel_id, after.id))
        return self._records(query, user=user_id)

    def any_records(self, most: int) -> list[AnyRecord]:
        return self._records(_HERE.limit(most))

    def steps(self, fight_id: int, start: int) -> list[Step]:
        stored = self._batch.query(_STEPS, fight=fight_id, start=start)
        found = {step.number: step for step in (rows.read_step(body) for (body,) in stored)}
        own = {n: step for (id, n), step in self._steps.items() if id == fight_id and n >= start}
        return [step for _, step in sorted((found | own).items()) if step]

    def save_step(self, step: Step) -> None:
        self._steps[step.fight_id, step.number] = step

    def drop_steps(self, fight_id: int, first: int, last: int) -> None:
        self._steps |= {(fight_id, number): None for number in range(first, last + 1)}

    def posts(self, *record_ids: int) -> list[Post]:
        return [Post(*row) for row in self._batch.query(_POSTS, ids=record_ids)]

    def post(self, message_id: int) -> Post | None:
        return next((Post(*row) for row in self._batch.query(_POST, id=message_id)), None)

    def save_post(self, post: Post) -> None:
        self._writes.append(rows.post_write(post.message_id, post))

    def drop_post(self, message_id: int) -> None:
        self._writes.append(rows.post_write(message_id, None))

    def writes(self) -> list[rows.Write]:
        """The rows that carry out this job's changes."""
        server, writes = self._server, list(self._writes)
        writes += [rows.step_write(*key, step) for key, step in self._steps.items()]
        for (kind, id), old in self._old_documents.items():
            if (new := server.documents[kind].get(id)) != old:
                writes.append(write := rows.document_write(server.id, kind, id, new))
                if write.row and not old:
                    server.count(write.row["body"])
        for id, record in self._old_records.items():
            writes += rows.record_writes(server.id, record, server.records[id])
        return writes

    def roll_back(self) -> None:
        for (kind, id), old in self._old_documents.items():
            self._set(kind, id, old)
        self._server.records |= self._old_records

    def _change(self, kind: type[Document], id: int, new: Document | None) -> None:
        self._old_documents.setdefault((kind, id), self._server.documents[kind].get(id))
        self._set(kind, id, new)

    def _set(self, kind: type[Document], id: int, document: Document | None) -> None:
        if document is None:
            self._server.documents[kind].pop(id, None)
        else:
            self._server.documents[kind][id] = document
        if kind is Character:
            self._server.by_name = None

    def _records(self, query: Select[Any], **values: object) -> list[AnyRecord]:
        known = self._server.records
        found = self._batch.query(query, server=self.server_id, **values)
        stored = (rows.read_record(body) for (body,) in found)
        return [record for one in stored if (record := known.setdefault(one.id, one))]
