"""A player's character is in one running fight, so that two rounds' ends never bleed them."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.play.fighting import FIGHTER, begin, state
from tests.play.watching import asks, later, sheet, tracker

# Its first line gives the ids of its people and places.
THREE_FIGHTS = Path(__file__).with_name("three_fights.sql")


@pytest.fixture
async def inn(game):
    """Magda, Otto and the Orc fight at the table. This is the GM, in a second fight with an Orc."""
    await game.bert.plays("Otto", f"{FIGHTER}, I 35")
    await begin(game, who="Magda, Otto, Orc")
    gm = game.gm.at(game.server.create_text_channel("inn"))
    await gm.do("fight start")
    assert not (await gm.do("fight add", "Orc")).private
    return gm


async def move(gm, who):
    question = await gm.do("fight add", who)
    if question.private:
        await gm.press(question, "Move them here")


async def test_adding_someone_who_fights_elsewhere_asks_first(game, inn):
    before = [await tracker(gm) for gm in (game.gm, inn)]
    question = await inn.do("fight add", "Magda, Orc")
    assert asks(question, "Move them here") and "Magda" in question.text
    await inn.press(question, "Cancel")
    assert [await tracker(gm) for gm in (game.gm, inn)] == before


async def test_moving_takes_them_out_of_the_first_fight_with_their_wounds(game, inn):
    await game.anna.do("char adjust", "-3")
    await move(inn, "Magda")
    assert [*await state(game)] == ["Otto", "Orc"] and "▶️ Otto" in await tracker(game.gm)
    assert "Magda · 9/12" in await tracker(inn)
    await move(game.gm, "Magda")
    assert (await state(game))["Magda"] == "9" and "Magda" not in await tracker(inn)


async def test_only_one_fights_rounds_bleed_them(game, inn):
    await game.anna.do("condition", "bleeding")
    await move(inn, "party")
    for gm in [game.gm, inn] * 3:
        await gm.do("fight next")
    assert "Round 2" in await tracker(inn) and "Wounds 11/12" in await sheet(game.anna)


async def test_undo_ends_no_round_and_puts_nobody_in_two_fights(game, inn):
    await game.gm.do("fight set", "Magda", initiative=1)
    for _ in range(2):
        await game.gm.do("fight next")
    await game.gm.do("condition", "prone", who="Orc")
    await move(inn, "Magda")
    await inn.do("condition", "unconscious", who="Magda")
    before = await rounds(game.gm, inn)
    await game.gm.do("fight undo")
    assert all(now <= was for now, was in zip(await rounds(game.gm, inn), before, strict=True))
    assert "Magda" not in await tracker(game.gm) or "Magda" not in await tracker(inn)


async def rounds(*gms):
    return [int(re.search(r"Round (\d+)", await tracker(gm))[1]) for gm in gms]


async def test_at_the_upgrade_someone_stays_in_the_fight_that_was_played_last(game, tmp_path):
    """Release 2.0.0 had Magda at the table, the inn and the road. The inn saw the last blow."""
    inn, road = map(game.server.create_text_channel, ("inn", "road"))
    header, dump = THREE_FIGHTS.read_text(encoding="utf-8").split("\n", 1)
    seats = vars(game) | {"inn": inn, "road": road}
    ids = {str(id): str(seats[name].id) for name, id in json.loads(header[2:]).items()}
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(re.sub(r"\d+", lambda id: ids.get(id[0], id[0]), dump))
    await later(game, 3600)
    game.database_url = f"sqlite:///{tmp_path}/old.db"
    await game.restart()

    async def holding():
        places = {"table": game.channel, "inn": inn, "road": road}
        shown = {name: await tracker(game.gm.at(place)) for name, place in places.items()}
        assert all("Orc" in text for text in shown.values())
        return [name for name, text in shown.items() if "Magda · 7/12" in text]

    assert await holding() == ["inn"]
    await move(game.gm.at(road), "Magda")
    assert await holding() == ["road"]
