"""Nothing tells a player who is behind a false name."""

import pytest

from tests.play.fighting import FIGHTER


@pytest.fixture
async def masked(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", f"{FIGHTER}, I 40", ("Sword", "SB+4"))
    await game.gm.plays("Doppelganger", f"{FIGHTER}, I 30, Weapon +7", npc=True)
    return game


@pytest.mark.parametrize("numbers", ["hidden", "shown"])
@pytest.mark.parametrize("command", ["char show", "char export", "char delete", "char use"])
async def test_no_refusal_gives_the_true_name(masked, command, numbers):
    await masked.rules(npc_numbers=numbers)
    await masked.gm.do("fight add", "party, Doppelganger as Hans")
    refusal = await masked.anna.do(command, "Hans")
    assert refusal.is_refusal and "Doppelganger" not in refusal.text
    refusal = await masked.anna.do("char adjust", "-1", character="Hans")
    assert refusal.is_refusal and "Doppelganger" not in refusal.text


async def test_a_gm_joins_an_assisted_test_by_the_true_name(masked):
    await masked.gm.do("fight add", "party, Doppelganger as Hans")
    await masked.anna.do("assist", "dodge")
    card = masked.last()
    await masked.gm.fill(card, "Join", "Doppelganger pushes")
    assert "Hans" in card.text and "Doppelganger" not in card.text


async def test_a_true_name_that_the_table_knows_does_not_reach_the_disguise(masked):
    await masked.gm.do("test", "dodge", character="Doppelganger", dice=[50])
    await masked.gm.do("fight add", "party, Doppelganger x2 as Hans")
    assert (await masked.anna.do("attack", "Doppelganger")).refuses("not in this fight")
    joined = await masked.gm.do("fight add", "Doppelganger")
    assert "Joined the fight: Doppelganger\n" in joined.text + "\n"
    card = await masked.anna.do("attack", "Doppelganger", dice=[91, 21])
    assert "Hans" not in card.text


async def test_the_false_name_means_every_copy_that_goes_by_it(masked):
    await masked.gm.do("fight add", "Doppelganger as Hans x2, Doppelganger as Karl")
    card = await masked.gm.do("condition", "prone", who="Hans")
    assert "Hans 1" in card.text and "Hans 2" in card.text and "Karl" not in card.text
