"""A card says who did what, and each of its figures can be checked from it."""

import pytest


async def test_a_gm_who_acts_on_a_players_roll_is_named(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Dodge 40, Fortune 3")
    card = await game.anna.do("test", "dodge", dice=[90])
    await game.anna.fill(card, "Fix", "dodge +10")
    assert "Gil" not in card.text
    await game.gm.press(card, "Fortune reroll", dice=[80])
    await game.gm.press(card, "+1")
    await game.gm.fill(card, "Fix", "dodge +20")
    assert card.text.count("by Gil") == 3
    assert "rolled by Gil" in (await game.gm.press(card, "Again", dice=[21])).text


async def test_a_gm_who_answers_for_a_player_is_named(brawl):
    card = await brawl.bert.do("attack", "Magda")
    await brawl.gm.press(card, "Dodge", dice=[21, 90])
    assert "by Gil" in card.text


@pytest.mark.parametrize(
    ("typed", "label", "die"),
    [("45", "Fortune reroll", 21), ("45", "Fortune reroll", 80), ("45", "+1", None)],
)
async def test_a_spent_button_keeps_its_place(game, typed, label, die):
    card = await game.anna.do("test", typed, dice=[90])
    before = [item["label"] for item in card.controls]
    await game.anna.press(card, label, dice=[die] if die else [])
    assert [item["label"] for item in card.controls] == before and label not in card.buttons


@pytest.mark.parametrize(
    ("preset", "typed", "die", "heading"),
    [
        ("wfrp4e", "45", 81, "Failure · −4 SL · Impressive Failure"),
        ("wfrp4e", "25", 91, "Failure · −7 SL · Astounding Failure"),
        ("lawhammer", "45 sl+2", 51, "Failure · level +1"),
        ("lawhammer", "45 hard 3", 21, "Failure · 2 Successes, needed 3"),
    ],
)
async def test_a_failure_never_reads_as_praise(game, preset, typed, die, heading):
    await game.rules(preset)
    assert (await game.anna.do("test", typed, dice=[die])).text.splitlines()[0] == heading


@pytest.mark.parametrize(("typed", "word"), [("45 easy", "Easy"), ("45 hard 2", "needed 2")])
@pytest.mark.parametrize("die", [12, 98])
async def test_a_difficulty_is_on_the_card_whatever_the_die(game, typed, word, die):
    await game.rules("lawhammer")
    assert word in (await game.anna.do("test", typed, dice=[die])).text


async def test_one_fixed_roll_of_three_shows_its_own_working(game):
    await game.rules("wfrp4e")
    card = await game.anna.do("test", "Climb 45 x3", dice=[21, 50, 90])
    copy = await game.anna.choose(await game.anna.press(card, "Amend"), "50")
    await game.anna.fill(copy, "Fix", "Swim 45 +20")
    assert "Swim · 🎲 50 vs 65 (45 + 20)" in card.text and "Anna · Climb · 45" in card.text


async def test_a_blow_won_on_skill_says_so(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "WS 50, S 38", ("Sword", "SB+4"))
    await game.bert.plays("Otto", "Dodge 45")
    card = await game.anna.do("attack", "Otto")
    await game.bert.press(card, "Dodge", dice=[31, 21])
    assert "Magda hits Otto" in card.text and "higher skill" in card.text


async def test_plus_one_is_not_offered_where_it_changes_nothing(game):
    assert "+1" not in (await game.anna.do("test", "45 simple", dice=[21])).buttons


async def test_a_drawn_attack_says_that_it_does_not_hit(game):
    await game.rules("lawhammer")
    await game.anna.plays("Magda", "WS 50, S 38", ("Sword", "SB+4"))
    await game.bert.plays("Otto", "Dodge 45")
    card = await game.anna.do("attack", "Otto")
    await game.bert.press(card, "Dodge", dice=[21, 24])
    assert card.text.startswith("Draw · Magda does not get past Otto")
