"""Many people at once, and one person who sends too much."""

import asyncio
import json

from tests.process.stage import answers, dice_on, read, refuses
from tests.sheets.samples import actor, item
from tests.wire import until


async def test_fifty_people_react_and_press_at_once(each_stage, discord):
    stage = each_stage
    await stage.launch()
    crowd = stage.crowd(50)

    card = await stage.assist(others="40")
    with stage.at_once():
        for person in crowd:
            await stage.react(person, card)
        for person in crowd[:10]:
            await stage.react(person, card, add=False)
    await until(lambda: "40 helpers" in read(card) and "P000" not in read(card))

    pressed = await stage.assist()
    forms = await asyncio.gather(*(stage.press(person, pressed, "Join") for person in crowd))
    await asyncio.gather(*(discord.submit(form, "40") for form in forms))

    test = await stage.do(stage.anna, "extended start", goal=100, skill="45")
    stage.bot.dice(*[12] * 50)
    with stage.at_once():
        rolls = [await stage.press(person, test.message, "Roll", wait=False) for person in crowd]
    totals = [int(read(roll).partition("/")[0]) for roll in await answers(rolls)]
    assert sorted(totals) == list(range(1, 51))

    # An orderly stop waits for every edit, so these are the cards for good.
    stage.bot.terminate()
    await stage.bot.exited()
    assert [person for person in crowd if person.name in read(card)] == crowd[10:]
    assert all(person.name in read(pressed) for person in crowd)
    assert read(test).startswith("50/100")
    for message in (card, pressed, test.message):
        edits = [line for line in discord.requests if line.endswith(f"/messages/{message.id}")]
        assert len(edits) <= 10


async def test_more_than_a_hundred_reactors_all_roll(stage, discord):
    await stage.launch()
    card = await stage.assist(others="40")
    await stage.crash()
    for number, person in enumerate(stage.crowd(230)):
        await stage.react(person, card, burst=number >= 120)

    await stage.launch()
    await stage.shows(card, "230 helpers")
    await stage.press(stage.anna, card, "Roll", dice=[42, *[12] * 230])
    assert read(card).startswith("Success · 234 Successes")


async def test_one_persons_flood_is_answered_and_starves_nobody(each_stage, discord):
    stage = each_stage
    await stage.launch()
    with stage.at_once():
        flood = [await stage.do(stage.anna, "test", skill="45", wait=False) for _ in range(240)]
        other = await stage.do(stage.bert, "test", skill="45", wait=False)
    await answers([*flood, other])

    assert all(dice_on(one) for one in (*flood, other))
    assert other.message is not discord.public(stage.table)[-1]
    assert len(discord.public(stage.table)) == 241


async def test_past_the_limit_a_flood_is_refused_and_others_still_roll(stage, discord):
    await stage.launch()
    file = stage.folder / "sheet.json"
    file.write_text("{}")
    download = discord.hold("GET /cdn/")
    flood = [await stage.do(stage.anna, "char import", file=file, wait=False) for _ in range(250)]

    over = await stage.do(stage.anna, "test", skill="45", wait=False)
    other = await stage.do(stage.bert, "test", skill="45", wait=False)
    await answers([over, other])
    assert refuses(over, "250", "limit")
    assert dice_on(other)
    assert not any(one.message for one in flood)
    download.release()
    assert all(one.message for one in await answers(flood))


async def test_heavy_work_does_not_hold_up_other_peoples_rolls(stage, discord):
    await stage.launch()
    file = stage.folder / "actor.json"
    skills = (item("skill", f"Skill {number}", characteristic="ag") for number in range(20_000))
    file.write_text(json.dumps(actor(*skills)))

    for command, options, done in [
        ("odds", {"skill": "55", "goal": 200, "compare": True}, "rolls on average"),
        ("char import", {"file": file}, "Greta"),
    ]:
        with stage.at_once():
            heavy = [await stage.do(stage.anna, command, wait=False, **options) for _ in range(5)]
            roll = await stage.do(stage.bert, "test", skill="45", wait=False)
        await answers([*heavy, roll])
        assert dice_on(roll)
        assert all(done in read(one) for one in heavy)
        assert roll.sent_at + roll.seconds < max(one.sent_at + one.seconds for one in heavy)
