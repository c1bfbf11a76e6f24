import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters.sheet import Sheet, Skill
from rules.language.refusal import Refusal
from rules.notation import field as fields
from rules.notation.field import Field, read_field, read_sides, write_field
from rules.notation.lists import Amount, read_amount, read_names
from rules.notation.parts import Part
from rules.notation.suggestions import valid_words
from rules.rolls.terms import Terms
from rules.variants.presets import LAWHAMMER, PRESETS, WFRP4E
from tests.rules.strategies import rulesets

PLAIN = (Part("", 45),)
NAMES = {"goblin", "goblin2", "privatehans"}.__contains__


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["45", " 45% ", "45 %", "４５", "045", "(45)", "45\u200b"], Field(PLAIN)),
        (
            ["Dodge 45", "Dodge45", "Dodge: 45", "Dodge = 45", "Dodge (45)"],
            Field((Part("Dodge", 45),)),
        ),
        (["Sir Vaksman 54"], Field((Part("Sir Vaksman", 54),))),
        (["Melee (Two-Handed) 54"], Field((Part("Melee (Two-Handed)", 54),))),
        (["Hard-headed Rex 6%"], Field((Part("Hard-headed Rex", 6),))),
        (["45+20", "45 + 20", "45 +30 -10", "+20 45", "45 +20%"], Field(PLAIN, Terms(modifier=20))),
        (["dodge -10", "dodge−10", "dodge – 10"], Field((Part("dodge"),), Terms(modifier=-10))),
        (
            ["45 very hard", "45 VERY-HARD", "very  hard 45", "45 (very hard)"],
            Field(PLAIN, Terms("very hard")),
        ),
        (["45 adv", "45adv", "45 Advantage", "45, adv 1"], Field(PLAIN, Terms(advantage=1))),
        (["dodge adv 3", "adv 3 dodge", "dodge adv3"], Field((Part("dodge"),), Terms(advantage=3))),
        (["45 adv +20", "45 +20 adv"], Field(PLAIN, Terms(modifier=20, advantage=1))),
        (["45 need 3", "45 needs 3"], Field(PLAIN, Terms(need=3))),
        (["45 rev", "45 reverse"], Field(PLAIN, Terms(reverse=True))),
        (["45 sl+1", "45 SL + 1", "45 +1 sl", "45+1SL"], Field(PLAIN, Terms(bonus=1))),
        (["45 +20 sl-1", "45 sl-1 +20"], Field(PLAIN, Terms(modifier=20, bonus=-1))),
        (["45 simple"], Field(PLAIN, Terms(simple=True))),
        (["45/38", "45 / 38"], Field((Part("", 45), Part("", 38)))),
        (["stealth/Climb 38"], Field((Part("stealth"), Part("Climb", 38)))),
        (["45 x6", "45x6", "45 × 6", "X6 45"], Field(PLAIN, repeats=6)),
        (["45 rolled 33 00 07", "45 rolled 33, 100, 7"], Field(PLAIN, dice=(33, 100, 7))),
        (
            ["45 # over 3 walls, hard", "45#over  3 walls, hard"],
            Field(PLAIN, note="over 3 walls, hard"),
        ),
        (
            ["45 # Nuln → Altdorf", "45 # Nuln → Altdorf → 45 · 45.00%"],
            Field(PLAIN, note="Nuln → Altdorf"),
        ),
        (["45 → 45 · 45.00%", "45 →"], Field(PLAIN)),
        (["Goblin 2 dodge", "dodge Goblin 2"], Field((Part("dodge"),), character="Goblin 2")),
        (["Goblin 45"], Field(PLAIN, character="Goblin")),
        (
            [
                "Average (+20) Cool 45",
                "Cool 45 average [+20%]",
                "Cool 45 (Average, +20)",
                "Average (20) Cool 45",
                "+20 (Average) Cool 45",
                "Average Cool (+20) 45",
                "Average(+20)Cool45",
            ],
            Field((Part("Cool", 45),), Terms("average")),
        ),
        (["Hard (−20) 45", "45 hard(-20)"], Field(PLAIN, Terms("hard"))),
        (["Challenging (+0) 45", "challenging (0) 45"], Field(PLAIN, Terms("challenging"))),
        (["Average (+20) 45 +20", "45 +20 average"], Field(PLAIN, Terms("average", 20))),
        (["45 hard +10", "Hard (-20) 45 (+10)"], Field(PLAIN, Terms("hard", 10))),
        (["cool fear 2%"], Field((Part("cool fear", 2),))),
        (["Lore (Law) 8"], Field((Part("Lore (Law)", 8),))),
        (["Climb the wall 45"], Field((Part("Climb the wall", 45),))),
        (["Goblin 2 5%"], Field((Part("", 5),), character="Goblin 2")),
        (["45 +2 adv 1"], Field(PLAIN, Terms(modifier=2, advantage=1))),
        (
            [
                "dodge → 44 · 44.00% adv",
                "dodge adv → 44 · 44.00%",
                "dodge → ‹No, 4.50%.› adv",
                "dodge → 44 · 44.00% adv → 54 (44 + 10) · 54.00%",
            ],
            Field((Part("dodge"),), Terms(advantage=1)),
        ),
        (
            ["45 # up → 45 · 45.00% the wall", "45 → 45 · 45.00% # up the wall"],
            Field(PLAIN, note="up the wall"),
        ),
        (
            [
                "secret 45",
                "45 SECRET",
                "45 secret: True",
                "hidden 45",
                "45 in private",
                "45 gm only",
                "45 (secret)",
                "45 # secret:true",
            ],
            Field(PLAIN, secret=True),
        ),
        (["45 secret: False", "skill: 45"], Field(PLAIN)),
        (["45 # secret"], Field(PLAIN, note="secret")),
        (["Stealth (secret) 45", "Stealth hidden 45"], Field((Part("Stealth", 45),), secret=True)),
        (["Secret Signs (Thief) 45"], Field((Part("Secret Signs (Thief)", 45),))),
        (["Lore (Secret Cults) 45 secret"], Field((Part("Lore (Secret Cults)", 45),), secret=True)),
        (["Private Hans dodge"], Field((Part("dodge"),), character="Private Hans")),
        (
            ["secret Goblin 2 dodge", "Goblin 2 dodge secret"],
            Field((Part("dodge"),), character="Goblin 2", secret=True),
        ),
        (["<@123> dodge", "dodge<@123>"], Field((Part("dodge"),), character="<@123>")),
        (["@Bert 45"], Field(PLAIN, character="@Bert")),
    ],
)
def test_spellings(typed, expected):
    assert [read_field(WFRP4E, text, names=NAMES) for text in typed] == [expected] * len(typed)
    assert read_field(WFRP4E, write_field(expected), names=NAMES) == expected


def test_lawhammer_has_its_own_easy_and_hard():
    terms = read_field(LAWHAMMER, "45 easy hard 3 adv adv").terms
    assert terms == Terms("easy", advantage=1, need=3)


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        (WFRP4E, "455", "455"),
        (WFRP4E, "", "target is missing"),
        (WFRP4E, "-5", "target is missing"),
        (WFRP4E, "45/", "target is missing"),
        (WFRP4E, "45 38", "both targets"),
        (WFRP4E, "4.5", "both targets"),
        (WFRP4E, "dodge +2.5", "both targets"),
        (WFRP4E, "45 esay", "`esay` is not a word that the skill field knows. Did you mean `easy`"),
        (WFRP4E, "45 +", "`+`"),
        (WFRP4E, "d100", "/roll"),
        (WFRP4E, "45 rolled 101", "101"),
        (WFRP4E, "45 rolled 0", "A die runs from 1 to 100"),
        (WFRP4E, "45 rolled", "takes the dice"),
        (WFRP4E, "45 hard 3", "need 3"),
        (WFRP4E, "45 easy hard", "contradicts"),
        (WFRP4E, "45 adv adv", "repeats"),
        (WFRP4E, "3x 25", "`25 x3`"),
        (WFRP4E, "2x30", "`30 x2`"),
        (WFRP4E, "Goblin 2", "target is missing"),
        (WFRP4E, "45 x31", "1 to 30"),
        (WFRP4E, "45 sl 1", "signed"),
        (WFRP4E, "45 simple need 2", "no level"),
        (WFRP4E, "1/2/3/4/5/6/7", "6 targets"),
        (WFRP4E, "1/2/3 x30", "90 results"),
        (WFRP4E, "45 #" + "a" * 201, "200 characters"),
        (WFRP4E, "9" * 1001, "limit is 1000"),
        (WFRP4E, "Average (+30) Cool 45", "disagrees"),
        (WFRP4E, "Hard (+20) 45", "disagrees"),
        (WFRP4E, "Average +20 Cool 45", "restate"),
        *((WFRP4E, typed, "`2%`") for typed in ("cool fear 2", "Cool (Fear 2)", "45/fear 2")),
        (WFRP4E, "dodge cover 20", "`20%`"),
        (WFRP4E, "very difficult 45", "`very` has no meaning"),
        (WFRP4E, "Goblin 7", "`7%`"),
        (WFRP4E, "dodge plus 30", "not read as a sign"),
        (WFRP4E, "dodge esay 45", "Did you mean `easy`"),
        (WFRP4E, "secert 45", "Did you mean `secret`"),
        *(
            (WFRP4E, typed, "`adv 2` for Advantage alone, or `+2 adv 1`")
            for typed in ("45 +2 adv", "45 adv+2", "dodge (+2) Advantage")
        ),
        *((WFRP4E, typed, "`dodge adv 2`") for typed in ("dodge 2 adv", "dodge adv (2)")),
        (WFRP4E, "dodge → 44 adv", "left of a suggestion"),
        (WFRP4E, "hidden door 45", "could be asking for a secret roll"),
        *(
            (WFRP4E, typed, "`vs` is an option of `/opposed`")
            for typed in ("45 vs: Guard 35", "stealth VS Guard 35", "45 versus 38")
        ),
        (WFRP4E, "dodge character: Otto", "`character` is an option"),
        (WFRP4E, "climb goal 10", "`goal` is an option"),
        (WFRP4E, "45 compare", "`compare` is an option"),
        (LAWHAMMER, "45+20", "/rules set"),
        (LAWHAMMER, "45 average", "`adv`"),
        (LAWHAMMER, "45 very easy", "modifier"),
        (LAWHAMMER, "45 hard", "45 hard 3"),
        (LAWHAMMER, "45 adv 3", "never stacks"),
    ],
)
def test_refusals_name_the_cause(rules, typed, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read_field(rules, typed, names=NAMES)


@pytest.mark.parametrize("use", [fields.OPPOSED, fields.ASSISTED, fields.EXTENDED, fields.ATTACK])
@pytest.mark.parametrize("typed", ["45/38", "45 x2", "45 simple", "45 need 2"])
def test_what_has_no_meaning_in_a_kind_of_test(use, typed):
    if use in (fields.ASSISTED, fields.ATTACK) and typed == "45 need 2":
        assert read_field(WFRP4E, typed, use).terms.need == 2
        return
    with pytest.raises(Refusal, match=use.meaningless.removeprefix("{word}")):
        read_field(WFRP4E, typed, use)


@pytest.mark.parametrize("use", [fields.ASSISTED, fields.SIDE, fields.openly(fields.TEST)])
def test_a_secret_that_cannot_be_kept_is_refused(use):
    with pytest.raises(Refusal, match="cannot be made secret"):
        read_field(WFRP4E, "45 secret", use)
    assert read_field(WFRP4E, "Hidden Assassin 45", use).parts == (Part("Hidden Assassin", 45),)


def test_only_a_skill_replaces_a_weapons():
    sheet = Sheet(skills=(Skill("Nahkampf", 50), Skill("Ranged (Bow)", 40)))
    for typed in ("outnumber 2", "outnumber 2%", "lunge", "lunge 45", "melee feint 30"):
        with pytest.raises(Refusal, match="neither a skill"):
            read_field(WFRP4E, typed, fields.ATTACK, sheet=sheet)
    with pytest.raises(Refusal, match="`range` is an option"):
        read_field(WFRP4E, "range 20", fields.ATTACK, sheet=sheet)
    for label, value in [("Melee", 45), ("ranged sling", 45), ("Nahkampf", 5), ("nahk", None)]:
        field = read_field(WFRP4E, f"{label} {value or ''}", fields.ATTACK, sheet=sheet)
        assert field.parts == (Part(label, value),)


def test_stored_text_keeps_its_meaning():
    field = read_field(WFRP4E, "secret lock 5 average +20", fields.STORED)
    assert field == Field((Part("secret lock", 5),), Terms("average", 20))


def test_mentions_in_lists_stay_whole():
    sides = read_sides(WFRP4E, "<@12> dodge, <@!34> <@56> 40", NAMES)
    assert [side.character for side in sides] == ["<@12>", "<@!34>", "<@56>"]
    assert read_names("<@12> <@34>x2", 5) == [("<@12>", 1), ("<@34>", 2)]


def test_sides():
    sides = read_sides(WFRP4E, "Guard 35 x3; Goblin 2,, 50 hard # a b", NAMES)
    assert sides == [
        Field((Part("Guard", 35),), repeats=3),
        Field((), character="Goblin 2"),
        Field((Part("", 50),), Terms("hard"), note="a b"),
    ]
    for typed, cause in [("35 x30, 40", "31 sides"), ("Guard 35 # tired, Captain 50", "one note")]:
        with pytest.raises(Refusal, match=cause):
            read_sides(WFRP4E, typed)


def test_lists_of_names():
    names = read_names("Anna X2, Goblin 2;\n 3x Orc, Rex 6, Wolf×2", 20)
    assert names == [("Anna", 2), ("Goblin 2", 1), ("Orc", 3), ("Rex 6", 1), ("Wolf", 2)]
    for typed in (" , ", "Orc x0", "Orc x21"):
        with pytest.raises(Refusal):
            read_names(typed, 20)


def test_amounts():
    typed = ["7", " +2", "− 3"]
    assert [read_amount(text, "Wounds", 99) for text in typed] == [
        Amount(7, signed=False),
        Amount(2),
        Amount(-3),
    ]
    with pytest.raises(Refusal, match="lots"):
        read_amount("lots", "Wounds", 99)


USES = [use for use in vars(fields).values() if isinstance(use, fields.Use) and not use.stored]


@given(rulesets, st.sampled_from(USES))
def test_every_word_that_is_taught_is_valid(rules, use):
    for word in valid_words(rules, use):
        assert read_field(rules, f"45 {word}", use) != Field(PLAIN)


MISTAKES = [
    *["45 hard", "45 hard 3", "45 need", "45 x", "45 sl", "45 rolled", "45 +20", "45 average"],
    *["45 adv 3", "45 +2 adv", "dodge 2 adv", "45 average +20", "fear 2", "3x 25", "45 38"],
    *["45 smple", "45 ned", "45 hrad", "45 secrt", "45 xx", "hidden door 45", "charge", "d100"],
]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize("use", USES)
def test_what_a_refusal_says_to_type_is_accepted_there(rules, use):
    advice = [
        str(fields.advice_for(rules, label, use)) for label in ("dodge", "charge", "cool smple")
    ]
    for typed in MISTAKES:
        try:
            read_field(rules, typed, use)
        except Refusal as refusal:
            advice.append(str(refusal))
    offered = {
        example
        for words in advice
        for part in re.findall(r"(?:Type|as in|Did you mean) .*", words)
        for example in re.findall("`([^`]+)`", part)
        if example[0] not in "/#"
    }
    assert len(offered) > 4
    assert "charge 45" not in offered
    for example in offered:
        whole = use.bare or re.match(r"\d|dodge|Melee", example)
        field = read_field(rules, example if whole else f"45 {example}", use)
        # A number alone cannot replace a weapon's skill.
        assert not use.armed or all(part.label for part in field.parts)


PIECES = [
    *["45", "7", "200", "00", "Dodge", "d", "Łoś", "very", "easy", "hard", "adv", "need", "rev"],
    *["sl", "simple", "x", "rolled", "average", "İ", "ſimple", " → ", "9.99%", "٣"],
    *["secret", "hidden", "(+20)", "+20", "+2", "vs", "· 9.99%"],
    *"+-−/#%(),.:=[]'`@ \n",
]
texts = st.one_of(
    st.text(max_size=40),
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join),
)


@settings(max_examples=1500)
@given(st.sampled_from([WFRP4E, LAWHAMMER]), texts)
def test_any_text_is_read_or_refused_and_its_echo_reads_the_same(rules, text):
    try:
        field = read_field(rules, text)
    except Refusal as refusal:
        assert str(refusal).count("`") % 2 == 0
    else:
        assert read_field(rules, write_field(field)) == field
