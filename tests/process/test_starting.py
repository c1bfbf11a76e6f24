"""What a host sees on starting the bot, and on getting a setting wrong."""

import re
import socket

import pytest
from sqlalchemy import make_url

from tests.process.stage import CALLBACK
from tests.wire import until
from tests.wire.faults import Fault, Refusal
from tests.wire.server import TOKEN

PASSWORD = "s3cret-of-the-database"


def syncs(discord):
    return sum(bool(re.match("PUT .*/commands", line)) for line in discord.requests)


def explains(outcome, *words):
    status, output = outcome
    assert status == 1, output
    assert "Traceback" not in output
    assert len(output.splitlines()) <= 12, output
    assert all(word in output for word in words), output
    return True


async def test_it_asks_for_little_and_syncs_only_changed_commands(stage, discord):
    bot = await stage.launch()
    # Guilds, and reactions in them.
    assert discord.gateway.intents == 1 << 0 | 1 << 10
    link = re.search(r"https://discord\.com/oauth2/authorize\S+", bot.output)[0]
    assert f"client_id={discord.bot.id}" in link
    # Add Reactions, View, Send, Embed, Attach, Read History, Send in Threads.
    needed = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 38))
    assert re.search(r"permissions=(\d+)", link)[1] == str(needed)

    await stage.restart()
    assert syncs(discord) == 1
    await stage.sql("UPDATE facts SET value = 'the commands of an older release'")
    await stage.restart()
    assert syncs(discord) == 2


@pytest.mark.parametrize(("token", "cause"), [("", "not set"), ("wrong", "did not accept")])
async def test_a_missing_or_wrong_token_is_explained(stage, token, cause):
    assert explains(await stage.run(DISCORD_TOKEN=token), "DISCORD_TOKEN", cause, "Reset Token")


@pytest.mark.parametrize(("code", "setting"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_being_turned_away_by_the_gateway_is_explained(stage, discord, code, setting):
    bot = await stage.launch()
    await discord.gateway.drop(code=code)
    assert explains((await bot.exited(), bot.output), setting)


async def test_a_sync_that_discord_refuses_is_explained_and_tried_again(stage, discord):
    discord.fail_next("PUT .*/commands", 403)
    assert explains(await stage.run(), "Discord", "403")
    await stage.launch()
    assert syncs(discord) == 2


async def test_a_health_port_that_is_taken_is_explained(stage):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert explains(await stage.run(HEALTH_PORT=str(taken.getsockname()[1])), "HEALTH_PORT")


async def test_a_database_from_a_newer_release_is_refused_untouched(each_stage, discord):
    stage = each_stage
    await stage.sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    await stage.sql("INSERT INTO alembic_version VALUES ('9999')")

    async def contents():
        if stage.on_sqlite:
            return (stage.folder / "game.db").read_bytes()
        tables = await stage.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return tables, await stage.sql("SELECT * FROM alembic_version")

    before = await contents()
    assert explains(await stage.run(), "newer release")
    assert await contents() == before
    assert syncs(discord) == discord.gateway.identified == 0


async def test_the_token_stays_out_of_the_log_even_if_an_error_repeats_it(stage, discord):
    bot = await stage.launch()
    discord.faults.append(Fault(CALLBACK, 1, Refusal(400, 0, f"you sent {TOKEN}")))
    await stage.do(stage.anna, "test", skill="45", wait=False)
    await until(lambda: "you sent" in bot.output)
    assert TOKEN not in bot.output


async def test_the_password_stays_out_of_the_log_when_the_database_is_away(stage):
    pytest.importorskip("asyncpg")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://host:{PASSWORD}@127.0.0.1:{deaf.getsockname()[1]}/tensdie"
        outcome = await stage.run(DATABASE_URL=url)
    assert explains(outcome, "database")
    assert PASSWORD not in outcome[1]


async def test_the_password_stays_out_of_the_log_even_if_an_error_repeats_it(stage, postgres_url):
    url = make_url(postgres_url)
    password = url.password or PASSWORD
    url = url.set(password=password, database=f"no-{password}")
    outcome = await stage.run(DATABASE_URL=url.render_as_string(hide_password=False))
    assert explains(outcome, '"no-***" does not exist')
