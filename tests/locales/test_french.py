"""A French table, typing as its books are written."""

import pytest

from rules.combat.weapon_groups import group_of


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e", language="fr")
    await game.anna.do("char set", "Élodie", stats="CC 45, CT 38, F 35, I 33, Calme 41, Esquive 52")
    return game


@pytest.mark.parametrize(
    ("name", "spoken", "group"),
    [
        ("Arc", "fr", "Bow"),
        ("arc de chasse", "fr", "Bow"),
        ("Epee", "fr", "Basic"),
        ("Baton", "fr", "Polearm"),
        ("Épée bâtarde de Gunther", "fr", "Two-Handed"),
        ("Grande hache", "en", "Two-Handed"),
        ("Hache de lancer", "fr", "Throwing"),
        ("Lance de cavalerie", "fr", "Cavalry"),
        ("Lance-pierre", "fr", "Sling"),
        ("Kriegshammer", "de", "Two-Handed"),
        ("Topór dwuręczny", "pl", "Two-Handed"),
        ("Throwing Axe", "fr", "Throwing"),
        ("Lance", "en", "Cavalry"),
        ("Lance", "fr", None),
        ("Arc", "en", None),
    ],
)
def test_a_weapons_name_gives_its_group_unless_it_could_be_two(name, spoken, group):
    found = group_of(name, (), languages=("en", spoken))
    assert (found and found[0]) == group


async def test_a_bow_is_shot(table):
    armed = await table.anna.do("char weapon", "Arc", damage="BF+3")
    assert "Arc BF+3 · Arc" in armed.text


@pytest.mark.parametrize(
    ("typed", "skill", "target"),
    [
        ("Test de Calme Accessible (+20)", "Calme", 61),
        ("Test d’Esquive", "Esquive", 52),
        ("jet d'esquive difficile", "Esquive", 32),
        ("Test de Perception", "Perception", 33),
    ],
)
async def test_a_test_as_the_book_writes_it(table, typed, skill, target):
    card = await table.anna.do("test", typed, dice=[12])
    assert f"· {skill}" in card.text
    assert f"contre {target}" in card.text


async def test_leaving_the_campaign(table):
    assert not (await table.anna.do("char use", "aucun")).is_refusal
    assert (await table.anna.do("test", "esquive")).is_refusal


async def test_a_character_comes_before_the_word_for_none(table):
    await table.anna.do("char set", "Aucun", stats="Esquive 20")
    assert "Aucun" in (await table.anna.do("char use", "aucun")).text


async def test_a_language_is_chosen_by_its_own_name(game):
    assert "language: fr" in (await game.gm.do("rules variant", "language", value="francais")).text


async def test_the_odds_space_each_colon(table):
    assert "+4\u00a0:\u00a09,00" in (await table.anna.do("odds", "45")).text
