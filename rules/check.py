"""Judging one roll against one target, or against several in a Combined test."""

from collections.abc import Sequence

from rules.dice import digits, is_double, swapped, tens
from rules.modifiers import Modifier, Reason, reasons, source_of, total
from rules.ruleset import Ruleset
from rules.text import marked
from rules.value import Value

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


class Check(Value, frozen=True):
    """One target to roll against."""

    skill: int
    terms: Terms = Terms()
    helpers: int = 0
    fortune: bool = False
    opposed: bool = False
    modifiers: tuple[Modifier, ...] = ()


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
    """An outcome with its reasons. `die` is what fell, and `roll` what counts after reversing."""

    check: Check
    target: int
    die: int
    roll: int
    base: int
    bonuses: tuple[Reason, ...]
    critical: bool
    fumble: bool

    @property
    def height(self) -> int:
        """Rank in a high-roll contest: successes from the top, then failures from the bottom."""
        return self.roll if self.success else -self.roll


def modifiers(rules: Ruleset, check: Check) -> list[Reason]:
    """Everything that moves the target."""
    terms = check.terms
    ladder = LADDER.get(terms.difficulty, 0) if rules.difficulty == "ladder" else 0
    every = (
        (ladder, terms.difficulty.title()),
        (terms.modifier, ""),
        *_advantage(rules, check),
        (10 * check.helpers, marked("help")),
        *reasons(check.modifiers, "target", "target, scoring 0"),
    )
    return [reason for reason in every if reason[0]]


def _advantage(rules: Ruleset, check: Check) -> list[Reason]:
    """What was typed is not added to what the tracker holds, but a charge is."""
    name, typed = marked("Advantage"), check.terms.advantage
    if rules.advantage == "group":
        return [
            (10 * max(0, typed - 1), name),
            *((10, why) for _, why in reasons(check.modifiers, "advantage")[:1]),
        ]
    if not check.modifiers:
        return [(20 * bool(typed) if rules.advantage == "flat" else 10 * typed, name)]
    held = max([(typed, name), *reasons(check.modifiers, "advantage")], key=lambda one: one[0])
    more = reasons(check.modifiers, "more advantage")
    if rules.advantage == "flat":
        return [(20, why) for points, why in (held, *more) if points][:1]
    return [(10 * points, why) for points, why in (held, *more[: max(0, 10 - held[0])])]


def target_of(rules: Ruleset, check: Check) -> int:
    return max(0, check.skill + sum(amount for amount, _ in modifiers(rules, check)))


def may_reverse(rules: Ruleset, terms: Terms) -> bool:
    return terms.reverse or (terms.difficulty == "easy" and rules.difficulty == "reverse-or-need")


def judge(rules: Ruleset, check: Check, die: int, bonus_dice: Sequence[int] = ()) -> Result:
    return judge_combined(rules, (check,), die, bonus_dice)[0]


def judge_combined(
    rules: Ruleset, checks: Sequence[Check], die: int, bonus_dice: Sequence[int] = ()
) -> tuple[Result, ...]:
    """One result for each check. The checks share their terms, the die and the bonus dice."""
    roll = _best_reading(rules, checks, die) if may_reverse(rules, checks[0].terms) else die
    return tuple(_read(rules, check, die, roll, bonus_dice) for check in checks)


def explodes(rules: Ruleset, result: Result) -> bool:
    """Whether this result earns bonus dice."""
    return result.critical and rules.exploding_criticals == "on" and not result.check.terms.simple


def _best_reading(rules: Ruleset, checks: Sequence[Check], die: int) -> int:
    as_rolled = [_read(rules, check, die, die, ()) for check in checks]
    doomed = die >= 96 and rules.automatic == "failure-only"
    if doomed or all(result.success for result in as_rolled):
        return die

    def worth(results: list[Result]) -> tuple[int, ...]:
        if checks[0].opposed and rules.opposed == "high-roll":
            return (results[0].height,)
        passes = sum(result.passed for result in results)
        # A lone success that falls short of its need is still better than any failure.
        lone_success = len(results) == 1 and results[0].success
        return passes, lone_success, sum(result.level for result in results)

    reversal = [_read(rules, check, die, swapped(die), ()) for check in checks]
    return swapped(die) if worth(reversal) > worth(as_rolled) else die


def _read(rules: Ruleset, check: Check, die: int, roll: int, bonus_dice: Sequence[int]) -> Result:
    target = target_of(rules, check)
    success = roll < 96 and (roll <= target or (roll <= 5 and rules.automatic == "both"))
    sure = not success and bool(source_of(check.modifiers, "sure success"))
    lucky = roll <= 3 if rules.criticals == "01-03" else is_double(roll)
    lucky = lucky or (roll % 10 == 0 and bool(source_of(check.modifiers, "critical on tens")))
    unlucky = "9" in digits(roll) and bool(source_of(check.modifiers, "fumble on nines"))
    critical, success = success and lucky, success or sure
    fumble = not success and (unlucky or is_double(roll))
    base = 0
    bonuses: tuple[Reason, ...] = ()
    if not check.terms.simple:
        owed = success and roll > max(5, target - total(check.modifiers, "target, scoring 0"))
        base = 0 if owed else _base_level(rules, target, roll, success)
        exploding = critical and rules.exploding_criticals == "on"
        bonuses = _bonuses(rules, check, target, success, bonus_dice if exploding else ())
        if check.modifiers:
            bonuses += _held_back(rules, check, target, roll, success, owed)
    level = base + sum(amount for amount, _ in bonuses)
    need = check.terms.need
    return Result(success, level, need, check, target, die, roll, base, bonuses, critical, fumble)


def _held_back(
    rules: Ruleset, check: Check, target: int, roll: int, success: bool, owed: bool
) -> tuple[Reason, ...]:
    """No modifier takes a roll past the floors, or moves a hit that scores 0."""
    moved = total(check.modifiers, "level")
    if owed:
        moved += total(check.modifiers, "level on a success")
        back = -moved
    else:
        floored = _base_level(rules, target, roll, success, moved)
        back = floored - moved - _base_level(rules, target, roll, success)
    return ((back, marked("automatic result")),) if back else ()


def _base_level(rules: Ruleset, target: int, roll: int, success: bool, moved: int = 0) -> int:
    floors = rules.automatic == "both"
    if not success:
        level = tens(target) - tens(roll)
        return min(level + moved, -1) if floors and roll >= 96 else min(level, 0) + moved
    level = tens(roll) if rules.success_levels == "tens-die" else tens(target) - tens(roll)
    return max(level + moved, 1) if floors and roll <= 5 else level + moved


def _bonuses(
    rules: Ruleset, check: Check, target: int, success: bool, bonus_dice: Sequence[int]
) -> tuple[Reason, ...]:
    over_100 = tens(max(0, target - 100)) if success and rules.over_100 == "on" else 0
    others = (
        (over_100, marked("over 100")),
        (check.terms.bonus, marked("bonus")),
        *reasons(check.modifiers if success else (), "level on a success"),
        *reasons(check.modifiers, "level", "level after floors"),
        (int(check.fortune), marked("Fortune")),
    )
    return (
        *((tens(face), BONUS_DIE) for face in bonus_dice),
        *(reason for reason in others if reason[0]),
    )
