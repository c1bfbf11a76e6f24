"""What the levels that are left over from a casting can buy."""

from bisect import bisect_right
from collections.abc import Mapping

from rules.language.text import marked
from rules.variants.ruleset import Ruleset

DAMAGE, TARGETS = marked("damage"), marked("targets")
RANGE, AREA, DURATION = marked("range"), marked("area"), marked("duration")

# What each step costs in all. A step adds 1 to damage or targets, or the base amount to the rest.
_COSTS: dict[str, dict[str, tuple[int, ...]]] = {
    "core": {},
    "winds-of-magic": {
        DAMAGE: (1, 2, 3, 5, 8, 13, 21),
        TARGETS: (1, 5, 21),
        RANGE: (1, 5, 21),
        AREA: (3, 21),
        DURATION: (2, 8),
    },
    "fifth": {
        DAMAGE: (1, 2, 3, 5, 8, 13, 18),
        TARGETS: (1, 5, 18),
        RANGE: (1, 5, 18),
        AREA: (3, 18),
        DURATION: (2, 8),
    },
}


def costs(rules: Ruleset, missile: bool) -> dict[str, tuple[int, ...]]:
    """Empty where each overcast is worth the same, so that there is nothing to work out."""
    return {what: row for what, row in _COSTS[rules.casting].items() if missile or what != DAMAGE}


def bought(rules: Ruleset, spent: Mapping[str, int], overcasts: int) -> dict[str, int]:
    """The steps of each kind. There are none if the roll no longer pays for them all."""
    if sum(spent.values()) > overcasts:
        return {}
    return {what: bisect_right(_COSTS[rules.casting][what], n) for what, n in spent.items()}
