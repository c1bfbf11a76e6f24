"""Blows from before outcomes were stored are given the ones that their cards showed."""

import json

from sqlalchemy import select, update

from bot.store import rows
from bot.store.completion import complete
from bot.store.tables import records
from tests.store.databases import opened, playing


async def test_an_old_critical_parry_keeps_its_wound_though_out_of_reach(sqlite_url):
    async with playing(sqlite_url) as game:
        await game.rules("high-roll")
        await game.anna.plays("Magda", "WS 50, S 30, T 30, W 12", ("Sword", "SB+4"))
        await game.gm.plays("Guard", "WS 50, S 30, T 30", ("Halberd", "7"), True, group="Polearm")
        card = await game.gm.do("attack", "Magda", character="Guard", range=1)
        await game.anna.press(card, "Parry", dice=[91, 2])
        assert "Critical Wound" not in card.buttons
    async with opened(sqlite_url) as engine, engine.begin() as connection:
        old = json.loads(await connection.scalar(select(records.c.body)))
        del old["strikes"][0]["blow"]
        await connection.execute(update(records).values(body=json.dumps(old, separators=",:")))
        await connection.run_sync(complete, ())
        body, waits_in = (
            await connection.execute(select(records.c.body, records.c.waits_in))
        ).one()
    assert [owed.due.kind for owed in rows.read_record(body).owed()] == ["critical"]
    assert waits_in == game.channel.id
