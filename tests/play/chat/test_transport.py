"""Reactions and forms, as people's own devices send them."""

import pytest


async def assisted(game):
    await game.anna.do("assist", "45", others="40")
    return game.last()


@pytest.mark.parametrize("emoji", ["🤝🏻", "🤝🏽", "🤝🏿", "🤝\ufe0f", "🫱🏻\u200d🫲🏿"])
async def test_a_handshake_joins_in_any_skin_tone(game, emoji):
    card = await assisted(game)
    await game.bert.react(card, emoji)
    await game.cora.react(card, "👍🏽")
    assert "Bert" in card.text and "Cora" not in card.text
    await game.anna.press(card, "Roll", dice=[42, 12])
    assert "Bert" in card.text and "Cora" not in card.text


async def test_two_handshakes_count_once_and_until_both_are_gone(game):
    card = await assisted(game)
    await game.bert.react(card)
    await game.bert.react(card, "🤝🏽")
    assert card.text.count("Bert") == 1
    await game.bert.unreact(card)
    assert "Bert" in card.text
    await game.bert.actor.unreact(card.message, "🤝🏽")
    assert "Bert" not in card.text


async def test_a_forms_id_changes_with_its_text(game):
    card = await assisted(game)
    first, same = [await game.bert.press(card, "Join") for _ in range(2)]
    await same.send("38")
    changed = await game.bert.press(card, "Join")
    ids = [form.result.modal["custom_id"] for form in (first, same, changed)]
    assert (first.text, changed.text) == ("40", "38")
    assert ids[0] == ids[1] != ids[2]


async def test_what_is_forgotten_leaves_the_databases_files(game, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.glob("game.db*"))

    await game.anna.do("test", "45 # poisoned wine", dice=[42])
    await game.bert.do("test", "45 # honest ale", dice=[42])
    assert b"poisoned wine" in on_disk()
    await game.anna.press(await game.anna.do("data forget"), "Forget me")
    assert b"poisoned wine" not in on_disk() and b"honest ale" in on_disk()
