"""A row with a field that this release does not know is refused, since a rewrite would erase it."""

import json

import msgspec
import pytest
from sqlalchemy import text

from bot.store.migrate import migrate
from tests.store.databases import opened, playing
from tests.store.guard import files, internals, schema
from tests.store.guard.saved_game import bodies, restore


async def test_no_stored_value_accepts_one(sqlite_url):
    await restore(files.read(files.released()[-1], files.DUMP), sqlite_url)
    async with opened(sqlite_url) as engine:
        await migrate(engine)
    today, tried = schema.snapshot(), set()
    for (root, *_), body in (await bodies(sqlite_url)).items():
        data = json.loads(body)
        for part in schema.spelled_out(today, root, data).values():
            # An empty one may be a default, which is not in the row.
            if (
                part.struct
                and part.value
                and part.value != part.field.get("default")
                and part.struct not in tried
            ):
                tried.add(part.struct)
                part.value["novelty"] = 1
                with pytest.raises(msgspec.ValidationError, match="novelty"):
                    internals.decoded(root, json.dumps(data))
                del part.value["novelty"]
    assert {"Who", "Terms", "Sheet", "Step", "Scope"} <= tried


@pytest.mark.parametrize(("table", "before"), [("documents", '"left":'), ("records", '"faces":')])
async def test_the_bot_leaves_such_a_row_as_it_is(table, before, database_url):
    """Fortune rewrites both the character and the roll."""
    async with playing(database_url) as game:
        await game.anna.plays("Magda", "Climb 50, Fortune 2")
        card = await game.anna.do("test", "climb", dice=[31])
        async with opened(database_url) as engine, engine.begin() as connection:
            await connection.execute(
                text(f"UPDATE {table} SET body = replace(body, :old, :new)"),
                {"old": before, "new": f'"novelty":1,{before}'},
            )
        stored = await bodies(database_url)
        assert "novelty" in str(stored)
        await game.restart()
        result = await game.anna.actor.click(card.message, custom_id=card.id_of("+1"))
        assert result.response.ephemeral
    assert await bodies(database_url) == stored
