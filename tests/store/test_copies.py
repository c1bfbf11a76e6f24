"""`tensdie backup` and `tensdie copy-database`."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from sqlalchemy.exc import DBAPIError

from bot.records.server import Channel, Post
from bot.store.migrate import migrate
from bot.store.store import Store
from bot.store.transfer import copy_database
from tests.hosting.command import tensdie
from tests.store import campaign
from tests.store.databases import contents, execute, opened, playing


@pytest.fixture
def source(tmp_path):
    return f"sqlite:///{tmp_path}/source.db"


async def with_posts(url, number):
    async with opened(url) as engine:
        await migrate(engine)
        rows = ", ".join(f"({n}, {n}, false)" for n in range(number))
        await execute(engine, f"INSERT INTO posts VALUES {rows}")


async def test_a_backup_made_under_writes_is_of_one_moment(source, tmp_path):
    store, numbers = Store(source), count(1)

    def write(db):
        number = next(numbers)
        db.save_post(Post(number, 1, False))
        db.put(Channel(1, fight_id=number))

    await migrate(store.engine)
    await store.run(1, write)
    copying = asyncio.create_task(tensdie(tmp_path, "backup", "copy.db", DATABASE_URL=source))
    while not copying.done():
        await store.run(1, write)
    await store.close()
    assert copying.result()[0] == 0, copying.result()
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        (posts,) = copy.execute("SELECT count(*) FROM posts").fetchone()
        noted = copy.execute("SELECT json_extract(body, '$.fight_id') FROM documents").fetchall()
    assert posts > 1 and noted == [(posts,)]


async def test_a_backup_is_private_and_overwrites_nothing(source, tmp_path):
    await with_posts(source, 1)
    assert (await tensdie(tmp_path, "backup", "copy.db", DATABASE_URL=source))[0] == 0
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.db"]
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0
    for file, said in (("source.db", "already exists"), ("nowhere/copy.db", "no folder nowhere")):
        status, output = await tensdie(tmp_path, "backup", file, DATABASE_URL=source)
        assert status == 1 and said in output
    assert len((await contents(source))["posts"]) == 1


async def test_the_bot_plays_on_after_a_move(source, database_url, tmp_path):
    async with playing(source) as game:
        await campaign.play(game)
    await with_posts(source, 4500)
    # A host may well have tried the new address first.
    async with playing(database_url):
        pass
    status, output = await tensdie(tmp_path, "copy-database", source, database_url)
    assert status == 0, output
    assert "posts: 2,000 of 4,5" in output and "posts: 4,000 of 4,5" in output
    assert await contents(database_url) == await contents(source)
    status, output = await tensdie(tmp_path, "copy-database", source, database_url)
    assert status == 1 and "already holds data" in output
    assert await contents(database_url) == await contents(source)
    async with playing(database_url, later=True) as game:
        await campaign.play_on(game)


async def test_a_database_that_is_being_played_on_is_not_moved(source, tmp_path):
    async with playing(source) as game:
        await game.anna.do("test", "45", dice=[31])
        status, output = await tensdie(tmp_path, "copy-database", source, "sqlite:///copy.db")
    assert status == 1 and "Stop the bot first" in output


async def test_a_host_can_move_back_from_postgres(source, postgres_url, tmp_path):
    await with_posts(postgres_url, 2500)
    assert (await tensdie(tmp_path, "copy-database", postgres_url, source))[0] == 0
    assert await contents(source) == await contents(postgres_url)


async def test_a_copy_that_fails_half_way_leaves_the_target_empty(source, store):
    await with_posts(source, 2500)
    await execute(store.engine, "CREATE UNIQUE INDEX trap ON posts ((message_id % 2400))")
    progress = []
    async with opened(source) as engine:
        with pytest.raises(DBAPIError, match="trap"):
            await copy_database(engine, store.engine, lambda *step: progress.append(step))
    assert progress == [("posts", 2000, 2500)]
    assert await store.run(1, lambda db: db.post(1), writes=False) is None
