"""Undoing what was done to a character before they came to where they are now."""

import pytest

from tests.play.fighting import FIGHTER, begin, state


async def wounds(person):
    return (await person.do("char show")).text.split("Wounds ")[1].split("/")[0]


async def moved_to_cellar(game):
    gm = game.gm.at(game.server.create_text_channel("cellar"))
    await gm.press(await gm.do("fight add", "Magda"), "Move them here")
    return gm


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
