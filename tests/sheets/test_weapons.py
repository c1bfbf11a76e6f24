"""Weapons in typed text, and the groups that they are given."""

import pytest
from msgspec.structs import replace

from bot.sheets import read_stats
from rules.characters.sheet import Ability, Sheet, Skill
from rules.characters.skills import weapon_skill
from rules.combat.weapon import Weapon
from rules.combat.weapon_groups import group_of


@pytest.mark.parametrize(
    ("name", "group"),
    [
        ("Halberd", "Polearm"), ("Rusty halberds", "Polearm"), ("Pike of the Axe Clan", "Polearm"),
        ("Quarter Staff", "Polearm"), ("Staff Sling", "Sling"), ("Longbow", "Bow"),
        ("Heavy Crossbow", "Crossbow"), ("Crossbow Pistol", "Crossbow"), ("Pistol", "Blackpowder"),
        ("Repeater Pistol", "Engineering"), ("Throwing Axe", "Throwing"), ("Battleaxe", "Basic"),
        ("Great Axe", "Two-Handed"), ("Greatsword", "Two-Handed"), ("Zweihänder", "Two-Handed"),
        ("Two handed sword", "Two-Handed"), ("Sword (2H)", "Two-Handed"), ("Rapier", "Fencing"),
        ("Cavalry Hammer", "Cavalry"), ("Military Flail", "Flail"), ("Main-Gauche", "Parry"),
        ("Sword and Shield", "Basic"), ("Spike", None), ("Elbow", None), ("", None),
    ],
)  # fmt: skip
def test_a_common_name_gives_its_group(name, group):
    found = group_of(name, ())
    assert (found and found[0]) == group


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Melee (Polearm) 66, Melee (Basic) 50, Weapon (Halberd) +8", 66),
        ("Weapon (Man-splitter) +8, Melee (Polearm) 66, Ranged (Bow) 40", 66),
        ("Melee (Flail) 66, Weapon +8", 66),
        ("Melee (Katana) 66, Weapon (Blade) +8", 66),
        ("Ranged (Bow) 40, Ranged (Blackpowder) 55, Ranged (Pistol) +8 (20)", 55),
        ("Ranged (Bow) 40, Ranged (Blackpowder) 55, Weapon (Pistol) +8", 55),
        ("Ranged (Bow) 40, Ranged (Throwing) 55, Ranged (Knife) +5", 55),
        ("Melee (Basic) 50, Melee (Flail) 66, Weapon (Thresher, Flail) +8", 66),
        ("Melee (Brawling) 66, Melee (Basic) 50, Bite +8", 66),
        ("Melee (Polearm) 66, Bite +8", 30),
        ("Melee (Polearm) 66, Weapon (Dagger) +5", 30),
    ],
)
def test_a_weapon_rolls_the_skill_of_its_group(text, target):
    reading = read_stats(f"WS 30, BS 30, {text}")
    assert weapon_skill(reading.sheet, reading.sheet.weapons[0]).value == target
    assert (reading.ungrouped, reading.unread) == ((), ())


def test_a_group_that_nothing_settles_is_asked_for():
    skills = "Melee (Basic) 50, Melee (Flail) 60, Ranged (Bow) 40, Ranged (Sling) 45"
    reading = read_stats(f"{skills}, Weapon (Gizmo) +8, Weapon (Mace) +7, Ranged +6 (50)")
    assert reading.ungrouped == ("Gizmo", "Ranged")


def test_a_skill_saved_earlier_settles_a_group():
    reading = read_stats("Weapon (Gizmo) +8").beside(Sheet(skills=(Skill("Melee (Flail)", 60),)))
    assert (reading.sheet.weapons[0].group, reading.ungrouped) == ("Flail", ())


def shot(name, damage, group, *qualities):
    return Weapon(name, damage, group=group, ranged=True, qualities=qualities)


@pytest.mark.parametrize("heading", ["", "Traits: "])
@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        (
            "Weapon (Maul) +9 (Damaging, Pummel)",
            [Weapon("Maul", 9, qualities=("Damaging", "Pummel"))],
        ),
        ("Weapon (Axe, hack) +7", [Weapon("Axe", 7, qualities=("Hack",))]),
        ("Weapon +7 (Impale)", [Weapon("Weapon", 7, qualities=("Impale",))]),
        ("Weapon +7 (Sword)", [Weapon("Sword", 7)]),
        ("Weapon (+7)", [Weapon("Weapon", 7)]),
        ("Weapon (Sword) SB+4", [Weapon("Sword", 4, True)]),
        ("Weapon (Knife +4, Axe +7)", [Weapon("Knife", 4), Weapon("Axe", 7)]),
        ("Weapon (Sword, Axe) +7", [Weapon("Sword", 7), Weapon("Axe", 7)]),
        ("Weapon (Shield +5; Mace +7)", [Weapon("Mace", 7), Weapon("Shield", 5)]),
        ("Ranged (Sling) (60) +6", [replace(shot("Sling", 6, "Sling"), range=60)]),
        ("Ranged (Bow) +9", [shot("Bow", 9, "Bow")]),
        ("Ranged (Longbow) +10", [shot("Longbow", 10, "Bow")]),
        ("Ranged (Crossbow) +10 (60 yards)", [replace(shot("Crossbow", 10, "Crossbow"), range=60)]),
        (
            "Ranged (Pistol) +8 (20, Pistol, Reload (1))",
            [replace(shot("Pistol", 8, "Blackpowder", "Pistol", "Reload 1"), range=20)],
        ),
    ],
)  # fmt: skip
def test_what_brackets_may_hold(heading, text, weapons):
    reading = read_stats(heading + text)
    assert (list(reading.sheet.weapons), reading.unread) == (weapons, ())


def test_a_misspelt_quality_is_named():
    reading = read_stats("Weapon (Axe) +7 (Hack, Damagng)")
    assert (reading.sheet.weapons[0].qualities, reading.unread) == (("Hack",), ("Axe (Damagng)",))


def test_among_advances_ranged_is_no_weapon():
    reading = read_stats("BS 30, Ranged (Bow) +5, Dodge +3")
    assert (reading.sheet.weapons, set(reading.unread)) == ((), {"Ranged (Bow) +5", "Dodge +3"})


def test_a_quality_outside_the_brackets_is_named():
    sheet = read_stats("Traits: Weapon (Maul) +9 Damaging").sheet
    assert (sheet.weapons[0].qualities, sheet.traits) == ((), (Ability("Damaging"),))
