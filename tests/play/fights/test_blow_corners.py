"""Blows in which two rules meet. Both fighters have Toughness Bonus 3 and 1 armour."""

import pytest

from tests.play.fighting import begin, state

PISTOL = "Ranged (Blackpowder) 50, Ranged (Pistol) +8 (20) (Blackpowder, Pistol, Reload 1)"
CHAMPION = "Dodge 70, Traits: Champion"


@pytest.mark.parametrize(
    ("orc", "wounds"),
    [
        # Her 61 is −1 and its 58 is +2. The units die of 8 replaces that margin: 7 + 8 − 4.
        ("Weapon +7 (Damaging)", 11),
        ("Weapon +7 (Impact)", 7 + 3 + 8 - 4),
        ("Weapon +7 (Undamaging)", 7 + 3 - 3 - 2),
        ("Talents: Strike Mighty Blow 2", 7 + 3 + 2 - 4),
        ("Size (Large)", 7 + 8 - 4),
    ],
)
async def test_a_champion_who_dodges_strikes_back_with_all_that_the_weapon_has(game, orc, wounds):
    await begin(game, orc=CHAMPION)
    await game.gm.plays("Orc", orc)
    card = await game.anna.do("attack", "Orc", dice=[61, 58])
    assert f"Orc strikes back at Magda · left leg · {wounds} Wounds" in card.text


@pytest.mark.parametrize("dice", [[61, 44], [41, 88]])
async def test_a_champions_dodge_has_no_critical_wound_and_no_fumble(game, dice):
    await begin(game, orc=CHAMPION)
    card = await game.anna.do("attack", "Orc", dice=dice)
    assert "Dodge" in await game.anna.details(card)
    assert not {"Critical Wound", "Fumble"} & {*card.buttons}


async def test_a_champion_with_no_weapon_strikes_back_unarmed(game):
    await begin(game, magda=CHAMPION)
    await game.anna.do("char set", "Magda", remove="Sword")
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Dodge", dice=[61, 12])
    assert "Magda strikes back at Orc · left arm · 10 damage" in card.text


@pytest.mark.parametrize("how", [{"range": 8}, {"range": 2}, {"modifiers": "long"}])
async def test_a_pistol_from_a_distance_is_not_parried_by_someone_who_was_engaged(game, how):
    await begin(game, magda=PISTOL)
    await game.anna.do("attack", "Orc", dice=[61, 41])
    shot = await game.anna.do("attack", "Orc", weapon="Pistol", dice=[31], **how)
    assert "unopposed" in await game.anna.details(shot)


async def test_a_misfire_can_fell_the_shooter_and_leave_a_critical_wound(game):
    """8 and the units die of 8, less 4, are 12 Wounds. She had 10, so the excess is under TB."""
    await begin(game, magda=f"{PISTOL}, W 10")
    card = await game.anna.do("attack", "Orc", weapon="Pistol", dice=[88])
    assert "Magda is down" in card.text and "Critical Wound · Magda · right arm · −20" in card.text
    await game.anna.press(card, "Critical Wound", dice=[50])
    assert (await state(game))["Magda"] == "0 · Prone, 1 Critical Wound"


async def test_a_misfire_into_melee_hits_nobody_else(game):
    await begin(game, magda=PISTOL, who="Magda, Orc x2")
    await game.gm.do("attack", "Orc 2", character="Orc 1", dice=[61, 41])
    card = await game.anna.do("attack", "Orc 1", weapon="Pistol", modifiers="into melee", dice=[44])
    assert "Misfire" in card.text and "instead" not in card.text and "else" not in card.text


async def test_bleeding_takes_no_wounds_from_someone_who_has_none(game):
    await begin(game)
    await game.gm.do("fight set", "Magda", wounds="0")
    await game.anna.do("condition", "bleeding 2")
    await game.gm.do("fight next")
    ended = await game.gm.do("fight next", dice=[50])
    assert "clings to life" in ended.text and "Wounds" not in ended.text


async def test_a_mob_can_attack_the_party(game):
    await game.bert.plays("Otto", "I 35, W 10")
    await game.cora.plays("Ulla", "I 35, W 10")
    await begin(game, who="Magda, Otto, Orc x4")
    card = await game.gm.do("attack", "party x2", character="Orc")
    assert [card.text.count(name) for name in ("Magda", "Otto", "Ulla")] == [2, 2, 0]
    assert (await game.gm.do("attack", "party x11", character="Orc 1")).refuses("20 attacks")


async def test_a_range_beyond_the_sword_points_to_the_pistol(game):
    await begin(game, magda=PISTOL)
    assert (await game.anna.do("attack", "Orc", range=4)).refuses("`Pistol` in `weapon`")
