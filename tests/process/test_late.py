"""Commands and presses that reach the bot after Discord has given up on them."""

import asyncio

from tests.process.stage import read
from tests.wire import payloads, until


async def given_up_on(discord, *late):
    """Let Discord's three seconds run out, while the bot hears nothing."""
    await asyncio.sleep(3.1)
    for interaction in late:
        interaction.sent_at -= discord.answer_within_s


def turned_down(stage, count):
    return until(lambda: stage.bot.output.count("came too late") == count)


async def test_what_is_replayed_too_late_does_nothing(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    first = await stage.do(stage.anna, "extended roll", dice=[21])
    warning = await stage.do(stage.anna, "data forget")
    seen = discord.public(stage.table)

    await discord.gateway.drop(resumable=True)
    await given_up_on(
        discord,
        await stage.do(stage.anna, "extended roll", dice=[31], wait=False),
        await stage.press(stage.bert, first.message, "Roll", wait=False),
        await stage.press(stage.anna, warning.message, "Forget me", wait=False),
    )
    discord.gateway.restore()
    await turned_down(stage, 3)

    assert discord.public(stage.table) == seen
    assert read(await stage.do(stage.anna, "extended roll")).startswith("5/10")
    assert await stage.sql("SELECT 1 FROM people WHERE user_id = :id", id=stage.anna.id)


async def test_the_very_first_command_can_be_late_too(stage, discord):
    await stage.launch()
    with stage.at_once():
        await given_up_on(discord, await stage.do(stage.anna, "test", skill="45", wait=False))
    await turned_down(stage, 1)
    assert await stage.sql("SELECT 1 FROM records") == []


async def test_what_is_slow_but_in_time_is_done_and_a_form_still_opens(stage, discord):
    await stage.launch()
    card = await stage.assist()
    with stage.at_once():
        roll = await stage.do(stage.anna, "test", skill="45", dice=[42, 17], wait=False)
        join = await stage.press(stage.bert, card, "Join", wait=False)
        await asyncio.sleep(2)
    assert "42 vs 45" in read(await roll.answered())
    assert roll.message in discord.public(stage.table)
    assert (await join.answered()).modal


async def test_discord_has_the_last_word_when_the_clocks_disagree(stage, discord, monkeypatch):
    await stage.launch()
    for hours, face in [(1, 12), (-1, 23)]:
        moved = payloads.snowflake() + (hours * 3_600_000 << 22)
        monkeypatch.setattr("tests.wire.wire.snowflake", lambda id=moved: id)
        assert f"{face} vs 45" in read(await stage.do(stage.anna, "test", skill="45", dice=[face]))
    monkeypatch.undo()
    ordinary = await stage.do(stage.anna, "test", skill="45")
    assert ordinary.message and not ordinary.deferred
