import re

import pytest


def first_percentage(card):
    return re.search(r"[\d.]+%", card.text)[0]


@pytest.mark.parametrize(
    ("preset", "options", "chance"),
    [
        ("lawhammer", {"skill": "45"}, "45.00%"),
        ("lawhammer", {"skill": "120"}, "95.00%"),
        ("lawhammer", {"skill": "45/38 simple"}, "38.00%"),
        ("wfrp4e", {"skill": "0"}, "5.00%"),
        ("wfrp4e", {"skill": "45 need 3"}, "19.00%"),
        ("wfrp4e", {"skill": "45", "helpers": "2"}, "65.00%"),
        ("wfrp4e", {"skill": "45", "helpers": "38, 30 x2"}, "75.00%"),
        ("wfrp4e", {"skill": "69", "vs": "54"}, "63.91%"),
        ("high-roll", {"skill": "69", "vs": "54"}, "59.65%"),
    ],
)
async def test_the_first_percentage_is_the_chance_asked_for(game, preset, options, chance):
    await game.rules(preset)
    card = await game.anna.do("odds", **options)
    assert first_percentage(card) == chance
    assert card.file.startswith(b"\x89PNG") and chance in card.stored.attachments[0]["description"]


async def test_compare_sets_the_presets_beside_this_channels_mix(game):
    await game.rules("wfrp4e", opposed_ties="draw")
    text = (await game.anna.do("odds", "69", vs="54", compare=True)).text
    assert "WFRP4e with variants (here)" in text and "LAWhammer · Win" in text
    assert "High-roll · Win 59.65%" in text and "WFRP4e · Win 63.91%" in text
    assert "LAWhammer · those words" in (await game.anna.do("odds", "45+20", compare=True)).text


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ({"skill": "45+20"}, "65.00%"),
        ({"skill": "45 very hard"}, "15.00%"),
        ({"skill": "69", "vs": "34+20"}, "59.65%"),
    ],
)
async def test_compare_uses_the_presets_that_understand_the_words(game, options, chance):
    assert (await game.anna.do("odds", **options)).is_refusal
    card = await game.anna.do("odds", **options, compare=True)
    assert card.text.splitlines()[0].endswith(f"{chance} under High-roll")
    assert "LAWhammer (here) · those words have no meaning" in card.text and "WFRP4e ·" in card.text
    assert (await game.anna.do("odds", "juggling", compare=True)).refuses("juggling")


async def test_odds_cannot_be_secret_and_do_not_offer_to_be(game):
    assert (await game.anna.do("odds", "45 secret")).refuses("secret")
    assert "45 secret" not in await game.anna.hints("odds", "skill", "45 se")


async def test_an_npcs_odds_are_private_unless_its_numbers_are_shown(game):
    await game.gm.plays("Goblin", "Stealth 67", npc=True)
    questions = [
        {"skill": "Goblin stealth"},
        {"skill": "45", "vs": "Goblin stealth"},
        {"skill": "45", "helpers": "Goblin stealth"},
    ]
    for private in (True, False):
        for options in questions:
            card = await game.gm.do("odds", **options)
            assert "67" in card.text and card.private == private
        await game.rules(npc_numbers="shown")


async def test_how_long_an_extended_test_takes(game):
    await game.rules("wfrp4e", extended_fails="ignore", extended_zero="on")
    # Any success ends it, so the wait is geometric, at 50% a roll.
    text = (await game.anna.do("odds", "50", goal=1)).text
    assert "2.0 rolls on average" in text and "50th percentile 1 · 90th percentile 4" in text
    await game.rules("wfrp4e")
    assert "hardly ever" in (await game.anna.do("odds", "10", goal=50)).text


@pytest.mark.parametrize(
    "options",
    [
        {"skill": "45 x6"},
        {"skill": "200 sl+50", "compare": True},
        {"skill": "0 sl-50 need 50", "compare": True},
        {"skill": "45 simple", "compare": True},
        {"skill": "45", "vs": "40 x30"},
        {"skill": "45", "helpers": "20", "goal": 200, "compare": True},
        {"skill": "0", "goal": 200, "compare": True},
    ],
)
async def test_extremes_get_a_chart(game, options):
    assert (await game.anna.do("odds", **options)).file.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"vs": "40", "goal": 5}, "one thing"),
        ({"goal": 201}, "200"),
        ({"helpers": "30 x21"}, "20 helpers"),
    ],
)
async def test_odds_refusals(game, options, cause):
    assert (await game.anna.do("odds", "45", **options)).refuses(cause)


@pytest.mark.parametrize(
    ("command", "text"), [("roll", "2D10+4"), ("r", "2k10+4"), ("r", "2W10 + 4")]
)
async def test_plain_dice(game, command, text):
    card = await game.anna.do(command, text, dice=[3, 9])
    assert card.text.startswith("Total 16\n`2d10") and "3, 9" in card.text


async def test_again_rolls_the_same_dice_with_the_same_comment(game):
    card = await game.anna.do("roll", "4d6k3 x2 # stats", dice=[1, 2, 3, 4, 6, 6, 6, 1])
    assert re.findall(r"Total (\d+)", card.text) == ["9", "18"]
    second = await game.anna.press(card, "Again", dice=[2] * 8)
    assert re.findall(r"Total (\d+)", second.text) == ["6", "6"] and "stats" in second.text


async def test_a_big_roll_is_shortened_with_exact_totals_or_refused_by_name(game):
    card = await game.anna.do("roll", "30x33d1000000", dice=[1_000_000] * 990)
    assert card.text.count("Total 33000000") == 30
    for text in ("20x500d100", "9999999d999999999"):
        assert (await game.anna.do("roll", text)).refuses("1,000")
