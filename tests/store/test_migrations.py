import asyncio
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.exc import DBAPIError

from bot.errors import CannotStart
from bot.store.migrate import FORMAT, migrate
from bot.store.tables import metadata
from tests.store.databases import HEAD, SCRIPTS, contents, execute, opened

CHANGES = ("CREATE TABLE novelty (id INTEGER)", "UPDATE facts SET value = 'new'")


def next_release(folder, *statements):
    """Today's scripts, and one more."""
    shutil.copytree(SCRIPTS, folder / "scripts", dirs_exist_ok=True)
    (folder / "scripts/versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {HEAD!r}\n"
        f"def upgrade():\n    for statement in {statements!r}:\n        op.execute(statement)\n"
    )
    return str(folder / "scripts")


async def start(url, *scripts):
    async with opened(url) as engine:
        await migrate(engine, *scripts)


async def in_use(url):
    async with opened(url) as engine:
        await migrate(engine)
        await execute(engine, "INSERT INTO facts VALUES ('age', 'old')")


async def state(url):
    async with opened(url) as engine, engine.connect() as connection:
        tables = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        revision = await connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision, "novelty" in tables, (await contents(url))["facts"]


def schema(connection):
    """What Alembic's comparison leaves out: keys, partial indexes and SQLite's table options."""
    found = inspect(connection)
    return {
        name: (
            found.get_pk_constraint(name)["constrained_columns"],
            found.get_table_options(name) if connection.dialect.name == "sqlite" else None,
            {
                index["name"]: {k: str(v) for k, v in index.get("dialect_options", {}).items()}
                for index in found.get_indexes(name)
            },
        )
        for name in metadata.tables
    }


async def test_the_migrations_make_the_tables_that_the_code_declares(database_url):
    """A new database is made from the declarations, and an old one is brought up to them."""

    def compare(connection):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = schema(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert schema(connection) == migrated

    assert FORMAT == HEAD
    await start(database_url, str(SCRIPTS))
    async with opened(database_url) as engine, engine.begin() as connection:
        await connection.run_sync(compare)


async def test_starting_together_migrates_once(database_url, tmp_path):
    await in_use(database_url)
    scripts = next_release(tmp_path, *CHANGES)
    await asyncio.gather(*(start(database_url, scripts) for _ in range(3)))
    assert await state(database_url) == ("next", True, [("age", "new")])


async def test_a_backup_is_taken_before_a_migration_and_only_then(sqlite_url, tmp_path):
    await in_use(sqlite_url)
    await start(sqlite_url)
    assert not list(tmp_path.glob("*.backup"))
    await start(sqlite_url, next_release(tmp_path, *CHANGES))
    (backup,) = tmp_path.glob("*.backup")
    assert backup.name == f"game.db.{HEAD}.backup"
    assert await state(f"sqlite:///{backup}") == (HEAD, False, [("age", "old")])


async def test_a_failed_migration_changes_nothing_however_often_it_is_tried(database_url, tmp_path):
    await in_use(database_url)
    scripts = next_release(tmp_path, *CHANGES, "SELECT * FROM nowhere")
    for _ in range(2):
        with pytest.raises(DBAPIError, match="nowhere"):
            await start(database_url, scripts)
    assert await state(database_url) == (HEAD, False, [("age", "old")])
    assert len(list(tmp_path.glob("*.backup"))) == database_url.startswith("sqlite")


async def test_a_database_from_a_newer_release_is_refused_untouched(database_url, tmp_path):
    def files():
        return {file.name: file.read_bytes() for file in tmp_path.glob("game.db*")}

    await in_use(database_url)
    await start(database_url, next_release(tmp_path, *CHANGES))
    before = files()
    with pytest.raises(CannotStart, match="newer release"):
        await start(database_url)
    assert files() == before
    assert await state(database_url) == ("next", True, [("age", "new")])
