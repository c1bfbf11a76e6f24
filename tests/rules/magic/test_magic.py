import pytest

from rules.characters.sheet import Ability, Invocation, Layer, Sheet, Skill, Spell
from rules.language.refusal import Refusal
from rules.magic import missile, overcasting
from rules.magic.casting import judge_cast
from rules.magic.channelling import INTERRUPTED, PAUSED, broken, judge_channelling, serves
from rules.magic.notation import read_overcasts, read_prayer, read_spell
from rules.magic.prayer import judge_prayer
from rules.magic.requests import hindrance, magic_request, with_pool
from rules.magic.spells import Incantation
from rules.notation.field import Field
from rules.odds.casting import casting_odds
from rules.rolls.check import judge
from rules.rolls.side import Side
from rules.rolls.terms import Check
from rules.variants.presets import HIGH_ROLL, LAWHAMMER, WFRP4E

WINDS, FIFTH = (WFRP4E.varied({"casting": value}) for value in ("winds-of-magic", "fifth"))
BOLT = Spell("Bolt", 4, 4)
WIZARD = Sheet(
    {"WP": 45, "Int": 38},
    (
        Skill("Language (Magick)", 52),
        Skill("Channelling (Aqshy)", 40),
        Skill("Channelling (Ulgu)", 60),
    ),
    spells=(BOLT, Spell("Bolt of Change", 9), Spell("Damage 2 Iron", 3), Spell("Unread")),
)


def spell(cn, damage=None, **more):
    return Incantation(Spell("Bolt", cn, damage), **more)


def roll(skill, die, rules=WFRP4E, bonus=()):
    return judge(rules, Check(skill), die, bonus)


@pytest.mark.parametrize(
    ("rules", "what", "pool", "die", "wanted"),
    [
        (WFRP4E, spell(4), 0, 21, (True, 0, "")),
        (WFRP4E, spell(4), 0, 31, (False, 0, "")),
        (WFRP4E, spell(1), 0, 12, (True, 2, "")),
        (WFRP4E, spell(0), 0, 67, (False, 0, "")),
        (WFRP4E, Incantation(Spell("Bolt", 3, memorised=False)), 0, 12, (False, 0, "")),
        (WFRP4E, spell(9), 0, 55, (True, 0, "minor")),
        (WFRP4E, spell(9, diction=True), 0, 55, (True, 0, "")),
        (WFRP4E, spell(9, diction=True), 0, 77, (False, 0, "minor")),
        (WFRP4E, spell(9), 9, 21, (True, 2, "")),
        (WFRP4E, spell(9), 8, 21, (False, 0, "")),
        (WFRP4E, spell(9), 8, 78, (False, 0, "")),
        (WFRP4E, spell(9), 9, 78, (False, 0, "minor")),
        (WFRP4E, spell(9), 9, 77, (False, 0, "major")),
        (WFRP4E, spell(9, ingredient=True), 9, 77, (False, 0, "minor")),
        (WFRP4E, spell(9, ingredient=True), 9, 78, (False, 0, "")),
        (WINDS, spell(9), 7, 21, (True, 2, "")),
        (WINDS, spell(9), 1, 78, (False, 0, "minor")),
        (WINDS, spell(9), 0, 33, (True, 3, "minor")),
        (FIFTH, spell(1, willpower=2, intelligence=1), 0, 12, (True, 3, "")),
        (FIFTH, spell(0), 0, 11, (True, 0, "")),
        (FIFTH, spell(9), 0, 33, (True, 3, "minor")),
        (FIFTH, spell(9, near_corruption=True), 0, 77, (False, 0, "major")),
        (FIFTH, spell(9), 9, 98, (False, 0, "")),
        (HIGH_ROLL, spell(9), 0, 55, (False, 0, "")),
        (HIGH_ROLL, spell(9), 0, 2, (True, 0, "minor")),
        (LAWHAMMER, spell(3), 0, 52, (True, 1, "")),
        (LAWHAMMER, spell(3), 0, 12, (False, 0, "")),
    ],
)
def test_casting_at_65(rules, what, pool, die, wanted):
    judged = judge_cast(rules, what, roll(65, die, rules), pool)
    assert (judged.cast, judged.overcasts, judged.miscast) == wanted


def test_a_critical_chooses_only_if_it_need_not_force_the_spell():
    critical = roll(65, 22)
    assert judge_cast(WFRP4E, spell(4, 4), critical).choices == ("wound", "unstoppable")
    assert judge_cast(WFRP4E, spell(4), critical).choices == ("unstoppable",)
    assert judge_cast(WFRP4E, spell(5, 4), critical, chosen="wound").choice == "power"
    assert judge_cast(WFRP4E, spell(4, 4), roll(65, 21), chosen="wound").choice is None
    assert judge_cast(FIFTH, spell(3), critical, chosen="power").overcasts == 1 + 2


@pytest.mark.parametrize(
    ("rules", "die", "wanted"),
    [
        (WFRP4E, 41, (4, "")),
        (WFRP4E, 12, (6, "")),
        (WFRP4E, 95, (0, "")),
        (WFRP4E, 44, (6, "minor")),
        (WFRP4E, 60, (2, "major")),
        (WFRP4E, 66, (2, "major")),
        (WINDS, 12, (7, "")),
        (WINDS, 44, (8, "minor")),
        (WINDS, 60, (2, "")),
        (WINDS, 66, (2, "minor")),
        (FIFTH, 71, (3, "")),
        (FIFTH, 33, (9, "")),
        (FIFTH, 88, (1, "minor")),
    ],
)
def test_channelling_at_50_with_3_of_6(rules, die, wanted):
    judged = judge_channelling(rules, spell(6, willpower=4), roll(50, die), 3, loss_die=2)
    assert (judged.pool, judged.miscast) == wanted


def test_attunement_spares_only_a_critical():
    attuned = spell(6, attuned=True)
    found = [judge_channelling(WFRP4E, attuned, roll(50, die), 0).miscast for die in (44, 66)]
    assert found == ["", "major"]


def test_a_broken_pool():
    def left(rules, test):
        judged = broken(rules, spell(9), 3, test, loss_die=8)
        return judged.pool, judged.miscast, judged.modifier

    assert left(WFRP4E, INTERRUPTED) == (0, "minor", 0)
    assert left(FIFTH, INTERRUPTED) == (0, "minor", 30)
    assert left(FIFTH, PAUSED) == (0, "", 0)


def test_what_a_pool_serves():
    lores = ("Fire", "Aqshy", "Arcane", "Life")
    fire, *others = (Incantation(Spell(lore, 4, lore=lore)) for lore in lores)
    found = [[serves(rules, fire, one) for one in others] for rules in (WFRP4E, WINDS, FIFTH)]
    assert found == [[False] * 3, [True, True, False], [True] * 3]


@pytest.mark.parametrize(
    ("die", "sin", "wanted"),
    [
        (13, 3, (True, 2, 30, 2)),
        (14, 3, (True, 2, None, 3)),
        (40, 9, (True, 0, None, 9)),
        (40, 10, (True, 0, 100, 9)),
        (61, 1, (False, 0, 10, 0)),
        (100, 0, (False, 0, 0, 0)),
        (22, 0, (True, 1, None, 0)),
    ],
)
def test_praying_at_52(die, sin, wanted):
    judged = judge_prayer(roll(52, die), sin)
    wrath = judged.wrath and judged.wrath.modifier
    assert (judged.granted, judged.overcasts, wrath, judged.sin) == wanted


def test_armour_hinders_all_but_its_own_lore():
    layers = (Layer({"body": 2}, metal=True), Layer({"body": 1, "head": 1}, metal=False))
    sheet = Sheet(armour={"body": 3, "head": 1}, layers=layers)
    lores = ("Fire", "Metal", "Lore of Beasts")
    assert [hindrance(sheet, Spell("x", lore=lore)) for lore in lores] == [3, 1, 2]
    gold = Sheet(
        armour=sheet.armour, layers=layers, talents=(Ability("Arcane Magic", 1, "Chamon"),)
    )
    assert hindrance(gold, Spell("x", lore="Arcane")) == 1


def test_a_request_takes_the_wind_of_its_lore_and_the_best_resistance():
    def skill(lore):
        asked = magic_request(WFRP4E, WIZARD, "channel", Field(()), Spell("x", lore=lore))
        return asked.targets[0].value

    assert [skill("Fire"), skill("")] == [40, 60]
    targets = [
        Side(Sheet(traits=(Ability("Magic Resistance", 3),))),
        Side(Sheet(talents=(Ability("Magic Resistance", 2),))),
    ]
    asked = magic_request(FIFTH, WIZARD, "cast", Field(()), BOLT, targets)
    pooled = with_pool(FIFTH, with_pool(FIFTH, asked, 9), 3)
    assert judge(FIFTH, pooled.checks()[0], 12).level == 4 - 3 + 3
    asked = magic_request(WFRP4E, WIZARD, "cast", Field(()), BOLT, targets)
    assert judge(WFRP4E, asked.checks()[0], 12).level == 4 - 4


def test_a_missile():
    guard = missile.Guard.of(
        WFRP4E, Sheet({"T": 35}, armour={"left arm": 2}, talents=(Ability("Robust"),))
    )
    what, result = spell(2, 3, willpower=3), roll(60, 12)
    hit = missile.hit(WFRP4E, what, result, 0, guard)
    assert (hit.location, hit.damage, hit.wounds) == ("left arm", 11, 5)
    bought = overcasting.bought(FIFTH, {"damage": 5, "range": 2}, 7)
    assert bought == {"damage": 4, "range": 1}
    assert missile.hit(FIFTH, what, result, bought["damage"], guard).damage == 10
    assert missile.hit(WINDS, what, result, 0, guard).wounds == 1
    assert overcasting.bought(FIFTH, {"damage": 5, "range": 2}, 6) == {}


def test_the_chance_to_cast_counts_criticals_that_fall_short():
    # 01 to 19 reach +4, and 22, 33 and 44 are Criticals.
    odds = casting_odds(WFRP4E, Check(52), spell(4), 0)
    assert (odds.passed, odds.minor, odds.major) == pytest.approx((0.22, 0.10, 0))
    full = casting_odds(WFRP4E, Check(52), spell(4), 4)
    assert (full.passed, full.minor, full.major) == pytest.approx((0.52, 0.46, 0.06))


@pytest.mark.parametrize(
    ("text", "wanted", "ingredient"),
    [
        ("bolt", BOLT, False),
        ("Bolt, with an ingredient", BOLT, True),
        ("bolt of ch ingredient", Spell("Bolt of Change", 9), True),
        ("Bolt cn 6", Spell("Bolt", 6, 4), False),
        ("Damage 2 Iron", Spell("Damage 2 Iron", 3), False),
        ("Bo cn 1", Spell("Bo", 1), False),
        ("Zap (CN: 3, Damage +2)", Spell("Zap", 3, 2), False),
        ("cn3 dmg0 Zap", Spell("Zap", 3, 0), False),
        ("cn 3", Spell("", 3), False),
        (
            "Stream of Corruption cn 5 grimoire",
            Spell("Stream of Corruption", 5, memorised=False),
            False,
        ),
        ("Unread cn 2 lore of metal", Spell("Unread", 2, lore="Metal"), False),
        ("Bolt → CN 4 · damage 4 · 22.00% ingredient", BOLT, True),
    ],
)
def test_reading_a_spell(text, wanted, ingredient):
    what, _ = read_spell(WFRP4E, text, WIZARD)
    assert (what.spell, what.ingredient) == (wanted, ingredient)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Name a saved spell"),
        ("Zap", "`Zap cn 4`"),
        ("Blot", "Did you mean `Bolt`"),
        ("bo", "could be"),
        ("Unread", "No Casting Number"),
        ("Zap cn 100", "from 0 to 99"),
        ("Zap cn -1", "from 0 to 99"),
        ("Zap cn 4 cn 5", "contradicts"),
        ("Zap cn 4.5", "not understood"),
        ("Zap cn 4 damage d10", "`damage d10` is not understood"),
        ("Bolt +20", "`+20` is not understood"),
        ("Zap 52 cn 4", "`52` is not understood"),
        ("Zap ingrediant cn 4", "`ingrediant` is not understood"),
        ("Zap cn 4 secret", "`secret` is not understood"),
    ],
)
def test_a_spell_that_is_refused(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_spell(WFRP4E, text, WIZARD)
    assert cause in str(refusal.value.words)


def test_reading_overcasts_and_prayers():
    assert read_overcasts(FIFTH, "Damage 5 and 2 on range", True, 7) == {"damage": 5, "range": 2}
    assert read_overcasts(FIFTH, "none", True, 7) == {}
    for text in ("damage 1", "range 8", "area 2", "range 1, range 2", "range -1", "3", "range"):
        with pytest.raises(Refusal):
            read_overcasts(FIFTH, text, False, 7)
    priest = Sheet(prayers=(Invocation("Blessing of Luck"),))
    assert [read_prayer(text, priest) for text in ("luck", "Smite")] == [
        *priest.prayers,
        Invocation("Smite"),
    ]
    with pytest.raises(Refusal):
        read_prayer("Smite sin 2", priest)
