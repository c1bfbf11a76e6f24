"""Whatever was done is shown, and no card goes on showing what is no longer so."""

import asyncio

import pytest

from bot.sheets import write_file
from rules.characters.sheet import Sheet, Skill
from tests.process.stage import CALLBACK, dice_on, read, refuses
from tests.wire import until

POST = "POST .*/channels/"
FOLLOW_UP = "POST .*/webhooks/"


def posted(stage, message):
    return stage.stored("SELECT 1 FROM posts WHERE message_id = :id", id=message.id)


async def test_a_roll_that_is_undone_before_its_card_arrives_is_struck_out(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    slow = discord.hold(CALLBACK)
    roll = await stage.do(stage.anna, "extended roll", dice=[42], wait=False)
    await until(lambda: slow.met)
    slow.times = 0
    await stage.do(stage.anna, "extended undo")
    slow.release()
    await stage.shows((await roll.answered()).message, "~~")


async def test_a_reply_that_only_seemed_to_fail_is_shown_once_and_redrawn(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    discord.fail_next(CALLBACK, 502, afterwards=True)
    roll = await stage.do(stage.anna, "extended roll", dice=[42])
    await stage.do(stage.anna, "extended undo")
    await stage.shows(roll.message, "~~")
    assert len(discord.public(stage.table)) == 3
    assert "had its answer already" in stage.bot.output


@pytest.mark.parametrize("afterwards", [False, True])
async def test_a_post_in_place_of_a_reply_is_tried_again(stage, discord, afterwards):
    await stage.launch()
    discord.fail_next(CALLBACK, 404, code=10062)
    discord.fail_next(POST, 503, afterwards=afterwards)
    await stage.do(stage.anna, "test", skill="45", dice=[72], wait=False)
    await stage.stored("SELECT 1 FROM posts")
    assert [dice_on(card) for card in discord.public(stage.table)] == [[72]]
    assert "will try again: 503" in stage.bot.output


async def test_a_card_that_follows_a_reply_is_tried_again(stage, discord):
    await stage.launch()
    panel = (await stage.do(stage.gm, "rules show")).message
    menu = next(one for one in panel.components if "wfrp4e" in str(one.get("options")))
    discord.fail_next(FOLLOW_UP, 404, code=10015)
    discord.fail_next(POST, 503)
    await stage.press(stage.gm, panel, menu["placeholder"], "wfrp4e")
    (announcement,) = await until(lambda: discord.public(stage.table))
    assert "WFRP4e" in read(announcement)


async def test_a_deleted_tracker_comes_back_through_an_outage(stage, discord):
    await stage.launch()
    await stage.do(stage.gm, "char set", name="Goblin", stats="WS 30, I 30, W 9", npc=True)
    await stage.do(stage.gm, "fight start")
    (tracker,) = discord.public(stage.table)
    discord.delete(tracker)
    outage = discord.fail_next(POST, 503, times=2)
    await stage.do(stage.gm, "fight add", who="Goblin")
    await stage.stored("SELECT 1 FROM posts WHERE message_id != :id", id=tracker.id)
    assert outage.met == 2
    assert "Goblin" in read(discord.public(stage.table)[-1])


async def test_every_card_that_changed_is_redrawn_the_newest_first(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=500, skill="45")
    first, *later = [
        (await stage.do(stage.anna, "extended roll", dice=[face])).message
        for face in [51] + [12] * 23
    ]
    await posted(stage, later[-1])
    await stage.press(stage.gm, first, "Fortune reroll", dice=[41])
    for count, card in enumerate(later, 1):
        await stage.shows(card, f"{4 + count}/500")
    edited = [line.rpartition("/")[2] for line in discord.requests if line.startswith("PATCH")]
    assert edited[-3:] == [str(card.id) for card in later[2::-1]]


async def test_a_private_thread_that_the_bot_is_not_in(stage, discord):
    thread = discord.channel(beside=stage.table, thread=True)
    thread.private = True
    await stage.launch()
    refusal = await stage.do(stage.anna, "assist", at=thread, skill="45")
    assert refuses(refusal, "mention it here") and "Send Messages" not in read(refusal)

    contest = await stage.do(
        stage.anna, "opposed", at=thread, skill="45", vs="Guard 38", dice=[71, 12]
    )
    menu = await stage.press(stage.anna, contest.message, "Amend")
    await stage.press(stage.anna, menu.message, "Choose", "0")
    await stage.press(stage.anna, menu.message, "Fortune reroll", dice=[41])
    (anew,) = await until(lambda: discord.public(thread)[1:])
    assert read(anew).startswith("Anna wins")

    thread.joined = True
    assert "Climb" in read(await stage.assist(at=thread))


async def test_only_the_bots_own_messages_need_embed_links(stage, discord):
    stage.table.bot_permissions &= ~(1 << 14)
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    roll = (await stage.do(stage.anna, "extended roll", dice=[42])).message
    assert roll.body["embeds"]
    await stage.do(stage.anna, "extended undo")
    await stage.shows(roll, "~~")
    assert not roll.body["embeds"]
    assert "Embed Links" in read(await stage.assist())
    assert discord.refusals == []


async def test_a_slow_private_reply_fills_its_own_thinking_message(stage, discord):
    await stage.launch()
    await stage.do(stage.anna, "test", skill="45")
    with stage.at_once():
        export = await stage.do(stage.anna, "data export", wait=False)
        await asyncio.sleep(2)
    await export.answered()
    assert export.deferred and export.message is export.original
    assert export.message.ephemeral and list(export.message.files) == ["tensdie-data.json"]


async def test_a_handshake_of_any_tone_made_while_the_bot_was_away_counts(stage, discord):
    await stage.launch()
    card = await stage.assist(others="40")
    await stage.crash()
    for emoji in ("🤝🏽", "🤝"):
        await discord.react(stage.bert, card, emoji)
    await stage.launch()
    await stage.shows(card, "Bert")
    await stage.react(stage.bert, card, add=False)
    await stage.react(stage.cora, card)
    await stage.shows(card, "Cora")
    assert "Bert" in read(card)


async def test_a_large_file_is_deferred_before_it_goes_up(stage, discord):
    await stage.launch()
    file = stage.folder / "scholar.json"
    sheet = Sheet(skills=tuple(Skill(f"Lore (Subject {n})", 45) for n in range(500)))
    for number in range(11):
        file.write_bytes(write_file(f"Scholar {number}", sheet))
        await stage.do(stage.anna, "char import", file=file)
    # The connection that has lain idle turns out to be dead.
    discord.cut_next("POST .*/callback")
    export = await stage.do(stage.anna, "data export")
    assert export.deferred and export.message is export.original and export.message.ephemeral
    assert b"Scholar 4" in export.message.files["tensdie-data.json"]

    asked = await stage.do(stage.anna, "data forget")
    copies = await stage.press(stage.anna, asked.message, "Save a copy")
    assert copies.deferred and copies.message.ephemeral and len(copies.message.files) == 10
    assert "Scholar 10" in read(await stage.press(stage.anna, copies.message, "More"))


async def test_no_edit_is_spent_on_a_tracker_that_would_look_the_same(stage, discord):
    await stage.launch()
    await stage.do(stage.gm, "char set", name="Orc", stats="WS 35, W 90", npc=True)
    await stage.do(stage.gm, "fight start")
    (tracker,) = discord.public(stage.table)
    await stage.do(stage.gm, "fight add", who="Orc x2")
    # The table is not shown an NPC's Wounds, so only the first of these can tell.
    edits = []
    for _ in range(3):
        await stage.do(stage.gm, "fight set", who="Orc 1", wounds="-1")
        await stage.stored("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM redraws)")
        edits.append((tracker.text, tracker.edits))
    assert edits[0] == edits[1] == edits[2]
    await stage.do(stage.gm, "fight add", who="Orc")
    await stage.shows(tracker, "Orc 2, 3")
