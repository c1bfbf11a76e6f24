async def line(person, words):
    return next(one for one in (await person.do("log")).text.splitlines() if words in one)


async def test_a_party_roll_is_called_one(game):
    await game.anna.plays("Magda", "Climb 50")
    await game.bert.plays("Otto", "Climb 40")
    await game.gm.do("party", "climb", open=True, dice=[12, 91])
    assert await line(game.anna, "Party test · Climb · 1 of 2 passed · Gil")


async def test_a_change_to_several_names_the_others(game):
    await game.anna.plays("Magda", "W 12")
    await game.bert.plays("Otto", "W 10")
    await game.gm.do("char adjust", "-2", character="Magda, Otto")
    assert await line(game.anna, "Magda · Wounds 10/12 · Otto · Gil")


async def test_what_waits_says_for_whom(brawl):
    anna, bert = brawl.anna, brawl.bert
    await anna.do("opposed", "50", player=bert)
    await bert.do("assist", "dodge")
    await brawl.gm.do("attack", "Otto", character="Goblin 1")
    assert "waits for Bert" in await line(anna, "Anna challenges Bert")
    assert "waits for Bert to roll" in await line(anna, "Otto asks for help with Dodge")
    assert "waits for Otto" in await line(anna, "Goblin 1 attacks Otto")


async def test_each_roll_has_a_line(game):
    await game.anna.do("test", "Climb 45 x2", dice=[12, 91])
    await game.bert.do("roll", "2d10", dice=[3, 4])
    await game.gm.do("test", "45 rolled 42")
    await game.cora.do("opposed", "55", vs="50", dice=[52, 50])
    assert await line(game.anna, "1 of 2 passed · Anna · Climb")
    assert await line(game.anna, "Total 7 · `2d10` · Bert")
    assert "by hand" in await line(game.anna, "Success · 4 Successes · Gil · 🎲 42 vs 45")
    assert "waits for a GM" in await line(game.anna, "Opposed test · Draw")


async def test_what_waits_for_you_leads_however_much_else_is_open(brawl):
    anna, bert, gm = brawl.anna, brawl.bert, brawl.gm
    await anna.do("opposed", "50", player=bert)
    await gm.do("party", "dodge", ask=True)
    await gm.do("attack", "Otto", character="Goblin 1")
    for _ in range(12):
        await bert.do("opposed", "50")
    heading, *his, rest = (await bert.do("log")).text.splitlines()[1:6]
    assert heading == "Waiting for you" and rest.startswith("Still open")
    for line, words in zip(his, ("attacks Otto", "challenges Bert", "Dodge · waits"), strict=True):
        assert words in line
    assert "Fight, round 1 · waits for Magda" in (await anna.do("log")).text.splitlines()[2]
    assert "Waiting for you" not in (await brawl.cora.do("log")).text


async def test_a_test_that_is_due_waits_for_you(brawl):
    await brawl.gm.do("condition", "poisoned", who="Otto")
    for _ in range(4):
        await brawl.gm.do("fight next")
    lines = (await brawl.bert.do("log")).text.splitlines()
    assert lines[1] == "Waiting for you" and "End of round 1 · waits for Otto" in lines[2]


async def test_a_secret_roll_is_not_said_twice(game):
    await game.anna.do("test", "Climb 45", secret=True, dice=[12])
    await game.anna.do("opposed", "55", vs="Guard 38", secret=True, dice=[52, 17])
    log = (await game.anna.do("log")).text
    assert log.count("12 vs 45") == log.count("Anna wins") == log.count("52 vs 55") == 1


async def test_a_party_test_is_not_named_after_one_members_kind_of_skill(game):
    await game.anna.plays("Magda", "Stealth (Urban) 50")
    await game.bert.plays("Otto", "Stealth (Rural) 40")
    await game.gm.do("party", "stealth", open=True, dice=[10, 20])
    assert "Party test · Stealth · 2 of 2" in (await game.anna.do("log")).text
