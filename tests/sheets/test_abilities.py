"""Size, talents, traits, armour's kind, magic and counters, from text and from files."""

import json

import pytest
from msgspec.structs import replace

from bot.sheets import Reading, read_file, read_stats, write_file
from rules.characters.sheet import (
    LOCATIONS,
    Ability,
    Condition,
    Invocation,
    Layer,
    Pool,
    Sheet,
    Skill,
    Spell,
)
from rules.combat.weapon import Weapon
from tests.sheets.samples import HAMMERGEN, SHEET, actor, effect, item, read

SHIELD = Weapon("Shield", 2, True, qualities=("Shield 2", "Defensive", "Undamaging"))
FIFTH = """BOG WARDEN
M WS BS S T I Ag Dex Int WP Fel W
4 40 35 45 42 30 30 30 25 30 20 30
Attacks
Spear: (45/+12) Impale
Bite: (50/+7) Lose Momentum to snap at a neighbour
Bow: (35/+7) 50 yards, Reload 1
Optional Net: (40/+0) Entangle
Armour
Toughness Bonus: 3
Leather Jack: +1 AP to Arms and Body
Mail Hood: +2 AP to Head with the Partial Flaw
Scales: +1 AP
Optional Plate: +5 AP
Shield: +2 AP when opposing
Skills
Dodge 35, Melee (Polearm) 45, Ranged (Bow) 35
Traits
Night Vision: Sees 20 yards in the dark, and its skills, traits
and armour suffer nothing on Perception Tests
Size (Large): It is big.
Fear 2: Dodge 99 would not help.
Optional Traits
Ward 9"""


def everywhere(points):
    return dict.fromkeys(LOCATIONS, points)


def clean(text) -> Sheet:
    reading = read_stats(text)
    assert (reading.unread, reading.unknown_skills) == ((), {})
    return reading.sheet


@pytest.mark.parametrize(
    "text",
    ["Size (Large)", "size large", "Size: Large", "Traits: Size (large)", "Talents: Size Large"],
)
def test_size(text):
    assert clean(text) == Sheet(size="Large")


@pytest.mark.parametrize(
    "text",
    [
        "Talents: Strike Mighty Blow 2, Robust, Strong Legs",
        "Talents: strike mighty blow (2); robust; Strong Legs.",
        "**Talents:** Strike Mighty Blow x2, Robust, Strong\nLegs",
        "Talents:\n- Strike Mighty Blow 2\n- Robust\n- Strong Legs",
        "Talents: Strike Mighty Blow 2 Robust, Strong Legs",
        "Strike Mighty Blow 2, Robust, Talents: Strong Legs",
    ],
)
def test_talents(text):
    expected = (Ability("Strike Mighty Blow", 2), Ability("Robust"), Ability("Strong Legs"))
    assert clean(text) == Sheet(talents=expected)


def test_brackets_are_kept_and_stats_may_follow_a_list():
    sheet = clean(
        "Talents: Alley Cat (stealth sl+1), Keen Edge (damage+1) 2, Etiquette (Nobles), "
        "Etiquette (Guilds), Read/Write, Small, Dodge 45, Fate 2"
    )
    assert sheet.talents[:5] == (
        Ability("Alley Cat", 1, "stealth sl+1"),
        Ability("Keen Edge", 2, "damage+1"),
        Ability("Etiquette", 1, "Nobles"),
        Ability("Etiquette", 1, "Guilds"),
        Ability("Read/Write"),
    )
    assert (sheet.size, sheet.skills, sheet.counters) == (
        "Small",
        (Skill("Dodge", 45),),
        {"Fate": 2},
    )


@pytest.mark.parametrize("ward", ["Ward 9", "Ward 9+", "Ward (9+)", "ward (9)", "Ward: 9"])
def test_a_traits_rating(ward):
    assert clean(f"Traits: {ward}, Fear 2").traits == (Ability("Ward", 9), Ability("Fear", 2))


@pytest.mark.parametrize(
    "piece", ["Ward", "Size (Huge)", "Fear 2 (3)", "Fate 100", "Fate -1", "Flight 1000"]
)
def test_what_cannot_be_kept_is_named(piece):
    assert read_stats(f"Traits: Undead, {piece}") == Reading(
        "", Sheet(traits=(Ability("Undead"),)), (piece,)
    )


def test_armours_kind_and_qualities():
    assert clean("AP 3 (metal, Weakpoints)") == Sheet(
        armour=everywhere(3), layers=(Layer(everywhere(3), True, ("Weakpoints",)),)
    )
    assert clean("AP head 1 (leather)").layers == (Layer({"head": 1}, False),)


def test_a_flexible_layer_adds_and_a_second_plate_does_not():
    sheet = clean("AP 2 (mail, Flexible), AP body 2 (plate, Impenetrable)")
    assert sheet.armour == everywhere(2) | {"body": 4}
    assert sheet.layers == (
        Layer(everywhere(2), True, ("Flexible",), "mail"),
        Layer({"body": 2}, True, ("Impenetrable",), "plate"),
    )
    reading = read_stats("AP body 2 (plate), AP body 1 (plate)")
    assert (reading.sheet.armour, reading.unread) == ({"body": 2}, ("AP body 1 (plate)",))


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Shield 2", SHIELD),
        ("Weapon (Shield) +5 (Shield 2)", Weapon("Shield", 5, qualities=("Shield 2",))),
        ("Weapon (Pike) +7 (Very Long)", Weapon("Pike", 7, group="Polearm", reach="Very Long")),
        ("Weapon (Axe) +7 (reach: short, 2H)", Weapon("Axe", 7, reach="Short", two_handed=True)),
        ("Ranged (Bow) +7 (50 yards)", Weapon("Bow", 7, group="Bow", ranged=True, range=50)),
        ("S 35 Ranged (Dart) +4 (SBx2)", Weapon("Dart", 4, group="Throwing", ranged=True, range=6)),
    ],
)
def test_shields_reach_and_range(text, weapon):
    assert clean(text).weapons == (weapon,)


def test_magic_counters_and_conditions():
    sheet = clean(
        "Fate 2, sin 1, Experience 1200, Critical Wounds 1, Conditions: bleeding 2, Prone 3\n"
        "Petty Spells: Dart (damage 0)\n"
        "Spells (Fire): Bolt (CN 4, damage +4), Aethyric Armour CN 2, Drop (grimoire)\n"
        "Blessings: Battle, Courage Counters: Fame 3"
    )
    assert sheet == Sheet(
        spells=(
            Spell("Dart", 0, 0, "Petty"),
            Spell("Bolt", 4, 4, "Fire"),
            Spell("Aethyric Armour", 2, None, "Fire"),
            Spell("Drop", None, None, "Fire", memorised=False),
        ),
        prayers=(Invocation("Battle"), Invocation("Courage")),
        counters={"Fate": 2, "Sin": 1, "XP": 1200, "Fame": 3},
        conditions=(Condition("Bleeding", 2), Condition("Prone")),
        critical_wounds=1,
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", " "])
def test_a_fifth_edition_block(newline):
    reading = read_stats(FIFTH.replace("\n", newline))
    sheet = reading.sheet
    assert sheet.weapons == (
        Weapon("Spear", 12, group="Polearm", qualities=("Impale",), sized=True),
        Weapon("Bite", 7, skill="Bite", sized=True),
        Weapon("Bow", 7, False, "Bow", True, ("Reload 1",), range=50, sized=True),
        SHIELD,
    )
    assert {one.name: one.value for one in sheet.skills} == {
        "Dodge": 35, "Melee (Polearm)": 45, "Ranged (Bow)": 35, "Bite": 50,
    }  # fmt: skip
    assert sheet.armour == everywhere(2) | {"head": 3, "left leg": 1, "right leg": 1}
    assert Layer({"head": 2}, True, ("Partial",), "mail") in sheet.layers
    assert (sheet.size, sheet.traits) == ("Large", (Ability("Night Vision"), Ability("Fear", 2)))
    assert [piece.split()[:2] for piece in reading.unread] == [
        ["Optional", "Net:"], ["Optional", "Plate:"], ["Optional", "Traits"],
    ]  # fmt: skip


def test_foundrys_abilities():
    reading = read(
        actor(
            item("talent", "Strike Mighty Blow", advances=1, tests="Melee when it matters"),
            item("talent", "Strike Mighty Blow", advances=1),
            item("talent", "Etiquette (Nobles)", advances=1),
            item("trait", "Size", specification="Large"),
            item("trait", "Size", specification="Enormous", disabled=True),
            item("trait", "Ward", specification="9+"),
            item("trait", "Hatred (Target)", specification="Elves"),
            item("trait", "Venom", specification="Difficulty"),
            item("trait", "Armour", specification="1"),
            item("spell", "Bolt", cn=4, damage="+4", magicMissile=True, lore=["fire"]),
            item("spell", "Ram", cn="6", damage="Strength Bonus + 1", magicMissile=True),
            item("spell", "Light", cn=2, memorized=False, description="It shines."),
            item("prayer", "Blessing of Luck"),
            item("tallent", "Robust"),
        )
    )
    sheet = reading.sheet
    assert sheet.talents == (Ability("Strike Mighty Blow", 2), Ability("Etiquette", 1, "Nobles"))
    assert sheet.traits == (Ability("Ward", 9), Ability("Hatred", 1, "Elves"), Ability("Venom"))
    assert sheet.spells == (
        Spell("Bolt", 4, 4, "Fire"), Spell("Ram", 6, 5), Spell("Light", 2, memorised=False),
    )  # fmt: skip
    assert (sheet.size, sheet.prayers, sheet.armour) == (
        "Large",
        (Invocation("Blessing of Luck"),),
        everywhere(1),
    )
    assert reading.unread == ("Robust (tallent)",)


def test_foundrys_arms_and_state():
    file = actor(
        item("weapon", "Pike", damage="SB+4", weaponGroup="polearm", reach="vLong", twohanded=True),
        item("weapon", "Dart", damage="SB+1", weaponGroup="throwing", range="SBx2"),
        item(
            "weapon", "Shield", damage="SB+2", weaponGroup="basic",
            qualities=[{"name": "shield", "value": 3}], damageToItem={"shield": 1},
        ),
        item("armour", "Cap", AP={"head": 1}, equipped=True, armorType="softLeather"),
        item(
            "armour", "Helm", AP={"head": 2}, equipped=True, armorType="plate",
            flaws=[{"name": "partial"}],
        ),
        item("critical", "Gash"),
        effects=[
            {"statuses": ["bleeding"], "system": {"condition": {"value": 2}}},
            {"flags": {"core": {"statusId": "prone"}, "wfrp4e": {"value": None}}},
            {"statuses": ["enc1"]},
        ],
        details={"experience": {"total": 500, "spent": 350, "current": 0}},
    )  # fmt: skip
    file["system"]["status"]["sin"] = {"value": "2"}
    sheet = read(file).sheet
    pike, dart, shield = sheet.weapons
    assert (pike.reach, pike.two_handed, dart.range) == ("Very Long", True, 8)
    assert shield.qualities == ("Shield 2",)
    assert sheet.layers == (
        Layer({"head": 1}, False),
        Layer({"head": 2}, True, ("Partial",), "plate"),
    )
    assert sheet.conditions == (Condition("Bleeding", 2), Condition("Prone"))
    assert (sheet.counters, sheet.critical_wounds) == ({"Fate": 3, "Sin": 2, "XP": 150}, 1)


@pytest.mark.parametrize(
    ("changes", "value"),
    [
        ([(2, 5), (1, 2)], 65),
        ([(5, 12), (2, 5)], 12),
        ([(1, 0.5)], 15),
        ([(3, 20)], 20),
        ([(4, 20)], 30),
    ],
)
def test_effects_apply_in_foundrys_order(changes, value):
    reading = read(actor(effects=[effect("Odd", "int", by, mode) for mode, by in changes]))
    assert (reading.sheet.characteristics["Int"], reading.unread) == (value, ())


@pytest.mark.parametrize(("resilience", "full"), [(0, 1), (2, 3)])
def test_foundrys_fortune_follows_fate_only_in_the_fourth_edition(resilience, full):
    file = actor()
    file["system"]["status"] |= {"momentum": False, "resilience": {"value": resilience}}
    sheet = read(file).sheet
    assert (sheet.fortune, "Resilience" in sheet.counters) == (Pool(1, full), bool(resilience))


def test_hammergens_abilities():
    sheet = read(
        HAMMERGEN
        | {
            "size": "Small",
            "resolve": 1,
            "currentExp": 25,
            "talents": [{"name": "Acute Sense - Sight", "rank": 2}],
            "traits": [{"name": "Ward (8)"}],
            "spells": [{"name": "Bolt", "cn": 4, "description": "It hurts."}],
            "carried": [{"name": "Book", "spells": [{"name": "Drop", "cn": 1}]}],
            "prayers": [{"name": "Blessing of Luck"}],
        }
    ).sheet
    assert (sheet.talents, sheet.traits) == (
        (Ability("Acute Sense", 2, "Sight"),),
        (Ability("Ward", 8),),
    )
    assert sheet.spells == (Spell("Bolt", 4), Spell("Drop", 1, memorised=False))
    assert (sheet.size, sheet.counters) == ("Small", {"Fate": 3, "Resolve": 1, "XP": 25})


def test_hammergens_fifth_edition():
    worn = [
        {"name": "Shield", "ap": 2, "group": "Shield", "locations": ["Shield"]},
        {"name": "Coif (4e)", "ap": 2, "group": "Mail", "locations": ["Head"]},
    ]
    talents = [{"name": "Robust (4e)", "rank": 1}]
    reading = read(
        HAMMERGEN | {"edition": "5e", "resolve": 0, "equippedArmor": worn, "talents": talents}
    )
    sheet = reading.sheet
    assert (sheet.fortune, sheet.counters, sheet.talents) == (
        Pool(2, 2),
        {"Fate": 3},
        (Ability("Robust"),),
    )
    assert (sheet.weapons[-1], sheet.layers) == (SHIELD, (Layer({"head": 2}, True, make="mail"),))
    assert (sheet.armour, reading.unread) == (everywhere(0) | {"head": 2}, ())


def test_the_export_keeps_it_all():
    sheet = replace(
        read_stats(FIFTH).sheet,
        talents=(Ability("Alley Cat", 2, "stealth sl+1"),),
        spells=(Spell("Bolt", 4, 4, "Fire", False),),
        prayers=(Invocation("Luck"), Invocation("Comet", 1, 1, True, "Ablaze")),
        counters={"XP": 10, "Sława": 0},
        conditions=(Condition("Blinded", 2, age=1), Condition("Blessed", 1, "ws +10", 6)),
        critical_wounds=2,
        armour_lost={"head": 1, "shield": 1},
        burns=3,
        dead=True,
    )
    assert read_file("x.json", write_file("Greta", sheet)) == Reading("Greta", sheet)


def test_an_edited_exports_layers_cannot_exceed_its_armour():
    sheet = replace(SHEET, layers=(Layer({"head": 3}, True),))
    assert read_file("x.json", write_file("Greta", sheet)) == Reading("Greta", SHEET, ("layers",))


@pytest.mark.parametrize("newline", ["\n", " "])
def test_bare_names_and_spells_may_follow_an_explanation(newline):
    block = (
        "Attacks\nFan (85/+6) with the Fast Quality\nTraits and Talents\n"
        "Undead: It is dead. It is cold.\nAccurate Shot, Robust\nSpells\nPetty: Light"
    )
    sheet = clean(block.replace("\n", newline))
    assert sheet.talents == (Ability("Accurate Shot"), Ability("Robust"))
    assert (sheet.traits, sheet.spells) == (
        (Ability("Undead"),),
        (Spell("Light", 0, lore="Petty"),),
    )


@pytest.mark.parametrize(
    ("line", "tests", "always"),
    [
        ("Haggle", ("Haggle",), True),
        ("Channelling (Any)", ("Channelling",), True),
        ("Charm and Gossip when at sea", ("Charm", "Gossip"), False),
        ("Cool Tests to resist Intimidate", ("Cool",), False),
        ("Perception (Sense)", ("Perception",), False),
        ("Percepire in penombra", ("Percepire",), False),
        ("Any test to find mushrooms", ("",), False),
        ("", (), False),
    ],
)
def test_an_unknown_talent_has_the_tests_of_its_foundry_item(line, tests, always):
    items = item("talent", "Knack", tests=line), item("skill", "Percepire", characteristic="i")
    sheet = read_file("x.json", json.dumps(actor(*items)).encode()).sheet
    assert sheet.talents == (Ability("Knack", 1, "", tests, always),)


def test_a_foundry_prayer_keeps_its_damage_or_names_it_as_unread():
    comet = item("prayer", "Comet", damage={"value": "2", "dice": "1d10", "addSL": True})
    odd = item("prayer", "Glare", damage={"value": "Fellowship Bonus"})
    reading = read_file("x.json", json.dumps(actor(comet, odd)).encode())
    assert reading.sheet.prayers == (Invocation("Comet", 2, 1, True), Invocation("Glare"))
    assert "Glare (Fellowship Bonus)" in reading.unread
