"""Apply, Spend Fate and Spend Resolve."""

import pytest

from tests.play.fighting import begin, state

GASH = (
    "1-50 Gash. Wounds: 2. Gain 2 Bleeding Conditions, and pass an Endurance Test or gain a Prone "
    "Condition.\n51-90 Ringing: gain 1d10 Deafened Conditions.\n91-100 Gone. Wounds: Death"
)


async def critical(game, die, magda="Fate 2"):
    """The Orc's Critical costs Magda 7 + 1 - 4 Wounds, and then its table is rolled."""
    await begin(game, magda=magda)
    await game.gm.do("table import", "critbody", text=GASH)
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await game.anna.press(blow, "Dodge", dice=[44, 41, 50])
    await game.anna.press(blow, "Critical Wound", dice=[die])
    await game.env.advance_time(2)
    return blow


async def test_a_row_shows_what_it_gives_and_one_tap_gives_it(game):
    blow = await critical(game, 20)
    assert "Apply: 2 Wounds, Bleeding 2" in blow.text and "Apply if failed: Prone" in blow.text
    (await game.bert.press(blow, "Apply")).refuses("Magda")
    button = blow.id_of("Apply")
    await game.anna.press(blow, "Apply")
    assert (await state(game))["Magda"] == "6 · Bleeding 2, 1 Critical Wound"
    (await game.anna.press_late(blow, button)).refuses("already been applied")
    await game.anna.press(blow, "Apply if failed")
    assert "Prone" in (await state(game))["Magda"]
    await game.gm.do("fight undo")
    await game.gm.do("fight undo")
    assert (await state(game))["Magda"] == "8 · 1 Critical Wound" and "Apply" in blow.buttons


async def test_a_rows_dice_are_rolled_as_it_is_applied(game):
    blow = await critical(game, 60)
    await game.anna.press(blow, "Apply", dice=[4])
    assert "Applied: Deafened 4" in blow.text and "Deafened 4" in (await state(game))["Magda"]


async def test_a_fix_that_takes_the_critical_away_takes_its_row_too(game):
    blow = await critical(game, 20)
    await game.anna.press(blow, "Apply")
    copy = await game.gm.choose(await game.gm.press(blow, "Amend"), "Orc")
    await game.gm.fill(copy, "Fix", "-30")
    assert (await state(game))["Magda"] == "12 · Advantage 1"


async def test_a_row_of_table_roll_is_applied_once_to_each_and_has_undo(game):
    await game.anna.plays("Magda", "W 12")
    await game.gm.do("table import", "mishaps", text=GASH)
    rolled = await game.anna.do("table roll", "mishaps", dice=[20])
    change = await game.anna.press(rolled, "Apply")
    assert "Wounds 10/12" in change.text and "Bleeding 2" in change.text
    (await game.anna.press(rolled, "Apply")).refuses("already been applied")
    await game.anna.press(change, "Undo")
    whom = await game.gm.press(rolled, "Apply")
    assert "Wounds 10/12" in (await game.gm.press(whom, "Magda")).text


async def test_a_secret_row_is_applied_in_private(game):
    await game.anna.plays("Magda", "W 12")
    await game.gm.do("table import", "mishaps", text=GASH)
    rolled = await game.gm.do("table roll", "mishaps", secret=True, dice=[20])
    before = len(game.public())
    change = await game.gm.press(await game.gm.press(rolled, "Apply"), "Magda")
    assert change.private and "Wounds 10/12" in change.text
    assert len(game.public()) == before and "Wounds" not in (await game.bert.do("log")).text


async def felled(game, preset="wfrp4e", magda="Fate 2, W 3"):
    await begin(game, preset, magda, initiative="fixed")
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await game.anna.press(blow, "Dodge", dice=[12, 81])
    await game.env.advance_time(2)
    return blow


async def test_the_last_point_of_fate_takes_the_button_from_a_mobs_other_blows(game):
    await begin(game, magda="Fate 1, W 3", who="Magda, Orc x2", initiative="fixed")
    await game.gm.do("fight next")
    blows = await game.gm.do("attack", "Magda x2")
    await game.anna.press(blows, "Dodge", dice=[12, 81, 12, 81])
    await game.env.advance_time(2)
    await game.anna.press(blows, next(one for one in blows.buttons if "Fate" in one))
    assert not any("Fate" in label for label in blows.buttons)
    await game.gm.do("fight undo")
    assert any("Fate" in label for label in blows.buttons)


@pytest.mark.parametrize(("preset", "fortune"), [("wfrp4e", "2/2"), ("wfrp5e", "3/3")])
async def test_fate_avoids_a_blow_that_fells(game, preset, fortune):
    blow = await felled(game, preset)
    before = await state(game)
    (await game.bert.press(blow, "Spend Fate")).refuses("not your character")
    await game.anna.press(blow, "Spend Fate")
    assert "Magda spends Fate" in blow.text and "Critical Wound" not in blow.text
    sheet = (await game.anna.do("char show")).text
    assert (
        (await state(game))["Magda"] == "3" and "Fate 1" in sheet and f"Fortune {fortune}" in sheet
    )
    assert "Fate" in (await game.gm.do("fight undo")).text
    sheet = (await game.anna.do("char show")).text
    assert await state(game) == before and "Fate 2" in sheet and "Fortune 3/3" in sheet


@pytest.mark.parametrize("magda", ["Fate 0, W 3", "Fate 2, W 30"])
async def test_there_is_no_button_without_fate_or_without_a_fall(game, magda):
    assert "Spend Fate" not in (await felled(game, magda=magda)).buttons


async def test_fate_saves_a_life_and_ends_that_persons_fight(game):
    blow = await critical(game, 95)
    await game.anna.press(blow, "Apply")
    death = next(card for card in game.public() if "has died" in card.text)
    saved = await game.anna.press(death, "Spend Fate")
    assert "Unconscious" in saved.text and "Magda" not in await state(game)
    (await game.anna.press(death, "Spend Fate")).refuses("not dead")
    await game.gm.do("fight undo")
    assert "dead" in (await state(game))["Magda"]


async def test_a_blow_that_is_amended_into_a_miss_gives_its_fate_back(game):
    blow = await felled(game, magda="Fate 2, W 3, Dodge 70")
    await game.anna.press(blow, "Spend Fate")
    await game.env.advance_time(2)
    await game.anna.press(blow, "Fortune reroll", dice=[6])
    assert "Magda dodges" in blow.text and "Fate" not in blow.text
    assert "Fate 2" in (await game.anna.do("char show")).text
    assert (await state(game))["Magda"] == "3 · Advantage 1"
    assert "Took back the attack" in (await game.gm.do("fight undo")).text


async def test_a_death_that_is_amended_away_gives_back_the_fate_that_cheated_it(game):
    blow = await critical(game, 95)
    await game.anna.press(blow, "Apply")
    await game.anna.press(next(one for one in game.public() if "died" in one.text), "Spend Fate")
    copy = await game.gm.choose(await game.gm.press(blow, "Amend"), "Orc")
    await game.gm.fill(copy, "Fix", "5%")
    sheet = (await game.anna.do("char show")).text
    assert "Fate 2" in sheet and "Fortune 3/3" in sheet
    assert (await state(game))["Magda"] == "12 · Advantage 1"


async def test_a_death_that_is_undone_from_elsewhere_gives_back_its_fate_too(game):
    await begin(game, magda="Fate 2")
    elsewhere = game.anna.at(game.server.create_text_channel("inn"))
    death = await elsewhere.do("condition", "dead")
    await game.anna.press(next(one for one in game.public() if "died" in one.text), "Spend Fate")
    await elsewhere.press(death, "Undo")
    assert "Fate 2" in (await game.anna.do("char show")).text
    assert (await state(game))["Magda"] == "12"


async def test_outside_a_fight_a_row_goes_with_the_roll_that_brought_it(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "W 12, T 30, Pray 60, Sin 0")
    await game.gm.do("table import", "wrath", text="1-100 Ouch. Lose 1d10 Wounds.")
    prayer = await game.anna.do("pray", dice=[66])
    await game.anna.press(prayer, "Wrath", dice=[5])
    await game.env.advance_time(2)
    applied = await game.anna.press(prayer, "Apply", dice=[6])
    await game.gm.fill(prayer, "Fix", "70")
    assert "Wounds 12/12" in (await game.anna.do("char show")).text
    assert applied.text.startswith("Undone")
    await game.gm.fill(prayer, "Fix", "60")
    assert "Apply" in prayer.buttons


async def test_fate_still_saves_a_life_once_the_fight_is_over(game):
    await game.anna.press(await critical(game, 95), "Apply")
    death = next(card for card in game.public() if "has died" in card.text)
    await game.gm.press(await game.gm.do("fight end"), "End the fight")
    await game.anna.press(death, "Spend Fate")
    sheet = (await game.anna.do("char show")).text
    assert "Fate 1" in sheet and "Unconscious" in sheet and "dead" not in sheet.lower()


async def test_resolve_that_ends_prone_restores_a_wound(game):
    await game.anna.plays("Magda", "W 12, Resolve 2")
    await game.anna.do("char adjust", wounds="0")
    risen = await game.anna.do("condition", "prone resolve")
    assert "Wounds 1/12" in risen.text and "no conditions" in risen.text
    assert "Resolve 2 → 1" in risen.text
    await game.anna.press(risen, "Undo")
    assert "Resolve 2" in (await game.anna.do("char show")).text


async def test_a_turn_offers_resolve_and_asks_which_condition(game):
    await begin(game, magda="Resolve 1")
    await game.anna.do("condition", "stunned 2, blinded")
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    call = game.last()
    await game.anna.press(await game.anna.press(call, "Spend Resolve"), "Stunned")
    assert (await state(game))["Magda"] == "12 · Stunned, Blinded"
    await game.env.advance_time(5)
    (await game.anna.press(call, "Spend Resolve")).refuses("no point")
    (await game.anna.do("condition", "stunned resolve")).refuses("Resolve")


async def test_a_label_may_end_in_resolve_and_the_fifth_edition_has_none(game):
    await game.anna.plays("Magda", "W 12, Resolve 2")
    assert "Iron Resolve" in (await game.anna.do("condition", "Iron Resolve")).text
    await game.rules("wfrp5e")
    await game.anna.do("condition", "stunned")
    (await game.anna.do("condition", "stunned resolve")).refuses("no Resolve")
