import pytest

from rules.characters.sheet import Sheet, Skill
from rules.characters.skills import characteristic_behind, look_up, weapon_skill
from rules.combat.weapon import Weapon
from rules.language.names import matching
from rules.language.refusal import Refusal

SHEET = Sheet(
    {"WS": 31, "BS": 32, "S": 33, "I": 34, "Ag": 35, "Fel": 36},
    (
        Skill("Melee (Basic)", 51),
        Skill("Melee (Two-Handed)", 52),
        Skill("Stealth (Rural)", 53),
        Skill("Charm Animal", 54),
        Skill("Perform (Juggling)", 55),
        Skill("Łowiectwo", 56, "I"),
        Skill("Überleben", 57, alias="Outdoor Survival"),
        Skill("Nahkampf (Stangenwaffen)", 58, "WS"),
    ),
)


@pytest.mark.parametrize(
    ("typed", "value", "fallback"),
    [
        ("melee basic", 51, ""),
        ("MELEE - BASIC", 51, ""),
        ("melee two", 52, ""),
        ("stealth", 53, ""),
        ("ste", 53, ""),
        ("charm an", 54, ""),
        ("lowiectwo", 56, ""),
        ("uberl", 57, ""),
        ("outdoor survival", 57, ""),
        ("ws", 31, ""),
        ("Strength", 33, ""),
        ("s", 33, ""),
        ("dodge", 35, "Ag"),
        ("dod", 35, "Ag"),
        ("charm", 36, "Fel"),
        ("melee polearm", 31, "WS"),
        ("stealth urban", 35, "Ag"),
        ("Ride (Griffon)", 35, "Ag"),
    ],
)
def test_forgiving_names(typed, value, fallback):
    target = look_up(SHEET, typed)
    assert (target.value, target.fallback) == (value, fallback)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("melee", "could be"),
        ("per", "could be"),
        ("heal", "No skill `heal`"),
        ("ranged bow", "No skill"),
        ("dogde", "Did you mean `Dodge`"),
        ("stealth hardd", "No skill"),
        ("cool", "Willpower"),
        ("int", "Intelligence"),
    ],
)
def test_a_skill_is_never_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        look_up(SHEET, typed)


@pytest.mark.parametrize(
    ("weapon", "value"),
    [
        (Weapon("Sword", 4), 51),
        (Weapon("Maul", 6, group="Two-Handed"), 52),
        (Weapon("Rapier", 4, group="Fencing"), 31),
        (Weapon("Bow", 3, group="Bow", ranged=True), 32),
        (Weapon("Spieß", 4, group="Stangenwaffen"), 58),
        (Weapon("Club", 4, skill="Perform (Juggling)"), 55),
    ],
)
def test_a_weapon_picks_its_skill(weapon, value):
    assert weapon_skill(SHEET, weapon).value == value


def test_only_a_skill_that_has_a_value_is_offered():
    with pytest.raises(Refusal, match=r"No skill `cooll` is saved\.$"):
        look_up(SHEET, "cooll")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("otto", ["Brother Otto"]),
        ("von Tal", ["Ida von Tal"]),
        ("Grau", ["Anna Weiß-Grau"]),
        ("Hans", ["Hans"]),
        ("Ida", ["Ida von Tal"]),
        ("Goblin", ["Goblin 2"]),
        ("Bert", ["Old Bert", "Young Bert"]),
        *((typed, []) for typed in ("Ott", "2", "Cora", "")),
    ],
)
def test_a_name_matches_whole_then_by_its_beginning_then_by_a_word(typed, found):
    names = ["Brother Otto", "Hans", "Hansel", "Big Hans", "Ida von Tal", "Aunt Ida", "Goblin 2"]
    names += ["Night Goblin", "Old Bert", "Young Bert", "Rolf (Cora)", "Anna Weiß-Grau"]
    assert matching(typed, names, str) == found


def test_the_characteristic_behind_a_label():
    labels = ["Climb", "Stealth (Rural)", "Łowiectwo", "Strength", "Heal", ""]
    assert [characteristic_behind(SHEET, label) for label in labels] == [33, 35, 34, 33, None, None]
