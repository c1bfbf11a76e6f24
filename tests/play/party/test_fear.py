"""Fear and Terror in a fight: what counts, who causes it, and when it ends."""

import pytest

from tests.play.fighting import FIGHTER, begin
from tests.play.watching import (
    any_dice,
    delete_channel,
    end_fight,
    later,
    offering,
    row,
    sheet,
    working,
)


async def is_hindered(game, foe):
    return "Fear" in await working(game.anna, await game.anna.do("attack", foe, dice=[91, 12]))


@pytest.mark.parametrize("threat", ["fear 1", "terror 1"])
async def test_advantage_counts(game, threat):
    await begin(game)
    await game.gm.do("fight set", "Magda", advantage=4)
    card = await game.gm.do("party", threat)
    await game.anna.press(card, "Roll", dice=[52])
    assert "52 vs 70" in await working(game.anna, card)
    assert "Broken" not in await sheet(game.anna)


async def test_advantage_counts_at_the_rounds_end_too(game):
    await begin(game)
    await game.anna.press(await game.gm.do("party", "fear 2"), "Roll", dice=[91])
    await game.gm.do("fight set", "Magda", advantage=4)
    for _ in range(2):
        await game.gm.do("fight next")
    card = offering(game, "Fear")
    await game.anna.press(card, "Fear", dice=[52])
    assert "52 vs 70" in await working(game.anna, card) and "Fear" not in await sheet(game.anna)


@pytest.mark.parametrize("threat", ["fear 2", "terror 2"])
async def test_among_several_kinds_of_foe_the_source_is_asked_for(game, threat):
    await game.gm.plays("Rat", f"{FIGHTER}, I 10, Weapon +1", npc=True)
    await begin(game, who="Magda, Orc, Rat x2")
    question = await game.gm.do("party", threat)
    assert question.private and [one for one in question.buttons if one != "Cancel"] in (
        ["Orc", "Rat"],
        ["Rat", "Orc"],
    )
    assert not any("Roll" in card.buttons for card in game.public())
    await game.gm.press(question, "Rat")
    # +0 passes Terror's test, and is no progress against Fear.
    await game.anna.press(offering(game, "Roll"), "Roll", dice=[30])
    assert await is_hindered(game, "Rat 2") and not await is_hindered(game, "Orc")


async def test_a_call_that_waits_ends_with_its_fight(game):
    await begin(game)
    card = await game.gm.do("party", "fear 2")
    button = card.id_of("Roll")
    await end_fight(game.gm)
    assert "Roll" not in card.buttons
    assert "Waiting for you" not in (await game.anna.do("log")).text
    any_dice(game, 91)
    assert (await game.anna.press_late(card, button)).is_refusal
    assert "Fear" not in await sheet(game.anna)


async def test_fear_ends_with_its_fights_channel(game):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10")
    await begin(game, who="Magda, Otto, Orc")
    await game.anna.press(await game.gm.do("party", "fear 2"), "Roll", dice=[91])
    anna = game.anna.at(game.server.create_text_channel("inn"))
    assert "Fear" in await sheet(anna)
    await delete_channel(game, game.channel)
    assert "Fear" not in await sheet(anna)


async def test_passing_a_second_fear_does_not_claim_to_end_the_first(game):
    await begin(game)
    await game.anna.press(await game.gm.do("party", "fear 7"), "Roll", dice=[91])
    card = await game.gm.do("party", "fear 1")
    await later(game)
    await game.anna.press(card, "Roll", dice=[12])
    # She keeps the Fear with more levels to go, so the card must name it or claim nothing.
    assert await is_hindered(game, "Orc")
    assert "overcome" not in card.text or "7" in row(card.text, "Magda"), card


async def test_a_call_in_a_fight_is_scored_by_the_fights_rules(game):
    await begin(game, "wfrp4e")
    await game.rules("lawhammer")
    card = await game.gm.do("party", "fear 2")
    # 12 against 30 is +2 by the book, and would be 1 Success under LAWhammer.
    await game.anna.press(card, "Roll", dice=[12])
    assert "Fear" not in await sheet(game.anna) and "overcome" in row(card.text, "Magda")
