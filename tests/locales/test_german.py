"""What a German table types, through the real bot."""

import pytest

BLOCK = """B KG BF ST WI I GW GS IN WK CH LP
4 35 30 35 45 20 25 20 25 35 20 14
Fähigkeiten: Ausweichen 35"""


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e", language="de")
    return game


@pytest.mark.parametrize("name", ["Jürgen", "Jurgen", "Juergen", "JUERGEN WEISS"])
async def test_a_name_may_be_typed_without_its_umlauts(table, name):
    await table.anna.do("char set", "Jürgen Weiß", stats="Ausweichen 46")
    card = await table.gm.do("test", f"{name} Ausweichen", dice=[12])
    assert "Jürgen Weiß" in card.text and "46" in card.text and not card.is_refusal


async def test_a_name_as_typed_comes_before_one_with_umlauts(table):
    await table.anna.do("char set", "Müller", stats="Ausweichen 46")
    await table.bert.do("char set", "Mueller", stats="Ausweichen 31")
    assert "31" in (await table.gm.do("test", "Mueller Ausweichen", dice=[12])).text


async def test_movement_is_named_in_german_whatever_its_heading_was(table):
    form = await table.anna.do("char set", "Ork")
    assert "BEW 4" in (await form.send(BLOCK)).text
