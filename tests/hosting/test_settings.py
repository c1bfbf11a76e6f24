"""Settings as people really write them."""

import re
from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.errors import CannotStart
from bot.store.engine import read_url
from rules.variants.presets import HIGH_ROLL
from tests.hosting.command import ROOT, SETTINGS


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)

    def load(file="", encoding="utf-8", **environment):
        Path(".env").write_bytes(file.encode(encoding))
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return load_config()

    return load


@pytest.mark.parametrize(
    "file",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\nHEALTH_PORT=\r\n",
        'DISCORD_TOKEN="a.b-c"\n',
        "export DISCORD_TOKEN = ' a.b-c '\n",
        "DISCORD_TOKEN=a.b-c  # from the portal\n",
        "DISCORD_TOKEN=Bot a.b-c\n",
        "# Mine\n\nDISCORD_TOKEN=\nDISCORD_TOKEN=a.b-c\nDATABASE_URL\nSHARD_IDS=''\nOTHER=1\n",
    ],
)
def test_ways_to_write_a_file(load, file):
    assert load(file) == Config(token="a.b-c")


def test_the_environment_comes_first_unless_it_is_blank(load):
    config = load("DISCORD_TOKEN=file\nHEALTH_PORT=1", DISCORD_TOKEN='"shell"\r', HEALTH_PORT=" ")
    assert config == Config(token="shell", health_port=1)


def test_every_setting_is_read(load):
    config = load(
        "DEFAULT_RULESET=High Roll\nSHARD_COUNT=8\nSHARD_IDS=7, 0-2\nDATABASE_URL=sqlite:///x.db"
    )
    assert config == Config("", "sqlite:///x.db", HIGH_ROLL, 8, (0, 1, 2, 7))


def test_the_example_changes_nothing_until_it_is_filled_in(load):
    example = (ROOT / ".env.example").read_text()
    assert load(example) == Config()
    filled = re.sub(r"^# (?=[A-Z_]+=)", "", example, flags=re.MULTILINE)
    config = load(filled.replace("POSTGRES_PASSWORD=", "POSTGRES_PASSWORD=sigmar"))
    assert config.database_url == "postgresql://tensdie:sigmar@postgres/tensdie"


@pytest.mark.parametrize("file", [".env.example", "docker-compose.yml", "docs/hosting.md"])
def test_no_setting_is_left_out(file):
    names = set(re.findall(r'"([A-Z]+_[A-Z_]+)"', (ROOT / "bot/config.py").read_text()))
    assert names == set(SETTINGS)
    assert [name for name in names if name not in (ROOT / file).read_text()] == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEFAULT_RULESET", "dnd"),
        ("HEALTH_PORT", "yes"),
        ("HEALTH_PORT", "65536"),
        ("SHARD_COUNT", "0"),
        ("SHARD_COUNT", "2.5"),
        ("SHARD_IDS", "1"),
        ("SHARD_IDS", "0,x"),
        ("SHARD_IDS", ","),
    ],
)
def test_a_bad_value_is_named(load, name, value):
    with pytest.raises(CannotStart, match=f"{name} is '{value}'"):
        load(f"{name}={value}")


def test_a_file_from_windows_powershell_is_explained(load):
    with pytest.raises(CannotStart, match=r"\.env as UTF-8"):
        load("DISCORD_TOKEN=a", encoding="utf-16")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqlite:///x.db", "sqlite+aiosqlite:///x.db"),
        ("sqlite+aiosqlite:////srv/x.db", "sqlite+aiosqlite:////srv/x.db"),
        ("sqlite:///~/x.db", "sqlite+aiosqlite:////home/host/x.db"),
        ("postgres://u:p%40@h/d?sslmode=require", "postgresql+asyncpg://u:p%40@h/d?ssl=require"),
        ("postgresql+psycopg2://u@h:6000/d", "postgresql+asyncpg://u@h:6000/d"),
    ],
)
def test_ways_to_write_an_address(typed, meant, monkeypatch):
    monkeypatch.setenv("HOME", "/home/host")
    assert read_url(typed).render_as_string(hide_password=False) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("tensdie.db", "cannot be read"),
        ("mysql://u:sigmar@h/d", "cannot be read"),
        ("postgresql://u:sigmar@h:port/d", "cannot be read"),
        ("postgresql://u:sigmar@h:99999/d", "port"),
        ("postgresql://u:x@sigmar@h/d", "%40"),
        ("postgresql://u:sigmar@h/d?sslmode=require&channel_binding=require", "channel_binding"),
        ("sqlite://tensdie.db", "three slashes"),
        ("sqlite://data/tensdie.db", "three slashes"),
        ("sqlite:///:memory:", "needs a file"),
        ("sqlite:///x.db?timeout=5", "timeout"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(typed, said):
    with pytest.raises(CannotStart, match=said) as problem:
        read_url(typed)
    assert "sigmar" not in str(problem.value)
