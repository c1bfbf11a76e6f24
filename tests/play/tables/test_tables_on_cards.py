"""A group's tables, as the buttons of other cards roll them."""

import pytest

from tests.play.fighting import FIGHTER

LONG_ROW = "Sparks fly. " * 74 + "The end."


async def fumble(game, rules):
    await game.rules(rules)
    initiative = [5, 5] if rules == "wfrp5e" else []
    await game.anna.plays("Magda", f"{FIGHTER}, I 40", ("Sword", "SB+4"))
    await game.gm.plays("Orc", f"{FIGHTER}, I 30, Weapon +7", npc=True)
    await game.gm.do("fight start")
    await game.gm.do("fight add", "Magda, Orc", dice=initiative)
    return await game.anna.do("attack", "Orc", dice=[88, 61])


@pytest.mark.parametrize(
    ("rules", "name", "text", "dice", "total"),
    [
        ("wfrp5e", "Patzer", "01-05 Slip 06-70 Trip 71-00 Fall", [75], 75),
        ("wfrp4e", "Oops (2d10)", "2-11 Slip 12-19 Fall", [9, 8], 17),
    ],
)
async def test_a_fumble_rolls_the_tables_own_die(game, rules, name, text, dice, total):
    await game.gm.do("table import", name, text=text)
    card = await game.anna.press(await fumble(game, rules), "Fumble", dice=dice)
    assert f"🎲 {total}\nFall" in card.text


async def test_details_has_the_whole_of_a_long_row(game):
    await game.gm.do("table import", "oops", text=f"01-00 {LONG_ROW}")
    await game.gm.do("table import", "minormis", text=f"01-00 {LONG_ROW}")
    cast = await game.bert.do("cast", "cn 0", skill="50", dice=[66])
    blow = await fumble(game, "wfrp4e")
    for person, card, button in (game.bert, cast, "Miscast"), (game.anna, blow, "Fumble"):
        rolled = await person.press(card, button, dice=[7])
        assert "The end." not in rolled.text
        assert LONG_ROW in (await person.press(rolled, "Details")).text
