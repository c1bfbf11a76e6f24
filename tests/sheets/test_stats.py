import pytest

from bot.sheets import MAX_STATS, Reading, read_stats
from rules.characters.sheet import LOCATIONS, Ability, Pool, Sheet, Skill
from rules.combat.weapon import Weapon
from rules.language.refusal import Refusal

HEADINGS = "M WS BS S T I Ag Dex Int WP Fel W"
BLOCK = f"""TOLL KEEPER – SERGEANT (SILVER 3)
{HEADINGS}
4 45 38 41 40 33 35 – 28 36 30 15
Skills: Dodge 45, Melee (Basic,
Polearm) 55, Outdoor
Survival 38, Percep-
tion 51, Ranged (Crossbow) 48, Lore (Tariﬀs 40, Law 35)
Talents: Hardy 2, Strike to Stun
Traits: Armour 2 (6), Bite +6, Fear 1, Ranged +8 (50), Weapon (Spear) +7
Trappings: Crossbow with 10 Bolts, Rope (10 yards), 12 Candles
Fortune 2"""


def skills(reading: Reading) -> dict[str, int]:
    return {skill.name: skill.value for skill in reading.sheet.skills}


@pytest.mark.parametrize(
    "text",
    [
        "Dodge 45, Cool 51",
        "Dodge 45,Cool 51,",
        "Dodge 45; Cool 51.",
        "Dodge 45 Cool 51",
        "Dodge45 Cool51\0",
        "Dodge 45 / Cool 51",
        "Dodge: 45%\r\nCool = 51 %",
        "Dodge\t45\tCool\t51",
        "Dodge\n45\nCool\n51",
        "Dodge,45\nCool,51",
        "| Dodge | 45 |\n| Cool | 51 |",
        "• Dodge 45 • Cool 51",
        "- Dodge 45 - Cool 51",
        "Skills: [[Dodge]] 45, [[rules/Skills#Cool]] 51",
        "[Dodge](https://example.org/4e/dodge) 45, [Cool](Cool.md) 51",
        "@UUID[Item.x1]{Dodge} 45, @Compendium[core.2]{Cool} 51",
        "<b>Skills:</b> <i>Dodge</i> 45<br>Cool 51",
        r"\*\*Dodge\*\* 45\, Cool:: 51",
        "\x1b[1;32mDodge\x1b[0m 45, Cool 51",
        "1. Dodge 45\n2. Cool 51",
        "**Skills:** Dodge – 45, `Cool` 51",
        "\ufeffDodge\xa0４５, Co\xadol.....51",
    ],
)
def test_any_usual_separator(text):
    assert read_stats(text) == Reading("", Sheet(skills=(Skill("Dodge", 45), Skill("Cool", 51))))


@pytest.mark.parametrize("newline", ["\n", "\r\n", " "])
def test_a_pasted_block(newline):
    reading = read_stats(BLOCK.replace("\n", newline))
    sheet = reading.sheet
    assert sheet.characteristics == {
        "WS": 45, "BS": 38, "S": 41, "T": 40, "I": 33, "Ag": 35, "Int": 28, "WP": 36, "Fel": 30,
    }  # fmt: skip
    assert skills(reading) == {
        "Dodge": 45,
        "Melee (Basic)": 55,
        "Melee (Polearm)": 55,
        "Outdoor Survival": 38,
        "Perception": 51,
        "Ranged (Crossbow)": 48,
        "Lore (Tariffs)": 40,
        "Lore (Law)": 35,
    }
    assert (sheet.wounds, sheet.fortune) == (Pool(15, 15), Pool(2, 2))
    assert sheet.armour == dict.fromkeys(LOCATIONS, 2)
    assert sheet.weapons == (
        Weapon("Spear", 7, group="Polearm"),
        Weapon("Bite", 6),
        Weapon("Ranged", 8, group="Crossbow", ranged=True, range=50),
    )
    assert sheet.talents == (Ability("Hardy", 2), Ability("Strike to Stun"))
    assert sheet.traits == (Ability("Fear", 1),)
    assert (reading.unread, reading.unknown_skills, reading.ungrouped) == ((), {}, ())
    assert set(reading.passed_over) == {
        "SILVER 3", "M 4", "Armour (6)", "Crossbow with 10 Bolts", "Rope (10 yards)",
        "12 Candles",
    }  # fmt: skip


@pytest.mark.parametrize(
    "piece",
    [
        "Cool ??", "Cool", "Cool +10", "Cool + 10", "Cool -10", "Cool-10", "Cool 4O", "Cool 2d10",
        "Cool 45.5", "Cool 45,5", "Cool 35 10 45", "Cool 45 (55)", "Cool WP 45", "Cool 201",
        "45 Cool 51 Row", "Dodge 50", "WS 201", "WS +5", "W 10000", "W 13/12", "Fortune 100",
        "Fate 100", "Toughness Bonus 3", "AP 100", "AP arm 1", "Armour 1 (Arm)", "Armour (-1)",
        "Armour (Head 2, 1)", "Weapon +100", "Weapon 45", "Ranged (Bow) +10",
        f"{HEADINGS} 4 30 30 30 30 30 30 30 30 30 12",
        f"{HEADINGS} 4 30 30 30 30 30 30 30 30 30 30 12 311",
        f"{HEADINGS} 30 30 30 30 30 30 30 30 30 30 12 98",
    ],
)  # fmt: skip
def test_an_odd_piece_is_named_and_the_rest_is_saved(piece):
    kept = Sheet(skills=(Skill("Dodge", 48), Skill("Perception", 51)))
    assert read_stats(f"Dodge 48, {piece}, Perception 51") == Reading("", kept, (piece,))


def test_a_missing_number_does_not_join_two_names():
    reading = read_stats("Dodge 48 Cool Charm Animal 51")
    assert (skills(reading), reading.unread) == ({"Dodge": 48, "Charm Animal": 51}, ("Cool",))


def test_characteristics_and_pools():
    sheet = read_stats("M 4 ws 35 Ballistic Skill 40 Will Power 200 Wounds 8/12 fortune 0").sheet
    assert sheet == Sheet({"WS": 35, "BS": 40, "WP": 200}, (), Pool(8, 12), Pool(0, 0))


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        ("AP 1", dict.fromkeys(LOCATIONS, 1)),
        ("Armoured 4", dict.fromkeys(LOCATIONS, 4)),
        ("Traits: Armored (4)", dict.fromkeys(LOCATIONS, 4)),
        ("Traits: [[notes/Armour|Armour]] 2", dict.fromkeys(LOCATIONS, 2)),
        (r"| [[notes/Armour\|Armour]] 2 |", dict.fromkeys(LOCATIONS, 2)),
        ("Traits: Armour (2)", dict.fromkeys(LOCATIONS, 2)),
        ("Traits: Armour (Hide) 3", dict.fromkeys(LOCATIONS, 3)),
        ("AP head 2", {"head": 2}),
        ("AP arms 1 AP left leg 3", {"left arm": 1, "right arm": 1, "left leg": 3}),
        ("AP head 2, body 1", {"head": 2, "body": 1}),
        ("AP head 2, AP 1", dict.fromkeys(LOCATIONS, 1) | {"head": 2}),
        ("Talents: Luck, AP head 2", {"head": 2}),
    ],
)
def test_armour(text, armour):
    reading = read_stats(text)
    assert (reading.sheet.armour, reading.unread, reading.passed_over) == (armour, (), ())


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Weapon +7", Weapon("Weapon", 7)),
        ("Traits: Night Vision Weapon+7", Weapon("Weapon", 7)),
        ("Traits: 8×Tentacles+9", Weapon("Tentacles", 9)),
        ("Ranged +8 (50)", Weapon("Ranged", 8, group="", ranged=True, range=50)),
        ("Traits: Ranged (Crossbow) +9", Weapon("Crossbow", 9, group="Crossbow", ranged=True)),
    ],
)
def test_attacks(text, weapon):
    reading = read_stats(text)
    assert (reading.sheet.weapons, reading.unread) == ((weapon,), ())


@pytest.mark.parametrize("name", ["Melee (Basic)", "Melee Basic", "Melee - Basic", "Melee: Basic"])
def test_kinds_of_a_skill(name):
    assert skills(read_stats(f"{name} 45")) == {"Melee (Basic)": 45}


def test_names_in_other_languages():
    reading = read_stats("Jan\nOdporność Psychiczna 40\nУклонение (Ag) 30")
    assert reading.sheet.skills == (Skill("Odporność Psychiczna", 40), Skill("Уклонение", 30, "Ag"))
    assert reading.unread == ("Jan",)


def test_a_markdown_table_under_a_title_that_ends_like_a_heading():
    reading = read_stats("Otto I\n| M | WS | BS | S |\n|---|---|---|---|\n| 4 | 30 | - | ?? |")
    assert reading == Reading("", Sheet({"WS": 30}), ("S ??",), passed_over=("M 4",))


def test_a_numbered_title_is_no_skill():
    assert read_stats("Goblin 2 WS BS 25 35").sheet == Sheet({"WS": 25, "BS": 35})


def test_optional_traits_are_named():
    reading = read_stats("Traits: Weapon +7, Web 40 Optional: Armour 2, Bite +5")
    assert reading.sheet == Sheet(weapons=(Weapon("Weapon", 7),), traits=(Ability("Web", 40),))
    assert reading.unread == ("Optional: Armour 2, Bite +5",)


def test_a_second_creature_is_not_mixed_in():
    reading = read_stats("WS BS 25 35 Skills: Dodge 30 WS BS 45 20 Skills: Cool 50")
    assert reading.sheet == Sheet({"WS": 25, "BS": 35}, (Skill("Dodge", 30),))
    assert reading.unread == ("WS BS 45 20 Skills: Cool 50",)


@pytest.mark.parametrize("text", ["", "hello", "45", "Dodge +10", "M 4", f"{HEADINGS} 4 30"])
def test_nothing_read_says_what_to_type(text):
    with pytest.raises(Refusal, match="`Dodge 45"):
        read_stats(text)


def test_too_much_text():
    with pytest.raises(Refusal, match="4000"):
        read_stats("Dodge 45".ljust(MAX_STATS + 1))


def test_skills_that_the_game_does_not_have_are_named_with_the_nearest():
    reading = read_stats(
        "Percepton 51, HP 12, Zzyx 9, WW 43, Lor (Law) 30, Melee (Polarm) 40, dodge 45, Swim 30"
    )
    assert len(reading.sheet.skills) == 8
    assert reading.unknown_skills == {
        "Percepton": "Perception",
        "HP": "Wounds",
        "Zzyx": "",
        "WW": "WS",
        "Lor (Law)": "Lore (Law)",
        "Melee (Polarm)": "Melee (Polearm)",
    }


def test_skills_know_what_they_rest_on():
    sheet = read_stats("Lore (Law) 40, pick lock 35, Ranged Bow 45, Melee (Basic) (WS) 50").sheet
    assert {skill.name: skill.characteristic for skill in sheet.skills} == {
        "Lore (Law)": "Int", "pick lock": "Dex", "Ranged (Bow)": "BS", "Melee (Basic)": "WS",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "slashed"),
    [
        ("W 12, Fortune 2", set()),
        ("W 12/12, Fortune 2", {"Wounds"}),
        ("Wounds 8 / 12, Fortune 2/2", {"Wounds", "Fortune"}),
        ("W 12, W 9/9, Fortune 3/2", set()),
    ],
)
def test_a_slash_is_noticed(text, slashed):
    assert read_stats(text).slashed == slashed


@pytest.mark.parametrize("odd", ["Norse", "Norse +10", "Norse 4O"])
def test_the_kinds_of_a_skill_that_can_be_read_are_saved(odd):
    reading = read_stats(f"Language (Classical 48, {odd}, Magick: 57%)")
    assert skills(reading) == {"Language (Classical)": 48, "Language (Magick)": 57}
    assert reading.unread == (f"Language ({odd})",)


def test_twelve_numbers_need_no_headings():
    sheet = read_stats("Mule — 6 | 20 | — | 40 | 35 | 15 | 30 | — | 10 | 45 | 5 | 13").sheet
    assert sheet.characteristics == {
        "WS": 20, "S": 40, "T": 35, "I": 15, "Ag": 30, "Int": 10, "WP": 45, "Fel": 5,
    }  # fmt: skip
    assert sheet.wounds == Pool(13, 13)


@pytest.mark.parametrize("row", ["4" + " 30" * 10, "4" + " 30" * 12, "30" + " 30" * 11])
def test_any_other_row_without_headings_is_not_guessed_at(row):
    assert read_stats(f"{row}\nDodge 40").sheet.characteristics == {}
