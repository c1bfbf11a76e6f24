"""The fifth edition at the table."""

import pytest

from tests.play.fighting import FIGHTER, state


@pytest.fixture
async def anna(game):
    await game.rules("wfrp5e")
    stats = f"{FIGHTER}, I 40, Fel 40, Climb 45, Cool 35, Fortune 3"
    await game.anna.plays("Magda", stats, ("Sword", "SB+4"))
    return game.anna


@pytest.fixture
async def fight(game, anna):
    """Magda, then an Orc with 40 Wounds."""
    await game.gm.plays("Orc", f"{FIGHTER.replace('W 12', 'W 40')}, I 30, Weapon +7", npc=True)
    await game.gm.do("fight start")
    return await game.gm.do("fight add", "Magda, Orc", dice=[5, 5])


async def sheet(person):
    return (await person.do("char show")).text


async def test_a_card_shows_how_an_old_modifier_converts(anna):
    card = await anna.do("test", "climb +20", dice=[58])
    assert card.text.startswith("Success · +1 SL")
    assert "58 vs 45" in card.text and "−1 + 2 (+20 ÷ 10) = 1" in card.text
    assert card.buttons == ["Fortune reroll", "Fix", "Again"]
    assert (await anna.do("test", "climb +15")).refuses("multiple of 10", "sl+")


async def test_hints_and_help_speak_of_disadvantage_and_momentum(anna):
    hints = await anna.hints("test", "skill", "45 ")
    assert "Disadvantage · 24.00%" in hints["45 dis"] and "45 rev" not in hints
    field, fights = [(await anna.do("help", topic)).text for topic in ("skill field", "fights")]
    assert "Disadvantage" in field and "adds 1" not in field
    assert "Momentum" in fights and "flank" not in fights


async def test_fortune_buys_advantage_and_any_number_of_rerolls(game, anna):
    card = await anna.do("test", "climb fortune", dice=[83])
    assert "83 reversed to 38" in card.text and "2 Fortune left" in card.text
    for die in (21, 76):
        await game.env.advance_time(5)
        await anna.press(card, "Fortune reroll", dice=[die])
    assert card.text.startswith("Failure · −2 SL") and "0 Fortune left" in card.text
    assert (await anna.do("test", "climb fortune")).refuses("no Fortune left")


async def test_the_best_of_a_group_rolls(game, anna):
    await game.bert.plays("Otto", "Climb 62")
    await anna.do("assist", "climb # the wall")
    card = game.last()
    await game.bert.react(card)
    await anna.press(card, "Roll", dice=[93])
    assert "Otto · Climb · 🎲 93 reversed to 39 vs 62 · +3 SL" in card.text
    assert "🤝 Magda · “the wall”\n" in card.text


async def test_besmirched_hampers_fellowship(anna):
    await anna.do("condition", "besmirched")
    assert "17 reversed to 71" in (await anna.do("test", "charm", dice=[17])).text
    assert "reversed" not in (await anna.do("test", "climb", dice=[17])).text


async def test_momentum_is_won_used_and_lost(game, anna, fight):
    assert "Initiative: Magda 9" in fight.text
    await anna.press(fight, "⚔ Orc", dice=[21, 61])
    assert await state(game) == {"Magda": "12 · Momentum", "Orc": "33"}
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await anna.press(blow, "Parry", dice=[21, 93])
    assert "93 reversed to 39" in blow.text and "Advantage (Momentum)" in blow.text
    assert await state(game) == {"Magda": "8", "Orc": "33 · Momentum"}
    assert (await game.gm.do("fight set", "Magda", advantage=2)).refuses("Momentum")
    assert "Momentum" in (await game.gm.do("fight end")).text


async def test_momentum_buys_one_extra_attack_a_turn(game, anna, fight):
    await anna.do("attack", "Orc", dice=[21, 61])
    extra = await anna.do("attack", "Orc", dice=[81, 12])
    assert "spends Momentum" in extra.text and "reversed" not in extra.text
    assert "already acted" not in extra.text
    await game.gm.do("fight undo")
    assert await state(game) == {"Magda": "12 · Momentum", "Orc": "33"}
    await anna.do("attack", "Orc", dice=[21, 61])
    third = await anna.do("attack", "Orc", dice=[21, 61])
    assert "already acted" in third.text and "spends Momentum" not in third.text
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    await anna.do("attack", "Orc", dice=[21, 61])
    assert "spends Momentum" in (await anna.do("attack", "Orc", dice=[21, 61])).text


async def test_an_extra_attack_needs_momentum(anna, fight):
    await anna.do("attack", "Orc", dice=[81, 12])
    assert "already acted" in (await anna.do("attack", "Orc", dice=[81, 12])).text


async def test_a_critical_wound_cannot_be_deflected(anna, fight):
    blow = await anna.do("attack", "Orc", dice=[33, 61, 4])
    assert "+2 SL · Critical" in blow.text and "Critical Wound · Orc · head" in blow.text
    assert "Critical Wound" in blow.buttons and "Deflect" not in blow.buttons


async def test_a_misfire_uses_the_servers_table(game, anna, fight):
    await game.gm.do("table import", "Misfires", text="1-5 Fizzle 6-10 Bang")
    await anna.do("char weapon", "Pistol", damage="+8", group="Blackpowder")
    shot = await anna.do("attack", "Orc", weapon="Pistol", dice=[99])
    assert "Bang" in (await anna.press(shot, "Misfire", dice=[7])).text


async def test_fortune_ends_a_condition_and_comes_back_with_an_undo(game, anna, fight):
    await anna.do("condition", "stunned 2")
    assert (await anna.do("condition", "stunned, stunned, stunned fortune")).is_refusal
    card = await anna.do("condition", "stunned fortune")
    assert card.text == "Magda · Stunned\n↳ Magda spent Fortune on that (2 Fortune left)"
    await game.gm.do("fight undo")
    assert "Fortune 3/3" in await sheet(anna) and "Stunned 2" in await sheet(anna)


async def test_terror_breaks_and_fear_denies_momentum(game, anna, fight):
    await game.gm.plays("Orc", "Traits: Terror 3")
    await game.gm.do("fight set", "Magda", advantage=1)
    await anna.press(await game.gm.do("party", "terror 3"), "Roll", dice=[54])
    assert (await state(game))["Magda"] == "12 · Broken 5, Fear 0/3"
    await anna.do("condition", "broken 0")
    charge = await anna.do("attack", "Orc", modifiers="charge", dice=[41, 92])
    assert charge.text.startswith("Magda hits") and "reversed" not in charge.text
    assert "Momentum" not in (await state(game))["Magda"]
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    assert "Advantage (Fear)" in (await anna.press(blow, "Dodge", dice=[92, 12])).text


async def test_what_is_under_way_keeps_its_edition(game, anna, fight):
    rolled = await anna.do("test", "climb", dice=[21])
    lock = await anna.do("extended start", 20, skill="climb adv")
    await game.rules("wfrp4e")
    await game.restart()
    assert "+5 SL" in (await anna.press(rolled, "Fortune reroll", dice=[44])).text
    assert "91 reversed to 19" in (await anna.press(lock, "Roll", dice=[91])).text
    blow = await anna.do("attack", "Orc", modifiers="charge dis", dice=[21, 61])
    assert "WFRP5e" in blow.text and "Momentum" in (await state(game))["Magda"]
    assert "vs 65" in (await anna.do("test", "climb +20", dice=[58])).text
    assert (await anna.do("test", "climb dis")).refuses("no Disadvantage")


async def test_a_fourth_edition_character_plays_on(game):
    anna = game.anna
    await game.rules("wfrp4e")
    await anna.plays("Magda", f"{FIGHTER}, Fatigued 1", ("Maul", "SB+4"), qualities="Impact")
    failed = await anna.do("test", "dodge", dice=[91])
    assert "91 vs 30" in failed.text and "not applied" not in await sheet(anna)
    await game.rules("wfrp5e")
    assert "−5 SL" in (await anna.press(failed, "+1")).text
    assert "1 − 1 Fatigued = 0" in (await anna.do("test", "dodge", dice=[31])).text
    assert "not applied" in await sheet(anna)


async def test_compare_shows_four_presets_and_the_channels_mix(game, anna):
    await game.rules(opposed_ties="draw")
    card = await anna.do("odds", "69", vs="54", compare=True)
    for title in ("WFRP5e with variants", "LAWhammer", "High-roll", "WFRP4e"):
        assert title in card.text
    assert "WFRP5e:" in card.text.replace(" · ", ":") and card.file.startswith(b"\x89PNG")
