"""What talents and traits give a roll. Each figure is worked by hand from the rule."""

import pytest

from bot.sheets import read_stats
from rules.characters.ability_file import ROWS
from rules.characters.ability_rules import EVERY
from rules.characters.sheet import Sheet
from rules.characters.skills import is_skill
from rules.characters.stated import skills_in
from rules.language.refusal import Refusal
from rules.notation.field import read_field, write_field
from rules.rolls.check import judge_combined
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.variants.presets import PRESETS


def rolled(stats, typed, die, preset="wfrp4e", languages=("en",)):
    rules, sheet = PRESETS[preset], read_stats(stats, ("en",)).sheet
    field = read_field(rules, typed, sheet=sheet, languages=languages)
    (result,) = judge_combined(rules, request(rules, Side(sheet), field).checks(), die)
    return result.roll, result.success, result.level


@pytest.mark.parametrize(
    ("stats", "typed", "die", "wanted"),
    [
        ("Haggle 58, Talents: Dealmaker 2", "haggle", 34, (34, True, 4)),
        ("Haggle 52, Talents: Dealmaker 2", "haggle", 56, (56, False, 0)),
        ("Haggle 58, Talents: Dealmaker 2", "charm 58", 34, (34, True, 2)),
        # The floor of 01-05 comes after the bonus.
        ("Climb 9, Talents: Scale Sheer Surface", "climb", 3, (3, True, 1)),
        ("Stealth (Urban) 44, Talents: Alley Cat 2", "stealth", 61, (16, True, 5)),
        ("Stealth (Urban) 44, Talents: Alley Cat 2", "stealth", 41, (41, True, 2)),
        ("Stealth (Rural) 44, Talents: Alley Cat 2", "stealth", 61, (61, False, -2)),
        ("Research 34, Talents: Bookish", "research", 96, (96, False, -6)),
        ("Cool 34, Traits: Cold Blooded", "cool", 85, (58, False, -2)),
        ("Heal 55, Talents: Field Dressing", "heal field dressing", 71, (17, True, 1)),
        ("Heal 55, Talents: Field Dressing", "heal field dressing", 21, (21, True, 4)),
        ("Charm 45, Talents: Argumentative", "charm", 28, (28, True, 2)),
        ("Charm 45, Talents: Argumentative", "charm argumentative", 28, (28, True, 9)),
        ("Charm 45, Talents: Argumentative", "argumentative charm", 30, (30, True, 11)),
        ("Charm 45, Talents: Argumentative", "charm argumentative", 11, (11, True, 4)),
        ("Intimidate 41, Talents: Menacing 2", "intimidate", 36, (36, True, 5)),
        ("Intimidate 41, Talents: Menacing 2", "intimidate", 74, (74, False, -1)),
        ("Trade (Smith) 50, Talents: Craftsman (Smith)", "trade", 30, (30, True, 3)),
        ("Trade (Cook) 50, Talents: Craftsman (Smith)", "trade", 30, (30, True, 2)),
        ("Ag 42, Stealth 50, Traits: Stealthy", "stealth", 71, (71, False, 2)),
        ("Language (Magick) 50, Talents: Linguistics", "language", 30, (30, True, 2)),
        (
            "Charm 50, Talents: Etiquette (Nobles), Etiquette (Guilders) 2",
            "charm etiquette",
            30,
            (30, True, 4),
        ),
        ("Perception 50, Talents: Acute Sense (perception sl+2)", "perception", 30, (30, True, 2)),
        ("Perception 50, Talents: Keen Nose (perception sl+1)", "perception", 30, (30, True, 3)),
        (
            "I 50, Talents: Keen Nose (perception sl+1 when smelling)",
            "perception",
            30,
            (30, True, 2),
        ),
        (
            "I 50, Talents: Keen Nose (perception sl+1 when smelling)",
            "perception keen nose",
            30,
            (30, True, 3),
        ),
    ],
)
def test_the_fourth_edition(stats, typed, die, wanted):
    assert rolled(stats, typed, die) == wanted


@pytest.mark.parametrize(
    ("stats", "typed", "die", "wanted"),
    [
        ("Stealth (Urban) 44, Talents: Alley Cat 2", "stealth", 31, (13, True, 3)),
        ("Charm Animal 50, Talents: Animal Affinity", "charm animal", 31, (31, True, 2)),
        ("Evaluate 50, Talents: Numismatics", "evaluate", 47, (47, True, 7)),
        ("Charm 50, Talents: Panhandle", "charm panhandle", 72, (27, True, 3)),
    ],
)
def test_the_fifth_edition(stats, typed, die, wanted):
    assert rolled(stats, typed, die, "wfrp5e") == wanted


def test_the_house_rules_count_it_as_a_success_more():
    assert rolled("Haggle 58, Talents: Dealmaker 2", "haggle", 34, "lawhammer") == (34, True, 5)


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("pl", "percepcja wyczulony zmysł"),
        ("de", "Wahrnehmung Scharfer Sinn"),
        ("fr", "Perception sens aiguisé"),
    ],
)
def test_an_offer_is_typed_in_any_language(code, typed):
    stats = "Perception 50, Talents: Acute Sense (Sight) 2"
    assert rolled(stats, typed, 30, languages=(code, "en")) == (30, True, 4)


def test_a_field_with_a_talent_is_written_as_it_is_read():
    rules, sheet = PRESETS["wfrp4e"], read_stats("I 50, Talents: Flee!", ("en",)).sheet
    field = read_field(rules, "athletics 40 flee! hard", sheet=sheet)
    assert field.talents == ("Flee!",)
    assert read_field(rules, write_field(field), sheet=sheet) == field


def test_a_talent_that_has_no_part_in_a_test_is_refused():
    with pytest.raises(Refusal, match="`Acute Sense` adds nothing"):
        rolled("Climb 50, Talents: Acute Sense", "climb acute sense", 30)


def test_every_skill_in_the_file_is_one_of_the_games():
    for known in EVERY:
        effects = [rule.effect for own in known.editions.values() for rule in own.rules]
        tags = [effect._replace(on=tag) for effect in effects for tag in effect.on.split()]
        for name in skills_in(tuple(tags)):
            prefixes = (name[:length] for length in range(1, len(name) + 1))
            assert any(is_skill(prefix, Sheet()) for prefix in prefixes), (known.name, name)


def test_every_offer_says_when_it_is_due():
    assert all(row["when"] for row in ROWS if "may " in row["fourth"])
