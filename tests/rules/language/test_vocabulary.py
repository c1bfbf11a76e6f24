"""Typing in Polish, German and French."""

import pytest

from rules.characters import counters
from rules.characters.ability_rules import EVERY
from rules.characters.advanced_skills import ADVANCED_SKILLS
from rules.characters.sheet import CHARACTERISTICS, LOCATIONS, SIZES, Condition, Pool, Sheet, Skill
from rules.characters.sheet_changes import picked, updated
from rules.characters.skills import BASIC_SKILLS, find, look_up
from rules.combat.circumstances import CIRCUMSTANCES
from rules.combat.qualities import LEFT_TO_THE_GM, QUALITIES, read_qualities
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS, REACHES, Weapon
from rules.combat.weapon_groups import group_of
from rules.health.conditions import NAMES
from rules.language.names import fold
from rules.language.refusal import Refusal
from rules.language.vocabulary import TRANSLATED, de, fr, language_of, meanings, pl, shown, terms
from rules.language.vocabulary.sheets import understood
from rules.language.vocabulary.skills import SkillName
from rules.magic.notation import take_words
from rules.notation.calls import take_threat
from rules.notation.conditions import read_changes
from rules.notation.field import ATTACK, TEST, Field, read_field, write_field
from rules.notation.parts import Part
from rules.rolls.terms import LADDER, Terms
from rules.variants.presets import PRESETS

FOURTH, FIFTH = PRESETS["wfrp4e"], PRESETS["wfrp5e"]
SHEET = Sheet(
    dict(zip(CHARACTERISTICS, range(31, 41), strict=True)),
    (Skill("Dodge", 45), Skill("Melee (Basic)", 52), Skill("Endurance", 48)),
)


def spoken(codes):
    return (*codes.split(), "en")


def field(codes, text, use=TEST, rules=FOURTH, **more):
    return read_field(rules, text, use, languages=spoken(codes), **more)


def value(codes, text, sheet=SHEET):
    return look_up(sheet, field(codes, text, sheet=sheet).parts[0].label).value


def saved(**skills):
    return understood(Sheet(skills=tuple(Skill(*pair) for pair in skills.items())))


def test_each_language_has_the_same_terms():
    every = [{kind: list(names) for kind, names in one.TERMS.items()} for one in (pl, de, fr)]
    assert every[0] == every[1] == every[2]


@pytest.mark.parametrize(
    ("kinds", "names"),
    [
        ("skill", (*BASIC_SKILLS, *ADVANCED_SKILLS)),
        ("abbreviation characteristic", (*CHARACTERISTICS, *CHARACTERISTICS.values())),
        ("difficulty", [name.title() for name in LADDER]),
        ("condition", NAMES),
        ("quality", (*QUALITIES, *LEFT_TO_THE_GM)),
        ("talent trait", [known.name for known in EVERY]),
        ("location", LOCATIONS),
        ("size", SIZES),
        ("reach", REACHES),
        ("counter", counters.COUNTERS),
    ],
)
def test_all_that_the_rules_know_has_a_term(kinds, names):
    assert set(names) <= shown("pl", *kinds.split()).keys()


def test_weapon_groups_and_circumstances_are_the_rules_own():
    assert set(shown("pl", "weapon group")) == {*MELEE_GROUPS, *RANGED_GROUPS}
    assert set(shown("pl", "circumstance")) <= set(CIRCUMSTANCES)


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_spelling_names_two_terms_of_a_kind(code):
    for kind in pl.TERMS:
        for name, spellings in terms(code, kind).items():
            assert {meanings(code, kind)[fold(one)] for one in spellings} == {name}


@pytest.mark.parametrize("code", TRANSLATED)
def test_whatever_is_written_for_a_reader_reads_back(code):
    names = (*BASIC_SKILLS, *ADVANCED_SKILLS, *CHARACTERISTICS.values(), "Ranged (Bow)")
    fields = [Field((Part(name, 45),), Terms("hard")) for name in names]
    fields += [Field((Part("", 45),), Terms(name, 10, 2, True, 3, -1)) for name in LADDER]
    fields += [Field((Part("", 45),), repeats=2, dice=(7, 8), secret=True)]
    for one in fields:
        assert field(code, write_field(one, spoken(code))) == one
    for word in CIRCUMSTANCES:
        one = Field((), Terms(circumstances=(word,), damage=2))
        assert field(code, write_field(one, spoken(code)), ATTACK) == one


@pytest.mark.parametrize(
    ("codes", "text", "english"),
    [
        ("pl", "Unik 45 bardzo trudny przewaga 2 PS+1", "Dodge 45 very hard adv 2 sl+1"),
        ("pl", "UNIK latwa", "Dodge easy"),
        ("pl", "45 trudnego -2PS tajny wyrzucono 33", "45 hard sl-2 secret rolled 33"),
        ("pl", "Przeciętny (+20) Percepcja 45", "average Perception 45"),
        ("pl", "bron biala podstawowa", "Melee (Basic)"),
        ("pl", "Melee (Drzewcowa) 45", "Melee (Polearm) 45"),
        ("pl", "Broń Zasięgowa (Łuk)/Siła/Siła Woli", "Ranged (Bow)/Strength/Willpower"),
        ("pl", "Sztuka/Sztuka Przetrwania/Charyzma", "Art/Outdoor Survival/Charm"),
        ("pl", "Wiedza (Trudny Teren) 45", "Lore (Trudny Teren) 45"),
        ("pl", "Sekretne Znaki 45 # trudny", "Secret Signs 45 # trudny"),
        ("pl", "SW/US/Zw/Hazard", "Willpower/Ballistic Skill/Agility/Gamble"),
        ("pl", "BS 45 hard", "BS 45 hard"),
        ("pl", "Skok na dach 45", "Skok na dach 45"),
        ("de", "herausfordernden Ausweichen 45 EG+1", "challenging Dodge 45 sl+1"),
        ("de", "Ueberleben sehr schweren sl+1", "Outdoor Survival very hard sl+1"),
        ("de", "Fernkampf (Schiesspulver) leicht", "Ranged (Blackpowder) easy"),
        ("de", "GW/GS/Charisma/BF/IN", "Agility/Dexterity/Fellowship/Ballistic Skill/Intelligence"),
        ("de", "Glücksspiel 45 Vorteil", "Gamble 45 adv"),
        ("fr", "Esquive 45 difficile DR+1", "Dodge 45 hard sl+1"),
        ("fr", "45 complexe", "45 difficult"),
        ("fr", "45 Difficile (−30)", "45 very hard"),
        ("fr", "45 Très difficile (-30)", "45 very hard"),
        ("fr", "resistance/Résistance à l’alcool", "Endurance/Consume Alcohol"),
        ("fr", "Force/Force Mentale/E", "Strength/Willpower/Toughness"),
        ("fr", "Soins/Soins aux animaux", "Heal/Animal Care"),
        ("fr", "Corps à corps (Armes d'hast) 45", "Melee (Polearm) 45"),
        ("fr", "Chance 45", "Chance 45"),
        ("pl de", "Unik 45 schwer", "Dodge 45 hard"),
        ("de", "Ausweichen mit Vorteil", "Dodge adv"),
        ("fr", "Esquive avec avantage", "Dodge adv"),
        ("pl", "Unik z przewagą", "Dodge adv"),
        ("de", "einfacher (+40) Wurf auf Ausweichen", "Dodge easy"),
        ("de", "Wahrnehmungsprobe", "Perception"),
        ("de", "Klettern-Wurf", "Climb"),
    ],
)
def test_a_field_reads_as_its_english_does(codes, text, english):
    assert field(codes, text) == field("", english)


@pytest.mark.parametrize(
    ("code", "text", "english"),
    [
        ("pl", "szarża lewa ręka obrażenia+2 2 na 1", "charge left arm damage+2 2:1"),
        ("de", "kurze Reichweite schwere Deckung schwer", "short hard cover hard"),
        ("fr", "Corps à corps 45 corps", "Melee 45 body"),
    ],
)
def test_circumstances(code, text, english):
    assert field(code, text, ATTACK) == field("", english, ATTACK)


def test_the_fifth_editions_words():
    assert field("de", "45 Glück Nachteil", rules=FIFTH) == field("", "45 fortune dis", rules=FIFTH)


@pytest.mark.parametrize("label", ["Hazard", "us", "Force", "Resistance", "Dur", "Unik", "k"])
def test_at_an_english_table_a_label_is_only_a_label(label):
    assert field("", f"{label} 45") == Field((Part(label, 45),))
    assert find(SHEET, label) is None


def test_weapons_are_known_by_names_that_cannot_be_english():
    groups = [group_of(name, ()) for name in ("Stara Halabarda", "Armbrust", "Arc Blade", "Baton")]
    assert groups == [("Polearm", False), ("Crossbow", True), None, None]
    lancer = Sheet(weapons=(Weapon("Pennant", 5, group="Lancer", qualities=("Radius 2",)),))
    assert understood(lancer) == lancer


def test_a_name_keeps_its_words():
    read = field("de", "Hans Schwer Klettern leicht", names="hansschwer".__eq__)
    assert (read.character, read.terms.difficulty) == ("Hans Schwer", "easy")


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        (
            "fr",
            "Endurance",
            ["`Résistance` for what it means in English", "`E` for what it means in Français"],
        ),
        ("de", "45 SL", ["`sl+1` for what it means in English", "`geheim`"]),
        ("de", "Ausweichen erschwert 10", ["Type `-10`"]),
        ("de", "Ausweichen erschwert um 30", ["`erschwert um 30`", "Type `-30`"]),
        ("fr", "Esquive moins 30", ["`moins` is not read as a sign"]),
        ("pl", "Unik kara 30", ["`kara` is not read as a sign"]),
        ("pl", "Opanowanie strach 15", ["would roll against 15"]),
        ("de", "Ausweichen schwre 45", ["`schwer`"]),
        ("de", "Ausweichen Vortiel 45", ["`Vorteil`"]),
        ("de", "gehiem 45", ["`geheim`"]),
        ("pl", "Unik trudyn 45", ["`trudny`"]),
        ("fr", "Esquive esay 45", ["`easy`"]),
        ("pl", "k100", ["is dice"]),
        ("de", "W100", ["is dice"]),
        ("pl", "45 Trudny (+20)", ["disagrees"]),
    ],
)
def test_refusals(code, text, words):
    with pytest.raises(Refusal) as refusal:
        field(code, text)
    assert all(word in str(refusal.value) for word in words)


def test_beginnings():
    assert (value("pl", "opan"), value("pl", "broń biała"), value("de", "ausw")) == (39, 52, 45)
    assert value("pl", "dod") == 45
    with pytest.raises(Refusal, match=r"`Ausweichen`.*`Ausdauer`"):
        value("de", "aus")


def test_abbreviations_are_never_guessed():
    assert (value("pl", "SW"), value("pl", "WS")) == (39, 31)
    with pytest.raises(Refusal):
        value("pl", "Wz")


def test_skills_saved_by_their_translated_names():
    sheet = saved(**{"WW": 43, "Wt": 41, "Żyw": 14, "Unik": 45, "Hazard": 30, "Wiedza (Prawo)": 33})
    assert (sheet.characteristics, sheet.wounds) == ({"WS": 43, "T": 41}, Pool(14, 14))
    typed = [("", "ww"), ("", "melee"), ("", "unik"), ("de", "Ausweichen"), ("", "gamble")]
    assert [value(*one, sheet) for one in typed] == [43, 43, 45, 45, 30]
    assert value("de", "Wissen (Prawo)", sheet) == 33
    assert understood(sheet) == sheet
    changed = updated(sheet, Sheet({"WS": 50}, (Skill("Dodge", 55),)))
    assert [value("", one, changed) for one in ("ww", "unik", "dodge")] == [50, 55, 55]


def test_a_saved_french_sheet():
    sheet = saved(CC=43, F=35, Endurance=41, Résistance=48, Esquive=45)
    assert [value("", one, sheet) for one in ("F", "toughness", "resistance")] == [35, 41, 48]
    assert look_up(sheet, "Endurance").value == value("fr", "Résistance", sheet) == 48


@pytest.mark.parametrize(
    "skills",
    [{"Hazard": 30, "Force": 40, "US": 9}, {"Dodge": 45, "Unik": 40}, {"Cool": 9, "Wt": 80}],
)
def test_what_is_saved_in_english_keeps_its_meaning(skills):
    assert saved(**skills) == Sheet(skills=tuple(Skill(*pair) for pair in skills.items()))


def test_a_skill_is_removed_by_any_of_its_names():
    assert picked(SHEET, "Unik, Nahkampf (Standard)").skills == SHEET.skills[:2]


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("dodge", "Unik"),
        ("Lore (Law)", "Wiedza (Law)"),
        ("Melee (Basic)", "Broń Biała (Podstawowa)"),
        ("WS", "WW"),
        ("Juggling", "Juggling"),
    ],
)
def test_a_label_in_polish(label, said):
    assert SkillName(label).say(language_of("pl")) == said


@pytest.mark.parametrize(
    ("code", "text", "condition"),
    [
        ("pl", "krwawienie 2", Condition("Bleeding", 2)),
        ("pl", "Ogluszenie", Condition("Deafened")),
        ("pl", "brak", Condition("none")),
        ("pl", "Dar (WW +10) 6 rund", Condition("Dar", 1, "ws +10", 6)),
        ("de", "Segen (Ausweichen EG+1) 2 Runden", Condition("Segen", 1, "dodge sl+1", 2)),
        ("fr", "a terre", Condition("Prone")),
        ("fr", "aveuglée", Condition("Blinded")),
        ("", "Panika", Condition("Panika")),
    ],
)
def test_conditions(code, text, condition):
    assert read_changes(text, [SHEET], spoken(code))[0].to == condition


@pytest.mark.parametrize(
    ("code", "text", "qualities"),
    [
        (
            "pl",
            "Parująca, Łamacz Mieczy i Przeładowanie 2",
            ("Defensive", "Trap Blade", "Reload 2"),
        ),
        ("de", "Fesselnd, Leicht, Pistole", ("Entangle", "Lightweight", "Pistol")),
        (
            "fr",
            "Précise, Pointue, Taille, Recharge (1)",
            ("Accurate", "Precise", "Hack", "Reload 1"),
        ),
        ("", "Precise", ("Precise",)),
    ],
)
def test_qualities(code, text, qualities):
    assert read_qualities(text, spoken(code)) == qualities


def test_precise_without_its_accent_could_be_either():
    with pytest.raises(Refusal, match=r"`Précise`.*Français.*`Pointue`.*English"):
        read_qualities("precise", spoken("fr"))


def test_counters_spells_and_threats():
    changes = counters.read_changes("PD +100, zepsucie +k10", [], spoken("pl"))
    assert changes == {"XP": "+100", "Corruption": "+k10"}
    assert counters.rolled("+2W10", lambda sides: 3)[0] == "+6"
    said = take_words("Blitz ZW 4 Schaden 3 mit Zutat", spoken("de"))
    assert (said.numbers, said.flags, said.rest) == (
        {"cn": 4, "damage": 3},
        {"ingredient"},
        ["Blitz "],
    )
    assert take_threat("groza 2", spoken("pl"))[0] == take_threat("terror 2")[0]
