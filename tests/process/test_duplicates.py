"""Events that come twice, and people who press twice."""

import re

from tests.process.stage import answers, dice_on, read, refuses


async def test_an_event_that_comes_again_acts_once(each_stage, discord):
    stage = each_stage
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, skill="45")
    card = await stage.assist()
    with stage.at_once():
        roll = await stage.do(stage.anna, "extended roll", dice=[21], wait=False)
        await discord.redeliver(roll)
        reaction = await stage.react(stage.bert, card)
        await discord.dispatch("MESSAGE_REACTION_ADD", reaction)
    await roll.answered()
    await discord.redeliver(roll)
    assert read(await stage.do(stage.anna, "extended roll", dice=[31])).startswith("5/10")

    await stage.restart()
    await discord.redeliver(roll)
    await discord.dispatch("MESSAGE_REACTION_ADD", reaction)
    assert read(await stage.do(stage.anna, "extended roll", dice=[41])).startswith("9/10")
    await stage.react(stage.cora, card)
    await stage.shows(card, "2 helpers")
    assert read(card).count("Bert") == 1
    assert discord.refusals == []


async def test_presses_that_race_act_once(each_stage):
    stage = each_stage
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=5, skill="45")
    four = await stage.do(stage.anna, "extended roll", dice=[41])
    stage.bot.dice(12, 72, 31, 25)

    with stage.at_once():
        racing = [
            await stage.press(player, four.message, "Roll", wait=False)
            for player in (stage.anna, stage.bert)
        ]
    won, lost = sorted(await answers(racing), key=lambda one: one.message.ephemeral)
    assert re.match(r"5/5 \S+ Complete", read(won))
    assert refuses(lost, "already complete")

    await stage.do(stage.cora, "char set", name="Magdalena", stats="Dodge 45, Fortune 2")
    failed = await stage.do(stage.cora, "test", skill="dodge")
    assert dice_on(failed) == [72]
    with stage.at_once():
        clicks = [
            await stage.press(stage.cora, failed.message, "Fortune reroll", wait=False)
            for _ in range(2)
        ]
    assert sorted(one.message.ephemeral for one in await answers(clicks)) == [False, True]
    assert read(failed).startswith("Success · 3 Successes")
    assert "Fortune 1/2" in read(await stage.do(stage.cora, "char show"))
    assert dice_on(await stage.do(stage.cora, "test", skill="dodge")) == [25]
