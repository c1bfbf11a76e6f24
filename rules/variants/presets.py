"""The named rulesets."""

from functools import lru_cache

from msgspec.structs import replace

from rules.language.text import Text, Words
from rules.variants.ruleset import Ruleset
from rules.variants.settings import VARIANTS

WFRP4E = Ruleset(
    preset="wfrp4e",
    wording="sl",
    success_levels="difference",
    automatic="both",
    criticals="doubles",
    exploding_criticals="off",
    over_100="off",
    difficulty="ladder",
    advantage="points",
    opposed="levels",
    opposed_ties="higher-skill",
    assistance="plus-ten",
    extended_fails="subtract",
    extended_zero="off",
    polearm_reach="off",
    reloading="off",
    melee_damage="attacker",
)

HIGH_ROLL = replace(
    WFRP4E,
    preset="high-roll",
    criticals="01-03",
    opposed="high-roll",
    polearm_reach="on",
    reloading="on",
)

LAWHAMMER = replace(
    WFRP4E,
    preset="lawhammer",
    wording="successes",
    success_levels="tens-die",
    automatic="failure-only",
    exploding_criticals="on",
    over_100="on",
    difficulty="reverse-or-need",
    advantage="flat",
    opposed_ties="draw",
    assistance="everyone-rolls",
)

WFRP5E = replace(
    WFRP4E,
    preset="wfrp5e",
    automatic="marginal",
    difficulty="levels",
    advantage="reverse",
    opposed_ties="starter",
    assistance="advantage",
    initiative="rolled",
    weapon_length="on",
    shields="held",
    critical_wounds="per-wound",
    level_bonuses="verdict",
    astounding_doubles="on",
    outcome_names="fifth",
    fortune="advantage",
    momentum="on",
    combat="fifth",
    condition_removal="level",
    casting="fifth",
)

PRESETS = {rules.preset: rules for rules in (LAWHAMMER, HIGH_ROLL, WFRP4E, WFRP5E)}
TITLES = {
    "lawhammer": Text("LAWhammer"),
    "high-roll": Text("High-roll"),
    "wfrp4e": Text("WFRP4e"),
    "wfrp5e": Text("WFRP5e"),
}


def changed_variants(rules: Ruleset) -> list[str]:
    """The variants that differ from the ruleset's preset."""
    preset = PRESETS[rules.preset]
    return [name for name in VARIANTS if rules.value_of(name) != preset.value_of(name)]


@lru_cache(maxsize=256)
def title(rules: Ruleset) -> Words:
    name = TITLES[rules.preset]
    # Translators: {preset} is a ruleset's title.
    return Text("{preset} with variants", preset=name) if changed_variants(rules) else name
