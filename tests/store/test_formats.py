"""Every format that was ever released must open in this one."""

import json
import re
import sqlite3
from contextlib import closing
from typing import get_args

import msgspec
import pytest

from bot.cards.characters import sheet_card
from bot.cards.records import card_of
from bot.records import AnyRecord, Rolled
from bot.records.fights import Event
from bot.records.people import PUBLIC, Viewer
from bot.records.server import Character, Document
from bot.store import rows
from bot.store.migrate import migrate
from tests.store import campaign
from tests.store.databases import HEAD, contents, opened, playing
from tests.store.make_format import FORMATS, seats

each_dump = pytest.mark.parametrize("dump", sorted(FORMATS.glob("*.sql")), ids=lambda p: p.stem)


def restore(script, url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        database.executescript(script)


async def stored(dump, url):
    """Each body after the migrations, with the value that it decodes to."""
    restore(dump.read_text(encoding="utf-8"), url)
    async with opened(url) as engine:
        await migrate(engine)
    tables = await contents(url)
    return [
        *((row.body, rows.read_document(row.kind, row.body)) for row in tables["documents"]),
        *((row.body, rows.read_record(row.body)) for row in tables["records"]),
        *((row.body, rows.read_step(row.body)) for row in tables["steps"]),
    ]


def content(data):
    """JSON without the order of its flat lists: a set is written in an order that varies."""
    if isinstance(data, dict):
        return {key: content(value) for key, value in data.items()}
    if isinstance(data, list):
        nested = any(isinstance(item, dict | list) for item in data)
        return [content(item) for item in data] if nested else sorted(data, key=str)
    return data


async def test_todays_format_has_a_dump_with_everything_in_it(sqlite_url):
    values = [value for _, value in await stored(FORMATS / f"{HEAD}.sql", sqlite_url)]
    kinds = {type(getattr(value, "event", value)) for value in values}
    assert kinds == {*get_args(AnyRecord), *get_args(Document), *get_args(Event)}
    assert any(roll.earlier for one in values if isinstance(one, Rolled) for roll in one.rolls)


@each_dump
async def test_every_body_decodes_with_nothing_lost(dump, sqlite_url):
    for body, value in await stored(dump, sqlite_url):
        assert content(json.loads(msgspec.json.encode(value))) == content(json.loads(body))


@each_dump
async def test_every_card_can_be_drawn(dump, sqlite_url):
    for _, value in await stored(dump, sqlite_url):
        if isinstance(value, Character):
            assert sheet_card(value).lines
        elif isinstance(value, AnyRecord):
            for viewer in (PUBLIC, Viewer(value.who.user_id, frozenset(value.who.home))):
                card = card_of(value, viewer)
                assert card.title or card.lines


@each_dump
async def test_the_game_goes_on(dump, sqlite_url, tmp_path):
    script = dump.read_text(encoding="utf-8")
    then = json.loads(script.splitlines()[0].removeprefix("--"))
    async with playing(f"sqlite:///{tmp_path}/seats.db") as game:
        now = {str(then[name]): str(id) for name, id in seats(game).items() if name in then}
    restore(re.sub(r"\d+", lambda id: now.get(id[0], id[0]), script), sqlite_url)
    async with playing(sqlite_url, later=True) as game:
        await campaign.play_on(game)
