import pytest


@pytest.fixture
async def brawl(game):
    """A high-roll fight in the order Magda, Goblin 1, Goblin 2, Otto. `tracker` is its card."""
    await game.rules("high-roll")
    magda = "WS 50, S 38, T 34, I 40, Dodge 40, W 12, Fortune 2, AP 0"
    await game.anna.plays("Magda", magda, ("Sword", "SB+4"))
    await game.bert.plays("Otto", "WS 40, S 42, T 41, I 20, Dodge 45, W 14, AP 0", ("Axe", "SB+5"))
    await game.gm.plays("Goblin", "WS 30, T 28, I 30, Dodge 35, W 9, AP 0, Weapon +7", npc=True)
    await game.gm.do("fight start")
    game.tracker = game.follow_tracker()
    await game.gm.do("fight add", "Otto, Goblin x2, Magda")
    return game
