"""Discord refusing, failing, going away, and losing what the bot had posted."""

import asyncio

from tests.process.stage import CALLBACK, EDIT, dice_on, read, refuses
from tests.wire import until


async def test_a_send_that_is_limited_or_fails_is_made_again_with_the_same_roll(stage, discord):
    await stage.launch()
    stage.bot.dice(12, 23, 34, 41)
    for face, status in [(12, 429), (23, 502)]:
        fault = discord.fail_next(CALLBACK, status)
        assert dice_on(await stage.do(stage.anna, "test", skill="45")) == [face]
        assert fault.met == 1

    discord.cut_next(CALLBACK)
    secret = await stage.do(stage.anna, "test", skill="45", secret=True)
    assert dice_on(secret) == [34]
    assert secret.message.ephemeral

    card = await stage.assist()
    for person, status in [(stage.bert, 429), (stage.cora, 503)]:
        fault = discord.fail_next(EDIT, status)
        await stage.react(person, card)
        await stage.shows(card, person.name)
        assert fault.met == 1
    assert dice_on(await stage.do(stage.anna, "test", skill="45")) == [41]


async def test_a_ban_is_logged_once_and_nothing_is_sent_or_rolled_in_it(stage, discord):
    bot = await stage.launch()
    card = await stage.assist()
    await until(lambda: card.reactions)
    discord.ban_next(EDIT, 1)
    await stage.react(stage.bert, card)
    await stage.shows(card, "Bert")
    assert bot.output.count("WARNING") == bot.output.count("Cloudflare") == 1

    discord.ban_next(EDIT, 3600)
    await stage.react(stage.cora, card)
    await until(lambda: "3600 seconds" in bot.output)
    discord.requests.clear()
    await stage.do(stage.anna, "test", skill="45", wait=False)
    await stage.do(stage.anna, "test", skill="4", focus="skill", wait=False)
    await stage.press(stage.anna, card, "Roll", wait=False)
    # Events are handled in order, so this one comes after those.
    await stage.react(stage.dirk, card)
    await stage.stored("SELECT 1 FROM records WHERE body LIKE '%Dirk%' AND waits_in IS NOT NULL")
    assert await stage.sql("SELECT count(*) FROM records") == [(1,)]
    assert not discord.requests
    assert bot.output.count("WARNING") == 2 and "Access denied" not in bot.output


async def test_what_cannot_be_answered_reaches_the_table_another_way(stage, discord):
    await stage.launch()

    async def unanswered(action):
        fault = discord.fail_next(CALLBACK, 404, code=10062)
        await action
        await until(lambda: fault.met)

    await unanswered(stage.do(stage.anna, "test", skill="45", secret=True, dice=[5], wait=False))
    await unanswered(stage.do(stage.anna, "test", skill="45", dice=[72], wait=False))
    (card,) = await until(lambda: discord.public(stage.table))
    assert dice_on(card) == [72]

    await unanswered(stage.press(stage.anna, card, "Fortune reroll", dice=[31], wait=False))
    await stage.shows(card, "Success · 3 Successes")

    await unanswered(stage.do(stage.gm, "rules set", ruleset="wfrp4e", wait=False))
    (announcement,) = await until(lambda: discord.public(stage.table)[1:])
    assert "WFRP4e" in read(announcement)


async def test_a_dropped_gateway_loses_no_reaction(stage, discord):
    gateway = discord.gateway
    await stage.launch()
    card = await stage.assist()

    await gateway.drop(resumable=True)
    await stage.react(stage.bert, card)
    gateway.restore()
    await stage.shows(card, "Bert")
    await until(lambda: gateway.resumed)
    assert gateway.identified == 1

    await gateway.drop(resumable=False)
    await stage.react(stage.bert, card, add=False)
    await stage.react(stage.cora, card)
    gateway.restore()
    await stage.shows(card, "Cora")
    assert "Bert" not in read(card)
    assert gateway.identified == 2
    assert dice_on(await stage.do(stage.anna, "test", skill="45", dice=[12])) == [12]


async def test_a_deleted_card_or_channel(stage, discord):
    doomed = discord.channel(beside=stage.table)
    await stage.launch()
    card = await stage.assist()
    form = await stage.press(stage.bert, card, "Join")
    discord.delete(card)
    assert refuses(await discord.submit(form, "40"), "card was deleted")

    discord.fail_next("POST .*/channels/", 403, code=50013)
    assert refuses(await stage.do(stage.anna, "assist", skill="45"), "Send Messages", "called off")

    await stage.assist(at=doomed)
    await stage.crash()
    discord.delete(doomed)
    await stage.launch()
    # Only the test whose card was deleted still waits, and it has a card again.
    await stage.stored("SELECT 1 WHERE (SELECT count(waits_in) FROM records) = 1")
    await stage.stored(
        "SELECT 1 FROM posts JOIN records ON records.id = record_id "
        "WHERE waits_in IS NOT NULL AND message_id != :deleted",
        deleted=int(card.id),
    )
    assert dice_on(await stage.do(stage.anna, "test", skill="45", dice=[12])) == [12]


async def test_a_card_that_is_deleted_during_a_press_goes_on_as_a_new_one(stage, discord):
    await stage.launch()
    card = await stage.assist()
    form = await stage.press(stage.bert, card, "Join")
    answer = discord.hold(CALLBACK)
    joining = asyncio.create_task(discord.submit(form, "40"))
    await until(lambda: answer.met)
    discord.delete(card)
    answer.release()
    new = (await joining).message
    assert "Bert" in read(new)

    await stage.stored("SELECT 1 FROM posts WHERE message_id = :id", id=new.id)
    await stage.react(stage.cora, new)
    await stage.shows(new, "Cora")
    await stage.react(stage.cora, new, add=False)
    await stage.press(stage.anna, new, "Roll", dice=[42, 12])
    await stage.shows(new, "Success · 5 Successes")


async def test_an_archived_thread_keeps_its_test(stage, discord):
    thread = discord.channel(beside=stage.table, thread=True)
    await stage.launch()
    card = await stage.assist(at=thread, others="40")
    await stage.crash()
    await stage.react(stage.bert, card)
    thread.archived = True

    await stage.launch()
    await until(lambda: discord.refusals)
    await stage.press(stage.anna, card, "Roll", dice=[42, 12])
    assert read(card).startswith("Success · 5 Successes")
    # One edit looks for the card, and one may show the reaction. Neither is tried again.
    refused = [refusal.partition(": ")[2] for refusal in discord.refusals]
    assert set(refused) == {"50083 Thread is archived"} and len(refused) <= 2
