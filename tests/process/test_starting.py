"""What a host sees on starting the bot, and on getting a setting wrong."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess

import pytest
from sqlalchemy import make_url

from tests.process.stage import CALLBACK, refuses
from tests.wire import Discord, until
from tests.wire.faults import Fault, Refusal
from tests.wire.server import TOKEN, reply

PASSWORD = "s3cret-of-the-database"

SERVERS, USERS = {"0": {}}, {"1": {}}


def installing(*scopes):
    default = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
    return {"integration_types_config": USERS | {"0": default}}


class Portal(Discord):
    """A Discord on which a test sets up the application, and its count of sessions."""

    application = {}
    sessions_left = 1000

    async def _application(self, request):
        return reply(json.loads((await super()._application(request)).body) | self.application)

    async def _gateway_address(self, request):
        answer = json.loads((await super()._gateway_address(request)).body)
        answer["session_start_limit"] |= {"remaining": self.sessions_left, "reset_after": 5_399_000}
        return reply(answer)


@pytest.fixture
async def discord():
    async with Portal(answer_within_s=60) as discord:
        yield discord


def syncs(discord):
    return sum(bool(re.match("PUT .*/commands", line)) for line in discord.requests)


def explains(outcome, *words):
    status, output = outcome
    assert status == 1, output
    assert "Traceback" not in output
    assert sum(" INFO " not in line for line in output.splitlines()) <= 8, output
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


async def test_being_turned_away_in_the_middle_of_a_query_leaves_nobody_waiting(
    each_stage, discord
):
    stage, gateway = each_stage, discord.hold("GET /ws")
    launching = asyncio.create_task(stage.launch())
    await until(lambda: gateway.met)
    # The first round of maintenance starts once the bot is connected, and must wait for this lock.
    async with stage.locked():
        gateway.release()
        bot = await launching
        await stage.do(stage.anna, "help")
        roll = await stage.do(stage.anna, "test", skill="45", wait=False)
        await discord.gateway.drop(code=4011)
        assert await bot.exited() == 1
    assert "Raise SHARD_COUNT" in bot.output
    assert roll.message.ephemeral


async def test_an_endpoint_url_that_would_take_every_command_is_refused(stage, discord):
    discord.application = {"interactions_endpoint_url": "https://example.invalid/interactions"}
    assert explains(await stage.run(), "Interactions Endpoint URL", "General Information")
    assert discord.gateway.identified == 0


@pytest.mark.parametrize(
    ("application", "named"),
    [
        ({"integration_types_config": SERVERS | USERS, "interactions_endpoint_url": None}, []),
        ({"integration_types_config": SERVERS}, ["User Install is off"]),
        ({"integration_types_config": USERS}, ["Guild Install is off"]),
        (installing("applications.commands"), ["Guild Install lacks the scope bot"]),
        (installing("applications.commands", "bot"), []),
        ({"bot_require_code_grant": True}, ["Requires OAuth2 Code Grant is on"]),
    ],
)
async def test_a_setting_that_keeps_people_out_is_named(stage, discord, application, named):
    discord.application = application
    assert re.findall(r"WARNING bot.serve: (.*?),", (await stage.launch()).output) == named


async def test_a_server_with_the_commands_alone_is_told_how_to_invite_the_bot(stage, discord):
    table = discord.elsewhere()
    discord.commands_only.add(table.guild_id)
    await stage.launch()
    await stage.do(stage.gm, "char set", at=table, name="Orc", stats="WS 35", npc=True)
    needing_a_member = {"fight start": {}, "fight add": {"who": "Orc"}, "assist": {"skill": "45"}}
    for command, options in needing_a_member.items():
        answer = await stage.do(stage.gm, command, at=table, **options)
        assert refuses(answer, "invite it", f"client_id={discord.bot.id}", "scope=bot")
    assert not discord.refusals

    await discord.add_bot(table.guild_id)
    assert "The fight is on" in (await stage.do(stage.gm, "fight start", at=table)).text
    assert len(discord.public(table)) == 1


async def test_a_ban_at_the_start_is_explained(stage, discord):
    discord.ban_next("GET .*/users/@me", 3600)
    status, output = await stage.run()
    assert explains((status, output), "Cloudflare", "3600 seconds") and "<" not in output


async def test_user_install_is_named_when_discord_refuses_the_commands(stage, discord):
    discord.application = {"integration_types_config": SERVERS}
    discord.fail_next("PUT .*/commands", 400)
    assert explains(await stage.run(), "User Install is off", "400")


async def test_a_bot_that_keeps_restarting_stops_short_of_losing_its_token(stage, discord):
    discord.sessions_left = 20
    assert explains(await stage.run(), "980 of the 1,000", "90 minutes")
    assert discord.gateway.identified == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_missing_certificates_are_explained(stage, discord, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, "127.0.0.1", 0, ssl=tls) as untrusted:
        discord.url = f"https://127.0.0.1:{untrusted.sockets[0].getsockname()[1]}"
        assert explains(await stage.run(), "Install Certificates.command", "ca-certificates")


async def test_the_database_of_a_running_bot_is_not_copied(each_stage):
    stage = each_stage
    copy = ("copy-database", stage.database_url, "sqlite:///copy.db")
    bot = await stage.launch()
    await stage.do(stage.anna, "test", skill="45")
    assert explains(await stage.run(*copy), "Stop the bot first")
    assert not (stage.folder / "copy.db").exists()
    bot.terminate()
    await bot.exited()
    status, output = await stage.run(*copy)
    assert status == 0 and "records: 1 of 1 rows" in output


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
