"""Nothing secret reaches a player: by card, edit, button id, autocomplete, log, export or error.

The secret target is 137, the secret die 83, and the secret words begin with Zz.
"""

import re

import pytest

SECRET = re.compile(r"(?<![\d.])(137|83)(?!\d)|Zz", re.IGNORECASE)


@pytest.fixture
async def table(game):
    """Dirk is the named GM. Gil has Manage Server, and is a player."""
    await game.gm.do("gm add", game.dirk)
    await game.anna.plays("Magda", "WS 40, S 30, Perception 51, Dodge 40", ("Sword", "SB+4"))
    return game


async def leaks(game, *private_cards):
    """Every secret in anything that was ever public, or that a player can ask for."""
    seen = [f"{card.raw} {card.controls}" for card in private_cards]
    for request in game.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        data = body.get("data") or {}
        if "/channels/" in request.path or (
            body.get("type") == 4 and not data.get("flags", 0) & 64
        ):
            seen.append(str(body))
    seen += [f"{card.raw} {card.controls}" for card in game.public()]
    for person in (game.anna, game.gm):
        for command, options in [("log", {}), ("log", {"who": game.dirk}), ("char list", {})]:
            card = await person.do(command, **options)
            seen.append(f"{card.raw} {card.controls}")
        seen.append((await person.do("data export")).file.decode())
        for command, option in [("test", "character"), ("opposed", "vs"), ("attack", "target")]:
            seen += (await person.hints(command, option, "")).values()
    return [text for text in seen if SECRET.search(text)]


async def test_a_secret_roll_is_for_its_roller_and_named_gms(table):
    card = await table.bert.do("test", "Zzz 137", secret=True, dice=[83])
    assert card.private and "83 vs 137" in card.text
    await table.bert.press(card, "+1")
    assert (await table.bert.press(card, "Again", dice=[83])).private
    await table.bert.do("roll", "d100 # zzz", secret=True, dice=[83])
    assert await leaks(table) == []
    assert "secret" not in (await table.anna.do("log")).text.lower()
    for person in (table.bert, table.dirk):
        assert "83 vs 137" in (await person.do("log")).text


async def test_reveal_publishes_once_and_says_when_it_was_rolled(table):
    card = await table.bert.do("test", "137", secret=True, dice=[83])
    made = int(table.env.now().timestamp())
    await table.env.advance_time(3600)
    shown = await table.dirk.press(await table.dirk.do("log"), "Reveal 1")
    assert not shown.private and "83 vs 137" in shown.text and f"<t:{made}:f>" in shown.text
    assert (await table.bert.press(card, "Reveal")).refuses("already")
    await table.bert.press(card, "+1")
    assert shown.text.startswith("Success · 12 Successes")


async def test_a_secret_contest_shows_the_player_their_roll_and_who_won(table):
    receipt = await table.dirk.do("opposed", "Zzz 137 # zz", player=table.anna, secret=True)
    card = table.last()
    assert receipt.private and card.stored.interaction_metadata is None
    form = await table.anna.press(card, "Oppose")
    assert form.text == ""
    await form.send("perception", dice=[83, 70])
    assert card.text.startswith("Dirk wins\n") and "70 vs 51" in card.text
    menu = await table.anna.press(card, "Amend")
    await table.anna.press(menu, "Fortune reroll", dice=[12])
    refusals = [await table.gm.press(card, label) for label in ("Amend", "Reveal", "Again")]
    assert all(one.is_refusal for one in refusals)
    assert await leaks(table, menu, *refusals) == []
    assert "Zzz wins by 10 Successes" in (await table.dirk.press(card, "Amend")).text
    assert (await table.dirk.press(card, "Again")).private
    assert await leaks(table) == []
    await table.dirk.press(card, "Reveal")
    assert card.text.startswith("Zzz wins by 10 Successes")


async def test_a_secret_roll_for_a_players_character_is_not_theirs_to_see(table):
    await table.dirk.do("party", "perception", dice=[83])
    await table.dirk.do("test", "perception", character="Magda", secret=True, dice=[83])
    await table.dirk.do("opposed", "137", vs="Magda perception", secret=True, dice=[12, 83])
    assert await leaks(table) == []
    assert "Nothing" in (await table.anna.do("log", table.anna)).text


async def test_an_npc_that_was_not_shown_does_not_exist(table):
    await table.dirk.plays("Zzark", "Dodge 137", npc=True)
    for person in (table.anna, table.gm):
        for command, options in [
            ("char show", {"name": "z"}),
            ("char show", {"name": "Zark"}),
            ("char export", {"name": "z"}),
            ("test", {"skill": "dodge", "character": "z"}),
        ]:
            refusal = await person.do(command, **options)
            assert refusal.refuses("No character") and not SECRET.search(refusal.text)
    assert (await table.anna.do("opposed", "45", vs="Zzark dodge")).refuses("No character")
    assert await leaks(table) == []


async def test_a_shown_npc_can_be_named_but_keeps_its_numbers(table):
    await table.dirk.plays(
        "Ogre", "WS 137, S 40, T 137, W 137, Dodge 137, Zzlore 137, AP 83", npc=True
    )
    card = await table.dirk.do("test", "dodge adv", character="Ogre", dice=[97])
    await table.dirk.press(card, "Fortune reroll", dice=[12])
    contest = await table.anna.do("opposed", "45", vs="Ogre dodge", dice=[12, 21])
    assert contest.text.startswith("Ogre wins")
    refusals = [
        await table.anna.do("char show", "Ogre"),
        await table.gm.do("char show", "Ogre"),
        await table.anna.do("odds", "45", vs="Ogre dodge"),
        await table.anna.do("opposed", "45", vs="Ogre zlore"),
        await table.anna.do("test", "zlore", character="Ogre"),
        await table.gm.press(card, "Fix"),
    ]
    assert all(one.is_refusal for one in refusals)
    assert await table.anna.hints("test", "skill", "", character="Ogre") == {}
    assert not SECRET.search(str(await table.anna.hints("test", "skill", "Ogre dodge")))
    assert (await table.dirk.do("odds", "Ogre dodge")).private
    await table.dirk.do("fight start")
    await table.dirk.do("fight add", "party, Ogre")
    await table.anna.do("attack", "Ogre", dice=[12, 97])
    assert (await table.dirk.do("fight set", "Ogre", wounds="83")).private
    assert (await table.dirk.do("char adjust", fortune="83", character="Ogre")).private
    tracker = await table.anna.do("fight show")
    assert await leaks(table, tracker, *refusals) == []
    assert "83/137 Wounds" in (await table.dirk.do("fight show")).text
    elsewhere = table.anna.at(table.server.create_text_channel("elsewhere"))
    assert (await elsewhere.do("opposed", "45", vs="Ogre dodge")).refuses("No character")


async def test_an_npcs_typed_target_is_not_behind_a_public_reply(table):
    await table.dirk.plays("Ogre", "T 30", npc=True)
    receipt = await table.dirk.do("test", "137", character="Ogre", dice=[12])
    assert receipt.private and table.last().text.startswith("Success")
    assert table.last().stored.interaction_metadata is None
    assert await leaks(table) == []


async def test_the_gm_of_one_campaign_does_not_read_anothers_npcs(game):
    elsewhere = game.server.create_text_channel("elsewhere")
    await game.gm.do("gm add", game.dirk, scope="channel")
    await game.gm.do("gm add", game.cora, scope="channel")
    await game.gm.at(elsewhere).do("gm add", game.bert, scope="channel")
    await game.dirk.plays("Zzark", "Dodge 137", npc=True)
    assert "Dodge 137" in (await game.cora.do("char show", "Zzark")).text
    assert (await game.bert.at(elsewhere).do("char show", "Zzark")).refuses("No character")
