"""Stat blocks and Foundry files in Polish, German and French. The creature is made up."""

import unicodedata

import pytest
from msgspec.structs import replace

from bot.sheets import read_stats
from rules.characters.sheet import Ability, Pool, Sheet, Skill, Spell
from rules.characters.skills import weapon_skill
from rules.language.refusal import Refusal
from rules.magic.spells import lores_of
from tests.sheets.samples import actor, item, read

ROW = "4 45 38 41 40 33 35 30 28 36 29 15"
ENGLISH = f"""Toll Keeper
M WS BS S T I Ag Dex Int WP Fel W
{ROW}
Skills: Dodge 45, Melee (Basic, Polearm) 55, Ranged (Bow) 48, Endurance 50, Gamble 33
Talents: Strike Mighty Blow 2, Luck, Robust, Hardy, Strike to Stun
Traits: Armour 2, Weapon (Spear, Accurate) +7, Ranged (Bow) +8 (50), Size (Small), Fear 2
"""
BLOCKS = {
    "pl": f"""Mytnik
Sz WW US S Wt I Zw Zr Int SW Ogd Żyw
{ROW}
Umiejętności: Unik 45, Broń
Biała (Podstawowa, Drzewcowa) 55, Broń Zasięgowa (Łuk) 48, Odporność 50, Hazard 33
Talenty: Silny Cios 2, Szczęście, Krzepki, Twardziel, Ogłuszenie
Cechy: Pancerz 2, Broń (Włócznia, Celna) +7, Strzelanie (Łuk) +8 (50), Rozmiar (Mały), Strach 2
""",
    "de": f"""Zöllner
B KG BF ST WI I GW GS IN WK CH LeP
{ROW}
Fähigkeiten: Ausweichen 45, Nahkampf (Standard, Stangenwaffe) 55, Fernkampf (Bogen) 48,
Ausdauer 50, Glücksspiel 33
Talente: Mächtiger Schlag 2, Glück, Hart im Nehmen, Robustheit, Betäubender Schlag
Merkmale: Rüstung 2, Waffe (Speer, Akkurat) +7, Fernkampfwert (Bogen) +8 (50), Größe (Zierlich),
Angst 2
""",
    "fr": f"""Péager
M CC CT F E I Ag Dex Int FM Soc B
{ROW}
Compétences : Esquive 45, Corps à corps (Base, Armes d’hast) 55, Projectiles (Arc) 48,
Résistance 50, Pari 33
Talents\u00a0: Coup puissant 2, Chanceux, Robuste, Dur à cuire, Frappe assommante
Traits : Armure 2, Arme (Épieu, Précise) +7, À distance (Arc) +8 (50), Taille (Petite), Peur 2
""",
}
SAVED = {
    "as it is": str,
    "on one line": lambda text: " ".join(text.split()),
    "in capitals": str.upper,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "without accents": lambda text: (
        unicodedata.normalize(
            "NFKD", text.translate(str.maketrans({"ł": "l", "Ł": "L", "ß": "ss"}))
        )
        .encode("ascii", "ignore")
        .decode()
    ),
    "with trailing spaces": lambda text: text.replace("\n", "  \n"),
    "with tabs and CRLF": lambda text: text.replace(" ", "\t").replace("\n", "\r\n"),
}


def figures(sheet):
    """Without the names, which stay as they were written."""
    skills = tuple(replace(one, name=one.alias or one.name, alias="") for one in sheet.skills)
    return replace(sheet, skills=skills, weapons=tuple(replace(w, name="") for w in sheet.weapons))


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("code", BLOCKS)
def test_a_block_reads_as_its_english_does_at_any_table(code, how):
    reading = read_stats(SAVED[how](BLOCKS[code]))
    assert figures(reading.sheet) == figures(read_stats(ENGLISH).sheet)
    assert (reading.unread, reading.unknown_skills) == ((), {})


def test_names_stay_as_written():
    reading = read_stats(BLOCKS["pl"] + "Opcjonalne: Pancerz 3, Ugryzienie +5")
    assert [one.name for one in reading.sheet.weapons] == ["Włócznia", "Łuk"]
    assert [one.name for one in reading.sheet.skills][1:4] == [
        "Broń Biała (Podstawowa)",
        "Broń Biała (Drzewcowa)",
        "Broń Zasięgowa (Łuk)",
    ]
    assert reading.unread == ("Opcjonalne: Pancerz 3, Ugryzienie +5",)


@pytest.mark.parametrize(
    ("spoken", "text", "english"),
    [
        ("", "WW 43, Wt 41, Żyw 14", "WS 43, T 41, W 14"),
        (
            "",
            "WW 43, Szczęście 2, PP głowa 2, Broń BS+4",
            "WS 43, Fortune 2, AP head 2, Weapon SB+4",
        ),
        ("pl", "WS 43, BS 30, Unik 45, Pancerz 1", "WS 43, BS 30, Dodge 45, AP 1"),
        ("", "WW US\n40 30", "WS 40, BS 30"),
        ("pl", "Hazard 40", "Gamble 40"),
        ("pl", "Cechy: WW 43, S 30", "WS 43, S 30"),
        ("pl", "Krwawienie 2, Tarcza 2", "Bleeding 2, Shield 2"),
        ("pl", "Zaklęcia: Grot (PZ 4, obrażenia 3)", "Spells: Grot (CN 4, damage 3)"),
        ("pl", "Talenty: Ulicznik (skradanie PS+1)", "Talents: Ulicznik (stealth sl+1)"),
        ("", "KG 43, BF 35, Charisma 30, RP Arme 1", "WS 43, BS 35, Fel 30, AP arms 1"),
        ("de fr", "BF 35", "BS 35"),
        ("de", "Größe (Klein), Zähigkeit 2", "Size (Little), Resilience 2"),
        ("", "CC 43, Endurance 41, Résistance 50, B 12", "WS 43, T 41, Endurance 50, W 12"),
        ("fr", "WS 43, Endurance 41", "WS 43, Endurance 41"),
        ("fr", "Traits : Dur à cuire, Taille (Très petite)", "Traits: Die Hard, Size (Little)"),
        ("fr", "Talents : Résistance (Maladie) 2", "Talents: Résistance (Maladie) 2"),
        ("fr", ENGLISH, ENGLISH),
    ],
)
def test_a_list(spoken, text, english):
    reading = read_stats(text, (*spoken.split(), "en"))
    assert (figures(reading.sheet), reading.unread) == (figures(read_stats(english).sheet), ())


@pytest.mark.parametrize(
    ("code", "text", "meanings"),
    [
        ("fr", "Endurance 41", "`E`.*Français.*`Résistance`.*English"),
        ("fr", "Dodge 45, Calme 40, Endurance 41", "`E`.*Français.*`Résistance`.*English"),
        ("pl", "BS 4", "`SB`.*Polski.*`US`.*English"),
    ],
)
def test_a_name_of_two_meanings_is_refused(code, text, meanings):
    with pytest.raises(Refusal, match=meanings):
        read_stats(text, (code, "en"))


def test_at_an_english_table_english_words_stay_english():
    skills = (Skill("Hazard", 40), Skill("Force", 30), Skill("Charisma", 35))
    sheet = read_stats("Hazard 40, Force 30, Charisma 35, W 9").sheet
    assert sheet == Sheet(skills=skills, wounds=Pool(9, 9))
    sheet = read_stats("Experience 100, Endurance 40, SW 30").sheet
    assert (sheet.characteristics, sheet.skills) == ({}, (Skill("Endurance", 40), Skill("SW", 30)))


@pytest.mark.parametrize("babele", [False, True])
def test_a_translated_foundry_actor(babele):
    def named(kind, name, english, **fields):
        flags = {"flags": {"babele": {"originalName": english}}} if babele else None
        return item(kind, name, extra=flags, **fields)

    sheet = read(
        actor(
            named(
                "skill",
                "Broń Biała (Podstawowa)",
                "Melee (Basic)",
                characteristic="ws",
                advances=10,
            ),
            named("skill", "Hazard", "Gamble", characteristic="int"),
            named("talent", "Silny Cios", "Strike Mighty Blow", advances=2),
            named("trait", "Rozmiar", "Size", specification="Duży"),
            named("weapon", "Miecz", "Sword", damage="SB+4", weaponGroup="basic"),
        )
    ).sheet
    assert weapon_skill(sheet, sheet.weapons[0]).value == 43
    assert [one.alias for one in sheet.skills] == ["Melee (Basic)", "Gamble"]
    assert (sheet.talents, sheet.size) == ((Ability("Strike Mighty Blow", 2),), "Large")


def test_an_old_french_actors_qualities():
    bow = item("weapon", "Arc", damage="SB+3", weaponGroup="Arc", qualities="Précise, Taille")
    (weapon,) = read(actor(item("skill", "Esquive", characteristic="ag"), bow)).sheet.weapons
    assert (weapon.group, weapon.ranged, weapon.qualities) == ("Bow", True, ("Accurate", "Hack"))


@pytest.mark.parametrize(
    ("code", "text", "weapons"),
    [
        ("en", "Cechy: 4x Macki +6, Ogon +8", ["Macki +6", "Ogon +8"]),
        ("en", "Cechy Stworzenia: Broń +7 Opcjonalnie: Rogi +6 Ekwipunek: lina", ["Broń +7"]),
        ("pl", "Broń: Miecz (BS+4), Topór BS+3", ["Miecz SB+4", "Topór SB+3"]),
        ("en", "Merkmale: Fernkampf +7, Odem +9 (Feuer)", ["Fernkampf +7", "Odem (Feuer) +9"]),
        ("de", "Waffen: Dolch +5, Messer STB+1", ["Dolch +5", "Messer SB+1"]),
        ("fr", "Traits : Bond Traits d'attaque : Arme (Pince) +6", ["Pince +6"]),
        ("fr", "Arc +7 (50)", ["Arc +7"]),
    ],
)
def test_attacks_are_weapons(code, text, weapons):
    sheet = read_stats(text, (code, "en")).sheet
    assert [f"{weapon.name} {weapon.rating}" for weapon in sheet.weapons] == weapons


def test_an_unknown_heading_is_no_trait():
    reading = read_stats("Cechy: Broń +7\nWarianty: Rogi +6, Pancerz 2")
    assert (reading.sheet.traits, reading.unread) == ((), ("Warianty: Rogi +6, Pancerz 2",))


@pytest.mark.parametrize(
    ("text", "fortune"),
    [
        ("Cechy: Broń +7, Szczęście 2", True),
        ("Talenty: Krzepki, Szczęście 2", True),
        ("Talenty: Krzepki, Szczęście 2, Żyw 12", True),
        ("Talenty: Krzepki\nSzczęście 2\nCechy: Broń +7", True),
        ("Talente: Kampfreflexe, Glück 2", True),
        ("Talenty: Szczęście 2", False),
        ("Talenty: Krzepki, Szczęście (2)", False),
        ("Talenty: Krzepki, Szczęście 2, Twardziel 2", False),
        ("Talenty: Krzepki, Szczęście 2\nCechy: Broń +7", False),
    ],
)
def test_luck_is_within_the_talents_and_fortune_after_them(text, fortune):
    sheet = read_stats(text).sheet
    assert (sheet.fortune == Pool(2, 2), Ability("Luck", 2) in sheet.talents) == (
        fortune,
        not fortune,
    )


def test_an_abbreviation_of_two_meanings_is_asked_about():
    with pytest.raises(Refusal, match="`Pancerz 2` or `Przeznaczenie 2`"):
        read_stats("WW 40, Unik 45, PP 2")
    assert read_stats("Przeznaczenie 3, Unik 45, PP 2").sheet.armour["body"] == 2


@pytest.mark.parametrize("text", ["KG 40, W 33, LP 12", "WW 40, W 33, Żyw 12"])
def test_w_beside_another_word_for_wounds_is_toughness(text):
    sheet = read_stats(text).sheet
    assert (sheet.characteristics, sheet.wounds) == ({"WS": 40, "T": 33}, Pool(12, 12))


@pytest.mark.parametrize(
    ("text", "lore"),
    [
        ("Talents : Magie des Arcanes (Métal)", "metal"),
        ("Talente: Äthergespür, Arkane Magie (Bestien)", "beasts"),
        ("Cechy: Rzucanie Czarów (Tradycja Ognia)", "fire"),
        ("Focalisation (Bête) 50, Esquive 30", "beasts"),
    ],
)
def test_a_casters_lore(text, lore):
    assert lores_of(read_stats(text).sheet, Spell("Bolt")) == {lore}
