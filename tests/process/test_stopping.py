"""Crashes and orderly stops."""

import asyncio
import json
import random
import signal

from tests.process.stage import EDIT, dice_on, read, refuses
from tests.wire import until


async def test_kill_9_under_load_loses_no_shown_roll_and_counts_none_twice(each_stage, discord):
    stage, chance, sent = each_stage, random.Random(9), []
    await stage.launch(DEFAULT_RULESET="wfrp4e")
    test = await stage.do(stage.gm, "extended start", goal=10_000)

    async def keep_rolling(player, command):
        while True:
            sent.append(await stage.do(player, command, skill="80", wait=False))
            await sent[-1].answered()

    for _ in range(3):
        enough = len(sent) + chance.randrange(40, 200)
        players = [
            asyncio.create_task(keep_rolling(player, chance.choice(["test", "extended roll"])))
            for player in stage.crowd(20)
        ]
        await until(lambda enough=enough: len(sent) >= enough)
        await asyncio.sleep(chance.uniform(0, 0.02))
        await stage.crash()
        for player in players:
            player.cancel()
        await stage.launch(DEFAULT_RULESET="wfrp4e")

    shown = [one for one in sent if one.message]
    assert len(shown) >= 60
    assert {one.id for one in shown} <= {id for (id,) in await stage.sql("SELECT id FROM records")}

    # Whichever side of its commit the crash fell on, each must now count exactly once.
    for interaction in sent:
        await discord.redeliver(interaction)
    await stage.stored("SELECT 1 WHERE (SELECT count(*) FROM records) > :rolls", rolls=len(sent))
    stage.bot.terminate()
    await stage.bot.exited()
    rows = await stage.sql(
        "SELECT id, position, body FROM records WHERE id != :test ORDER BY position", test=test.id
    )
    faces = {id: json.loads(body)["rolls"][0]["now"]["faces"] for id, _, body in rows}
    assert faces.keys() == {one.id for one in sent}
    assert all(dice_on(one) == faces[one.id] for one in shown)

    chain = [(id, position) for id, position, _ in rows if position]
    asked = sum(one.event["data"]["name"] == "extended" for one in sent)
    assert [position for _, position in chain] == list(range(1, asked + 1))
    total = 0
    for id, _ in chain:
        total = max(0, total + 8 - faces[id][0] // 10)
        if discord.interactions[id].message:
            assert read(discord.interactions[id]).startswith(f"{total}/10000")
    await stage.launch()
    assert read(await stage.do(stage.gm, "extended show")).startswith(f"{total}/10000")


async def test_an_edit_that_a_crash_cut_short_is_made_after_the_restart(stage, discord):
    await stage.launch()
    card = await stage.assist()
    outage = discord.fail_next(EDIT, 503, times=100)
    await stage.react(stage.bert, card)
    await until(lambda: outage.met)
    await stage.crash()
    outage.release()

    await stage.launch()
    await stage.shows(card, "Bert")


async def test_reactions_count_on_a_card_that_went_out_just_before_a_crash(stage):
    await stage.launch()
    card = await stage.assist(others="40")
    await stage.crash()
    # As if the crash had come between posting the card and storing where it is.
    await stage.sql("DELETE FROM posts")
    await stage.react(stage.bert, card)

    await stage.launch()
    await stage.press(stage.anna, card, "Roll", dice=[42, 12])
    await stage.shows(card, "Success · 5 Successes")


async def test_sigterm_finishes_what_is_in_flight_and_takes_nothing_new(stage, discord):
    bot = await stage.launch()
    await stage.do(stage.anna, "char set", name="Magdalena", stats="Dodge 45")
    exported = await stage.do(stage.anna, "char export")
    file = stage.folder / "magdalena.json"
    file.write_bytes(*exported.message.files.values())
    card = await stage.assist()

    download, edit = discord.hold("GET /cdn/"), discord.hold(EDIT)
    importing = await stage.do(stage.bert, "char import", file=file, wait=False)
    await stage.react(stage.cora, card)
    await until(lambda: download.met and edit.met)
    bot.terminate()
    async with asyncio.timeout(30):
        while not refuses(await stage.do(stage.dirk, "extended show"), "restarting"):
            pass
    download.release()
    edit.release()

    assert await bot.exited() == 0
    assert read(importing).startswith("Saved Magdalena")
    assert "Cora" in read(card)


async def test_an_impatient_host_gets_no_traceback(stage):
    bot = await stage.launch()
    while bot.poll() is None:
        bot.send_signal(signal.SIGINT)
        await asyncio.sleep(0.001)
    assert "Traceback" not in bot.output


async def test_sigterm_sees_a_reaction_through_to_its_card(stage, discord):
    bot = await stage.launch()
    card = await stage.assist()
    stray = await stage.do(stage.anna, "test", skill="45")
    for button in stray.message.components:
        button["custom_id"] = "of another bot"

    async with stage.locked():
        await stage.react(stage.cora, card)
        # The answer to this shows that the reaction has arrived.
        await stage.press(stage.dirk, stray.message, "Again")
        bot.terminate()
        while discord.gateway.is_connected():
            late = await stage.press(stage.dirk, stray.message, "Again", wait=False)
            await until(lambda late=late: late.message or not discord.gateway.is_connected())
            if "restarting" in read(late):
                break
    assert await bot.exited() == 0
    assert "Cora" in read(card) or "is locked" in bot.output
