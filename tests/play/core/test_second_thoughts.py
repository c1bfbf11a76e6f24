"""Fortune, Fix and Again, and the fair play that limits them."""

import pytest


async def test_a_fumble_can_be_rerolled_once_and_stays_visible(game):
    card = await game.anna.do("test", "40", dice=[88])
    await game.anna.press(card, "Fortune reroll", dice=[21])
    assert card.text.startswith("Success · 2 Successes") and "Fumble" not in card.text
    assert "~~88 vs 40 · 4 Fails~~" in card.text and "Fortune reroll" not in card.buttons


async def test_a_reroll_keeps_its_modifiers_and_uses_the_bots_dice(game):
    await game.rules("wfrp4e")
    card = await game.gm.do("test", "55+20 rolled 90")
    await game.gm.press(card, "Fortune reroll", dice=[70])
    assert card.text.startswith("Success · +0 SL") and "70 vs 75" in card.text


async def test_plus_one_draws_no_die(game):
    card = await game.anna.do("test", "45", dice=[32])
    await game.anna.press(card, "+1")
    assert card.text.startswith("Success · 4 Successes") and "32 vs 45" in card.text
    assert card.buttons == ["Fix", "Again"]


@pytest.mark.parametrize("order", [("+1", "Fortune reroll"), ("Fortune reroll", "+1")])
async def test_both_uses_of_fortune_in_either_order_cost_one_each(game, order):
    await game.anna.plays("Magda", "Fortune 2")
    card = await game.anna.do("test", "45", dice=[90])
    for label in order:
        await game.anna.press(card, label, dice=[] if label == "+1" else [32])
    assert card.text.startswith("Success · 4 Successes") and "0 Fortune left" in card.text
    second = await game.anna.do("test", "45", dice=[90])
    assert "Fortune reroll" not in second.buttons
    assert (await game.anna.press_late(second, second.id_of("Fortune reroll"))).refuses(
        "no Fortune"
    )
    assert (await game.anna.do("gm fortune")).refuses("Only a GM")
    assert "Fortune 2/2" in (await game.gm.do("gm fortune")).text
    await game.anna.press(second, "Fortune reroll", dice=[12])
    assert "1 Fortune left" in second.text


async def test_falling_short_can_be_rerolled_and_a_simple_test_has_no_plus_one(game):
    assert "Fortune reroll" in (await game.anna.do("test", "45 hard 3", dice=[21])).buttons
    assert "+1" not in (await game.anna.do("test", "45 simple", dice=[21])).buttons


async def test_plus_one_is_refused_where_it_would_change_nothing(game):
    await game.rules("high-roll")
    await game.anna.plays("Magda", "Fortune 1")
    card = await game.anna.do("opposed", "50", player=game.bert)
    await game.bert.fill(card, "Oppose", "50", dice=[21, 90])
    menu = await game.anna.press(card, "Amend")
    await game.bert.press(await game.bert.press(card, "Amend"), "Fortune reroll", dice=[45])
    assert (await game.anna.press(menu, "+1")).refuses("change nothing")
    assert "Fortune 1/1" in (await game.anna.do("char show")).text


@pytest.mark.parametrize(("label", "dice"), [("Fortune reroll", [91]), ("+1", []), ("Again", [12])])
async def test_a_double_tap_acts_once(game, label, dice):
    await game.anna.plays("Magda", "Fortune 3")
    card = await game.anna.do("test", "45", dice=[90])
    button = card.id_of(label)
    await game.anna.press(card, label, dice=dice)
    assert (await game.anna.press_late(card, button)).is_refusal
    assert f"Fortune {3 if label == 'Again' else 2}/3" in (await game.anna.do("char show")).text


@pytest.mark.parametrize("label", ["Fortune reroll", "+1", "Fix", "Again"])
async def test_nobody_alters_another_players_roll(game, label):
    card = await game.anna.do("test", "45", dice=[90])
    before = card.text
    assert (await game.bert.press(card, label)).refuses("GM")
    assert card.text == before


async def test_fix_keeps_the_dice_and_the_bonus_dice(game):
    card = await game.anna.do("test", "Dodge 45 adv # leap", dice=[55, 66, 27])
    form = await game.anna.press(card, "Fix")
    assert form.text == "Dodge 45 adv # leap"
    await form.send("45")
    assert card.text.startswith("Failure · 1 Fail · Fumble")
    await game.anna.fill(card, "Fix", "60")
    assert card.text.startswith("Success · 13 Successes") and card.text.count("~~") == 4


async def test_fix_draws_bonus_dice_only_for_a_critical_that_is_new(game):
    card = await game.anna.do("test", "45", dice=[55])
    await game.anna.fill(card, "Fix", "60", dice=[31])
    assert card.text.startswith("Success · 8 Successes")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("45 rolled 12", "keeps the dice"),
        ("45/38", "number of targets"),
        ("45 x2", "number of rolls"),
    ],
)
async def test_fix_cannot_fish(game, typed, cause):
    card = await game.gm.do("test", "45", dice=[90])
    assert (await game.gm.fill(card, "Fix", typed)).refuses(cause)


async def test_after_fortune_only_a_gm_fixes(game):
    card = await game.anna.do("test", "45", dice=[47])
    form = await game.anna.press(card, "Fix")
    await game.anna.press(card, "+1")
    assert (await form.send("50")).is_refusal
    assert (await game.anna.press(card, "Fix")).refuses("only a GM")
    await game.gm.fill(card, "Fix", "50")
    assert card.text.startswith("Success · 5 Successes")


async def test_a_roll_keeps_its_target_and_again_takes_the_new_one(game):
    await game.anna.plays("Magda", "Dodge 45")
    card = await game.anna.do("test", "dodge", dice=[90])
    await game.anna.plays("Magda", "Dodge 60")
    await game.anna.fill(card, "Fix", "dodge adv")
    await game.anna.press(card, "Fortune reroll", dice=[70])
    assert "70 vs 65" in card.text
    assert "70 vs 80" in (await game.anna.press(card, "Again", dice=[70])).text


async def test_again_is_a_new_card_with_the_bots_dice(game):
    card = await game.gm.do("test", "45 rolled 90")
    second = await game.gm.press(card, "Again", dice=[12])
    assert card.text.startswith("Failure") and second.text.startswith("Success")
    assert "by hand" not in second.text


async def test_again_is_refused_where_its_words_have_lost_their_meaning(game):
    await game.rules("wfrp4e")
    card = await game.anna.do("test", "45+20", dice=[12])
    await game.rules("lawhammer")
    assert (await game.anna.press(card, "Again")).refuses("+20")


async def test_amend_chooses_among_repeated_rolls_and_fix_can_restate_them_all(game):
    card = await game.anna.do("test", "45 x3", dice=[12, 50, 90])
    menu = await game.anna.press(card, "Amend")
    assert menu.private
    await game.anna.choose(menu, "2.")
    await game.anna.fill(menu, "Fix", "54 x3")
    await game.anna.choose(menu, "3.")
    await game.anna.press(menu, "Fortune reroll", dice=[31])
    levels = [line.split(" · ")[1] for line in card.text.splitlines() if "🎲" in line]
    assert levels == ["1 Success", "5 Successes", "3 Successes"]


async def test_amend_reaches_every_one_of_thirty_rolls(game):
    card = await game.anna.do("test", "45 x30", dice=[90] * 30)
    menu = await game.anna.press(card, "Amend")
    await game.anna.press(menu, "More rolls")
    await game.anna.choose(menu, "30.")
    await game.anna.press(menu, "Fortune reroll", dice=[12])
    assert card.text.count("Success · 1 Success") == 1


async def test_a_reroll_turns_the_contest(game):
    await game.rules("wfrp4e")
    card = await game.anna.do("opposed", "50", player=game.bert)
    await game.bert.fill(card, "Oppose", "40", dice=[34, 78])
    assert card.text.startswith("Anna wins by +5 SL")
    menu = await game.bert.press(card, "Amend")
    assert menu.buttons == ["Fortune reroll", "+1"]
    fix = menu.id_of("+1").replace("plus_one", "fix")
    assert (await game.bert.press_late(menu, fix)).refuses("depends on this roll")
    await game.bert.press(menu, "Fortune reroll", dice=[5])
    assert card.text.startswith("Bert wins by +2 SL")


async def test_a_player_can_fix_a_side_that_they_typed_but_not_reroll_it(game):
    card = await game.anna.do("opposed", "50", vs="Guard 4%", dice=[21, 35])
    menu = await game.anna.press(card, "Amend")
    await game.anna.choose(menu, "Guard")
    assert menu.buttons == ["Fix"]
    reroll = menu.id_of("Fix").replace("fix", "reroll")
    assert (await game.anna.press_late(menu, reroll)).refuses("only a GM")
    await game.anna.fill(menu, "Fix", "Guard 40")
    assert card.text.startswith("Guard wins by 1 Success")


async def test_fix_does_not_hide_that_a_roll_fell_short(game):
    card = await game.anna.do("test", "45 hard 3", dice=[21])
    await game.anna.fill(card, "Fix", "45")
    assert "~~21 vs 45 · Failure · 2 Successes, needed 3~~" in card.text


async def test_nobody_comes_by_fortune_unseen(game):
    await game.anna.plays("Magda", "Fortune 0/3")
    assert game.public() == []
    await game.anna.plays("Magda", "Fortune 2/3")
    assert game.last().text == "Magda · Fortune 2/3\n↳ ~~Fortune 0/3~~\n↳ Changed by Anna"


async def test_a_bare_number_in_fix_keeps_the_skill_and_what_goes_by_it(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Dodge 40")
    await game.anna.do("condition", "prone")
    card = await game.anna.do("test", "dodge", dice=[41])
    await game.anna.fill(card, "Fix", "45")
    assert card.text.startswith("Failure") and "Dodge · 🎲 41 vs 25" in card.text
