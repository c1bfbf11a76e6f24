from msgspec.structs import replace

from rules.characters.sheet import Ability, Layer, Sheet, Spell
from rules.characters.sheet_changes import change, undone, updated
from rules.combat.weapon import Weapon, shield

BATTERED = Sheet(
    weapons=(shield("Shield", 2),),
    armour={"head": 2, "body": 2},
    layers=(Layer({"head": 2, "body": 2}, True),),
    armour_lost={"head": 1, "body": 2, "shield": 1},
    burns=2,
    dead=True,
)


def test_armour_that_is_saved_again_is_whole_there_until_undone():
    new = updated(BATTERED, Sheet(armour={"head": 1}))
    assert new == replace(
        BATTERED,
        armour={"head": 1, "body": 2},
        layers=(Layer({"body": 2}, True),),
        armour_lost={"body": 2, "shield": 1},
    )
    assert undone(new, change(BATTERED, new)) == (BATTERED, Sheet())
    assert updated(BATTERED, Sheet(weapons=BATTERED.weapons)).armour_lost == {"head": 1, "body": 2}


def test_a_shield_is_the_default_only_until_there_is_another_weapon():
    assert updated(BATTERED, Sheet(weapons=(Weapon("Axe", 4),))).weapons[0].name == "Axe"


def test_a_file_does_not_erase_what_was_added_by_hand():
    old = Sheet(talents=(Ability("Alley Cat", 1, "stealth sl+1"),), spells=(Spell("Bolt", 4, 4),))
    new = updated(old, Sheet(talents=(Ability("Alley Cat", 2),), spells=(Spell("Bolt", 5),)))
    assert new == Sheet(
        talents=(Ability("Alley Cat", 2, "stealth sl+1"),), spells=(Spell("Bolt", 5, 4),)
    )
