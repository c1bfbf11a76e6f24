"""A talent that depends on the situation is offered on the card."""

import pytest

from tests.play.fighting import begin, state


@pytest.fixture
async def anna(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Perception 50, Heal 55, Talents: Acute Sense 2, Field Dressing")
    return game.anna


async def test_its_button_adds_its_levels_once(game, anna):
    card = await anna.do("test", "perception", dice=[31])
    assert card.text.startswith("Success · +2 SL")
    press = card.id_of("+2 Acute Sense")
    assert (await game.bert.press(card, "+2 Acute Sense")).is_refusal
    await anna.press(card, "+2 Acute Sense")
    assert card.text.startswith("Success · +4 SL") and "Acute Sense used" in card.text
    assert (await anna.press_late(card, press)).is_refusal
    assert card.text.startswith("Success · +4 SL")


async def test_it_is_not_offered_where_it_would_change_nothing(anna):
    card = await anna.do("test", "perception", dice=[71])
    assert card.buttons == ["Fortune reroll", "+1", "Fix", "Again"]
    await anna.press(card, "Fortune reroll", dice=[31])
    assert "+2 Acute Sense" in card.buttons


async def test_one_that_reverses_is_offered_on_a_failure(anna):
    card = await anna.do("test", "heal", dice=[71])
    await anna.press(card, "Field Dressing")
    assert card.text.startswith("Success · +1 SL")


async def test_fix_and_again_keep_it_and_fix_can_take_it_off(game, anna):
    card = await anna.do("test", "perception acute sense", dice=[31])
    assert card.text.startswith("Success · +4 SL") and "+2 Acute Sense" not in card.buttons
    assert (await anna.press(card, "Again", dice=[41])).text.startswith("Success · +3 SL")
    await anna.fill(card, "Fix", "perception")
    assert card.text.startswith("Success · +2 SL")


async def test_a_gm_types_it_for_a_players_character(game, anna):
    card = await game.gm.do("test", "Magda perception acute sense", dice=[31])
    assert card.text.startswith("Success · +4 SL")


async def test_more_than_two_are_a_menu(anna):
    await anna.plays("Magda", "Talents: Night Vision, Lip Reading")
    card = await anna.do("test", "perception", dice=[31])
    await anna.choose(card, "+1 Lip Reading")
    assert card.text.startswith("Success · +3 SL")


async def test_an_npcs_talents_stay_off_its_public_card(game, anna):
    await game.gm.plays("Wolf", "Perception 50, Talents: Acute Sense 2", npc=True)
    await game.gm.do("test", "perception", character="Wolf", dice=[31])
    assert "Acute" not in f"{game.last().text} {game.last().buttons}"


async def test_it_turns_a_contest(game, anna):
    card = await anna.do("opposed", "perception", vs="Thief 60", dice=[31, 31])
    assert card.text.startswith("Thief wins")
    own = await anna.choose(await anna.press(card, "Amend"), "Magda")
    await anna.press(own, "+2 Acute Sense")
    assert card.text.startswith("Magda wins by +1 SL")


async def test_odds_count_a_talent_that_reverses(anna):
    await anna.plays("Magda", "Research 9, Talents: Bookish")
    # 01 to 09, and 10 to 90 reversed.
    assert (await anna.do("odds", "research")).text.startswith("Success 18.00%")


async def test_a_spell_is_cast_with_its_casters_diction(anna):
    await anna.plays("Magda", "Language (Magick) 66, Talents: Instinctive Diction 2")
    assert (await anna.do("cast", "Bolt cn 4", dice=[34])).text.startswith("Cast · +5 SL")


async def test_a_charge_earns_a_berserkers_level_and_damage(game):
    await begin(game, magda="Talents: Berserk Charge 2")
    card = await game.anna.do("attack", "Orc", modifiers="charge", dice=[31, 91])
    # 60 with the charge's Advantage: 3 levels and 2 more, against -4. Damage is 7 + 9 + 2.
    assert "wins by +9 SL" in await game.anna.details(card) and "18 damage" in card.text


async def test_the_sheet_says_how_much_of_each_is_played(anna):
    await anna.plays("Magda", "Talents: Read/Write, Dealmaker, War Wizard")
    lines = (await anna.do("char show")).text.splitlines()
    assert "Talents: Acute Sense 2, Field Dressing, Read/Write" in lines[-3].replace(" ·", ",")
    assert lines[-2].endswith("left to you: Dealmaker") and lines[-1].endswith(
        "applied: War Wizard"
    )


async def test_autocomplete_offers_the_talents_that_fit(anna):
    hints = await anna.hints("test", "skill", "perception ac")
    assert any(hint.startswith("perception Acute Sense →") for hint in hints.values())


@pytest.mark.parametrize(("preset", "left"), [("wfrp4e", "9"), ("wfrp5e", "7")])
async def test_robust_soaks_fire_in_the_fourth_edition(game, preset, left):
    await begin(game, preset, magda="Talents: Robust 2", initiative="fixed")
    await game.anna.do("condition", "ablaze")
    await game.gm.do("fight next")
    # 9, less 3 Toughness and 1 armour.
    await game.gm.do("fight next", dice=[9])
    assert (await state(game))["Magda"].startswith(left)


@pytest.mark.parametrize(
    "typed", ["acute sense 2", "acute sense (sight)", "Acute Sense (Sight) 2", "acute sense 50"]
)
async def test_it_may_be_typed_as_the_sheet_prints_it(game, typed):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Perception 50, Talents: Acute Sense (Sight) 2")
    card = await game.anna.do("test", f"perception {typed}", dice=[31])
    assert card.text.startswith("Success · +4 SL")


async def test_a_rank_that_is_not_the_sheets_is_no_target(anna):
    assert (await anna.do("test", "perception acute sense 3")).is_refusal


@pytest.mark.parametrize("typed", ["intimidate 45", "intimidate menacing 45"])
async def test_naming_one_that_always_counts_changes_nothing(anna, typed):
    await anna.plays("Magda", "Talents: Menacing")
    assert (await anna.do("test", typed, dice=[31])).text.startswith("Success · +3 SL")
