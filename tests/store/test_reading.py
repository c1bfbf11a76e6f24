"""A job that reads many large sheets takes turns with other servers' jobs."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.records.server import Character
from bot.store.migrate import migrate
from bot.store.store import AlreadyHandled, Store
from rules.characters.sheet import Sheet, Skill

SHEET = Sheet(skills=tuple(Skill(f"Lore (Subject {n})", 45) for n in range(500)))
IDS = range(1, 61)


@pytest.fixture
async def store(database_url):
    store = Store(database_url)
    await migrate(store.engine)
    await store.run(1, lambda db: [db.put(Character(id, 7, "Gil", f"H{id}", SHEET)) for id in IDS])
    await store.close()
    # A new one has none of them in memory.
    store = Store(database_url)
    yield store
    await store.close()


def count_a_step(db):
    for id in IDS:
        character = db.all(Character)[id]
        db.put(replace(character, steps=character.steps + 1))


async def test_another_server_goes_first_and_the_job_acts_once_and_in_its_order(store):
    def steps(db):
        return {character.steps for character in db.all(Character).values()}

    large = asyncio.create_task(store.run(1, count_a_step, user_id=7, event=1))
    next_in_line = asyncio.create_task(store.run(1, steps, user_id=7, writes=False))
    await asyncio.sleep(0)
    await store.run(2, lambda _: None, user_id=8, event=2)
    assert not large.done()
    await large
    assert await next_in_line == {1}
    with pytest.raises(AlreadyHandled):
        await store.run(1, count_a_step, user_id=7, event=1)
