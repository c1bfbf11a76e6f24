"""Who counts as charging."""

from collections.abc import Sequence

from rules.combat import turns
from rules.combat.battle import Battle
from rules.combat.circumstances import CHARGE


def circumstances_of_each_blow(
    typed: tuple[str, ...], attackers: Sequence[int]
) -> list[tuple[str, ...]]:
    """A combatant who strikes several blows at once is charging only in the first.

    Outside a fight every attacker's key is 0, and each blow counts as somebody's first.
    """
    without_charge = tuple(word for word in typed if word != CHARGE)
    found = []
    for place, key in enumerate(attackers):
        has_struck = key != 0 and key in attackers[:place]
        found.append(without_charge if has_struck else typed)
    return found


def prevented_by(battle: Battle, key: int, circumstances: tuple[str, ...]) -> str:
    """If the blow is a charge, the condition that keeps this combatant from it, or nothing."""
    if CHARGE not in circumstances:
        return ""
    return turns.rooted(battle.combatants[key])
