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
    assert "93 reversed to 39" in blow.text and "Advantage (Momentum)" in await anna.details(blow)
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
    assert "+2 SL (Critical)" in blow.text and "Critical Wound · Orc · head" in blow.text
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
    assert (await state(game))["Magda"] == "12 · Broken 5, Fear 3 (0 of 3 levels overcome)"
    await anna.do("condition", "broken 0")
    charge = await anna.do("attack", "Orc", modifiers="charge", dice=[41, 92])
    assert charge.text.startswith("Magda hits") and "reversed" not in charge.text
    assert "Momentum" not in (await state(game))["Magda"]
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await anna.press(blow, "Dodge", dice=[92, 12])
    assert "Advantage (Fear)" in await anna.details(blow)


async def test_what_is_under_way_keeps_its_edition(game, anna, fight):
    rolled = await anna.do("test", "climb", dice=[21])
    lock = await anna.do("extended start", 20, skill="climb adv")
    await game.rules("wfrp4e")
    await game.restart()
    assert "+5 SL" in (await anna.press(rolled, "Fortune reroll", dice=[44])).text
    assert "91 reversed to 19" in (await anna.press(lock, "Roll", dice=[91])).text
    blow = await anna.do("attack", "Orc", modifiers="charge dis", dice=[21, 61])
    assert "WFRP5e" in await anna.details(blow) and "Momentum" in (await state(game))["Magda"]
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


@pytest.mark.parametrize("typed", ["climb fortune 2", "climb 1 fortune", "climb 2 dis"])
async def test_a_count_beside_a_keyword_is_not_taken_for_the_target(anna, typed):
    assert (await anna.do("test", typed)).refuses("would roll against", "% ")
    assert "Fortune 3/3" in await sheet(anna)
    assert "vs 2" in (await anna.do("test", "climb 2% dis", dice=[50])).text


@pytest.mark.parametrize("typed", ["climb fortune", "45 fortune", "Climb 45 adv Fortune"])
async def test_the_fourth_edition_says_why_it_has_no_fortune_beforehand(game, anna, typed):
    await game.rules("wfrp4e")
    assert (await anna.do("test", typed)).refuses("Fortune is spent after a roll")
    assert "Wheel of Fortune" in (await anna.do("test", "Wheel of Fortune 45", dice=[12])).text


async def test_a_fight_under_older_rules_says_why_fortune_ends_nothing(game, anna):
    await game.rules("wfrp4e")
    await game.gm.do("fight start")
    await game.rules("wfrp5e")
    assert (await anna.do("condition", "stunned fortune")).refuses("keeps its own: WFRP4e")


async def test_a_level_bonus_decides_a_simple_test(anna):
    assert (await anna.do("test", "45 simple sl+2", dice=[58])).text.startswith("Success")
    assert (await anna.do("test", "45 simple sl-2", dice=[31])).text.startswith("Failure")


async def test_an_extended_tests_disadvantage_holds_for_everyone(game, anna):
    await anna.do("extended start", 20, skill="Climb easy dis")
    assert "28 reversed to 82" in (await game.bert.do("extended roll", "50", dice=[28])).text
    assert "🎲 82 vs 45" in (await anna.do("extended roll", "climb adv", dice=[82])).text


async def test_fortune_alone_adds_to_the_usual_roll_of_an_extended_test(anna):
    await anna.do("extended start", 20, skill="Climb adv sl-2")
    card = await anna.do("extended roll", "fortune", dice=[82])
    assert "2 + 1 Advantage − 2 bonus = 1" in card.text


async def test_a_helper_who_does_not_roll_is_told_that_fortune_is_kept(game, anna):
    await game.bert.plays("Otto", "Climb 60")
    await anna.do("assist", "climb fortune")
    await game.bert.react(lobby := game.last())
    card = await anna.press(lobby, "Roll", dice=[82])
    assert "Magda · did not roll, so spent no Fortune" in card.text
    assert "Fortune 3/3" in await sheet(anna)


async def test_a_roll_that_waited_says_that_its_fortune_has_gone(game, anna):
    challenge = await anna.do("opposed", "climb fortune", player=game.bert)
    await anna.do("char adjust", fortune="0")
    card = await game.bert.fill(challenge, "Oppose", "40", dice=[82, 50])
    assert "🎲 82 vs 45" in card.text and "0 Fortune left" in card.text


@pytest.mark.parametrize("preset", ["wfrp5e", "lawhammer"])
async def test_a_stated_effect_that_is_no_number_of_levels_moves_the_target(game, anna, preset):
    await game.rules(preset)
    await anna.do("condition", "Lucky (climb +5)")
    card = await anna.do("test", "climb", dice=[48])
    assert card.text.startswith("Success") and "48 vs 50 (45 + 5 Lucky)" in card.text


async def test_labels_and_talents_can_state_advantage(anna):
    await anna.do("char set", "Magda", stats="Talents: Sure Foot 2 (climb adv)")
    card = await anna.do("test", "climb", dice=[82])
    assert card.text.startswith("Success · +2 SL") and "Advantage (Sure Foot)" in card.text
    await anna.do("condition", "Hexed (dis)")
    assert "🎲 82 vs 45" in (await anna.do("test", "climb", dice=[82])).text
    assert "19 reversed to 91" in (await anna.do("test", "cool", dice=[19])).text


async def test_two_endurance_tests_have_buttons_that_differ(game, anna, fight):
    await anna.do("fight set", "Magda", wounds="0")
    await anna.do("condition", "bleeding, poisoned")
    await game.gm.do("fight next")
    end = await game.gm.do("fight next")
    assert end.buttons == ["Endurance: Magda, Poisoned", "Endurance: Magda, Unconscious"]


async def test_a_shot_adds_its_level_and_the_blinded_cannot_shoot(anna, fight):
    await anna.do("char set", "Magda", stats="Ranged (Bow) 50, Ranged (Bow) +7 (50)")
    shot = await anna.do("attack", "Orc", weapon="Bow", dice=[21])
    assert "+ 3 level = 10" in await anna.details(shot)
    await anna.do("condition", "blinded")
    assert (await anna.do("attack", "Orc", weapon="Bow")).refuses("Blinded, and cannot shoot")


async def test_a_charge_in_fear_says_what_it_does_not_give(anna, fight):
    await anna.do("condition", "fear 2")
    card = await anna.do("attack", "Orc", modifiers="charge", dice=[21, 70])
    assert "afraid, so the charge gives no Momentum" in card.text


@pytest.mark.parametrize("skills", ["dodge/cool", "cool/dodge"])
async def test_a_condition_hampers_only_its_own_skill_of_a_combined_test(anna, skills):
    await anna.do("condition", "prone")
    card = await anna.do("test", skills, dice=[19])
    assert "🎲 19 vs 35" in card.text and card.text.count("19 reversed to 91") == 1


@pytest.mark.parametrize("skills", ["Melee 45/Climb 45", "Climb 45/Melee 45"])
async def test_a_double_astounds_only_outside_combat_in_a_combined_test(anna, skills):
    card = await anna.do("test", skills, dice=[33])
    assert "+1 SL · Critical · Melee" in card.text and "+5 SL · Critical · Climb" in card.text


@pytest.mark.parametrize(
    ("label", "level"),
    [("Pray", 1), ("Language (Magick)", 1), ("Melee Basic", 1), ("Prayer Lore", 5)],
)
async def test_doubles_keep_their_level_by_the_skills_whole_word(anna, label, level):
    assert f"+{level} SL" in (await anna.do("test", f"{label} 45", dice=[33])).text


async def test_a_roll_at_disadvantage_is_not_called_reversible(anna):
    card = await anna.do("test", "45 rev dis", dice=[82])
    assert card.text.startswith("Failure") and "reversible" not in card.text
