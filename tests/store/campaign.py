"""An evening's play that stores every kind of record, document and fight step."""

STATS = (
    "WS 45, BS 40, S 35, T 30, Ag 35, Dex 30, Int 30, WP 30, Fel 30, "
    "Dodge 40, Climb 50, W 14, Fortune 4, AP 1"
)


async def play(game):
    """It leaves open the extended test `Lock`, at 3 of 20, and a fight."""
    await _set_up(game)
    await _tests(game)
    await _contests(game)
    await _extended(game)
    await _fights(game)


async def play_on(game):
    """Take up what `play` left open, on a database that has since been moved or migrated."""
    gm, anna = game.gm, game.anna
    assert "7/20" in (await anna.do("extended roll", name="Lock", dice=[41])).text
    await game.gm.do("extended undo", "Lock")
    assert "4/20" in (await anna.do("extended roll", name="Lock", dice=[12])).text
    tracker = (await gm.do("fight show")).text
    assert all(name in tracker for name in ("Magda", "Otto", "Raider 1", "Raider 2"))
    await anna.do("attack", "Raider 2", dice=[41, 72])
    assert (await gm.do("fight show")).text != tracker
    await gm.do("fight undo")
    assert (await gm.do("fight show")).text == tracker
    # Back through every stored step, to the empty fight.
    for _ in range(20):
        if (await gm.do("fight undo")).private:
            break
    assert "Magda" not in (await gm.do("fight show")).text


async def _set_up(game):
    gm = game.gm
    await gm.do("gm add", gm)
    await gm.do("gm add", game.admins, scope="category")
    await game.rules("lawhammer", reloading="on", hand_dice="everyone")
    await game.anna.plays("Magda", f"{STATS}, I 50", ("Sword", "SB+4"), qualities="Defensive")
    await game.bert.plays("Otto", f"{STATS}, I 40", ("Crossbow", "+9"), group="Crossbow")
    await gm.plays("Raider", "WS 32, S 31, T 28, I 24, Dodge 36, W 20", ("Axe", "+6"), npc=True)


async def _tests(game):
    anna, bert = game.anna, game.bert
    failed = await anna.do("test", "climb # the wall", dice=[72])
    await anna.press(failed, "Fortune reroll", dice=[31])
    await anna.press(failed, "+1")
    await bert.fill(await bert.do("test", "Swim 45", dice=[41]), "Fix", "Swim 55 adv")
    await bert.do("test", "Haggle 45", dice=[33, 21])
    await bert.do("test", "45 rolled 27")
    await anna.do("test", "Sneak 45", secret=True, dice=[12])
    await bert.press(await bert.do("test", "Listen 45", secret=True, dice=[13]), "Reveal")
    await game.gm.do("party", "dodge", dice=[21, 61])
    await game.cora.do("roll", "4d6kh3+2 # Ærø 🎲 it's", dice=[1, 4, 5, 6])
    for preset, skill in (("wfrp4e", "Gossip 45 +20"), ("high-roll", "Gossip 45")):
        elsewhere = game.server.create_text_channel(preset)
        await game.gm.at(elsewhere).do("rules set", preset, scope="channel")
        await anna.at(elsewhere).do("test", skill, dice=[23])


async def _contests(game):
    anna, bert = game.anna, game.bert
    drawn = await anna.do("opposed", "45", vs="Guard 45", dice=[21, 21])
    await game.gm.press(drawn, "Reroll", dice=[41, 12])
    await bert.fill(await anna.do("opposed", "climb", player=bert), "Oppose", "40", dice=[31, 72])
    await anna.do("opposed", "dodge", player=game.cora)
    await anna.do("assist", "climb")
    card = game.last()
    await bert.react(card)
    await game.cora.fill(card, "Join", "38")
    await anna.press(card, "Roll", dice=[41, 23, 81])
    await bert.do("assist", "dodge", others="30")
    await anna.react(game.last())


async def _extended(game):
    anna = game.anna
    await anna.do("extended start", 2, name="Door", skill="45")
    await anna.do("extended roll", dice=[31])
    await anna.do("extended start", 20, name="Lock", skill="45", limit=9)
    first = await anna.do("extended roll", name="Lock", dice=[72])
    await game.bert.do("extended roll", "50", name="Lock", dice=[12])
    await game.gm.press(first, "Fortune reroll", dice=[21])
    await anna.do("extended roll", name="Lock", dice=[41])
    await game.gm.do("extended undo", "Lock")


async def _fights(game):
    gm, anna, bert = game.gm, game.anna, game.bert
    await gm.do("fight start")
    await gm.do("fight add", "party")
    await gm.press(await gm.do("fight end"), "End the fight")
    await gm.do("fight start")
    await gm.do("fight add", "party, Raider x3")
    await gm.do("fight remove", "Raider 3")
    await gm.do("fight set", "Raider 2", wounds="-3", initiative=20)
    missed = await anna.do("attack", "Raider 1", dice=[72, 21])
    await gm.do("fight next")
    chosen = await gm.choose(await gm.press(missed, "Amend"), "Magda")
    await gm.press(chosen, "Fortune reroll", dice=[41])
    await bert.do("attack", "Raider 2", range=5, dice=[31])
    await gm.do("fight undo")
    seized = await gm.press(await bert.do("reload", "Raider 1"), "Attack now")
    await bert.press(seized, "Dodge", dice=[21, 72])
    await gm.do("attack", "Magda", character="Raider 2")
