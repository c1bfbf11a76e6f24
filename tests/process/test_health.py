"""The health check, as Docker runs it."""

import asyncio
import socket

import aiohttp
import pytest


@pytest.fixture
def port():
    """Bound but not listening, it is free for the bot, and the system gives it to nobody else."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        yield str(held.getsockname()[1])


async def settles_on(port, status):
    async with asyncio.timeout(30), aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{port}") as answer:
                if answer.status == status:
                    return await answer.text()
            await asyncio.sleep(0.02)


async def test_health_reflects_the_gateway_and_the_database(each_stage, discord, port):
    stage = each_stage
    bot = await stage.launch(HEALTH_PORT=port, SHARD_COUNT="2")
    await settles_on(port, 200)
    assert await stage.run("health", HEALTH_PORT=port) == (0, "Healthy.\n")

    async with stage.locked():
        assert await settles_on(port, 503) == "The database cannot be written to."
    await settles_on(port, 200)

    await discord.gateway.drop()
    await settles_on(port, 503)
    status, said = await stage.run("health", HEALTH_PORT=port)
    assert status == 1
    assert "gateway" in said
    discord.gateway.restore()
    await settles_on(port, 200)

    await discord.gateway.drop()
    bot.terminate()
    assert await bot.exited() == 0
    status, said = await stage.run("health", HEALTH_PORT=port)
    assert status == 1
    assert "not running" in said
