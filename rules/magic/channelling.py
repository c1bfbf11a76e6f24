"""The pool of channelled levels: how it fills, what it serves, and how it is lost."""

from collections import Counter

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.combat.dues import Due
from rules.health import conditions
from rules.language.names import fold
from rules.language.text import marked
from rules.magic.casting import Miscast, with_risks
from rules.magic.spells import Incantation, lore_of
from rules.rolls.check import Result
from rules.rolls.extended import gain
from rules.value import Value
from rules.variants.ruleset import Ruleset

LOSS_DIE = 10
# The tests that keep a pool: after damage or a condition, and over a turn spent on other things.
INTERRUPTED = Due("resist", skill=marked("Cool"), modifier=-20)
PAUSED = Due("resist", skill=marked("Endurance"), modifier=20)


class Channelled(Value, frozen=True):
    """The pool after a roll. `willpower` says that a Critical added that bonus, if it is known."""

    pool: int
    miscast: Miscast = ""
    modifier: int = 0
    fumble: bool = False
    willpower: bool = False


class Composure(Value, frozen=True):
    """As much of a caster's health as shows whether they have been interrupted since."""

    wounds_lost: int = 0
    conditions: dict[str, int] = {}

    @staticmethod
    def of(sheet: Sheet) -> "Composure":
        lost = sheet.wounds.full - sheet.wounds.left if sheet.wounds else 0
        held = {
            condition.name: condition.count
            for condition in sheet.conditions
            if condition.name in conditions.NAMES
        }
        return Composure(lost, held)

    def moved(self, before: "Composure", after: "Composure") -> "Composure":
        """As it would be with the same change as between those two."""
        held = Counter(self.conditions) + (Counter(after.conditions) - Counter(before.conditions))
        return Composure(self.wounds_lost + after.wounds_lost - before.wounds_lost, dict(held))

    def worse_than(self, before: "Composure") -> bool:
        return self.wounds_lost > before.wounds_lost or any(
            count > before.conditions.get(name, 0) for name, count in self.conditions.items()
        )


def serves(rules: Ruleset, channelled: Incantation, what: Incantation) -> bool:
    """Whether a pool that was gathered for one spell counts for this one."""
    if rules.casting == "core":
        return fold(channelled.spell.name) == fold(what.spell.name)
    if rules.casting == "fifth":
        return True
    lores = {lore_of(channelled.spell.lore), lore_of(what.spell.lore)}
    return bool(what.cn) and len(lores - {""}) < 2


def is_full(rules: Ruleset, what: Incantation, pool: int) -> bool:
    return rules.casting == "core" and pool >= what.cn


def is_too_small(rules: Ruleset, what: Incantation, pool: int) -> bool:
    """Whether a casting would spend these levels for nothing."""
    return rules.casting == "core" and 0 < pool < what.cn


def may_pause(rules: Ruleset) -> bool:
    """Whether a turn without channelling takes a test."""
    return rules.casting == "fifth"


def wants_loss_die(rules: Ruleset, fumble: bool) -> bool:
    return fumble and rules.casting == "fifth"


def judge_channelling(
    rules: Ruleset, what: Incantation, result: Result, pool: int, loss_die: int = 0
) -> Channelled:
    if rules.casting == "fifth":
        return _judge_fifth(what, result, pool, loss_die)
    if rules.casting == "winds-of-magic":
        judged = _judge_winds_of_magic(rules, what, result, pool)
    else:
        judged = _judge_core(rules, what, result, pool)
    return replace(judged, miscast=with_risks(rules, what, result, judged.miscast))


def _judge_fifth(what: Incantation, result: Result, pool: int, loss_die: int) -> Channelled:
    if result.fumble:
        return _fumbled(what, pool, loss_die)
    levels = max(0, result.level) if result.success else 0
    return Channelled(pool + levels + _critical_levels(what, result), willpower=result.critical)


def _judge_winds_of_magic(
    rules: Ruleset, what: Incantation, result: Result, pool: int
) -> Channelled:
    after = max(0, pool + gain(rules, result) + _critical_levels(what, result))
    miscast: Miscast = "minor" if result.fumble else _critical_miscast(what, result)
    return Channelled(after, miscast, fumble=result.fumble, willpower=result.critical)


def _judge_core(rules: Ruleset, what: Incantation, result: Result, pool: int) -> Channelled:
    after = what.cn if result.critical else max(0, min(pool + gain(rules, result), what.cn))
    fumble = result.fumble or (not result.success and result.roll % 10 == 0)
    miscast: Miscast = "major" if fumble else _critical_miscast(what, result)
    return Channelled(after, miscast, fumble=fumble)


def _critical_levels(what: Incantation, result: Result) -> int:
    """A Critical adds the caster's Willpower Bonus, if that is known."""
    if not result.critical:
        return 0
    return what.willpower or 0


def _critical_miscast(what: Incantation, result: Result) -> Miscast:
    return "minor" if result.critical and not what.attuned else ""


def broken(rules: Ruleset, what: Incantation, pool: int, test: Due, loss_die: int) -> Channelled:
    """The pool after a failed test to keep it."""
    if test == PAUSED:
        return Channelled(0)
    return _fumbled(what, pool, loss_die) if rules.casting == "fifth" else Channelled(0, "minor")


def _fumbled(what: Incantation, pool: int, loss_die: int) -> Channelled:
    lost = min(pool, loss_die)
    miscast: Miscast = "major" if what.near_corruption else "minor"
    return Channelled(pool - lost, miscast, modifier=10 * lost, fumble=True)
