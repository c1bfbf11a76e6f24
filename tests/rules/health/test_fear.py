import pytest

from rules.characters.sheet import Condition, Pool
from rules.health import fear, healing
from rules.health.consequences import following
from rules.health.fear import Threat
from rules.health.health import Health
from rules.language.refusal import Refusal
from rules.notation.calls import take_threat
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls import calls
from rules.rolls.check import Outcome
from rules.rolls.terms import Terms
from rules.variants.presets import PRESETS

FOURTH, FIFTH = PRESETS["wfrp4e"], PRESETS["wfrp5e"]


def rolled(*levels):
    return [Outcome(level >= 0, level, 0) for level in levels]


def held(health):
    return {one.name: one.count for one in health.conditions}


@pytest.mark.parametrize(
    ("typed", "threat", "rest"),
    [
        ("fear 2", Threat(2), "cool"),
        ("  TERROR   3 ", Threat(3, True), "cool"),
        ("Fear (2)", Threat(2), "cool"),
        ("fear2", Threat(2), "cool"),
        ("Cool (Fear 2)", Threat(2), "cool"),
        ("cool vs terror 1 hard", Threat(1, True), "cool hard"),
        ("fear 2 of Ogre +20 # a roar", Threat(2), "cool Ogre +20 # a roar"),
        ("fear 45", None, "fear 45"),
        ("fear 2%", None, "fear 2%"),
        ("Lore (Fear)", None, "Lore (Fear)"),
        ("cool # fear 2", None, "cool # fear 2"),
    ],
)
def test_reading_a_threat(typed, threat, rest):
    found, left = take_threat(typed)
    assert (found, left.split()) == (threat, rest.split())


@pytest.mark.parametrize("typed", ["fear", "terror 0", "fear 11"])
def test_a_threat_needs_a_rating(typed):
    with pytest.raises(Refusal, match="rating from 1 to 10"):
        take_threat(typed)


@pytest.mark.parametrize(
    ("threat", "levels", "wanted"),
    [
        (Threat(2), [], {}),
        (Threat(2), [1], {"Fear": 1}),
        (Threat(2), [1, -3], {"Fear": 2}),
        (Threat(2), [1, -3, 1, 1], {}),
        (Threat(2), [5, -3], {}),
        (Threat(2, True), [-3], {"Broken": 5, "Fear": 2}),
        (Threat(2, True), [4], {"Fear": 2}),
        (Threat(2, True), [-1, 2], {"Broken": 3}),
    ],
)
def test_what_cool_tests_leave(threat, levels, wanted):
    assert held(calls.shaken(FOURTH, Health(), threat, rolled(*levels), False)) == wanted


def test_a_lesser_fear_does_not_lift_a_greater():
    afraid = Health(conditions=(Condition(fear.FEAR, 3),))
    assert calls.shaken(FOURTH, afraid, Threat(1), rolled(4), False) == afraid


def test_finishers_rank_by_rolls_taken_and_the_rest_by_total():
    levels = [(1, 1, 1), (2, 2, 5), (2, 3), (1, 1, 1, 1), (0, 0, 0)]
    assert calls.places(FOURTH, 5, [calls.Runner(rolled(*own)) for own in levels]) == [
        3,
        2,
        1,
        3,
        5,
    ]


def test_nobody_has_a_place_until_all_have_rolled():
    assert calls.places(FOURTH, 5, [calls.Runner(rolled(2, 3)), calls.Runner([])]) == [None, None]


def test_a_typed_number_takes_the_calls_label_and_terms():
    called = Field((Part("Climb"),), Terms("hard", bonus=1))
    own = calls.as_called(called, Field((Part("", 40),), Terms(modifier=10)))
    assert own == Field((Part("Climb", 40),), Terms(modifier=10, bonus=1))


@pytest.mark.parametrize(
    ("rules", "left", "had", "level", "care", "wanted"),
    [
        (FOURTH, 2, {}, 2, "Wounds", (7, {})),
        (FOURTH, 9, {}, 2, "Wounds", (10, {})),
        (FOURTH, 5, {}, -2, "Wounds", (5, {})),
        (FOURTH, 2, {}, -5, "Wounds", (0, {"Prone": 1})),
        (FOURTH, 0, {"Poisoned": 1}, 2, "Wounds", (0, {"Poisoned": 1})),
        (FOURTH, 1, {"Poisoned": 1}, 0, "Wounds", (4, {"Poisoned": 1})),
        (FOURTH, 2, {"Bleeding": 6}, 1, "Bleeding", (2, {"Bleeding": 4})),
        (FOURTH, 2, {"Bleeding": 2}, 1, "Bleeding", (2, {"Fatigued": 1})),
        (FOURTH, 2, {"Bleeding": 6}, 1, "Wounds", (6, {"Bleeding": 6})),
        (FIFTH, 2, {"Bleeding": 6}, 1, "Bleeding", (2, {"Bleeding": 2})),
        (FIFTH, 7, {"Bleeding": 6}, 1, "Wounds", (10, {"Bleeding": 3})),
        (FIFTH, 2, {"Poisoned": 3}, 2, "Poisoned", (2, {"Poisoned": 1})),
    ],
)
def test_a_healer_with_a_bonus_of_three(rules, left, had, level, care, wanted):
    patient = Health(Pool(left, 10), tuple(Condition(*one) for one in had.items()))
    after = following(rules, patient, healing.treated(rules, patient, rolled(level)[0], 3, care))
    assert (after.left, held(after)) == wanted
