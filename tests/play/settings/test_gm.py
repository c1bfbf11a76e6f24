"""Naming GMs, `/party` and `/log`."""


async def test_gms_are_named_by_managers_for_a_scope_and_it_is_announced(game):
    assert (await game.anna.do("gm add", game.anna)).refuses("Manage Server")
    announced = await game.gm.do("gm add", game.dirk, scope="channel")
    assert not announced.private and "Dirk as GM of this channel" in announced.text
    elsewhere = game.server.create_text_channel("elsewhere")
    people = (game.dirk, game.gm, game.dirk.at(elsewhere), game.gm.at(elsewhere))
    refused = [(await person.do("test", "45 rolled 12")).is_refusal for person in people]
    assert refused == [False, True, True, False]
    assert (await game.gm.do("gm remove", game.dirk)).refuses("not a GM of this server")
    await game.gm.do("gm remove", game.dirk, scope="channel")
    assert (await game.dirk.do("test", "45 rolled 12")).is_refusal


async def test_a_role_can_be_gm(game):
    role = game.server.create_role("Storytellers")
    erik = game.person("Erik", roles=[role])
    await game.gm.do("gm add", role)
    assert "by hand" in (await erik.do("test", "45 rolled 12")).text
    assert game.pings() == []


async def test_making_everyone_a_gm_asks_first(game):
    everyone = game.server.default_role
    assert (await game.anna.do("gm add", everyone)).refuses("Manage Server")
    question = await game.gm.do("gm add", everyone, scope="channel")
    assert question.private and "secret rolls" in question.text
    await game.gm.press(question, "Cancel")
    assert (await game.anna.do("test", "45 rolled 12")).is_refusal and not game.public()
    await game.gm.press(await game.gm.do("gm add", everyone, scope="channel"), "Make everyone a GM")
    assert game.last().text == "Gil named everyone as GM of this channel."
    assert "by hand" in (await game.anna.do("test", "45 rolled 12")).text
    assert (await game.gm.do("gm add", everyone, scope="channel")).refuses("already")
    await game.gm.do("gm remove", everyone, scope="channel")
    assert (await game.anna.do("test", "45 rolled 12")).is_refusal and game.pings() == []


async def seat_party(game):
    await game.anna.plays("Magda", "Perception 51, Heal 40")
    await game.bert.plays("Otto", "I 30")
    await game.cora.plays("Liesl", "Dodge 45")
    await game.gm.plays("Goblin", "Perception 30", npc=True)


async def test_party_is_for_the_gm_best_first_and_names_who_lacks_the_skill(game):
    await seat_party(game)
    assert (await game.anna.do("party", "perception")).refuses("Only a GM")
    card = await game.gm.do("party", "perception", dice=[70, 21])
    first, second, lacking = card.text.splitlines()[:3]
    assert card.private
    assert first.startswith("Success · 2 Successes · Otto") and "untrained" in first
    assert second.startswith("Failure · 2 Fails · Magda") and lacking.endswith("Liesl")
    assert (await game.gm.do("party", "percpetion")).refuses("percpetion")
    assert "Otto" in (await game.gm.press(card, "Reveal")).text and len(game.public()) == 1


async def test_players_can_spend_fortune_on_an_open_party_roll(game):
    await seat_party(game)
    card = await game.gm.do("party", "heal adv", open=True, dice=[70])
    await game.anna.press(await game.anna.press(card, "Amend"), "Fortune reroll", dice=[58])
    assert card.text.startswith("Success · 5 Successes · Magda")


async def test_the_log_links_to_what_waits_and_to_recent_rolls(game):
    roll = await game.anna.do("test", "Dodge 45", dice=[42])
    await game.bert.do("roll", "d6", dice=[3])
    challenge = await game.bert.do("opposed", "50", player=game.cora)
    await game.anna.at(game.server.create_text_channel("elsewhere")).do("roll", "d8", dice=[8])
    log = await game.dirk.do("log")
    waiting, recent = log.text.split("Recent")
    assert log.private and f"/{challenge.message.id})" in waiting
    assert recent.index("Total 3") < recent.index("4 Successes") and "Total 8" not in recent
    assert f"/{game.server.id}/{game.channel.id}/{roll.message.id})" in recent
    annas = (await game.dirk.do("log", game.anna)).text
    assert "4 Successes" in annas and "Total 3" not in annas and "challenges" not in annas


async def test_a_draw_is_open_until_it_is_settled(game):
    card = await game.anna.do("opposed", "55", vs="50", dice=[52, 50])
    assert "Waiting for you" in (await game.gm.do("log")).text
    assert "Still open" in (await game.bert.do("log")).text
    await game.anna.press(card, "Stalemate")
    assert "Still open" not in (await game.gm.do("log")).text
