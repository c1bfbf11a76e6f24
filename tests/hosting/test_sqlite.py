"""What a host can count on from the default database."""

import asyncio
import os
import sqlite3
import threading
import time

import pytest

from bot.errors import CannotStart
from bot.store.backups import drop_old_backups
from bot.store.engine import connect, in_use
from bot.store.migrate import migrate


def test_a_sqlite_that_could_not_roll_is_refused_with_the_cure(monkeypatch, sqlite_url):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotStart, match=r"(?s)3\.34\.1.*3\.35 or later.*Docker"):
        connect(sqlite_url)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert connect(sqlite_url)


async def test_a_query_that_is_cancelled_and_then_caught_by_the_loop_s_end_lets_go(sqlite_url):
    engine, may_end = connect(sqlite_url), threading.Event()
    connection = await engine.connect()
    assert in_use(engine)
    # Keep the driver's thread busy, as a slow disk would.
    driver = (await connection.get_raw_connection()).driver_connection
    await driver.create_function("slow", 0, may_end.wait)
    slow = asyncio.ensure_future(driver.execute("SELECT slow()"))
    before = asyncio.all_tasks()

    async def let_tasks_run():
        for _ in range(10):
            await asyncio.sleep(0)

    query = asyncio.ensure_future(connection.exec_driver_sql("SELECT 1"))
    await let_tasks_run()
    query.cancel()
    await let_tasks_run()
    # As `asyncio.run` does when it ends, before it waits for them all. Its order is by chance.
    left = [query, *asyncio.all_tasks() - before - {query}]
    for task in left:
        task.cancel()
    await let_tasks_run()
    may_end.set()
    _, stuck = await asyncio.wait([slow, *left], timeout=30)
    assert not stuck
    await connection.close()
    await engine.dispose()


async def test_only_its_owner_can_read_a_new_database(tmp_path, sqlite_url):
    engine = connect(sqlite_url)
    await migrate(engine)
    modes = {(tmp_path / name).stat().st_mode & 0o777 for name in ("game.db", "game.db-wal")}
    await engine.dispose()
    assert modes == {0o600}


def test_the_bot_s_own_backups_go_after_thirty_days_and_no_others(tmp_path, sqlite_url):
    kept = {"game.db.0002.backup": 29, "game.db.original.backup": 99, "other.db.0001.backup": 99}
    for name, days in (kept | {"game.db.0001.backup": 31}).items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - days * 86_400,) * 2)
    drop_old_backups(connect(sqlite_url))
    assert {file.name for file in tmp_path.iterdir()} == kept.keys()
