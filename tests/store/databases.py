"""Looking into databases, and playing on them."""

from contextlib import asynccontextmanager
from pathlib import Path

import simcord
from alembic.script import ScriptDirectory
from sqlalchemy import select, text

import migrations
from bot.store.engine import connect
from bot.store.tables import metadata
from tests.game import Game

SCRIPTS = Path(migrations.__file__).parent
HEAD = ScriptDirectory(SCRIPTS).get_current_head()


@asynccontextmanager
async def opened(url):
    engine = connect(url)
    try:
        yield engine
    finally:
        await engine.dispose()


async def execute(engine, *statements):
    async with engine.begin() as connection:
        for statement in statements:
            await connection.execute(text(statement))


async def contents(url):
    """Every row of every table, in the order of its key."""
    async with opened(url) as engine, engine.connect() as connection:
        return {
            name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for name, table in metadata.tables.items()
        }


@asynccontextmanager
async def playing(url, later=False):
    """The real bot on that database, at the same table each time.

    simcord makes ids from a clock that stands still, so one moment gives the same server and
    people again, and a `later` one gives events that the database has not seen.
    """
    game = Game(url)
    try:
        # The database may remember sending the commands, but this Discord is a new one.
        async with simcord.run(game.new_bot(), strict_sync=False) as env:
            await env.advance_time(1)
            game.sit_down(env)
            await env.advance_time(600 if later else 1)
            yield game
    finally:
        for bot in game.bots:
            await bot.dispatcher.close()
