"""The pool of channelled levels: how it fills, what it serves, and how it is lost."""

from rules.characters.sheet import Sheet
from rules.combat.dues import Due
from rules.health import conditions
from rules.language.names import fold
from rules.language.text import marked
from rules.magic.casting import Miscast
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
        held = {one.name: one.count for one in sheet.conditions if one.name in conditions.NAMES}
        return Composure(lost, held)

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
    lores = {lore_of(one.spell.lore) for one in (channelled, what)}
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
    added = (what.willpower or 0) if result.critical else 0
    if rules.casting == "fifth":
        if result.fumble:
            return _fumbled(what, pool, loss_die)
        levels = max(0, result.level) if result.success else 0
        return Channelled(pool + levels + added, willpower=result.critical)
    miscast: Miscast = "minor" if result.critical and not what.attuned else ""
    if rules.casting == "winds-of-magic":
        after = max(0, pool + gain(rules, result) + added)
        return Channelled(
            after, "minor" if result.fumble else miscast, 0, result.fumble, result.critical
        )
    after = what.cn if result.critical else max(0, min(pool + gain(rules, result), what.cn))
    fumble = result.fumble or (not result.success and result.roll % 10 == 0)
    return Channelled(after, "major" if fumble else miscast, fumble=fumble)


def broken(rules: Ruleset, what: Incantation, pool: int, test: Due, loss_die: int) -> Channelled:
    """The pool after a failed test to keep it."""
    if test == PAUSED:
        return Channelled(0)
    return _fumbled(what, pool, loss_die) if rules.casting == "fifth" else Channelled(0, "minor")


def _fumbled(what: Incantation, pool: int, loss_die: int) -> Channelled:
    lost = min(pool, loss_die)
    return Channelled(pool - lost, "major" if what.near_corruption else "minor", 10 * lost, True)
