from tests.play.fighting import next_turn


def lines(brawl):
    return brawl.tracker.text.splitlines()[:-1]


async def test_the_tracker(brawl):
    assert lines(brawl) == [
        "Round 1",
        "▶️ Magda · 12/12 Wounds",
        "◦ Goblin 1, 2 · unhurt",
        "◦ Otto · 14/14 Wounds",
    ]
    assert (await brawl.anna.do("fight start")).refuses("already")
    assert (await brawl.gm.do("fight add", "Magda")).refuses("only once")
    await brawl.gm.do("fight add", "Goblin")
    assert lines(brawl)[2] == "◦ Goblin 1–3 · unhurt"
    await brawl.gm.do("fight remove", "goblin")
    assert len(lines(brawl)) == 3


async def test_next_pings_only_the_one_whose_turn_it_is(brawl):
    assert (await brawl.bert.do("fight next")).refuses("GM")
    button = brawl.tracker.id_of("Next")
    card = await brawl.anna.press(brawl.tracker, "Next")
    assert (await brawl.gm.press_late(brawl.tracker, button)).refuses("already ended")
    for _ in range(2):
        card = await brawl.gm.press(card, "Next")
    assert card.text.startswith("Otto's turn")
    assert brawl.pings() == [brawl.anna.id, brawl.gm.id, brawl.bert.id]
    assert (await next_turn(brawl.bert)).text.startswith("Magda's turn · round 2")


async def test_an_attack_moves_wounds_and_advantage_which_the_next_one_uses(brawl):
    card = await brawl.anna.do("attack", "Goblin 1", dice=[21, 90])
    assert "9 damage" in card.text and "Out of turn" not in card.text
    assert lines(brawl)[1:3] == ["▶️ Magda · 12/12 Wounds · Advantage 1", "◦ Goblin 1 · badly hurt"]
    card = await brawl.anna.do("attack", "Goblin 1", dice=[58, 90])
    assert "58 vs 60" in card.text and "Goblin 1 is down" in card.text
    assert (await brawl.anna.press(card, "Next")).text.startswith("Goblin 2's turn")
    assert "Out of turn" in (await brawl.bert.do("attack", "Goblin 2", dice=[90, 21])).text


async def test_names_in_a_fight(brawl):
    await brawl.cora.plays("Liesl", "WS 30, S 30", ("Knife", "SB+2"))
    assert (await brawl.anna.do("attack", "Goblin")).refuses("Goblin 1", "Goblin 2")
    assert (await brawl.cora.do("attack", "Goblin 1")).refuses("/fight add")
    assert (await brawl.gm.do("attack", "Magda x3", character="Goblin")).refuses("only 2")
    assert (await brawl.cora.do("fight add", "Goblin")).refuses("not your")
    assert (await brawl.cora.do("fight set", "Magda", wounds="1")).refuses("not your")
    await brawl.cora.do("fight add", "Liesl")
    assert lines(brawl)[-1] == "◦ Liesl · Wounds not known · no Initiative"
    assert list(await brawl.anna.hints("attack", "target", "gob")) == ["Goblin 1", "Goblin 2"]


async def test_an_amendment_corrects_wounds_and_advantage_and_skips_whoever_it_fells(brawl):
    card = await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])
    await brawl.anna.press(card, "Next")
    await brawl.gm.do("fight set", "Goblin 2", wounds="-1")
    await brawl.anna.press(await brawl.anna.press(card, "Amend"), "Fortune reroll", dice=[45])
    assert lines(brawl)[1:4] == [
        "✓ Magda · 12/12 Wounds · Advantage 1",
        "💀 Goblin 1 · down",
        "▶️ Goblin 2 · hurt",
    ]


async def test_after_the_next_roll_only_a_gm_amends_and_later_rolls_stand(brawl):
    first = await brawl.anna.do("attack", "Goblin 1", dice=[21, 90])
    second = await brawl.anna.do("attack", "Goblin 2", dice=[58, 90])
    assert (await brawl.anna.press(first, "Amend")).refuses("only a GM")
    menu = await brawl.gm.press(first, "Amend")
    await brawl.gm.choose(menu, "Goblin 1")
    await brawl.gm.press(menu, "Fortune reroll", dice=[30])
    assert "58 vs 60" in second.text
    assert lines(brawl)[1:4] == [
        "▶️ Magda · 12/12 Wounds · Advantage 1",
        "◦ Goblin 1 · unhurt · Advantage 1",
        "💀 Goblin 2 · down",
    ]


async def test_undo_takes_back_one_step_at_a_time(brawl):
    states = [lines(brawl)]
    card = await brawl.anna.do("attack", "Goblin 1", dice=[45, 90])
    states.append(lines(brawl))
    await brawl.anna.press(card, "Next")
    states.append(lines(brawl))
    await brawl.gm.do("fight set", "Otto", initiative=99, advantage=2)
    waiting = await brawl.gm.do("attack", "Otto")
    assert (await brawl.anna.do("fight undo")).refuses("started")
    await brawl.gm.do("fight undo")
    assert waiting.text.startswith("Called off") and waiting.buttons == []
    while states:
        await brawl.gm.do("fight undo")
        assert lines(brawl) == states.pop()
    assert card.text.startswith("Undone\n~~Magda hits") and card.buttons == ["Details"]


async def test_ending_asks_first_and_carries_players_wounds_over(brawl):
    card = await brawl.gm.do("attack", "Magda, Otto", character="Goblin")
    await brawl.anna.press(card, "Dodge", dice=[21, 90])
    await brawl.bert.do("char adjust", "-3")
    assert "Wounds 11/14" in (await brawl.bert.do("char show")).text
    await brawl.gm.do("fight remove", "Otto")
    assert (await brawl.anna.do("fight end")).refuses("started")
    question = await brawl.gm.do("fight end")
    assert "will be lost" in question.text and "Next" in brawl.tracker.buttons
    await brawl.gm.press(question, "End the fight")
    assert brawl.tracker.text.startswith("Fight over") and "Dodge" not in card.buttons
    assert "Wounds 6/12" in (await brawl.anna.do("char show")).text
    assert "Wounds 11/14" in (await brawl.bert.do("char show")).text
    assert (await brawl.anna.press(card, "Amend")).refuses("over")
    assert (await brawl.gm.do("fight next")).refuses("no fight")


async def test_flat_advantage_is_given_by_hand(game):
    await game.anna.plays("Magda", "WS 50, S 30", ("Sword", "SB+4"))
    await game.gm.plays("Goblin", "Dodge 35, W 99", npc=True)
    await game.gm.do("fight start")
    await game.gm.do("fight add", "party, Goblin")
    for _ in range(2):
        assert "vs 50" in (await game.anna.do("attack", "Goblin", dice=[21, 90])).text
    assert (await game.anna.do("fight set", "Magda", advantage=2)).refuses("0 to 1")
    await game.anna.do("fight set", "Magda", advantage=1)
    assert "vs 70" in (await game.anna.do("attack", "Goblin", modifiers="adv", dice=[21, 90])).text


async def test_a_deleted_tracker_comes_back(brawl):
    brawl.env.backend.delete_message(brawl.channel.id, brawl.tracker.message.id)
    await brawl.gm.do("fight next")
    assert [card.text.split("\n")[0] for card in brawl.public()].count("Round 1") == 1


async def test_the_fullest_tracker_fits(brawl):
    name = "Chaos Champion of the Northern Wastes and of Many Other Places Besides"
    await brawl.gm.plays(name, "W 20", npc=True)
    await brawl.gm.do("fight add", f"{name} x56")
    await brawl.gm.do("fight set", name, advantage=10, wounds="3")
    assert " 1–56 · badly hurt" in lines(brawl)[-1]
    whole = (await brawl.anna.do("fight show")).text.splitlines()[:-1]
    assert len(whole) == 61 and " 56 · badly hurt" in whole[-1]
    assert (await brawl.gm.do("fight add", "Goblin")).refuses("60 combatants")


async def test_a_blow_that_ends_the_round_is_shown_before_that_end(brawl):
    await brawl.gm.do("fight remove", "Otto")
    await brawl.gm.do("fight set", "Goblin 2", wounds="1")
    await brawl.gm.do("condition", "bleeding", who="Magda")
    for _ in range(2):
        await brawl.gm.do("fight next")
    await brawl.anna.do("attack", "Goblin 2", dice=[21, 90])
    blow, end, tracker, turn = (card.text for card in brawl.public()[-4:])
    assert "Goblin 2 is down" in blow and end.startswith("End of round 1")
    assert tracker.startswith("Round 2") and turn.startswith("Magda's turn · round 2")
