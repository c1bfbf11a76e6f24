"""Cards say why, where their figures alone would mislead."""

import pytest

from tests.play.fighting import begin
from tests.wire.payloads import limit_broken


@pytest.mark.parametrize(
    ("preset", "typed", "die", "rule"),
    [
        ("wfrp4e", "110", 97, "automatic failure"),
        ("lawhammer", "100", 100, "automatic failure"),
        ("wfrp4e", "0", 3, "automatic success"),
        ("wfrp5e", "45 +20", 51, "the level decides"),
    ],
)
async def test_a_verdict_against_the_dice_names_its_rule(game, preset, typed, die, rule):
    await game.rules(preset)
    assert rule in (await game.anna.do("test", typed, dice=[die])).text


@pytest.mark.parametrize(
    ("preset", "dice", "rule"),
    [
        ("high-roll", [61, 72], "of two failures, the lower roll wins"),
        ("high-roll", [8, 6], "of two successes, the higher roll wins"),
        ("high-roll", [8, 72], "a success beats a failure"),
    ],
)
async def test_a_win_by_nothing_names_its_rule(game, preset, dice, rule):
    await game.rules(preset)
    assert rule in (await game.anna.do("opposed", "45", vs="45", dice=dice)).text


async def test_a_label_that_both_typed_does_not_win(game):
    challenge = await game.anna.do("opposed", "Arm wrestling 45")
    await game.bert.fill(challenge, "Oppose", "arm wrestling 45", dice=[81, 31])
    assert challenge.text.startswith("Bert wins")
    card = await game.anna.do("opposed", "Darts 45", vs="Darts 45", dice=[81, 31])
    assert card.text.startswith("Side 2 wins") and "Side 2 · Darts" in card.text


async def test_compared_odds_say_whose_margins_are_listed(game):
    card = await game.anna.do("odds", "69", vs="54", compare=True)
    assert "↳ LAWhammer · Margin" in card.text


@pytest.mark.parametrize("dice", [[21, 42], [48, 42]])
async def test_a_high_roll_defence_shows_no_bonus_that_changes_nothing(game, dice):
    await begin(game, "high-roll", magda="Weapon (Sword) +7 (Defensive)")
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Parry", dice=dice)
    assert "Defensive" not in card.text


async def test_two_critical_wounds_say_what_each_is_for(game):
    await begin(game, orc="W 1, Traits: Regenerate")
    # The Critical's own die puts the blow on the body.
    card = await game.anna.do("attack", "Orc", dice=[11, 81, 50])
    assert "from Magda's Critical" in card.text and "for damage beyond the last Wound" in card.text
    assert len(set(card.buttons)) == len(card.buttons)


async def test_a_party_that_has_lost_is_not_told_that_it_won(game):
    await begin(game)
    await game.gm.do("condition", "unconscious", who="Magda")
    assert "Nobody in the party is left standing" in game.last().text


async def test_a_troll_that_is_down_may_rise(game):
    await begin(game, orc="Regenerate")
    await game.gm.do("fight set", "Orc", wounds="0")
    assert "may yet regenerate" in game.last().text and "No foe" not in game.last().text


async def test_nobody_is_said_to_roll_an_automatic_defence(game):
    await begin(game)
    await game.anna.do("char adjust", defence="automatic")
    card = await game.gm.do("attack", "Magda", character="Orc", dice=[81, 21])
    assert "Magda parries" in card.text and "rolled by" not in card.text


async def test_fortune_buttons_are_disabled_with_no_point_left(game):
    await game.anna.plays("Magda", "WS 40, Fortune 1")
    card = await game.anna.do("test", "ws", dice=[81])
    await game.anna.press(card, "Fortune reroll", dice=[21])
    assert card.buttons == ["Fix", "Again"]
    card = await game.anna.do("test", "ws", dice=[81])
    assert card.buttons == ["Fix", "Again"] and card.id_of("Fortune reroll")
    await game.anna.do("char adjust", fortune="+1")
    assert card.buttons == ["Fortune reroll", "+1", "Fix", "Again"]


async def test_a_hundred_talents_fit_on_a_card(game):
    await game.rules("wfrp4e")
    names = [
        f"Extraordinarily Wellpractised Knack{a}{b}" for a in "abcdefghij" for b in "abcdefghij"
    ]
    await game.anna.plays("Magda", "WS 40")
    for first in range(0, 100, 20):
        talents = ", ".join(f"{name} (ws +1)" for name in names[first:][:20])
        await game.anna.plays("Magda", f"Talents: {talents}")
    card = await game.anna.do("test", "ws", dice=[21])
    assert "21 vs 140" in card.text and "+ 81 from 81 more sources" in card.text
    assert limit_broken({"embeds": card.stored.embeds}) is None


async def test_a_page_of_rolls_that_is_gone_gives_the_first(game):
    card = await game.anna.do("test", "45 x3", dice=[21, 31, 41])
    copy = await game.anna.press_late(card, card.id_of("Amend").replace(":0:0:", ":1:0:"))
    assert len(copy.menu()["options"]) == 3


@pytest.mark.parametrize(
    "row",
    [
        [],
        [{"type": 3, "custom_id": "menu", "options": []}],
        [{"type": 3, "custom_id": "menu", "options": [{"label": "", "value": "1"}]}],
        [{"type": 2, "custom_id": "button", "label": ""}],
    ],
)
def test_the_loopback_discord_refuses_what_is_empty(row):
    assert limit_broken({"components": [{"type": 1, "components": row}]})
