"""A newcomer's place in the order of a fight."""

from rules.characters import characteristics
from rules.characters.sheet import Sheet
from rules.characters.talents import rank_in, rank_of
from rules.combat.battle import Combatant
from rules.combat.qualities import rated
from rules.combat.size import bulk
from rules.dice import Dice, tens
from rules.health.health import Health
from rules.rolls.check import judge
from rules.rolls.terms import Check
from rules.variants.ruleset import Ruleset


def entering(rules: Ruleset, sheet: Sheet, npc: bool, dice: Dice) -> Combatant:
    slow = bool(sheet.weapons) and "Slow" in rated(sheet.weapons[0].qualities)
    known = sheet.characteristics
    return Combatant(
        place(rules, sheet, dice),
        known.get("Ag"),
        Health.of(sheet),
        npc,
        slow=slow,
        tiebreak=known.get("I", 0) if is_rolled(rules) else 0,
        toughness=characteristics.bonus(sheet, "T"),
        bulk=bulk(rules, sheet),
        unstable=bool(rank_of(sheet, "Unstable")),
    )


def is_rolled(rules: Ruleset) -> bool:
    return rules.initiative != "fixed"


def unrolled(rules: Ruleset, sheet: Sheet) -> int | None:
    """The place that follows from a sheet alone, where no die has a say."""
    return None if is_rolled(rules) else place(rules, sheet, lambda sides: 0)


def place(rules: Ruleset, sheet: Sheet, dice: Dice) -> int | None:
    if "I" not in sheet.characteristics:
        return None
    value = sheet.characteristics["I"] + 10 * rank_in(rules, sheet, "Combat Reflexes")
    match rules.initiative:
        case "fixed":
            return value
        case "test":
            return judge(rules, Check(value), dice(100)).level
        case "d10":
            return dice(10) + value
        case "rolled":
            return dice(10) + tens(value)
        case "bonuses":
            return dice(10) + tens(value) + tens(sheet.characteristics.get("Ag", 0))
