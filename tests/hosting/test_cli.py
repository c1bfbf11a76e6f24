"""What goes wrong at the command line is said in a few lines, with no traceback."""

import asyncio
import socket

import pytest
from sqlalchemy import make_url

from tests.hosting.command import tensdie


@pytest.mark.parametrize(
    ("arguments", "settings", "said"),
    [
        ([], {"DEFAULT_RULESET": "dnd"}, "lawhammer, high-roll, wfrp4e"),
        ([], {"DATABASE_URL": "tensdie.db"}, "sqlite:///tensdie.db"),
        (["bakup"], {}, "invalid choice"),
        (["demo", "--port", "99999"], {}, "65535"),
        (["health"], {}, "Set HEALTH_PORT"),
        (["backup", "copy.db"], {}, "no database at tensdie.db"),
        (["backup", "copy.db"], {"DATABASE_URL": "postgresql:///tensdie"}, "pg_dump"),
        (["copy-database", "sqlite:///a.db", "sqlite:///b.db"], {}, "no database at a.db"),
    ],
)
async def test_a_mistake_is_explained_and_makes_no_file(tmp_path, arguments, settings, said):
    status, output = await tensdie(tmp_path, *arguments, **settings)
    assert status and said in output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "task", [("backup", "copy.db"), ("copy-database", "sqlite:///tensdie.db", "sqlite:///copy.db")]
)
async def test_a_file_that_is_no_database_is_left_alone(tmp_path, task):
    notes = "Campaign notes. " * 100
    (tmp_path / "tensdie.db").write_text(notes)
    status, output = await tensdie(tmp_path, *task)
    assert status == 1 and "not a database" in output
    assert (tmp_path / "tensdie.db").read_text() == notes
    assert not list(tmp_path.glob("copy*"))


async def test_a_database_that_is_away(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://host:sigmar@127.0.0.1:{deaf.getsockname()[1]}/tensdie"
        status, output = await tensdie(tmp_path, "copy-database", url, "sqlite:///copy.db")
    assert status == 1 and "Check the database's address" in output and "sigmar" not in output


async def test_a_refused_login_does_not_repeat_the_password(tmp_path, postgres_url):
    url = make_url(postgres_url).set(username="sigmar", password="sigmar")
    address = url.render_as_string(hide_password=False)
    status, output = await tensdie(tmp_path, "copy-database", address, "sqlite:///copy.db")
    assert status == 1 and '"***"' in output and "sigmar" not in output


async def test_a_port_that_another_program_has(tmp_path):
    def greet(_, writer):
        writer.write(b"This is not HTTP.\r\n")
        writer.write_eof()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as other:
        port = str(other.sockets[0].getsockname()[1])
        status, output = await tensdie(tmp_path, "health", HEALTH_PORT=port)
        assert status == 1 and "not running" in output
        status, output = await tensdie(tmp_path, "demo", "--no-browser", "--port", port)
        assert status == 1 and "choose another with --port" in output
