"""A server's data is deleted 30 days after the bot is removed from it, and for no other reason."""

from tests.process.stage import read

DAY = 24 * 60 * 60
LEFT = "SELECT 1 FROM servers WHERE id = :id AND left_at IS NOT NULL"


async def restart_after(stage, days, **settings):
    """Start the bot that many days later, and wait for its round of upkeep."""
    await stage.crash()
    await stage.sql("UPDATE servers SET left_at = left_at - :time", time=int(days * DAY))
    # A round ends by dropping old receipts.
    await stage.sql("INSERT INTO receipts VALUES (1)")
    await stage.launch(**settings)
    await stage.stored("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM receipts WHERE id = 1)")


async def with_data(stage):
    found = [
        {id for (id,) in await stage.sql(f"SELECT server_id FROM {table}")}
        for table in ("records", "documents", "people")
    ]
    assert found[0] == found[1] == found[2]
    return found[0]


async def test_data_goes_thirty_days_after_removal_and_only_then(each_stage, discord):
    stage = each_stage
    tables = [discord.channel(shard=(0, 2)) for _ in range(6)]
    tables += [discord.channel(shard=(1, 2)), discord.dm()]
    everyone = [table.guild_id or table.id for table in tables]
    removed, while_off, while_cut_off, added_back, back_while_off, in_outage, *_ = everyone
    first_shard = {"SHARD_COUNT": "2", "SHARD_IDS": "0"}

    await stage.launch(SHARD_COUNT="2")
    for table in tables:
        await stage.do(stage.anna, "test", at=table, skill="Climb 45")
    await stage.stored("SELECT 1 FROM servers WHERE installed")
    await discord.start_outage(in_outage)
    for server in (removed, added_back, back_while_off):
        await discord.remove_bot(server)
        await stage.stored(LEFT, id=server)
    await discord.add_bot(added_back)
    await stage.stored("SELECT 1 FROM servers WHERE id = :id AND installed", id=added_back)

    await discord.gateway.drop(resumable=False)
    await discord.remove_bot(while_cut_off)
    discord.gateway.restore()
    await stage.stored(LEFT, id=while_cut_off)

    await stage.crash()
    await discord.remove_bot(while_off)
    await restart_after(stage, 29.9, **first_shard)
    assert await with_data(stage) == set(everyone)

    await stage.crash()
    await discord.add_bot(back_while_off)
    await restart_after(stage, 0.2, **first_shard)
    assert await with_data(stage) == set(everyone) - {removed, while_cut_off}

    # The bot could first know of this removal when it came back.
    await restart_after(stage, 29.9, **first_shard)
    assert await with_data(stage) == set(everyone) - {removed, while_cut_off, while_off}
    assert "vs 45" in read(await stage.do(stage.anna, "log", at=tables[3]))
