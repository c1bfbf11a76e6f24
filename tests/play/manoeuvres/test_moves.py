"""Disengaging, fleeing, the defensive, Frenzy and magic, from the menu of a turn."""

import pytest

from tests.play.fighting import amend, begin, choices, more, next_turn, state


async def engaged(game, preset="wfrp4e", magda="", orc="", foes=("Orc",), **variants):
    """Magda's turn in round 2, after a blow at each foe. Nobody is hurt, or has Advantage."""
    who = f"Magda, Orc x{len(foes)}" if len(foes) > 1 else "Magda, Orc"
    await begin(game, preset, magda, orc, who, initiative="fixed", outnumbering="typed", **variants)
    for foe in foes:
        await game.anna.do("attack", foe, dice=[91, 81])
    for _ in range(len(foes) + 1):
        await game.gm.do("fight next")
    call = game.last()
    await game.gm.do("fight set", "Orc, Magda", advantage=0, wounds="full")
    return call


async def menu(game):
    """Magda's choices as they are now."""
    await game.anna.press(await game.anna.do("log"), "Post again")
    return game.last()


async def test_the_menu_holds_only_what_can_be_done_now(game):
    call = await begin(game)
    assert choices(call) == ["On the defensive: Parry", "On the defensive: Dodge"]


async def test_more_advantage_than_the_foes_buys_a_way_out(game):
    await engaged(game)
    await game.gm.do("fight set", "Magda", advantage=2)
    left = await more(game.anna, await menu(game), "Disengage · spends 2 Advantage")
    assert left.text.startswith("Magda disengages") and (await state(game))["Magda"] == "12"
    assert "Flee" not in choices(await game.anna.press(left, "More"))
    assert "already acted" not in (await game.anna.do("attack", "Orc", dice=[91, 81])).text


async def test_relentless_leaves_from_behind_and_keeps_a_point_for_each_rank(game):
    await engaged(game, magda="Talents: Relentless 2")
    await game.gm.do("fight set", "Magda", advantage=3)
    await game.gm.do("fight set", "Orc", advantage=4)
    await more(game.anna, await menu(game), "Disengage · spends 1 Advantage")
    assert (await state(game))["Magda"] == "12 · Advantage 2"


async def test_a_dodge_that_loses_to_one_foe_of_two_stays(game):
    call = await engaged(game, magda="Dodge 42", orc="WS 40", foes=("Orc 1", "Orc 2"))
    tried = await more(game.anna, call, "Disengage: Dodge", dice=[35, 17, 64])
    assert tried.text.startswith("Magda does not get away")
    assert await state(game) == {"Magda": "12", "Orc 1": "12 · Advantage 1", "Orc 2": "12"}
    assert "already acted" in (await game.anna.do("attack", "Orc 1", dice=[91, 81])).text


async def test_fortune_can_turn_a_failed_disengagement(game):
    call = await engaged(game)
    tried = await more(game.anna, call, "Disengage: Dodge", dice=[75, 41])
    await amend(game.anna, tried, "Fortune reroll", dice=[12])
    assert tried.text.startswith("Magda disengages")
    assert await state(game) == {"Magda": "12 · Advantage 1", "Orc": "12"}
    await game.gm.do("fight undo")
    assert "Fortune 3/3" in (await game.anna.do("char show")).text


async def test_a_larger_creature_leaves_freely(game):
    call = await engaged(game, orc="Size (Small)")
    assert "Disengage · free" in choices(call) and "Flee" not in choices(call)


@pytest.mark.parametrize("typed", [False, True])
async def test_a_flight_gives_a_free_blow_and_then_a_test_of_cool(game, typed):
    call = await engaged(game, magda="Cool 35", orc="WS 40")
    flight = await more(game.anna, call, "Flee")
    assert game.gm.id in game.pings() and "Orc" in (await game.gm.do("log")).text
    (await game.anna.press(flight, "Free blow: Orc")).refuses("for a GM")
    if typed:
        blow = await game.gm.do("attack", "Magda", character="Orc", modifiers="fleeing", dice=[56])
    else:
        blow = await game.gm.press(flight, "Free blow: Orc", dice=[56])
    # 40, a point of Advantage and +20 make 70: 7 + 2, less 3 and 1.
    assert "5 Wounds" in blow.text and "Out of turn" not in blow.text
    assert "Free blow: Orc" not in flight.buttons
    await game.anna.press(blow, "Cool", dice=[58])
    assert await state(game) == {"Magda": "7 · Broken 3", "Orc": "12 · Advantage 2"}
    assert (await game.gm.do("fight next")).text.startswith("Orc's turn")
    for _ in range(3):
        await game.gm.do("fight undo")
    assert "Free blow: Orc" in flight.buttons and (await state(game))["Magda"] == "12"


async def test_a_player_has_only_the_free_blows_that_a_flight_offers(game):
    await engaged(game)
    (await game.anna.do("attack", "Orc", modifiers="fleeing")).refuses("Nobody has fled")
    await more(game.gm, await game.gm.do("fight next"), "Flee")
    assert "misses" in (await game.anna.do("attack", "Orc", modifiers="fleeing", dice=[92])).text
    (await game.anna.do("attack", "Orc", modifiers="fleeing")).refuses("Nobody has fled")


async def test_a_free_blow_can_be_declined(game):
    flight = await more(game.anna, await engaged(game), "Flee")
    await game.gm.press(flight, "Decline")
    assert "Orc lets it pass" in flight.text and "Free blow: Orc" not in flight.buttons


@pytest.mark.parametrize(("talents", "left"), [("Marksman", "12 · Broken 2"), ("Flee!", "12")])
async def test_a_fifth_edition_flight_is_not_tested(game, talents, left):
    call = await engaged(game, "wfrp5e", f"Talents: {talents}", foes=("Orc 1", "Orc 2"))
    await more(game.anna, call, "Flee")
    assert await state(game) == {"Magda": left, "Orc 1": "12 · Momentum", "Orc 2": "12 · Momentum"}


async def test_a_free_blow_leaves_the_foe_its_own_turns_momentum(game):
    call = await engaged(game, "wfrp5e", "W 40")
    await game.anna.do("char adjust", defence="automatic")
    flight = await more(game.anna, call, "Flee")
    await game.gm.press(flight, "Free blow: Orc", dice=[91, 21])
    assert "Momentum" not in (await state(game))["Orc"]
    await game.gm.do("fight next")
    await game.gm.do("attack", "Magda", dice=[21, 71])
    again = await game.gm.do("attack", "Magda", dice=[91, 71])
    assert "An extra attack, which spends Momentum" in again.text


async def test_only_a_gm_declares_a_blow_unopposed(game):
    await begin(game)
    (await game.anna.do("attack", "Orc", modifiers="unopposed")).refuses("Only a GM")
    miss = await game.gm.do("attack", "Magda", character="Orc", modifiers="unopposed", dice=[61])
    assert miss.text.startswith("Orc misses Magda")


@pytest.mark.parametrize(("defence", "rolled"), [("Dodge", "54 vs 58"), ("Parry", "54 vs 45")])
async def test_on_the_defensive_only_the_named_skill_gains(game, defence, rolled):
    call = await begin(game, magda="Dodge 38, Melee (Basic) 45")
    await more(game.anna, call, "On the defensive: Dodge")
    assert (await state(game))["Magda"] == "12 · On the defensive"
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    assert rolled in (await game.anna.press(blow, defence, dice=[91, 54])).text
    await game.gm.do("fight next")
    assert "defensive" not in (await state(game))["Magda"]


async def test_an_npc_on_the_defensive_uses_the_skill_that_gains(game):
    await begin(game, who="Magda, Orc")
    await more(game.gm, await game.gm.do("fight next"), "On the defensive: Dodge")
    await game.gm.do("fight next")
    assert "Orc dodges" in (await game.anna.do("attack", "Orc", dice=[91, 54])).text


@pytest.mark.parametrize("preset", ["wfrp4e", "wfrp5e"])
async def test_frenzy_adds_damage_and_a_free_attack_until_stunned_ends_it(game, preset):
    call = await begin(game, preset, "S 38, Talents: Frenzy", "W 40", initiative="fixed")
    raging = await more(game.anna, call, "Frenzy", dice=[21])
    blow = await more(game.anna, raging, "Frenzy · free", dice=[31, 51])
    assert "10 damage" in blow.text
    assert not any("Frenzy" in label for label in choices(await game.anna.press(blow, "More")))
    await game.anna.do("condition", "stunned")
    assert (await state(game))["Magda"] == "12 · Stunned, Fatigued"


async def test_frenzy_is_tried_once_a_round_and_ends_with_the_fight(game):
    call = await begin(game, magda="Talents: Frenzy")
    calm = await more(game.anna, call, "Frenzy", dice=[81])
    assert "Frenzy" not in choices(await game.anna.press(calm, "More"))
    await amend(game.anna, calm, "Fortune reroll", dice=[21])
    assert (await state(game))["Magda"] == "12 · Frenzy"
    await game.gm.press(await game.gm.do("fight end"), "End the fight")
    assert "Conditions: Fatigued" in (await game.anna.do("char show")).text


async def test_a_label_called_frenzy_keeps_its_own_effect(game):
    await begin(game)
    await game.anna.do("condition", "Frenzy (ws +10)")
    blow = await game.anna.do("attack", "Orc", dice=[41, 51])
    assert "vs 60" in blow.text and "9 damage" in blow.text


async def test_a_spell_is_cast_or_channelled_from_the_menu(game):
    stats = (
        "Language (Magick) 55, Channelling 50, Spells: Dart (CN 0, damage 0), Bolt (CN 4, damage 4)"
    )
    call = await begin(game, magda=stats)
    dart = await more(game.anna, call, "Cast: Dart", dice=[31])
    assert "Magda hits Orc" in dart.text
    call = await game.gm.do("fight undo")
    which = await more(game.anna, call, "Cast: Bolt")
    assert which.private and which.buttons == ["Orc", "No target", "Channel"]
    assert (await game.anna.press(which, "Channel", dice=[21])).text.startswith("2/4")
    (await game.anna.press(which, "Orc")).refuses("no longer")


async def test_a_crossbow_is_reloaded_from_the_menu(game):
    await begin(game, "wfrp5e", initiative="fixed")
    await game.anna.do(
        "char weapon", "Crossbow", damage="+9", group="Crossbow", qualities="Reload 2"
    )
    await game.anna.do("attack", "Orc", weapon="Crossbow", dice=[91])
    for progress in ("1/2", "loaded"):
        await game.gm.do("fight next")
        call = await next_turn(game.gm)
        assert progress in (await more(game.anna, call, "Reload")).text


async def test_a_fearsome_creature_offers_its_call_to_the_gm_alone(game):
    await begin(game)
    await game.gm.plays("Troll", "WS 30, W 30, Traits: Terror 2", npc=True)
    joined = await game.gm.do("fight add", "Troll x2")
    offer = game.private_follow_up(joined)
    assert offer.private and offer.buttons == ["Terror 2"] and "Terror" not in joined.text
    call = await game.gm.press(offer, "Terror 2")
    assert "Terror 2 · Troll" in call.text and "⏳ Magda" in call.text


async def test_fearless_cancels_terror_with_one_test(game):
    await begin(game, magda="Cool 36, Talents: Fearless (Undead)")
    call = await game.gm.do("party", "terror 2 Orc")
    await game.anna.press(call, "Roll", dice=[52])
    assert "Broken" in (await state(game))["Magda"]
    await amend(game.anna, call, "Fearless")
    assert "52 vs 56" in call.text and (await state(game))["Magda"] == "12"


async def test_advantage_and_conditions_both_count_against_fear(game):
    await begin(game, magda="Cool 34")
    await game.anna.do("condition", "fatigued")
    await game.gm.do("fight set", "Magda", advantage=3)
    call = await game.gm.do("party", "fear 2 Orc")
    await game.anna.press(call, "Roll", dice=[31])
    assert "31 vs 54" in call.text and "Fear overcome" in call.text


async def test_immunity_to_psychology_passes_whatever_the_die(game):
    await begin(game, magda="Traits: Immunity to Psychology")
    await game.anna.press(await game.gm.do("party", "terror 3 Orc"), "Roll", dice=[98])
    assert (await state(game))["Magda"] == "12"


async def test_a_second_attack_that_is_typed_in_frenzy_is_its_free_one(game):
    call = await begin(game, magda="Talents: Frenzy")
    await more(game.anna, call, "Frenzy", dice=[21])
    blows = [await game.anna.do("attack", "Orc", dice=[91, 81]) for _ in range(3)]
    assert ["Frenzy" in blow.text for blow in blows] == [False, True, False]
    assert ["already acted" in blow.text for blow in blows] == [False, False, True]
