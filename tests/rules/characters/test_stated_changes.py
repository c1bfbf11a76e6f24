"""What a label or a talent does to a characteristic, its Bonus, and armour."""

import pytest
from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.sheet import Ability, Condition, Spell
from rules.characters.skills import characteristic_behind
from rules.characters.stated import effect_in_english
from rules.combat import armour, dues
from rules.combat.weapon import Weapon
from rules.magic.requests import hindrance
from rules.magic.spells import incantation
from rules.notation.effects import read_effect
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.rolls.target import target_of
from rules.variants.presets import WFRP4E, WFRP5E
from tests.rules.fighters import exchanged, fighter


def labelled(effect, sheet=None, count=1):
    return replace(sheet or fighter(), conditions=(Condition("Label", count, effect),))


@pytest.mark.parametrize(
    ("effect", "strength"),
    [
        ("s +10", 45), ("Strength -10", 25), ("+5 to s, t", 40), ("t and s +20", 55),
        ("s -60", 0), ("t +10", 35), ("+10", 35), ("climb +10", 35), ("s sl+1", 35),
        ("s adv", 35), ("+10 to strength tests", 35), ("s +10, +10 to stealth tests", 45),
    ],
)  # fmt: skip
def test_only_a_change_to_the_characteristic_itself_moves_it(effect, strength):
    assert characteristics.current(labelled(effect), "S") == strength
    assert characteristics.bonus(labelled(effect), "S") == strength // 10


def test_copies_and_ranks_add_up_before_the_bonus_is_taken():
    sheet = replace(labelled("s +5", count=2), talents=(Ability("Burly", 3, "s +2"),))
    assert (characteristics.current(sheet, "S"), characteristics.bonus(sheet, "S")) == (51, 5)


def test_a_penalty_to_tests_moves_no_bonus_and_the_unknown_stays_unknown():
    assert characteristics.current(fighter(Prone=1, Fatigued=2), "Ag") == 35
    assert characteristics.bonus(labelled("int +10"), "Int") is None


@pytest.mark.parametrize(("skill", "target"), [("S", 45), ("Climb", 45), ("Dodge", 50)])
def test_a_target_counts_the_change_once(skill, target):
    asked = request(WFRP4E, Side(labelled("s +10, ap +1")), Field((Part(skill),)))
    assert target_of(WFRP4E, asked.checks()[0]) == target


def test_spells_and_helpers_follow_the_bonus():
    assert incantation(labelled("wp +10"), Spell("Bolt")).willpower == 4
    assert characteristic_behind(labelled("s +10"), "Climb") == 45


def test_a_large_creature_adds_its_changed_bonus_twice_in_the_fifth_edition():
    troll = replace(fighter(size="Large"), weapons=(Weapon("Club", 4, True),))
    assert exchanged(WFRP5E, 50, attacker=labelled("s +10", troll)).blow.hit.damage == 4 + 4 + 4


@pytest.mark.parametrize(
    ("effect", "points"),
    [("ap +1", 3), ("+2 AP", 4), ("armour +1", 3), ("ap -5", 0), ("ap body +1", 3),
     ("head ap +1", 2), ("t +5, ap +1", 3)],
)  # fmt: skip
def test_stated_armour_meets_a_blow(effect, points):
    hit = exchanged(WFRP4E, 45, defender=labelled(effect)).blow.hit
    assert (hit.location, hit.armour) == ("body", points)


def test_stated_armour_counts_where_none_is_saved_and_against_fire():
    sheet = labelled("ap +1", replace(fighter(), armour={}))
    hit = exchanged(WFRP4E, 45, defender=sheet).blow.hit
    assert (hit.armour, hit.wounds, hit.unknown) == (1, 8 + 1 - 3 - 1, ())
    assert armour.weakest(sheet) == 1


def test_stated_armour_is_not_hacked_or_given_up_and_hinders_no_spell():
    sheet = labelled("ap +1", replace(fighter(), armour={"head": 0}))
    blow = exchanged(WFRP4E, 44, attacker=fighter("Hack"), defender=sheet)
    assert not blow.hacked
    assert [left.due.deflection for left in dues.after_blow(WFRP4E, blow, 0).values()] == [None]
    assert hindrance(sheet, Spell("Bolt")) == 0


@pytest.mark.parametrize("effect", ["ap sl+1", "ap damage+1", "ap adv"])
def test_armour_takes_only_points(effect):
    assert not read_effect(effect)


@pytest.mark.parametrize(("typed", "code"), [("PP +1", "pl"), ("RP +1", "de"), ("PA +1", "fr")])
def test_armour_is_stated_in_each_language(typed, code):
    assert effect_in_english(typed, (code, "en")) == "ap +1"
