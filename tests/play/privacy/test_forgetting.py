"""Whatever a person worded goes when they are forgotten, from the database's files too."""

import pytest


@pytest.fixture
async def table(game):
    await game.anna.plays("Magda", "WS 50, S 38, Perception 40, Dodge 40", ("Sword", "SB+4"))
    await game.bert.plays("Otto", "WS 40, S 42, Perception 30, Dodge 45", ("Axe", "SB+5"))
    game.dice.otherwise = lambda sides: 21
    return game


async def stored_after_forgetting(person, folder):
    await person.press(await person.do("data forget"), "Forget me")
    stored = b"".join(file.read_bytes() for file in folder.glob("game.db*")).lower()
    assert b"magda" in stored and b'"gil"' not in stored
    return stored


@pytest.mark.parametrize(
    ("command", "first", "options"),
    [
        ("party", "perception # poisoned wine", {}),
        ("party", "Poisoned Wine 45", {}),
        ("test", "perception # poisoned wine", {"character": "Magda"}),
        ("opposed", "30", {"vs": "Magda perception # poisoned wine"}),
        ("opposed", "Magda perception", {"vs": "Poisoned Wine 35"}),
        ("opposed", "Magda perception # poisoned wine", {}),
        ("assist", "Magda perception # poisoned wine", {}),
        ("attack", "Otto", {"character": "Magda", "modifiers": "# poisoned wine"}),
        ("roll", "d10 # poisoned wine", {}),
    ],
)
async def test_what_a_gm_worded_for_others_goes(table, tmp_path, command, first, options):
    assert not (await table.gm.do(command, first, **options)).is_refusal
    assert b"poisoned wine" not in await stored_after_forgetting(table.gm, tmp_path)


async def test_a_note_added_with_fix_goes(table, tmp_path):
    card = await table.anna.do("test", "perception")
    await table.gm.fill(card, "Fix", "perception # poisoned wine")
    assert b"poisoned wine" not in await stored_after_forgetting(table.gm, tmp_path)


async def test_an_extended_test_loses_its_name_and_keeps_its_total(table, tmp_path):
    await table.gm.do("extended start", 9, name="Poisoned Wine", skill="Perception # arsenic")
    await table.anna.do("extended roll")
    stored = await stored_after_forgetting(table.gm, tmp_path)
    assert b"poisoned wine" not in stored and b"arsenic" not in stored
    assert "2/9" in (await table.anna.do("extended show")).text


async def test_an_npc_in_a_fight_loses_its_name_and_its_weapons(table, tmp_path):
    await table.gm.plays("Poisoner", "WS 30, W 9", ("Hatpin", "3"), npc=True, group="Basic")
    await table.gm.do("fight start")
    await table.gm.do("fight add", "Magda, Poisoner")
    await table.gm.do("fight add", "Poisoner")
    await table.anna.press(await table.gm.do("attack", "Magda", character="Poisoner 1"), "Dodge")
    stored = await stored_after_forgetting(table.gm, tmp_path)
    assert b"poisoner" not in stored and b"hatpin" not in stored


async def test_calling_off_their_waiting_attack_brings_no_weapon_back(table, tmp_path):
    await table.gm.plays("Poisoner", "WS 30, W 9", ("Hatpin", "3"), npc=True, group="Basic")
    await table.gm.do("fight add", "Magda, Otto, Poisoner")
    await table.anna.press(await table.gm.do("attack", "Magda", character="Poisoner"), "Dodge")
    await table.gm.do("attack", "Otto", character="Poisoner")
    assert b"hatpin" not in await stored_after_forgetting(table.gm, tmp_path)


async def test_a_fight_keeps_the_healing_that_they_did_in_another_channel(table):
    await table.rules("wfrp4e")
    await table.anna.plays("Magda", "Int 30, Heal 50, W 5/12")
    await table.bert.plays("Otto", "W 10")
    await table.gm.do("fight add", "party")
    elsewhere = table.server.create_text_channel("inn")
    hurt = await table.bert.at(elsewhere).do("char adjust", "-1")
    anna = table.anna.at(elsewhere)
    test = await anna.do("test", "heal", dice=[41])
    await anna.press(await anna.press(test, "Heal a patient"), "Magda: 5/12")
    await anna.press(await anna.do("data forget"), "Forget me")
    await table.bert.at(elsewhere).press(hurt, "Undo")
    # Intelligence Bonus 3, and one level.
    assert "9/12" in (await table.gm.do("fight show")).text
