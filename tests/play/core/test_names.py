"""What a name means, and what a stray number or word in a field does not."""

import pytest


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "WS 50, S 38, T 34, I 40, Dodge 40, W 12", ("Sword", "SB+4"))
    await game.bert.plays("Brother Otto", "WS 40, T 41, I 20, Dodge 45, Climb 52, Cool 36, W 14")
    await game.gm.plays("Raider", "WS 30, T 28, I 30, Dodge 35, W 9, Weapon +7", npc=True)
    return game


@pytest.mark.parametrize("typed", ["cool fear 2", "terror 3", "Cool Terror 1", "bleeding 2"])
async def test_a_low_number_after_a_label_that_is_no_skill_is_refused(table, typed):
    assert (await table.bert.do("test", typed)).refuses("%")


@pytest.mark.parametrize(("typed", "target"), [("fear 2%", 2), ("Climb 8", 8), ("7", 7)])
async def test_a_low_target_that_is_plainly_meant_is_rolled(table, typed, target):
    card = await table.bert.do("test", typed, dice=[50])
    assert f"50 vs {target}" in card.text
    assert f"51 vs {target}" in (await table.bert.press(card, "Again", dice=[51])).text
    assert not (await table.bert.fill(card, "Fix")).is_refusal


@pytest.mark.parametrize("typed", ["outnumber 2", "higher ground 10", "frenzied 20"])
async def test_a_label_in_modifiers_never_replaces_the_weapon_skill(table, typed):
    assert (await table.anna.do("attack", "Brother Otto", modifiers=typed)).is_refusal


async def test_forms_refuse_a_stray_low_number_too(table):
    card = await table.bert.do("test", "cool", dice=[50])
    assert (await table.bert.fill(card, "Fix", "cool fear 2")).is_refusal
    challenge = await table.anna.do("opposed", "45")
    assert (await table.bert.fill(challenge, "Oppose", "cool fear 2")).is_refusal


@pytest.mark.parametrize("typed", ["secret 45", "dodge secret", "45 secret: True", "Hidden dodge"])
async def test_secret_in_the_field_makes_the_roll_secret(table, typed):
    card = await table.anna.do("test", typed, dice=[21])
    assert card.private and "Reveal" in card.buttons


async def test_secret_in_the_field_holds_in_every_command_that_takes_it(table):
    before = len(table.public())
    await table.anna.do("roll", "d10 secret", dice=[4])
    await table.anna.do("opposed", "45 secret", vs="Guard 35", dice=[21, 90])
    assert (await table.gm.do("party", "dodge secret", open=True)).is_refusal
    assert (await table.anna.do("attack", "Otto", modifiers="secret")).is_refusal
    assert (await table.anna.do("assist", "45 secret")).is_refusal
    assert len(table.public()) == before


async def test_fix_cannot_make_a_public_roll_secret(table):
    card = await table.anna.do("test", "45", dice=[21])
    assert (await table.anna.fill(card, "Fix", "55 secret")).is_refusal


@pytest.mark.parametrize("name", ["Otto", "brother", "Bert", "@Bert", "<@{}>", "<@!{}>"])
async def test_a_character_is_found_by_a_word_or_by_their_player(table, name):
    name = name.format(table.bert.id)
    for side, target in ((name, 45), (f"{name} climb", 52)):
        card = await table.anna.do("opposed", "dodge", vs=side, dice=[21, 90])
        assert "Brother Otto" in card.text and f"90 vs {target}" in card.text
    assert "Magda attacks Brother Otto" in (await table.anna.do("attack", name)).text
    assert "21 vs 52" in (await table.gm.do("test", "climb", character=name, dice=[21])).text
    assert "21 vs 52" in (await table.gm.do("test", f"{name} climb", dice=[21])).text
    assert "Climb 52" in (await table.anna.do("char show", name)).text
    await table.gm.do("fight start")
    assert "Brother Otto" in (await table.gm.do("fight add", name)).text
    assert "11/14" in (await table.gm.do("fight set", name, wounds="-3")).text
    assert "Brother Otto" in (await table.gm.do("fight remove", name)).text


async def test_a_players_whole_name_comes_before_part_of_a_combatants(table):
    await table.gm.plays("Bertrand", "W 9", npc=True)
    await table.gm.do("fight start")
    await table.gm.do("fight add", "party, Bertrand")
    assert "attacks Brother Otto" in (await table.anna.do("attack", "Bert")).text


async def test_a_word_that_two_share_is_refused_with_both(table):
    await table.cora.plays("Black Otto", "Dodge 30")
    assert (await table.anna.do("attack", "Otto")).refuses("Brother Otto", "Black Otto")


async def test_a_person_with_no_character_is_refused_as_such(table):
    for name in (f"<@{table.dirk.id}>", "@Dirk"):
        assert (await table.anna.do("attack", name)).refuses("no character")
        assert (await table.anna.do("opposed", "dodge", vs=name)).refuses("character")


async def test_an_unseen_npc_is_not_found_by_a_word_or_by_its_gm(table):
    await table.gm.plays("Hidden Assassin", "Dodge 67", npc=True)
    for name in ("Assassin", "Gil", f"<@{table.gm.id}>"):
        refusal = await table.anna.do("attack", name)
        assert refusal.is_refusal and "Hidden" not in refusal.text


@pytest.mark.parametrize("adds", [["Raider", "Raider x2"], ["Raider, Raider, Raider"]])
async def test_a_bare_name_means_every_copy_however_they_came(table, adds):
    await table.gm.do("fight start")
    tracker = table.last()
    for who in adds:
        await table.gm.do("fight add", who)
    await table.gm.do("fight set", "Raider", wounds="0")
    assert "Raider 1–3 · down" in tracker.text
    await table.gm.do("fight remove", "Raider")
    assert "Raider" not in tracker.text


@pytest.mark.parametrize("typed", ["Otto climb", "Brother Otto climb", "Bert climb"])
async def test_a_form_takes_a_name_as_a_command_does(table, typed):
    card = await table.bert.do("test", "dodge", dice=[21])
    await table.bert.fill(card, "Fix", typed)
    assert "21 vs 52" in card.text
    challenge = await table.anna.do("opposed", "45")
    await table.bert.fill(challenge, "Oppose", typed, dice=[21, 90])
    assert "90 vs 52" in challenge.text


async def test_again_uses_the_name_that_a_character_has_now(table):
    card = await table.anna.do("test", "dodge", dice=[21])
    await table.anna.do("char set", "Magda", rename="Marta")
    assert "Marta" in (await table.anna.press(card, "Again", dice=[21])).text


async def test_fix_cannot_give_a_roll_to_another_character(table):
    card = await table.anna.do("test", "dodge", dice=[21])
    assert (await table.gm.fill(card, "Fix", "Otto climb")).refuses("two characters")


@pytest.mark.parametrize(("typed", "target"), [("+20", 70), ("hard", 30), ("Melee 55", 55)])
async def test_fix_on_an_attack_takes_what_modifiers_does(table, typed, target):
    card = await table.anna.do("attack", "Otto")
    await table.bert.press(card, "Dodge", dice=[21, 90])
    copy = await table.gm.choose(await table.gm.press(card, "Amend"), "Magda")
    await table.gm.fill(copy, "Fix", typed)
    assert f"21 vs {target}" in (await table.gm.press(card, "Amend")).text


@pytest.mark.parametrize("typed", ["pick lock", "Pick Lock +10"])
async def test_a_skill_that_one_lacks_is_not_taken_for_part_of_a_name(table, typed):
    await table.cora.plays("Old Pickett", "Dodge 30")
    refusal = await table.anna.do("test", typed)
    assert refusal.refuses("Magda") and "Pickett" not in refusal.text


async def test_a_persons_name_before_a_number_is_only_a_label(table):
    card = await table.anna.do("opposed", "dodge", vs="Bert 30", dice=[21, 90])
    assert "90 vs 30" in card.text and "Otto" not in card.text


async def test_a_player_is_found_by_the_name_that_they_have_now(table):
    table.env.backend.get_member(table.server.id, table.bert.id).nick = "Berthold the Bold"
    await table.bert.do("test", "dodge", dice=[21])
    assert "Brother Otto" in (await table.anna.do("attack", "Berthold the Bold")).text
