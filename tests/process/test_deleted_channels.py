"""Nothing goes on waiting in a channel or a thread that no longer exists."""

import pytest

WAITING = "SELECT DISTINCT waits_in FROM records WHERE waits_in > 0"


@pytest.mark.parametrize("away", [False, True])
async def test_what_waits_there_ends_and_nothing_else_does(stage, discord, away):
    channel = discord.channel(beside=stage.table)
    its_archived_thread = discord.channel(beside=channel, thread=True)
    thread, archived, private = [discord.channel(beside=stage.table, thread=True) for _ in range(3)]
    its_archived_thread.archived = archived.archived = private.private = True
    await stage.launch()
    for place in (stage.table, channel, its_archived_thread, thread, archived, private):
        await stage.do(stage.gm, "fight start", at=place)
        await stage.do(stage.anna, "opposed", at=place, skill="45", player=stage.bert)
        await stage.do(stage.anna, "extended start", at=place, goal=10)
    archived.archived = True

    if away:
        await stage.crash()
    await discord.delete_channel(channel)
    await discord.delete_channel(thread)
    if away:
        await stage.launch()

    await stage.stored(f"SELECT 1 WHERE (SELECT count(*) FROM ({WAITING}) AS open) = 3")
    assert {id for (id,) in await stage.sql(WAITING)} == {stage.table.id, archived.id, private.id}
