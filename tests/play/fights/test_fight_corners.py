"""Fights in which things happen in an unusual order."""

import pytest

from tests.play.fighting import begin


async def wounds(person):
    return (await person.do("char show")).text.split("Wounds ")[1].split("/")[0]


async def hurt_magda(brawl):
    """A goblin's 21 against a failure: 7 + 2, less Toughness 3, leaves her 6 of 12."""
    card = await brawl.gm.do("attack", "Magda", character="Goblin 1")
    await brawl.anna.press(card, "Dodge", dice=[21, 90])


async def end(brawl):
    await brawl.gm.press(await brawl.gm.do("fight end"), "End the fight")


@pytest.mark.parametrize("how", ["set", "removed", "elsewhere"])
async def test_wounds_set_during_a_fight_are_not_taken_off_again(brawl, how):
    await hurt_magda(brawl)
    anna = (
        brawl.anna.at(brawl.server.create_text_channel("inn")) if how == "elsewhere" else brawl.anna
    )
    if how == "removed":
        await brawl.gm.do("fight remove", "Magda")
    assert await wounds(anna) == "6"
    await (
        anna.do("char set", "Magda", stats="W 8/12")
        if how == "set"
        else anna.do("char adjust", "8")
    )
    await end(brawl)
    assert await wounds(anna) == "8"


async def test_a_name_never_reaches_a_combatant_who_only_begins_with_it(brawl):
    await brawl.gm.plays("Goblin Boss", "W 20", npc=True)
    await brawl.gm.do("fight add", "Goblin x8, Goblin Boss")
    await brawl.gm.do("fight remove", "Goblin 1")
    assert (await brawl.anna.do("attack", "Goblin 1")).is_refusal
    assert (await brawl.gm.do("fight remove", "Goblin 1")).refuses("Nobody")
    assert (await brawl.gm.do("char adjust", "-3", character="Goblin")).refuses("whose")
    await brawl.gm.do("fight set", "Goblin", wounds="0")
    assert (
        "Goblin 2–10 · down" in brawl.tracker.text and "Goblin Boss · unhurt" in brawl.tracker.text
    )


async def test_undo_calls_off_every_waiting_attack_before_it_reaches_a_hit(brawl):
    await brawl.anna.do("attack", "Goblin 1", dice=[45, 90])
    for target in ("Magda", "Otto"):
        await brawl.gm.do("attack", target, character="Goblin 2")
    for target in ("Otto", "Magda", "Goblin 1"):
        assert "Goblin 1 · down" in brawl.tracker.text
        assert f"the attack on {target}" in (await brawl.gm.do("fight undo")).text
    assert "Goblin 1, 2 · unhurt" in brawl.tracker.text


async def test_a_second_attack_in_one_turn_is_marked(brawl):
    assert "already" not in (await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])).text
    assert (
        "Magda has already acted" in (await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])).text
    )


async def test_leaving_calls_off_ones_own_blows_and_no_others(brawl):
    card = await brawl.gm.do("attack", "Magda, Otto", character="Goblin")
    await brawl.anna.do("fight remove", "Magda")
    assert "~~Goblin 1 attacks Magda" in card.text and "~~Goblin 2" not in card.text


async def test_the_fallen_neither_strike_nor_dodge(brawl):
    card = await brawl.gm.do("attack", "Otto", character="Goblin 1")
    await brawl.anna.do("attack", "Goblin 1", dice=[45, 90])
    await brawl.bert.press(card, "Dodge")
    assert card.text.startswith("Called off")
    asked = await brawl.anna.do("attack", "Goblin 1")
    blow = await brawl.anna.press(asked, "Attack anyway", dice=[45])
    assert "unopposed" in await brawl.anna.details(blow)
    assert (await brawl.gm.do("attack", "Otto", character="Goblin 1")).refuses("down")


async def test_a_roll_that_was_too_late_to_amend_stays_so(brawl):
    card = await brawl.gm.do("attack", "Magda, Otto", character="Goblin")
    await brawl.anna.press(card, "Dodge", dice=[21, 90])
    await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])
    await brawl.bert.press(card, "Dodge", dice=[21, 90])
    assert (await brawl.anna.press(card, "Amend")).refuses("only a GM")
    assert "Fortune reroll" in (await brawl.bert.press(card, "Amend")).buttons


async def test_a_combatant_is_not_deleted_or_made_an_npc(brawl):
    assert (await brawl.anna.do("char delete")).refuses("/fight remove")
    assert (await brawl.gm.do("char set", "Goblin", stats="S 30", npc=False)).refuses(
        "/fight remove"
    )


async def test_an_empty_fight_can_be_ended(game):
    await game.gm.do("fight start")
    tracker = game.last()
    await end(game)
    assert tracker.text.startswith("Fight over")


async def test_the_fight_goes_on_when_a_player_is_forgotten(brawl):
    card = await brawl.gm.do("attack", "Magda, Otto", character="Goblin")
    await brawl.anna.press(await brawl.anna.do("data forget"), "Forget me")
    assert "Magda" not in card.text + brawl.tracker.text
    await brawl.bert.press(card, "Dodge", dice=[90, 21])
    assert "Dodge" in (await brawl.bert.do("attack", "Someone")).buttons
    assert 0 not in brawl.pings()


async def test_a_fight_that_was_never_ended_hands_its_wounds_to_the_next(brawl):
    await hurt_magda(brawl)
    inn = brawl.server.create_text_channel("inn")
    gm, anna = brawl.gm.at(inn), brawl.anna.at(inn)
    await gm.do("fight start")
    moved = await gm.press(await gm.do("fight add", "Magda"), "Move them here")
    assert "6/12 Wounds" in moved.text
    await anna.do("char adjust", "10")
    await gm.press(await gm.do("fight end"), "End the fight")
    assert await wounds(anna) == "10"
    await end(brawl)
    assert await wounds(anna) == "10"


async def test_new_full_wounds_reach_the_tracker_with_as_many_lost(brawl):
    await hurt_magda(brawl)
    assert "Wounds 9/15" in (await brawl.anna.do("char set", "Magda", stats="W 15")).text
    assert "Magda · 9/15 Wounds" in brawl.tracker.text
    await end(brawl)
    assert await wounds(brawl.anna) == "9"


@pytest.mark.parametrize("name", ["Gotrek, the Slayer", "Guard #1", "Hard Hans", "Rat x2"])
async def test_whatever_autocomplete_offers_can_be_used_in_a_list(brawl, name):
    await brawl.gm.plays(name, "Dodge 30", npc=True)
    (offered,) = await brawl.gm.hints("fight add", "who", name[:3] + name[3:].split(",")[0])
    assert f"Joined the fight: {name}\n" in (await brawl.gm.do("fight add", offered)).text
    card = await brawl.gm.do("opposed", "45", vs=f"{offered} dodge", dice=[90, 12])
    assert card.text.startswith(f"{name} wins")


async def test_a_change_by_hand_shows_the_initiative_or_the_pool_that_it_set(game):
    await begin(game, advantage="group")
    assert "Initiative: Magda 15" in (await game.gm.do("fight set", "Magda", initiative=15)).text
    assert "players 4 · NPCs 0" in (await game.gm.do("fight set", "Magda", advantage=4)).text


async def test_a_change_to_the_whole_partys_wounds_is_undone_as_one(game):
    await game.bert.plays("Otto", "I 35, W 10")
    await begin(game, who="Magda, Otto, Orc")
    await game.anna.do("char adjust", "-1")
    await game.gm.do("char adjust", "-d10", character="party", dice=[3, 5])
    undone = await game.gm.do("fight undo")
    assert "Magda" in undone.text.splitlines()[1] and "Otto" in undone.text.splitlines()[1]
    assert [await wounds(game.anna), await wounds(game.bert)] == ["11", "10"]


async def test_refusals_say_what_to_do_instead(game):
    await begin(game, who="Magda, Orc x2")
    await game.gm.do("fight remove", "Orc 1")
    for name in ("Orc 1", "orc 2"):
        assert (await game.gm.do("fight add", name)).refuses("`Orc` for one more")
    assert (await game.anna.do("attack", "Orc", modifiers="aim, leg")).refuses("`left leg`")
    await game.anna.do("condition", "stunned")
    assert (await game.anna.do("reload")).refuses("Stunned, and cannot reload")
    await game.anna.do("condition", "dead")
    assert (await game.anna.do("attack", "Orc")).refuses("`/condition dead 0`")


@pytest.mark.parametrize(("initiative", "pings"), [(30, 1), (50, 0)])
async def test_the_first_turn_pings_only_once_the_foes_are_in(game, initiative, pings):
    await begin(game, orc=f"I {initiative}", who="party")
    assert not game.pings()
    await game.gm.do("fight add", "Orc")
    assert game.pings() == [game.anna.id] * pings


async def test_party_is_suggested_wherever_a_fight_takes_it(game):
    await begin(game)
    for command, option in [("attack", "target"), ("fight add", "who"), ("fight set", "who")]:
        assert "party" in await game.gm.hints(command, option, "pa")
    assert "party" not in await game.gm.hints("opposed", "vs", "pa")


async def test_a_refusal_names_bare_hands_in_the_readers_language(game):
    await game.anna.plays("Magda", "WS 40")
    await game.bert.plays("Otto", "WS 40")
    await game.rules(language="pl")
    assert (await game.anna.do("attack", "Otto")).refuses("`Bez Broni`")


async def test_the_blow_of_someone_who_has_passed_out_meanwhile_is_called_off(brawl):
    card = await brawl.anna.do("attack", "Otto")
    await brawl.anna.do("condition", "unconscious")
    await brawl.bert.press(card, "Dodge")
    assert card.text.startswith("Called off")
    await brawl.gm.do("fight undo")
    assert "Dodge" in card.buttons


async def test_opening_a_defences_form_calls_off_no_blow(brawl):
    card = await brawl.gm.do("attack", "Otto x2", character="Goblin")
    await brawl.gm.do("fight set", "Goblin 1", wounds="0")
    await brawl.bert.press(card, "Other")
    assert "Called off" not in card.text
