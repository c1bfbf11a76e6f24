"""Saving over a character: who is meant, what moves, what is announced, and the ways back."""

import json

import pytest


def export(name="Magda", **fields):
    file = {"format": "tensdie-character", "version": 1, "name": name} | fields
    return "sheet.json", json.dumps(file).encode()


def actor(kind):
    keys = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
    system = {"characteristics": {key: {"initial": 37} for key in keys}}
    file = {"name": "Wolf", "type": kind, "system": system, "items": []}
    return "wolf.json", json.dumps(file).encode()


async def sheet(person, name=None):
    return (await person.do("char show", name)).text


async def test_a_second_gm_updates_the_npc(game):
    await game.gm.do("gm add", game.cora)
    await game.gm.do("gm add", game.dirk)
    await game.cora.plays("Ogre", "WS 41, Dodge 30", npc=True)
    assert "NPC" in (await game.dirk.do("char set", "ogre", stats="Dodge 67")).text
    await (await game.dirk.do("char set", "Ogre")).send("Cool 52")
    await game.dirk.do("char import", export("Ogre", characteristics={"T": 55}))
    assert "WS 41 · T 55\nCool 52, Dodge 67" in await sheet(game.cora, "Ogre")
    assert (await game.dirk.do("char set", "Ogre", stats="T 1", npc=False)).refuses("owner")
    assert (await game.dirk.do("char list")).text == "Ogre · NPC"
    assert "Ogre" not in (await game.anna.do("char list")).text


async def test_a_player_who_takes_an_npcs_name_learns_nothing(game):
    await game.gm.plays("Ogre", "WS 41", npc=True)
    saved = await game.anna.do("char set", "Ogre", stats="Dodge 30")
    assert saved.text == "Saved Ogre · your active character\nDodge 30"
    assert "Dodge" not in await sheet(game.gm, "Ogre")


@pytest.mark.parametrize(
    ("answer", "hers", "listed"),
    [
        ("Update Magda (Anna)", "Dodge 67", ["Magda · Anna"]),
        ("New NPC", "Dodge 45", ["Magda · Anna", "Magda · NPC"]),
        ("New character of my own", "Dodge 45", ["Magda · Gil · active", "Magda · Anna"]),
        ("Cancel", "Dodge 45", ["Magda · Anna"]),
    ],
)
async def test_a_gm_who_names_a_players_character_is_asked(game, answer, hers, listed):
    await game.anna.plays("Magda", "Dodge 45")
    question = await game.gm.do("char set", "Magda", stats="Dodge 67")
    assert question.private and "Dodge 45" in await sheet(game.anna)
    await game.restart()
    button = question.id_of(answer)
    await game.gm.press(question, answer)
    assert (await game.gm.press_late(question, button)).refuses("already")
    assert hers in await sheet(game.anna)
    assert (await game.gm.do("char list")).text.splitlines() == listed


async def test_several_questions_can_wait_and_a_file_loses_nothing(game):
    await game.anna.plays("Magda", "Dodge 45")
    imported = await game.gm.do("char import", export(characteristics={"T": 55}, luck=3))
    pasted = await (await game.gm.do("char set", "Magda")).send("Cool 52")
    saved = await game.gm.press(imported, "Update Magda (Anna)")
    assert "played by Anna" in saved.text and "luck" in saved.text
    await game.gm.press(pasted, "Update Magda (Anna)")
    await game.gm.plays("Magda (Anna)", "Climb 20")
    assert "T 55\nClimb 20, Cool 52, Dodge 45" in await sheet(game.anna)


async def test_a_gm_who_names_an_npcs_copy_is_asked(brawl):
    question = await brawl.gm.do("char set", "Goblin 1", stats="Dodge 67")
    assert "Update Goblin (Gil)" in question.buttons


@pytest.mark.parametrize("kind", ["creature", "npc"])
async def test_a_gms_imported_creature_is_an_npc(game, kind):
    assert (await game.gm.do("char import", actor(kind))).text.startswith("Saved Wolf · NPC")
    assert (await game.anna.do("char show", "Wolf")).is_refusal
    assert (await game.gm.do("char show")).is_refusal


async def test_a_gm_can_import_a_creature_as_their_own_character(game):
    saved = await game.gm.do("char import", actor("creature"), npc=False)
    assert "active" in saved.text and "WS 37" in await sheet(game.anna, "Wolf")


async def test_what_else_a_gm_saves_says_who_sees_it_and_can_become_an_npc(game):
    assert (await game.anna.do("char set", "Magda", stats="Cool 45")).buttons == []
    saved = await game.gm.do("char import", actor("character"))
    assert "everyone on the server can see" in saved.text
    await game.restart()
    button = saved.id_of("Make it an NPC")
    await game.gm.press(saved, "Make it an NPC")
    assert (await game.gm.press_late(saved, button)).refuses("already")
    assert (await game.anna.do("char show", "Wolf")).is_refusal
    assert (await game.gm.do("char show")).is_refusal


@pytest.mark.parametrize("way", ["delete", "rename"])
@pytest.mark.parametrize("name", ["Magda", "Magda II"])
async def test_points_won_back_by_starting_over_are_announced(game, way, name):
    await game.anna.plays("Magda", "Fortune 0/2")
    if way == "delete":
        await game.anna.press(await game.anna.do("char delete"), "Delete")
    else:
        await game.anna.do("char set", "Magda", rename="Old")
    await game.anna.plays(name, "Dodge 45")
    assert game.public() == []
    await game.anna.plays(name, "Fortune 2")
    assert game.last().text == f"{name} · Fortune 2/2\n↳ Changed by Anna"


async def test_only_a_slash_heals_and_that_is_announced(game):
    await game.anna.plays("Magda", "W 8/12, Fortune 0/2")
    await game.anna.plays("Magda", "W 12, Fortune 2")
    assert "Wounds 8/12 · Fortune 0/2" in await sheet(game.anna) and game.public() == []
    await game.anna.plays("Magda", "W 12/12")
    assert (
        game.last().text
        == "Magda · Wounds 12/12 · Fortune 0/2\n↳ ~~Wounds 8/12~~\n↳ Changed by Anna"
    )
    await game.anna.plays("Magda", "Fortune 2/2")
    assert (
        game.last().text
        == "Magda · Wounds 12/12 · Fortune 2/2\n↳ ~~Fortune 0/2~~\n↳ Changed by Anna"
    )


async def test_unknown_skills_are_named_with_the_nearest_known(game):
    saved = await game.anna.do("char set", "Magda", stats="Percepton 51, Dodge 45, Juggling 30")
    warning = next(line for line in saved.text.splitlines() if "unknown" in line)
    assert "Percepton (did you mean Perception?)" in warning and "Juggling" in warning
    assert "Dodge" not in warning


async def test_removing_skills_and_weapons(game):
    stats = "Percepton 51, Charm Animal 30, Melee (Basic, Flail, Parry) 45, Bite +6, Claws +5"
    await game.anna.plays("Magda", stats)
    before = await sheet(game.anna)
    assert list(await game.anna.hints("char set", "remove", "Bite, perc", name="Magda")) == [
        "Bite, Percepton"
    ]
    for typed, cause in [("Bite, Charm", "Charm"), ("Bitte", "`Bite`"), (",", ",")]:
        assert (await game.anna.do("char set", "Magda", remove=typed)).refuses(cause)
    assert (await game.bert.do("char set", "Magda", remove="Bite")).refuses("not your")
    assert await sheet(game.anna) == before

    remove = "percepton 51; bite, Melee (Basic, Flail)"
    saved = await game.anna.do("char set", "Magda", stats="Perception 51", remove=remove)
    assert "Removed: Bite +6, Percepton 51, Melee (Basic) 45, Melee (Flail) 45" in saved.text
    after = await sheet(game.anna)
    assert after.endswith("\nCharm Animal 30, Melee (Parry) 45, Perception 51")
    assert "Bite" not in after and "Claws" in after
    await game.anna.press(saved, "Undo")
    assert await sheet(game.anna) == before


async def test_a_skill_and_a_weapon_of_one_name_are_told_apart(game):
    await game.anna.plays("Magda", "Whip 40", ("Whip", "SB+2"))
    assert (await game.anna.do("char set", "Magda", remove="Whip")).refuses("`weapon Whip`")
    await game.anna.do("char set", "Magda", remove="skill whip")
    assert "Whip 40" not in (text := await sheet(game.anna)) and "Whip SB+2" in text


async def test_renaming(brawl):
    anna = brawl.anna
    await anna.plays("Greta", "Dodge 30")
    for name, cause in [("greta", "already"), ("45", "letter"), ("None", "/char use")]:
        assert (await anna.do("char set", "Magda", rename=name)).refuses(cause)
    assert (await anna.do("char set", "Nobody", rename="Lena")).refuses("Nobody")
    saved = await anna.do("char set", "Magda", rename="Lena")
    assert (await sheet(anna)).startswith("Lena\n")
    assert "Lena" in brawl.tracker.text and "Magda" not in brawl.tracker.text
    await anna.press(saved, "Undo")
    await anna.do("char set", "Magda", rename="MAGDA")
    assert (await sheet(anna)).startswith("MAGDA\n")


async def test_skills_move_with_their_characteristic_unless_they_are_set_too(game):
    stats = "WS 50, Int 30, Melee (Basic) 60, Melee (Parry) 55, Lore (Law) 35, Dodge 40"
    await game.anna.plays("Magda", stats)
    saved = await game.anna.do("char set", "Magda", stats="WS 55, Int 28, Ag 33, Melee (Parry) 56")
    assert "characteristic: Melee (Basic) 60 → 65, Lore (Law) 35 → 33\n" in saved.text
    assert "Dodge 40, Lore (Law) 33, Melee (Basic) 65, Melee (Parry) 56" in await sheet(game.anna)


async def test_a_translated_skill_moves_even_after_it_was_typed_over(game):
    skill = {"name": "Unik", "value": 45, "characteristic": "Ag", "alias": "Dodge"}
    await game.anna.do("char import", export(characteristics={"Ag": 40}, skills=[skill]))
    await game.anna.plays("Magda", "Unik 50")
    await game.anna.plays("Magda", "Ag 42")
    assert "Dodge 52" in await sheet(game.anna)


SPEAR = export(
    characteristics={"WS": 45},
    skills=[{"name": "Dodge", "value": 50}],
    wounds={"left": 6, "full": 6},
    fortune={"left": 3, "full": 3},
    weapons=[{"name": "Spear", "damage": 7}],
)


@pytest.fixture
async def imported(game):
    """The card for an import over a wounded Magda. `game.before` is her sheet as it was."""
    stats = "WS 40, Dodge 45, Melee (Basic) 50, W 8/12, Fortune 1/2"
    await game.anna.plays("Magda", stats, ("Axe", "SB+4"))
    game.before = await sheet(game.anna)
    card = await game.anna.do("char import", SPEAR)
    await game.restart()
    return card


async def test_an_import_lists_what_it_overwrote_and_kept_and_can_be_undone(game, imported):
    assert "Changed: WS 40 → 45, Wounds 8/12 → 2/6, Fortune 1/2 → 2/3, Dodge 45 → 50" in (
        imported.text
    )
    assert "and kept: Axe SB+4, Melee (Basic) 55" in imported.text
    (told,) = game.public()
    assert told.text.startswith("Magda · Wounds 2/6 · Fortune 2/3")
    button = imported.id_of("Undo")
    await game.anna.press(imported, "Undo")
    assert await sheet(game.anna) == game.before
    assert game.last().text == (
        "Magda · Wounds 8/12 · Fortune 1/2\n↳ ~~Wounds 2/6 · Fortune 2/3~~\n↳ Changed by Anna"
    )
    assert (await game.anna.press_late(imported, button)).refuses("already")


async def test_the_stale_can_be_dropped_and_undo_brings_it_back(game, imported):
    button = imported.id_of("Drop what the file lacks")
    await game.anna.press(imported, "Drop what the file lacks")
    assert (await game.anna.press_late(imported, button)).refuses("already")
    text = await sheet(game.anna)
    assert "Spear" in text and "Axe" not in text and "Melee" not in text
    await game.anna.press(imported, "Undo")
    assert await sheet(game.anna) == game.before


async def test_neither_button_overwrites_what_happened_since(game, imported):
    await game.anna.do("char adjust", "-1", fortune="-1")
    await game.anna.plays("Magda", "Dodge 58, Cool 30", ("Axe", "SB+5"))
    await game.anna.press(imported, "Drop what the file lacks")
    await game.anna.press(imported, "Undo")
    assert "so kept: Dodge 58" in imported.text
    text = await sheet(game.anna)
    assert "WS 40\nWounds 7/12 · Fortune 0/2\n⚔ Axe SB+5" in text and "Spear" not in text
    assert "Cool 30, Dodge 58, Melee (Basic) 50" in text


async def test_saved_wounds_and_their_undo_reach_the_tracker(brawl):
    await brawl.anna.do("char adjust", "-4")
    lobby = brawl.anna.at(brawl.server.create_text_channel("lobby"))
    saved = await lobby.do("char set", "Magda", stats="W 14/14")
    assert "Magda · 14/14 Wounds" in brawl.tracker.text
    await lobby.press(saved, "Undo")
    assert "Magda · 8/12 Wounds" in brawl.tracker.text


async def test_the_card_asks_for_a_group_that_no_saved_skill_settles(game):
    await game.anna.plays("Magda", "Melee (Polearm) 50")
    saved = await game.anna.do("char set", "Magda", stats="M 4, Weapon (Bess) +8")
    assert "Bess +8 · Polearm" in saved.text and "Not kept: M 4" in saved.text
    await game.anna.plays("Magda", "Melee (Flail) 40")
    saved = await game.anna.do("char set", "Magda", stats="Weapon (Meg) +8")
    assert "Which weapon group, for Meg?" in saved.text


async def test_an_import_leaves_counters_and_conditions_as_they_are_and_says_so(game):
    await game.anna.plays("Magda", "Fate 1, Sin 2, Bleeding 2, Talents: Robust")
    file = export(counters={"Fate": 3, "XP": 40}, conditions=[{"name": "Prone"}])
    saved = await game.anna.do("char import", file)
    assert "keeps their own: Fate 3, Prone 1" in saved.text
    await game.anna.press(saved, "Drop what the file lacks")
    assert await sheet(game.anna) == "Magda\nFate 1, Sin 2, XP 40\nConditions: Bleeding 2"


async def test_undo_does_not_publish_what_was_an_npcs(game):
    await game.gm.plays("Hilde", "WS 71", npc=True)
    earlier = await game.gm.do("char set", "Hilde", stats="WS 67")
    saved = await game.gm.do("char set", "Hilde", stats="WS 44", npc=False)
    assert "WS 67 → 44" in saved.text and "Undo" not in saved.buttons
    assert (await game.gm.press(earlier, "Undo")).is_refusal
    assert "WS 44" in await sheet(game.anna, "Hilde")


@pytest.mark.parametrize("typed", ["Otto", "brother"])
async def test_a_gm_who_names_a_character_as_other_commands_do_is_asked(game, typed):
    await game.bert.plays("Brother Otto", "WS 35")
    question = await game.gm.do("char set", typed, stats="WS 40")
    assert "Brother Otto belongs to Bert" in question.text
    await game.gm.press(question, "Update Brother Otto (Bert)")
    assert "WS 40" in (await game.bert.do("char show")).text


@pytest.mark.parametrize("typed", ["@Bert", "<@{}>"])
async def test_a_mention_saves_to_the_character_that_the_person_plays(game, typed):
    await game.bert.plays("Brother Otto", "WS 35")
    name = typed.format(game.bert.id)
    assert (await game.anna.do("char set", name, stats="WS 9")).refuses("not your character")
    assert "Saved Brother Otto" in (await game.gm.do("char set", name, stats="WS 40")).text


async def test_a_word_of_an_npcs_name_makes_no_public_twin_unasked(game):
    await game.gm.plays("Watch Captain", "WS 35", npc=True)
    assert "Who do you mean" in (await game.gm.do("char set", "Captain", stats="WS 67")).text
    await game.gm.plays("Captain", "WS 67", npc=True)
    await game.gm.plays("Wat", "WS 30")


async def test_a_player_is_asked_about_a_word_of_their_own_characters_name(game):
    await game.bert.plays("Brother Otto", "WS 40")
    asked = await game.bert.do("char set", "Otto", stats="WS 45")
    assert asked.buttons[1:] == ["New character of my own", "Cancel"]
    saved = await game.bert.press(asked, asked.buttons[0])
    assert "Brother Otto" in saved.text
    assert "vs 45" in (await game.bert.do("test", "ws", dice=[21])).text
    await game.anna.plays("Otto", "WS 30")


async def test_a_typed_weapon_keeps_what_it_does_not_mention(game):
    await game.anna.plays("Magda", "Weapon (Maul, Two-Handed) +9 (Pummel, Long)")
    saved = await game.anna.do("char set", "Magda", stats="Weapon (Maul) +10")
    assert "Maul +10 · Two-Handed · Long reach · Pummel" in await sheet(game.anna)
    assert "Which weapon group" not in saved.text


async def test_what_a_weapon_loses_is_named(game):
    await game.anna.plays("Magda", "Weapon (Maul, Two-Handed) +9 (Pummel)")
    saved = await game.anna.do("char set", "Magda", stats="Weapon (Maul, Basic) +9 (Hack)")
    assert "No longer: Maul (Two-Handed, Pummel)" in saved.text
    await game.anna.do("char set", "Magda", stats="Weapon (Maul) +9", remove="Maul")
    assert "Hack" not in await sheet(game.anna)


async def test_the_card_gives_the_armour_that_the_sheet_now_has(game):
    await game.anna.plays("Magda", "AP 1 (leather), AP head 2 (mail, Flexible)")
    saved = await game.anna.do("char set", "Magda", stats="AP head 4")
    assert "head 4, left arm 1, right arm 1, body 1" in saved.text
    assert "3 (1 not metal + 2 mail, Flexible) → 4" in saved.text


async def test_trappings_come_with_the_way_to_save_a_weapon(game):
    saved = await game.anna.do("char set", "Magda", stats="Dodge 40 Trappings: dagger, 12 pence")
    assert "Not kept: dagger, 12 pence" in saved.text and "Dagger SB+2" in saved.text


async def test_very_many_trappings_fit_on_a_card(game):
    trappings = ", ".join(f"{'_x' * 14} {chr(0x4E00 + n)}" for n in range(120))
    saved = await game.anna.do("char set", "Magda", stats=f"Dodge 40 Trappings: {trappings}")
    assert "Dodge 40" in saved.text


async def test_npc_alone_changes_a_saved_character(game):
    await game.gm.plays("Wolf", "WS 37", npc=True)
    await game.gm.do("char set", "Wolf", npc=False)
    assert "WS 37" in await sheet(game.anna, "Wolf")
    assert (await game.gm.do("char set", "Wolf", npc=True)).text == "Saved Wolf · NPC"
    assert (await game.anna.do("char show", "Wolf")).is_refusal
    await (await game.gm.do("char set", "Wolf", npc=True)).send("Cool 52")
    assert "Cool 52" in await sheet(game.gm, "Wolf")
