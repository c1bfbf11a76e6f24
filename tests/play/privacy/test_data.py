import json
import sqlite3
from contextlib import closing

from tests.game import Person


def dump(game):
    with closing(sqlite3.connect(game.database_url.removeprefix("sqlite:///"))) as database:
        return "\n".join(database.iterdump())


async def test_export_holds_ones_own_data_from_every_server(game):
    other = game.env.create_guild("Other")
    abroad = Person(game, other.add_member(game.anna.actor.user), other.create_text_channel("t"))
    await game.anna.plays("Magda", "Dodge 45")
    await game.anna.do("opposed", "dodge # mine", vs="30", dice=[12, 90])
    await game.bert.do("test", "45 # not hers", dice=[12])
    await abroad.do("roll", "d6 # abroad", dice=[4])
    card = await game.anna.do("data export")
    text = card.file.decode()
    assert card.private and len(json.loads(text)["servers"]) == 2
    assert all(word in text for word in ("Magda", "mine", "abroad")) and "not hers" not in text


async def test_forget_asks_then_leaves_no_trace_and_breaks_no_total(brawl):
    anna, bert, gm = brawl.anna, brawl.bert, brawl.gm
    await gm.at(brawl.server.create_text_channel("hers")).do("gm add", anna, scope="channel")
    await anna.do("test", "Private 45 # Private", dice=[12])
    test = await anna.do("extended start", 20, name="Dig", skill="45 # Private")
    await anna.do("extended roll", "Private 45 # Private", dice=[12])
    await bert.do("extended roll", dice=[21])
    contest = await anna.do("opposed", "Private 45", player=bert)
    await bert.fill(contest, "Oppose", "45", dice=[12, 90])
    await bert.do("opposed", "45", player=anna)
    await bert.do("assist", "45", others="30")
    assist = brawl.last()
    await anna.fill(assist, "Join", "Private")
    await anna.do("char weapon", "Private", damage="SB+4")
    await anna.do("attack", "Goblin 1", weapon="Private", dice=[21, 90])

    question = await anna.do("data forget")
    assert "lost for good" in question.text and "Magda" in dump(brawl)
    await anna.press(question, "Forget me")

    left = dump(brawl)
    assert [word for word in (str(anna.id), "Anna", "Magda", "Private") if word in left] == []
    assert json.loads((await anna.do("data export")).file)["servers"] == []
    assert (await bert.press(test, "Roll", dice=[31])).text.startswith("6/20")
    await bert.press(await bert.press(contest, "Amend"), "Fortune reroll", dice=[41])
    assert contest.text.startswith("Otto wins by +4 SL") and "Someone" in contest.text
    await bert.press(assist, "Roll", dice=[50])
    assert "50 vs 45" in assist.text
    assert "Goblin 1 · 2/9 Wounds" in (await gm.do("fight show")).text
    await gm.do("fight undo")
    assert "Goblin 1 · 9/9 Wounds" in (await gm.do("fight show")).text


async def test_the_forget_card_sends_copies_that_import_from_every_server(game):
    other = game.env.create_guild("Other")
    abroad = Person(game, other.add_member(game.anna.actor.user), other.create_text_channel("t"))
    question = await game.anna.do("data forget")
    assert (await game.anna.press(question, "Save a copy")).refuses("no characters")
    await abroad.plays("Hans A", "Dodge 20")
    for value, letter in enumerate("ABCDEFGHIJ", 30):
        await game.anna.plays(f"Hans {letter}", f"Dodge {value}")
    await game.bert.plays("Otto", "Dodge 99")
    first = await game.anna.press(question, "Save a copy")
    second = await game.anna.press(first, first.buttons[0])
    await game.anna.press(question, "Forget me")

    assert first.private and second.private and not second.buttons
    sent = [*first.stored.attachments, *second.stored.attachments]
    assert len({one["filename"] for one in sent}) == 11
    for attachment, value in zip(sent, [20, *range(30, 40)], strict=True):
        file = (attachment["filename"], game.env.backend.cdn.get(attachment["url"]))
        assert f"Dodge {value}" in (await game.anna.do("char import", file)).text


async def test_stats_that_wait_for_an_answer_are_exported_and_forgotten(game):
    await game.anna.plays("Magda", "Dodge 45")
    await game.gm.do("char set", "Magda", stats="Lore (Poisons) 61")
    assert "Poisons" in (await game.gm.do("data export")).file.decode()
    await game.gm.press(await game.gm.do("data forget"), "Forget me")
    assert "Poisons" not in dump(game)
