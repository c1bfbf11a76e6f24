"""A GM's amendment reaches the ends of the rounds that have passed since."""

import pytest

from tests.play.fighting import begin, state


async def fix(game, card, whose, text, dice=()):
    copy = await game.gm.choose(await game.gm.press(card, "Amend"), whose)
    await game.gm.fill(copy, "Fix", text, dice=dice)


@pytest.mark.parametrize("bleeding", [False, True])
async def test_someone_who_was_unhurt_gets_the_test_that_is_now_due(game, bleeding):
    """The round's end had a card already if someone bled, and otherwise gets one now."""
    await begin(game, magda="Ranged (Blackpowder) 50, Ranged (Pistol) +8 (20) (Blackpowder)")
    if bleeding:
        await game.anna.do("condition", "bleeding")
    shot = await game.anna.do("attack", "Orc", weapon="Pistol", dice=[71])
    await game.gm.press(shot, "Cool", dice=[45])
    for _ in range(2):
        await game.gm.do("fight next")
    await fix(game, shot, "Orc", "Cool 10")
    (ended,) = (card for card in game.public() if "End of round 1" in card.text)
    assert "Orc · Cool, to end Broken" in ended.text
    await game.gm.press(ended, "Cool", dice=[12])
    assert (await state(game))["Orc"] == "12 · Fatigued"


async def test_a_troll_that_is_now_hurt_regenerates(game):
    await begin(game, orc="Traits: Regenerate")
    blow = await game.anna.do("attack", "Orc", dice=[51, 41])
    for _ in range(2):
        await game.gm.do("fight next")
    # +3 against +1: 7 + 2, less 4, and then 3 come back.
    await fix(game, blow, "Magda", "Melee 80", dice=[3])
    assert (await state(game))["Orc"] == "10"


async def test_a_round_in_which_nothing_happened_is_not_in_the_log(game):
    await begin(game)
    for _ in range(2):
        await game.gm.do("fight next")
    assert "End of round" not in (await game.gm.do("log")).text
    assert "It is Orc's turn" in (await game.gm.do("fight undo")).text


async def test_the_last_of_a_round_who_is_not_felled_after_all_has_their_turn_back(game):
    await game.gm.plays("Wolf", "I 90, W 10", npc=True)
    await begin(game, orc="W 5", who="Wolf, Magda, Orc")
    for _ in range(2):
        await game.gm.do("fight next")
    blow = await game.anna.do("attack", "Orc", dice=[41, 61])
    assert "Round 2" in game.tracker.text
    await fix(game, blow, "Magda", "Melee 10")
    assert "Round 1" in game.tracker.text and "Orc's turn" in game.last().text
