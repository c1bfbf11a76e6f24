"""The conditions that a hit gives, by a weapon's qualities or by its wielder's traits."""

from collections.abc import Sequence

from rules.combat.blow import Hit
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.rolls.modifiers import Modifier, Moves

_IF_WOUNDED: dict[Moves, str] = {
    "poisons": ConditionName.POISONED,
    "ignites": ConditionName.ABLAZE,
    "dazes": ConditionName.STUNNED,
    "tires": ConditionName.FATIGUED,
    "fells": ConditionName.PRONE,
}
_WOUNDS_TO_NUMB = 5


def after_hit(health: Health, hit: Hit, modifiers: Sequence[Modifier]) -> Health:
    """`modifiers` are those of the roll that struck."""
    moves = {modifier.moves for modifier in modifiers}
    if "entangles" in moves:
        health = health.changed(ConditionName.ENTANGLED, 1)
    if not hit.wounds:
        return health
    for cause, condition in _IF_WOUNDED.items():
        if cause in moves:
            health = health.changed(condition, 1)
    if "numbs" in moves:
        health = health.changed(ConditionName.STUNNED, max(1, hit.wounds // _WOUNDS_TO_NUMB))
    ringing = hit.location == "head" and hit.toughness is not None and hit.wounds >= hit.toughness
    if "stuns outright" in moves and ringing:
        health = health.changed(ConditionName.STUNNED, 1)
    return health
