"""The bot as a process, with a database, a loopback Discord and people at a table."""

import asyncio
import re
import signal
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import text

from bot.store.engine import connect
from tests.wire import until

HANDSHAKE = "🤝"
CALLBACK = "POST .*/callback"
EDIT = "PATCH .*/channels/"

# The developer's own settings must not reach the bot, and it takes a blank one as not set.
_SETTINGS = dict.fromkeys(("DEFAULT_RULESET", "SHARD_IDS", "HEALTH_PORT"), "") | {
    "SHARD_COUNT": "1",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}


def read(shown):
    """What a person reads on a message, or in the answer to an interaction."""
    return shown.text.replace("**", "")


def dice_on(shown):
    return [int(face) or 100 for face in re.findall(r"🎲 (\d+)", read(shown))]


def refuses(interaction, *words):
    return interaction.message.ephemeral and all(word in read(interaction) for word in words)


async def answers(interactions):
    return await asyncio.gather(*(one.answered() for one in interactions))


class Stage:
    """`gm` has Manage Server. `bot` is the process that was launched last."""

    def __init__(self, discord, folder, database_url):
        self.discord, self.folder, self.database_url = discord, folder, database_url
        self.engine = connect(database_url)
        self.log = folder / "bot.log"
        self.log.touch()
        self.table = discord.channel()
        self.gm = discord.user("Gil", admin=True)
        self.anna, self.bert, self.cora, self.dirk = map(
            discord.user, ["Anna", "Bert", "Cora", "Dirk"]
        )

    @property
    def on_sqlite(self):
        return self.engine.dialect.name == "sqlite"

    def crowd(self, size):
        return [self.discord.user(f"P{number:03}") for number in range(size)]

    async def launch(self, **settings):
        """Start the bot, and let it catch up, so that all it does next is the test's doing."""
        shard = settings.get("SHARD_IDS") or int(settings.get("SHARD_COUNT", 1)) - 1
        start = len(self.log.read_text())
        bot = await self.discord.launch("-m", "bot", **self._settings(self.log, settings))
        await until(lambda: f"Shard {shard} is ready" in bot.output[start:])
        self.bot = bot
        return bot

    async def restart(self, **settings):
        await self.crash()
        return await self.launch(**settings)

    async def crash(self):
        self.bot.kill()
        await self.bot.exited()

    async def run(self, *task, **settings):
        """Run the program to its end, and give its exit status and all that it printed."""
        log = self.folder / f"run-{len(self.discord.bots)}.log"
        process = self.discord.start("-m", "bot", *task, **self._settings(log, settings))
        return await process.exited(), process.output

    async def do(self, user, command, /, dice=(), at=None, **options):
        if dice:
            self.bot.dice(*dice)
        return await self.discord.slash(user, at or self.table, command, **options)

    async def press(self, user, message, label, *chosen, dice=(), wait=True):
        if dice:
            self.bot.dice(*dice)
        return await self.discord.click(user, message, label, *chosen, wait=wait)

    async def assist(self, at=None, **options):
        """Anna asks for help to climb. The result is the card."""
        await self.do(self.anna, "assist", at=at, skill="Climb 45", **options)
        return self.discord.public(at or self.table)[-1]

    async def react(self, user, card, add=True, burst=False):
        return await self.discord.react(user, card, HANDSHAKE, add, burst)

    async def shows(self, card, words):
        try:
            await until(lambda: words in read(card))
        except AssertionError:
            raise AssertionError(f"{words!r} never came to: {read(card)}") from None

    @contextmanager
    def at_once(self):
        """Freeze the bot, so that whatever is sent meanwhile reaches it together."""
        self.bot.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.bot.send_signal(signal.SIGCONT)

    async def sql(self, statement, **values):
        async with self.engine.begin() as connection:
            result = await connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    async def stored(self, query, **values):
        """Wait until a query finds something."""
        async with asyncio.timeout(30):
            while not (rows := await self.sql(query, **values)):
                await asyncio.sleep(0.02)
        return rows

    @asynccontextmanager
    async def locked(self):
        """Another program holds the database's write lock."""
        lock = "BEGIN IMMEDIATE" if self.on_sqlite else "LOCK TABLE servers IN EXCLUSIVE MODE"
        async with self.engine.connect() as connection:
            await connection.exec_driver_sql(lock)
            try:
                yield
            finally:
                await connection.rollback()

    def _settings(self, log, settings):
        own = {"log": log, "cwd": self.folder, "DATABASE_URL": self.database_url}
        return _SETTINGS | own | settings
