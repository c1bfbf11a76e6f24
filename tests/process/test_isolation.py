"""Calls that hang, Discord's rate limits and a database that freezes hold up no other table."""

import asyncio

import pytest

from tests.process.stage import CALLBACK, EDIT, dice_on, read, refuses
from tests.wire import Limits, Relay, until

NO_REDRAWS = "SELECT 1 WHERE (SELECT count(*) FROM redraws) = 0"


async def undone_roll(stage, channel):
    """A card that the bot has to edit by itself."""
    await stage.do(stage.anna, "extended start", at=channel, goal=10, skill="45")
    card = (await stage.do(stage.anna, "extended roll", at=channel)).message
    await stage.do(stage.anna, "extended undo", at=channel)
    return card


async def test_hung_edits_keep_no_reply_waiting_nor_another_servers_edits(stage, discord):
    channels = [discord.channel(beside=stage.table) for _ in range(110)]
    elsewhere = discord.channel()
    await stage.launch()
    hung = discord.hold(f"{EDIT}({'|'.join(str(channel.id) for channel in channels)})/")
    cards = [await undone_roll(stage, channel) for channel in channels]

    for channel in (elsewhere, stage.table):
        assert dice_on(await stage.do(stage.bert, "test", at=channel, skill="45", dice=[7])) == [7]
    await stage.shows(await undone_roll(stage, elsewhere), "~~")
    assert not any(card.edits for card in cards)

    hung.release()
    for card in cards:
        await stage.shows(card, "~~")


async def test_hung_replies_keep_no_other_server_waiting(stage, discord):
    elsewhere = discord.channel()
    await stage.launch()
    hung = discord.hold(CALLBACK)
    for user in stage.crowd(250):
        await stage.do(user, "test", skill="45", wait=False)
    await stage.stored("SELECT 1 WHERE (SELECT count(*) FROM records) = 250")
    await until(lambda: hung.met >= 50)
    hung.times = 0
    assert dice_on(await stage.do(stage.bert, "test", at=elsewhere, skill="45", dice=[7])) == [7]
    assert not discord.public(stage.table)
    hung.release()
    await until(lambda: len(discord.public(stage.table)) == 250)


async def test_an_edit_that_is_never_answered_is_given_up_and_made_again(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    card = (await stage.do(stage.anna, "extended roll")).message
    discord.hold(f"{EDIT}.*/{card.id}").times = 1
    await stage.do(stage.anna, "extended undo")
    await stage.shows(card, "~~")
    assert "will try again: Server disconnected" in stage.bot.output


async def test_a_redraw_outlives_a_crash_and_is_then_forgotten(each_stage, discord):
    stage = each_stage
    await stage.launch()
    outage = discord.fail_next(EDIT, 503, times=1000)
    card = await undone_roll(stage, stage.table)
    await stage.stored("SELECT 1 FROM posts WHERE message_id = :id", id=card.id)
    await until(lambda: outage.met)
    await stage.crash()
    outage.release()
    assert "~~" not in read(card)

    await stage.launch()
    await stage.shows(card, "~~")
    await stage.stored(NO_REDRAWS)


async def test_a_new_roll_leaves_nothing_to_redraw_nor_does_a_press(stage):
    await stage.launch()
    card = (await stage.do(stage.anna, "test", skill="45", dice=[72])).message
    assert await stage.sql(NO_REDRAWS)
    await stage.press(stage.anna, card, "Fortune reroll")
    await stage.stored(NO_REDRAWS)


async def test_a_busy_fight_keeps_within_the_rate_limits_and_holds_up_no_reply(stage, discord):
    await stage.launch()
    limits = discord.limits = Limits()
    await stage.do(
        stage.anna, "char set", name="Magda", stats="WS 45, S 30, I 60, W 900, Weapon +7"
    )
    await stage.do(
        stage.gm, "char set", name="Orc", stats="WS 30, I 30, T 30, W 9999, Weapon +7", npc=True
    )
    await stage.do(stage.gm, "fight start")
    await stage.do(stage.gm, "fight add", who="Magda, Orc")

    async def round_of_blows():
        blow = await stage.do(stage.anna, "attack", target="Orc")
        turns = [await stage.do(stage.gm, "fight next") for _ in range(2)]
        assert dice_on(blow), read(blow)
        assert [one.calls - one.deferred for one in (blow, turns[0])] == [1, 1]
        return turns[1].message

    rounds = 1
    async with asyncio.timeout(60):
        while not limits.emptied["edit"]:
            await round_of_blows()
            rounds += 1
            await asyncio.sleep(0.1)
    # Edits now stand still, as they do while their bucket is empty, and play goes on.
    held = discord.hold(EDIT)
    tracker = await round_of_blows()
    held.release()
    assert read(tracker).startswith(f"Round {rounds + 1}")
    # An edit that had to wait may find that its tracker has been replaced.
    assert [one for one in discord.refusals if "Unknown Message" not in one] == []


async def test_edits_on_many_servers_keep_within_the_global_limit(stage, discord):
    channels = [discord.channel() for _ in range(40)]
    await stage.launch()
    for channel in channels:
        await stage.do(stage.anna, "extended start", at=channel, goal=10, skill="45")
    cards = [(await stage.do(stage.anna, "extended roll", at=one)).message for one in channels]
    await stage.stored(NO_REDRAWS)
    discord.limits = Limits()
    with stage.at_once():
        for channel in channels:
            await stage.do(stage.anna, "extended undo", at=channel, wait=False)
    for card in cards:
        await stage.shows(card, "~~")
    await stage.stored(NO_REDRAWS)
    assert discord.limits.used["global"] > 50
    assert discord.refusals == []


# The first card's place is stored meanwhile, so the GM's name tells which commit is the roll's.
@pytest.mark.parametrize(
    ("at", "outcome", "total"),
    [
        ([], "nothing was rolled", 4),
        ([b"Gil"], "nothing was rolled", 4),
        ([b"Gil", b"COMMIT"], "`/log`", 6),
    ],
)
async def test_a_postgresql_that_freezes_is_given_up_on(stage, postgres_url, at, outcome, total):
    async with Relay(postgres_url) as network:
        await stage.launch(DATABASE_URL=network.url)
        await stage.do(stage.anna, "extended start", goal=10, skill="45", name="Rope")
        await stage.do(stage.anna, "log")
        network.freeze(*at)
        roll = await stage.do(stage.gm, "extended roll", skill="45 rolled 21", wait=False)
        others = [] if at else [await stage.do(stage.bert, "data export", wait=False)]
        assert refuses(await roll.answered(), "cannot be reached", outcome)
        for other in others:
            assert refuses(await other.answered(), "cannot be reached")
        network.thaw()
        again = await stage.do(stage.gm, "extended roll", skill="45 rolled 41")
        assert read(again).startswith(f"{total}/10")


async def test_a_roll_that_waits_behind_a_frozen_commit_is_known_not_to_count(stage, postgres_url):
    async with Relay(postgres_url) as network:
        await stage.launch(DATABASE_URL=network.url)
        network.freeze(b"Gil", b"COMMIT")
        first = await stage.do(stage.gm, "test", skill="45", wait=False)
        await until(network.is_frozen)
        second = await stage.do(stage.anna, "test", skill="45", wait=False)
        assert refuses(await first.answered(), "cannot be reached", "`/log`")
        assert refuses(await second.answered(), "cannot be reached", "nothing was rolled")


async def test_a_thread_follows_its_channel_from_one_category_to_another(stage, discord):
    thread = discord.channel(beside=stage.table, thread=True)
    stage.table.category_id = 1001
    await stage.launch()

    async def rules_in_thread():
        return read(await stage.do(stage.anna, "test", at=thread, skill="45", dice=[12]))

    await stage.do(stage.gm, "rules set", ruleset="wfrp4e", scope="category")
    assert "+3 SL" in await rules_in_thread()
    stage.table.category_id = 1002
    await discord.dispatch("CHANNEL_UPDATE", stage.table.wire())
    assert "1 Success" in await rules_in_thread()
