"""What the table sees of an NPC, and what Details gives a GM."""

import re

import pytest

OGRE = "WS 67, T 58, I 30, Dodge 23, Stealth 67, W 37, AP 2, Weapon +9"


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "WS 50, S 38, T 34, I 40, Dodge 40, W 12", ("Sword", "SB+4"))
    await game.gm.plays("Ogre", OGRE, npc=True)
    return game


def numbers(card):
    return set(map(int, re.findall(r"\d+", card.text)))


@pytest.mark.parametrize("typed", ["stealth", "stealth x2", "stealth/ws", "Climb 67", "67"])
async def test_a_roll_shows_its_level_and_details_gives_a_gm_the_rest(table, typed):
    await table.gm.do("test", typed, character="Ogre", dice=[21] * (1 + ("x2" in typed)))
    card = table.last()
    assert "+4 SL" in card.text and not {21, 67} & numbers(card)
    assert not {21, 67} & numbers(await table.anna.press(card, "Details"))
    details = await table.gm.press(card, "Details")
    assert details.private and "21 vs 67" in details.text


async def test_where_the_die_decides_it_is_shown_without_the_level(table):
    await table.rules("high-roll")
    card = await table.gm.do("opposed", "Ogre stealth", vs="Magda dodge", dice=[21, 90])
    assert 21 in numbers(card) and not {4, 67} & numbers(card)


@pytest.mark.parametrize("typed", ["stealth", "stealth/ws"])
async def test_a_critical_that_tells_the_die_is_kept_for_details(table, typed):
    """Only 01 to 03 are Criticals here, so a Critical at +6 SL would mean a skill in the 60s."""
    await table.rules("high-roll")
    card = await table.gm.do("test", f"Ogre {typed}", dice=[2])
    assert "+6 SL" in card.text and "Critical" not in card.text
    assert "Critical" in (await table.gm.press(card, "Details")).text


async def test_struck_out_versions_hide_as_much(table):
    card = await table.gm.do("test", "Ogre stealth", dice=[91])
    await table.gm.press(card, "Fortune reroll", dice=[21])
    await table.gm.fill(card, "Fix", "stealth +10")
    assert "+5 SL" in card.text and not {21, 91, 67, 77} & numbers(card)


@pytest.mark.parametrize(("setting", "cost"), [("hidden", "12 damage"), ("shown", "5 Wounds")])
async def test_a_hit_shows_wounds_only_where_numbers_are_shown(table, setting, cost):
    """+3 SL against −2 and a rating of 7 make 12, less Toughness 5 and armour 2."""
    await table.rules(npc_numbers=setting)
    await table.gm.do("fight start")
    tracker = table.last()
    await table.gm.do("fight add", "Magda, Ogre")
    card = await table.anna.do("attack", "Ogre", dice=[21, 80])
    assert cost in card.text.splitlines()[0]
    if setting == "shown":
        assert "Ogre · 32/37 Wounds" in tracker.text
    else:
        assert "Ogre · hurt" in tracker.text and not {32, 37, 67, 80} & numbers(card)
        assert "5 Wounds" in (await table.gm.press(card, "Details")).text
        assert 32 not in numbers(await table.anna.press(card, "Details"))


async def test_changing_the_setting_leaves_old_cards_as_they_were(table):
    old = await table.gm.do("test", "Ogre stealth", dice=[21])
    await table.rules(npc_numbers="shown")
    await table.gm.press(old, "+1")
    assert 67 not in numbers(old) | numbers(await table.anna.press(old, "Details"))
    shown = await table.gm.do("test", "Ogre stealth", dice=[21])
    assert "21 vs 67" in shown.text and "Details" not in shown.buttons
    await table.rules(npc_numbers="hidden")
    assert 67 not in numbers(await table.gm.press(shown, "Again", dice=[21]))


async def test_a_preset_does_not_clear_the_setting(table):
    await table.rules(npc_numbers="shown")
    await table.rules("high-roll")
    assert "21 vs 67" in (await table.gm.do("test", "Ogre stealth", dice=[21])).text


@pytest.mark.parametrize("typed", ["stealth", "stealth/climb", "Stealth 67"])
async def test_an_old_card_hides_what_its_character_has_become(game, typed):
    await game.gm.plays("Hans", "Stealth 40, Climb 30")
    card = await game.gm.do("test", typed, dice=[91])
    await game.gm.plays("Hans", "Stealth 67", npc=True)
    await game.gm.press(card, "Again", dice=[21])
    assert not {21, 67} & numbers(game.last())


async def test_fixing_an_old_card_hides_what_its_character_has_become(game):
    await game.gm.plays("Hans", "Stealth 40")
    card = await game.gm.do("test", "stealth", dice=[91])
    await game.gm.plays("Hans", "Climb 67", npc=True)
    await game.gm.fill(card, "Fix", "climb")
    assert 67 not in numbers(card)


@pytest.mark.parametrize(
    ("command", "typed"), [("test", "45"), ("test", "45 x2"), ("roll", "d100")]
)
async def test_again_on_a_revealed_roll_is_secret(game, command, typed):
    dice = [21] * (1 + ("x2" in typed))
    card = await game.anna.do(command, typed, secret=True, dice=dice)
    await game.anna.press(card, "Reveal")
    before = len(game.public())
    assert (await game.anna.press(card, "Again", dice=dice)).private
    assert len(game.public()) == before


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("test", {"skill": "Ogre stealth rolled 21"}),
        ("opposed", {"skill": "Ogre stealth rolled 21", "vs": "40 rolled 50"}),
        ("opposed", {"skill": "40 rolled 50", "vs": "Ogre stealth rolled 21"}),
        ("extended roll", {"skill": "stealth rolled 21", "character": "Ogre"}),
    ],
)
async def test_a_die_typed_for_an_npc_is_not_left_behind_a_public_reply(table, command, options):
    await table.gm.do("extended start", 20)
    assert (await table.gm.do(command, **options)).private
    assert "+4 SL" in table.last().text and 21 not in numbers(table.last())


async def test_a_success_that_tells_the_die_hides_the_level_of_a_failure_beside_it(table):
    await table.rules("lawhammer")
    await table.gm.do("test", "Ogre stealth/dodge", dice=[51])
    card = table.last()
    assert "5 Successes" in card.text and "Failure" in card.text and "3 Fails" not in card.text
    assert "3 Fails" in (await table.gm.press(card, "Details")).text
    await table.gm.press(card, "Fortune reroll", dice=[91])
    assert "~~5 Successes / Failure~~" in card.text


async def test_a_former_npcs_wounds_are_not_announced(table):
    await table.gm.do("char adjust", "17", character="Ogre")
    await table.gm.do("char set", "Ogre", stats="W 40/40", npc=False)
    assert not any({17, 37} & numbers(card) for card in table.public())


@pytest.mark.parametrize("sides", ["Ogre stealth x30", "Ogre stealth, Guard 30, ogre stealth +10"])
async def test_a_player_cannot_sample_a_hidden_skill(table, sides):
    await table.gm.do("test", "Ogre stealth", dice=[21])
    assert (await table.anna.do("opposed", "45", vs=sides)).refuses("Ogre", "more than once")
    assert not (await table.anna.do("opposed", "45", vs="Ogre stealth", dice=[5, 90])).private
    assert not (await table.gm.do("opposed", "45", vs="Ogre stealth x2", dice=[5, 90, 91])).private


async def test_a_card_that_showed_an_npc_shows_no_more_of_it_once_it_is_hidden(table):
    await table.rules(npc_numbers="shown")
    card = await table.gm.do("test", "Ogre dodge", dice=[21])
    await table.rules(npc_numbers="hidden")
    assert (await table.gm.fill(card, "Fix", "stealth")).refuses("Ogre", "Roll a new test")
    assert "21 vs 23" in card.text
    await table.gm.fill(card, "Fix", "dodge +20")
    assert "+2 SL" in card.text and not {21, 23, 43} & numbers(card)


async def test_a_blow_that_is_rolled_after_hiding_is_hidden(table):
    await table.rules(npc_numbers="shown")
    await table.gm.do("fight start")
    await table.gm.do("fight add", "Magda, Ogre")
    card = await table.gm.do("attack", "Magda", character="Ogre")
    await table.rules(npc_numbers="hidden")
    await table.anna.press(card, "Dodge", dice=[91, 21])
    assert not {91, 67} & numbers(card)


async def test_a_critical_blow_reads_alike_from_a_better_fighter_with_a_lighter_weapon(table):
    """On a 02, WS 67 with a rating of 9 and WS 57 with one of 10 both make 15 damage."""
    await table.rules("high-roll")
    await table.gm.do("condition", "unconscious", who="Magda")
    cards = []
    for stats in ("WS 67, Weapon +9", "WS 57, Weapon +10"):
        await table.gm.plays("Ogre", stats)
        card = await table.gm.do("attack", "Magda", character="Ogre", dice=[2, 5])
        cards.append(card.text)
    assert "Critical Wound" in cards[0] and cards[0] == cards[1]
