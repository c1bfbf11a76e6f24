"""The variants that make up a ruleset, with their help text."""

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
    automatic: Literal["failure-only", "both"]
    criticals: Literal["doubles", "01-03"]
    exploding_criticals: Switch
    over_100: Switch
    difficulty: Literal["reverse-or-need", "ladder"]
    advantage: Literal["flat", "points"]
    opposed: Literal["levels", "high-roll"]
    opposed_ties: Literal["draw", "higher-skill"]
    assistance: Literal["everyone-rolls", "plus-ten"]
    extended_fails: Literal["subtract", "ignore"]
    extended_zero: Switch
    polearm_reach: Switch
    reloading: Switch
    melee_damage: Literal["attacker", "winner"]

    def value_of(self, variant: str) -> str:
        return str(getattr(self, _field(variant)))

    def varied(self, variants: Mapping[str, str]) -> "Ruleset":
        return replace(self, **{_field(name): value for name, value in variants.items()})


def _field(variant: str) -> str:
    return variant.replace("-", "_")


# Each variant as admins see it: its values, and what each does.
VARIANTS: dict[str, dict[str, str]] = {
    "wording": {
        "successes": "Results count Successes and Fails.",
        "sl": "Results count signed Success Levels.",
    },
    "success-levels": {
        "tens-die": "A success scores its tens die.",
        "difference": "A success scores the target's tens less the roll's.",
    },
    "automatic": {
        "failure-only": "96–00 always fails.",
        "both": "96–00 always fails, and 01–05 always succeeds.",
    },
    "criticals": {
        "doubles": "A success on a double is a Critical.",
        "01-03": "A success on 01–03 is a Critical.",
    },
    "exploding-criticals": {
        "on": "A Critical adds another die's tens, and again on a double.",
        "off": "A Critical adds no dice.",
    },
    "over-100": {
        "on": "A success gains 1 for each full 10 of target above 100.",
        "off": "A target above 100 earns nothing extra.",
    },
    "difficulty": {
        "reverse-or-need": "Easy reverses a failure; Hard needs a count. No modifiers.",
        "ladder": "Modifiers apply, from Very Easy +60 to Very Hard −30.",
    },
    "advantage": {
        "flat": "Advantage is +20 and never stacks.",
        "points": "Each point of Advantage is +10.",
    },
    "opposed": {
        "levels": "The higher level wins a contest, by the difference.",
        "high-roll": "The highest success wins, by its tens die; else the lowest failure.",
    },
    "opposed-ties": {
        "draw": "A tied contest is a draw.",
        "higher-skill": "The higher skill wins a tied contest.",
    },
    "assistance": {
        "everyone-rolls": "All roll: the best leads, and each other success adds 1.",
        "plus-ten": "The starter rolls, at +10 for each helper.",
    },
    "extended-fails": {
        "subtract": "Failures set an extended test back.",
        "ignore": "Failures cost an extended test nothing.",
    },
    "extended-zero": {
        "on": "In an extended test +0 counts 1, and −0 counts −1.",
        "off": "In an extended test +0 and −0 count nothing.",
    },
    "polearm-reach": {
        "on": "A Polearm, but not a Quarterstaff, reaches one square.",
        "off": "Melee weapons need base contact.",
    },
    "reloading": {
        "on": "Reloading beside an opponent lets them attack at once.",
        "off": "Reloading gives opponents no opening.",
    },
    "melee-damage": {
        "attacker": "Only the attacker deals damage.",
        "winner": "A parry that wins strikes back.",
    },
}

# A matter of trust at a table, not of the game: it belongs to no preset and to no stored roll.
HAND_DICE = "hand-dice"
DEFAULT_HAND_DICE = "gm"
SETTINGS = VARIANTS | {
    HAND_DICE: {
        "gm": "Only a GM may type dice rolled at the table.",
        "everyone": "Anyone may type dice rolled at the table.",
        "off": "The bot rolls every die.",
    }
}
