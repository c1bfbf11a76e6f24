"""Getting erased text out of SQLite's files. PostgreSQL's own vacuuming sees to its files."""

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import servers
from bot.store.engine import LOCK_WAIT_S, sqlite_file

# Rolls wait while the file is rebuilt, so a larger one is rebuilt only when nobody is playing.
_REBUILT_AT_ONCE_BYTES = 2_000_000
# They also wait while the log waits for its readers.
_READERS_WAIT_MS = 20
_FACT = "erased text"
_DUE = "may be left"


async def scrub(engine: AsyncEngine, erased: bool, idle: bool) -> None:
    """Do what keeps nobody waiting, for text just `erased` or else for any that is still due."""
    file = sqlite_file(engine.url)
    if file is None:
        return
    if erased:
        await servers.set_fact(engine, _FACT, _DUE)
    elif await servers.fact(engine, _FACT) != _DUE:
        return
    rebuild = idle or file.stat().st_size <= _REBUILT_AT_ONCE_BYTES
    # Deleting overwrites a row, but not the copies that were left where it had been moved from.
    if await _empty_log(engine) and rebuild:
        async with engine.connect() as connection:
            await connection.exec_driver_sql("VACUUM")
        if await _empty_log(engine):
            await servers.set_fact(engine, _FACT, "")


async def _empty_log(engine: AsyncEngine) -> bool:
    """Move the write-ahead log into the database, unless another program is reading from it."""
    async with engine.connect() as connection:
        await connection.exec_driver_sql(f"PRAGMA busy_timeout = {_READERS_WAIT_MS}")
        try:
            result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            blocked = result.scalar()
        finally:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(LOCK_WAIT_S * 1000)}")
        return not blocked
