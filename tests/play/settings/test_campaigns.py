"""Two tables on one server, each with its own GM and party."""

import pytest


@pytest.fixture
async def tables(game):
    """Cora runs `north` for Anna's Magda, and Dirk runs `south` for Bert's Otto."""
    game.north, game.south = map(game.server.create_text_channel, ("north", "south"))
    for channel, gm, player, name in (
        (game.north, game.cora, game.anna, "Magda"),
        (game.south, game.dirk, game.bert, "Otto"),
    ):
        await game.gm.at(channel).do("gm add", gm, scope="channel")
        await player.at(channel).plays(name, "I 40, Dodge 40, W 12, Fortune 0/2")
    return game


async def party(gm):
    gm.game.dice.otherwise = lambda sides: 50
    card = await gm.do("party", "dodge")
    return [name for name in ("Magda", "Otto", "Liesl") if name in card.text]


async def test_a_gm_reaches_only_their_own_party(tables):
    cora = tables.cora.at(tables.north)
    assert await party(cora) == ["Magda"]
    await cora.do("gm fortune")
    assert "Fortune 2/2" in (await cora.do("char show", "Magda")).text
    assert "Fortune 0/2" in (await cora.do("char show", "Otto")).text
    await cora.do("fight start")
    assert (await cora.do("fight add", "party")).text.startswith("Joined the fight: Magda\n")


async def test_a_gm_cannot_act_for_another_campaigns_character(tables):
    cora = tables.cora.at(tables.north)
    assert (await cora.do("char adjust", "-3", character="Otto")).refuses("campaign")
    assert (await cora.do("test", "Otto dodge")).refuses("campaign")


@pytest.mark.parametrize("how", ["played", "chosen"])
async def test_a_character_joins_a_campaign_by_being_played_or_chosen_in_it(tables, how):
    bert = tables.bert.at(tables.north)
    await (bert.do("test", "dodge", dice=[21]) if how == "played" else bert.do("char use", "Otto"))
    assert await party(tables.cora.at(tables.north)) == ["Magda", "Otto"]
    await bert.do("char use", "none")
    assert await party(tables.cora.at(tables.north)) == ["Magda"]
    assert await party(tables.dirk.at(tables.south)) == ["Otto"]
    await bert.do("char use", "Otto")
    assert await party(tables.cora.at(tables.north)) == ["Magda", "Otto"]


async def test_being_rolled_against_does_not_join_a_campaign(tables):
    await tables.anna.at(tables.north).do("opposed", "dodge", vs="Otto", dice=[21, 90])
    assert await party(tables.cora.at(tables.north)) == ["Magda"]


async def test_the_rest_of_the_server_is_a_campaign_too(tables):
    await tables.cora.plays("Liesl", "Dodge 30")
    assert await party(tables.gm) == ["Liesl"]
    assert await party(tables.gm.at(tables.server.create_text_channel("inn"))) == ["Liesl"]


async def test_leaving_the_servers_campaign_leaves_no_other(tables):
    await tables.anna.do("test", "dodge", dice=[21])
    assert await party(tables.gm) == ["Magda"]
    await tables.anna.do("char use", "none")
    assert await party(tables.gm) == []
    assert await party(tables.cora.at(tables.north)) == ["Magda"]


async def test_a_category_with_rules_of_its_own_holds_its_channels_and_threads(tables):
    await tables.cora.plays("Liesl", "Dodge 30")
    await tables.gm.do("rules set", "high-roll", scope="category")
    inn = tables.server.create_text_channel("inn", category=tables.category)
    for place in (inn, await tables.thread(inn)):
        assert await party(tables.gm.at(place)) == ["Liesl"]


async def test_a_party_test_takes_the_best_of_several_kinds_and_says_so(game):
    await game.anna.plays("Magda", "Stealth (Rural) 38, Stealth (Urban) 55, Lore (Law) 41")
    card = await game.gm.do("party", "stealth", dice=[50])
    assert "50 vs 55" in card.text and "Urban" in card.text and "best" in card.text
    assert "50 vs 38" in (await game.gm.do("party", "stealth rural", dice=[50])).text
    assert "50 vs 41" in (await game.gm.do("party", "lore", dice=[50])).text


@pytest.mark.parametrize(("typed", "target"), [("steal", 55), ("Stealth +10", 65)])
async def test_the_best_kind_is_found_as_any_skill_is(game, typed, target):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Ag 30, Stealth (Rural) 38, Stealth (Urban) 55")
    assert f"50 vs {target}" in (await game.gm.do("party", typed, dice=[50])).text


async def test_a_character_made_after_leaving_is_played_there_alone(tables):
    anna = tables.anna.at(tables.south)
    await anna.do("char use", "none")
    assert (await anna.do("test", "dodge")).refuses("No character is active")
    await anna.plays("Liesl", "Dodge 30")
    assert await party(tables.dirk.at(tables.south)) == ["Otto", "Liesl"]
    assert await party(tables.cora.at(tables.north)) == ["Magda"]


async def test_choosing_a_character_in_one_campaign_leaves_another_as_it_was(tables):
    anna = tables.anna.at(tables.south)
    await anna.plays("Liesl", "Dodge 30")
    await anna.do("char use", "Liesl", scope="channel")
    assert await party(tables.dirk.at(tables.south)) == ["Otto", "Liesl"]
    assert await party(tables.cora.at(tables.north)) == ["Magda"]


async def test_choosing_a_character_in_one_campaign_leaves_the_other_alone(tables):
    anna = tables.anna.at(tables.south)
    await anna.plays("Liesl", "Dodge 30")
    assert "in this channel" in (await anna.do("char use", "Liesl")).text
    assert await party(tables.cora.at(tables.north)) == ["Magda"]
    assert await party(tables.dirk.at(tables.south)) == ["Otto", "Liesl"]
    await anna.do("char use", "Liesl", scope="server")
    assert "Liesl" in (await anna.at(tables.north).do("char show")).text


async def test_someone_who_plays_in_one_campaign_chooses_for_the_whole_server(tables):
    anna = tables.anna.at(tables.north)
    await anna.plays("Liesl", "Dodge 30")
    assert "in this server" in (await anna.do("char use", "Liesl")).text
    assert "Liesl" in (await tables.anna.do("char show")).text


async def test_a_party_test_that_nobody_can_roll_says_why(tables):
    cora = tables.cora.at(tables.north)
    assert (await cora.do("party", "dogde")).refuses("spelling", "Did you mean `Dodge`?")
    unsaved = await cora.do("party", "swim")
    assert unsaved.refuses("`swim` saved", "`ask`") and "spelling" not in unsaved.text
