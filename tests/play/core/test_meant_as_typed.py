"""Input that could be read in a way that its writer did not mean."""

import pytest

from tests.play.fighting import FIGHTER, begin, state


@pytest.mark.parametrize("whose", ["party", "Magda, Otto"])
@pytest.mark.parametrize("typed", ["75 xp", "xp 75", "xp=75, sin +1"])
async def test_a_bare_number_for_a_group_asks_before_it_replaces(game, typed, whose):
    await game.anna.plays("Magda", "WS 40, XP 350")
    await game.bert.plays("Otto", "WS 40, XP 350")
    question = await game.gm.do("char adjust", counters=typed, character=whose)
    assert question.private and "`XP +75`" in question.text
    card = await game.gm.press(question, "Replace it")
    assert card.text.count("350 → 75") == 2
    await game.gm.press(card, "Undo")
    card = await game.gm.do("char adjust", counters="xp +75", character=whose)
    assert card.text.count("350 → 425") == 2


@pytest.mark.parametrize("typed", ["perception hard", "perception -20", "ambush 20%"])
async def test_a_secret_call_keeps_its_difficulty_and_note(game, typed):
    await begin(game)
    receipt = await game.gm.do("party", f"{typed} secret # ambush on the left", ask=True)
    card = game.last()
    assert receipt.private and "on the left" in receipt.text
    own = await game.anna.press(card, "Roll", dice=[12])
    assert "ambush on" not in own.text
    log = await game.bert.do("log")
    for seen in [*game.public(), log]:
        words = seen.text.split("[open]")[0].lower()
        assert not any(word in words for word in ("hard", "-20", "−20", "20%", "ambush"))
    await game.gm.press(card, "Reveal")
    assert "ambush on the left" in card.text


@pytest.mark.parametrize(
    "name", ["Hans, der Alte", "Orc @ gate", "Hard Hans", "Rat #1", "Cut/Purse", "Rat x2", "A; B"]
)
async def test_a_name_means_the_same_everywhere(game, name):
    await begin(game, magda="Language (Magick) 50")
    await game.gm.plays(name, f"{FIGHTER}, I 20", npc=True)
    await game.gm.do("fight add", f"{name} x2, Orc")
    await game.gm.do("fight set", f"Magda, {name} 2", wounds="-d10", dice=[3, 4])
    wounds = {who.replace("\u200b", ""): left for who, left in (await state(game)).items()}
    assert wounds == {
        "Magda": "9",
        "Orc 1": "12",
        "Orc 2": "12",
        f"{name} 1": "12",
        f"{name} 2": "8",
    }
    cards = [
        await game.gm.do("test", f"{name} 2 cool", dice=[21]),
        await game.gm.do("opposed", "45", vs=f"Guard 30, {name} 2 cool", dice=[21, 61, 71]),
        await game.anna.do("cast", "Glow cn 0", target=name, dice=[21]),
    ]
    assert all(f"{name} 2" in card.text.replace("\u200b", "") for card in cards)
    assert (await game.gm.do("odds", f"{name} 2 cool")).text.startswith("Success 30.00%")


async def test_a_comma_parts_two_names_that_would_spell_a_third(game):
    await begin(game)
    await game.gm.plays("Magda Orc", FIGHTER, npc=True)
    await game.gm.do("fight set", "Magda, Orc", wounds="-1")
    assert await state(game) == {"Magda": "11", "Orc": "11"}


async def test_an_unmet_npc_is_answered_as_one_that_does_not_exist(game):
    before = await game.anna.do("opposed", "charm 45", vs="Baroness cool")
    await game.gm.plays("Baroness", FIGHTER, npc=True)
    after = await game.anna.do("opposed", "charm 45", vs="Baroness cool")
    assert after.refuses("GM", "`player`") and after.text == before.text


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("d100 secret door", "could be asking for a secret roll"),
        ("d100 find the secret passage", "could be asking for a secret roll"),
        ("4d6d1", "`4d6kh3`"),
        ("5d10dl2", "`5d10kh3`"),
        ("4d6dh1", "`4d6kl3`"),
        ("3d6 drop lowest", "`3d6kh2`"),
        ("1d100<=45", "`/test 45`"),
        ("d% ≤ 60", "`/test 60`"),
        ("d100<38+20", "`/test 38+20`"),
        ("6d10>=7", "no counts of successes"),
    ],
)
async def test_dice_that_are_refused_say_what_to_type(game, typed, advice):
    assert (await game.anna.do("roll", typed)).refuses(advice)


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "v. hard Dodge 45", "very hard"),
        ("en", "vrey hard Dodge 45", "very hard"),
        ("en", "vey easy 45", "very easy"),
        ("en", "very Dodge 45 hard", "very hard"),
        ("en", "hrad 45", "hard"),
        ("en", "Dodge very hrad 45", "very hard"),
        ("pl", "bardzo trudy Unik 45", "bardzo trudny"),
        ("en", "Spot ambush secert 45", "secret"),
        ("pl", "b. trudny Unik 45", "bardzo trudny"),
        ("de", "seher schwer Ausweichen 45", "sehr schwer"),
        ("fr", "trs facile Esquive 45", "très facile"),
        ("fr", "tres dificile 45", "très difficile"),
    ],
)
async def test_a_mistyped_keyword_is_no_label(game, language, typed, meant):
    await game.rules("wfrp4e", language=language)
    answer = await game.anna.do("test", typed)
    assert answer.is_refusal and meant in answer.text


@pytest.mark.parametrize(("typed", "target"), [("Vera hard Dodge 45", 25), ("Hardy 45", 45)])
async def test_a_name_that_is_like_a_difficulty_is_a_label(game, typed, target):
    await game.rules("wfrp4e")
    assert f"vs {target}" in (await game.anna.do("test", typed, dice=[31])).text


@pytest.mark.parametrize(
    ("language", "typed"), [("en", "d100 secert"), ("en", "d100 hiden"), ("pl", "k100 tajyn")]
)
async def test_a_mistyped_secret_is_not_rolled_in_the_open(game, language, typed):
    await game.rules("wfrp4e", language=language)
    assert (await game.anna.do("roll", typed)).is_refusal


async def test_wounds_may_be_typed_as_so_many_of_so_many(game):
    await game.anna.plays("Magda", "Wounds 8 of 12")
    assert "8/12" in (await game.anna.do("char show")).text


async def test_a_condition_does_not_become_a_counter(game):
    await game.anna.plays("Magda", "W 12")
    answer = await game.anna.do("char adjust", counters="bleeding 2")
    assert answer.is_refusal and "/condition bleeding" in answer.text
