"""What a Heal test does for a patient."""

from typing import Literal

from rules.characters import characteristics
from rules.characters.sheet import MAX_VALUE, Sheet
from rules.dice import tens
from rules.health import conditions
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.rolls.check import Outcome
from rules.rolls.request import RollRequest
from rules.variants.ruleset import Ruleset

Care = Literal["Wounds", "Bleeding", "Poisoned"]
CARES: tuple[Care, ...] = ("Wounds", "Bleeding", "Poisoned")
MAX_BONUS = tens(MAX_VALUE)


def is_heal(sheet: Sheet, asked: RollRequest) -> bool:
    """Whether it is a test of Heal alone, under that name or the one that this sheet gives it."""
    label = asked.targets[0].label
    if not label or len(asked.targets) > 1:
        return False
    return fold(label) == "heal" or any(
        skill.name == label and fold(skill.alias) == "heal" for skill in sheet.skills
    )


def bonus_of(sheet: Sheet) -> int | None:
    return characteristics.bonus(sheet, "Int")


def wounds(outcome: Outcome, bonus: int) -> int:
    """Wounds regained or, below 0, lost. Only a success heals, and only a failure harms."""
    total = bonus + outcome.level
    return max(total, 0) if outcome.passed else min(total, 0)


def offers(outcome: Outcome, bonus: int | None) -> bool:
    """Whether the test may do anything. With no bonus known, any lost level may harm."""
    return outcome.passed or wounds(outcome, bonus or 0) < 0


def amount(rules: Ruleset, outcome: Outcome, bonus: int, care: Care) -> int:
    """The Wounds that this care gives, or the copies of a condition that it removes."""
    if care == "Wounds":
        return wounds(outcome, bonus)
    if not outcome.passed:
        return 0
    if care == "Bleeding" and rules.combat == "fifth":
        return wounds(outcome, bonus)
    return conditions.removed_by(rules, max(0, outcome.level))


def needs(health: Health, care: Care, harms: bool) -> bool:
    """Whether someone is a patient for this care."""
    if health.dead:
        return False
    if care != "Wounds":
        return not harms and health.count(care) > 0
    pool = health.wounds
    if pool is None:
        return False
    return pool.left > 0 if harms else pool.left < pool.full


def resists(health: Health) -> bool:
    return health.left == 0 and health.count(ConditionName.POISONED) > 0


def require_able(health: Health, care: Care, name: str) -> None:
    if care == "Wounds" and resists(health):
        raise Refusal(
            "{name} is Poisoned at 0 Wounds, and cannot heal until the poison is gone. This roll "
            "is still unused.",
            name=quoted(name),
        )


def treated(rules: Ruleset, health: Health, outcome: Outcome, bonus: int, care: Care) -> Health:
    """A patient after the test. A negative total harms, whichever care was meant."""
    if health.dead:
        return health
    if care != "Wounds" and outcome.passed:
        return health.changed(care, -amount(rules, outcome, bonus, care), rules)
    return health if resists(health) else health.healed(wounds(outcome, bonus))
