"""Erased text leaves SQLite's files, and not only its tables."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store.migrate import migrate
from bot.store.store import Store


@pytest.fixture
async def store(sqlite_url):
    store = Store(sqlite_url)
    await migrate(store.engine)
    yield store
    await store.close()


def write_and_erase(folder, seed):
    """Rows that grow and shrink move between pages, which can leave copies of them behind."""
    random = Random(seed)
    with closing(sqlite3.connect(folder / "game.db")) as database, database:
        database.execute("PRAGMA secure_delete = ON")
        for number in range(3000):
            key = number if random.random() < 0.7 else random.randrange(number + 1)
            body = "x" * random.randrange(900) + ("kept" if key % 5 else "poisoned") + "y" * 300
            database.execute("INSERT OR REPLACE INTO patches VALUES (1, ?, ?)", (key, body))
        database.execute("DELETE FROM patches WHERE body LIKE '%poisoned%'")


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.glob("game.db*"))


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_of_it_is_left(store, tmp_path, seed):
    write_and_erase(tmp_path, seed)
    await store.scrub()
    assert b"poisoned" not in on_disk(tmp_path) and b"kept" in on_disk(tmp_path)


async def test_a_large_file_is_not_rebuilt_during_play_but_at_the_next_start(
    store, tmp_path, sqlite_url
):
    write_and_erase(tmp_path, 0)
    with closing(sqlite3.connect(tmp_path / "game.db")) as database, database:
        database.execute("INSERT INTO patches VALUES (2, 1, zeroblob(3000000))")
        database.execute("DELETE FROM patches WHERE action = 2")
    await store.run(1, lambda _: None)
    await store.scrub()
    await store.scrub(erased=False)
    assert (tmp_path / "game.db").stat().st_size > 5_000_000

    restarted = Store(sqlite_url)
    await restarted.scrub(erased=False)
    await restarted.close()
    assert (tmp_path / "game.db").stat().st_size < 5_000_000
    assert b"poisoned" not in on_disk(tmp_path)


async def test_what_a_reader_holds_up_is_done_later(store, tmp_path):
    with closing(sqlite3.connect(tmp_path / "game.db", isolation_level=None)) as backup:
        backup.execute("INSERT INTO patches VALUES (2, 1, 'poisoned')")
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM patches").fetchall()
        write_and_erase(tmp_path, 0)
        await store.scrub()
        assert backup.execute("SELECT body FROM patches").fetchall() == [("poisoned",)]
    await store.scrub(erased=False)
    assert b"poisoned" not in on_disk(tmp_path)
