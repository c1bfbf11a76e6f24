import pytest

from tests.game import Game


@pytest.fixture
async def unseated(tmp_path):
    game = Game(f"sqlite:///{tmp_path}/game.db")
    yield game
    for bot in game.bots:
        await bot.desk.close()


@pytest.fixture
def simcord_bot(unseated):
    return unseated.new_bot()


@pytest.fixture
async def game(unseated, simcord_env):
    unseated.sit_down(simcord_env)
    await simcord_env.settle()
    return unseated
