"""A shot under LAWhammer whose penalties outweigh its Successes."""


async def test_it_misses_as_a_hard_test_does_and_fortune_can_save_it(game):
    await game.rules("lawhammer")
    await game.anna.plays("Magda", "Ranged (Bow) 70, Fortune 2", ("Bow", "+8"), group="Bow")
    await game.bert.plays("Otto", "T 30, W 12, AP 0")
    card = await game.anna.do("attack", "Otto", modifiers="hard cover, extreme, moved", dice=[69])
    assert card.text.startswith("Magda misses Otto")
    assert "6 Successes, needed 7" in card.text and "Damage" not in card.text
    assert "needed 3 Hard Cover + 3 Extreme Range + 1 Moved" in await game.anna.details(card)
    await game.anna.press(await game.anna.press(card, "Amend"), "+1")
    assert card.text.startswith("Magda hits Otto") and "5 Wounds" in card.text
