"""What a fight's cards and stored steps must not give away."""

import pytest

from tests.play.fighting import begin, state
from tests.store.guard.saved_game import bodies

# Neither is killed or badly hurt by what follows, so they look alike throughout.
TWINS = ["T 21, AP 0, W 60, Traits: Ward 8", "T 58, AP 3, W 90, Traits: Ward 9"]


@pytest.mark.parametrize("preset", ["wfrp4e", "high-roll"])
async def test_two_npcs_with_different_numbers_get_the_same_cards(game, preset):
    seen = []
    for numbers in TWINS:
        await begin(game, preset, orc=f"{numbers}, Regenerate")
        await game.anna.do("char weapon", "Axe", damage="+9", qualities="Hack, Penetrating")
        critical = 2 if preset == "high-roll" else 22
        warded = await game.anna.do("attack", "Orc", weapon="Axe", dice=[41, 91, 10])
        hit = await game.anna.do("attack", "Orc", weapon="Axe", dice=[critical, 91, 50, 1])
        offered = hit.buttons
        await game.anna.press(hit, "Critical Wound", dice=[5])
        await game.gm.do("condition", "ablaze 2, bleeding", who="Orc")
        await game.gm.do("fight next")
        ending = await game.gm.do("fight next", dice=[9, 1])
        cards = (warded, hit, ending, game.tracker)
        seen.append([offered, await game.anna.details(hit), *(card.text for card in cards)])
        await game.gm.press(await game.gm.do("fight end"), "End the fight")
    assert seen[0] == seen[1]


async def test_the_modifier_of_an_npcs_critical_wound_is_for_its_gm(game):
    await begin(game, orc="W 2, Traits: Regenerate", critical_wounds="per-wound")
    # +1 against −1 is 7 + 2 − 4 = 5 Wounds, which is 3 too many.
    card = await game.anna.do("attack", "Orc", dice=[46, 61])
    assert "30" not in card.text
    await game.anna.press(card, "Critical Wound", dice=[12])
    assert "🎲 42" in card.text and "12" not in card.text
    assert "12 + 30 = 42" in (await game.gm.press(card, "Details")).text


async def test_a_critical_of_01_to_03_shows_without_its_level(game):
    await begin(game, "high-roll")
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.gm.press(card, "Unopposed", dice=[2, 50])
    assert "Critical Wound" in card.buttons and "SL" not in card.text
    assert "+5 SL" in (await game.gm.press(card, "Details")).text


async def test_forgetting_leaves_none_of_a_players_words_in_a_fight(game):
    await begin(game, magda="Ranged (Crossbow) 50, Talents: Quirk (damage+1)")
    about = {"damage": "+9", "group": "Crossbow", "qualities": "Reload 3"}
    await game.anna.do("char weapon", "Grudge", **about)
    await game.anna.do("condition", "Hexed (bs +10) 1 round, Smitten, fatigued")
    await game.anna.do("fight set", "Magda", side="Lonely")
    await game.anna.do("attack", "Orc", weapon="Grudge", dice=[41])
    await game.anna.do("reload", dice=[41])
    await game.anna.at(await game.thread()).do("condition", "Tipsy")
    for _ in range(2):
        await game.gm.do("fight next")
    question = await game.anna.do("data forget")
    await game.anna.press(question, question.buttons[0])
    stored = str([*(await bodies(game.database_url)).values()])
    words = ["Magda", "Anna", "Quirk", "Grudge", "Hexed", "Smitten", "Lonely", "Tipsy"]
    assert "Orc" in stored and [word for word in words if word in stored] == []
    for _ in range(7):
        assert not (await game.gm.do("fight undo")).is_refusal


async def test_a_label_that_several_were_given_is_forgotten_for_each_in_turn(game):
    await game.bert.plays("Otto", "I 35, W 10")
    await begin(game, who="Magda, Otto, Orc")
    await game.anna.do("attack", "Orc", dice=[61, 41])
    blow = game.last()
    await game.gm.do("condition", "Smitten, fatigued", who="Magda, Otto")
    await game.anna.press(await game.anna.do("data forget"), "Forget me")
    copy = await game.gm.choose(await game.gm.press(blow, "Amend"), "Orc")
    await game.gm.fill(copy, "Fix", "Melee 60")
    now = await state(game)
    assert now["Otto"] == "10 · Smitten, Fatigued" and str(now).count("Smitten") == 1
    await game.bert.press(await game.bert.do("data forget"), "Forget me")
    assert "Smitten" not in str([*(await bodies(game.database_url)).values()])


async def test_a_public_card_does_not_give_an_npcs_damage_beside_its_margin(game):
    """+3 against −2 and a rating of 7 make 12, less Toughness 3 and armour 1."""
    await begin(game)
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Dodge", dice=[21, 61])
    assert "8 Wounds" in card.text and "12" not in card.text and "Toughness" not in card.text
    assert "less 3 Toughness and 1 armour" in (await game.anna.press(card, "Details")).text
