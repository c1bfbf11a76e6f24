"""`/party` with `ask` and `goal`, and Fear and Terror."""

import pytest

DAY = 86_400


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e")
    await game.gm.do("gm add", game.gm)
    stats = "WS 50, S 30, T 30, I {}, Cool 35, Climb 50, Dodge 40, W 12, Fortune 2"
    await game.anna.plays("Magda", stats.format(50), ("Sword", "SB+4"))
    await game.bert.plays("Otto", "Cool 45, W 10, Fortune 1")
    await game.gm.plays("Ghoul", "WS 30, T 30, I 20, Climb 67, W 30, Weapon +4", npc=True)
    return game


async def fight(game, who="Magda, Ghoul"):
    await game.gm.do("fight start")
    tracker = game.follow_tracker()
    await game.gm.do("fight add", who)
    return tracker


async def later(person, card, label, dice=()):
    await person.game.env.advance_time(5)
    return await person.press(card, label, dice)


async def sheet(person):
    return (await person.do("char show")).text


def row(card, name):
    return next(line for line in card.text.splitlines() if name in line)


async def test_each_rolls_their_own_row_days_apart_and_the_gm_is_told_once(table):
    anna, bert, gm = table.anna, table.bert, table.gm
    before = len(table.pings())
    card = await gm.do("party", "climb +10 # the wall", ask=True)
    assert not card.private and card.text.startswith("Waiting for 2 players")
    assert table.pings()[before:] == [anna.id, bert.id]
    first = card.id_of("Roll")
    await anna.press(card, "Roll", dice=[32])
    assert row(card, "Magda") == "Success · +3 SL · Magda · 🎲 32 vs 60 (50 + 10)"
    assert (await anna.press_late(card, first)).refuses("already rolled")
    await table.env.advance_time(3 * DAY)
    await table.restart()
    await bert.fill(card, "Roll", "30", dice=[71])
    assert "Failure · −3 SL · Otto · 🎲 71 vs 40" in card.text
    assert card.text.startswith("Everyone has rolled")
    await table.cora.fill(card, "Roll", "25", dice=[12])
    assert "Success · +2 SL · Cora" in card.text
    copy = await bert.press(card, "Amend")
    await bert.press(copy, "Fortune reroll", dice=[21])
    assert "Success · +2 SL · Otto" in card.text
    assert table.pings()[before:] == [anna.id, bert.id, gm.id]


@pytest.mark.parametrize(("typed", "shown"), [("cli", "Climb"), ("ws", "Weapon Skill")])
async def test_the_card_gives_the_skills_whole_name(table, typed, shown):
    assert (await table.gm.do("party", typed, ask=True)).text.splitlines()[1] == shown


async def test_who_may_fix(table):
    card = await table.gm.do("party", "climb", ask=True)
    await table.anna.press(card, "Roll", dice=[32])
    await table.bert.fill(card, "Roll", "30", dice=[41])
    assert "Fix" not in (await table.anna.press(card, "Amend")).buttons
    await table.bert.fill(await table.bert.press(card, "Amend"), "Fix", "climb 43")
    assert "Success · +0 SL · Otto" in card.text


async def test_the_gm_rolls_for_the_rest_and_closes(table):
    gm = table.gm
    card = await gm.do("party", "climb", ask=True)
    assert (await table.anna.press(card, "Roll the rest")).refuses("Only a GM")
    assert (await table.anna.press(card, "Close")).refuses("GM")
    rest, roll = card.id_of("Roll the rest"), card.id_of("Roll")
    await gm.press(card, "Roll the rest", dice=[12])
    assert "rolled by Gil" in card.text and "⏳ Otto" in card.text
    await gm.fill(card, "Roll the rest", "20", dice=[91])
    assert "Failure · −7 SL · Otto" in card.text and gm.id not in table.pings()
    assert (await gm.press_late(card, rest)).refuses("Nobody is left")
    await gm.press(card, "Close")
    assert card.buttons == ["Amend"]
    assert (await table.cora.press_late(card, roll)).refuses("closed")


async def test_a_call_needs_no_saved_character(game):
    card = await game.gm.do("party", "perception", ask=True)
    form, twin = [await game.anna.press(card, "Roll") for _ in range(2)]
    await form.send("45", dice=[12])
    assert (await twin.send("45")).refuses("already has a row")
    assert (await game.bert.fill(card, "Roll", "45 x3")).is_refusal
    assert "Anna" in card.text and "Bert" not in card.text and game.pings() == []


@pytest.mark.parametrize(
    ("skill", "options", "cause"),
    [
        ("clmib", {"ask": True}, "spelling"),
        ("climb rolled 12", {"ask": True}, "rolled"),
        ("climb secret", {"ask": True, "open": True}, "Choose one"),
        ("climb", {"goal": 0}, "goal runs"),
        ("climb secret", {"goal": 3}, "cannot be secret"),
        ("fear 2", {"open": False}, "cannot be secret"),
        ("fear 2", {"goal": 5}, "leave out `goal`"),
        ("fear", {}, "rating"),
        ("fear 2 Nobody", {}, "saved character"),
        ("fear 2 45", {}, "own Cool"),
    ],
)
async def test_bad_calls(table, skill, options, cause):
    assert (await table.gm.do("party", skill, **options)).refuses(cause)


async def test_only_a_gm_calls(table):
    assert (await table.anna.do("party", "fear 2")).refuses("Only a GM")


@pytest.mark.parametrize("options", [{"skill": "cool secret"}, {"skill": "cool", "open": False}])
async def test_a_secret_call_shows_each_only_their_own(table, options):
    await table.gm.do("party", ask=True, **options)
    card = table.last()
    assert "🎲 12" in (await table.anna.press(card, "Roll", dice=[12])).text
    his = await table.bert.press(card, "Roll", dice=[87])
    assert his.private and "🎲 87" in his.text
    for seen in (his, await table.bert.press(card, "Amend"), await table.bert.do("log"), card):
        assert "🎲 12" not in seen.text and "Success" not in seen.text
    assert "Failure" not in card.text and table.pings()[-1] == table.gm.id
    assert "🎲 12" in (await table.gm.press(card, "Details")).text
    assert (await table.bert.press(card, "Reveal")).is_refusal
    await table.gm.press(card, "Reveal")
    assert "🎲 12" in card.text


async def test_a_chase(table):
    anna, bert, gm = table.anna, table.bert, table.gm
    card = await gm.do("party", "climb", goal=5)
    first = card.id_of("Roll")
    await anna.press(card, "Roll", dice=[21])
    assert (await anna.press(card, "Roll")).refuses("double tap")
    await table.env.advance_time(60)
    assert (await anna.press_late(card, first)).refuses("already been made")
    assert "3/5" in row(card, "Magda") and "leads" not in card.text
    await gm.fill(card, "Roll", "Ghoul climb", dice=[23])
    assert "4/5" in row(card, "Ghoul") and "67" not in card.text and "23" not in card.text
    await later(gm, card, "Roll", dice=[95])
    await later(anna, card, "Roll", dice=[61])
    await later(anna, card, "Roll", dice=[12])
    assert "6/5" in row(card, "Magda") and "finished · 3 rolls" in row(card, "Magda")
    assert (await later(anna, card, "Roll")).refuses("finished")
    await bert.fill(card, "Roll", "40", dice=[12])
    await later(bert, card, "Roll", dice=[31])
    await bert.press(await bert.press(card, "Amend"), "+1")
    assert "finished · place 1 · 2 rolls" in row(card, "Otto")
    # The Ghoul could still finish in as few rolls as Magda.
    assert "place" not in row(card, "Magda")
    await later(gm, card, "Roll", dice=[95])
    assert "place 2" in row(card, "Magda")


async def test_a_typed_quarry_does_not_keep_the_gm_from_being_told(table):
    card = await table.gm.do("party", "cool", goal=2)
    await table.gm.fill(card, "Roll", "Thief 45", dice=[31])
    assert row(card, "Thief") == "⏳ Thief · 1/2 · 1 roll"
    for player in (table.anna, table.bert):
        await player.press(card, "Roll", dice=[12])
    assert table.pings()[-1] == table.gm.id


async def test_an_amendment_that_ends_the_call_tells_the_gm(table):
    card = await table.gm.do("party", "cool", goal=2)
    await table.anna.press(card, "Roll", dice=[12])
    await table.bert.press(card, "Roll", dice=[31])
    assert table.gm.id not in table.pings()
    await table.bert.press(await table.bert.press(card, "Amend"), "+1")
    assert table.pings().count(table.gm.id) == 1


async def test_terror_outside_a_fight_follows_fortune_fix_and_undo(table):
    anna, gm = table.anna, table.gm
    card = await gm.do("party", "terror 2")
    await anna.press(card, "Roll", dice=[62])
    assert row(card, "Magda") == "⏳ Magda · Broken 5 · Fear 2 (0 of 2 levels overcome)"
    assert "Broken 5" in await sheet(anna) and "Fear" in await sheet(anna)
    copy = await anna.press(card, "Amend")
    await anna.press(copy, "+1")
    assert "Broken 4" in await sheet(anna)
    await anna.press(copy, "Fortune reroll", dice=[31])
    assert "Broken" not in await sheet(anna) and "Fatigued" not in await sheet(anna)
    await later(anna, card, "Roll", dice=[12])
    assert "overcome" in row(card, "Magda") and "Fear" not in await sheet(anna)
    await later(gm, card, "Undo")
    assert "Fear" in await sheet(anna) and table.pings()[-1] == anna.id
    await gm.fill(await gm.press(card, "Amend"), "Fix", "cool 15")
    assert "Broken 3" in await sheet(anna)
    await later(gm, card, "Undo")
    assert "Conditions" not in await sheet(anna)


async def test_fear_in_a_fight_is_rolled_each_round_and_costs_a_level_meanwhile(table):
    anna, gm = table.anna, table.gm
    tracker = await fight(table)
    card = await gm.do("party", "fear 2")
    assert "Fear 2 · Ghoul" in card.text
    await anna.press(card, "Roll", dice=[21])
    assert "Fear 2 (1 of 2 levels overcome)" in row(tracker, "Magda") and "round's end" in row(
        card, "Magda"
    )
    blow = await anna.do("attack", "Ghoul", dice=[34, 91])
    assert "− 1 Fear" in (await anna.press(blow, "Details")).text
    await gm.do("fight next")
    await gm.do("fight next")
    ended = next(one for one in table.public() if one.text.startswith("End of round 1"))
    await anna.press(ended, "Fear", dice=[81])
    assert (
        "Fear 2 (0 of 2 levels overcome)" in row(tracker, "Magda")
        and "2 levels to go" in ended.text
    )
    await anna.press(await anna.press(ended, "Amend"), "Fortune reroll", dice=[21])
    assert "Fear" not in tracker.text and "overcomes Fear" in ended.text


async def test_fear_reaches_only_its_source_and_ends_with_the_fight(table):
    anna, gm = table.anna, table.gm
    await gm.plays("Rat", "WS 20, T 20, I 10, W 30, Weapon +1", npc=True)
    await fight(table, "Magda, Ghoul, Rat")
    await anna.press(await gm.do("party", "fear 2 of Ghoul"), "Roll", dice=[91])
    for foe, afraid in (("Ghoul", True), ("Rat", False)):
        contest = await anna.do("opposed", "ws", vs=f"{foe} ws", dice=[34, 91])
        assert ("Fear" in contest.text) == afraid
        blow = await gm.do("attack", "Magda", character=foe)
        await anna.press(blow, "Dodge", dice=[91, 12])
        assert ("Fear" in (await anna.press(blow, "Details")).text) == afraid
    await gm.press(await gm.do("fight end"), "End the fight")
    assert "Fear" not in await sheet(anna)


@pytest.mark.parametrize(
    ("stats", "afraid"), [("Size (Large)", True), ("Traits: Terror 1", True), ("Ag 30", False)]
)
async def test_fear_with_no_source_is_of_any_fearsome_foe(table, stats, afraid):
    await table.gm.do("char set", "Ghoul", stats=stats)
    assert "Fear 2 (0 of 2 levels overcome)" in (await table.anna.do("condition", "fear 2")).text
    contest = await table.gm.do("opposed", "Magda ws", vs="Ghoul ws", dice=[34, 91])
    assert ("− 1 Fear" in contest.text) == afraid
    assert "Fear" not in (await table.anna.do("test", "ws", dice=[34])).text


async def test_terror_in_a_fight_is_a_step(table):
    anna, gm = table.anna, table.gm
    tracker = await fight(table)
    await gm.do("fight set", "Magda", advantage=2)
    card = await gm.do("party", "terror 1")
    # Advantage 2 adds 20 to the target.
    await anna.press(card, "Roll", dice=[72])
    assert "Broken 3, Fear 1 (0 of 1 level overcome)" in tracker.text and "Advantage" not in row(
        tracker, "Magda"
    )
    await anna.press(await anna.press(card, "Amend"), "Fortune reroll", dice=[12])
    assert "Advantage 2 · Fear 1 (0 of 1 level overcome)" in tracker.text
    assert (await gm.press(card, "Undo")).refuses("/fight undo")
    await gm.do("fight undo")
    assert "Fear" not in tracker.text and row(card, "Magda") == "⏳ Magda"


async def test_a_fight_that_begins_takes_fear_over(table):
    card = await table.gm.do("party", "fear 2")
    await table.anna.press(card, "Roll", dice=[21])
    tracker = await fight(table)
    await later(table.anna, card, "Roll")
    assert "round's end" in row(card, "Magda") and "Fear 2 (1 of 2 levels overcome)" in tracker.text


async def test_fifth_edition_terror_takes_momentum(table):
    await table.rules("wfrp5e")
    table.dice.otherwise = lambda sides: 5
    tracker = await fight(table)
    await table.gm.do("fight set", "Magda", advantage=1)
    assert "Momentum" in row(tracker, "Magda")
    card = await table.gm.do("party", "terror 2")
    await table.anna.press(card, "Roll", dice=[62])
    assert "−3 SL" in card.text and "Broken 5, Fear 2 (0 of 2 levels overcome)" in tracker.text
    assert "Momentum" not in row(tracker, "Magda")


async def test_fifth_edition_fear_helps_its_source_and_is_rolled_once_a_round(table):
    anna, gm = table.anna, table.gm
    await table.rules("wfrp5e")
    table.dice.otherwise = lambda sides: 5
    tracker = await fight(table)
    table.dice.otherwise = None
    await anna.press(await gm.do("party", "fear 2"), "Roll", dice=[41])
    blow = await anna.do("attack", "Ghoul", dice=[23, 47])
    assert "+3 SL" in (await anna.press(blow, "Details")).text
    assert "Momentum" not in row(tracker, "Magda")
    await gm.do("fight next")
    blow = await gm.do("attack", "Magda")
    await anna.press(blow, "Dodge", dice=[92, 12])
    assert "92 reversed to 29" in (await gm.press(blow, "Details")).text
    for _ in range(3):
        await gm.do("fight next")
    ends = [one for one in table.public() if one.text.startswith("End of round")]
    assert [(one.text.splitlines()[0], one.buttons) for one in ends] == [
        ("End of round 2", ["Fear"])
    ]


async def test_a_call_is_exported_and_forgotten(table):
    card = await table.gm.do("party", "cool", ask=True)
    await table.anna.press(card, "Roll", dice=[12])
    assert b'"call"' in (await table.anna.do("data export")).file
    asked = await table.bert.do("data forget")
    await table.bert.press(asked, next(one for one in asked.buttons if "Forget" in one))
    assert "Otto" not in card.text and card.text.startswith("Everyone has rolled")
