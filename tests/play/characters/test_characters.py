import json

import pytest

BLOCK = """River Bandit
M WS BS S T I Ag Dex Int WP Fel W
4 35 – 32 31 30 33 30 28 29 25 12
Skills: Dodge 38, Melee (Basic)
45, Stealth (Rural) 40
Traits: Armour 1, Weapon +7"""


async def target(person, skill, **options):
    card = await person.do("test", skill, dice=[97], **options)
    return card.text.splitlines()[1]


async def test_a_first_character_is_active_at_once(game):
    await game.anna.plays("Magda", "Dodge 45, Perception 51, Fel 33")
    assert await target(game.anna, "DOD") == "Magda · Dodge · 🎲 97 vs 45"
    assert await target(game.anna, "haggle") == "Magda · Haggle (untrained, so Fel) · 🎲 97 vs 33"
    assert await target(game.anna, "60") == "Magda · 🎲 97 vs 60"
    assert (await game.anna.do("test", "heal")).refuses("heal", "/char set")
    assert (await game.anna.do("test", "dodge esay")).refuses("`easy`")


async def test_one_odd_field_is_named_and_earlier_skills_are_kept(game):
    await game.anna.plays("Magda", "Climb 40, Dodge 45")
    saved = await game.anna.do("char set", "magda", stats="Dodge 48, Cool ??, Perception 51")
    assert "Not read, and not saved: “Cool ??”" in saved.text
    assert "Climb 40, Dodge 48, Perception 51" in (await game.anna.do("char show")).text
    assert (await game.anna.do("char set", "Otto", stats="???")).is_refusal
    assert "Otto" not in (await game.anna.do("char list")).text


async def test_a_stat_block_is_pasted_into_a_form_even_after_a_restart(game):
    form = await game.gm.do("char set", "Bandit: Chief", npc=True)
    await game.restart()
    saved = await form.send(BLOCK)
    assert saved.private and saved.text.startswith("Saved Bandit: Chief · NPC")
    assert (await target(game.gm, "melee", character="bandit", secret=True)).endswith("vs 45")


async def test_one_character_for_each_scope(game):
    elsewhere = game.anna.at(game.server.create_text_channel("elsewhere"))
    await game.anna.plays("Magda", "Dodge 45")
    await game.anna.plays("Greta", "Dodge 30")
    await game.anna.do("char use", "greta", scope="category")
    assert (await target(game.anna, "dodge")).startswith("Greta")
    assert (await target(elsewhere, "dodge")).startswith("Magda")
    assert (await target(game.anna, "Magda dodge")).startswith("Magda")
    await game.anna.do("char use", "magda")
    assert (await target(game.anna, "dodge")).startswith("Magda")
    assert (await game.bert.do("char use", "Magda")).refuses("not your")


async def test_a_gm_rolls_for_an_absent_player_who_owns_the_roll(game):
    await game.anna.plays("Magda", "Dodge 45, Fortune 1")
    assert (await game.bert.do("test", "dodge", character="Magda")).refuses("not your")
    assert (await game.bert.do("test", "Magda dodge")).refuses("not your")
    assert await target(game.bert, "Magda 30") == "Bert · Magda · 🎲 97 vs 30"
    card = await game.gm.do("test", "dodge", character="mag", dice=[90])
    await game.anna.press(card, "Fortune reroll", dice=[12])
    assert "0 Fortune left" in card.text


async def test_namesakes_are_ones_own_or_asked_about(game):
    await game.anna.plays("Hans", "Dodge 45")
    await game.bert.plays("Hans", "Dodge 30")
    assert (await target(game.bert, "dodge", character="Hans")).endswith("vs 30")
    assert (await game.gm.do("test", "dodge", character="Hans")).refuses(
        "Hans (Anna)", "Hans (Bert)"
    )
    assert list(await game.gm.hints("test", "character", "ha")) == ["Hans (Anna)", "Hans (Bert)"]
    assert (await target(game.gm, "dodge", character="Hans (Anna)")).endswith("vs 45")


async def test_an_export_round_trips_and_importing_again_keeps_what_was_spent(game):
    await game.anna.plays("Łucja", "S 38, Dodge 45, W 12, Fortune 2, AP head 2", ("Axe", "SB+4"))
    exported = await game.anna.do("char export")
    file = ("lucja.json", exported.file)
    await game.bert.do("char import", file)
    assert (await game.bert.do("char show")).text == (await game.anna.do("char show")).text
    await game.bert.do("char adjust", "-5", fortune="1")
    assert "Wounds 7/12 · Fortune 1/2" in (await game.bert.do("char import", file)).text


async def test_an_actor_of_any_type_is_the_importers_own_unless_npc_is_set(game):
    keys = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
    system = {"characteristics": {key: {"initial": 30, "advances": 5} for key in keys}}
    actor = {"name": "Wolf", "type": "creature", "system": system, "items": []}
    file = ("wolf.json", json.dumps(actor).encode())
    assert (await game.anna.do("char import", file, npc=True)).refuses("Only a GM")
    await game.anna.do("char import", file)
    assert (await target(game.anna, "dodge")).endswith("vs 35")


@pytest.mark.parametrize(
    ("file", "cause"),
    [(("sheet.pdf", b"%PDF-1.7"), "sheet.pdf"), (("a.json", b" " * 6_000_000), "5 MB")],
)
async def test_other_files_are_refused_by_name(game, file, cause):
    assert (await game.anna.do("char import", file)).refuses(cause)


async def test_adjusting_points(game):
    await game.anna.plays("Magda", "W 12")
    for typed, left in [("−5", 7), ("+9", 12), ("3", 3), ("-9", 0)]:
        assert f"Wounds {left}/12" in (await game.anna.do("char adjust", typed)).text
    assert (await game.anna.do("char adjust", "5", fortune="+1")).refuses("No Fortune")
    assert (await game.anna.do("char adjust", "some")).refuses("some")
    assert (await game.bert.do("char adjust", "1", character="Magda")).refuses("not your")
    assert "Wounds 0/12" in (await game.anna.do("char show")).text


async def test_weapons(game):
    await game.anna.plays("Magda", "WS 40")
    saved = await game.anna.do(
        "char weapon", "Pike", damage="sb + 4", group="pole", qualities="impale, trip"
    )
    assert "Pike SB+4 · Polearm · Impale, Trip (not applied)" in saved.text
    assert (
        "Pike SB+5 · Polearm · Impale"
        in (await game.anna.do("char weapon", "Pike", damage="SB+5")).text
    )
    assert "Bow · ranged" in (await game.anna.do("char weapon", "Longbow", damage="SB+4")).text
    for options, cause in [
        ({"damage": "lots"}, "lots"),
        ({"damage": "+4", "group": "laser"}, "laser"),
        ({"damage": "+4", "qualities": "impael"}, "Impale"),
    ]:
        assert (await game.anna.do("char weapon", "Gun", **options)).refuses(cause)


async def test_deleting_asks_first(game):
    await game.anna.plays("Magda", "Dodge 45")
    assert (await game.bert.do("char delete", "Magda")).refuses("owner")
    await game.anna.press(await game.anna.do("char delete", "Magda"), "Cancel")
    question = await game.anna.do("char delete", "Magda")
    assert "1 skill" in question.text and "lost" in question.text
    assert (await target(game.anna, "dodge")).endswith("vs 45")
    await game.anna.press(question, "Delete")
    assert (await game.anna.do("test", "dodge")).refuses("No character")


async def test_a_long_sheet_is_paged_and_none_of_it_vanishes(game):
    names = [f"Lore of {a}{b} matters" for a in "abcdefghijkl" for b in "abcdefghij"]
    await game.anna.plays("Sage", ", ".join(f"{name} 40" for name in names))
    card, text = await game.anna.do("char show"), ""
    while "More" in card.buttons:
        text += card.text
        await game.anna.press(card, "More")
    assert all(f"{name} 40" in text + card.text for name in names)


async def test_autocomplete_offers_the_characters_skills(game):
    await game.anna.plays("Magda", "Melee (Basic) 54, Melee (Fencing) 48, Stealth 30, Climb 41")
    hints = await game.anna.hints("test", "skill", "mel")
    assert hints["Melee (Basic)"] == "Melee (Basic) → 54 · 54.00%" and "Melee (Fencing)" in hints
    assert "stealth/Climb" in await game.anna.hints("test", "skill", "stealth/c")
    assert "Climb" in await game.gm.hints("test", "skill", "", character="Magda")


@pytest.mark.parametrize("names", [("カル", "ガル"), ("राम", "रमा"), ("Wolf 🔥", "Wolf ❄️")])
async def test_names_that_differ_by_more_than_an_accent_are_two_characters(game, names):
    for name, value in zip(names, (30, 60), strict=True):
        await game.anna.plays(name, f"Dodge {value}")
    assert (await target(game.anna, "dodge", character=names[0])).endswith("vs 30")


async def test_namesakes_can_be_named_whatever_their_owners_are_called(game):
    for value, owner in enumerate(["...", "Bob, GM", "bob gm"], 31):
        await game.person(owner).plays("Hans", f"Dodge {value}")
    offered = await game.gm.hints("test", "character", "hans")
    values = [(await target(game.gm, "dodge", character=name))[-2:] for name in offered]
    assert values == ["31", "32", "33"]


async def test_a_character_in_a_fight_cannot_be_deleted_from_any_channel(brawl):
    lobby = brawl.server.create_text_channel("lobby")
    assert (await brawl.anna.at(lobby).do("char delete", "Magda")).refuses("in a fight")
    assert (await brawl.gm.at(lobby).do("char delete", "Goblin")).refuses("in a fight")
    await brawl.gm.do("fight remove", "Magda")
    question = await brawl.anna.at(lobby).do("char delete", "Magda")
    await brawl.gm.do("fight add", "Magda")
    assert (await brawl.anna.at(lobby).press(question, "Delete")).refuses("in a fight")


async def test_the_delete_card_saves_a_copy_that_imports(game):
    await game.gm.plays("Wolf", "WS 35, Dodge 45, W 10, Bite +6", npc=True)
    before = (await game.gm.do("char show", "Wolf")).text
    question = await game.gm.do("char delete", "Wolf")
    copy = await game.gm.press(question, "Save a copy")
    await game.gm.press(question, "Delete")
    await game.gm.do("char import", ("wolf.json", copy.file))
    assert copy.private and (await game.gm.do("char show", "Wolf")).text == before


async def test_wounds_cannot_be_set_above_full(game):
    await game.anna.plays("Magda", "W 8/12")
    assert (await game.anna.do("char adjust", "30")).refuses("12")
    assert (await game.anna.do("char set", "Magda", stats="W 30/12")).refuses("30/12")
    assert "Wounds 8/12" in (await game.anna.do("char show")).text


async def test_a_gm_who_adjusts_a_players_points_is_named(game):
    await game.anna.plays("Magda", "W 12, Fortune 2")
    card = await game.gm.do("char adjust", "-2", fortune="-1", character="Magda")
    assert "Wounds 10/12 · Fortune 1/2" in card.text and "Gil" in card.text


async def test_using_none_leaves_the_party(game):
    await game.anna.plays("Magda", "Cool 45")
    await game.bert.plays("Otto", "Cool 35")
    assert list(await game.anna.hints("char use", "name", "")) == ["Magda", "none"]
    await game.anna.do("char use", "None")
    assert "Magda" not in (await game.gm.do("party", "cool", dice=[20])).text
    await game.anna.do("char use", "Magda")
    assert "Magda" in (await game.gm.do("party", "cool", dice=[20, 30])).text


async def test_a_weapons_group_comes_from_its_name_or_is_asked_for(game):
    await game.anna.plays("Magda", "Melee (Basic) 40, Melee (Polearm) 50")
    assert "Polearm" in (await game.anna.do("char weapon", "Halberd", damage="SB+4")).text
    assert "`group`" not in (await game.anna.do("char weapon", "Sword", damage="SB+4")).text
    assert "`group`" in (await game.anna.do("char weapon", "Old Bess", damage="SB+4")).text


@pytest.mark.parametrize("command", ["char show", "char export", "char delete"])
async def test_someone_who_plays_nobody_is_told_so(game, command):
    assert (await game.anna.do(command)).refuses("You play no character", "`/char use`")


@pytest.mark.parametrize("name", ["WS", "Weapon Skill", "fortune", "W"])
async def test_what_cannot_be_removed_is_not_called_unsaved(game, name):
    await game.anna.plays("Magda", "WS 40, W 12, Fortune 2")
    assert (await game.anna.do("char set", "Magda", remove=name)).refuses("cannot be removed")


async def test_saving_suggests_saved_names_after_the_one_typed(game):
    await game.anna.plays("Brother Otto", "WS 40")
    await game.bert.plays("Otto the Bold", "WS 40")
    assert list(await game.anna.hints("char set", "name", "Otto")) == ["Otto", "Brother Otto"]
    assert list(await game.anna.hints("char set", "name", "")) == ["Brother Otto"]
