import re

import pytest


async def tap(person, card, *dice):
    """A press that is meant, some time after the last."""
    await person.game.env.advance_time(5)
    return await person.press(card, "Roll", dice=dice)


async def asks(person, card):
    return (await tap(person, card)).field["placeholder"] == "45, or climb"


async def test_one_tap_a_roll_until_it_is_complete(game):
    anna, bert = game.anna, game.bert
    first = await anna.do("extended start", 10, name="Lock", skill="45")
    assert first.text.startswith("0/10 ▱▱▱▱▱▱▱▱▱▱ Ongoing")
    card, totals = first, []
    for person, die in [(anna, 42), (bert, 91), (anna, 41), (anna, 31), (bert, 40)]:
        card = await tap(person, card, die)
        totals.append(card.text.split()[0])
    assert totals == ["4/10", "0/10", "4/10", "7/10", "11/10"]
    assert card.text.startswith("11/10 ▰▰▰▰▰▰▰▰▰▰ Complete") and "Roll" not in card.buttons
    assert first.text.startswith("11/10") and first.buttons == []
    assert (await anna.do("extended roll", "45")).refuses("no open extended test", "complete")


async def test_roll_asks_once_for_a_target_and_then_remembers(game):
    card = await game.gm.do("extended start", 20)
    assert (await game.anna.do("extended roll")).refuses("`skill`")
    card = await game.anna.fill(card, "Roll", "45 adv", dice=[61])
    assert (await tap(game.anna, card, 52)).text.startswith("11/20")
    assert "vs 65" in (await game.anna.do("extended roll", dice=[12])).text


async def test_each_person_rolls_their_own_value_of_the_tests_skill(game):
    await game.bert.plays("Otto", "Climb 61")
    card = await game.anna.do("extended start", 30, skill="Climb 45 adv")
    assert "vs 65" in (await game.anna.press(card, "Roll", dice=[12])).text
    assert "vs 81" in (await game.bert.press(card, "Roll", dice=[12])).text


async def test_a_double_tap_rolls_once_and_a_second_person_still_counts(game):
    card = await game.anna.do("extended start", 20, skill="45")
    roll = card.id_of("Roll")
    await game.anna.press(card, "Roll", dice=[42])
    assert (await game.anna.press_late(card, roll)).refuses("double tap")
    assert (await game.bert.press_late(card, roll, dice=[31])).text.startswith("7/20")
    await game.env.advance_time(5)
    assert (await game.anna.press_late(card, roll, dice=[12])).text.startswith("8/20")


async def test_the_second_of_two_at_the_goal_is_told(game):
    await game.anna.do("extended start", 5, skill="45")
    card = await game.anna.do("extended roll", dice=[42])
    assert "Complete" in (await game.anna.press(card, "Roll", dice=[12])).text
    assert (await game.bert.press(card, "Roll")).refuses("already complete")


async def test_several_tests_are_told_apart_by_name(game):
    assert (await game.anna.do("extended roll", "45")).refuses("no open extended test")
    for name in ("Lock", "Long rope"):
        await game.anna.do("extended start", 10, name=name)
    assert (await game.anna.do("extended start", 5, name="LOCK")).refuses("already open")
    assert (await game.anna.do("extended roll", "45")).refuses("Lock", "Long rope")
    assert (await game.anna.do("extended roll", "45", name="lo")).refuses("could be")
    assert (await game.anna.do("extended roll", "45", name="door")).refuses("door")
    await game.anna.do("extended roll", "45", name="long", dice=[42])
    overview = (await game.bert.do("extended show")).text.splitlines()
    assert overview[0].startswith("0/10") and overview[1].startswith("4/10")
    assert list(await game.bert.hints("extended roll", "name", "ro")) == ["Long rope"]


async def test_undo_strikes_the_roll_out_and_reopens_the_test(game):
    test = await game.anna.do("extended start", 5, skill="45")
    assert (await game.anna.do("extended undo")).refuses("no roll")
    await game.bert.do("extended roll", dice=[31])
    last = await game.bert.do("extended roll", dice=[42])
    assert (await game.bert.do("extended undo")).refuses("started")
    assert (await game.anna.do("extended undo")).text.startswith("3/5")
    assert "~~Bert · 🎲 42 vs 45~~" in last.text and last.buttons == ["Roll"]
    assert test.text.startswith("3/5 ▰▰▰▰▰▰▱▱▱▱ Ongoing")
    assert (await game.anna.do("extended undo")).text.startswith("0/5")


async def test_undo_does_not_guess_between_an_open_test_and_one_just_finished(game):
    for name in ("Lock", "Rope"):
        await game.anna.do("extended start", 3, name=name)
    await game.anna.do("extended roll", "45", name="Rope", dice=[12])
    await game.anna.do("extended roll", "45", name="Lock", dice=[42])
    assert (await game.anna.do("extended undo")).refuses("Lock", "Rope")


async def test_giving_up_can_be_undone(game):
    test = await game.anna.do("extended start", 10, skill="45")
    roll = await game.anna.press(test, "Roll", dice=[42])
    button = roll.id_of("Roll")
    assert (await game.bert.do("extended end")).refuses("started")
    assert (await game.anna.do("extended end")).text.startswith("4/10 ▰▰▰▰▱▱▱▱▱▱ Abandoned")
    assert (await game.bert.press_late(roll, button)).refuses("abandoned")
    assert (await game.anna.do("extended undo")).text.startswith("4/10 ▰▰▰▰▱▱▱▱▱▱ Ongoing")


async def test_a_limit_of_rolls(game):
    await game.anna.do("extended start", 10, skill="45", limit=2)
    await game.anna.do("extended roll", dice=[42])
    assert "Failed" in (await game.anna.do("extended roll", dice=[42])).text.splitlines()[0]


@pytest.mark.parametrize("options", [{"goal": 0}, {"goal": 10_001}, {"goal": 5, "limit": 0}])
async def test_a_goal_and_a_limit_have_bounds(game, options):
    assert (await game.anna.do("extended start", **options)).refuses("1 to 10000")


async def test_an_edited_roll_counts_once(game):
    await game.rules("wfrp4e")
    test = await game.anna.do("extended start", 10)
    await game.anna.do("extended roll", "54", dice=[35])
    card = await game.anna.do("extended roll", "54", dice=[31])
    totals = [card.text[:4]]
    for _ in range(2):
        await game.anna.fill(card, "Fix", "45")
        totals.append(card.text[:4])
    assert totals == ["4/10", "3/10", "3/10"] and test.text.startswith("3/10")
    assert "vs 45" in (await game.anna.press(card, "Roll", dice=[12])).text


async def test_only_a_gm_alters_an_earlier_roll_and_later_totals_follow(game):
    test = await game.anna.do("extended start", 8, skill="45")
    first = await game.anna.press(test, "Roll", dice=[91])
    second = await game.bert.press(first, "Roll", dice=[42])
    third = await tap(game.bert, second, 61)
    assert (await game.anna.press(first, "Fortune reroll")).refuses("only a GM")
    await game.gm.press(first, "Fortune reroll", dice=[41])
    assert [card.text[:3] for card in (first, second, third, test)] == ["4/8", "8/8", "8/8", "8/8"]
    assert "not counted" in third.text
    for listing in ("extended show", "log"):
        assert (await game.gm.do(listing)).text.count("not counted") == 1
    undone = await game.gm.do("extended undo")
    assert "~~" in third.text and "~~" not in undone.text and "roll undone" in undone.text


async def test_a_total_that_rests_on_hand_dice_says_so(game):
    test = await game.gm.do("extended start", 20, skill="45")
    await game.gm.do("extended roll", "45 rolled 42")
    assert "by hand" in (await game.gm.do("extended roll", dice=[12])).text
    assert "by hand" in test.text


@pytest.mark.parametrize("forum", [False, True])
async def test_a_thread_has_its_channels_rules_and_its_own_tests(game, forum):
    channel = game.server.create_forum_channel("scenes") if forum else game.channel
    inside = await game.thread(channel)
    await game.gm.at(inside).do("rules set", "wfrp4e", scope="channel")
    await game.anna.do("extended start", 10)
    anna = game.anna.at(await game.thread(channel))
    assert (await anna.do("extended roll", "45")).refuses("no open extended test")
    await anna.do("extended start", 10)
    assert "+3 SL" in (await anna.do("extended roll", "45", dice=[12])).text


async def test_a_long_test_is_shortened_with_an_exact_total(game):
    await game.anna.do("extended start", 1000, skill="45")
    for _ in range(300):
        await game.anna.do("extended roll", dice=[21])
    card = await game.anna.do("extended show")
    assert card.text.startswith("600/1000") and "290 earlier rolls" in card.text


async def test_a_slow_game_keeps_the_rules_that_each_test_began_with(game):
    roll = await game.anna.do("test", "45", dice=[90])
    challenge = await game.anna.do("opposed", "69")
    extended = await game.anna.do("extended start", 10, skill="45")
    await game.anna.do("assist", "45", others="30")
    assist = game.last()
    await game.rules("wfrp4e")
    await game.restart()
    await game.env.advance_time(2 * 24 * 3600)
    await game.anna.press(roll, "Fortune reroll", dice=[12])
    await game.bert.fill(challenge, "Oppose", "54", dice=[52, 17])
    await game.bert.react(assist)
    await game.anna.press(assist, "Roll", dice=[42, 7])
    assert roll.text.startswith("Success · 1 Success")
    assert challenge.text.startswith("Anna wins by 4 Successes")
    assert assist.text.startswith("Success · 5 Successes")
    assert (await game.bert.press(extended, "Roll", dice=[42])).text.startswith("4/10")


async def test_the_tests_difficulty_holds_for_anyone_who_states_none(game):
    await game.rules("wfrp4e")
    card = await game.gm.do("extended start", 20, skill="climb very hard")
    assert "vs 15" in (await game.bert.fill(card, "Roll", "45", dice=[12])).text
    assert "vs 25" in (await game.bert.do("extended roll", "45 hard", dice=[12])).text


async def test_dice_by_hand_are_counted_against_the_target_with_the_tests_difficulty(game):
    await game.rules("wfrp4e", exploding_criticals="on")
    await game.gm.do("extended start", 20, skill="climb easy")
    # 33 is a Critical only at 25 + 40, where it scores 3, and its bonus die 2 more.
    assert (await game.gm.do("extended roll", "25 rolled 33 27")).text.startswith("5/20")


async def test_a_double_tap_is_one_roll_whichever_card_it_lands_on(game):
    test = await game.anna.do("extended start", 20, skill="45")
    roll = await game.anna.press(test, "Roll", dice=[42])
    await game.env.advance_time(0.3)
    for card in (test, roll):
        assert (await game.anna.press(card, "Roll")).refuses("double tap")
    await game.env.advance_time(1.2)
    assert (await game.anna.press(roll, "Roll", dice=[12])).text.startswith("5/20")


async def test_fortune_that_finishes_a_test_moves_no_button(game):
    await game.anna.do("extended start", 4, skill="45")
    card = await game.anna.do("extended roll", dice=[91])
    before = [one["label"] for one in card.controls]
    await game.anna.press(card, "Fortune reroll", dice=[42])
    assert "Complete" in card.text and "Roll" not in card.buttons
    assert [one["label"] for one in card.controls][:2] == before[:2] == ["Roll", "Fortune reroll"]


@pytest.mark.parametrize("typed", ["142", "Lore 142"])
async def test_undo_forgets_what_was_rolled(game, typed):
    test = await game.gm.do("extended start", 90, skill="Lore")
    await game.anna.do("extended roll", typed, dice=[12])
    await game.gm.do("extended undo")
    assert await asks(game.anna, test)
    await game.anna.do("extended roll", "42", dice=[12])
    await game.anna.do("extended roll", typed, dice=[12])
    await game.gm.do("extended undo")
    assert "vs 42" in (await tap(game.anna, test, 12)).text


async def test_a_number_stays_with_the_character_that_it_was_typed_for(game):
    await game.anna.plays("Magda", "Climb 50")
    test = await game.anna.do("extended start", 90, skill="Pick Lock 92")
    assert "vs 92" in (await tap(game.anna, test, 12)).text
    await game.anna.plays("Ilse", "Climb 30")
    await game.anna.do("char use", "Ilse")
    assert await asks(game.anna, test)
    await game.anna.do("extended roll", "climb", character="Magda", dice=[12])
    assert "Magda · Climb · 🎲 12 vs 50" in (await tap(game.anna, test, 12)).text
    await game.anna.press(await game.anna.do("char delete", "Magda"), "Delete")
    assert await asks(game.anna, test)


async def test_someone_elses_skill_is_asked_for(game):
    await game.cora.plays("Ilse", "Climb 30")
    test = await game.anna.do("extended start", 90, skill="Pick Lock 92")
    assert await asks(game.bert, test) and await asks(game.cora, test)


async def test_a_tap_finds_a_roll_from_long_ago(game):
    test = await game.gm.do("extended start", 90)
    await game.anna.do("extended roll", "47", dice=[12])
    for _ in range(8):
        await game.bert.do("extended roll", "30", dice=[12])
    assert "vs 47" in (await tap(game.anna, test, 12)).text


@pytest.mark.parametrize("skill", ["Assassin stealth 67", "Assassin 67"])
async def test_an_npcs_number_is_never_public_nor_a_players(game, skill):
    await game.rules("wfrp4e")
    await game.gm.plays("Assassin", "WS 50", npc=True)
    receipt = await game.gm.do("extended start", 20, skill=skill)
    test = game.last()
    assert receipt.private and "67" in receipt.text and await asks(game.anna, test)
    await tap(game.gm, test, 31)
    assert test.text.startswith("3/20") and "Assassin" in game.last().text
    await game.anna.do("extended show")
    await game.anna.do("extended start", 5)
    await game.anna.do("extended show")
    for card in (*game.public(), await game.anna.do("log")):
        assert not re.search(r"\b(67|31)\b", card.text)


async def test_undo_asks_when_the_last_thing_done_was_an_end(game):
    for name in ("Lock", "Rope"):
        await game.anna.do("extended start", 10, name=name)
    await game.anna.do("extended roll", "45", name="Rope", dice=[12])
    await game.anna.do("extended end", "Lock")
    assert (await game.anna.do("extended undo")).refuses("Lock", "Rope")
    await game.anna.do("extended roll", "45", dice=[32])
    assert (await game.anna.do("extended undo")).text.startswith("1/10")
    assert (await game.anna.do("extended undo")).refuses("Lock", "Rope")


async def test_no_card_offers_to_go_on_with_an_abandoned_test(game):
    await game.anna.do("extended start", 5, skill="45")
    first = await game.anna.do("extended roll", dice=[12])
    last = await game.anna.do("extended roll", dice=[32])
    shown, plus_one = await game.anna.do("extended show"), last.id_of("+1")
    ended = await game.anna.do("extended end")
    assert "As of" in shown.text and "after this roll" in first.text and "Abandoned" in last.text
    assert shown.buttons == last.buttons == ended.buttons == []
    assert (await game.anna.press_late(last, plus_one)).is_refusal
    assert (await game.gm.press(first, "+1")).refuses("abandoned")
    await game.anna.do("extended undo")
    await game.anna.press(last, "+1")
    assert ended.text.startswith("5/5") and "Complete" in ended.text


async def test_hints_and_fix_keep_the_tests_difficulty(game):
    await game.rules("wfrp4e")
    await game.gm.do("extended start", 20, name="Wall", skill="climb hard")
    assert "25 (45 − 20" in (await game.anna.hints("extended roll", "skill", "45"))["45"]
    assert "25 (45 − 20" in (await game.anna.hints("assist", "skill", "45", extended="Wall"))["45"]
    card = await game.anna.do("extended roll", "45", dice=[12])
    await game.anna.fill(card, "Fix", "55")
    assert "12 vs 35" in card.text


async def test_a_refusal_says_that_the_test_keeps_its_rules(game):
    await game.anna.do("extended start", 20)
    await game.rules("wfrp4e")
    assert (await game.anna.do("extended roll", "45 +20")).refuses("keeps its own")


async def test_a_gm_who_rolls_for_a_player_is_named(game):
    await game.bert.plays("Otto", "Climb 40")
    await game.gm.do("extended start", 20)
    assert "rolled by Gil" in (await game.gm.do("extended roll", "Otto climb", dice=[12])).text


async def test_starting_suggests_a_skill_that_the_starter_lacks(game):
    assert "climb" in (await game.gm.hints("extended start", "skill", "climb")).values()
