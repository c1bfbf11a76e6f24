"""Two processes that share one database."""

import asyncio

from tests.process.stage import answers, read, refuses


async def test_two_processes_start_together_and_never_serve_stale_data(each_stage, discord):
    stage = each_stage
    tables = [discord.channel(shard=(shard, 2)) for shard in (0, 1)]
    bots = await asyncio.gather(*(stage.launch(SHARD_COUNT="2", SHARD_IDS=id) for id in "01"))
    assert stage.log.read_text().count("Migrating the database") == 1
    assert sum(line.startswith("PUT") for line in discord.requests) == 1

    for bot, table, face in zip(bots, tables, (12, 23), strict=True):
        await stage.do(stage.gm, "extended start", at=table, goal=100, skill="45")
        await stage.do(stage.anna, "char set", at=table, name="Magdalena", stats="Dodge 45")
        bot.dice(*[face] * 30)
    await answers(
        [
            await stage.do(person, "extended roll", at=table, wait=False)
            for person in (stage.anna, *stage.crowd(29))
            for table in tables
        ]
    )
    assert "Magdalena" in read(await stage.do(stage.anna, "test", at=tables[1], skill="dodge"))

    asked = await stage.do(stage.anna, "data forget", at=tables[0])
    assert read(await stage.press(stage.anna, asked.message, "Forget me")).startswith("Done")

    for table, total in zip(tables, (30, 60), strict=True):
        assert "Magdalena" not in read(await stage.do(stage.anna, "char list", at=table))
        assert refuses(await stage.do(stage.anna, "test", at=table, skill="dodge"))
        assert read(await stage.do(stage.gm, "extended show", at=table)).startswith(f"{total}/100")
