from contextlib import asynccontextmanager

import pytest

from tests.process.stage import Stage
from tests.wire import Discord


@pytest.fixture
async def discord():
    # Discord's three seconds are for the benchmarks. Here a busy machine must not fail a test.
    async with Discord(answer_within_s=60) as discord:
        yield discord


@asynccontextmanager
async def _staged(discord, folder, url):
    stage = Stage(discord, folder, url)
    yield stage
    for bot in discord.bots:
        bot.kill()
    await stage.engine.dispose()
    log = stage.log.read_text()
    print(log, *discord.refusals[-20:], sep="\n")
    assert "Traceback" not in log, log
    assert not discord.deprecated
    assert not [refusal for refusal in discord.refusals if "not modelled" in refusal]


@pytest.fixture
async def stage(discord, tmp_path, sqlite_url):
    async with _staged(discord, tmp_path, sqlite_url) as stage:
        yield stage


@pytest.fixture
async def each_stage(discord, tmp_path, database_url):
    """A stage on each kind of database in turn."""
    async with _staged(discord, tmp_path, database_url) as stage:
        yield stage
