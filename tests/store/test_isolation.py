"""One server's size or trouble stays with that server."""

import asyncio
import gc
import json
import time
import tracemalloc
from importlib import import_module

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from sqlalchemy import text

from bot.records.server import Channel, Character, Player, Post
from bot.store.cache import CACHE_BYTES
from bot.store.store import AlreadyHandled, Unavailable
from rules.characters.sheet import MAX_SKILLS, Sheet, Skill
from rules.language.names import fold
from rules.language.refusal import Refusal
from tests.store.databases import execute, opened, playing

TROUBLED, *OTHERS = range(101, 109)


def count(db):
    total = db.get(Channel, 1).fight_id + 1
    db.put(Channel(1, fight_id=total))
    db.save_post(Post(db.server_id, db.server_id, False))
    return total


def on_each(store, job=count):
    """The troubled server's job is in the middle of the batch."""
    order = [*OTHERS[:3], TROUBLED, *OTHERS[3:]]
    tasks = {id: asyncio.create_task(store.run(id, job)) for id in order}
    return tasks.pop(TROUBLED), asyncio.gather(*tasks.values())


async def test_a_document_that_cannot_be_read_fails_only_the_jobs_that_need_it(stores):
    await asyncio.gather(*on_each(stores[0]))
    await execute(
        stores[0].engine, f"UPDATE documents SET body = '{{' WHERE server_id = {TROUBLED}"
    )
    troubled, others = on_each(stores[1])
    assert await others == [2] * 7
    with pytest.raises(msgspec.DecodeError):
        await troubled
    await stores[1].run(TROUBLED, lambda db: db.put(Player(7, shed_spent=True)))


async def test_a_row_that_the_database_refuses_fails_only_its_server(store):
    refusal = {
        "sqlite": f"CREATE TRIGGER refuse BEFORE INSERT ON posts WHEN NEW.record_id = {TROUBLED} "
        "BEGIN SELECT RAISE(ABORT, 'no'); END",
        "postgresql": f"ALTER TABLE posts ADD CHECK (record_id != {TROUBLED})",
    }
    await execute(store.engine, refusal[store.engine.dialect.name])
    troubled, others = on_each(store)
    assert await others == [1] * 7
    with pytest.raises(Unavailable, match="nothing was rolled"):
        await troubled
    assert await store.run(TROUBLED, lambda db: db.get(Channel, 1), writes=False) == Channel(1)


@pytest.mark.parametrize(
    "lock",
    [
        f"SELECT 1 FROM servers WHERE id = {TROUBLED} FOR UPDATE",
        f"UPDATE documents SET owner_id = 1 WHERE server_id = {TROUBLED}",
        f"DELETE FROM posts WHERE message_id = {TROUBLED}",
    ],
)
async def test_a_locked_row_holds_up_only_its_server(store, lock):
    if store.engine.dialect.name == "sqlite":
        pytest.skip("SQLite locks the whole database")
    await asyncio.gather(*on_each(store))
    async with store.engine.connect() as holder:
        await holder.execute(text(lock))
        troubled, others = on_each(store)
        assert await others == [2] * 7
        with pytest.raises(Unavailable, match=r"is locked.*nothing was rolled"):
            await troubled

        # A lock that is let go in time costs only the wait.
        troubled = asyncio.create_task(store.run(TROUBLED, count))
        assert await asyncio.gather(store.run(OTHERS[0], count)) == [3]
        await holder.rollback()
    assert await troubled == 2


async def test_a_server_with_a_long_line_of_slow_jobs_takes_turns_with_the_rest(store):
    ran = []

    def slow(db):
        time.sleep(0.025)
        ran.append(count(db))

    def start(user):
        return asyncio.create_task(store.run(TROUBLED, slow, user_id=user, event=user))

    crowd = [start(user) for user in range(1, 21)]
    await crowd[0]
    await store.run(OTHERS[0], count)
    assert len(ran) <= 4
    await asyncio.gather(*crowd)
    assert ran == list(range(1, 21))
    with pytest.raises(AlreadyHandled):
        await start(20)


async def test_listings_follow_every_change_and_no_failed_one(stores):
    hans, otto = Character(1, 7, "Anna", "Hans", Sheet()), Character(2, 8, "Bert", "Otto", Sheet())
    renamed = replace(otto, name="HÄNS", home=(5,))

    def seen(db):
        return [[one.id for one in found] for found in (db.listed("hans"), db.listed("otto"))]

    def fail(db):
        db.drop(hans)
        assert seen(db) == [[2], []]
        raise Refusal("No.")

    await stores[0].run(TROUBLED, lambda db: (db.put(hans), db.put(otto)))
    assert await stores[1].run(TROUBLED, lambda db: db.put(renamed) or seen(db)) == [[1, 2], []]
    with pytest.raises(Refusal):
        await stores[1].run(TROUBLED, fail)
    for store in stores:
        assert await store.run(TROUBLED, seen) == [[1, 2], []]
        assert await store.run(TROUBLED, lambda db: db.listings()) == [
            hans.listing,
            renamed.listing,
        ]


@given(st.text())
def test_names_fold_as_they_did_when_they_were_stored(name):
    """A change to `fold` needs a migration of the listings."""
    assert fold(name) == import_module("migrations.versions.0002_second_format")._folded(name)


@pytest.mark.parametrize("name", ["a{}", "🎲{:079}"])
async def test_the_cache_keeps_to_its_bound_however_much_is_read(stores, name):
    sheet = Sheet(skills=tuple(Skill(name.format(n), 45) for n in range(MAX_SKILLS)))
    ids, servers = range(1, 61), OTHERS[:4]
    for server in servers:
        await stores[0].run(
            server, lambda db: [db.put(Character(id, 7, "Anna", f"N{id}", sheet)) for id in ids]
        )
    tracemalloc.start()
    for server in servers:
        read = await stores[1].run(server, lambda db: len(db.all(Character).among(ids)))
        assert read == 60
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < CACHE_BYTES


async def test_no_command_reads_a_sheet_that_it_has_no_use_for(database_url):
    """The sheets of those who sit this out cannot be decoded, so reading one would fail."""
    async with playing(database_url) as game:
        await game.anna.plays("Magda", "Climb 50, Fortune 2")
        await game.bert.plays("Otto", "Climb 40")
        await game.bert.do("char set", name="Spare", stats="Climb 30")
        await game.gm.do("char set", name="Goblin", stats="WS 30", npc=True)
        async with opened(database_url) as engine:
            idle = "body LIKE '%\"Spare\"%' OR body LIKE '%\"Goblin\"%'"
            await execute(engine, f"UPDATE documents SET body = '' WHERE {idle}")
        await game.restart()

        assert "50" in (await game.anna.do("test", "climb", dice=[31])).text
        assert "Spare" in (await game.anna.do("char list")).text
        assert "Otto" in (await game.gm.do("party", "climb", dice=[31, 32])).text
        assert "Goblin" in await game.gm.hints("test", "character", "Gob")
        assert "Saved" in (await game.anna.do("char set", name="Second", stats="WS 30")).text
        (server,) = json.loads((await game.anna.do("data export")).file)["servers"]
        assert [one["name"] for one in server["characters"]] == ["Magda", "Second"]
        assert (
            "Done" in (await game.anna.press(await game.anna.do("data forget"), "Forget me")).text
        )


async def test_wounds_are_changed_without_reading_other_peoples_fights(sqlite_url):
    async with playing(sqlite_url) as game:
        await game.anna.plays("Magda", "W 12")
        await game.bert.plays("Otto", "W 14")
        await game.gm.do("fight start")
        await game.gm.do("fight add", who="Otto")
        await game.restart()
        async with opened(sqlite_url) as engine:
            await execute(engine, "UPDATE records SET body = ''", "UPDATE servers SET revision = 0")
        anna = game.anna.at(await game.thread())
        assert "9/12" in (await anna.do("char adjust", wounds="-3")).text
