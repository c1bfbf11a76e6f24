"""Getting erased text out of SQLite's files. PostgreSQL's own vacuuming sees to its files."""

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import servers
from bot.store.engine import sqlite_file

# Rolls wait while the file is rebuilt, so a larger one is rebuilt at most once an hour.
_REBUILT_AT_ONCE_BYTES = 5_000_000
_FACT = "erased text"
_DUE = "may be left"


async def scrub(engine: AsyncEngine, erased: bool) -> None:
    """Do what can be done at once for text just `erased`, or else all that is still due."""
    file = sqlite_file(engine.url)
    if file is None:
        return
    if erased:
        await servers.set_fact(engine, _FACT, _DUE)
    elif await servers.fact(engine, _FACT) != _DUE:
        return
    rebuild = not erased or file.stat().st_size <= _REBUILT_AT_ONCE_BYTES
    # Deleting overwrites a row, but not the copies that were left where it had been moved from.
    if await _empty_log(engine) and rebuild:
        async with engine.connect() as connection:
            await connection.exec_driver_sql("VACUUM")
        if await _empty_log(engine):
            await servers.set_fact(engine, _FACT, "")


async def _empty_log(engine: AsyncEngine) -> bool:
    """Move the write-ahead log into the database, unless another program is reading from it."""
    async with engine.connect() as connection:
        result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        blocked = result.scalar()
        return not blocked
