"""The bot outlives whatever the gateway does to it, short of turning it away for good."""

import random

import pytest

from tests.process.stage import read
from tests.wire import until
from tests.wire.gateway import FAULTS, UNAVAILABLE


@pytest.fixture
async def stage(stage):
    yield stage
    # discord.py logs a traceback for each fault that it recovers from.
    log = stage.log.read_text()
    assert log.count("Traceback") >= log.count("Attempting a reconnect") > 0
    assert "/bot/" not in log
    stage.log.write_text("")


async def survives(stage, shard, fault, on_returning):
    gateway = stage.discord.gateway
    gateway.next_faults = list(on_returning)
    await gateway.spoil(shard, fault)
    await until(lambda: stage.bot.poll() is not None or gateway.is_connected(shard))
    assert stage.bot.poll() is None, (fault, on_returning)


async def test_it_goes_on_when_told_to_reconnect_before_the_greeting(stage):
    await stage.launch()
    await survives(stage, 0, "cut", [UNAVAILABLE, "reconnect"])
    assert "Success" in read(await stage.do(stage.anna, "test", skill="45", dice=[12]))


@pytest.mark.parametrize("shards", [1, 3])
async def test_it_outlives_a_hundred_random_faults(stage, discord, shards):
    tables = [discord.channel(shard=(shard, shards)) for shard in range(shards)]
    await stage.launch(SHARD_COUNT=str(shards))
    chance = random.Random(shards)
    for _ in range(100):
        on_returning = chance.choices([*FAULTS, UNAVAILABLE], k=chance.randrange(3))
        await survives(stage, chance.randrange(shards), chance.choice(FAULTS), on_returning)
    for table in tables:
        assert "Success" in read(
            await stage.do(stage.anna, "test", at=table, skill="45", dice=[12])
        )
