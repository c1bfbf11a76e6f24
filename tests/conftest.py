import os
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest
import simcord
from hypothesis import settings
from sqlalchemy import text

from bot.store.engine import connect
from tests.game import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# After each action simcord looks every 50 ms for whether the bot is done, which takes the bot 2 ms.
# It has no setting for this.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001

# A PostgreSQL server on which tests may create databases. Without one they run on SQLite alone.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of the process spend their time waiting."""
    return (os.cpu_count() or 1) + 1


@asynccontextmanager
async def new_postgres_database():
    server, name = connect(POSTGRES), f"tensdie_test_{uuid4().hex}"
    async with server.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        await connection.execute(text("SET lock_timeout = 0"))
        await connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            yield server.url.set(database=name).render_as_string(hide_password=False)
        finally:
            await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await server.dispose()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/game.db"


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    async with new_postgres_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def database_url(request):
    """The address of an empty database, of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def unseated(sqlite_url):
    game = Game(sqlite_url)
    yield game
    for bot in game.bots:
        await bot.dispatcher.close()


@pytest.fixture
def simcord_bot(unseated):
    return unseated.new_bot()


@pytest.fixture
async def game(unseated, simcord_env):
    """The real bot in simcord, with people at a table."""
    unseated.sit_down(simcord_env)
    await simcord_env.settle()
    return unseated
