import json

import pytest

from bot.sheets import MAX_FILE_BYTES, Reading, check_size, read_file, write_file
from rules.characters.sheet import CHARACTERISTICS, LOCATIONS, MAX_SKILLS, Pool, Sheet, Skill
from rules.combat.weapon import Weapon
from rules.language.refusal import Refusal
from tests.sheets.samples import HAMMERGEN, SHEET, actor, item, read

EXPORT = {"format": "tensdie-character", "version": 1, "name": "Greta"}


def test_hammergen():
    sheet = Sheet(
        dict.fromkeys(CHARACTERISTICS, 35),
        (Skill("Melee (Two-Handed)", 45, "WS"), Skill("Heal", 40, "Int")),
        Pool(12, 12),
        Pool(2, 3),
        (
            Weapon("Pick", 8, group="Two-Handed", qualities=("Impale", "Durable 2")),
            Weapon("Sling", 6, group="Sling", ranged=True),
            Weapon("Knife", 4),
        ),
        dict.fromkeys(LOCATIONS, 0) | {"left arm": 1, "right arm": 1, "body": 3},
        counters={"Fate": 3},
    )
    assert read(HAMMERGEN) == Reading("Greta", sheet)


@pytest.mark.parametrize("sheet", [SHEET, Sheet()])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_round_trips(sheet, encoding):
    data = write_file("Żaneta", sheet).decode().encode(encoding)
    assert read_file("x.txt", data) == Reading("Żaneta", sheet)


def test_an_export_is_readable():
    data = write_file("Żaneta", Sheet(skills=(Skill("Dodge", 45),)))
    assert '\n  "name": "Żaneta"' in data.decode()
    assert json.loads(data) == EXPORT | {
        "version": 3,
        "name": "Żaneta",
        "npc": False,
        "skills": [{"name": "Dodge", "value": 45}],
    }


def test_an_edited_export_is_held_to_the_limits():
    reading = read(
        EXPORT
        | {
            "characteristics": {"WS": 201, "Luck": 3, "S": "30"},
            "skills": [{"name": "Cool", "value": -1}, {"name": "Row", "value": True}],
            "wounds": {"left": 1, "full": 10_000},
            "weapons": [{"name": "Axe", "damage": 100}],
            "armour": {"tail": 1},
            "skils": [],
        }
    )
    assert reading.sheet == Sheet({"S": 30})
    assert set(reading.unread) == {
        "WS 201", "Luck 3", "Cool -1", "Row", "Wounds", "Axe", "tail 1", "skils",
    }  # fmt: skip


def test_the_characteristic_of_an_edited_skill():
    skills = [{"name": n, "value": 30, "characteristic": c} for n, c in (("A", "ag"), ("B", "Zw"))]
    sheet = Sheet(skills=(Skill("A", 30, "Ag"), Skill("B", 30)))
    assert read(EXPORT | {"skills": skills}) == Reading("Greta", sheet, ("B: Zw",))


def test_too_many_skills():
    skills = [{"name": f"Lore {n}", "value": 30} for n in range(MAX_SKILLS + 150)]
    reading = read(EXPORT | {"skills": skills})
    assert len(reading.sheet.skills) == MAX_SKILLS
    assert (reading.unread[0], reading.more_unread) == ("Lore 500 30", 50)


@pytest.mark.parametrize(
    ("written", "name"),
    [(None, "greta"), ("???", "greta"), ("A\0\ud800\nB", "A B"), ("x" * 81, "x" * 80)],
)
def test_an_odd_name(written, name):
    assert read(EXPORT | {"name": written}).name == name


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"data": {"object": {"baseAttributes": {}}}}, "Hammergen's API"),
        (actor() | {"_stats": {"systemId": "dnd5e"}}, "`dnd5e` system"),
        ({"type": "npc", "data": {"abilities": {}}, "items": []}, "another game system"),
        (item("weapon", "Axe", damage="SB+4"), "item of type `weapon`"),
        (
            {"type": "vehicle", "system": {"a": 1}, "items": [], "_stats": {"systemId": "wfrp4e"}},
            "actor of type `vehicle`",
        ),
        (EXPORT | {"version": 4}, "version `4`"),
        ([1, 2], "not a character file"),
    ],
)
def test_other_json_is_refused_by_name(file, cause):
    with pytest.raises(Refusal, match=f"`greta.json`.*{cause}"):
        read(file)


@pytest.mark.parametrize(
    ("filename", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.7\xe2\xe3", "not a JSON file"),
        ("a.json", b'{\n"name": ', "broken JSON, at line 2"),
        ("a.json", b"", "broken JSON"),
        ("a.json", b"9" * 5000, "broken JSON"),
        ("a.json", b'{"name": "J\xfcrgen"}', "UTF-8"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_other_bytes_are_refused_by_name(filename, data, cause):
    with pytest.raises(Refusal, match=f"`{filename}`.*{cause}"):
        read_file(filename, data)


def test_size():
    check_size("a.json", MAX_FILE_BYTES)
    with pytest.raises(Refusal, match=r"`a'\.json` is over 5 MB"):
        check_size("a`.json", MAX_FILE_BYTES + 1)


@pytest.mark.parametrize("npc", [True, False])
def test_an_export_says_whether_it_is_an_npc(npc):
    assert read_file("x.json", write_file("Rat", SHEET, npc)) == Reading("Rat", SHEET, npc=npc)


def test_a_version_1_export_is_no_npc():
    assert read(EXPORT | {"characteristics": {"S": 30}}) == Reading("Greta", Sheet({"S": 30}))


def test_a_weapon_with_a_misspelt_field_is_named():
    weapons = [{"name": "Axe", "damage": 4, "qualites": ["Hack"]}]
    assert read(EXPORT | {"weapons": weapons}).unread == ("Axe",)


def test_a_hammergen_shield_is_not_the_default_weapon():
    held = [{"name": name, "type": "Melee", "dmg": "6"} for name in ("Shield (Large)", "Mace")]
    assert read(HAMMERGEN | {"equippedWeapon": held}).sheet.weapons[0].name == "Mace"


@pytest.mark.parametrize("value", [b"[[[[]]]],", b"{},", b"0,"])
def test_a_file_of_countless_values_is_refused_unparsed(value):
    with pytest.raises(Refusal, match="too many values"):
        read_file("a.json", b"[" + value * (MAX_FILE_BYTES // 10))
