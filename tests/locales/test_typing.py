"""Typing in other languages, through the real bot. Only terms and figures are looked for."""

import pytest
from msgspec.structs import replace

from bot.locales import catalogue
from bot.records.server import Character
from rules.characters.sheet import Sheet, Skill
from tests.locales.clients import give_locales

POLISH = "WW 43, S 30, Wt 41, SW 35, Żyw 14, Unik 45, Broń Biała (Podstawowa) 53, PP 0"


@pytest.fixture
async def table(game, monkeypatch):
    """A Polish table. Anna's Discord is Polish, Bert's is German and Cora's is French."""
    await game.rules("wfrp4e", language="pl")
    give_locales(monkeypatch).update({game.anna.id: "pl", game.bert.id: "de", game.cora.id: "fr"})
    await game.anna.do("char set", "Magda", stats=POLISH)
    await game.bert.do("char set", "Otto", stats="Dodge 40, WS 38, T 30, WP 30, W 12, AP 0")
    return game


def other_defence(attack):
    said = catalogue("pl").gettext("Other")
    return next(label for label in attack.buttons if label.startswith(said))


def shows(card, *words):
    assert not card.is_refusal, card.text
    assert all(word in card.text for word in words), card.text
    return True


async def test_a_skill_answers_to_english_the_channels_language_and_the_typists(table):
    for typed in ("dodge hard", "unik trudny", "Ausweichen schwer"):
        assert shows(await table.bert.do("test", typed, dice=[12]), "Unik", "Trudny", "20")
    assert (await table.anna.do("test", "Ausweichen")).is_refusal
    assert shows(await table.anna.do("test", "Żonglerka 45", dice=[12]), "Żonglerka")


async def test_two_meanings_are_both_named(table):
    assert (await table.cora.do("test", "Endurance 45")).refuses("Wytrzymałość", "Odporność")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("45 przewga", "przewaga"), ("45 trudyn", "trudny"), ("unik przewga", "przewaga"),
     ("45 hrad", "hard")],
)  # fmt: skip
async def test_a_mistyped_word_is_offered_in_its_own_language(table, typed, meant):
    assert (await table.anna.do("test", typed)).refuses(f"`{meant}")


@pytest.mark.parametrize("distance", ["BSx3", "bs x3", "3xBS", "BS×3", "SBx3"])
async def test_strength_bonus_is_read_and_shown_in_the_tables_letters(table, distance):
    armed = await table.anna.do("char weapon", "Oszczep", damage="BS+3", range=distance)
    assert shows(armed, "Oszczep BS+3", "9 ")


async def test_a_refusal_lists_its_choices_in_the_readers_language(table):
    for option, choice in (("group", "`Drzewcowa`"), ("reach", "`Długa`")):
        card = await table.anna.do("char weapon", "Kij", damage="+4", **{option: "zzz"})
        assert card.refuses(choice)


async def test_other_commands(table):
    anna = table.anna
    assert shows(await anna.do("odds", "unik łatwy"), "85")
    assert shows(await anna.do("opposed", "WW", vs="Strażnik 35 trudny", dice=[12, 56]), "15")
    await anna.do("assist", "opanowanie łatwy")
    assert shows(table.last(), "Opanowanie")
    started = await anna.do("extended start", name="Mur", goal=5, skill="wspinaczka trudna")
    assert shows(started, "Wspinaczka trudny")
    assert shows(await table.gm.do("party", "unik łatwy", dice=[12, 13]), "Unik", "85", "80")
    assert shows(await table.gm.do("party", "strach 2"), "Strach")
    assert shows(await anna.do("cast", "Grot PZ 2", skill="52 łatwy", dice=[12]), "92")
    assert shows(await anna.do("pray", skill="Modlitwa 40 łatwy", dice=[12]), "Modlitwa", "80")
    assert shows(await anna.do("char adjust", counters="PD +100", wounds="-k10", dice=[3]), "11/14")
    assert shows(await anna.do("condition", "zmęczenie 2"), "Zmęczenie")
    assert shows(await anna.do("test", "unik", dice=[12]), "Zmęczenie", "25")


async def test_a_word_for_secret_keeps_a_roll_private(table):
    for command, typed in (("roll", "k100 tajny"), ("roll", "tajny 1#k100"), ("test", "45 ukryty")):
        card = await table.anna.do(command, typed, dice=[12])
        assert card.private and shows(card, "12")
    assert not (await table.anna.do("roll", "k100 # tajny plan", dice=[12])).private
    assert (await table.anna.do("test", "Ukryty skarb")).is_refusal


@pytest.mark.parametrize(
    ("player", "lore"),
    [
        ("anna", "tradycja ognia"),
        ("bert", "Lehre des Feuers"),
        ("bert", "lore: Feuer"),
        ("cora", "Domaine du Feu"),
    ],
)
async def test_a_lore_in_a_casting(table, player, lore):
    await table.gm.do("char set", "Imp", stats="W 9", npc=True)
    spell = f"Leben cn 0 damage 1 wpb 3 {lore}"
    await table.gm.do("fight add", "party, Imp")
    card = await getattr(table, player).do("cast", spell, skill="60", target="Imp", dice=[21])
    assert shows(card, "Leben", "Podpalenie")


async def test_a_weapon_and_an_attack(table):
    about = {"damage": "BS+4", "qualities": "Nadziewająca", "group": "podstawowa", "reach": "długa"}
    armed = await table.anna.do("char weapon", "Miecz", **about)
    assert shows(armed, "Podstawowa", "Nadziewająca", "Długa")
    table.dice.otherwise = lambda sides: 12 % sides + 1
    attack = await table.anna.do("attack", "Otto", modifiers="głowa łatwy")
    await table.bert.fill(attack, other_defence(attack), "ausweichen leicht")
    working = await table.anna.press(attack, attack.buttons[-1])
    assert shows(working, "Broń Biała (Podstawowa)", "73", "Unik", "80")


async def test_suggestions(table):
    hints = await table.anna.hints("test", "skill", "bro")
    assert "Broń Biała (Podstawowa)" in hints
    assert "unik bardzo łatwy" in await table.anna.hints("test", "skill", "unik bardzo la")
    assert "Unik" in await table.bert.hints("test", "skill", "ausw")
    assert list(await table.anna.hints("condition", "what", "krw")) == ["krwawienie"]
    assert list(await table.anna.hints("char weapon", "group", "drz")) == ["Drzewcowa"]


async def test_fix_offers_text_that_its_reader_can_send_back(game, monkeypatch):
    await game.rules("wfrp4e")
    give_locales(monkeypatch)[game.anna.id] = "fr"
    await game.anna.do("char set", "Magda", stats="CC 40, E 35, Résistance 50")
    card = await game.anna.do("test", "résistance/E difficile", dice=[12])
    form = await game.anna.press(card, "Fix")
    assert form.text == "Résistance/E difficile"
    await form.send("Résistance/E facile")
    assert shows(card, "Endurance", "Toughness", "90", "75")


async def test_a_character_whose_translated_stats_were_stored_as_skills(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Dodge 1")
    await game.gm.plays("Goblin", "WS 30, T 20, Dodge 20, W 9, AP 0, Weapon +7", npc=True)
    stored = {"WW": 43, "S": 30, "Wt": 41, "Żyw": 14, "Unik": 60, "Broń Biała (Podstawowa)": 53}
    sheet = Sheet(skills=tuple(Skill(*pair) for pair in stored.items() if pair[0] != "S"))

    def store(db):
        magda = next(one for one in db.all(Character).values() if one.name == "Magda")
        db.put(replace(magda, sheet=replace(sheet, characteristics={"S": 30})))

    await game.env.bot.dispatcher.store.run(game.server.id, store)
    await game.restart()
    assert shows(await game.anna.do("char show"), "WS 43", "T 41", "14/14", "Dodge 60")
    await game.anna.do("char set", "Magda", stats="Talents: Slippery (dodge +10)")
    assert shows(await game.anna.do("test", "unik", dice=[12]), "Slippery", "70")
    assert shows(await game.anna.do("test", "ww", dice=[12]), "43")
    await game.anna.do("char weapon", "Miecz", damage="SB+4")
    game.dice.otherwise = lambda sides: 12 % sides + 1
    attack = await game.gm.do("attack", "Magda", character="Goblin")
    await game.anna.press(attack, next(one for one in attack.buttons if "Dodge" in one))
    assert shows(attack, "Dodge", "70")
    attack = await game.anna.do("attack", "Goblin")
    assert shows(await game.anna.press(attack, "Details"), "Melee (Basic)", "53")


@pytest.mark.parametrize(
    ("language", "typed", "words"),
    [
        ("pl", "45 trudny 3", ["`trudny 3`", "`45 trudny`"]),
        ("pl", "45 utrudnienie", ["`utrudnienie`"]),
        ("pl", "45 trudny latwy", ["`łatwy`"]),
        ("pl", "bardzo 45", ["`bardzo`"]),
        ("pl", "uink", ["`Unik`"]),
        ("de", "45 schwer 3", ["`schwer 3`", "`45 schwer`"]),
        ("de", "sehr 45", ["`sehr`"]),
        ("de", "Auswiechen", ["`Ausweichen`"]),
        ("fr", "45 désavantage", ["`désavantage`"]),
        ("fr", "Esquive tres 45", ["`très`"]),
        ("en", "45 HARD 3", ["`HARD 3`", "`45 hard`"]),
    ],
)
async def test_a_refusal_quotes_the_readers_words(table, language, typed, words):
    await table.rules(language=language)
    assert (await table.anna.do("test", typed)).refuses(*words)


async def test_very_may_begin_a_label(table):
    assert shows(await table.anna.do("test", "Bardzo Zły Pies 45", dice=[12]), "Bardzo Zły Pies")


@pytest.mark.parametrize(
    ("language", "dice", "effect"),
    [
        ("pl", "4k6kh3", "WW +10, Unik PS+1"),
        ("de", "4W6kh3", "KG +10, Ausweichen EG+1"),
        ("fr", "4d6kh3", "CC +10, Esquive DR+1"),
        ("en", "4d6kh3", "ws +10, dodge sl+1"),
    ],
)
async def test_dice_and_effects_are_shown_as_they_are_typed(table, language, dice, effect):
    await table.rules(language=language)
    assert shows(await table.anna.do("roll", dice, dice=[1, 2, 3, 4]), f"`{dice}`")
    assert shows(await table.anna.do("condition", f"Dar ({effect})"), f"Dar ({effect})")
    assert shows(await table.anna.do("condition", "Znak (a hard head)"), "(a hard head)")
    assert shows(await table.anna.do("char show"), effect)


@pytest.mark.parametrize(
    ("language", "party"), [("pl", "druzyna"), ("de", "Gruppe"), ("fr", "groupe")]
)
async def test_the_party_and_the_sides_answer_to_the_names_that_cards_show(table, language, party):
    await table.rules(language=language)
    gm, said = table.gm, catalogue(language).gettext
    await gm.do("char set", "Ork", stats="WS 35, W 12", npc=True)
    assert shows(await gm.do("char adjust", wounds="-1", character=party), "Magda", "Otto")
    await gm.do("fight start")
    assert shows(await gm.do("fight add", f"{party}, Ork"), "Magda", "Otto")
    for who, side in (("Ork", "players"), ("Otto", "NPCs")):
        await gm.do("fight set", who, side=said(side))
    # A side that was made up would stay in the language that it was typed in.
    await table.rules(language="en")
    assert shows(await gm.do("fight show"), "side: players", "side: NPCs")


async def test_a_translated_effect_needs_no_number(table):
    await table.rules("wfrp5e")
    assert shows(await table.anna.do("condition", "Klątwa (utrudnienie)"), "(utrudnienie)")
    # Disadvantage turns 19 into 91.
    assert shows(await table.anna.do("test", "unik", dice=[19]), "91")


async def test_a_talents_effect_is_shown_as_it_was_typed(table):
    saved = await table.anna.do("char set", "Magda", stats="Talenty: Kot (Skradanie PS+1)")
    assert shows(saved, "Kot (Skradanie PS+1)")


async def test_only_the_tracker_keeps_its_language_through_a_change(table):
    await table.gm.do("fight start")
    await table.gm.do("fight add", "drużyna")
    await table.rules(language="en")
    assert shows(await table.gm.do("fight next"), "round 1")
    assert any("Runda 1" in card.text and "Otto" in card.text for card in table.public())
