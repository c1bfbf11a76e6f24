"""A database that is locked, full, slow or cut off."""

import resource
from contextlib import asynccontextmanager

from sqlalchemy import make_url

from bot.store.engine import connect
from tests.conftest import POSTGRES
from tests.process.stage import answers, dice_on, read, refuses
from tests.wire import until


@asynccontextmanager
async def full(stage):
    if stage.on_sqlite:
        # No file of the bot's may grow past the size that its write-ahead log has now.
        size = (stage.folder / "game.db-wal").stat().st_size
        _, most = before = resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE, (size, most))
        yield "cannot be written to"
        resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE, before)
        return
    await stage.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$"
    )
    await stage.sql("CREATE TRIGGER no_room BEFORE INSERT ON records EXECUTE FUNCTION no_room()")
    yield "is full"
    await stage.sql("DROP TRIGGER no_room ON records")


async def test_a_locked_or_full_database_is_named_and_then_recovered_from(each_stage):
    stage = each_stage
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")

    async with stage.locked():
        assert refuses(await stage.do(stage.anna, "extended roll"), "is locked", "nothing was")
    assert read(await stage.do(stage.anna, "extended roll", dice=[21])).startswith("2/10")

    async with full(stage) as cause:
        assert refuses(await stage.do(stage.anna, "extended roll"), cause, "nothing was")
    assert read(await stage.do(stage.anna, "extended roll", dice=[31])).startswith("5/10")


async def test_a_postgresql_that_goes_away_is_named_and_then_recovered_from(stage, postgres_url):
    await stage.launch(DATABASE_URL=postgres_url)
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    name, server = make_url(postgres_url).database, connect(POSTGRES)

    async with server.execution_options(isolation_level="AUTOCOMMIT").connect() as admin:
        await admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        refused = [await stage.do(stage.anna, one) for one in ("extended roll", "data export")]
        await admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await server.dispose()

    assert all(refuses(one, "cannot be reached") for one in refused)
    assert read(await stage.do(stage.anna, "extended roll", dice=[41])).startswith("4/10")


async def test_a_slow_answer_is_deferred_and_stays_as_public_or_private_as_it_was(stage, discord):
    await stage.launch()
    failed = await stage.do(stage.anna, "test", skill="45", dice=[72])

    async with stage.locked():
        # A person's commands wait in line, and each hundred sits out one wait for the lock.
        for _ in range(200):
            await stage.do(stage.anna, "test", skill="455", wait=False)
        slow = public, secret, press = [
            await stage.do(stage.anna, "test", skill="45", dice=[12], wait=False),
            await stage.do(stage.anna, "test", skill="45", secret=True, dice=[23], wait=False),
            await stage.press(stage.anna, failed.message, "Fortune reroll", dice=[31], wait=False),
        ]
        await discord.redeliver(public)
        await until(lambda: all(one.deferred for one in slow))
    await answers(slow)

    assert [dice_on(one) for one in slow] == [[12], [23], [31]]
    assert discord.public(stage.table) == [press.message, public.message]
    assert secret.message.ephemeral
    assert public.original.id not in discord.messages
    assert discord.refusals == []
