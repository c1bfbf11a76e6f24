"""Copying everything from one database to another."""

from collections.abc import Callable

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import CannotStart
from bot.store.engine import sqlite_file
from bot.store.migrate import migrate
from bot.store.tables import facts, metadata, receipts, servers

_ROWS_AT_ONCE = 2000

# Called with a table's name, the rows copied so far and its rows in all.
Report = Callable[[str, int, int], None]


async def copy_database(source: AsyncEngine, target: AsyncEngine, report: Report) -> None:
    """Copy one moment of `source` into an empty `target`, whole or not at all."""
    file = sqlite_file(source.url)
    if file and not file.is_file():
        raise CannotStart(f"There is no database at {file} to copy.")
    await migrate(source)
    await migrate(target)
    # The facts describe a running bot, which writes them again.
    tables = [table for table in metadata.sorted_tables if table is not facts]
    async with source.connect() as reader, target.begin() as writer:
        for table in tables:
            if table in (servers, receipts):
                # A bot that was only started on the target has left these, and nothing of value.
                await writer.execute(delete(table))
            elif await writer.scalar(select(func.count()).select_from(table)):
                raise CannotStart("The target database already holds data. Name an empty one.")
        snapshot = "BEGIN" if file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        await reader.exec_driver_sql(snapshot)
        for table in tables:
            total = await reader.scalar(select(func.count()).select_from(table)) or 0
            copied = 0
            async with reader.stream(select(table)) as stream:
                async for rows in stream.mappings().partitions(_ROWS_AT_ONCE):
                    await writer.execute(insert(table), [dict(row) for row in rows])
                    copied += len(rows)
                    report(table.name, copied, total)
