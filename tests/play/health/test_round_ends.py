"""A round ends once, and only when its blows have landed."""

import pytest

from tests.play.fighting import begin, state
from tests.play.watching import Mentions, asks, later, offering, sheet, tracker


async def is_at(game, round, name):
    shown = await tracker(game.gm)
    assert f"Round {round}" in shown and f"▶️ {name}" in shown, shown
    return True


async def test_the_surprised_do_not_act_in_the_round_that_has_ended(game):
    await begin(game)
    await game.anna.do("condition", "bleeding")
    await game.gm.do("condition", "surprised", who="Orc")
    await game.gm.do("fight next")
    assert await is_at(game, 2, "Magda")
    await game.gm.do("fight next")
    assert await is_at(game, 2, "Orc")
    assert await state(game) == {"Magda": "11 · Bleeding", "Orc": "12"}


async def test_a_troll_that_rises_does_not_act_in_the_round_that_has_ended(game):
    await begin(game, orc="Traits: Regenerate")
    await game.anna.do("condition", "bleeding")
    await game.gm.do("fight set", "Orc", wounds="0")
    await game.gm.do("fight next", dice=[8])
    assert await is_at(game, 2, "Magda")
    await game.gm.do("fight next")
    assert await is_at(game, 2, "Orc")
    assert await state(game) == {"Magda": "11 · Bleeding", "Orc": "1 · Prone"}


async def test_someone_whose_timed_unconsciousness_ends_waits_for_the_next_round(game):
    await begin(game)
    await game.anna.do("condition", "bleeding")
    await game.gm.do("condition", "unconscious 1 round", who="Orc")
    await game.gm.do("fight next")
    assert await is_at(game, 2, "Magda")
    assert (await state(game))["Magda"] == "11 · Bleeding"


async def blow_waits(game):
    """On the last turn of round 1 the Orc attacks Magda, who bleeds and has not answered."""
    await begin(game)
    await game.anna.do("condition", "bleeding")
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await later(game)
    return blow


async def test_next_asks_while_a_defence_waits(game):
    blow = await blow_waits(game)
    question = await game.gm.do("fight next")
    assert asks(question, "End the turn anyway")
    await game.gm.press(question, "Cancel")
    assert await is_at(game, 1, "Orc") and (await state(game))["Magda"] == "12 · Bleeding"
    await game.anna.press(blow, "Parry", dice=[91, 12])
    await game.gm.do("fight next")
    assert await is_at(game, 2, "Magda")


async def test_the_next_button_asks_too(game):
    await begin(game)
    turn = await game.gm.do("fight next")
    button = turn.id_of("Next")
    await game.gm.do("attack", "Magda")
    await later(game)
    assert asks(await game.gm.press_late(turn, button), "End the turn anyway")
    assert await is_at(game, 1, "Orc")


async def test_the_turn_can_be_ended_anyway_and_only_once(game):
    await blow_waits(game)
    question = await game.gm.do("fight next")
    assert asks(question, "End the turn anyway")
    button = question.id_of("End the turn anyway")
    await game.gm.press(question, "End the turn anyway")
    assert await is_at(game, 2, "Magda") and (await state(game))["Magda"] == "11 · Bleeding"
    assert offering(game, "⚔ Orc").text.startswith("Magda's turn · round 2")
    await later(game)
    await game.gm.press_late(question, button)
    assert await is_at(game, 2, "Magda")


@pytest.mark.parametrize("death", ["bleeding", "critical wounds"])
async def test_a_player_is_told_that_their_character_has_died(game, death):
    await begin(game, magda="W 1, T 10")
    await game.gm.do("fight next")
    await game.anna.do("char adjust", "0")
    await game.gm.do("condition", f"{death} 2", who="Magda")
    await later(game, 3600)
    mentions = Mentions(game)
    # 20 is within 10 a stack. Or she is Unconscious after 1 round, with more Criticals than TB 1.
    await game.gm.do("fight next", dice=[20] if death == "bleeding" else [])
    assert "dead" in (await sheet(game.anna)).lower()
    assert mentions.pinged.count(game.anna.id) == 1


async def test_undoing_a_change_from_another_channel_takes_back_the_round_that_it_ended(game):
    await begin(game, magda="I 10")
    await game.anna.do("condition", "bleeding")
    await game.gm.do("fight next")
    elsewhere = game.anna.at(game.server.create_text_channel("side"))
    card = await elsewhere.do("condition", "unconscious")
    assert await is_at(game, 2, "Orc")
    await elsewhere.press(card, "Undo")
    assert await is_at(game, 1, "Magda")
    assert (await state(game))["Magda"] == "12 · Bleeding"


async def test_roll_the_rest_rolls_what_is_saved_before_it_asks_for_a_target(game):
    await game.rules("wfrp4e", initiative="fixed")
    await game.anna.plays("Magda", "I 40, T 30, W 12")
    await game.bert.plays("Otto", "I 30, T 30, W 12")
    await game.gm.do("fight add", "party")
    await game.gm.do("condition", "stunned", who="Magda, Otto")
    await game.gm.do("condition", "broken", who="Magda")
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    card = next(one for one in game.public() if "Roll the rest" in one.buttons)
    await game.gm.press(card, "Roll the rest", dice=[91, 92])
    assert card.text.count("still Stunned") == 2
    await game.env.advance_time(2)
    await game.gm.fill(card, "Roll the rest", "45", dice=[95])
    assert "still Broken" in card.text
