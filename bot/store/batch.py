"""One transaction, shared by all the jobs that were waiting when it began.

A statement costs far more than a row, so a batch makes a few statements for all of its jobs.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, MutableMapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, delete, select, text

from bot.store.cache import Server
from bot.store.engine import insert_into
from bot.store.rows import Write
from bot.store.tables import receipts, servers

_STATEMENT_BYTES = 1_000_000
_REVISIONS = select(servers.c.id, servers.c.revision).where(
    servers.c.id.in_(bindparam("ids", expanding=True))
)
# Every server waits while a batch does, so it gives up on a lock at once and is tried again. The
# second setting frees the locks of a connection that this process has had to abandon.
_IMPATIENT = text(
    "SELECT set_config('lock_timeout', '10ms', true), "
    "set_config('idle_in_transaction_session_timeout', '20s', true)"
)


class Batch:
    """`statements` counts those that were answered. `committing` is set once COMMIT is sent."""

    _connection: Connection

    def __init__(self, cache: MutableMapping[int, Server]) -> None:
        self.servers: dict[int, Server] = {}
        self.statements = 0
        self.committing = False
        self._cache = cache
        self._pending: dict[Table, dict[tuple[Any, ...], dict[str, Any] | None]] = defaultdict(dict)

    def begin(self, connection: Connection, writing: set[int], reading: set[int]) -> None:
        """Lock the servers that will be written, and forget any that another process has changed.

        A server is out of the cache until the batch commits, so a failure leaves nothing stale.
        """
        self._connection = connection
        if connection.dialect.name == "postgresql":
            self._execute(_IMPATIENT, {})
        revisions: dict[int, int | None] = dict.fromkeys(reading)
        if writing:
            revisions.update(self._lock_servers(writing))
        if only_read := reading - writing:
            revisions.update(self._execute(_REVISIONS, {"ids": list(only_read)}))
        for id, revision in revisions.items():
            server = self._cache.pop(id, None)
            if server is None or server.revision != revision:
                server = Server(id, revision)
            if id in writing and revision is not None:
                server.revision = revision + 1
            self.servers[id] = server

    def first_seen(self, events: Iterable[int]) -> set[int]:
        """Note these events as handled, and give those that were not before."""
        rows = [{"id": id} for id in sorted(set(events))]
        if not rows:
            return set()
        claim = _claim(self._connection.dialect.name)
        return {id for (id,) in self._execute(claim, rows)}

    def unsee(self, events: Iterable[int]) -> None:
        """Take back what `first_seen` noted, for events whose jobs did not get to run."""
        self.stage(Write(receipts, (id,), None) for id in events)

    def stage(self, writes: Iterable[Write]) -> None:
        for table, key, row in writes:
            self._pending[table][key] = row

    def query(self, statement: Executable, **values: object) -> Sequence[Any]:
        """Rows as they stand after all the earlier jobs of this batch."""
        self.flush()
        return self._execute(statement, values)

    def read(self, table: Table, statement: Executable, /, **values: object) -> Sequence[Any]:
        """A query of this table alone, which need not wait for the others to be written."""
        self._flush(table)
        return self._execute(statement, values)

    def flush(self) -> None:
        self._flush(*self._pending)

    def commit(self) -> None:
        """Call `flush` first."""
        self.committing = True
        self._connection.commit()

    def keep(self) -> None:
        """Put the servers back in the cache, once the batch is committed."""
        for server in self.servers.values():
            server.trim()
            self._cache[server.id] = server

    def _lock_servers(self, ids: set[int]) -> dict[int, int]:
        """Lock each server's row by raising its revision, and give the revisions from before."""
        # A new row starts at the clock, so that a purged server never repeats a revision.
        rows = [{"id": id, "revision": time.time_ns()} for id in sorted(ids)]
        raised = self._execute(_lock(self._connection.dialect.name), rows)
        return {id: revision - 1 for id, revision in raised}

    def _execute(self, statement: Executable, values: Any) -> Sequence[Any]:
        result = self._connection.execute(statement, values)
        self.statements += 1
        return result.all() if result.returns_rows else ()

    def _flush(self, *tables: Table) -> None:
        for table in tables:
            names, put, drop = _writers(self._connection.dialect.name, table)
            puts = []
            drops = []
            size = 0
            for key, row in self._pending.pop(table, {}).items():
                keyed = dict(zip(names, key, strict=True))
                if row is None:
                    drops.append(keyed)
                    continue
                body = row.get("body")
                if isinstance(body, bytes):
                    keyed["body"] = body.decode()
                    size += len(body)
                puts.append(row | keyed)
                if size > _STATEMENT_BYTES:
                    self._execute(put, puts)
                    puts = []
                    size = 0
            if puts:
                self._execute(put, puts)
            if drops:
                self._execute(drop, drops)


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
    if rest:
        put = insert.on_conflict_do_update(index_elements=names, set_=rest)
    else:
        put = insert.on_conflict_do_nothing()
    drop = delete(table).where(*(table.c[name] == bindparam(name) for name in names))
    return names, put, drop
