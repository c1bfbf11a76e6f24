"""Someone in a test, and the tags by which an `Effect` knows their roll."""

from typing import Literal, NamedTuple

from rules.characters import talents
from rules.characters.sheet import Sheet
from rules.characters.skills import Target, characteristic_of, english_label, find_weapon_skill
from rules.combat import size
from rules.combat.qualities import FLAWS, rated
from rules.combat.weapon import Weapon
from rules.health import conditions
from rules.health import fear as fear_rules
from rules.language.names import fold

# The kinds of Breath, by the words for them in each language.
_KINDS = {
    fold(word): kind
    for kind, words in {
        "fire": "fire ogień ognia Feuer feu",
        "cold": "cold zimno mróz Kälte froid",
        "poison": "poison trucizna trucizny Gift",
        "electricity": "electricity lightning elektryczność Elektrizität Blitz électricité",
    }.items()
    for word in words.split()
}


class Side(NamedTuple):
    """Someone in a test: their sheet, what they do, and the weapon that they do it with.

    A `creature` is trained in its own attacks. `id` is their character's. A test's `purpose`, such
    as `reload`, is a tag that a talent can ask for.
    """

    sheet: Sheet
    action: Literal["test", "attack", "parry", "dodge", "cast", "channel", "pray"] = "test"
    weapon: Weapon | None = None
    creature: bool = False
    id: int = 0
    purpose: str = ""


def tags_of(roller: Side, target: Target) -> frozenset[str]:
    """What an `Effect` can ask of a roll. Each variant is a tag too, as in `shields:held`."""
    english = english_label(roller.sheet, target.label)
    general = fold(english.partition("(")[0])
    characteristic = characteristic_of(roller.sheet, target.label) or _usual_characteristic(roller)
    tags: set[str] = {roller.action}
    tags |= {f"skill:{name}" for name in (general, fold(english), fold(target.label)) if name}
    if roller.purpose:
        tags.add(roller.purpose)
    if conditions.is_frenzied(roller.sheet.conditions):
        tags.add("frenzied")
    if characteristic:
        tags.add(characteristic.lower())
    if roller.action in ("parry", "dodge"):
        tags.add("defence")
    if roller.weapon:
        tags |= _weapon_tags(roller, roller.weapon, target)
        if tags >= {"group:parry", "has:defensive"} or tags >= {"has:parry", "parry"}:
            tags.add("main-gauche")
    elif general in ("melee", "ranged"):
        tags.add(general)
    return frozenset(tags)


def foe_tags(roller: Side, foe: Side | None) -> set[str]:
    """What an `Effect` can ask of a roll's opponent."""
    if foe is None:
        return set()
    tags = fear_tags(roller, foe)
    steps = size.steps_above(foe.sheet.size, roller.sheet.size)
    if foe.sheet.size:
        tags.add(f"foe-size:{foe.sheet.size.lower()}")
    if steps > 0:
        tags.add(f"foe-larger:{steps}")
    elif steps < 0:
        tags.add("smaller-foe")
    if size.lead_in_reach(roller.weapon, foe.weapon) < 0:
        tags.add("outreached")
    return tags


def fear_tags(roller: Side, foe: Side) -> set[str]:
    own = fear_rules.tags("self", roller.id, roller.sheet, foe.sheet)
    return own | fear_rules.tags("foe", foe.id, foe.sheet, roller.sheet)


def qualities_of(side: Side, target: Target | None = None) -> list[str]:
    """Those of the weapon in hand. One who is untrained in its group keeps only its flaws."""
    if side.weapon is None:
        return []
    target = target or find_weapon_skill(side.sheet, side.weapon)
    basic = fold(side.weapon.group) == "basic"
    untrained = target and target.fallback and not (basic or side.creature)
    return [name for name in rated(side.weapon.qualities) if name in FLAWS or not untrained]


def _weapon_tags(roller: Side, weapon: Weapon, target: Target) -> set[str]:
    tags = {"armed", "ranged" if weapon.ranged else "melee", f"group:{fold(weapon.group)}"}
    if attack := talents.attack_named(weapon.name):
        tags.add(f"weapon:{fold(attack.name)}")
        words = map(fold, weapon.name.replace("(", " ").split())
        tags.update(f"kind:{_KINDS[word]}" for word in words if word in _KINDS)
    return tags | {f"has:{fold(name)}" for name in qualities_of(roller, target)}


def _usual_characteristic(roller: Side) -> str:
    if roller.weapon:
        return "BS" if roller.weapon.ranged else "WS"
    return "Ag" if roller.action == "dodge" else ""
