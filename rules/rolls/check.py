"""Judging one roll against one target, or against several in a Combined test.

A roll is read in three steps: its verdict, its level, and then the bonuses to that level.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice import digits, is_double, swapped, tens, units
from rules.language.text import marked
from rules.rolls.modifiers import Moves, Reason, amount_of, reasons, source_of, total
from rules.rolls.target import level_modifiers, sources, target_of
from rules.rolls.terms import Check, Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset

BONUS_DIE = "bonus die"
REVERSALS: tuple[Moves, ...] = ("reverses", "reverses to one", "reverses any failure")

_FAILS_FROM = 96
_SUCCEEDS_UP_TO = 5
_ASTOUNDING = 5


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


class _Verdict(NamedTuple):
    """One that is `granted` failed on the die, and is a success all the same."""

    success: bool
    critical: bool
    fumble: bool
    granted: bool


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
        advantage = amount_of(sources(rules, check))
        if advantage > 0:
            roll = min(die, swapped(die))
        elif advantage < 0:
            roll = max(die, swapped(die))
        else:
            roll = _reversed_by_talent(rules, check, usual)
        results.append(_read(rules, check, die, roll, bonus_dice))
    return tuple(results)


def may_reverse(rules: Ruleset, terms: Terms) -> bool:
    return terms.reverse or (terms.difficulty == "easy" and rules.difficulty == "reverse-or-need")


def grade_of(rules: Ruleset, outcome: Outcome) -> int:
    """From 0 for a Marginal success or failure, to 3 for an Astounding one."""
    size = outcome.level if outcome.success else -outcome.level
    thresholds = (2, 4, 6) if rules.outcome_names == "fourth" else (1, 3, 5)
    return sum(size >= least for least in thresholds)


def die_decides(rules: Ruleset, check: Check) -> bool:
    """Whether it is a side in a high-roll contest, where its own level means nothing."""
    return check.opposed and rules.opposed == "high-roll"


def overruled_by(rules: Ruleset, result: Result) -> str:
    """The rule that decided, if the verdict is not what the roll against the target gives."""
    if result.success == (result.roll <= result.target):
        return ""
    if result.roll >= _FAILS_FROM and not result.success:
        return marked("automatic failure: the highest rolls always fail")
    if result.success and _succeeds_automatically(rules, result.roll):
        return marked("automatic success: the lowest rolls always succeed")
    if result.success and source_of(result.check.modifiers, "sure success"):
        return marked("this roll cannot fail")
    return marked("the level decides, with its modifiers")


def explodes(rules: Ruleset, result: Result) -> bool:
    """Whether this result earns bonus dice."""
    return result.critical and rules.exploding_criticals == "on" and not result.check.terms.simple


def misses_below_0(check: Check) -> bool:
    """Whether it is an attack that a level below 0 makes a miss, whatever its die."""
    moves = {modifier.moves for modifier in check.modifiers}
    if "sure success" in moves:
        return False
    return "misses below 0" in moves or ("misses below 0 unopposed" in moves and not check.opposed)


def _read(rules: Ruleset, check: Check, die: int, roll: int, bonus_dice: Sequence[int]) -> Result:
    target = target_of(rules, check)
    moved = level_modifiers(rules, check)
    verdict = _verdict(rules, check, target, roll, amount_of(moved))
    base = 0
    bonuses: list[Reason] = []
    if not check.terms.simple:
        scores_0 = _scores_0(rules, check, target, roll, verdict)
        if not scores_0:
            base = _base_level(rules, target, roll, verdict.success)
        bonuses = _bonuses(rules, check, target, verdict, moved, bonus_dice)
        from_units = _units_for_level(check, roll, base) if verdict.success and not scores_0 else []
        if scores_0:
            correction = _back_to_0(rules, check, moved)
        else:
            correction = _back_to_floor(rules, check, target, roll, verdict, moved) - base
        if correction:
            bonuses.append((correction, marked("automatic result")))
        bonuses += from_units
        bonuses += _down_to_one(check, die, roll, base + amount_of(bonuses))
        bonuses += _astounding(rules, check, verdict, base + amount_of(bonuses))
    result = Result(
        success=verdict.success,
        level=base + amount_of(bonuses),
        need=check.terms.need,
        check=check,
        target=target,
        die=die,
        roll=roll,
        base=base,
        bonuses=tuple(bonuses),
        critical=verdict.critical,
        fumble=verdict.fumble,
    )
    if result.success and result.level < 0 and misses_below_0(check):
        return _as_hard(result)
    return result


def _verdict(rules: Ruleset, check: Check, target: int, roll: int, levels: int) -> _Verdict:
    special = {modifier.moves for modifier in check.modifiers}
    if _succeeds(rules, target, roll, levels):
        lucky = roll <= 3 if rules.criticals == "01-03" else is_double(roll)
        impales = "critical on tens" in special and roll % 10 == 0
        return _Verdict(success=True, critical=lucky or impales, fumble=False, granted=False)
    if "sure success" in special:
        return _Verdict(success=True, critical=False, fumble=False, granted=True)
    dangerous = "fumble on nines" in special and "9" in digits(roll)
    fumble = dangerous or is_double(roll)
    return _Verdict(success=False, critical=False, fumble=fumble, granted=False)


def _succeeds(rules: Ruleset, target: int, roll: int, levels: int) -> bool:
    if roll >= _FAILS_FROM:
        return False
    if _succeeds_automatically(rules, roll):
        return True
    if rules.level_bonuses == "verdict":
        level = tens(target) - tens(roll) + levels
        if level != 0:
            return level > 0
    return roll <= target


def _succeeds_automatically(rules: Ruleset, roll: int) -> bool:
    return roll <= _SUCCEEDS_UP_TO and rules.automatic != "failure-only"


def _scores_0(rules: Ruleset, check: Check, target: int, roll: int, verdict: _Verdict) -> bool:
    """Whether it succeeded only by a favour that earns no level, as in shooting at a group."""
    if verdict.granted:
        return True
    if not verdict.success or rules.level_bonuses == "verdict":
        return False
    favours = reasons(check.modifiers, "target, scoring 0")
    return bool(favours) and roll > max(_SUCCEEDS_UP_TO, target - amount_of(favours))


def _base_level(rules: Ruleset, target: int, roll: int, success: bool) -> int:
    level = _level_of_die(rules, target, roll, success)
    if rules.level_bonuses == "verdict":
        # There the floors come after the bonuses.
        return level
    return _floored(rules, level, roll, success)


def _level_of_die(rules: Ruleset, target: int, roll: int, success: bool) -> int:
    if success and rules.success_levels == "tens-die":
        return tens(roll)
    return tens(target) - tens(roll)


def _floored(rules: Ruleset, level: int, roll: int, success: bool) -> int:
    """01–05 and 96–00 score no worse, and no better, than their verdicts allow."""
    least = 1 if rules.automatic == "both" else 0
    if roll >= _FAILS_FROM and not success:
        return min(level, -least)
    if _succeeds_automatically(rules, roll):
        return max(level, least)
    return level


def _bonuses(
    rules: Ruleset,
    check: Check,
    target: int,
    verdict: _Verdict,
    moved: list[Reason],
    bonus_dice: Sequence[int],
) -> list[Reason]:
    """A bonus die is listed even if it adds 0, since it was thrown."""
    found: list[Reason] = []
    if verdict.critical and rules.exploding_criticals == "on":
        found += [(tens(face), BONUS_DIE) for face in bonus_dice]
    if verdict.success and target >= 110 and rules.over_100 == "on":
        found.append((tens(target - 100), marked("over 100")))
    found += moved
    if verdict.success:
        on_a_success = reasons(check.modifiers, "level on a success", "talent's level")
        found += [(amount, why) for amount, why in on_a_success if amount]
    return found


def _units_for_level(check: Check, roll: int, base: int) -> list[Reason]:
    """A talent may put the units die in place of a lower level."""
    talent = source_of(check.modifiers, "units for level")
    return [(units(roll) - base, talent)] if talent and units(roll) > base else []


def _down_to_one(check: Check, die: int, roll: int, level: int) -> list[Reason]:
    """A roll that such a talent has reversed scores +1 at most, with all its bonuses."""
    talent = source_of(check.modifiers, "reverses to one")
    return [(1 - level, talent)] if talent and roll != die and level > 1 else []


def _levels_before_floors(rules: Ruleset, check: Check, moved: list[Reason]) -> int:
    if rules.level_bonuses == "verdict":
        return amount_of(moved)
    return total(check.modifiers, "level")


def _back_to_0(rules: Ruleset, check: Check, moved: list[Reason]) -> int:
    """No modifier moves a hit that scores 0."""
    on_a_success = reasons(check.modifiers, "level on a success", "talent's level")
    return -_levels_before_floors(rules, check, moved) - amount_of(on_a_success)


def _back_to_floor(
    rules: Ruleset, check: Check, target: int, roll: int, verdict: _Verdict, moved: list[Reason]
) -> int:
    """The level that the die must count for, so that no modifier takes the roll past a floor."""
    early = _levels_before_floors(rules, check, moved)
    if verdict.success:
        early += total(check.modifiers, "talent's level")
    level = _level_of_die(rules, target, roll, verdict.success) + early
    if not (rules.level_bonuses == "verdict" and die_decides(rules, check)):
        level = _floored(rules, level, roll, verdict.success)
    return level - early


def _astounding(rules: Ruleset, check: Check, verdict: _Verdict, level: int) -> list[Reason]:
    """What it takes to make a Critical at least +5, and a Fumble at most −5."""
    if rules.astounding_doubles == "off" or die_decides(rules, check):
        return []
    if source_of(check.modifiers, "doubles as rolled"):
        return []
    if verdict.critical and level < _ASTOUNDING:
        return [(_ASTOUNDING - level, marked("Critical"))]
    if verdict.fumble and level > -_ASTOUNDING:
        return [(-_ASTOUNDING - level, marked("Fumble"))]
    return []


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


def _best_reading(rules: Ruleset, checks: Sequence[Check], die: int) -> int:
    """The die as it fell or reversed, whichever serves the roller better."""
    if die >= _FAILS_FROM and rules.automatic == "failure-only":
        return die
    as_rolled = [_read(rules, check, die, die, ()) for check in checks]
    if all(result.success for result in as_rolled):
        return die
    reversal = [_read(rules, check, die, swapped(die), ()) for check in checks]
    return swapped(die) if _worth(rules, reversal) > _worth(rules, as_rolled) else die


def _reversed_by_talent(rules: Ruleset, check: Check, roll: int) -> int:
    """A talent reverses only a failure, and most only into a success."""
    moves = {modifier.moves for modifier in check.modifiers}
    if moves.isdisjoint(REVERSALS):
        return roll
    better = _best_reading(rules, [check], roll)
    if "reverses any failure" in moves or _read(rules, check, roll, better, ()).success:
        return better
    return roll


def _worth(rules: Ruleset, results: list[Result]) -> tuple[int, ...]:
    if die_decides(rules, results[0].check):
        return (results[0].height,)
    passes = sum(result.passed for result in results)
    # A lone success that falls short of its need is still better than any failure.
    lone_success = len(results) == 1 and results[0].success
    return passes, lone_success, sum(result.level for result in results)
