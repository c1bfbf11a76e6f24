"""A server's random tables. They can be large, so none is cached or loaded until it is needed."""

import msgspec
from sqlalchemy import bindparam, select

from bot.records.tables import Entry
from bot.store.batch import Batch
from bot.store.rows import Write
from bot.store.tables import random_tables
from rules.notation.tables.table import Table

_HERE = random_tables.c.server_id == bindparam("server")
_ENTRIES = select(*(random_tables.c[name] for name in Entry.__struct_fields__)).where(_HERE)
_BODY = select(random_tables.c.body).where(_HERE, random_tables.c.id == bindparam("id"))
_TABLES = msgspec.json.Decoder(Table)


class RandomTables:
    """They read back as the job found them."""

    def __init__(self, batch: Batch, server_id: int, writes: list[Write]) -> None:
        self._batch = batch
        self._server_id = server_id
        self._writes = writes

    def entries(self) -> list[Entry]:
        return [Entry(*row) for row in self._batch.query(_ENTRIES, server=self._server_id)]

    def load(self, entry: Entry) -> Table:
        ((body,),) = self._batch.query(_BODY, server=self._server_id, id=entry.id)
        return _TABLES.decode(body)

    def save(self, entry: Entry, table: Table) -> None:
        row = msgspec.structs.asdict(entry) | {"body": msgspec.json.encode(table).decode()}
        self._writes.append(Write(random_tables, (self._server_id, entry.id), row))

    def drop(self, entry: Entry) -> None:
        self._writes.append(Write(random_tables, (self._server_id, entry.id), None))
