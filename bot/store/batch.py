"""One transaction, shared by all the jobs that were waiting when it began.

A statement costs far more than a row, so a batch makes a few statements for all of its jobs.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, delete, select

from bot.records import AnyRecord
from bot.records.server import Character
from bot.store.engine import insert_into
from bot.store.rows import KINDS, Write, read_document
from bot.store.tables import documents, receipts, servers

_OPEN_RECORDS_KEPT = 64

_REVISIONS = select(servers.c.id, servers.c.revision).where(
    servers.c.id.in_(bindparam("ids", expanding=True))
)
_DOCUMENTS = (
    select(documents.c.server_id, documents.c.kind, documents.c.body)
    .where(documents.c.server_id.in_(bindparam("ids", expanding=True)))
    .order_by(documents.c.server_id, documents.c.kind, documents.c.id)
)


@dataclass
class Server:
    """A server's documents and open records as of `revision`."""

    id: int
    revision: int | None
    documents: dict[type, dict[int, Any]] = field(
        default_factory=lambda: {kind: {} for kind in KINDS.values()}
    )
    records: dict[int, AnyRecord | None] = field(default_factory=dict)
    by_name: dict[str, list[Character]] | None = None
    document_bytes: int = 0

    @property
    def weight(self) -> int:
        """Roughly the memory that this takes, in bytes."""
        return 1500 + self.document_bytes + 4000 * len(self.records)

    def count(self, body: str) -> None:
        self.document_bytes += 600 + 4 * len(body)


class Batch:
    def __init__(self, connection: Connection, cache: MutableMapping[int, Server]) -> None:
        self.servers: dict[int, Server] = {}
        self._connection = connection
        self._cache = cache
        self._pending: dict[Table, dict[tuple[Any, ...], dict[str, Any] | None]] = defaultdict(dict)

    def begin(self, writing: set[int], reading: set[int]) -> None:
        """Lock the servers that will be written, and load any that another process has changed.

        A server is out of the cache until the batch commits, so a failure leaves nothing stale.
        """
        revisions: dict[int, int | None] = dict.fromkeys(reading)
        if writing:
            # A new row starts at the clock, so that a purged server never repeats a revision.
            rows = [{"id": id, "revision": time.time_ns()} for id in sorted(writing)]
            locked = self._connection.execute(_lock(self._connection.dialect.name), rows)
            revisions |= {id: revision - 1 for id, revision in locked.all()}
        if only_read := reading - writing:
            found = self._connection.execute(_REVISIONS, {"ids": list(only_read)})
            revisions |= {id: revision for id, revision in found.all()}  # noqa: C416
        stale = []
        for id, revision in revisions.items():
            server = self._cache.pop(id, None)
            if server is None or server.revision != revision:
                server = Server(id, revision)
                stale.append(id)
            if id in writing and revision is not None:
                server.revision = revision + 1
            self.servers[id] = server
        if stale:
            self._load(stale)

    def first_seen(self, events: Iterable[int]) -> set[int]:
        """Those of the events that have not been handled before."""
        rows = [{"id": id} for id in sorted(set(events))]
        if not rows:
            return set()
        claim = _claim(self._connection.dialect.name)
        return set(self._connection.execute(claim, rows).scalars())

    def stage(self, writes: Iterable[Write]) -> None:
        for table, key, row in writes:
            self._pending[table][key] = row

    def query(self, statement: Executable, **values: object) -> Sequence[Any]:
        """Rows as they stand after all the earlier jobs of this batch."""
        self._flush()
        return self._connection.execute(statement, values).all()

    def commit(self) -> None:
        self._flush()
        self._connection.commit()
        for server in self.servers.values():
            kept = [record for record in server.records.values() if record and record.waiting]
            server.records = {record.id: record for record in kept[-_OPEN_RECORDS_KEPT:]}
            self._cache[server.id] = server

    def _load(self, ids: list[int]) -> None:
        for server_id, kind, body in self._connection.execute(_DOCUMENTS, {"ids": ids}).all():
            server, document = self.servers[server_id], read_document(kind, body)
            server.documents[type(document)][document.id] = document
            server.count(body)

    def _flush(self) -> None:
        for table, changes in self._pending.items():
            names, put, drop = _writers(self._connection.dialect.name, table)
            puts, drops = [], []
            for key, row in changes.items():
                keyed = dict(zip(names, key, strict=True))
                if row is None:
                    drops.append(keyed)
                else:
                    puts.append(keyed | row)
            for statement, rows in ((put, puts), (drop, drops)):
                if rows:
                    self._connection.execute(statement, rows)
        self._pending.clear()


@cache
def _lock(dialect: str) -> Executable:
    raised = {"revision": servers.c.revision + 1}
    upsert = insert_into(dialect, servers).on_conflict_do_update(index_elements=["id"], set_=raised)
    return upsert.returning(servers.c.id, servers.c.revision)


@cache
def _claim(dialect: str) -> Executable:
    return insert_into(dialect, receipts).on_conflict_do_nothing().returning(receipts.c.id)


@cache
def _writers(dialect: str, table: Table) -> tuple[list[str], Executable, Executable]:
    """The names of a table's key, and statements that put and delete rows by it."""
    names = [column.name for column in table.primary_key]
    insert = insert_into(dialect, table)
    rest = {name: insert.excluded[name] for name in table.c.keys() if name not in names}  # noqa: SIM118
    put = (
        insert.on_conflict_do_update(index_elements=names, set_=rest)
        if rest
        else insert.on_conflict_do_nothing()
    )
    return names, put, delete(table).where(*(table.c[name] == bindparam(name) for name in names))
