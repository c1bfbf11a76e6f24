"""The armour that an actor wears, and a creature's Armour trait."""

from collections.abc import Iterator

from bot.sheets.draft import Draft
from bot.sheets.fields import entries, number, text
from bot.sheets.foundry.documents import english_name, equipped, of_type, scripts, system
from bot.sheets.foundry.weapons import durability, qualities
from bot.sheets.words import is_metal, key_of, make_of
from rules.characters.sheet import LOCATIONS, Layer
from rules.language.names import fold

_KEYS = dict(zip(("head", "lArm", "rArm", "body", "lLeg", "rLeg"), LOCATIONS, strict=True))
# In files from before effects existed, nothing but its name marks the Armour trait.
_TRAIT_NAMES = frozenset(
    map(fold, ("Armour", "Armor", "Armure", "Armadura", "Armatura", "Rüstung", "Pancerz", "Броня"))
)


def layers(items: list[object], draft: Draft) -> Iterator[Layer]:
    for item in filter(equipped, of_type(items, "armour")):
        durable = durability(item)
        covered = {}
        for key, location in _KEYS.items():
            points = _points(item, key, durable)
            if points is None:
                draft.skip(f"{text(item, 'name')}: {location}")
            elif points > 0:
                covered[location] = points
        kind = text(system(item, "armorType", "value"))
        yield Layer(covered, bool(is_metal(kind)) if kind else None, qualities(item), make_of(kind))
    for trait in filter(is_armour, of_type(items, "trait")):
        rating = system(trait, "specification", "value")
        points = number(rating)
        if points is None or points < 0:
            draft.skip(f"{text(trait, 'name')} {text(rating)}")
        else:
            yield Layer(dict.fromkeys(LOCATIONS, points))


def _points(item: object, key: str, durable: int) -> int | None:
    if system(item, "AP") is None:
        left = number(system(item, "currentAP", key), blank=-1)
        return number(system(item, "maxAP", key), blank=0) if left == -1 else left
    full = number(system(item, "AP", key), blank=0)
    damage = number(system(item, "APdamage", key), blank=0)
    if full is None or damage is None:
        return None
    return full - max(damage - durable, 0)


def is_armour(trait: object) -> bool:
    name = english_name(trait) or text(trait, "name")
    if key_of(name.partition("(")[0]) in _TRAIT_NAMES:
        return True
    rated = number(system(trait, "specification", "value")) is not None
    triggers = (trigger for effect in entries(trait, "effects") for trigger, _ in scripts(effect))
    return rated and "APCalc" in triggers
