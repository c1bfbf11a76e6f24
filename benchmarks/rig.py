"""Starting a bot, loading it with players, and reporting against targets."""

import asyncio
import gc
import os
import sqlite3
import statistics
import time
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path

from tests.wire import Discord

PLAYERS = 50
BASELINES = str(Path(__file__).with_name("baselines.py"))


class Targets:
    def __init__(self):
        self.rows = []

    def at_least(self, measure, value, bound, unit=""):
        self.rows.append((measure, f"{value:.3g}{unit}", f"≥ {bound}{unit}", value >= bound))

    def at_most(self, measure, value, bound, unit=""):
        self.rows.append((measure, f"{value:.3g}{unit}", f"≤ {bound}{unit}", value <= bound))

    def skip(self, measure):
        print(f"{measure}: skipped, since TEST_POSTGRES_URL is not set.", flush=True)

    def report(self):
        rows = [(*row, "yes" if held else "NO") for *row, held in self.rows]
        print_table(["Measure", "Found", "Target", "Holds"], rows)
        return all(held for *_, held in self.rows)


def print_table(heading, rows):
    print()
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


@asynccontextmanager
async def running(database, baseline=None, servers=1, spare_channels=0, url=None, tracebacks=False):
    """A loopback Discord with that many servers, a channel on each, and a bot on `database`.

    With a `url`, that is the database, and `database` only names the log.
    """
    async with Discord() as discord:
        channels = [discord.channel() for _ in range(servers)]
        for channel in channels * spare_channels:
            discord.channel(channel)
        program = (BASELINES, baseline) if baseline else ("-m", "bot")
        url, log = url or f"sqlite+aiosqlite:///{database}", database.with_suffix(".log")
        bot = await discord.launch(*program, DATABASE_URL=url, log=log)
        yield discord, bot, channels
        assert tracebacks or "Traceback" not in bot.output, bot.output


def checked(interaction, expected=""):
    """An answer that came, and is not a refusal in place of what was to be timed."""
    assert interaction.shown.is_set(), "no answer came"
    assert expected in interaction.text, interaction.text
    return interaction


async def rate(discord, action, total, players=PLAYERS):
    """Actions a second, from players who each act again as soon as they are answered."""
    turns = count()

    async def play(user):
        while (turn := next(turns)) < total:
            await action(user, turn)

    users = [discord.user(f"Player {n}", admin=True) for n in range(players)]
    # Or the loopback Discord would pause ever longer to go through the messages of earlier runs.
    gc.freeze()
    start = time.perf_counter()
    await asyncio.gather(*map(play, users))
    seconds = time.perf_counter() - start
    # The loopback Discord keeps everything, and would slow down as it grew.
    for kept in (discord.interactions, discord.requests):
        kept.clear()
    return total / seconds


async def steady_rate(discord, action, total, runs=3):
    await rate(discord, action, total // 5)
    return statistics.median([await rate(discord, action, total) for _ in range(runs)])


def sql(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)


def multiply(database, rolls):
    """Copy a database's newest roll, with all its rows, into the past of the same channel."""
    with closing(sqlite3.connect(database)) as db, db:
        model, server, channel, body = db.execute(
            "SELECT id, server_id, channel_id, body FROM records ORDER BY id DESC"
        ).fetchone()
        ids = range(model - (rolls << 30), model, 1 << 30)
        db.executemany(
            "INSERT INTO records (id, server_id, channel_id, body) VALUES (?, ?, ?, ?)",
            ((id, server, channel, body.replace(str(model), str(id))) for id in ids),
        )
        db.executemany(
            "INSERT INTO people VALUES (?, ?, ?, ?)",
            ((1 + n % PLAYERS, server, channel, id) for n, id in enumerate(ids)),
        )
        db.executemany("INSERT INTO posts VALUES (?, ?, 0)", ((id + 1, id) for id in ids))
    # Or the disk would still be busy with these while rolls are timed.
    os.sync()
