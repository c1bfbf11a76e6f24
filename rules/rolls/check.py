"""Judging one roll against one target, or against several in a Combined test."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.dice import digits, is_double, swapped, tens
from rules.language.text import marked
from rules.rolls.modifiers import Modifier, Reason, amount_of, reasons, source_of, total
from rules.value import Value
from rules.variants.ruleset import Ruleset

LADDER = {
    marked("Very Easy").lower(): 60,
    marked("Easy").lower(): 40,
    marked("Average").lower(): 20,
    marked("Challenging").lower(): 0,
    marked("Difficult").lower(): -10,
    marked("Hard").lower(): -20,
    marked("Very Hard").lower(): -30,
}
BONUS_DIE = "bonus die"


class Terms(Value, frozen=True):
    """All that a player can say about a test, its target aside."""

    difficulty: str = ""
    modifier: int = 0
    advantage: int = 0
    reverse: bool = False
    need: int = 0
    bonus: int = 0
    simple: bool = False
    circumstances: tuple[str, ...] = ()
    damage: int = 0
    disadvantage: int = 0


_NO_TERMS = Terms()


class Check(Value, frozen=True):
    """One target to roll against."""

    skill: int
    terms: Terms = Terms()
    helpers: int = 0
    fortune: bool = False
    opposed: bool = False
    modifiers: tuple[Modifier, ...] = ()

    @property
    def is_bare(self) -> bool:
        """Whether nothing but Fortune bears on it, as with most rolls."""
        return self.terms == _NO_TERMS and not (self.modifiers or self.helpers)


class Outcome(Value, frozen=True):
    """A verdict and a signed level, kept apart because +0 and −0 differ."""

    success: bool
    level: int
    need: int

    @property
    def passed(self) -> bool:
        """Whether the task is done: a success can still fall short of a need."""
        return self.success and not (self.need and self.level < self.need)


class Result(Outcome, frozen=True):
    """An outcome with its reasons. `die` is what fell, and `roll` what counts after reversing.

    `hardships` are the penalties for which an attack missed. They are in its need, not its level.
    """

    check: Check
    target: int
    die: int
    roll: int
    base: int
    bonuses: tuple[Reason, ...]
    critical: bool
    fumble: bool
    hardships: tuple[Reason, ...] = ()

    @property
    def height(self) -> int:
        """Rank in a high-roll contest: successes from the top, then failures from the bottom."""
        return self.roll if self.success else -self.roll


def modifiers(rules: Ruleset, check: Check) -> list[Reason]:
    """Everything that moves the target. Where 10 is a level, only what does not divide by 10."""
    if check.is_bare:
        return []
    if rules.difficulty == "levels":
        return [one for one in reasons(check.modifiers, "target") if one[0] % 10]
    return _in_tens(rules, check)


def level_modifiers(rules: Ruleset, check: Check) -> list[Reason]:
    """All that moves the level whatever is rolled. Under `difficulty: levels`, 10 is one level."""
    paid = [(1, marked("Fortune"))] * check.fortune
    if check.is_bare:
        return paid
    in_tens = _in_tens(rules, check) if rules.difficulty == "levels" else ()
    tens_of = [
        (n // 10, why or f"({n:+} ÷ 10)".replace("-", "−")) for n, why in in_tens if not n % 10
    ]
    net = amount_of(sources(rules, check))
    every = (
        *tens_of,
        (max(0, net - 1), marked("Advantage")),
        (min(0, net + 1), marked("Disadvantage")),
        (check.terms.bonus, marked("bonus")),
        *reasons(check.modifiers, "level", "level after floors"),
        *paid,
    )
    return [reason for reason in every if reason[0]]


def sources(rules: Ruleset, check: Check) -> list[Reason]:
    """Where Advantage reverses, its sources. Those of Disadvantage count against them."""
    if rules.advantage != "reverse" or check.is_bare:
        return []
    every = (
        (check.terms.advantage, ""),
        (-check.terms.disadvantage, ""),
        (int(rules.assistance == "advantage" and check.helpers > 0), marked("help")),
        *_given(check),
        *reasons(check.modifiers, "more advantage"),
    )
    return [reason for reason in every if reason[0]]


def _given(check: Check) -> list[Reason]:
    """Momentum is held or not, so a charge adds nothing to it."""
    momentum = [(1, marked("Momentum"))] * bool(source_of(check.modifiers, "momentum"))
    return [*momentum, *reasons(check.modifiers, "advantage")]


def _in_tens(rules: Ruleset, check: Check) -> list[Reason]:
    terms = check.terms
    ladder = 0 if rules.difficulty == "reverse-or-need" else LADDER.get(terms.difficulty, 0)
    every = (
        (ladder, terms.difficulty.title()),
        (terms.modifier, ""),
        *(() if rules.advantage == "reverse" else _advantage(rules, check)),
        (10 * check.helpers * (rules.assistance != "advantage"), marked("help")),
        *reasons(check.modifiers, "target", "target, scoring 0"),
    )
    return [reason for reason in every if reason[0]]


def _advantage(rules: Ruleset, check: Check) -> list[Reason]:
    """What was typed is not added to what the tracker holds, but a charge is."""
    name, typed, point = (
        marked("Advantage"),
        check.terms.advantage,
        20 if rules.advantage == "flat" else 10,
    )
    if not (check.modifiers or check.helpers):
        points = {"flat": bool(typed), "group": max(0, typed - 1)}.get(rules.advantage, typed)
        return [(point * points, name)]
    given = _given(check)
    given += [(1, marked("help"))] * (rules.assistance == "advantage" and check.helpers > 0)
    against = [(-point, why) for points, why in given if points < 0][:1]
    if rules.advantage == "group":
        return [
            (10 * max(0, typed - 1), name),
            *[(10, why) for n, why in given if n > 0][:1],
            *against,
        ]
    held = max([(typed, name), *given], key=lambda one: one[0])
    more = reasons(check.modifiers, "more advantage")
    if rules.advantage == "flat":
        return [(20, why) for points, why in (held, *more) if points][:1] + against
    return [(10 * points, why) for points, why in (held, *more[: max(0, 10 - held[0])])] + against


def target_of(rules: Ruleset, check: Check) -> int:
    return max(0, check.skill + amount_of(modifiers(rules, check)))


def may_reverse(rules: Ruleset, terms: Terms) -> bool:
    return terms.reverse or (terms.difficulty == "easy" and rules.difficulty == "reverse-or-need")


def judge(rules: Ruleset, check: Check, die: int, bonus_dice: Sequence[int] = ()) -> Result:
    return judge_combined(rules, (check,), die, bonus_dice)[0]


def judge_combined(
    rules: Ruleset, checks: Sequence[Check], die: int, bonus_dice: Sequence[int] = ()
) -> tuple[Result, ...]:
    """One result for each check. The checks share their terms, the die and the bonus dice.

    Each has its own Advantage or Disadvantage, since a condition may hamper one skill alone.
    """
    usual = _best_reading(rules, checks, die) if may_reverse(rules, checks[0].terms) else die
    results = []
    for check in checks:
        net = amount_of(sources(rules, check))
        roll = (min if net > 0 else max)(die, swapped(die)) if net else usual
        results.append(_read(rules, check, die, roll, bonus_dice))
    return tuple(results)


def grade_of(rules: Ruleset, outcome: Outcome) -> int:
    """From 0 for a Marginal success or failure, to 3 for an Astounding one."""
    size = outcome.level if outcome.success else -outcome.level
    return sum(
        size >= least for least in ((2, 4, 6) if rules.outcome_names == "fourth" else (1, 3, 5))
    )


def die_decides(rules: Ruleset, check: Check) -> bool:
    """Whether it is a side in a high-roll contest, where its own level means nothing."""
    return check.opposed and rules.opposed == "high-roll"


def may_be_critical(die: int) -> bool:
    """Whether it can be one under any rules, reversed or not. Most dice need no closer look."""
    return is_double(die) or "0" in digits(die)


def explodes(rules: Ruleset, result: Result) -> bool:
    """Whether this result earns bonus dice."""
    return result.critical and rules.exploding_criticals == "on" and not result.check.terms.simple


def _best_reading(rules: Ruleset, checks: Sequence[Check], die: int) -> int:
    as_rolled = [_read(rules, check, die, die, ()) for check in checks]
    doomed = die >= 96 and rules.automatic == "failure-only"
    if doomed or all(result.success for result in as_rolled):
        return die

    def worth(results: list[Result]) -> tuple[int, ...]:
        if die_decides(rules, checks[0]):
            return (results[0].height,)
        passes = sum(result.passed for result in results)
        # A lone success that falls short of its need is still better than any failure.
        lone_success = len(results) == 1 and results[0].success
        return passes, lone_success, sum(result.level for result in results)

    reversal = [_read(rules, check, die, swapped(die), ()) for check in checks]
    return swapped(die) if worth(reversal) > worth(as_rolled) else die


def _read(rules: Ruleset, check: Check, die: int, roll: int, bonus_dice: Sequence[int]) -> Result:
    target, moved = target_of(rules, check), level_modifiers(rules, check)
    decides = rules.level_bonuses == "verdict"
    difference = tens(target) - tens(roll) + amount_of(moved)
    success = difference > 0 if decides and difference else roll <= target
    success = roll < 96 and (success or (roll <= 5 and rules.automatic != "failure-only"))
    special = {one.moves for one in check.modifiers} if check.modifiers else ()
    lucky = roll <= 3 if rules.criticals == "01-03" else is_double(roll)
    critical = success and (lucky or ("critical on tens" in special and roll % 10 == 0))
    sure = not success and "sure success" in special
    success = success or sure
    unlucky = "fumble on nines" in special and "9" in digits(roll)
    fumble = not success and (unlucky or is_double(roll))
    base, bonuses = 0, list[Reason]()
    if not check.terms.simple:
        owed = sure
        if "target, scoring 0" in special and success and not decides:
            owed |= roll > max(5, target - total(check.modifiers, "target, scoring 0"))
        base = 0 if owed else _base_level(rules, target, roll, success)
        exploding = critical and rules.exploding_criticals == "on"
        if exploding:
            bonuses += [(tens(face), BONUS_DIE) for face in bonus_dice]
        if success and target > 100 and rules.over_100 == "on":
            bonuses.append((tens(target - 100), marked("over 100")))
        bonuses += moved
        if success and special:
            bonuses += reasons(check.modifiers, "level on a success")
        if decides or check.modifiers:
            early = amount_of(moved) if decides else total(check.modifiers, "level")
            # No modifier takes a roll past the floors, or moves a hit that scores 0.
            floored = _unfloored(rules, target, roll, success) + early
            if not (decides and die_decides(rules, check)):
                floored = _floored(rules, floored, roll, success)
            back = (
                -early - total(check.modifiers, "level on a success")
                if owed
                else floored - early - base
            )
            bonuses.append((back, marked("automatic result")))
        if (critical or fumble) and _astounds(rules, check):
            level = base + amount_of(bonuses)
            bonuses.append(
                (max(0, 5 - level), marked("Critical"))
                if critical
                else (min(0, -5 - level), marked("Fumble"))
            )
    shown = tuple([reason for reason in bonuses if reason[0] or reason[1] == BONUS_DIE])
    level, need = base + amount_of(shown), check.terms.need
    result = Result(success, level, need, check, target, die, roll, base, shown, critical, fumble)
    if success and level < 0 and misses_below_0(check):
        return _as_hard(result)
    return result


def misses_below_0(check: Check) -> bool:
    """Whether it is an attack that a level below 0 makes a miss, whatever its die."""
    moves = {one.moves for one in check.modifiers}
    if "sure success" in moves:
        return False
    return "misses below 0" in moves or ("misses below 0 unopposed" in moves and not check.opposed)


def _as_hard(result: Result) -> Result:
    """As a Hard test that fell short: 6 less 7 is 6 Successes, where 7 were needed."""
    hardships = tuple((-amount, why) for amount, why in result.bonuses if amount < 0)
    return replace(
        result,
        level=result.level + amount_of(hardships),
        need=result.need + amount_of(hardships),
        bonuses=tuple((amount, why) for amount, why in result.bonuses if amount >= 0),
        hardships=hardships,
    )


def _astounds(rules: Ruleset, check: Check) -> bool:
    exempt = die_decides(rules, check) or source_of(check.modifiers, "doubles as rolled")
    return rules.astounding_doubles == "on" and not exempt


def _base_level(rules: Ruleset, target: int, roll: int, success: bool) -> int:
    level = _unfloored(rules, target, roll, success)
    return level if rules.level_bonuses == "verdict" else _floored(rules, level, roll, success)


def _unfloored(rules: Ruleset, target: int, roll: int, success: bool) -> int:
    return (
        tens(roll) if success and rules.success_levels == "tens-die" else tens(target) - tens(roll)
    )


def _floored(rules: Ruleset, level: int, roll: int, success: bool) -> int:
    """01–05 and 96–00 score no worse, and no better, than their verdicts allow."""
    least = int(rules.automatic == "both")
    if roll >= 96 and not success:
        return min(level, -least)
    return max(level, least) if roll <= 5 and rules.automatic != "failure-only" else level
