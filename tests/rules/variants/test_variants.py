from typing import get_args, get_type_hints

import pytest

from bot.core.cards.results import verdict
from rules.characters.sheet import Spell
from rules.combat import advantage, turns
from rules.combat.battle import Battle, Combatant
from rules.combat.blow import Stance, strike
from rules.combat.dues import Due, after, after_blow
from rules.combat.engagement import engage, odds
from rules.combat.initiative import place
from rules.combat.weapon import Weapon, reaches
from rules.health.health import Health
from rules.magic.channelling import judge_channelling
from rules.magic.spells import Incantation
from rules.odds.forecast import Question, forecast
from rules.odds.samples import at
from rules.rolls import fortune
from rules.rolls.check import Outcome, grade_of, judge
from rules.rolls.extended import gain
from rules.rolls.opposed import contest
from rules.rolls.terms import Check, Terms
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, PRESETS, WFRP4E, changed_variants
from rules.variants.ruleset import Ruleset
from rules.variants.settings import VARIANTS
from tests.rules.fighters import asked, exchanged, fighter

SWORD = Stance(Weapon("Sword", 7))
CROWD = Battle({1: Combatant(), 2: Combatant(), 3: Combatant(npc=True)})


def roll(rules, skill, die, **terms):
    return judge(rules, Check(skill, Terms(**terms)), die, [50])


# For each variant, something that comes out differently under each of its values.
TELLS = {
    "wording": lambda r: verdict(r, Outcome(True, 2, 0)),
    "success-levels": lambda r: roll(r, 45, 41).level,
    "automatic": lambda r: [(one.success, one.level) for one in (roll(r, 1, 4), roll(r, 99, 97))],
    "criticals": lambda r: roll(r, 45, 2).critical,
    "exploding-criticals": lambda r: (roll(r, 45, 2).level, roll(r, 45, 22).level),
    "over-100": lambda r: roll(r, 120, 41).level,
    "difficulty": lambda r: (
        roll(r, 45, 41, difficulty="easy").target,
        roll(r, 45, 41, difficulty="hard").level,
    ),
    "advantage": lambda r: [(one.target, one.level) for one in (roll(r, 45, 41, advantage=1),)],
    "opposed": lambda r: contest(r, [[roll(r, 69, 52)], [roll(r, 54, 17)]]).margin,
    "opposed-ties": lambda r: contest(r, [[roll(r, 50, 50)], [roll(r, 55, 50)]]).winner,
    "assistance": lambda r: forecast(Question(r, at(45), helpers=(at(55),))).once.spread,
    "extended-fails": lambda r: gain(r, Outcome(False, -2, 0)),
    "extended-zero": lambda r: gain(r, Outcome(True, 0, 0)),
    "polearm-reach": lambda r: reaches(r, Weapon("Spear", 4, group="Polearm"), 1),
    "casting": lambda r: [
        judge_channelling(r, Incantation(Spell("Bolt", 4)), roll(r, 45, die), 4).pool
        for die in (21, 68)
    ],
    "melee-damage": lambda r: strike(r, SWORD, SWORD, roll(r, 30, 90), roll(r, 60, 41)).hit,
    "outnumbering": lambda r: odds(r, engage(CROWD, 2, 3), 1, 3),
    "condition-penalties": lambda r: asked(r, fighter(Fatigued=1, Poisoned=2)).modifiers,
    "weapon-length": lambda r: (
        exchanged(r, 12, 78, fighter(reach="Short"), fighter(reach="Long")).results
    ),
    "shields": lambda r: exchanged(r, 12, 78, defender=fighter(shield=2)).blow.hit.wounds,
    "critical-wounds": lambda r: [*after_blow(r, exchanged(r, 12), excess=2).values()],
    "initiative": lambda r: place(r, fighter(), lambda sides: 7),
    "reloading": turns.gives_opening,
    "level-bonuses": lambda r: roll(r, 45, 52, bonus=2).success,
    "astounding-doubles": lambda r: roll(r, 45, 55).level,
    "outcome-names": lambda r: grade_of(r, Outcome(True, 5, 0)),
    "fortune": fortune.buys_advantage,
    "momentum": lambda r: advantage.with_momentum(r, CROWD, 1, True),
    "combat": lambda r: asked(r, fighter("Accurate")).modifiers,
    "damaging": lambda r: exchanged(r, 19, 78, fighter("Damaging")).blow.hit.damage,
    "condition-removal": lambda r: after(
        r,
        Health.of(fighter(Stunned=9)),
        Due("recover", condition="Stunned"),
        [roll(r, 45, 21)],
        False,
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_value_has_an_effect(preset, variant):
    told = {str(TELLS[variant](preset.varied({variant: value}))) for value in VARIANTS[variant]}
    assert len(told) == len(VARIANTS[variant])


def test_the_help_text_covers_every_field_and_value():
    fields = {name: set(get_args(kind)) for name, kind in get_type_hints(Ruleset).items()}
    described = {name.replace("-", "_"): set(values) for name, values in VARIANTS.items()}
    assert {name: values for name, values in fields.items() if values} == described


def test_how_the_house_rules_differ_from_the_book():
    def differences(rules):
        return changed_variants(WFRP4E.varied({name: rules.value_of(name) for name in VARIANTS}))

    assert differences(HIGH_ROLL) == ["criticals", "opposed", "polearm-reach", "reloading"]
    assert differences(LAWHAMMER) == [
        "wording", "success-levels", "automatic", "exploding-criticals", "over-100", "difficulty",
        "advantage", "opposed-ties", "assistance",
    ]  # fmt: skip
