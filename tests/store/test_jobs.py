import asyncio
import sqlite3

import pytest
from msgspec.structs import replace
from sqlalchemy import Pool, event

from bot.records.extended import Extended
from bot.records.people import Who
from bot.records.server import Channel, Character, Post
from bot.store.cache import MOST_STORED
from bot.store.engine import cause_of
from bot.store.store import AlreadyHandled, Unavailable
from rules.characters.sheet import Sheet
from rules.language.refusal import Refusal
from rules.rolls.extended import Progress
from rules.variants.presets import LAWHAMMER
from tests.store.databases import execute

SERVER, CHANNEL, RECORD = 2**62, 2**62 + 1, 2**62 + 2
LOCK = Extended(
    id=RECORD,
    channel_id=CHANNEL,
    at=0,
    who=Who(7, "Anna"),
    rules=LAWHAMMER,
    name="Lock",
    progress=Progress(10),
)


def counts(db):
    """One counter in a document and one in an open record: the two things that are cached."""
    return db.get(Channel, CHANNEL).fight_id, (db.record(RECORD) or LOCK).length


def increment(db):
    in_document, in_record = counts(db)
    db.put(Channel(CHANNEL, fight_id=in_document + 1))
    db.save(replace(LOCK, length=in_record + 1))
    return in_document + 1


def read(store, job=counts):
    return store.run(SERVER, job, writes=False)


@pytest.mark.parametrize("problem", [Refusal("No."), ZeroDivisionError()])
async def test_a_job_that_fails_leaves_nothing_and_its_batch_mates_whole(stores, problem):
    def fail(db):
        increment(db)
        db.put(Character(1, 7, "Anna", "Magda", Sheet()))
        assert db.listings()
        db.save(replace(LOCK, id=RECORD + 1))
        db.save_post(Post(5, RECORD, False))
        raise problem

    def leavings(db):
        return db.listings(), db.record(RECORD + 1), db.post(5)

    jobs = (stores[0].run(SERVER, job) for job in (fail, increment, fail, increment, fail))
    results = await asyncio.gather(*jobs, return_exceptions=True)
    assert results == [problem, 1, problem, 2, problem]
    for store in stores:
        assert await read(store) == (2, 2)
        assert await read(store, leavings) == ([], None, None)


async def test_a_value_that_cannot_be_stored_fails_only_its_own_job(store):
    def unencodable(db):
        increment(db)
        db.save(replace(LOCK, name="\ud800"))

    jobs = (store.run(SERVER, job) for job in (unencodable, increment))
    failure, count = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(failure, UnicodeError)
    assert (count, await read(store)) == (1, (1, 1))


async def test_awkward_text_comes_back_as_it_went_in(stores):
    record = replace(LOCK, name="nul \0 🎲 ' \\ %s :name $1")
    await stores[0].run(SERVER, lambda db: db.save(record))
    assert await read(stores[1], lambda db: db.record(RECORD)) == record


async def test_a_query_sees_the_earlier_jobs_of_its_batch(store):
    _, waiting = await asyncio.gather(
        store.run(SERVER, increment), read(store, lambda db: db.waiting(CHANNEL, 5))
    )
    assert waiting == [replace(LOCK, length=1)]


async def test_a_job_that_only_reads_cannot_write(store):
    with pytest.raises(RuntimeError):
        await read(store, increment)
    assert await read(store) == (0, 0)


async def test_a_server_cannot_load_the_record_of_another(store):
    await store.run(SERVER, increment)
    assert await store.run(SERVER + 9, lambda db: db.record(RECORD)) is None


@pytest.mark.parametrize("processes", [1, 2])
async def test_100_increments_at_once_all_count(stores, processes):
    async def player(number):
        return [await stores[number % processes].run(SERVER, increment) for _ in range(5)]

    seen = await asyncio.gather(*map(player, range(20)))
    assert sorted(count for own in seen for count in own) == list(range(1, 101))
    assert [await read(store) for store in stores] == [(100, 100)] * 2


async def test_neither_store_keeps_what_the_other_has_changed(stores):
    for count, writer in enumerate([0, 1, 1, 0, 1]):
        assert [await read(store) for store in stores] == [(count, count)] * 2
        await stores[writer].run(SERVER, increment)
    await stores[0].run(SERVER, lambda db: db.erase([db.record(RECORD)]))
    assert await read(stores[1]) == (5, 0)


async def test_an_event_runs_once_in_a_batch_across_stores_and_later(stores):
    deliveries = (store.run(SERVER, increment, event=RECORD) for store in stores * 2)
    results = await asyncio.gather(*deliveries, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["AlreadyHandled"] * 3 + ["int"]
    with pytest.raises(AlreadyHandled):
        await stores[0].run(SERVER, increment, event=RECORD)
    assert await read(stores[1]) == (1, 1)


# Each makes the database take a post's row, and then refuse the COMMIT.
REFUSE_COMMIT = {
    "sqlite": [
        "CREATE TABLE trap (id REFERENCES receipts DEFERRABLE INITIALLY DEFERRED)",
        "CREATE TRIGGER spring AFTER INSERT ON posts BEGIN INSERT INTO trap VALUES (-1); END",
    ],
    "postgresql": [
        "ALTER TABLE posts ADD FOREIGN KEY (record_id) REFERENCES receipts INITIALLY DEFERRED"
    ],
}


@pytest.fixture
def foreign_keys():
    def enforce(connection, *_):
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA foreign_keys = ON")

    event.listen(Pool, "connect", enforce)
    yield
    event.remove(Pool, "connect", enforce)


async def test_a_failed_commit_leaves_nothing_in_the_cache_or_the_connection(stores, foreign_keys):
    def doomed(db):
        increment(db)
        db.save_post(Post(5, -1, False))

    store, other = stores
    await store.run(SERVER, increment)
    await execute(store.engine, *REFUSE_COMMIT[store.engine.dialect.name])
    with pytest.raises(Unavailable, match="The bot's database"):
        await store.run(SERVER, doomed, event=1)
    # This takes the revision that the failed batch would have had.
    await other.run(SERVER, lambda db: db.put(Channel(CHANNEL, fight_id=50)))
    assert await read(store) == (50, 1)
    assert await store.run(SERVER, increment, event=1) == 51


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("database is locked", "is locked by another program"),
        ("canceling statement due to lock timeout", "is locked by another program"),
        ("database or disk is full", "is full"),
        ('could not write block 3 in file "base/1": No space left on device', "is full"),
        ('could not extend file "base/1": wrote only 4096 of 8192 bytes at block 9', "is full"),
        ("attempt to write a readonly database", "cannot be written to"),
        ("cannot execute INSERT in a read-only transaction", "cannot be written to"),
        ("connection is closed", "cannot be reached"),
    ],
)
def test_a_failure_is_named_by_its_cause(said, cause):
    assert cause_of(sqlite3.OperationalError(said)) == cause


@pytest.mark.parametrize("count", [3, MOST_STORED, MOST_STORED + 50])
async def test_a_document_is_found_whatever_was_cached_or_taken_back(stores, count):
    one, other = stores

    def fill(db):
        for id in range(1, count + 1):
            db.put(Channel(id, fight_id=id))

    def fail(db):
        db.put(Channel(count + 1, fight_id=0))
        raise Refusal("No.")

    def fights(db):
        return [db.get(Channel, id).fight_id for id in range(count + 2, 0, -1)]

    await other.run(SERVER, fill)
    assert await read(one, fights) == [0, 0, *range(count, 0, -1)]
    await one.run(SERVER, lambda db: db.put(Channel(count + 1, fight_id=7)))
    with pytest.raises(Refusal):
        await one.run(SERVER, fail)
    assert (await read(one, fights))[:2] == [0, 7]
    await other.run(SERVER, lambda db: db.put(Channel(count + 2, fight_id=9)))
    assert await read(one, fights) == [9, 7, *range(count, 0, -1)]
