"""What a spell's lore does to its targets."""

from typing import Literal

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.characters.talents import rank_of
from rules.combat.blow import Stance
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.text import marked
from rules.magic.spells import WITCHCRAFT, Incantation
from rules.rolls.modifiers import Reason
from rules.variants.ruleset import Ruleset

Nature = Literal["living", "undead", "daemon", "construct"]

INFLICTS: dict[str, str] = {
    "death": ConditionName.FATIGUED,
    "fire": ConditionName.ABLAZE,
    "light": ConditionName.BLINDED,
    WITCHCRAFT: ConditionName.BLEEDING,
}
IGNORE_METAL = ("heavens", "metal")
_SPARE_THEIR_OWN = ("fire", "light")
_NATURES: dict[str, Nature] = {"Undead": "undead", "Daemonic": "daemon", "Construct": "construct"}


def nature_of(sheet: Sheet) -> Nature:
    return next((nature for trait, nature in _NATURES.items() if rank_of(sheet, trait)), "living")


def pierced(lore: str, struck: Stance, location: str) -> Stance:
    """The target without the armour that this lore ignores. What a label adds is magical."""
    if lore in IGNORE_METAL:
        kept = tuple(layer for layer in struck.layers if not layer.metal)
        metal = sum(layer.points.get(location, 0) for layer in struck.layers if layer.metal)
        points = max(0, struck.armour.get(location, 0) - metal)
    elif lore == "shadows":
        kept = tuple(layer for layer in struck.layers if "Magical" in layer.qualities)
        magical = sum(layer.points.get(location, 0) for layer in kept)
        points = min(struck.armour.get(location, 0), magical)
    else:
        return struck
    armour = struck.armour | {location: points} if struck.armour else {}
    return replace(struck, armour=armour, layers=kept)


def searing(what: Incantation, nature: Nature) -> list[Reason]:
    """The further Wounds that the unliving lose."""
    if what.lore == "life" and nature == "undead":
        return [(what.willpower or 0, "Willpower Bonus")]
    if what.lore == "light" and nature in ("undead", "daemon"):
        return [(what.intelligence or 0, marked("Intelligence Bonus"))]
    return []


def touched(
    rules: Ruleset, lore: str, health: Health, nature: Nature, is_own: bool, inflicts: bool
) -> Health:
    """A target's health. `is_own` says that they are a wizard of this lore."""
    if lore == "life" and nature == "living":
        # In this order, since Bleeding leaves Fatigued.
        for name in (ConditionName.BLEEDING, ConditionName.FATIGUED):
            health = health.changed(name, -health.count(name), rules)
    if lore not in INFLICTS or not inflicts or (is_own and lore in _SPARE_THEIR_OWN):
        return health
    if lore == "death" and (nature != "living" or health.count(ConditionName.FATIGUED)):
        return health
    return health.changed(INFLICTS[lore], 1)
