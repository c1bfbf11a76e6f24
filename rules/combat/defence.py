"""Who may defend against a blow, and how."""

from typing import Literal

from rules.combat.weapon import Weapon
from rules.modifiers import total
from rules.notation.field import Field
from rules.refusal import Refusal
from rules.request import RollRequest, Side, request
from rules.ruleset import Ruleset
from rules.sheet import Sheet

Defence = Literal["parry", "dodge", "unopposed"]


def parrying_weapon(sheet: Sheet) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if not weapon.ranged), None)


def may_be_opposed(attacker: Weapon | None) -> bool:
    return not (attacker and attacker.ranged)


def defender(sheet: Sheet, how: Defence) -> Side:
    return Side(sheet, "parry", parrying_weapon(sheet)) if how == "parry" else Side(sheet, "dodge")


def saved(rules: Ruleset, sheet: Sheet, how: Defence, attacker: Side) -> RollRequest | None:
    """That defence, if the sheet has a value for it."""
    try:
        return request(rules, defender(sheet, how), Field(()), attacker, opposed=True)
    except Refusal:
        return None


def best(
    rules: Ruleset, sheet: Sheet, may_parry: bool, attacker: Side
) -> tuple[Defence, RollRequest] | None:
    """The defence that an NPC chooses."""

    def worth(option: tuple[Defence, RollRequest]) -> int:
        # Where levels are compared, one more level is as good as 10 more skill.
        asked = option[1]
        levels = total(asked.modifiers, "level") if rules.opposed == "levels" else 0
        return asked.targets[0].value + total(asked.modifiers, "target") + 10 * levels

    ways: tuple[Defence, ...] = ("parry", "dodge") if may_parry else ("dodge",)
    options = [(how, asked) for how in ways if (asked := saved(rules, sheet, how, attacker))]
    return max(options, key=worth, default=None)
