"""The copies of a SQLite database from before its migrations, which hold what was since erased."""

import glob
import logging
import time
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import servers
from bot.store.engine import FAILURES, sqlite_file

log = logging.getLogger(__name__)

_KEPT_DAYS = 30


class Backup(NamedTuple):
    """`expires` is in seconds since the epoch."""

    file: Path
    expires: int


def drop_old_backups(engine: AsyncEngine) -> None:
    for backup in _backups(engine):
        if backup.expires < time.time():
            backup.file.unlink(missing_ok=True)
            log.info("Deleted %s, which was over %d days old", backup.file, _KEPT_DAYS)


async def backups_holding(engine: AsyncEngine, user_id: int) -> list[Backup]:
    return [backup for backup in _backups(engine) if await _may_hold(engine, backup, user_id)]


def _backups(engine: AsyncEngine) -> list[Backup]:
    file = sqlite_file(engine.url)
    if file is None:
        return []
    copies = file.absolute().parent.glob(f"{glob.escape(file.name)}.{'[0-9]' * 4}.backup")
    kept_s = _KEPT_DAYS * 86_400
    return [Backup(copy, int(copy.stat().st_mtime) + kept_s) for copy in sorted(copies)]


async def _may_hold(engine: AsyncEngine, backup: Backup, user_id: int) -> bool:
    # Opened as immutable, it gets no log or lock files beside it.
    url = engine.url.set(database=backup.file.as_uri(), query={"uri": "true", "immutable": "1"})
    copy = create_async_engine(url)
    try:
        return bool(await servers.servers_of(copy, user_id))
    except FAILURES:
        return True
    finally:
        await copy.dispose()
