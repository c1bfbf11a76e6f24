"""One job's view of one server's data. Its changes are kept whole or not at all."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, or_, select, tuple_

from bot.records import AnyRecord
from bot.records.fights import Fight
from bot.records.server import Channel, Character, Document, Listing, Player, Post, Scope
from bot.store import rows
from bot.store.batch import Batch
from bot.store.cache import Server
from bot.store.documents import Documents, OfKind
from bot.store.history import History
from bot.store.random_tables import RandomTables
from bot.store.reading import Reading
from bot.store.tables import people, posts, receipts, records
from rules.health.health import Health

D = TypeVar("D", bound=Document)
Blank = TypeVar("Blank", Scope, Player, Channel)

_IDS_AT_ONCE = 500

_RECORDS = select(records.c.id, records.c.body)
_HERE = _RECORDS.where(records.c.server_id == bindparam("server"))
_BY_ID = _HERE.where(records.c.id.in_(bindparam("ids", expanding=True)))
_CHAIN = _RECORDS.where(
    records.c.parent_id == bindparam("parent"), records.c.position >= bindparam("start")
).order_by(records.c.position)
_WAITING = _RECORDS.where(records.c.waits_in == bindparam("channel")).order_by(records.c.id.desc())
_NAMING = _RECORDS.join(people, people.c.record_id == records.c.id).where(
    people.c.user_id == bindparam("user"), people.c.server_id == bindparam("server")
)
_WAITING_WITH = _RECORDS.where(
    records.c.waits_in == bindparam("channel"),
    select(people.c.record_id)
    .where(
        people.c.user_id == bindparam("user"),
        people.c.server_id == bindparam("server"),
        people.c.channel_id == bindparam("channel"),
        people.c.record_id == records.c.id,
    )
    .exists(),
).order_by(records.c.id)
_RECEIPT = select(receipts).where(receipts.c.id == bindparam("id"))
_POSTS = select(posts).where(posts.c.record_id.in_(bindparam("ids", expanding=True)))
_POST = select(posts).where(posts.c.message_id == bindparam("id"))


class UnitOfWork:
    """Documents, records and steps read back as this job left them. Posts, as it found them."""

    def __init__(self, batch: Batch, server: Server, reading: Reading) -> None:
        self.server_id = server.id
        self._batch = batch
        self._server = server
        self._documents = Documents(batch, server, reading)
        self._old_records: dict[int, AnyRecord | None] = {}
        self.history = History(batch)
        self._writes: list[rows.Write] = []

    @property
    def tables(self) -> RandomTables:
        return RandomTables(self._batch, self.server_id, self._writes)

    def expect(self, scopes: Iterable[int], channel_id: int, user_id: int) -> None:
        """Name the job's place and person, so that their documents can be read in one query."""
        self._documents.near = [
            (Channel, channel_id),
            (Player, user_id),
            *((Scope, id) for id in scopes),
        ]

    def all(self, kind: type[D]) -> OfKind[D]:
        """Characters can be large, so search their `listings` and never go through them all."""
        return OfKind(self._documents, kind)

    def get(self, kind: type[Blank], id: int) -> Blank:
        """The document, or an empty one if nothing has been noted yet."""
        return self._documents.get(kind, id) or kind(id)

    def listings(self) -> list[Listing]:
        """Every character's, oldest first."""
        return self._documents.listings()

    def listed(self, name: str) -> Sequence[Listing]:
        """The characters that have this folded name."""
        return self._documents.listed(name)

    def put(self, document: Document) -> None:
        if isinstance(document, Character) and not document.home:
            self._show_in_fights(document)
        self._documents.change(type(document), document.id, document)

    def drop(self, document: Document) -> None:
        if isinstance(document, Character):
            self.history.drop_steps(document.id, 1, document.steps)
        self._documents.change(type(document), document.id, None)

    def has_changed(self, kind: type[Document]) -> bool:
        """Whether this job has put or dropped a document of that kind."""
        return self._documents.has_changed(kind)

    def changed_characters(self) -> list[Character]:
        return self._documents.changed(Character)

    def drop_documents(self) -> None:
        self._writes += self._documents.clear()

    def record(self, id: int) -> AnyRecord | None:
        if id not in self._server.records:
            self.read_ahead([id])
        return self._server.records[id]

    def read_ahead(self, record_ids: Iterable[int]) -> None:
        """Read records that the job will ask for, in a few queries."""
        known = self._server.records
        unread = [id for id in dict.fromkeys(record_ids) if id not in known]
        for start in range(0, len(unread), _IDS_AT_ONCE):
            ids = unread[start : start + _IDS_AT_ONCE]
            self._known(self._batch.read(records, _BY_ID, server=self.server_id, ids=ids))
            known |= {id: None for id in ids if id not in known}

    def let_go(self, record_ids: Iterable[int]) -> None:
        """Free the memory of these records, unless the job has changed them."""
        for id in record_ids:
            if id not in self._old_records:
                self._server.evict(id)

    def save(self, record: AnyRecord) -> None:
        """Store a new record, or a changed one that this job has read."""
        self._old_records.setdefault(record.id, self._server.records.get(record.id))
        self._server.records[record.id] = record

    def erase(self, doomed: list[AnyRecord]) -> None:
        for post in self.posts(*(record.id for record in doomed)):
            self.drop_post(post.message_id)
        for action, record_id in self.history.patches_on([record.id for record in doomed]):
            self.history.set_patch(action, record_id, None)
        for record in doomed:
            self._old_records.setdefault(record.id, record)
            self._server.records[record.id] = None
            self.history.drop_steps(record.id, 1, record.steps_kept)
            self.drawn(record.id)

    def before(self, id: int) -> AnyRecord | None:
        """A record as this job found it, if the job has saved it."""
        return self._old_records.get(id)

    def saved(self) -> list[AnyRecord]:
        """The records that this job has made or changed, as they now stand."""
        found = []
        for id, old in self._old_records.items():
            new = self._server.records[id]
            if new and new != old:
                found.append(new)
        return found

    def changed(self) -> list[int]:
        """The records that were there before this job, and are different now.

        The most urgent to show come first: the one that it began with, open ones, then the newest.
        """
        if not any(self._old_records.values()):
            return []
        found = [record for record in self.saved() if self.before(record.id)]
        found[1:] = sorted(found[1:], key=lambda record: (not record.unsettled, -record.id))
        return [record.id for record in found]

    def redraw(self, record_ids: list[int]) -> list[int]:
        """Note that these records' cards are out of date, so that a restart still redraws them."""
        self._writes += (rows.redraw_write(self.server_id, id, due=True) for id in record_ids)
        return record_ids

    def drawn(self, record_id: int) -> None:
        self._writes.append(rows.redraw_write(self.server_id, record_id, due=False))

    def handled(self, event: int) -> bool:
        """Whether a job that writes has run for this event."""
        return bool(self._batch.read(receipts, _RECEIPT, id=event))

    def chain(self, test_id: int, start: int) -> list[AnyRecord]:
        """The standing rolls of an extended test, from that position on."""
        return self._records(_CHAIN, parent=test_id, start=start)

    def waiting(self, channel_id: int, most: int, secrets_of: int | None = None) -> list[AnyRecord]:
        """The newest open records, with only one user's hidden ones, or everyone's if None."""
        return self._records(_open_to(_WAITING, secrets_of).limit(most), channel=channel_id)

    def waiting_with(self, channel_id: int, user_id: int) -> list[AnyRecord]:
        """All the open records in which a user is named, oldest first."""
        return self._records(_WAITING_WITH, channel=channel_id, user=user_id)

    def recent(
        self, channel_id: int, most: int, naming: int | None, secrets_of: int | None
    ) -> list[AnyRecord]:
        """The newest records, with only one user's hidden ones, or with everyone's if None."""
        if naming is None:
            query = _HERE.where(records.c.channel_id == channel_id).order_by(records.c.id.desc())
        else:
            query = _NAMING.where(people.c.channel_id == channel_id).params(user=naming)
            query = query.order_by(people.c.record_id.desc())
        query = _open_to(query, secrets_of)
        return self._records(query.where(records.c.waits_in.is_(None)).limit(most))

    def naming(self, user_id: int, most: int, after: AnyRecord | None = None) -> list[AnyRecord]:
        """A page of the records in which a user is named."""
        order = (people.c.channel_id, people.c.record_id)
        query = _NAMING.order_by(*order).limit(most)
        if after:
            query = query.where(tuple_(*order) > (after.channel_id, after.id))
        return self._records(query, user=user_id)

    def newest_naming(self, user_id: int, most: int) -> list[AnyRecord]:
        """As `naming`, from the other end: in each channel, a fight comes after all its records."""
        order = (people.c.channel_id.desc(), people.c.record_id.desc())
        return self._records(_NAMING.order_by(*order).limit(most), user=user_id)

    def any_records(self, most: int) -> list[AnyRecord]:
        return self._records(_HERE.limit(most))

    def posts(self, *record_ids: int) -> list[Post]:
        return [Post(*row) for row in self._batch.read(posts, _POSTS, ids=record_ids)]

    def post(self, message_id: int) -> Post | None:
        return next((Post(*row) for row in self._batch.read(posts, _POST, id=message_id)), None)

    def save_post(self, post: Post) -> None:
        self._writes.append(rows.post_write(post.message_id, post))

    def drop_post(self, message_id: int) -> None:
        self._writes.append(rows.post_write(message_id, None))

    def writes(self) -> list[rows.Write]:
        """The rows that carry out this job's changes."""
        server = self._server
        writes = [*self._writes, *self._documents.writes(), *self.history.writes()]
        for id, old in self._old_records.items():
            if own := rows.record_writes(server.id, old, server.records[id]):
                server.weigh(id, own[0].body)
                writes += own
        return writes

    def roll_back(self) -> None:
        """The cache lets go of all that the job changed, to read it again when it is next used."""
        self._documents.roll_back()
        for id in self._old_records:
            self._server.evict(id)

    def _records(self, query: Select[Any, Any], **values: object) -> list[AnyRecord]:
        return self._known(self._batch.query(query, server=self.server_id, **values))

    def _known(self, stored: Iterable[Any]) -> list[AnyRecord]:
        """The records in these rows, as this job has left them."""
        known = self._server.records
        found = []
        for id, body in stored:
            if id not in known:
                known[id] = self._with_sheets(rows.read_record(body))
                self._server.weigh(id, body)
            found.append(known[id])
        return list(filter(None, found))

    def _with_sheets(self, record: AnyRecord) -> AnyRecord:
        """A running fight reads its players' health from their sheets."""
        if not isinstance(record, Fight):
            return record
        ids = record.sheets_read()
        characters = self.all(Character).among(ids.values())
        return record.with_health(
            {key: Health.of(characters[id].sheet) for key, id in ids.items() if id in characters}
        )

    def _show_in_fights(self, character: Character) -> None:
        """Keep the fights that have been read in step with a sheet, and have them redrawn."""
        health = Health.of(character.sheet)
        for fight in map(self.record, character.fights):
            if not isinstance(fight, Fight):
                continue
            for key, id in fight.sheets_read().items():
                if id == character.id and fight.battle.everyone[key].health != health:
                    self.save(fight.with_health({key: health}))


def _open_to(query: Select[Any, Any], secrets_of: int | None) -> Select[Any, Any]:
    """Leave out the hidden records of everyone but that user. None leaves out nothing."""
    if secrets_of is None:
        return query
    return query.where(or_(records.c.hidden_by.is_(None), records.c.hidden_by == secrets_of))
