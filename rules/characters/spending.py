"""What a point of Fate, Resolve or Fortune buys for someone's health."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.characters.changes import Change
from rules.characters.sheet import Condition, Sheet
from rules.health import conditions
from rules.health.condition_names import ConditionName
from rules.language.refusal import Refusal, quoted
from rules.notation.conditions import DEAD, FORTUNE, RESOLVE, Affliction
from rules.notation.lists import Amount
from rules.rolls import fortune
from rules.variants.ruleset import Ruleset

FATE = "Fate"
_DEADLY = (DEAD, ConditionName.ABLAZE, ConditionName.BLEEDING, ConditionName.POISONED)


def has_fate(sheet: Sheet) -> bool:
    return sheet.counters.get(FATE, 0) > 0


def fate_spent(rules: Ruleset) -> Change:
    """In the fourth edition it takes a point of Fortune with it, for good."""
    return Change(counters={FATE: Amount(-1)}, full_fortune=-1 if rules.combat == "fourth" else 0)


def survival(rules: Ruleset) -> Change:
    """A point of Fate for a life: they are Unconscious, and free of what would kill them again."""
    ended = [Affliction(Condition(name, 0), signed=False) for name in _DEADLY]
    out_cold = Affliction(Condition(ConditionName.UNCONSCIOUS), signed=False)
    return replace(fate_spent(rules), conditions=(*ended, out_cold), cheats_death=True)


def endable(sheet: Sheet) -> list[str]:
    """The conditions that a point could end."""
    return [held.name for held in sheet.conditions if held.name in conditions.CONDITIONS]


def currency(rules: Ruleset, sheet: Sheet) -> str:
    """The kind of point with which they could end a condition now, or nothing."""
    if not endable(sheet):
        return ""
    if fortune.buys_advantage(rules):
        return FORTUNE if sheet.fortune and sheet.fortune.left else ""
    return RESOLVE if rules.combat == "fourth" and sheet.counters.get(RESOLVE) else ""


def conditions_ended(sheet: Sheet, name: str, names: Sequence[str], point: str) -> Change:
    """Each copy costs a `point`, if any is saved. Resolve that ends Prone gives a Wound too."""
    for condition in names:
        if conditions.count(sheet.conditions, condition) < names.count(condition):
            raise Refusal("That would change nothing for {name}.", name=quoted(name))
    change = Change(conditions=tuple(Affliction(Condition(one, -1)) for one in names))
    cost = Amount(-len(names))
    if point == FORTUNE:
        if sheet.fortune is None:
            return change
        # This refuses if no point would be left to pay for the last copy.
        fortune.spent(sheet.fortune.healed(1 - len(names)), name)
        return replace(change, fortune=cost)
    if ConditionName.PRONE in names and sheet.wounds:
        change = replace(change, wounds=Amount(1))
    return replace(change, counters={RESOLVE: cost}) if RESOLVE in sheet.counters else change
