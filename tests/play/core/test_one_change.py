"""What follows from a change depends on the state, and not on how or when it came about."""

import pytest

from tests.play.fighting import begin, state
from tests.play.watching import any_dice, later, offering, row, sheet, tracker, working


async def bled_out(game):
    """Magda is at 0, Bleeding and Unconscious. Otto is a healer, outside the fight."""
    await game.bert.plays("Otto", "Int 30, Heal 50")
    await begin(game, magda="W 1/12")
    await game.anna.do("condition", "bleeding")
    await game.gm.do("fight next")
    await game.gm.do("fight next", dice=[90])
    assert "Unconscious" in await sheet(game.anna)


async def treat(healer, choice):
    card = await healer.do("test", "heal", dice=[41])
    patients = await healer.press(card, "Heal a patient")
    await healer.press(patients, next(one for one in patients.buttons if choice in one))
    return card


@pytest.mark.parametrize("order", [("wounds", "bleeding"), ("bleeding", "wounds")], ids="-".join)
@pytest.mark.parametrize("how", ["by hand", "by Heal"])
async def test_someone_who_bled_out_wakes_whichever_is_healed_first(game, how, order):
    await bled_out(game)
    for what in order:
        assert "Unconscious" in await sheet(game.anna)
        if how == "by Heal":
            await treat(game.bert, "0/12" if what == "wounds" else "Bleeding")
        elif what == "wounds":
            await game.gm.do("char adjust", "+4", character="Magda")
        else:
            await game.gm.do("condition", "bleeding 0", who="Magda")
    # Heal restores 3 + 1. The end of Bleeding and of Unconscious each leave a Fatigued.
    wounds, conditions = (await state(game))["Magda"].split(" · ")
    assert (wounds, {*conditions.split(", ")}) == ("4", {"Prone", "Fatigued 2"})


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_saving_0_wounds_leaves_one_prone(game, in_a_fight):
    await begin(game, who="Magda, Orc" if in_a_fight else "Orc")
    await game.anna.do("char set", "Magda", stats="W 0/12")
    assert "Wounds 0/12" in await sheet(game.anna) and "Prone" in await sheet(game.anna)


async def test_saving_some_wounds_wakes_one_who_was_unconscious_at_0(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "T 30, W 12")
    await game.anna.do("char adjust", "0")
    await game.anna.do("condition", "unconscious")
    await game.anna.do("char set", "Magda", stats="W 5/12")
    assert "Unconscious" not in await sheet(game.anna) and "Fatigued" in await sheet(game.anna)


async def test_more_stunned_than_toughness_bonus_is_unconscious_outside_a_fight_too(game):
    await game.rules("wfrp5e")
    await game.anna.plays("Magda", "T 40, W 12")
    await game.anna.do("condition", "stunned 4")
    assert "Unconscious" not in await sheet(game.anna)
    await game.anna.do("condition", "stunned 5")
    assert "Unconscious" in await sheet(game.anna)


@pytest.fixture
async def sneaks(game):
    await game.rules("wfrp4e", assistance="everyone-rolls")
    for person, name, value in [
        (game.anna, "Magda", 45),
        (game.bert, "Otto", 55),
        (game.cora, "Liesl", 65),
    ]:
        await person.plays(name, f"Ag 30, Stealth {value}")
    return game


@pytest.mark.parametrize(
    ("stats", "target"), [("Entangled 1", 45), ("Talents: Soft Step (stealth +20)", 75)]
)
async def test_joining_with_the_form_as_it_is_keeps_conditions_and_talents(sneaks, stats, target):
    await sneaks.bert.plays("Otto", stats)
    await sneaks.anna.do("assist", "stealth")
    card = sneaks.last()
    await sneaks.bert.fill(card, "Join")
    await sneaks.anna.press(card, "Roll", dice=[12, 13])
    assert f"13 vs {target}" in card.text


async def test_a_condition_gained_while_an_assisted_test_waits_counts_for_all(sneaks):
    await sneaks.anna.do("assist", "stealth")
    card = sneaks.last()
    await sneaks.bert.fill(card, "Join", "stealth")
    await sneaks.cora.react(card)
    await sneaks.gm.do("condition", "fatigued", who="party")
    await sneaks.anna.press(card, "Roll", dice=[12, 13, 14])
    for roll in ("12 vs 35", "13 vs 45", "14 vs 55"):
        assert roll in card.text


@pytest.mark.parametrize(("before", "after", "lost"), [(0, 1, 10), (2, 0, 0)])
async def test_a_challenge_is_rolled_with_the_conditions_of_that_moment(
    sneaks, before, after, lost
):
    if before:
        await sneaks.gm.do("condition", f"fatigued {before}", who="party")
    card = await sneaks.anna.do("opposed", "stealth", player=sneaks.bert)
    await sneaks.gm.do("condition", f"fatigued {after}", who="party")
    await sneaks.bert.fill(card, "Oppose", "stealth", dice=[12, 31])
    assert f"12 vs {45 - lost}" in card.text and f"31 vs {55 - lost}" in card.text


async def test_a_condition_gained_while_a_defence_waits_counts_for_both(game):
    await begin(game)
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.gm.do("condition", "fatigued", who="Magda, Orc")
    await game.anna.press(card, "Parry", dice=[91, 12])
    shown = await working(game.gm, card)
    assert "91 vs 40" in shown and "12 vs 40" in shown


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_an_unconscious_healer_heals_nobody(game, in_a_fight):
    await begin(game, magda="Int 30, Heal 50, W 4/12", who="Magda, Orc" if in_a_fight else "Orc")
    await game.anna.do("condition", "unconscious")
    any_dice(game, 41)
    card = await game.anna.do("test", "heal")
    if "Heal a patient" in card.buttons:
        card = await game.anna.press(card, "Heal a patient")
        if not card.is_refusal:
            card = await game.anna.press(card, "Magda: 4/12")
    assert "Wounds 4/12" in await sheet(game.anna)
    assert "Unconscious" in card.text


async def test_the_dead_do_not_roll_with_the_party(sneaks):
    await sneaks.gm.do("condition", "dead", who="Otto")
    any_dice(sneaks, 12)
    card = await sneaks.gm.do("party", "stealth", open=True)
    assert "12 vs 45" in card.text and "12 vs 65" in card.text and "vs 55" not in card.text


async def test_healing_uses_the_turn(game):
    await begin(game, magda="Int 30, Heal 50, W 4/12")
    await treat(game.anna, "4/12")
    assert "already acted" in (await game.anna.do("attack", "Orc", dice=[91, 12])).text


async def test_healing_early_uses_the_rounds_turn(game):
    await game.bert.plays("Otto", "I 35, Int 30, Heal 50, W 10")
    await begin(game, magda="W 4/12", who="Magda, Otto, Orc")
    await treat(game.bert, "4/12")
    await game.gm.do("fight next")
    assert "▶️ Orc" in await tracker(game.gm)


async def test_a_test_for_which_a_bonus_was_bought_earns_no_advantage(game):
    await begin(game, advantage="group")
    await game.gm.do("fight set", "Magda", advantage=4)
    card = await game.anna.do("attack", "Orc", modifiers="adv 2", dice=[51, 61])
    assert card.text.startswith("Magda hits Orc") and "players 2" in await tracker(game.gm)
    await game.anna.do("attack", "Orc", dice=[41, 51])
    assert "players 3" in await tracker(game.gm)


async def test_a_gm_rerolls_a_drawn_blow_as_any_contest(game):
    await begin(game, "lawhammer")
    await game.gm.do("gm add", game.gm)
    card = await game.anna.do("attack", "Orc", dice=[31, 32])
    assert "Reroll" in card.buttons
    assert (await game.anna.press(card, "Reroll")).refuses("GM")
    await later(game)
    # 4 Successes against 1 Fail: 7 + 5, less Toughness 3 and armour 1.
    await game.gm.press(card, "Reroll", dice=[41, 61])
    assert await state(game) == {"Magda": "12", "Orc": "4"} and "Reroll" not in card.buttons


async def test_a_gms_fix_changes_the_defence_and_keeps_the_dice(game):
    await begin(game)
    card = await game.gm.do("attack", "Magda", character="Orc")
    # +1 each, and the higher skill wins by 0: 7 − 4. As a parry at 50, her 31 is +2 and wins.
    await game.anna.press(card, "Dodge", dice=[41, 31])
    assert await state(game) == {"Magda": "9", "Orc": "12 · Advantage 1"}
    menu = await game.gm.choose(await game.gm.press(card, "Amend"), "Magda")
    answer = await game.gm.fill(menu, "Fix", "parry")
    assert card.text.startswith("Magda parries Orc"), answer
    assert "31 vs 50" in card.text
    assert await state(game) == {"Magda": "12 · Advantage 1", "Orc": "12"}


async def test_fix_drops_an_extended_tests_difficulty_or_says_why_not(game):
    await game.rules("lawhammer")
    await game.anna.do("extended start", 10, skill="45 easy")
    card = await game.anna.do("extended roll", "45 easy", dice=[61])
    assert card.text.startswith("1/10")
    answer = await game.anna.fill(card, "Fix", "45")
    # 61 fails unless it is reversed, and a total stops at 0.
    assert card.text.startswith("0/10") or (answer.private and "easy" in answer.text.lower())


async def test_a_player_and_a_gm_who_tap_one_attack_button_make_one_attack(game):
    turn = await begin(game)
    button = turn.id_of("⚔ Orc")
    await game.anna.press(turn, "⚔ Orc", dice=[41, 61])
    await later(game, 0.3)
    any_dice(game, 41)
    assert (await game.gm.press_late(turn, button)).is_refusal
    # +1 against −1: 7 + 2 − 4.
    assert await state(game) == {"Magda": "12 · Advantage 1", "Orc": "7"}


async def test_a_gms_second_tap_does_not_answer_for_the_player(game):
    await begin(game)
    turn = await game.gm.do("fight next")
    await later(game)
    await game.gm.press(turn, "⚔ Magda")
    card = offering(game, "Dodge")
    await later(game, 0.3)
    any_dice(game, 41)
    await game.gm.press(card, "Dodge")
    assert "Parry" in card.buttons and (await state(game))["Magda"] == "12"
    await later(game)
    await game.gm.press(card, "Dodge", dice=[91, 12])
    assert card.text.startswith("Magda dodges Orc")


async def chase(game, goal):
    return await game.gm.do("party", "stealth", goal=goal)


async def run(person, card, die):
    await later(person.game)
    await person.press(card, "Roll", dice=[die])


async def test_a_runner_is_not_first_until_the_rest_have_rolled_as_often(sneaks):
    card = await chase(sneaks, 4)
    for die in (21, 21):
        await run(sneaks.anna, card, die)
    assert "4/4" in row(card.text, "Magda") and "place 1" not in row(card.text, "Magda")
    await run(sneaks.bert, card, 12)
    for die in (91, 91):
        await run(sneaks.cora, card, die)
    assert "place 1" in row(card.text, "Otto") and "place 2" in row(card.text, "Magda")


async def test_rolling_more_often_is_no_lead(sneaks):
    card = await chase(sneaks, 10)
    for die in (21, 21):
        await run(sneaks.anna, card, die)
    await run(sneaks.bert, card, 21)
    await run(sneaks.cora, card, 51)
    # After one roll each, Magda has 2, Otto 3 and Liesl 1.
    assert "leads" in row(card.text, "Otto") and "leads" not in row(card.text, "Magda")


async def test_a_quarry_has_a_head_start(sneaks):
    card = await chase(sneaks, 10)
    form = await sneaks.gm.press(card, "Roll")
    any_dice(sneaks, 31)
    answer = await form.send("Thief 45 start 3")
    assert not answer.is_refusal, answer
    # 31 against 45 is +1.
    assert "4/10" in row(card.text, "Thief")


async def test_a_chase_has_any_number_of_quarries(sneaks):
    card = await chase(sneaks, 10)
    any_dice(sneaks, 31)
    for typed in ("Thief 45", "Fence 65 start 2", "Urchin 55"):
        await later(sneaks)
        await sneaks.gm.fill(card, "Add a runner", typed)
    for name, total in [("Thief", "1/10"), ("Fence", "5/10"), ("Urchin", "2/10")]:
        assert total in row(card.text, name)
