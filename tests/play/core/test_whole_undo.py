"""Undo takes back the last action, with all that it spent, and nothing else."""

import pytest

from tests.play.fighting import amend, begin, state
from tests.play.watching import later, sheet, tracker


async def test_an_adjustment_in_a_fight_is_undone_whole(game):
    await begin(game, magda="Corruption 2")
    before = await sheet(game.anna)
    await game.anna.do("char adjust", "-3", fortune="-1", counters="corruption +1")
    await game.gm.do("fight undo")
    assert await sheet(game.anna) == before


@pytest.mark.parametrize(
    "change",
    [{"counters": "critical wounds +1"}, {"counters": "corruption +1"}, {"fortune": "-1"}],
    ids=lambda change: " ".join(*change.items()),
)
async def test_an_adjustment_without_wounds_is_a_step_of_its_own(game, change):
    await begin(game, magda="Corruption 2")
    await game.anna.do("char adjust", "-3")
    before = await sheet(game.anna)
    await game.anna.do("char adjust", **change)
    await game.gm.do("fight undo")
    assert await sheet(game.anna) == before
    await game.gm.do("fight undo")
    assert (await state(game))["Magda"] == "12"


async def fortune(person, card, label, dice=()):
    """Spend Fortune on the card itself if it has the button, and else behind Amend."""
    await later(person.game)
    await (
        person.press(card, label, dice)
        if label in card.buttons
        else amend(person, card, label, dice)
    )


async def test_undoing_a_blow_gives_back_the_fortune_spent_on_its_parry(game):
    await begin(game)
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Parry", dice=[12, 91])
    await fortune(game.anna, card, "Fortune reroll", [61])
    await fortune(game.anna, card, "+1")
    assert "Fortune 1/3" in await sheet(game.anna)
    await game.gm.do("fight undo")
    assert "Wounds 12/12 · Fortune 3/3" in await sheet(game.anna)


async def test_undoing_an_attack_gives_back_the_fortune_that_bought_its_advantage(game):
    game.dice.otherwise = lambda sides: 5
    await begin(game, "wfrp5e")
    await game.anna.do("attack", "Orc", modifiers="fortune", dice=[89, 12])
    assert "Fortune 2/3" in await sheet(game.anna)
    await game.gm.do("fight undo")
    assert "Fortune 3/3" in await sheet(game.anna)


async def test_undoing_a_spell_gives_back_its_fortune_and_no_other(game):
    await begin(game, magda="Language (Magick) 55")
    await fortune(game.anna, await game.anna.do("test", "dodge", dice=[91]), "+1")
    card = await game.anna.do("cast", "Bolt cn 2 damage 4", target="Orc", dice=[91])
    await fortune(game.anna, card, "Fortune reroll", [31])
    await game.gm.do("fight undo")
    assert "Fortune 2/3" in await sheet(game.anna) and (await state(game))["Orc"] == "12"


@pytest.fixture
async def anna(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Climb 45, W 12, Fortune 2, XP 350")
    return game.anna


async def test_undoing_an_extended_tests_roll_gives_back_its_fortune(anna):
    await anna.do("extended start", 10, skill="climb")
    await fortune(anna, await anna.do("extended roll", dice=[91]), "Fortune reroll", [12])
    await anna.do("extended undo")
    assert "Fortune 2/2" in await sheet(anna)


async def test_undoing_a_calls_roll_gives_back_its_fortune(game, anna):
    card = await game.gm.do("party", "climb", goal=10)
    await anna.press(card, "Roll", dice=[91])
    await fortune(anna, card, "Fortune reroll", [12])
    await game.gm.press(card, "Undo")
    assert "Fortune 2/2" in await sheet(anna)


async def test_nothing_depends_on_a_roll_whose_successor_was_undone(anna):
    await anna.do("extended start", 10, skill="climb")
    first = await anna.do("extended roll", dice=[91])
    await anna.do("extended roll", dice=[21])
    await anna.do("extended undo")
    anna.game.dice.otherwise = lambda sides: 12
    answer = await anna.press(first, "Fortune reroll")
    assert not answer.is_refusal, answer
    assert (await anna.do("extended show")).text.startswith("3/10")


CHANGES = pytest.mark.parametrize(
    ("command", "options"),
    [
        ("char adjust", {"wounds": "-12", "fortune": "-1", "counters": "xp +5, sin 1"}),
        ("condition", {"what": "bleeding 2, prone"}),
    ],
    ids=["adjust", "condition"],
)


@CHANGES
async def test_outside_a_fight_the_card_has_undo(game, anna, command, options):
    before = await sheet(anna)
    card = await anna.do(command, **options)
    assert "Undo" in card.buttons
    button = card.id_of("Undo")
    assert (await game.bert.press(card, "Undo")).is_refusal
    await game.restart()
    await anna.press(card, "Undo")
    assert await sheet(anna) == before
    assert card.text.startswith("Undone") and "~~" in card.text and "Undo" not in card.buttons
    await later(game)
    assert (await anna.press_late(card, button)).is_refusal
    assert await sheet(anna) == before


@CHANGES
async def test_a_change_by_hand_is_in_the_log(anna, command, options):
    await anna.do(command, **options)
    assert "Magda" in (await anna.do("log")).text


@CHANGES
async def test_only_a_change_that_is_no_step_of_this_channels_fight_has_undo(
    game, command, options
):
    await begin(game, magda="XP 350")
    before = await sheet(game.anna)
    anna = game.anna.at(game.server.create_text_channel("inn"))
    card = await anna.do(command, **options)
    assert "Undo" in card.buttons
    await anna.press(card, "Undo")
    assert await sheet(anna) == before and (await state(game))["Magda"] == "12"
    assert "Undo" not in (await game.anna.do(command, **options)).buttons
    assert "Round 1" in await tracker(game.gm)


async def test_undo_leaves_later_changes_alone(game, anna):
    card = await anna.do("char adjust", "-3", counters="xp +50")
    await anna.do("char adjust", "-2", counters="xp +10")
    assert "Undo" in card.buttons
    await game.gm.press(card, "Undo")
    assert "Wounds 10/12" in await sheet(anna) and "XP 360" in await sheet(anna)


async def test_undo_takes_back_what_a_conditions_end_left(anna):
    await anna.do("condition", "bleeding")
    card = await anna.do("condition", "bleeding 0")
    assert "Fatigued" in await sheet(anna) and "Undo" in card.buttons
    await anna.press(card, "Undo")
    assert "Bleeding" in await sheet(anna) and "Fatigued" not in await sheet(anna)


async def test_undo_gives_back_the_fortune_that_ended_a_condition(game, anna):
    await game.rules("wfrp5e")
    await anna.do("condition", "blinded")
    card = await anna.do("condition", "blinded fortune")
    assert "Fortune 1/2" in await sheet(anna) and "Undo" in card.buttons
    await anna.press(card, "Undo")
    assert "Fortune 2/2" in await sheet(anna) and "Blinded" in await sheet(anna)


async def test_a_change_to_the_party_is_undone_as_one(game, anna):
    await game.bert.plays("Otto", "W 14, XP 200")
    card = await game.gm.do("char adjust", counters="xp +75", character="party")
    assert "Undo" in card.buttons
    assert (await anna.press(card, "Undo")).is_refusal
    await game.gm.press(card, "Undo")
    assert "XP 350" in await sheet(anna) and "XP 200" in await sheet(game.bert)
