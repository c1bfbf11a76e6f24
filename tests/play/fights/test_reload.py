from tests.play.fighting import next_turn


async def turns(brawl, count):
    return [(await next_turn(brawl.gm)).text.splitlines()[0] for _ in range(count)]


async def test_the_opponent_attacks_at_once_and_does_not_act_twice(brawl):
    offer = await brawl.anna.do("reload", "Goblin 2")
    assert (await brawl.anna.press(offer, "Attack now")).refuses("Goblin 2")
    button = offer.id_of("Attack now")
    attack = await brawl.gm.press(offer, "Attack now")
    assert (await brawl.gm.press_late(offer, button)).refuses("already")
    assert "Parry" not in attack.buttons and "Out of turn" not in attack.text
    assert brawl.tracker.text.splitlines()[1:3] == [
        "✓ Goblin 2 · unhurt · Advantage 1 · acted early",
        "▶️ Magda · 12/12 Wounds",
    ]
    # 38 succeeds only at 30 + 10: 7 + 3, less Toughness 3.
    await brawl.anna.press(attack, "Dodge", dice=[38, 12])
    assert "7 Wounds" in attack.text
    assert await turns(brawl, 5) == [
        "Goblin 1's turn · round 1",
        "Otto's turn · round 1",
        "Magda's turn · round 2",
        "Goblin 1's turn · round 2",
        "Goblin 2's turn · round 2",
    ]


async def test_an_opponent_who_has_acted_spends_next_rounds_turn(brawl):
    await turns(brawl, 1)
    offer = await brawl.gm.do("reload", "Magda")
    assert offer.text.startswith("Goblin 1 reloads")
    attack = await brawl.anna.press(offer, "Attack now", dice=[90, 21])
    assert "Goblin 1 dodges Magda" in attack.text and "next turn spent" in brawl.tracker.text
    second = await brawl.gm.do("reload", "Magda", character="Goblin 2")
    assert "Magda has no opening" in second.text and second.buttons == []
    assert (await turns(brawl, 3))[-1] == "Goblin 1's turn · round 2"


async def test_declining_and_undoing_leave_the_order_alone(brawl):
    before = brawl.tracker.text
    offer = await brawl.anna.do("reload", "Goblin 2")
    await brawl.gm.press(offer, "Decline")
    assert offer.buttons == [] and brawl.tracker.text == before
    attack = await brawl.gm.press(await brawl.anna.do("reload", "Goblin 2"), "Attack now")
    await brawl.anna.press(attack, "Dodge", dice=[38, 12])
    await brawl.gm.do("fight undo")
    assert brawl.tracker.text == before


async def test_with_the_variant_off_it_is_only_noted_and_flat_advantage_is_twenty(game):
    await game.anna.plays("Magda", "Dodge 40")
    await game.bert.plays("Otto", "WS 40, S 30", ("Axe", "SB+4"))
    noted = await game.anna.do("reload", "Otto")
    assert noted.text.startswith("Magda reloads") and noted.buttons == []
    await game.rules(reloading="on")
    attack = await game.bert.press(await game.anna.do("reload", "Otto"), "Attack now")
    await game.anna.press(attack, "Dodge", dice=[58, 12])
    assert "58 vs 60" in attack.text


async def test_a_mob_leaves_out_the_one_who_took_the_opening(brawl):
    attack = await brawl.gm.press(await brawl.anna.do("reload", "Goblin 2"), "Attack now")
    await brawl.anna.press(attack, "Dodge", dice=[90, 12])
    await turns(brawl, 1)
    assert (await brawl.gm.do("attack", "Magda, Otto")).refuses("only 1")


async def test_an_opening_closes_with_its_turn_and_cancel_gives_it_back(brawl):
    before = brawl.tracker.text
    attack = await brawl.gm.press(await brawl.anna.do("reload", "Goblin 2"), "Attack now")
    await brawl.gm.press(attack, "Cancel")
    assert brawl.tracker.text == before
    offer = await brawl.anna.do("reload", "Goblin 1")
    await turns(brawl, 1)
    assert (await brawl.gm.press(offer, "Attack now")).refuses("has ended")
