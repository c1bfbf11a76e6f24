"""One game that makes every query, on both databases, and what each query costs."""

import json
import re

import pytest
from sqlalchemy import Engine, event

from bot.cogs.privacy.actions.purge import purge
from bot.store import servers
from tests.store import campaign
from tests.store.databases import contents, execute, opened, playing

BIG_TABLE = re.compile(r"FROM (records|people|steps|posts|documents|receipts)\b")
FILLER = 30_000
# Enough for a page of a query, and far too few for a table.
MOST_ROWS_READ = 1000


@pytest.fixture
def queries():
    """Each statement that looks for rows, with the first values that it was given."""
    seen = {}

    def note(_, __, statement, values, ___, many):
        if not statement.startswith("INSERT") and BIG_TABLE.search(statement):
            seen.setdefault(statement, values[0] if many else values)

    event.listen(Engine, "before_cursor_execute", note)
    yield seen
    event.remove(Engine, "before_cursor_execute", note)


async def read_the_log(game):
    everyones, berts = await game.cora.do("log"), await game.cora.do("log", game.bert)
    assert "Lock" in everyones.text and "Otto" in berts.text
    assert "Cora" in everyones.text and "Total 17" not in berts.text
    for who in (None, game.anna):
        assert "Magda" in (await game.gm.do("log", who)).text


async def export_and_forget(game):
    (server,) = json.loads((await game.anna.do("data export")).file)["servers"]
    assert [one["name"] for one in server["characters"]] == ["Magda"]
    assert {"test", "opposed", "assist", "attack"} <= {one["kind"] for one in server["records"]}
    await game.anna.press(await game.anna.do("data forget"), "Forget me")
    left = str(await contents(game.database_url))
    assert "Magda" not in left and str(game.anna.id) not in left
    assert "4/20" in (await game.bert.do("extended show")).text


async def leave_and_purge(game):
    store, server = game.env.bot.dispatcher.store, game.server.id
    engine = store.engine
    assert (server, game.channel.id) in await servers.waiting_channels(engine)
    assert await servers.installed(engine) == {server}
    await servers.mark_left(engine, [server], at=2**32)
    assert await servers.left_before(engine, 2**32) == []
    await servers.mark_present(engine, [server])
    assert await servers.left_before(engine, 2**33) == []
    await servers.mark_left(engine, [server], at=2**32)
    assert await servers.left_before(engine, 2**33) == [server]
    await purge(store, server, lambda _: True)
    assert await servers.drop_receipts(engine, 2**62, 3) == 3
    assert await servers.drop_receipts(engine, 2**62, 1000) > 3
    assert [name for name, rows in (await contents(game.database_url)).items() if rows] == ["facts"]


async def sqlite_scans(engine, queries, _):
    """With no statistics, SQLite plans the same for any amount of data."""
    async with engine.connect() as connection:
        for statement, values in queries.items():
            plan = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values)
            for *_, step in plan:
                # A page that has to be sorted is read whole before its LIMIT applies.
                sorts = "ORDER BY" in step and "LIMIT" in statement
                if sorts or re.match("SCAN [a-z]", step):
                    yield statement, step


async def postgres_scans(engine, queries, game):
    """Its plans follow the data, so the game's channel gets a long past among busy neighbours."""
    server, channel, user = game.server.id, game.channel.id, game.anna.id
    series, ours = f"FROM generate_series(1, {FILLER}) n", "CASE WHEN n % 10 = 0 THEN"
    place = f"{ours} {server} ELSE n % 500 END, {ours} {channel} ELSE n % 1000 END"
    await execute(
        engine,
        f"INSERT INTO records SELECT n, {place}, NULL, CASE WHEN n % 100 = 1 THEN n END, "
        f"n / 10, n % 10, repeat('x', 500) {series}",
        f"INSERT INTO people SELECT {ours} {user} ELSE n % 2000 END, {place}, n {series}",
        f"INSERT INTO documents SELECT n / 10, 'character', n, n, '' {series}",
        f"INSERT INTO steps SELECT n / 10, n, n, n, '' {series}",
        f"INSERT INTO posts SELECT n, n, false {series}",
        f"INSERT INTO receipts SELECT {2**62} + n {series}",
        "ANALYZE",
    )

    def rows_read(node):
        own = (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        return max([own, *map(rows_read, node.get("Plans", ()))])

    async with engine.connect() as connection:
        for statement, values in queries.items():
            explain = f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}"
            ((plan,),) = (await connection.exec_driver_sql(explain, values)).one()
            # `/data` finds a person's servers from all of their own rows, which are a tenth.
            own = FILLER // 10 if "UNION" in statement else 0
            if rows_read(plan["Plan"]) > MOST_ROWS_READ + own:
                yield statement, plan


async def test_every_query_works_and_none_reads_a_whole_table(database_url, queries):
    async with playing(database_url) as game:
        # A migration may read whole tables.
        queries.clear()
        await campaign.play(game)
        await read_the_log(game)
        await game.restart()
        await campaign.play_on(game)
        await export_and_forget(game)
        await leave_and_purge(game)
    # Those with no condition are this test's own.
    made = {statement: values for statement, values in queries.items() if "WHERE" in statement}
    assert len(made) > 20
    async with opened(database_url) as engine:
        scans = sqlite_scans if engine.dialect.name == "sqlite" else postgres_scans
        found = [f"{query}\n{plan}" async for query, plan in scans(engine, made, game)]
    assert not found, "\n\n".join(found)
