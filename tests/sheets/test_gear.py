"""Weapons under their own names, armour in layers, and trappings."""

import pytest

from bot.sheets import read_stats
from rules.characters.sheet import LOCATIONS, Ability
from rules.characters.skills import weapon_skill
from rules.combat.weapon import Weapon

AXE = Weapon("Axe", 7)
SWORD = Weapon("Sword", 4, True)


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Axe +7", [AXE]),
        ("Dagger SB+2", [Weapon("Dagger", 2, True)]),
        ("Sword: SB+4", [SWORD]),
        ("Sword (Damage SB+4)", [SWORD]),
        ("Weapon: Sword (SB+4)", [SWORD]),
        ("Hand Weapon (Axe) +7", [AXE]),
        ("Talents: Luck, Axe +7", [AXE]),
        ("Trappings: rope, Axe +7", [AXE]),
        ("Weapons: Axe +7 and Sword SB+4", [AXE, SWORD]),
        ("Trappings: Axe +7 Fortune 2", [AXE]),
        ("Weapons: Gizmo +7 (30)", [Weapon("Gizmo", 7, group="", ranged=True, range=30)]),
        ("Attacks: Bite +6, Axe 7", [AXE, Weapon("Bite", 6)]),
        ("Traits: Hooves +6, Fear +2", [Weapon("Hooves", 6)]),
        ("Weapons: Thresher +8 (Flail)", [Weapon("Thresher", 8, group="Flail")]),
        ("Bow +8 (50)", [Weapon("Bow", 8, group="Bow", ranged=True, range=50)]),
        ("Ranged (Sling 60) +6", [Weapon("Sling", 6, group="Sling", ranged=True, range=60)]),
        (
            "Talents: Luck, Weapons: Shield (SB+2, Shield 2), Sword (SB+4)",
            [SWORD, Weapon("Shield", 2, True, qualities=("Shield 2",))],
        ),
    ],
)
def test_a_weapon_under_its_own_name(text, weapons):
    reading = read_stats(text)
    assert (list(reading.sheet.weapons), reading.unread) == (weapons, ())
    assert reading.sheet.talents in ((), (Ability("Luck"),))


@pytest.mark.parametrize(
    "text",
    [
        "Parry +5", "Melee Basic +5", "Pick Lock +5", "Bow +10", "Shield +2", "Gizmo +8",
        "Traits: Keen Sword (damage+1)", "Traits: Web +40", "Spells: Dart +0",
        "Trappings: Bow + 12 Arrows", "Traits: Stride +1", "Talents: Pistol Expert +1",
    ],
)  # fmt: skip
def test_what_only_looks_like_a_weapon(text):
    assert read_stats(f"Dodge 40, {text}").sheet.weapons == ()


def test_breath_is_a_shot_with_ballistic_skill():
    reading = read_stats("BS 35, Ranged (Bow) 60, Traits: Breath +12 (Fire), Breath (Cold) 10")
    fire, cold = reading.sheet.weapons
    assert (fire.name, fire.damage, cold.name, cold.damage) == (
        "Breath (Fire)",
        12,
        "Breath (Cold)",
        10,
    )
    assert (weapon_skill(reading.sheet, fire).value, reading.ungrouped) == (35, ())


@pytest.mark.parametrize(
    ("text", "head", "body"),
    [
        ("AP body 1 (leather), AP body 2 (mail, Flexible), AP body 2 (plate)", 0, 5),
        ("AP body 2 (plate), AP body 2 (mail), AP 1 (soft leather)", 1, 5),
        ("AP body 1 (leather), AP body 2 (boiled leather)", 0, 3),
        ("AP 1 (leather), AP head 2", 2, 1),
        ("AP 2, AP head 1 (leather)", 1, 2),
        ("Armour (1, Leather)", 1, 1),
        ("Armour (Head 2, Body 1)", 2, 1),
        ("Armour 2 (Body, Arms)", 0, 2),
        ("AP 2 body", 0, 2),
        ("Trappings: Leather Jack (1 AP, Arms, Body), mail shirt AP 2 body.", 0, 3),
    ],
)
def test_armour_adds_up_as_it_is_worn(text, head, body):
    reading = read_stats(text)
    armour = dict.fromkeys(LOCATIONS, 0) | reading.sheet.armour
    assert (armour["head"], armour["body"], reading.unread) == (head, body, ())


def test_every_trapping_is_named():
    reading = read_stats("Dodge 40 Trappings: dagger, leather jerkin, 12 shillings, Helmet AP 2")
    assert reading.passed_over == ("dagger", "leather jerkin", "12 shillings")
    assert (reading.unread, reading.sheet.armour) == (("Helmet AP 2",), {})
