"""Dice expressions: what is read, what is refused, and how it is shown."""

import random
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.language.refusal import Refusal
from rules.notation.expressions import ExpressionRoll, echo, roll_expression, wants_secret, working
from rules.notation.expressions.limits import MAX_EXPLOSIONS


def rolled(text, *faces):
    """Roll with exactly these faces."""
    left = list(faces)
    roll = roll_expression(text, lambda sides: left.pop(0))
    assert not left
    return roll


def seeded(text):
    source = random.Random(1)
    return roll_expression(text, lambda sides: source.randint(1, sides))


def no_dice(sides):
    pytest.fail("A die was drawn before the refusal.")


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        *((text, "1d100") for text in ("d100", "D%", "1k100", "W100", "d00", " +d100 ", "d100;")),
        *((text, "2d10+4") for text in ("2d10+4", "2D10 + 4", "2k10+4", "2W10+4")),
        *((f"d10{minus}1", "1d10-1") for minus in "-−–—‐‑‒―﹣－"),
        *((text, "4d6kh3") for text in ("4d6k3", "4d6KH3", "4d6 kh3", "4k6k3")),
        *((text, "6x4d6") for text in ("6x4d6", "6#4d6", "6 4d6", "4d6 x6", "6 X 4d6", "6×4d6")),
        ("2d20kl", "2d20kl1"),
        ("d10!", "1d10!"),
        ("4d6!k3", "4d6!kh3"),
        ("( d6 + 2 ) * 3 ÷ 2", "(1d6+2)*3/2"),
        ("2xd6; d6", "3x1d6"),
        ("d100; 2 2d10+1; d6 x2", "1d100; 2x2d10+1; 2x1d6"),
        ("d100 # 2d10 if it hits", "1d100 # 2d10 if it hits"),
        ("d100#hit", "1d100 # hit"),
        ("d100 #2", "1d100 # 2"),
        ("d100 ! 2nd try", "1d100 # 2nd try"),
        ("2d10+4! fire", "2d10+4 # fire"),
        ("d10! fire", "1d10! # fire"),
        ("d10 ! fire", "1d10 # fire"),
        ("6#4d6 # stats", "6x4d6 # stats"),
        ("4d6 x6 stats", "6x4d6 # stats"),
    ],
)
def test_what_is_understood(text, understood):
    assert echo(seeded(text)) == understood


@pytest.mark.parametrize(
    "comment",
    [
        "to hit", "dodge", "kill Klaus", "Khorne", "wounds", "xenophobia", "goblin 2", "(fire)",
        "[fire]", "vs 45", "żółć — again", "<@123> ducks", "@everyone `*`", "🎲", "keep watch",
    ],
)  # fmt: skip
def test_plain_words_are_a_comment_as_typed(comment):
    roll = rolled(f"d100 {comment}", 42)
    assert (roll.comment, roll.throws[0].total) == (comment, 42)


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("2d10+4", (3, 9), 16, "[3, 9] + 4"),
        ("4d6k3", (1, 5, 1, 6), 12, "[1, 5, ~~1~~, 6]"),
        ("2d20kl", (17, 4), 4, "[~~17~~, 4]"),
        ("2d10!", (10, 10, 3, 5), 28, "[10!, 10!, 3, 5]"),
        ("2d6!kh2", (6, 2, 4), 10, "[6!, ~~2~~, 4]"),
        ("2d6!kl1", (6, 2, 4), 2, "[~~6!~~, 2, ~~4~~]"),
        ("2+d6*3", (4,), 14, "2 + [4] × 3"),
        ("(2+d6)*3", (4,), 18, "(2 + [4]) × 3"),
        ("10-d6-d4", (3, 2), 5, "10 − [3] − [2]"),
        ("d10/2*2", (7,), 6, "[7] ÷ 2 × 2"),
        ("-d10/2", (7,), -4, "−[7] ÷ 2"),
        ("d6!+-1", (2,), 1, "[2] + −1"),
    ],
)
def test_totals_and_working(text, faces, total, shown):
    (throw,) = rolled(text, *faces).throws
    assert (throw.total, working(throw, 100)) == (total, shown)


def test_each_throw_has_dice_of_its_own_sides():
    roll = roll_expression("d%; 2x k6", lambda sides: sides)
    assert [throw.total for throw in roll.throws] == [100, 6, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type dice"),
        ("attack d100", "comment goes last"),
        ("100", "no dice"),
        ("d6; 5", "no dice"),
        ("3W", "sides"),
        ("4dF", "`dF`"),
        ("d6+", "after `d6\\+`"),
        ("d10 + SB", "`SB`"),
        ("(d6", "closing bracket"),
        ("d6)", "never opened"),
        ("d6*1.5", "whole"),
        ("2 d10", "`2d10` to add the dice, or `2xd10`"),
        ("2d10x10", "multiply"),
        ("2d10 x 10", "multiply"),
        ("4d6#6", "repeat"),
        ("2x d6 x3", "repeated twice"),
        ("4d6 k3", "keep"),
        ("4d6kh3!", "explodes only"),
        ("4d6kh3! fire", "explodes only"),
        ("d10 !", "explodes only"),
        ("d10 ! +4", "explodes only"),
        ("d100 hit; d10 damage", "one comment last"),
        ("d100 # hit; 2d10 # damage", "one comment last"),
        ("d6/0", "division by zero"),
        ("d6/(d2-1)", "division by zero"),
        ("d1!", "explode for ever"),
        ("2d6kh3", "keep"),
        ("2d6kh0", "keep"),
        ("0d6", "1 to 1,000 dice"),
        ("1001d6", "1,000 dice"),
        ("9999999d999999999", "1,000 dice"),
        ("20x500d100", "1,000 dice"),
        ("600d6; 401d6", "1,000 dice"),
        ("d0", "sides"),
        ("d1000001", "1,000,000 sides"),
        ("0xd6", "1 to 30 throws"),
        ("30xd6; d6", "30 throws"),
        ("99999999999999999999xd6", "30 throws"),
        ("(" * 11 + "d6" + ")" * 11, "nested 10"),
        ("(" * 400, "nested 10"),
        ("d1000000*d1000000*d1001", "total"),
        ("d6" + "+1" * 39, "80 characters"),
        ("d6" + "+1" * 199, "80 characters"),
        ("d6 # " + "a" * 201, "200 characters"),
        ("d6" + " " * 399, "400 characters"),
        (";".join(["d%+d%+d%", "d%+d%-d%"] * 15), "400 characters"),
    ],
)
def test_refusals_name_their_cause_before_any_die_falls(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll_expression(text, no_dice)


@pytest.mark.parametrize(
    "text",
    [
        "d6 d8", "d6 2d8", "d6, d8", "d6 and d8", "d6 fire + 4", "d6 fire x3", "d6 4", "d6 (2)",
        "d6(2)", "d6 и 2к6", "d6 d%", "4d6d1", "4d6dl1", "4d6 dl1", "4d6 r1", "3d6 e6", "4d6k",
        "4d6 k 3", "4d6 drop lowest", "4d6 keep 3", "d10!!", "d10!>8", "d100 <= 45", "d6^2", "d6²",
        "d6 plus 2", "d6 ＋ 2", "d6 : 2", "d6 ⋅ 2", "d10 ! 2d6", "1 000+d6", "6 (d6)", "d6d6",
    ],
)  # fmt: skip
def test_what_looks_like_dice_is_never_a_comment(text):
    with pytest.raises(Refusal):
        roll_expression(text, no_dice)


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000000",
        "1000d2!kh1000",
        "30xd6",
        "(" * 10 + "d6" + ")" * 10,
        "d1000000*d1000000*d1000",
        "d6 # " + "a" * 200,
    ],
)
def test_the_limits_themselves_are_allowed(text):
    assert seeded(text).throws


@pytest.mark.parametrize(
    ("texts", "advice"),
    [
        (
            ["d20 adv", "d20+5 stealth ADV", "d20 dis", "d20 with disadvantage", "d20 (adv)"],
            "2d20kh1",
        ),
        (["2d10 ie", "2d10 e", "2d10 ie9", "2d10 explode", "2d6 daro"], "2d10!"),
        (["3d10--1", "3d10 -- 1", "3d10−−1"], "3d10-3"),
        (["3d10++1"], "3d10+3"),
        (["4d6 ph1", "4d6 km2", "4d6 highest", "4d6 keep best"], "4d6kh3"),
        (["d20 rr1", "d20 ro<3", "d20 mi2", "6d10 t7", "4d6 ns", "4d6 ul", "4d6 s"], "dice alone"),
        (["4d6 p", "d100 hidden door"], "`secret`"),
        (["d100 vs: Guard", "d100 player: Bert"], "option of `/opposed`"),
    ],
)
def test_other_bots_words_are_refused_with_what_to_type(texts, advice):
    for text in texts:
        with pytest.raises(Refusal, match=re.escape(advice)):
            roll_expression(text, no_dice)


@pytest.mark.parametrize(
    ("texts", "understood", "secret"),
    [
        (["d100 secret", "Secret d100", "d100 secret: True", "d100 (hidden)"], "1d100", True),
        (
            ["d100 secret # ambush", "d100 ambush secret", "d100 # ambush secret:true"],
            "1d100 # ambush",
            True,
        ),
        (["d100 secret: False", "dice: d100"], "1d100", False),
        (["d100 # secret", "d100 ! secret"], "1d100 # secret", False),
        (["d20 # adv", "d20 ! adv"], "1d20 # adv", False),
    ],
)
def test_secrecy_is_asked_for_outside_a_marked_comment(texts, understood, secret):
    for text in texts:
        assert (echo(seeded(text)), wants_secret(text)) == (understood, secret)


def test_taking_away_a_negative_number_can_be_rolled_again():
    assert rolled(echo(rolled("d6 - -1", 3)), 4).throws[0].total == 5


def test_explosions_have_an_end():
    assert rolled("d2!", *[2] * MAX_EXPLOSIONS, 1).throws[0].total == 2 * MAX_EXPLOSIONS + 1
    with pytest.raises(Refusal, match=f"explode {MAX_EXPLOSIONS} times"):
        roll_expression("d2!", lambda sides: sides)


def test_long_working_gives_up_dice_before_arithmetic():
    (throw,) = roll_expression("500d6+d4+7", lambda sides: 3).throws
    assert throw.total == 1510
    assert working(throw, 23) == "[3, 3, 3, …] + [3] + 7"
    assert working(throw, 6) == "[…] +…"


def test_the_stored_form_stays_readable():
    stored = (
        b'{"throws":[{"expression":"2d6!kh2+1","total":11,"handfuls":'
        b'[{"faces":[6,2,4],"dropped":[1],"exploded":[0]}]}],"comment":"fire"}'
    )
    roll = rolled("2d6!k2+1 fire", 6, 2, 4)
    assert msgspec.json.decode(stored, type=ExpressionRoll) == roll
    assert msgspec.json.encode(roll) == stored


terms = st.from_regex(r"[2-9]?[dDkW]([2-9]|10|%)!?(k[hl]?1)?", fullmatch=True)
expressions = st.recursive(
    terms | st.integers(0, 99).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", " - ", "−", "*", "/", "*-"]), inner).map("".join)
        | inner.map("({})".format)
    ),
    max_leaves=5,
)
throws = st.tuples(st.sampled_from(["", "", "2x", "3#", "2 "]), expressions).map("".join)
endings = st.tuples(st.sampled_from([" ", " # ", "#", " ! ", " x2 "]), st.text(max_size=8))
well_formed = st.builds(
    lambda some, ending: ";".join(some) + "".join(ending),
    st.lists(throws, min_size=1, max_size=3),
    endings,
)
pieces = st.sampled_from([*"0126dkwx%!#;()+-*/ \n`a\ud800", "d6", "2d10", "kh", "kl", " # "])
jumbles = st.lists(pieces, max_size=8).map("".join)


@settings(max_examples=400)
@given(well_formed | jumbles | jumbles.map("d6".__add__) | st.text(), st.integers(0, 80))
def test_any_text_is_refused_or_echoed_to_the_same_roll(text, room):
    try:
        roll = seeded(text)
    except Refusal as refusal:
        assert str(refusal).count("`") % 2 == 0
        return
    assert seeded(echo(roll)) == roll
    assert msgspec.json.decode(msgspec.json.encode(roll), type=ExpressionRoll) == roll
    for throw in roll.throws:
        shown = working(throw, room)
        assert len(shown) <= room
        assert "*" not in shown
        assert shown.count("~") % 4 == 0


@given(expressions)
def test_arithmetic_is_pythons(expression):
    try:
        (throw,) = seeded(f"d6+{expression}").throws
    except Refusal:
        return
    shown = re.sub(r"~~.*?~~", "0", working(throw, 10_000))
    python = shown.translate(str.maketrans({
        "[": "(", "]": ")", ",": "+", "!": "", "−": "-", "×": "*", "÷": "//",
    }))  # fmt: skip
    assert throw.total == eval(python)
