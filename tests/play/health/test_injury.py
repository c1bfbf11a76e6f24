"""Conditions and injuries in play, with undo and amendments on top."""

import pytest

from rules.combat.qualities import QUALITIES
from rules.rolls.modifiers import Effect
from tests.play.fighting import FIGHTER, amend, begin, state


async def struck(game, dice, how="Parry", **options):
    """The Orc attacks Magda."""
    card = await game.gm.do("attack", "Magda", character="Orc", **options)
    await game.anna.press(card, how, dice=dice)
    return card


async def next_round(game, dice=()):
    await game.gm.do("fight next")
    return await game.gm.do("fight next", dice=dice)


async def test_a_condition_reaches_rolls_and_odds_outside_a_fight_and_then_joins_it(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", FIGHTER)
    await game.anna.do("condition", "fatigued 2, Blessed (ag +10) 2 rounds")
    assert "vs 30 (40 − 20 Fatigued + 10 Blessed)" in (
        (await game.anna.do("test", "dodge", dice=[12])).text
    )
    assert "30.00%" in (await game.anna.do("odds", "dodge")).text
    assert (await game.bert.do("condition", "none", who="Magda")).refuses("not your")
    await game.gm.do("fight start")
    await game.gm.do("fight add", "Magda")
    assert await state(game) == {
        "Magda": "12 · Fatigued 2, Blessed (ag +10) for 2 rounds · no Initiative"
    }


async def test_each_copy_has_conditions_of_its_own(game):
    await begin(game, who="Magda, Orc x2")
    await game.gm.do("condition", "prone", who="Orc 2")
    for name, target in [("Orc 1", 40), ("Orc 2", 20)]:
        card = await game.gm.do("test", "dodge secret", character=name, dice=[12])
        assert f"vs {target}" in card.text


async def test_undo_takes_back_a_rounds_end_and_its_tests(game):
    await begin(game)
    await game.anna.do("condition", "poisoned 2, ablaze")
    ending = await next_round(game, dice=[7])
    # 7 − 3 − 1 from the fire and 2 from poison. At 10, a roll of 08 is +1 and removes both.
    await game.anna.press(ending, "Endurance", dice=[8])
    assert (await state(game))["Magda"] == "7 · Ablaze, Fatigued"
    await game.gm.do("fight undo")
    assert (await state(game))["Magda"] == "7 · Poisoned 2, Ablaze"
    await game.gm.do("fight undo")
    assert (await state(game))["Magda"] == "12 · Poisoned 2, Ablaze"
    assert ending.text.startswith("Undone") and "▶️ Orc" in game.tracker.text


async def test_fortune_on_a_due_test(game):
    await begin(game)
    await game.anna.do("condition", "stunned")
    ending = await next_round(game)
    await game.anna.press(ending, "Endurance", dice=[90])
    await amend(game.anna, ending, "Fortune reroll", dice=[12])
    assert (await state(game))["Magda"] == "12 · Fatigued"


async def test_a_rounds_end_is_shown_when_a_removal_brings_it(game):
    await begin(game)
    await game.anna.do("condition", "poisoned")
    await game.anna.do("fight next")
    await game.gm.do("fight remove", "Orc")
    assert any("Endurance" in card.buttons for card in game.public())


async def test_a_reroll_takes_back_what_a_blow_inflicted(game):
    await begin(game)
    await game.gm.do(
        "char weapon", "Hook", damage="+7", qualities="Entangle, Hack", character="Orc"
    )
    card = await struck(game, [46, 61], weapon="Hook")
    assert "Hack · body · 1 armour lost" in card.text
    assert (await state(game))["Magda"] == "7 · Entangled"
    await amend(game.anna, card, "Fortune reroll", dice=[12])
    assert (await state(game))["Magda"] == "12 · Advantage 1"
    details = await game.anna.press(await struck(game, [16, 91]), "Details")
    assert "less 3 Toughness and 1 armour" in details.text


async def test_breaking_free_takes_the_turns_action(game):
    await begin(game)
    await game.anna.do("condition", "entangled 2, prone")
    await next_round(game)
    turn = game.last()
    assert turn.buttons == ["⚔ Orc", "Stand up", "Break free", "Next"]
    assert (await game.anna.do("attack", "Orc", modifiers="charge")).refuses("cannot charge")
    await game.anna.press(turn, "Stand up")
    await game.anna.press(turn, "Break free", dice=[30])
    assert (await state(game))["Magda"] == "12 · Entangled"
    await game.env.advance_time(60)
    assert (await game.anna.press(turn, "Break free")).refuses("already used")


async def test_surprise_costs_one_defence_and_the_turn(game):
    await begin(game, who="Magda, Orc x2")
    await game.gm.do("condition", "surprised", who="Magda")
    assert "▶️ Orc 1" in game.tracker.text
    card = await game.gm.do("attack", "Magda x2", dice=[69])
    assert "Orc 1 hits Magda" in card.text and "Parry" in card.buttons
    assert (await state(game))["Magda"] == "8"


async def test_deflection_costs_a_point_of_armour_and_cannot_outlast_it(game):
    await begin(game, magda="W 4")
    # A Critical, +1 against −1, for 7 + 2 − 4 = 5: one Wound for it, and one for passing 0.
    card = await struck(game, [44, 61, 50])
    first, second = (one["custom_id"] for one in card.controls if "Deflect" in one["label"])
    await game.anna.press_late(card, first)
    assert (await game.anna.press_late(card, second)).refuses("no armour")
    assert (await state(game))["Magda"] == "0 · Prone, 1 Critical Wound (1 to roll)"


async def test_a_deflected_blow_meets_the_reduced_armour(game):
    await begin(game)
    card = await struck(game, [44, 61, 50])
    assert (await game.bert.press(card, "Deflect")).refuses("Magda")
    await game.anna.press(card, "Deflect")
    assert (await state(game))["Magda"] == "6" and "Critical Wound" not in card.buttons
    await game.gm.do("fight undo")
    assert (await state(game))["Magda"] == "7 · 1 Critical Wound (1 to roll)"
    assert "Critical Wound" in card.buttons


async def test_a_critical_wound_can_be_rolled_after_the_fight(game):
    await begin(game)
    card = await struck(game, [44, 61, 50])
    await game.gm.press(await game.gm.do("fight end"), "End the fight")
    await game.anna.press(card, "Critical Wound", dice=[35])
    assert "1 Critical Wound" in (await game.anna.do("condition", "prone")).text


async def test_a_double_tap_on_a_defence_does_not_roll_what_it_left_due(game):
    await begin(game)
    card = await struck(game, [61, 99])
    await game.env.advance_time(0.3)
    assert (await game.anna.press(card, "Fumble")).refuses("double tap")


async def test_bleeding_to_death(game):
    await begin(game, magda="W 1")
    await game.anna.do("condition", "bleeding 2")
    assert "bleeds to death" in (await next_round(game, dice=[20])).text
    assert (await state(game))["Magda"] == "0 · dead"


async def test_0_wounds_outside_a_fight_leave_one_prone(game):
    await game.anna.plays("Magda", FIGHTER)
    await game.anna.do("char adjust", "-20")
    assert "Prone" in (await game.anna.do("char show")).text


async def test_a_pistol_frightens_empties_and_misfires(game):
    await begin(game, magda="Ranged (Blackpowder) 50")
    about = {"damage": "+8", "group": "Blackpowder", "qualities": "Blackpowder, Reload 2"}
    await game.anna.do("char weapon", "Pistol", **about)
    card = await game.anna.do("attack", "Orc", weapon="Pistol", dice=[71])
    await game.anna.press(card, "Cool", dice=[51])
    assert (await state(game))["Orc"] == "12 · Broken"
    assert "1/2" in (await game.anna.do("reload", dice=[41])).text
    card = await game.anna.do("attack", "Orc", weapon="Pistol", dice=[66])
    assert "not reloaded" in card.text and "Misfire" in card.text
    assert (await state(game))["Magda"] == "2"


async def test_a_reroll_that_goes_astray_hits_someone(game):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10, Fortune 1", ("Bow", "+7"), group="Bow")
    await game.anna.press(await begin(game, who="Magda, Orc, Otto"), "⚔ Orc", dice=[91, 12])
    card = await game.bert.do("attack", "Orc", modifiers="into melee", dice=[91])
    await amend(game.bert, card, "Fortune reroll", dice=[45])
    assert "hits Magda instead" in card.text and (await state(game))["Magda"] == "8"


async def test_a_shot_into_a_group_finds_one_of_them(game):
    await begin(game, who="Magda, Orc x7")
    await game.anna.do("char weapon", "Bow", damage="+7", group="Bow")
    card = await game.anna.do("attack", "Orc", weapon="Bow", modifiers="into group", dice=[5, 81])
    assert card.text.startswith("Magda hits Orc 5") and "81 vs 90" in card.text
    assert (await state(game))["Orc 5"] == "9"


async def test_only_a_gm_calls_someone_helpless(game):
    await begin(game)
    assert (await game.anna.do("attack", "Orc", modifiers="helpless")).refuses("Only a GM")
    card = await game.gm.do("attack", "Magda", character="Orc", modifiers="helpless", dice=[91])
    assert card.text.startswith("Orc hits Magda · left arm · 3 Wounds")


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        ("dodge -10", [91, 12], "12 vs 30"),
        ("sword off-hand", [91, 12], "12 vs 30"),
        ("unarmed", [91, 12], "Melee (Brawling)"),
        ("parry rolled 34", [91], "34 vs 50"),
    ],
)
async def test_other_defences(game, typed, dice, shown):
    await begin(game, hand_dice="everyone")
    card = await game.gm.do("attack", "Magda", character="Orc")
    assert (await game.anna.fill(card, "Other", "shield")).refuses("no shield")
    await game.anna.fill(card, "Other", typed, dice=dice)
    assert shown in await game.anna.details(card)


async def test_fix_adds_a_circumstance_and_keeps_the_fights_own(game):
    await begin(game)
    await game.gm.do("condition", "prone", who="Orc")
    card = await game.anna.do("attack", "Orc", dice=[91, 61])
    menu = await game.gm.press(card, "Amend")
    await game.gm.choose(menu, "Magda")
    await game.gm.fill(menu, "Fix", "charge flank")
    # +1 at 100 against −3 at 30.
    assert "91 vs 100" in card.text
    assert await state(game) == {"Magda": "12 · Advantage 2", "Orc": "5 · Prone"}


async def test_a_side_has_a_pool_under_group_advantage(game):
    await begin(game, advantage="group")
    assert (await game.anna.do("attack", "Orc", modifiers="adv 2")).refuses("pool holds 0")
    await game.gm.do("fight set", "Magda", advantage=4)
    card = await game.anna.do("attack", "Orc", modifiers="charge adv 2", dice=[61, 91])
    assert "61 vs 70" in card.text and "players 2 · NPCs 0" in game.tracker.text
    card = await game.anna.do("test", "sword adv 2", dice=[55])
    assert "vs 60" in card.text and "players 0" in game.tracker.text
    assert (await game.anna.fill(card, "Fix", "sword adv 5")).refuses("only a GM")


async def test_an_ally_changes_sides(game):
    await begin(game, who="Magda, Orc x2")
    await game.gm.do("fight set", "Orc 1", side="players")
    turn = await game.anna.do("fight next")
    assert turn.buttons == ["⚔ Orc 2", "Charge", "Next", "More"]


async def test_a_new_quality_is_one_row(game, monkeypatch):
    monkeypatch.setitem(QUALITIES, "Keen", [Effect("target", 15, on="attack")])
    await begin(game)
    await game.anna.do("char weapon", "Sabre", damage="SB+4", qualities="keen")
    hints = await game.anna.hints("attack", "modifiers", "aim", weapon="Sabre", target="Orc")
    assert "15 Keen" in hints["aim"] and "85.00%" in hints["aim"]
    assert "65.00%" in (await game.anna.do("odds", "Sabre")).text
    card = await game.anna.do("attack", "Orc", weapon="Sabre", dice=[61, 91])
    assert "61 vs 65 (50 + 15 Keen)" in await game.anna.details(card)


@pytest.mark.parametrize(
    ("preset", "left"),
    [
        # At 70 she has +4, against −2 for the Orc at 40: 7 + 6 − 4.
        ("wfrp4e", "3"),
        # The highest success wins, by its tens die: 7 + 3 − 4.
        ("high-roll", "6"),
        # 3 Successes against 1 Fail, and each is a level lower for Fatigued: 7 + 4 − 4.
        ("lawhammer", "5"),
    ],
)
async def test_a_flanking_charge_by_the_weary_under_each_preset(game, preset, left):
    await begin(game, preset)
    await game.gm.do("condition", "fatigued", who="Magda, Orc")
    card = await game.anna.do("attack", "Orc", modifiers="charge flank", dice=[36, 61])
    assert "36 vs 70" in card.text and (await state(game))["Orc"] == f"{left} · Fatigued"
    await game.gm.do("fight undo")
    assert await state(game) == {"Magda": "12 · Fatigued", "Orc": "12 · Fatigued"}


async def test_riposte_strikes_back_once_a_round(game):
    await begin(game, magda="Talents: Riposte")
    await game.anna.do("char weapon", "Sword", damage="SB+4", qualities="Fast")
    assert "strikes back" in (await struck(game, [61, 41])).text
    assert "parries" in (await struck(game, [61, 41])).text
    await game.anna.do("fight next")
    assert "strikes back" in (await struck(game, [61, 41])).text


async def test_the_outnumbered_lose_advantage(game):
    await begin(game, who="Magda, Orc x2")
    await game.anna.do("fight next")
    card = await game.gm.do("attack", "Magda x2")
    await game.anna.press(card, "Parry", dice=[91, 12, 91, 12])
    assert "20 Outnumbering" in (await game.gm.press(card, "Details")).text
    await game.anna.press(card, "Next")
    assert (await state(game))["Magda"] == "12 · Advantage 1"


async def test_a_troll_that_is_down_can_rise(game):
    await begin(game, orc="W 2, Traits: Regenerate")
    card = await game.anna.do("attack", "Orc", dice=[46, 61])
    await game.anna.press(card, "Next", dice=[8])
    assert (await state(game))["Orc"] == "1 · Prone, 1 Critical Wound (1 to roll)"


async def test_rolled_initiative(game):
    await game.rules("wfrp4e", initiative="d10")
    await game.anna.plays("Magda", "I 40")
    await game.bert.plays("Otto", "I 35")
    await game.gm.do("fight start")
    card = await game.gm.do("fight add", "Magda, Otto", dice=[1, 9])
    assert "Magda 41, Otto 44" in card.text and "Otto's turn" in card.text


async def test_copies_share_their_lines_at_a_rounds_end_while_they_fare_alike(game):
    await begin(game, who="Magda, Orc x3")
    await game.gm.do("condition", "poisoned", who="Orc")
    await game.gm.do("condition", "bleeding", who="Orc 3")
    for _ in range(4):
        await game.gm.do("fight next")
    card = next(one for one in game.public() if one.text.startswith("End of round 1"))
    assert card.text.splitlines()[1:5] == [
        "Orc 1, 2 · Poisoned: 1 damage",
        "❗ Orc 1, 2 · Endurance, to end Poisoned",
        "Orc 3 · Bleeding: 1 damage · Poisoned: 1 damage",
        "❗ Orc 3 · Endurance, to end Poisoned",
    ]
    await game.gm.press(card, "Endurance: Orc 1", dice=[90])
    assert "Orc 1 · still Poisoned" in card.text
    assert "❗ Orc 2 · Endurance, to end Poisoned" in card.text


@pytest.mark.parametrize("button", ["Stand up", "Break free", "⚔ Orc"])
async def test_a_turns_button_is_refused_once_its_owners_joining_is_undone(game, button):
    turn = await begin(game, magda="Prone 1, Entangled 1")
    pressed = turn.id_of(button)
    await game.gm.do("fight undo")
    assert (await game.anna.press_late(turn, pressed)).refuses("That turn has ended")
