"""Connecting to a database, and the few things that differ between the two kinds."""

import os
import re
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from filelock import AsyncFileLock
from sqlalchemy import (
    URL,
    Engine,
    QueuePool,
    Table,
    create_engine,
    event,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import CannotStart

# Short enough that a player hears of a locked database before Discord gives up on the answer.
LOCK_WAIT_S = 1.5
_NETWORK_WAIT_S = 60
_START_LOCK = 0x74656E73
# The first with RETURNING, which every write uses.
_OLDEST_SQLITE = (3, 35)
_OTHER_BOTS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'tensdie' "
    "AND datname = current_database() AND pid != pg_backend_pid()"
)

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}

# What may follow the `?` of an address. A driver takes anything else as a fault in the program.
_OPTIONS = {"sqlite": set(), "postgresql": {"host", "password", "port", "ssl", "sslmode", "user"}}

LOCKED = "is locked by another program"
_CAUSES = {
    r"\b(dead)?lock": LOCKED,
    r"\bfull\b|no space|could not extend|quota": "is full",
    r"i/o|read-?only": "cannot be written to",
}

# Parameters are players' data, secret rolls included, so they stay out of logged errors.
_COMMON: dict[str, Any] = {"hide_parameters": True, "pool_reset_on_return": None}
_PRAGMAS = ["PRAGMA synchronous = FULL", "PRAGMA secure_delete = ON"]

UNREACHABLE = "cannot be reached"
# What the drivers raise when the database is locked, full or away.
FAILURES = (DBAPIError, OSError)


def read_url(address: str) -> URL:
    try:
        url = make_url(address)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The address is not repeated, since it may hold a password.
        raise CannotStart(
            "That database address cannot be read. Give one like sqlite:///tensdie.db or "
            "postgresql://user:password@host/tensdie."
        ) from None
    kind = url.get_backend_name()
    if kind == "sqlite" and (url.host or url.database in (None, "", ":memory:")):
        raise CannotStart("SQLite needs a file, after three slashes, as in sqlite:///tensdie.db.")
    if "@" in (url.host or ""):
        raise CannotStart("Write an @ in the database's password as %40.")
    if not 0 <= (url.port or 0) <= 65535:
        raise CannotStart("The database's port must be from 1 to 65535.")
    if unknown := url.query.keys() - _OPTIONS[kind]:
        raise CannotStart(
            f"Take {', '.join(sorted(unknown))} out of the database address: it is not supported."
        )
    if kind == "sqlite":
        return url.set(database=os.path.expanduser(url.database or ""))  # noqa: PTH111 - never raises
    if "sslmode" in url.query:
        # Hosting services hand out libpq's name for what asyncpg calls `ssl`.
        ssl = {"ssl": str(url.query["sslmode"])}
        url = url.difference_update_query(["sslmode"]).update_query_dict(ssl)
    return url


def passwords_in(address: str) -> list[str]:
    url = read_url(address)
    return [str(secret) for secret in (url.password, url.query.get("password")) if secret]


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def connect(address: str) -> AsyncEngine:
    url = read_url(address)
    if sqlite_file(url) is None:
        if find_spec("asyncpg") is None:
            raise CannotStart('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
        waits = {"timeout": 10, "command_timeout": _NETWORK_WAIT_S}
        engine = create_async_engine(url, pool_pre_ping=True, connect_args=waits, **_COMMON)
        settings = [f"SET lock_timeout = {int(LOCK_WAIT_S * 1000)}"]
        settings.append("SET application_name = tensdie")
        # The planner takes a user, a server and a channel to be unrelated, and so expects few rows.
        # At a spinning disk's cost, it would sort all of someone's rolls to find their last.
        settings.append("SET random_page_cost = 1")
    else:
        engine = _sqlite_engine(url, **_COMMON)
        settings = _PRAGMAS
    _set_up(engine.sync_engine, settings)
    return engine


def connect_directly(url: URL) -> Engine:
    """The same SQLite file, without the thread that stands between it and an async engine."""
    waits = {"timeout": LOCK_WAIT_S}
    engine = create_engine(url.set(drivername="sqlite"), connect_args=waits, **_COMMON)
    _set_up(engine, _PRAGMAS)
    return engine


def _set_up(engine: Engine, settings: list[str]) -> None:
    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for setting in settings:
            connection.cursor().execute(setting)
        connection.commit()

    @event.listens_for(engine, "handle_error")
    def discard(context: ExceptionContext) -> None:
        # SQLAlchemy never rolls back a COMMIT that failed, and SQLite may leave it open. The
        # connection would then hold the lock, and commit the refused changes along with the next.
        if context.connection is not None and context.statement is None:
            context.is_disconnect = True


def _sqlite_engine(url: URL, **options: Any) -> AsyncEngine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CannotStart(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Tensdie needs 3.35 or later.\n"
            "Upgrade the system's SQLite, use a Python that brings its own (as uv's and conda's "
            "do), run Tensdie in Docker, or set DATABASE_URL to a PostgreSQL database."
        )
    engine = create_async_engine(url, connect_args={"timeout": LOCK_WAIT_S}, **options)
    # SQLAlchemy "terminates" the connection of a cancelled query. Cancelled again meanwhile, as by
    # a loop that ends, that stops aiosqlite's thread twice and waits for ever. Closing is safe.
    engine.dialect.has_terminate = False
    engine.dialect.do_terminate = engine.dialect.do_close  # type: ignore[method-assign]
    return engine


def in_use(engine: AsyncEngine) -> bool:
    """Whether this process is in the middle of any work in the database."""
    return cast(QueuePool, engine.pool).checkedout() > 0


async def open_elsewhere(engine: AsyncEngine) -> bool:
    """Whether a running bot has the database open. Ask before the engine is used."""
    file = sqlite_file(engine.url)
    if file is None:
        async with engine.connect() as connection:
            return bool(await connection.scalar(_OTHER_BOTS))
    if not file.is_file():
        return False
    # In WAL mode even an idle connection keeps this lock from being taken.
    with closing(sqlite3.connect(file, timeout=0)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def insert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def cause_of(failure: BaseException) -> str:
    """What is wrong with the database, in words that are safe to show to anyone."""
    message = str(getattr(failure, "orig", failure)).lower()
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, message):
            return cause
    return UNREACHABLE


@asynccontextmanager
async def alone(engine: AsyncEngine) -> AsyncIterator[None]:
    """Keep out every other process that is starting on this database. A crash lets go."""
    if file := sqlite_file(engine.url):
        file.parent.mkdir(parents=True, exist_ok=True)
        async with AsyncFileLock(f"{file}.lock", run_in_executor=False):
            if not file.exists():
                # It will hold secret rolls, which the machine's other users must not read.
                file.touch(mode=0o600)
            yield
        return
    async with engine.connect() as connection:
        await connection.execute(select(func.set_config("lock_timeout", "0", True)))
        await connection.execute(select(func.pg_advisory_lock(_START_LOCK)))
        await connection.commit()
        try:
            yield
        finally:
            await connection.execute(select(func.pg_advisory_unlock(_START_LOCK)))
            await connection.commit()
