"""Words such as `+20` with no target of their own apply to the one that is already known."""

import pytest


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Cool 40, Climb 45")
    await game.bert.plays("Brother Otto", "Cool 50, Climb 30")
    return game


@pytest.mark.parametrize(
    ("first", "words", "shown"),
    [
        ("cool", "+20", "Cool · 🎲 55 vs 60"),
        ("cool adv", "hard", "Cool · 🎲 55 vs 20"),
        ("Rope 45", "-10 # wet", "Rope · 🎲 55 vs 35"),
        ("45", "adv 2", "🎲 55 vs 65"),
    ],
)
async def test_in_fix(table, first, words, shown):
    card = await table.anna.do("test", first, dice=[55])
    assert shown in (await table.anna.fill(card, "Fix", words)).text


async def test_in_oppose(table):
    card = await table.anna.do("opposed", "cool", player=table.bert)
    assert "🎲 22 vs 70" in (await table.bert.fill(card, "Oppose", "+20", dice=[11, 22])).text


async def test_a_secret_challenge_does_not_give_its_skill_away(table):
    await table.anna.do("opposed", "cool", player=table.bert, secret=True)
    assert (await table.bert.fill(table.last(), "Oppose", "+20")).refuses("target is missing")


async def test_in_join(table):
    await table.rules("lawhammer")
    await table.anna.do("assist", "climb")
    assert "Brother Otto · 50" in (await table.bert.fill(table.last(), "Join", "adv")).text


async def test_in_an_extended_roll(table):
    await table.anna.do("extended start", 20, skill="climb hard")
    assert "🎲 10 vs 35" in (await table.anna.do("extended roll", "adv", dice=[10])).text
    assert "🎲 10 vs 70" in (await table.bert.do("extended roll", "easy", dice=[10])).text
    assert (await table.cora.do("extended roll", "+20")).refuses("not known")


async def test_a_command_with_no_target_is_still_refused(table):
    assert (await table.anna.do("test", "+20")).refuses("target is missing")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Average (+20) Cool Test", "Cool · 🎲 10 vs 60"),
        ("Very Hard (−30) Climb test", "Climb · 🎲 10 vs 15"),
        ("Hard 45", "🎲 10 vs 25"),
        ("adv 45 +10", "🎲 10 vs 65"),
        ("55 Dodge", "Dodge · 🎲 10 vs 55"),
        ("55 Melee (Basic) +10", "Melee (Basic) · 🎲 10 vs 65"),
    ],
)
async def test_a_test_as_the_book_words_it_or_in_another_order(table, typed, shown):
    assert shown in (await table.anna.do("test", typed, dice=[10])).text


@pytest.mark.parametrize("typed", ["45 s", "45 test"])
async def test_any_other_word_after_the_number_is_refused_with_no_wild_guess(table, typed):
    refused = await table.anna.do("test", typed)
    assert refused.refuses("is not a word") and "Did you mean" not in refused.text
