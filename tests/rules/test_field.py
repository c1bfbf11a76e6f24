import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.check import Terms
from rules.notation import field as fields
from rules.notation.field import Field, Part, read_field, read_sides, write_field
from rules.notation.lists import read_amount, read_names
from rules.notation.words import valid_words
from rules.presets import LAWHAMMER, WFRP4E
from rules.refusal import Refusal
from tests.rules.strategies import rulesets

PLAIN = (Part("", 45),)
NAMES = {"goblin", "goblin2"}.__contains__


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
    ],
)
def test_spellings(typed, expected):
    assert [read_field(WFRP4E, text, names=NAMES) for text in typed] == [expected] * len(typed)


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
    if (use, typed) == (fields.ASSISTED, "45 need 2"):
        assert read_field(WFRP4E, typed, use).terms.need == 2
        return
    with pytest.raises(Refusal, match=use.meaningless.removeprefix("{word}")):
        read_field(WFRP4E, typed, use)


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
        (7, False),
        (2, True),
        (-3, True),
    ]
    with pytest.raises(Refusal, match="lots"):
        read_amount("lots", "Wounds", 99)


@given(rulesets)
def test_every_word_that_is_taught_is_valid(rules):
    for word in valid_words(rules, fields.TEST):
        assert read_field(rules, f"45 {word}") != Field(PLAIN)


PIECES = [
    *["45", "7", "200", "00", "Dodge", "d", "Łoś", "very", "easy", "hard", "adv", "need", "rev"],
    *["sl", "simple", "x", "rolled", "average", "İ", "ſimple", " → ", "9.99%", "٣"],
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
