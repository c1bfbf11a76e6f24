"""Fights that are played over days: who is pinged, and how few taps it takes."""

import pytest

from tests.play.fighting import FIGHTER, amend, begin, next_turn, state

DAY = 24 * 3600


async def four_against_six(game, preset="wfrp4e"):
    await game.rules(preset)
    people = {"Magda": game.anna, "Otto": game.bert, "Liesl": game.cora, "Ulf": game.dirk}
    for place, (name, person) in enumerate(people.items()):
        await person.plays(name, f"{FIGHTER}, I {60 - place}, Fortune 1", ("Sword", "SB+4"))
    await game.gm.plays("Goblin", f"{FIGHTER}, I 30, Weapon +7", npc=True)
    await game.gm.do("fight start")
    return list(people.values())


class Days:
    """Each step comes a day after the last, and says exactly whom it pings."""

    def __init__(self, game):
        self.game = game

    async def __call__(self, action, *pinged, restart=False):
        await self.game.env.advance_time(DAY)
        if restart:
            await self.game.restart()
        before = len(self.game.pings())
        card = await action
        assert not card.is_refusal, card
        assert self.game.pings()[before:] == [person.id for person in pinged]
        return card


async def test_whoever_must_act_is_pinged_once_and_never_by_themselves(game):
    (anna, bert, cora, dirk), gm, day = await four_against_six(game), game.gm, Days(game)
    turn = await day(gm.do("fight add", "party, Goblin x3"), anna)
    missed = await day(anna.press(turn, "⚔ Goblin 1", dice=[78, 41]))
    turn = await day(anna.press(missed, "Next"), bert, restart=True)
    # Ulf will be away, and acts early. Magda's roll is still hers to amend.
    await day(dirk.do("attack", "Goblin 3", dice=[78, 41]))
    card = await day(bert.press(turn, "⚔ Goblin 2", dice=[78, 41]))
    await day(amend(anna, missed, "Fortune reroll", dice=[12]), restart=True)
    turn = await day(bert.press(card, "Next"), cora)
    await day(gm.do("condition", "stunned", who="Magda"))
    await day(cora.press(turn, "Next"), gm)
    mob = await day(gm.do("attack", "Magda, Otto, Liesl"), anna, bert, cora, restart=True)
    await day(cora.press(mob, "Dodge", dice=[91, 12]))
    assert (await cora.do("fight next")).refuses("GM")
    await day(anna.press(mob, "Parry", dice=[91, 12]), restart=True)
    await day(bert.press(mob, "Parry", dice=[91, 12]), gm)
    assert (await dirk.do("fight next")).refuses("GM")
    # Magda has both a test to take and the first turn.
    ending = await day(bert.press(mob, "Next"), anna, restart=True)
    assert game.last().buttons == ["Next"]
    await day(anna.press(ending, "Endurance", dice=[12]))
    card = await day(anna.press(game.last(), "⚔ Goblin 1", dice=[91, 12]))
    await day(anna.press(card, "Next"), bert)


@pytest.mark.parametrize("preset", ["wfrp4e", "high-roll", "lawhammer"])
async def test_the_first_round_takes_one_command_and_nine_taps_with_automatic_defence(game, preset):
    players = await four_against_six(game, preset)
    for player in players:
        await player.do("char adjust", defence="automatic")
    turn = await game.gm.do("fight add", "party, Goblin x6")
    for number, player in enumerate(players, 1):
        card = await player.press(turn, f"⚔ Goblin {number}", dice=[41, 61])
        turn = await player.press(card, "Next")
    card = await game.gm.do("attack", "Magda x2, Otto x2, Liesl, Ulf", dice=[91, 12] * 6)
    assert len(card.text.splitlines()) == 6
    await game.gm.press(card, "Next")
    assert game.last().text.startswith("Magda's turn · round 2")
    assert game.pings() == [one.id for one in (*players, game.gm, game.anna)]


async def test_a_defender_can_ask_for_automatic_defence_and_pass_the_turn_by_command(game):
    await game.anna.press(await begin(game), "Next")
    await game.anna.press(await game.gm.do("attack", "Magda"), "Automatic", dice=[91, 12])
    assert "parries" in (await game.gm.do("attack", "Magda", dice=[91, 12])).text
    assert (await next_turn(game.anna)).text.startswith("Magda's turn · round 2")


async def test_one_who_is_defended_automatically_is_pinged_for_a_choice(game):
    await game.anna.press(await begin(game), "Next")
    await game.anna.do("char adjust", defence="automatic")
    await Days(game)(game.gm.do("attack", "Magda", dice=[44, 61, 50]), game.anna)


async def test_a_reloader_hears_when_the_opening_has_gone(game):
    await begin(game, "high-roll")
    day = Days(game)
    offer = await day(game.anna.do("reload", "Orc"), game.gm)
    await day(game.gm.press(offer, "Decline"), game.anna)
    offer = await day(game.anna.do("reload", "Orc"), game.gm)
    card = await day(game.gm.press(offer, "Attack now"), game.anna)
    await day(game.anna.press(card, "Dodge", dice=[91, 12]))


async def test_acting_early_uses_the_rounds_turn(game):
    turn = await begin(game)
    card = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(card, "Parry", dice=[91, 12])
    await game.anna.press(turn, "Next")
    assert game.last().text.startswith("Magda's turn · round 2")


async def test_fortune_is_kept_until_a_later_roll_depends_on_it(game):
    card = await game.anna.press(await begin(game), "⚔ Orc", dice=[88, 41])
    await game.bert.do("test", "45", dice=[12])
    assert "Fortune reroll" in (await game.anna.press(card, "Amend")).buttons
    # Seeing what a Fumble costs and then buying it off would be fishing.
    await game.anna.press(card, "Fumble", dice=[95])
    assert (await game.anna.press(card, "Amend")).refuses("later roll")
    assert (await state(game))["Orc"] == "12 · Advantage 1"


async def test_the_other_sides_fumble_does_not_end_it(game):
    card = await game.anna.press(await begin(game), "⚔ Orc", dice=[91, 88])
    await game.gm.press(card, "Fumble", dice=[95])
    await amend(game.anna, card, "Fortune reroll", dice=[41])
    assert "Magda hits Orc" in card.text and "95" in card.text
