"""Whatever waits for someone tells them so, and can be found until it is done."""

import pytest

from tests.play.fighting import FIGHTER, begin, state
from tests.play.watching import (
    Mentions,
    delete_channel,
    end_fight,
    later,
    offering,
    sheet,
)

HOUR = 3600
# The Orc's 44 is a Critical at +1, Magda's 61 is −1, and 50 locates it.
CRITICAL = [44, 61, 50]


async def awaited(person):
    """The part of `/log` that waits for them."""
    text = (await person.do("log")).text.partition("Waiting for you")[2]
    return text.partition("Still open")[0].partition("Recent")[0]


async def post_again(person, label="Post again"):
    log = await person.do("log")
    assert label in log.buttons, log
    await person.press(log, label)


def delete(game, card):
    game.env.backend.delete_message(game.channel.id, card.message.id)


async def struck(game, dice):
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Parry", dice=dice)
    return card


async def owing(game, due):
    """A card on which that roll is due from Magda, and nothing else that waits for her."""
    await begin(game, magda="Language (Magick) 55, Pray 52, Sin 3")
    card = await struck(game, CRITICAL) if due == "Critical Wound" else None
    await end_fight(game.gm)
    if due == "Miscast":
        card = await game.anna.do("cast", "Bolt cn 2", dice=[66])
    elif due == "Wrath":
        card = await game.anna.do("pray", dice=[13])
    await later(game)
    return card


DUES = pytest.mark.parametrize("due", ["Critical Wound", "Wrath", "Miscast"])


@DUES
async def test_a_roll_that_is_due_is_listed_by_name_until_it_is_made(game, due):
    card = await owing(game, due)
    for person in [game.anna, game.bert] * 35:
        await person.do("test", "45", dice=[12])
    listed = await awaited(game.anna)
    assert str(card.message.id) in listed and due in listed
    await game.anna.press(card, due, dice=[35])
    assert not await awaited(game.anna)


@DUES
async def test_a_roll_that_is_due_can_be_posted_again(game, due):
    delete(game, await owing(game, due))
    await post_again(game.anna)
    await game.anna.press(offering(game, due), due, dice=[35])
    assert not await awaited(game.anna)


async def test_an_attack_whose_card_was_deleted_can_be_posted_again(game):
    await begin(game)
    await game.gm.do("fight next")
    delete(game, await game.gm.do("attack", "Magda"))
    await post_again(game.anna)
    card = offering(game, "Parry")
    assert str(card.message.id) in await awaited(game.anna)
    # +1 against −1: 7 + 2 − 4.
    await game.anna.press(card, "Parry", dice=[41, 61])
    assert (await state(game))["Magda"] == "7"
    # The new card is live: it follows a change that is made elsewhere.
    await game.gm.do("fight undo")
    assert not card.text.startswith("Orc hits Magda")


async def test_a_deleted_card_is_not_called_off_when_the_bot_finds_it_gone(game):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10")
    await begin(game, who="Magda, Orc x2, Otto")
    await game.gm.do("fight next")
    delete(game, await game.gm.do("attack", "Magda, Otto"))
    await game.gm.do("fight remove", "Otto")
    assert "attacks Magda" in await awaited(game.anna)
    await post_again(game.anna)
    await game.anna.press(offering(game, "Parry"), "Parry", dice=[41, 61])
    assert (await state(game))["Magda"] == "7"


async def test_each_thing_that_waits_has_its_own_post_again(game):
    await game.anna.plays("Magda", "Climb 50")
    delete(game, await game.bert.do("opposed", "45", player=game.anna))
    delete(game, await game.gm.do("party", "climb", ask=True))
    await later(game, 3 * 24 * HOUR)
    await post_again(game.anna, "Post again 2")
    await game.anna.press(offering(game, "Roll"), "Roll", dice=[12])
    await post_again(game.anna)
    card = offering(game, "Oppose")
    await game.anna.fill(card, "Oppose", "climb", dice=[91, 41])
    assert card.text.startswith("Magda wins")
    assert not (await game.anna.do("log")).buttons


async def helped_by_bert(game):
    await game.anna.do("assist", "Climb 45", others="30")
    card = game.last()
    await game.bert.react(card)
    return card


async def posted_again(game):
    await game.anna.choose(await game.anna.do("log"), "Anna asks")
    return game.last()


async def test_a_reaction_on_the_new_card_overrules_a_leave(game):
    await helped_by_bert(game)
    card = await posted_again(game)
    await game.bert.press(card, "Leave")
    await game.bert.react(card)
    assert "Bert" in (await game.anna.press(card, "Roll", dice=[42, 7])).text


@pytest.mark.parametrize(("takes_it_back", "dice"), [(True, [42]), (False, [42, 7])])
async def test_a_helper_outlasts_a_deleted_card_and_can_still_leave(game, takes_it_back, dice):
    delete(game, await helped_by_bert(game))
    await game.env.settle()
    card = await posted_again(game)
    if takes_it_back:
        await game.bert.react(card)
        await game.bert.unreact(card)
    rolled = await game.anna.press(card, "Roll", dice=dice)
    assert ("Bert" not in rolled.text) == takes_it_back


async def test_a_critical_wound_counts_as_it_lands_and_only_once(game):
    await begin(game)
    card = await struck(game, CRITICAL)
    assert (await state(game))["Magda"] == "7 · 1 Critical Wound (1 to roll)"
    assert "Critical Wounds 1" in await sheet(game.anna)
    await game.anna.press(card, "Critical Wound", dice=[35])
    assert (await state(game))["Magda"] == "7 · 1 Critical Wound"


@pytest.mark.parametrize("how", ["Deflect", "undo"])
async def test_a_critical_wound_that_is_deflected_or_undone_stops_counting(game, how):
    await begin(game)
    card = await struck(game, CRITICAL)
    assert "1 Critical Wound" in (await state(game))["Magda"]
    await (game.anna.press(card, "Deflect") if how == "Deflect" else game.gm.do("fight undo"))
    assert (await state(game))["Magda"] == ("6" if how == "Deflect" else "12")
    assert "Critical" not in await sheet(game.anna)


async def away(game, stats):
    """It is the Orc's turn, and Magda, who has no armour to deflect with, defends automatically."""
    await begin(game, magda=f"AP 0, {stats}")
    await game.anna.do("char adjust", defence="automatic")
    await game.gm.do("fight next")
    await later(game, HOUR)


async def test_one_who_is_defended_automatically_is_pinged_for_a_critical_wound(game):
    await away(game, "W 12")
    mentions = Mentions(game)
    await game.gm.do("attack", "Magda", dice=CRITICAL)
    assert mentions.pinged == [game.anna.id]
    assert "1 Critical Wound" in (await state(game))["Magda"]


async def test_critical_wounds_that_were_never_rolled_count_towards_death(game):
    await away(game, "T 10, W 2")
    # One for the Critical and one for passing 0 are more than TB 1, and one round at 0 is enough.
    await game.gm.do("attack", "Magda", dice=CRITICAL)
    await game.gm.do("fight next")
    assert "dead" in (await state(game))["Magda"]


async def test_a_fix_that_leaves_a_choice_pings_in_a_new_message(game):
    await begin(game, magda="W 6")
    card = await struck(game, [46, 61])
    await later(game, HOUR)
    menu = await game.gm.choose(await game.gm.press(card, "Amend"), "Orc")
    mentions = Mentions(game)
    # +4 against −1 is 7 + 5 − 4, which passes 0.
    await game.gm.fill(menu, "Fix", "Melee 80")
    assert "Deflect" in card.buttons and mentions.pinged.count(game.anna.id) == 1


async def test_an_undo_that_leaves_a_choice_pings_in_a_new_message(game):
    await begin(game)
    await game.gm.do("fight next")
    card = await struck(game, CRITICAL)
    await game.anna.press(card, "Deflect")
    await later(game, HOUR)
    mentions = Mentions(game)
    await game.gm.do("fight undo")
    assert "Deflect" in card.buttons and mentions.pinged.count(game.anna.id) == 1


@pytest.mark.parametrize("what", ["call", "attack"])
async def test_an_edit_keeps_the_highlight_of_those_who_are_still_waited_for(game, what):
    await game.bert.plays("Otto", f"{FIGHTER}, I 10")
    await begin(game, who="Magda, Orc x2, Otto")
    if what == "call":
        card, label, dice = await game.gm.do("party", "dodge", ask=True), "Roll", [12]
    else:
        card = await game.gm.do("attack", "Magda, Otto", character="Orc")
        label, dice = "Dodge", [91, 12]
    mentions = Mentions(game)
    await game.anna.press(card, label, dice=dice)
    assert [game.bert.id] in mentions.in_each_edit and not mentions.pinged


@pytest.mark.parametrize(("label", "dice"), [("Reroll", [41, 91]), ("Stalemate", [])])
async def test_a_gm_settles_a_players_secret_draw_from_the_log(game, label, dice):
    await game.gm.do("gm add", game.gm)
    before = len(game.public())
    assert (await game.anna.do("opposed", "55 secret", vs="50", dice=[52, 50])).private
    await later(game)
    card = await game.gm.do("log")
    if "Post again" in card.buttons:
        card = await game.gm.press(card, "Post again")
    assert card.private and label in card.buttons, card
    await game.gm.press(card, label, dice=dice)
    log = (await game.anna.do("log")).text
    assert "waits" not in log and ("Anna wins" in log) == (label == "Reroll")
    assert len(game.public()) == before


async def test_a_deleted_channels_fight_ends_however_much_else_was_open(game):
    await begin(game)
    for _ in range(1100):
        await game.bert.actor.slash(game.channel, "opposed", skill="45")
    anna = game.anna.at(game.server.create_text_channel("inn"))
    assert (await anna.do("char delete", "Magda")).refuses("fight")
    await delete_channel(game, game.channel)
    assert "Delete" in (await anna.do("char delete", "Magda")).buttons
