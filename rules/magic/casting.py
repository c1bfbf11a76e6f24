"""What a casting roll comes to: whether the spell is cast, its overcasts and any miscast."""

from typing import Literal

from rules.combat.dues import Due
from rules.dice import tens, units
from rules.magic.spells import WITCHCRAFT, Incantation
from rules.rolls.check import Result
from rules.value import Value
from rules.variants.ruleset import Ruleset

Miscast = Literal["", "minor", "major"]
# What a Critical can choose: to cast whatever the level, to wound, or to be past dispelling.
Choice = Literal["power", "wound", "unstoppable"]

_MISCASTS: tuple[Miscast, ...] = ("", "minor", "major")


class Cast(Value, frozen=True):
    """`choice` is the one that counts, and `choices` are those that are still open.

    Overcasts are `capped` if the caster's characteristics held some back.
    """

    cast: bool
    overcasts: int = 0
    miscast: Miscast = ""
    choice: Choice | None = None
    choices: tuple[Choice, ...] = ()
    capped: bool = False


def needed(rules: Ruleset, what: Incantation, pool: int) -> int:
    """The level that casts it, with that many levels channelled."""
    if rules.casting == "winds-of-magic":
        return max(0, what.cn - pool)
    return 0 if rules.casting == "core" and pool >= what.cn else what.cn


def judge_cast(
    rules: Ruleset, what: Incantation, result: Result, pool: int = 0, chosen: Choice | None = None
) -> Cast:
    """A Critical that falls short chooses to cast, since nothing else would be of use."""
    fifth = rules.casting == "fifth"
    spare = result.level - needed(rules, what, pool)
    critical = result.critical and not (fifth and what.petty)
    miscast = _miscast(rules, what, result, pool, critical)
    reached = result.passed and spare >= 0
    if not (reached or critical):
        return Cast(False, miscast=miscast)
    choices = _critical_choices(rules, what) if critical else ()
    choice: Choice | None = None
    if not reached:
        choice = "power"
    elif chosen in choices:
        choice = chosen
    earned = _overcasts_earned(rules, result, spare, choice)
    overcasts = _within_limit(what, earned) if fifth else earned
    capped = overcasts < earned and _may_overcast(what)
    return Cast(True, overcasts, miscast, choice, () if choice else choices, capped)


def miscast_due(miscast: Miscast, modifier: int = 0) -> Due:
    return Due("miscast", f"{miscast}mis", modifier=modifier)


def _critical_choices(rules: Ruleset, what: Incantation) -> tuple[Choice, ...]:
    choices: list[Choice] = []
    if rules.casting != "core":
        choices.append("power")
    if what.spell.damage is not None:
        choices.append("wound")
    choices.append("unstoppable")
    return tuple(choices)


def _overcasts_earned(rules: Ruleset, result: Result, spare: int, choice: Choice | None) -> int:
    spare = max(0, spare)
    if rules.casting == "core":
        return spare // 2
    if choice == "power":
        return spare + tens(result.roll)
    return spare


def _may_overcast(what: Incantation) -> bool:
    """Under the fifth edition: no petty spell may, nor one that is read from a book."""
    return not what.petty and (what.spell.memorised or what.doubles)


def _within_limit(what: Incantation, overcasts: int) -> int:
    """The fifth edition allows the caster's two bonuses in all."""
    if not _may_overcast(what):
        return 0
    if what.willpower is None or what.intelligence is None:
        return overcasts
    return min(overcasts, what.willpower + what.intelligence)


def _miscast(
    rules: Ruleset, what: Incantation, result: Result, pool: int, critical: bool
) -> Miscast:
    """Two Minors make a Major, and an ingredient lowers it by one step."""
    steps = 0
    if result.fumble or (critical and not what.diction):
        steps = 1
    if rules.casting == "fifth":
        if what.near_corruption:
            steps *= 2
    elif not result.success and needed(rules, what, pool) < what.cn:
        # The channelled levels that it drew on break loose.
        steps += 1
    steps += _risks(rules, what, result)
    if what.ingredient and not is_witchcraft(rules, what):
        steps -= 1
    return _MISCASTS[max(0, min(steps, 2))]


def with_risks(rules: Ruleset, what: Incantation, result: Result, miscast: Miscast) -> Miscast:
    """A channelling roll's miscast, with those that its lore and its place add."""
    return _MISCASTS[min(_MISCASTS.index(miscast) + _risks(rules, what, result), 2)]


def is_witchcraft(rules: Ruleset, what: Incantation) -> bool:
    """Whether it miscasts of itself, which is then all that an ingredient prevents."""
    return what.lore == WITCHCRAFT and rules.casting != "fifth"


def _risks(rules: Ruleset, what: Incantation, result: Result) -> int:
    """The fourth edition's further Minor Miscasts."""
    tainted = what.near_corruption and units(result.roll) == 8 and rules.casting != "fifth"
    return int(tainted) + int(is_witchcraft(rules, what) and not what.ingredient)
