"""Undoing what was done to a character before they came to where they are now."""

import pytest

from tests.play.fighting import FIGHTER, begin, state


async def wounds(person):
    return (await person.do("char show")).text.split("Wounds ")[1].split("/")[0]


async def moved_to_cellar(game):
    gm = game.gm.at(game.server.create_text_channel("cellar"))
    await gm.press(await gm.do("fight add", "Magda"), "Move them here")
    return gm


async def fix(gm, attack, text):
    menu = await gm.press(attack, "Amend")
    await gm.fill(await gm.choose(menu, "Magda"), "Fix", text)


@pytest.mark.parametrize("ended", [False, True])
async def test_a_change_cannot_be_undone_once_a_fight_has_built_on_it(game, ended):
    await game.anna.plays("Magda", FIGHTER)
    card = await game.anna.do("char adjust", "-10")
    await game.gm.do("fight add", "Magda")
    await game.gm.do("fight set", "Magda", wounds="5")
    if ended:
        await game.gm.press(await game.gm.do("fight end"), "End the fight")
    assert (await game.anna.press(card, "Undo")).refuses("A fight has changed `Magda`")
    assert await wounds(game.anna) == "5"


async def test_a_change_can_be_undone_in_a_fight_that_has_not_touched_them(game):
    await game.anna.plays("Magda", FIGHTER)
    card = await game.anna.do("char adjust", "-10")
    await game.gm.do("fight add", "Magda")
    await game.anna.press(card, "Undo")
    assert (await state(game))["Magda"].startswith("12")


async def test_undo_in_both_fights_after_a_move_restores_everything(game):
    await begin(game)
    await game.gm.do("fight set", "Magda", wounds="-8")
    cellar = await moved_to_cellar(game)
    await cellar.do("fight set", "Magda", wounds="+2")
    await game.gm.do("fight undo")
    assert await wounds(game.anna) == "12"
    await cellar.do("fight undo")
    assert await wounds(game.anna) == "12"


async def test_undoing_a_move_puts_them_back(game):
    await begin(game)
    cellar = await moved_to_cellar(game)
    assert "Magda" not in await state(game)
    await cellar.do("fight undo")
    assert "Magda" in await state(game) and "Magda" in game.tracker.text


async def test_fortune_on_a_heal_test_reaches_through_a_later_fight(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Int 30, Heal 50, I 30, W 2/12, Fortune 2")
    card = await game.anna.do("test", "heal", dice=[41])
    await game.anna.press(await game.anna.press(card, "Heal a patient"), "Magda: 2/12")
    await game.gm.do("fight add", "Magda")
    await game.gm.do("fight set", "Magda", wounds="-6")
    assert (await state(game))["Magda"] == "0 · Prone"
    # 3 + 2 levels heal her to 7, so the 6 leave her standing.
    await game.anna.press(card, "+1")
    assert (await state(game))["Magda"] == "1"


async def test_a_hurt_from_another_channel_shakes_a_pool_until_it_is_undone(game):
    await game.rules("wfrp4e")
    await begin(game, magda="Channelling 60, Language (Magick) 60, Spells: Bolt (CN 6, damage 4)")
    await game.anna.do("cast", "Bolt", channelling=True, dice=[31])
    side = game.gm.at(game.server.create_text_channel("side"))
    hurt = await side.do("char adjust", "-2", character="Magda")
    test = game.last()
    assert "must pass Cool" in test.text and game.pings()[-1] == game.anna.id
    await side.press(hurt, "Undo")
    assert test.text.startswith("Undone")
    again = await game.anna.do("cast", "Bolt", channelling=True, dice=[31])
    # Each roll is 3 levels, less 1 for her armour.
    assert again.text.startswith("4/6")


async def test_a_source_of_fear_who_has_fallen_is_not_taken_for_another(game):
    await game.gm.plays("Wolf", FIGHTER, npc=True)
    await begin(game, who="Magda, Orc, Wolf")
    asked = await game.gm.do("party", "fear 2")
    await game.gm.do("fight set", "Wolf", wounds="0")
    assert (await game.gm.press(asked, "Wolf")).refuses("fallen or left")


async def test_what_happens_after_leaving_does_not_reach_back_into_a_fight(game):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10")
    await begin(game, who="Magda, Orc, Otto")
    attack = await game.anna.do("attack", "Orc", dice=[91, 91])
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    await game.gm.do("fight remove", "Otto")
    await game.bert.do("condition", "bleeding 2")
    await fix(game.gm, attack, "60")
    assert await wounds(game.bert) == "12"


@pytest.mark.parametrize("moved", [False, True])
async def test_bleeding_that_was_undone_after_joining_stays_undone_in_a_replay(game, moved):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10")
    await begin(game)
    attack = await game.anna.do("attack", "Orc", dice=[91, 91])
    cellar = game.gm.at(game.server.create_text_channel("cellar"))
    if moved:
        await cellar.do("fight add", "Otto")
        await cellar.do("condition", "bleeding", who="Otto")
        await game.gm.press(await game.gm.do("fight add", "Otto"), "Move them here")
        await cellar.do("fight undo")
    else:
        card = await game.bert.do("condition", "bleeding")
        await game.gm.do("fight add", "Otto")
        await game.bert.press(card, "Undo")
    for _ in range(3):
        await game.gm.do("fight next")
    await fix(game.gm, attack, "60")
    assert "Round 2" in game.tracker.text and (await state(game))["Otto"] == "12"


async def test_a_change_that_did_nothing_does_nothing_when_played_again(game):
    await begin(game)
    attack = await game.anna.do("attack", "Orc", dice=[91, 91])
    await game.anna.do("char adjust", fortune="3")
    await game.anna.plays("Magda", "Fortune 2/2")
    await fix(game.gm, attack, "60")
    assert "Fortune 2/2" in (await game.anna.do("char show")).text


async def test_the_log_opens_after_someone_who_was_changed_is_forgotten(game):
    await begin(game)
    await game.anna.do("condition", "prone")
    asked = await game.anna.do("data forget")
    await game.anna.press(asked, asked.buttons[0])
    assert "has since been erased" in (await game.gm.do("log")).text


async def test_a_caster_who_is_no_combatant_can_roll_a_miscast(game):
    await begin(game)
    await game.gm.do("cast", "Dart cn 0 damage 0", skill="Magick 85 rolled 11", target="Orc")
    card = next(card for card in game.public() if "Miscast" in card.buttons)
    assert "45" in (await game.gm.press(card, "Miscast", dice=[45])).text


async def test_numbers_that_a_save_states_hold_when_an_earlier_change_is_undone(game):
    await game.anna.plays("Magda", f"{FIGHTER}, Fate 2, Fortune 3")
    await game.anna.do("char adjust", "2")
    card = await game.anna.do("char adjust", "+8", fortune="-1", counters="fate -1")
    await game.anna.plays("Magda", "W 5/12, Fortune 1/3, Fate 2")
    await game.anna.press(card, "Undo")
    sheet = (await game.anna.do("char show")).text
    assert all(part in sheet for part in ("Wounds 5/12", "Fortune 1/3", "Fate 2"))
    assert "Prone" not in sheet


async def test_wounds_that_a_save_states_hold_when_a_blow_is_undone(game):
    await begin(game)
    attack = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(game.last() if attack.private else attack, "Dodge", dice=[21, 60])
    await game.anna.plays("Magda", "W 6/12")
    await game.gm.do("fight undo")
    assert await wounds(game.anna) == "6"


async def test_undoing_a_save_leaves_wounds_that_were_set_since(game):
    await game.anna.plays("Magda", FIGHTER)
    await game.anna.do("char adjust", "4")
    save = await game.anna.do("char set", "Magda", stats="W 12/12")
    await game.anna.do("char adjust", "6")
    await game.anna.press(save, "Undo")
    assert await wounds(game.anna) == "6"


async def test_an_attack_waits_again_once_the_fall_of_its_attacker_is_undone(game):
    await begin(game)
    await game.gm.do("attack", "Magda", character="Orc")
    attack = next(card for card in game.public() if "Dodge" in card.buttons)
    await game.gm.do("fight set", "Orc", wounds="0")
    await game.anna.press(attack, "Dodge")
    assert "Called off" in attack.text
    await game.gm.do("fight undo")
    await game.env.advance_time(5)
    assert "Dodge" in attack.buttons


async def test_undoing_a_mistyped_save_of_an_npc_gives_its_copies_their_wounds_back(game):
    await begin(game)
    await game.gm.do("fight set", "Orc", wounds="-8")
    save = await game.gm.do("char set", "Orc", stats="W 2")
    await game.gm.press(save, "Undo")
    assert (await state(game))["Orc"] == "4"


@pytest.mark.parametrize(("since", "left"), [("-5", "3/12"), ("+1", "9/12")])
async def test_undoing_a_mistyped_save_plays_later_changes_on_the_old_wounds(game, since, left):
    await game.anna.plays("Magda", FIGHTER)
    await game.anna.do("char adjust", "-4")
    save = await game.anna.do("char set", "Magda", stats="W 5")
    await game.anna.do("char adjust", since)
    await game.anna.press(save, "Undo")
    sheet = (await game.anna.do("char show")).text
    assert f"Wounds {left}" in sheet and "Prone" not in sheet


async def test_a_player_cannot_amend_a_blow_of_the_fight_that_they_left(game):
    await begin(game)
    attack = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(attack, "Dodge", dice=[21, 75])
    there = game.gm.at(game.server.create_text_channel("there", category=game.category))
    await there.press(await there.do("fight add", "Magda, Orc"), "Move them here")
    assert (await game.anna.press(attack, "Amend")).refuses("only a GM")
