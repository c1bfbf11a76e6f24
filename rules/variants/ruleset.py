"""A ruleset: one value for each variant. `rules.variants.settings` says what the values mean."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from rules.value import Value

Switch = Literal["on", "off"]


class Ruleset(Value, frozen=True, cache_hash=True):
    """Every roll stores one. A new field needs a default that plays as stored rolls did."""

    preset: str
    wording: Literal["successes", "sl"]
    success_levels: Literal["tens-die", "difference"]
    automatic: Literal["failure-only", "both", "marginal"]
    criticals: Literal["doubles", "01-03"]
    exploding_criticals: Switch
    over_100: Switch
    difficulty: Literal["reverse-or-need", "ladder", "levels"]
    advantage: Literal["flat", "points", "group", "reverse"]
    opposed: Literal["levels", "high-roll"]
    opposed_ties: Literal["draw", "higher-skill", "starter"]
    assistance: Literal["everyone-rolls", "plus-ten", "advantage"]
    extended_fails: Literal["subtract", "ignore"]
    extended_zero: Switch
    polearm_reach: Switch
    reloading: Switch
    melee_damage: Literal["attacker", "winner"]
    initiative: Literal["fixed", "test", "d10", "bonuses", "rolled"] = "fixed"
    outnumbering: Literal["counted", "typed"] = "counted"
    condition_penalties: Literal["worst", "sum"] = "worst"
    weapon_length: Switch = "off"
    shields: Literal["used", "held"] = "used"
    critical_wounds: Literal["core", "per-wound"] = "core"
    casting: Literal["core", "winds-of-magic", "fifth"] = "core"
    level_bonuses: Literal["level-only", "verdict"] = "level-only"
    astounding_doubles: Switch = "off"
    outcome_names: Literal["fourth", "fifth"] = "fourth"
    fortune: Literal["plus-one", "advantage"] = "plus-one"
    momentum: Switch = "off"
    combat: Literal["fourth", "fifth"] = "fourth"
    damaging: Literal["margin", "own-level"] = "margin"
    condition_removal: Literal["one-plus-level", "level"] = "one-plus-level"

    def value_of(self, variant: str) -> str:
        return str(getattr(self, field_of(variant)))

    def varied(self, variants: Mapping[str, str]) -> "Ruleset":
        return replace(self, **{field_of(name): value for name, value in variants.items()})


def field_of(variant: str) -> str:
    return variant.replace("-", "_")
