"""Labels that move a Bonus for Heal and for the round's end."""

from tests.play.fighting import begin, state


async def test_heal_adds_the_changed_intelligence_bonus(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Int 34, Heal 45, W 4/12")
    await game.anna.do("condition", "Wise (int +10)")
    # 54 against 55 is +0, so the Bonus is all that heals.
    card = await game.anna.do("test", "heal", dice=[54])
    choice = await game.anna.press(card, "Heal a patient")
    assert "+4 Wounds" in choice.text + card.text


async def test_fire_meets_each_copys_own_toughness_and_armour(game):
    await begin(game, who="Magda, Orc x2")
    await game.gm.do("condition", "ablaze", who="Orc")
    await game.gm.do("condition", "Hardy (t +10, ap +1)", who="Orc 2")
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    await game.gm.do("fight next", dice=[9, 9])
    left = await state(game)
    assert left["Orc 1"].startswith("7") and left["Orc 2"].startswith("9")
