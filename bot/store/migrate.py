"""Bringing a database up to this release's schema."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import CannotStart
from bot.store.completion import complete
from bot.store.engine import alone, sqlite_file
from bot.store.tables import metadata

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
# The newest revision among them.
FORMAT = "0003"
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


async def migrate(engine: AsyncEngine, scripts: str = SCRIPTS) -> None:
    async with alone(engine), engine.connect() as connection:
        await connection.run_sync(_migrate, scripts)


def back_up(database: Path, copy: Path) -> None:
    """Copy a SQLite database as it stands at one moment, even while it is being written."""
    if not database.is_file():
        raise CannotStart(f"There is no database at {database} to back up.")
    if copy.exists():
        raise CannotStart(f"{copy} already exists. Name a new file.")
    if not copy.parent.is_dir():
        raise CannotStart(f"There is no folder {copy.parent} to save the backup in.")
    _copy_over(database, copy)


def _copy_over(database: Path, copy: Path) -> None:
    unfinished = copy.with_name(copy.name + ".part")
    unfinished.touch(mode=0o600)
    try:
        with (
            closing(sqlite3.connect(database)) as live,
            closing(sqlite3.connect(unfinished)) as new,
        ):
            live.backup(new)
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)


def _migrate(connection: Connection, location: str) -> None:
    tables = inspect(connection).get_table_names()
    revision = connection.scalar(select(_VERSION)) if _VERSION.name in tables else None
    if location != SCRIPTS or (tables and revision != FORMAT):
        _upgrade(connection, location, revision, empty=not tables)
    else:
        _begin(connection)
        if not tables:
            log.info("Migrating the database to format %s", FORMAT)
            metadata.create_all(connection)
            _VERSION.create(connection)
            connection.execute(_VERSION.insert().values(version_num=FORMAT))
    connection.commit()


def _begin(connection: Connection) -> None:
    if sqlite_file(connection.engine.url):
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # The driver opens no transaction for a change of schema, and a crash must undo it whole.
        connection.exec_driver_sql("BEGIN")


def _upgrade(connection: Connection, location: str, revision: str | None, empty: bool) -> None:
    # Imported here, since Alembic takes 9 MB that a bot with nothing to convert can do without.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", location)
    scripts = ScriptDirectory.from_config(config)
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise CannotStart(
            f"This database (format {revision}) comes from a newer release of Tensdie, and was "
            "left untouched. Upgrade Tensdie, or restore a backup."
        )
    if revision == scripts.get_current_head():
        return
    file = sqlite_file(connection.engine.url)
    if file and not empty:
        # One for each format, so that a supervisor that retries a failure cannot fill the disk.
        copy = file.with_name(f"{file.name}.{revision or 'original'}.backup")
        _copy_over(file, copy)
        log.info("Saved a backup as %s", copy)
    _begin(connection)
    log.info("Migrating the database to format %s", scripts.get_current_head())
    command.upgrade(config, "head")
    complete(connection, config.attributes.get("attacks without injuries", ()))
