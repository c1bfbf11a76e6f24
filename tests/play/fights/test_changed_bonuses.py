"""Labels that move a Bonus or armour, and saves that move full Wounds."""

import pytest

from tests.play.fighting import amend, begin, state


@pytest.mark.parametrize(
    ("label", "who", "left"),
    [
        ("Mighty (s +10)", "Magda", 6),
        ("Weak (s -5)", "Magda", 8),
        ("Hardy (t +10)", "Orc", 8),
        ("Warded (ap +1) 3 rounds", "Orc", 8),
    ],
)
async def test_a_label_moves_damage_and_soak(game, label, who, left):
    await begin(game)
    await game.gm.do("condition", label, who=who)
    # With no label: 3 + 4 and a margin of 2, less 3 Toughness and 1 armour, leaves 7 of 12.
    card = await game.anna.do("attack", "Orc", dice=[35, 51])
    assert card.text.startswith("Magda hits Orc")
    assert (await state(game))["Orc"].startswith(f"{left}")


async def test_a_blow_keeps_its_figures_when_the_label_ends(game):
    await begin(game)
    await game.gm.do("condition", "Mighty (s +10)", who="Magda")
    card = await game.anna.do("attack", "Orc", dice=[35, 51])
    await game.gm.do("condition", "none", who="Magda")
    await amend(game.anna, card, "+1")
    assert "8 (SB+4) + 3 margin = 11" in await game.anna.details(card)


async def test_more_wounds_and_fortune_keep_what_was_spent(game):
    await game.anna.plays("Magda", "W 8/12, Fortune 1/2")
    await game.anna.plays("Magda", "W 14, Fortune 3")
    assert "Wounds 10/14 · Fortune 2/3" in (await game.anna.do("char show")).text
