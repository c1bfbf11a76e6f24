"""What a table's row states. The rows are invented, in the shapes that real ones have."""

import pytest

from rules.notation.tables.effects import read_effects
from rules.notation.tables.words import plain


def read(row):
    effects = {effect.on_a_failure: effect.amounts for effect in read_effects(plain(row))}
    return effects.get(False, {}), effects.get(True, {})


@pytest.mark.parametrize(
    ("row", "certain"),
    [
        ("Dust: gain a Blinded Condition. · Wounds: 1", {"Wounds": "1", "Blinded": "1"}),
        (
            "Gain 4 @Condition[Blinded], and [[/r 1d10]] @Condition[Deafened].",
            {"Blinded": "4", "Deafened": "1d10"},
        ),
        ("Gash, 2 Wounds, Bleeding 2, Prone", {"Wounds": "2", "Bleeding": "2", "Prone": "1"}),
        ("You are knocked Prone and lose 1d10 Wounds.", {"Wounds": "1d10", "Prone": "1"}),
        ("The end. · Wounds: Death", {"Dead": "1"}),
        ("Otrzymujesz 4 poziomy Stanu @Condition[Oślepienie].", {"Blinded": "4"}),
        (
            "Otrzymujesz Stan @Condition[Zatrucie]{Zatrucia}. · Wounds: Śmierć",
            {"Dead": "1", "Poisoned": "1"},
        ),
        (
            "Otrzymujesz [[/r 1d10]]{1k10} poziomów Stanu @Condition[Krwawienie]",
            {"Bleeding": "1d10"},
        ),
        ("LP-Verlust: 6. Du erhältst 4 Geblendet-Zustände.", {"Wounds": "6", "Blinded": "4"}),
        (
            "Du erhältst einen <em>Vergiftet</em>-Zustand und 1W10 Betäubt-Zustände",
            {"Poisoned": "1", "Stunned": "1d10"},
        ),
        ("Du erhältst den Zustand Vergiftet.", {"Poisoned": "1"}),
        ("Gagnez 4 États Aveuglé et l’Etat Empoisonné.", {"Blinded": "4", "Poisoned": "1"}),
        ("Gagnez les États suivants : 4 Aveuglé, 5 Assommé.", {"Blinded": "4", "Stunned": "5"}),
    ],
)
def test_what_a_row_gives_for_certain(row, certain):
    assert read(row) == (certain, {})


@pytest.mark.parametrize(
    "row",
    [
        "Gain a Bleeding Condition, and pass a Hard (-20) Endurance Test "
        "or gain a Stunned Condition.",
        "Gain a Bleeding Condition. Gain a Stunned Condition unless you pass an Endurance Test.",
        "Gain a Bleeding Condition. Test Endurance. If you fail, gain a Stunned Condition.",
        "Otrzymujesz Stan Krwawienie. Jeśli test się nie uda, otrzymujesz Stan Oszołomienie.",
        "Du erhältst 1 Blutend-Zustand. Bestehe Ausdauer oder erhalte 1 Betäubt-Zustand.",
        "Gagnez 1 État Hémorragique. Réussissez un Test de Résistance ou gagnez 1 État Assommé.",
    ],
)
def test_a_condition_that_follows_a_test_is_kept_apart(row):
    assert read(row) == ({"Bleeding": "1"}, {"Stunned": "1"})


@pytest.mark.parametrize(
    "row",
    [
        "Broken Nose: you suffer a Broken Bone (Minor) injury.",
        "Bleeding Hand",
        "You are at -10 until the Bleeding Condition is gone.",
        "Every time this leg is hit, gain 1 Bleeding Condition.",
        "The spring heals 3 Wounds.",
        "Take 1 Critical Wound. · Wounds: 0",
        "Lose d0 Wounds and 2d1 Wounds",
        "Rain, 2 wagons and a blind beggar",
    ],
)
def test_a_mere_mention_gives_nothing(row):
    assert read(row) == ({}, {})
