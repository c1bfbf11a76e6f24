import pytest


async def start(game, skill, person=None, **options):
    person = person or game.anna
    receipt = await person.do("assist", skill, **options)
    assert receipt.private and "is open" in receipt.text, receipt
    return game.last(person.channel)


async def test_people_come_and_go_by_reacting(game):
    card = await start(game, "Climb 45", others="30")
    assert [str(reaction.emoji) for reaction in card.message.message.reactions] == ["🤝"]
    for person in (game.anna, game.bert, game.cora, game.dirk):
        await person.react(card)
    await game.gm.react(card, "👍")
    await game.cora.unreact(card)
    assert "Bert · 30" in card.text and "Cora" not in card.text and "2 helpers" in card.text
    assert (await game.bert.press(card, "Roll")).refuses("started")
    await game.anna.press(card, "Roll", dice=[42, 7, 55])
    assert card.text.startswith("Success · 3 Successes")
    assert "4 leading + 1 helping − 2 fumbled = 3" in card.text
    await game.cora.react(card)
    assert "Cora" not in card.text and card.buttons == ["Amend"]


async def test_a_joiners_target_is_typed_then_saved_then_remembered_then_others(game):
    await game.bert.plays("Otto", "Climb 51")
    await game.cora.do("test", "climb 52", dice=[90])
    await game.dirk.do("test", "Climb 99", secret=True, dice=[97])
    await game.gm.plays("Gerd", "Climb 11")
    card = await start(game, "Climb 45", others="30")
    for person in (game.bert, game.cora, game.dirk):
        await person.react(card)
    form = await game.gm.press(card, "Join")
    assert form.text == "Climb"
    await form.send("53")
    for line in ("Otto · 51", "Cora · 52", "Dirk · 30", "Gerd · 53"):
        assert line in card.text


async def test_join_outlasts_a_reaction_and_leave_outlasts_one_too(game):
    card = await start(game, "45", others="30")
    await game.bert.react(card)
    await game.bert.fill(card, "Join", "38")
    await game.bert.unreact(card)
    await game.cora.react(card)
    await game.cora.press(card, "Leave")
    assert (await game.dirk.press(card, "Leave")).refuses("not joined")
    await game.anna.press(card, "Roll", dice=[90, 35])
    assert "Bert" in card.text and "Cora" not in card.text


async def test_roll_names_anyone_with_no_value_and_can_go_on(game):
    card = await start(game, "45")
    await game.bert.react(card)
    offer = await game.anna.press(card, "Roll")
    assert offer.private and "Bert" in offer.text
    await game.anna.press(offer, "Roll without them", dice=[42])
    assert card.text.startswith("Success · 4 Successes") and "Left out" in card.text


async def test_the_starters_terms_are_everyones_and_a_need_is_the_totals(game):
    card = await start(game, "25 easy adv hard 4", others="10")
    await game.bert.react(card)
    await game.cora.fill(card, "Join", "20 adv")
    await game.anna.press(card, "Roll", dice=[90, 52, 80])
    assert card.text.startswith("Success · 4 Successes")
    assert "52 reversed to 25 vs 30" in card.text and "08 vs 40" in card.text


async def test_falling_short_of_the_need(game):
    card = await start(game, "45 hard 3")
    await game.anna.press(card, "Roll", dice=[21])
    assert card.text.startswith("Failure · 2 Successes, needed 3")


@pytest.mark.parametrize(("stats", "target"), [("Climb 45", 75), ("Climb 45, S 29", 65)])
async def test_by_the_book_each_helper_adds_ten(game, stats, target):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", stats)
    card = await start(game, "climb")
    await game.bert.react(card)
    await game.cora.react(card)
    await game.dirk.fill(card, "Join", "holds the rope")
    await game.anna.press(card, "Roll", dice=[61])
    assert f"61 vs {target}" in card.text and "holds the rope" in card.text


async def test_a_helpers_fortune_changes_the_total(game):
    card = await start(game, "45", others="30")
    await game.bert.react(card)
    await game.anna.press(card, "Roll", dice=[42, 99])
    assert card.text.startswith("Failure · 2 Fails")
    menu = await game.bert.press(card, "Amend")
    assert "Fix" not in menu.buttons
    await game.bert.press(menu, "Fortune reroll", dice=[12])
    assert card.text.startswith("Success · 5 Successes")
    assert "+1" not in menu.buttons
    assert (await game.cora.press(card, "Amend")).refuses("yours")


async def test_the_total_can_go_to_an_extended_test(game):
    test = await game.gm.do("extended start", 10, name="Dig")
    card = await start(game, "45", others="30", extended="dig")
    await game.bert.react(card)
    await game.anna.press(card, "Roll", dice=[42, 7])
    assert card.text.startswith("5/10") and test.text.startswith("5/10")
    await game.anna.press(await game.anna.press(card, "Amend"), "+1")
    assert card.text.startswith("6/10") and test.text.startswith("6/10")


@pytest.mark.parametrize(
    ("permission", "named"), [("add_reactions", "Add Reactions"), ("embed_links", "Embed Links")]
)
async def test_a_missing_permission_is_named_and_the_buttons_do_it_all(game, permission, named):
    channel = game.channel_without(permission)
    card = await start(game, "45", game.anna.at(channel))
    assert named in card.text
    await game.bert.fill(card, "Join", "30")
    await game.anna.press(card, "Roll", dice=[42, 7])
    assert card.text.startswith("Success · 5 Successes")


async def test_without_leave_to_post_nothing_starts(game):
    anna = game.anna.at(game.channel_without("send_messages"))
    assert (await anna.do("assist", "45")).refuses("Send Messages")
    assert "Nothing" in (await anna.do("log")).text


async def test_cancelling(game):
    card = await start(game, "45")
    form = await game.bert.press(card, "Join")
    assert (await game.bert.press(card, "Cancel")).refuses("started")
    await game.anna.press(card, "Cancel")
    assert card.text.startswith("Cancelled")
    assert (await form.send("30")).refuses("cancelled")


async def test_a_helper_cannot_have_another_difficulty(game):
    await game.rules("wfrp4e", assistance="everyone-rolls")
    card = await start(game, "45 average")
    assert (await game.bert.fill(card, "Join", "40 very hard")).refuses("`average` for everyone")


async def test_join_reads_a_name_and_the_card_gives_a_helpers_own_skill(game):
    await game.bert.plays("Brother Otto", "Climb 51, Athletics 38")
    card = await start(game, "Climb 45")
    assert (await game.cora.fill(card, "Join", "Otto climb")).refuses("not your character")
    await game.bert.fill(card, "Join", "Otto athletics")
    assert "Brother Otto · Athletics · 38" in card.text
    await game.anna.press(card, "Roll", dice=[42, 7])
    assert "Brother Otto · Athletics · 🎲 07 vs 38" in card.text and "rolled by" not in card.text


async def test_a_gm_who_enters_a_player_is_named(game):
    await game.anna.plays("Magda", "Climb 45")
    await game.bert.plays("Otto", "Climb 51")
    card = await start(game, "climb")
    assert (await game.gm.fill(card, "Join", "Magda climb")).refuses("already")
    await game.gm.fill(card, "Join", "Otto climb")
    await game.gm.press(card, "Leave")
    assert "Otto" not in card.text
    await game.gm.fill(card, "Join", "Otto climb")
    await game.anna.press(card, "Roll", dice=[42, 7])
    assert "07 vs 51" in card.text and card.text.count("rolled by Gil") == 1


async def test_the_difficulty_of_an_extended_test_and_a_fix_of_it_hold_for_all(game):
    await game.rules("wfrp4e", assistance="everyone-rolls")
    await game.gm.do("extended start", 30, name="Wall", skill="climb hard")
    card = await start(game, "climb 45", others="40", extended="Wall")
    await game.bert.react(card)
    await game.cora.fill(card, "Join", "50 adv +10")
    await game.anna.press(card, "Roll", dice=[12, 13, 14])
    assert all(one in card.text for one in ("12 vs 25", "13 vs 20", "14 vs 50"))
    for who, typed, expected in [
        ("Bert", "60", ["12 vs 25", "13 vs 40"]),
        ("Anna", "climb 45 easy adv 2", ["12 vs 105", "13 vs 120", "14 vs 120"]),
        ("Anna", "climb 45 average", ["12 vs 65", "13 vs 80", "14 vs 90"]),
    ]:
        menu = await game.gm.press(card, "Amend")
        await game.gm.choose(menu, who)
        await game.gm.fill(menu, "Fix", typed)
        assert all(f"🎲 {one} " in card.text for one in expected), card


async def test_an_npcs_numbers_stay_off_the_card(game):
    await game.rules("wfrp4e")
    await game.gm.plays("Ogre", "Climb 67, S 19", npc=True)
    assert (await game.gm.do("assist", "45", others="Ogre 67")).refuses("`others`")
    card = await start(game, "Ogre climb", game.gm)
    for person in (game.anna, game.bert):
        await person.react(card)
    assert "67" not in card.text
    await game.gm.press(card, "Roll", dice=[31])
    assert card.text.startswith("Success · +4 SL")
    assert not any(figure in card.text for figure in ("67", "77", "31", "10", "only"))
    assert "only 1 can count" in (await game.gm.press(card, "Details")).text


async def test_a_note_that_is_too_long_is_refused_not_cut(game):
    await game.rules("wfrp4e")
    assert (await game.bert.fill(await start(game, "45"), "Join", "a" * 201)).refuses("200")


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Otto climb", "🤝 Brother Otto · “climb” · entered by Gil"),
        ("brother otto", "🤝 Brother Otto · entered by Gil"),
        ("Guard holds the rope", "🤝 Guard · “holds the rope”"),
        ("Go and fetch a ladder", "🤝 Gil · “Go and fetch a ladder”"),
        ("B team", "🤝 Gil · “B team”"),
    ],
)
async def test_a_gm_enters_a_character_where_helpers_do_not_roll(game, typed, line):
    await game.rules("wfrp4e")
    await game.bert.plays("Brother Otto", "Climb 50")
    await game.gm.plays("Guard", "Climb 40", npc=True)
    await game.anna.do("assist", "45")
    card = game.last()
    assert line in (await game.gm.fill(card, "Join", typed)).text.splitlines()
    assert "🤝 Cora · “Otto climb”" in (await game.cora.fill(card, "Join", "Otto climb")).text


async def test_a_waiting_card_names_its_extended_test_until_its_starter_is_forgotten(game):
    await game.bert.do("extended start", goal=10, name="Portcullis")
    await game.anna.do("assist", "45", extended="Portcullis")
    card = game.last()
    assert "Portcullis" in card.text
    await game.bert.press(await game.bert.do("data forget"), "Forget me")
    await game.cora.fill(card, "Join", "40")
    assert "Portcullis" not in card.text
