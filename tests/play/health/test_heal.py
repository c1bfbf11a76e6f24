import pytest

HEAL, HARM = "Heal a patient", "Harm a patient"


@pytest.fixture
async def ward(game):
    await game.rules("wfrp4e")
    await game.gm.do("gm add", game.gm)
    await game.anna.plays("Magda", "Int 34, I 30, Heal 45, W 12, Fortune 2")
    await game.bert.plays("Otto", "I 20, W 4/14")
    await game.gm.plays("Surgeon", "Int 57, I 10, Heal 63, W 19", npc=True)
    return game


async def sheet(person):
    return (await person.do("char show")).text


async def treat(person, card, patient, button=HEAL):
    choice = await person.press(card, button)
    return await person.press(choice, next(one for one in choice.buttons if patient in one))


async def test_other_tests_offer_nothing(ward):
    for skill in ("45", "int", "heal/int", "heal secret"):
        assert HEAL not in (await ward.anna.do("test", skill, dice=[12])).buttons


async def test_wounds_are_applied_once_and_follow_the_roll(ward):
    anna, bert = ward.anna, ward.bert
    card = await anna.do("test", "heal", dice=[21])
    assert (await bert.press(card, HEAL)).refuses("Only the healer")
    await ward.restart()
    choice, twin = [await anna.press(card, HEAL) for _ in range(2)]
    assert choice.private and choice.buttons == ["Otto: 4/14"] and "+5 Wounds" in choice.text
    await anna.press(choice, "Otto: 4/14")
    assert (await anna.press(twin, "Otto: 4/14")).refuses("already been applied")
    assert "Otto · regains 5 Wounds · 9/14" in card.text and "9/14" in await sheet(bert)
    await bert.do("char adjust", wounds="-2")
    await anna.press(card, "+1")
    assert "8/14" in await sheet(bert)
    assert (await anna.press(card, "Undo")).refuses("only a GM")
    await ward.gm.fill(card, "Fix", "int")
    assert "2/14" in await sheet(bert) and "does nothing" in card.text


async def test_undo_frees_the_roll(ward):
    card = await ward.anna.do("test", "heal", dice=[21])
    await treat(ward.anna, card, "Otto")
    assert (await ward.anna.press(card, "Fix")).refuses("only a GM")
    await ward.anna.press(card, "Undo")
    assert "4/14" in await sheet(ward.bert) and HEAL in card.buttons


async def test_a_failure_harms_only_if_its_total_is_negative(ward):
    anna = ward.anna
    assert HARM not in (await anna.do("test", "heal", dice=[71])).buttons
    card = await anna.do("test", "heal", dice=[91])
    await treat(anna, card, "Otto", HARM)
    assert "loses 2 Wounds · 2/14" in card.text
    await anna.press(card, "Fortune reroll", dice=[41])
    assert "7/14" in await sheet(ward.bert)


async def test_the_poisoned_at_0_must_be_cured_first(ward):
    await ward.bert.do("condition", "poisoned 2, bleeding 5")
    await ward.bert.do("char adjust", wounds="0")
    card = await ward.anna.do("test", "heal", dice=[21])
    assert (await treat(ward.anna, card, "0/14")).refuses("Poisoned at 0")
    await treat(ward.anna, card, "Bleeding")
    assert "Bleeding falls to 2" in card.text and "Bleeding 2" in await sheet(ward.bert)


async def test_a_healer_with_no_character_types_their_bonus(ward):
    card = await ward.cora.do("test", "Heal 45", dice=[21])
    assert (await ward.cora.fill(card, HEAL, "34")).refuses("0 to 20")
    await ward.cora.press(await ward.cora.fill(card, HEAL, "4"), "Otto: 4/14")
    assert "10/14" in await sheet(ward.bert)


async def test_in_a_fight_it_is_a_step_and_keeps_an_npcs_numbers(ward):
    anna, gm = ward.anna, ward.gm
    await gm.do("fight start")
    tracker = ward.last()
    await gm.do("fight add", "Magda, Otto, Surgeon")
    await gm.do("fight set", "Surgeon", wounds="17")
    card = await anna.do("test", "heal", dice=[21])
    choice = await anna.press(card, HEAL)
    assert choice.buttons == ["Otto: 4/14", "Surgeon"]
    await anna.press(choice, "Surgeon")
    for seen in (card, choice, await anna.press(card, "Details")):
        assert "Surgeon · regains Wounds" in seen.text and "19" not in seen.text
    assert "unhurt" in tracker.text
    await gm.do("fight undo")
    assert "unhurt" not in tracker.text
    await treat(anna, card, "Otto")
    await anna.press(card, "+1")
    assert "10/14" in tracker.text and "10/14" in await sheet(ward.bert)


async def test_an_npc_healer_keeps_its_intelligence(ward):
    card = await ward.gm.do("test", "Surgeon heal", dice=[41])
    await treat(ward.gm, card, "Otto")
    assert "Otto · regains Wounds" in card.text and "Bonus" not in card.text
    assert "11/14" in await sheet(ward.bert)
    await ward.gm.press(card, "+1")
    for seen in (card, await ward.bert.press(card, "Details"), await ward.bert.do("log")):
        assert "Success" in seen.text and "SL" not in seen.text
    assert "+3 SL" in (await ward.gm.press(card, "Details")).text
    assert HARM in (await ward.gm.do("test", "Surgeon heal", dice=[71])).buttons


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_an_assisted_test_heals_and_follows_its_roll(ward, in_a_fight):
    """21 against 45 and a helper's 10 is +3 SL, and the Intelligence Bonus is 3."""
    if in_a_fight:
        await ward.gm.do("fight start")
        await ward.gm.do("fight add", "party")
    await ward.anna.do("assist", "heal")
    card = ward.last()
    await ward.cora.react(card)
    await ward.anna.press(card, "Roll", dice=[21])
    await treat(ward.anna, card, "Otto")
    assert "Otto · regains 6 Wounds · 10/14" in card.text
    await ward.anna.press(await ward.anna.press(card, "Amend"), "+1")
    assert "11/14" in await sheet(ward.bert)
    await (ward.gm.do("fight undo") if in_a_fight else ward.anna.press(card, "Undo"))
    assert "4/14" in await sheet(ward.bert) and HEAL in card.buttons
