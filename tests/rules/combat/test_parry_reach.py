"""A Critical parry against an attack from a square away."""

import pytest
from msgspec.structs import replace

from rules.characters.sheet import Skill
from rules.combat.blow import strike, wanted_dice
from rules.combat.weapon import Weapon
from rules.variants.presets import HIGH_ROLL
from tests.rules.fighters import exchanged, fighter

HALBERDIER = replace(
    fighter(),
    weapons=(Weapon("Halberd", 8, group="Polearm"),),
    skills=(Skill("Melee (Polearm)", 50),),
)


@pytest.mark.parametrize(
    ("defender", "squares", "wounds"),
    [(fighter(), 0, True), (fighter(), 1, False), (HALBERDIER, 1, True)],
)
def test_it_wounds_only_within_reach(defender, squares, wounds):
    met = exchanged(HIGH_ROLL, 60, 2, HALBERDIER, defender)
    blow = (HIGH_ROLL, *met.stances, *met.results, squares)
    assert ("defender" in strike(*blow, {}).criticals) == wounds
    assert ("defender location" in wanted_dice(*blow)) == wounds
