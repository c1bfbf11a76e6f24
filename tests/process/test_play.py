"""Whole scenes of play. The figures are worked out from the house rules' documents."""

import re

from tests.process.stage import dice_on, read, refuses


async def test_the_high_roll_example_rounds_take_one_call_each(stage, discord):
    await stage.launch()
    await stage.do(stage.gm, "rules set", ruleset="high-roll")
    sides = {"skill": "Magdalena 69", "vs": "Sir Vaksman 54"}
    before = len(discord.requests)

    first = await stage.do(stage.anna, "opposed", **sides, dice=[52, 17])
    second = await stage.do(stage.anna, "opposed", **sides, dice=[71, 58])
    failed = await stage.do(stage.bert, "test", skill="45", dice=[72])
    # A press on a card that is still being stored is followed by an edit, to be safe.
    await stage.stored("SELECT 1 FROM posts WHERE message_id = :id", id=failed.message.id)
    rerolled = await stage.press(stage.bert, failed.message, "Fortune reroll", dice=[12])
    stage.bot.terminate()
    await stage.bot.exited()

    assert read(first).startswith("Magdalena wins by +5 SL")
    assert read(second).startswith("Sir Vaksman wins by +0 SL")
    assert read(rerolled).startswith("Success · +3 SL")
    assert discord.public(stage.table)[1:] == [first.message, second.message, failed.message]
    assert len(discord.requests) - before == 4


async def test_an_assisted_test_counts_reactions_made_while_the_bot_was_away(each_stage, discord):
    stage = each_stage
    await stage.launch()
    card = await stage.assist(others="40")
    await stage.react(stage.bert, card)
    await stage.react(stage.gm, card)
    await stage.shows(card, "2 helpers")

    await stage.crash()
    discord.expire_tokens()
    await stage.react(stage.gm, card, add=False)
    await stage.react(stage.cora, card, burst=True)
    await stage.launch()
    await stage.shows(card, "Cora")
    assert "Gil" not in read(card)
    await stage.react(stage.dirk, card)
    await stage.shows(card, "3 helpers")

    assert refuses(await stage.press(stage.bert, card, "Roll"), "Only the person who started")
    await stage.press(stage.anna, card, "Roll", dice=[42, 7, 81, 66])
    # Anna leads with 4. Bert's bare success adds 1, Cora's failure nothing, Dirk's Fumble costs 2.
    assert read(card).startswith("Success · 3 Successes")
    assert discord.refusals == []


async def test_an_extended_test_goes_on_after_a_restart(each_stage, discord):
    stage = each_stage
    await stage.launch()
    await stage.do(stage.anna, "extended start", goal=10, name="Pick the lock", skill="45")
    first = await stage.do(stage.anna, "extended roll", dice=[42])
    second = await stage.do(stage.bert, "extended roll", skill="38", dice=[51])
    assert read(first).startswith("4/10")
    assert read(second).startswith("2/10")

    await stage.restart()
    discord.expire_tokens()
    third = await stage.press(stage.bert, second.message, "Roll", dice=[35])
    last = await stage.do(stage.anna, "extended roll", dice=[33, 27])

    assert read(third).startswith("5/10")
    assert "35 vs 38" in read(third)
    assert re.match(r"10/10 \S+ Complete", read(last))
    assert third.calls == last.calls == 1


async def test_rolls_work_in_a_dm_and_as_a_user_installed_app(stage, discord):
    places = [discord.dm(), discord.elsewhere()]
    await stage.launch()
    for command in discord.commands:
        if command["name"] in ("test", "opposed", "help", "roll"):
            assert sorted(command["contexts"]) == [0, 1, 2]
            assert sorted(command["integration_types"]) == [0, 1]

    for place in places:
        test = await stage.do(stage.anna, "test", at=place, skill="45", dice=[42])
        assert read(test).startswith("Success · 4 Successes")
        assert "`45` rolls against 45" in read(await stage.do(stage.anna, "help", at=place))
        stage.bot.dice(3, 9)
        assert read(await discord.slash(stage.anna, place, "roll", dice="2d10+4")).startswith(
            "Total 16"
        )

        contest = await stage.do(
            stage.anna, "opposed", at=place, skill="45", vs="Guard 38", dice=[71, 12]
        )
        assert read(contest).startswith("Guard wins by 4 Successes")
        menu = await stage.press(stage.anna, contest.message, "Amend")
        await stage.press(stage.anna, menu.message, "Choose", "0")
        await stage.press(stage.anna, menu.message, "Fortune reroll", dice=[41])
        latest = discord.public(place)[-1]
        await stage.shows(latest, "Anna wins by 3 Successes")
        assert dice_on(latest) == [41, 12]
    assert discord.refusals == []
