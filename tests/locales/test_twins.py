"""What is typed in another language gives the result of its English twin, or the same refusal."""

import pytest

from bot.locales import catalogue
from bot.sheets import read_stats
from rules.characters.sheet import Sheet, Skill
from rules.language.refusal import Refusal
from rules.notation.conditions import read_changes
from rules.notation.field import ATTACK, TEST, read_field
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.variants.presets import PRESETS

RULES = PRESETS["wfrp4e"]
SKILLS = {
    "Dodge": 43, "Gossip": 46, "Perception": 38, "Stealth (Urban)": 55, "Stealth (Rural)": 41,
    "Melee (Basic)": 52, "Melee (Polearm)": 53, "Ranged (Crossbow)": 44, "Lore (Law)": 40,
    "Lore (Heraldry)": 42,
}  # fmt: skip
SHEET = Sheet(skills=tuple(Skill(name, value) for name, value in SKILLS.items()))


def asked(typed, code, use=TEST):
    field = read_field(RULES, typed, use, sheet=SHEET, languages=(code, "en"))
    return request(RULES, Side(SHEET), field) if use is TEST else field


def conditions(typed, code):
    return [change.to.name for change in read_changes(typed, [SHEET], (code, "en"))]


def refusal(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return refused.value.words


@pytest.mark.parametrize(
    ("code", "typed", "target", "difficulty", "modifier"),
    [
        ("de", "sehr schwierig Klettern 45", 45, "very hard", 0),
        ("de", "Schleichen Stadt", 55, "", 0),
        ("de", "schwerer Wurf auf Ausweichen", 43, "hard", 0),
        ("pl", "skradanie miasto", 55, "", 0),
        ("pl", "Trudny (-20) Test Percepcji", 38, "hard", 0),
        ("pl", "rzut na Unik", 43, "", 0),
        ("pl", "test uniku z +10", 43, "", 10),
        ("fr", "Perception à +20", 38, "", 20),
        ("fr", "Ragots", 46, "", 0),
        ("en", "perception at +20", 38, "", 20),
    ],
)
def test_a_test_is_read_as_the_books_write_it(code, typed, target, difficulty, modifier):
    found = asked(typed, code)
    assert found.targets[0].value == target
    assert (found.terms.difficulty, found.terms.modifier) == (difficulty, modifier)


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("de", "auf den Kopf", "head"),
        ("de", "im Sturmangriff auf das linke Bein", "charge left leg"),
        ("fr", "en charge", "charge"),
        ("fr", "à la tête", "head"),
        ("pl", "z szarży w prawą rękę", "charge right arm"),
        ("en", "while charging, at the head", "charge head"),
    ],
)
def test_an_attacks_words_may_have_their_prepositions(code, typed, english):
    assert asked(typed, code, ATTACK) == asked(english, "en", ATTACK)


@pytest.mark.parametrize(
    ("code", "typed", "english", "advice"),
    [
        ("de", "Ausweichen 20 schwerer", "dodge 20 harder", "`-20`"),
        ("de", "Wahrnehmung um 10 erschwert", "perception by 10 harder", "`-10`"),
        ("de", "Klettern 45 erleichtert um 10", "climb 45 easier by 10", "`+10`"),
        ("pl", "unik o 20 trudniej", "dodge by 20 harder", "`-20`"),
        ("fr", "Esquive plus facile de 20", "dodge easier by 20", "`+20`"),
        ("de", "Schleichen gegen Wahrnehmung 35", "stealth vs perception 35", "/opposed"),
        ("fr", "Discrétion contre Perception 35", "stealth vs perception 35", "/opposed"),
        ("pl", "skradanie kontra percepcja 35", "stealth vs perception 35", "/opposed"),
        ("fr", "très complexe Escalade 45", "very difficult climb 45", "very"),
        ("pl", "broń", "melee", "Polearm"),
    ],
)
def test_what_is_refused_in_english_is_refused_alike(code, typed, english, advice):
    for words in (refusal(asked, typed, code), refusal(asked, english, "en")):
        said = str(words)
        assert advice in said or (code == "pl" and "Drzewcowa" in said), said


def test_a_refusal_names_a_skill_in_the_readers_language():
    said = refusal(asked, "wiedza", "pl").say(catalogue("pl"))
    assert "`Wiedza`" in said and "Lore" not in said


@pytest.mark.parametrize(
    ("code", "typed", "name"),
    [
        ("pl", "oszołomiony", "Stunned"),
        ("pl", "powalona", "Prone"),
        ("pl", "krwawi", "Bleeding"),
        ("de", "brennt", "Ablaze"),
        ("de", "Betäubung", "Stunned"),
        ("fr", "en feu", "Ablaze"),
        ("fr", "au sol", "Prone"),
    ],
)
def test_a_condition_is_known_in_any_of_its_forms(code, typed, name):
    assert conditions(typed, code) == [name]


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "Betäubt und Blutend", "stunned"),
        ("de", "nicht mehr blutend", "bleeding"),
        ("de", "vergiften", "poisoned"),
        ("fr", "retirer sonné", "stunned"),
        ("fr", "plus à terre", "prone"),
        ("pl", "już nie oszołomiona", "stunned"),
        ("pl", "oszołomił", "stunned"),
        ("en", "stunned and bleeding", "stunned"),
    ],
)
def test_what_is_near_a_condition_never_becomes_a_label(code, typed, meant):
    assert f"Did you mean `{meant}`" in str(refusal(conditions, typed, code))


def test_a_stated_effect_has_the_limits_of_a_modifier():
    assert "A modifier runs from" in str(refusal(conditions, "Blessed (ws +999)", "en"))
    assert "A level bonus runs from" in str(refusal(conditions, "Blessed (ws sl+99)", "en"))


async def test_a_label_with_no_effect_says_so(game):
    await game.anna.plays("Magda", "WS 45")
    assert "no effect: Drunk" in (await game.anna.do("condition", "Drunk")).text
    assert "no effect" not in (await game.anna.do("condition", "Blessed (ws +10)")).text


@pytest.mark.parametrize("typed", ["Polish", "polnisch", "Polski"])
async def test_an_extended_test_is_named_in_the_tables_language(game, typed):
    await game.anna.plays("Magda", "Climb 45")
    await game.rules(language=typed)
    card = await game.anna.do("extended start", 5, skill="wspinaczka")
    assert "Wspinaczka" in card.text and "Climb" not in card.text


@pytest.mark.parametrize(
    ("typed", "meant"), [("Percepcya 44", "Percepcja"), ("Wspinacka 44", "Wspinaczka")]
)
async def test_a_mistyped_skill_is_matched_in_the_readers_language(game, typed, meant):
    await game.rules(language="pl")
    card = await game.anna.do("char set", "Magda", stats=typed)
    assert f"{meant}?" in card.text and "Perception" not in card.text


@pytest.mark.parametrize(
    ("code", "word"),
    [("pl", "tajna"), ("pl", "w tajemnicy"), ("de", "heimlich"), ("fr", "secrètement")],
)
async def test_a_word_for_secret_is_known_in_any_of_its_forms(game, code, word):
    await game.rules(language=code)
    assert (await game.anna.do("test", f"{word} Perception 45", dice=[12])).private
    assert (await game.anna.do("roll", f"d100 {word}", dice=[12])).private


@pytest.mark.parametrize(
    ("code", "command", "typed"),
    [
        ("pl", "roll", "2k10 razy 2"),
        ("de", "roll", "2W10 mal 2"),
        ("pl", "condition", "bez krwawienia"),
        ("en", "condition", "-bleeding 2"),
    ],
)
async def test_what_could_be_misread_is_refused(game, code, command, typed):
    await game.anna.plays("Magda", "WS 45")
    await game.rules(language=code)
    assert (await game.anna.do(command, typed)).is_refusal


async def test_a_word_for_armour_makes_no_counter(game):
    await game.anna.plays("Magda", "Fate 3")
    await game.rules(language="pl")
    assert (await game.anna.do("char adjust", counters="PP +1")).is_refusal


@pytest.mark.parametrize("typed", ["-bleeding", "- bleeding", "bleeding-"])
def test_a_lone_minus_takes_one_off(typed):
    (change,) = read_changes(typed, [SHEET])
    assert (change.to.name, change.to.count, change.signed) == ("Bleeding", -1, True)


def test_the_hand_that_strikes_is_not_taken_for_the_arm_that_is_struck():
    assert "neither a skill nor a word" in str(refusal(asked, "lewą ręką", "pl", ATTACK))


@pytest.mark.parametrize("typed", ["AP 2 (no head)", "AP 3 (all but head)"])
def test_armour_with_an_exception_is_named_as_unread(typed):
    reading = read_stats(f"WS 40, {typed}", ("en",))
    assert not reading.sheet.armour and reading.unread == (typed,)
