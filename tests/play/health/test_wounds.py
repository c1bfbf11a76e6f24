"""A character has one count of Wounds, whichever fight or command changes it."""

import pytest


async def wounds(person):
    return (await person.do("char show")).text.split("Wounds ")[1].split()[0]


async def hurt_magda(brawl):
    """A goblin's 21 against a failure: 7 + 2, less Toughness 3, leaves her 6 of 12."""
    card = await brawl.gm.do("attack", "Magda", character="Goblin 1")
    await brawl.anna.press(card, "Dodge", dice=[21, 90])
    return card


async def end(gm):
    await gm.press(await gm.do("fight end"), "End the fight")


async def second_fight(brawl):
    gm = brawl.gm.at(brawl.server.create_text_channel("cellar"))
    await gm.do("fight start")
    tracker = brawl.last(gm.channel)
    await gm.press(await gm.do("fight add", "party"), "Move them here")
    return gm, tracker


@pytest.mark.parametrize("then", ["undo", "remove", "end", "nothing"])
async def test_a_second_fight_loses_no_wounds_of_the_first(brawl, then):
    await hurt_magda(brawl)
    gm, tracker = await second_fight(brawl)
    if then == "end":
        await end(gm)
    elif then != "nothing":
        await gm.do(f"fight {then}", "Magda" if then == "remove" else None)
    await end(brawl.gm)
    assert await wounds(brawl.anna) == "6/12"
    assert then != "nothing" or "Magda · 6/12" in tracker.text


async def test_undo_in_one_fight_keeps_what_another_took(brawl):
    await hurt_magda(brawl)
    gm, tracker = await second_fight(brawl)
    await gm.do("fight set", "Magda", wounds="-2")
    await brawl.gm.do("fight undo")
    assert await wounds(brawl.anna) == "10/12"
    assert "Magda · 10/12" in tracker.text and "Magda" not in brawl.tracker.text


async def test_wounds_saved_after_joining_are_tracked(brawl):
    await brawl.cora.plays("Liesl", "I 10")
    await brawl.gm.do("fight add", "Liesl")
    await brawl.cora.plays("Liesl", "W 12")
    await brawl.gm.do("fight set", "Liesl", wounds="-5")
    await end(brawl.gm)
    assert await wounds(brawl.cora) == "7/12"


async def test_a_fight_that_was_left_does_not_rewrite_wounds(brawl):
    await hurt_magda(brawl)
    await brawl.gm.do("fight remove", "Magda")
    await brawl.anna.do("char adjust", "+3")
    await brawl.gm.do("fight set", "Otto", wounds="-1")
    assert (await brawl.gm.do("fight set", "Magda", wounds="1")).is_refusal
    await brawl.gm.do("fight add", "Magda")
    assert "Magda · 9/12" in brawl.tracker.text
    await end(brawl.gm)
    assert await wounds(brawl.anna) == "9/12"


async def test_cards_outside_the_fight_show_todays_wounds(brawl):
    await hurt_magda(brawl)
    assert "12/12" not in (await brawl.gm.do("gm fortune")).text
    assert "12/12" not in (await brawl.anna.do("char adjust", fortune="-1")).text
    assert "6/12" in (await brawl.bert.do("char show", "Magda")).text


async def test_fortune_on_one_blow_judges_the_next_again_with_the_same_dice(brawl):
    """Her 45 passes Dodge 40 only with the Advantage that winning the first blow gives her."""
    card = await brawl.gm.do("attack", "Magda x2", character="Goblin")
    await brawl.anna.press(card, "Dodge", dice=[21, 90, 12, 45])
    assert "Magda · 1/12" in brawl.tracker.text
    copy = await brawl.anna.choose(await brawl.anna.press(card, "Amend"), "90")
    await brawl.anna.press(copy, "Fortune reroll", dice=[39])
    assert "Magda · 12/12 Wounds · Advantage 2" in brawl.tracker.text


@pytest.mark.parametrize("command", ["fight set", "char adjust"])
@pytest.mark.parametrize(("typed", "kept"), [("-3", False), ("5", False), ("+1", True)])
async def test_wounds_lost_by_hand_cost_advantage(brawl, command, typed, kept):
    await brawl.gm.do("fight set", "Magda", wounds="10")
    await brawl.gm.do("fight set", "Magda", advantage=2)
    who = {"who" if command == "fight set" else "character": "Magda"}
    await brawl.gm.do(command, wounds=typed, **who)
    assert ("Advantage 2" in brawl.tracker.text) == kept


async def test_advantage_given_by_hand_is_a_gain_for_that_round(brawl):
    await brawl.gm.do("fight set", "Magda", advantage=1)
    for kept in (True, False):
        for _ in range(4):
            await brawl.gm.do("fight next")
        assert ("Advantage 1" in brawl.tracker.text) == kept
