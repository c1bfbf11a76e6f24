async def test_a_card_is_redrawn_after_an_outage_that_outlasts_every_try(game):
    await game.anna.do("extended start", goal=10, skill="45")
    card = await game.anna.do("extended roll", dice=[42])
    game.env.inject_error("PATCH", f"*/messages/{card.message.id}", status=503, times=6)
    await game.anna.do("extended undo")
    assert "~~" not in card.raw
    await game.env.advance_time(30)
    assert "~~" in card.raw
