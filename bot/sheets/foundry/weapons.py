"""An actor's weapons, and the traits that a creature attacks with."""

import re

from msgspec.structs import replace

from bot.sheets.draft import MAX_QUALITIES, Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import english_name, equipped, of_type, system
from bot.sheets.words import GROUPS, group_named, key_of, precedence, qualities_named
from rules.combat.weapon import RANGED_GROUPS, Weapon, read_damage, yards
from rules.combat.weapon_groups import group_of
from rules.dice import tens
from rules.language.names import MAX_NAME
from rules.language.refusal import Refusal

# A trait's rating may be followed by a range or a kind, as in "8 (50)".
_RATING = re.compile(r"\(?\+?([0-9]{1,9})\)?(?:\s*\((.*)\))?")
# What ammunition does to its weapon's range.
_RANGE_FACTORS = {
    "": 1, "asweapon": 1, "halfweapon": 1 / 2, "thirdweapon": 1 / 3, "quarterweapon": 1 / 4,
    "twiceweapon": 2,
}  # fmt: skip


def read_weapons(items: list[object], values: dict[str, int | None], draft: Draft) -> None:
    """`values` holds the characteristics, by Foundry's keys."""
    ammunition = _ammunition(items)
    found = []
    for item in of_type(items, "weapon") + _attack_traits(items):
        trait = at(item, "type") == "trait"
        source = f"{text(item, 'name')} {_rating(item)}"
        weapon = _attack(item, values) if trait else _weapon(item, values["s"], draft)
        if not weapon:
            draft.skip(source)
            continue
        if shot := ammunition.get(text(system(item, "currentAmmo", "value"))):
            weapon = _loaded(weapon, *shot, draft)
        off_hand = system(item, "offhand", "value") is True
        order = (not (trait or equipped(item)), precedence(weapon), off_hand)
        # Foundry names a trait's skill itself, or else rolls the characteristic.
        find_group = not (trait or weapon.skill)
        found.append((order, weapon, source, find_group))
    for _, weapon, source, find_group in sorted(found, key=lambda entry: entry[0]):
        draft.weapon(weapon, source, find_group=find_group)


def _ammunition(items: list[object]) -> dict[str, tuple[str, str, tuple[str, ...]]]:
    """The damage, range and qualities of each kind of ammunition, by its id."""
    return {
        text(item, "_id"): (
            _rating(item),
            text(system(item, "range", "value")),
            qualities(item)[: MAX_QUALITIES + 1],
        )
        for item in of_type(items, "ammunition")
        if text(item, "_id")
    }


def _attack_traits(items: list[object]) -> list[object]:
    """Weapon comes first, since a creature fights with it. Bite and the rest are extras."""
    return sorted(
        filter(is_attack, of_type(items, "trait")),
        key=lambda item: not (english_name(item) or text(item, "name")).startswith("Weapon"),
    )


def _loaded(
    weapon: Weapon, rating: str, distance: str, added: tuple[str, ...], draft: Draft
) -> Weapon:
    """The weapon with the damage, range and qualities of the ammunition chosen for it."""
    rating = rating[:MAX_NAME]
    bonus = 0 if key_of(rating) == "asweapon" else number(rating, blank=0)
    if bonus is None:
        draft.skip(f"{weapon.name} ({rating})")
    both = tuple(
        dict.fromkeys((*weapon.qualities, *(quality[: MAX_NAME + 1] for quality in added)))
    )
    if key_of(distance) in _RANGE_FACTORS:
        reached = int(weapon.range * _RANGE_FACTORS[key_of(distance)])
    elif (further := number(distance)) is not None:
        reached = weapon.range + further if weapon.range else 0
    else:
        reached = weapon.range
        draft.skip(f"{weapon.name} ({distance[:MAX_NAME]})")
    return replace(weapon, damage=weapon.damage + (bonus or 0), qualities=both, range=reached)


def qualities(item: object) -> tuple[str, ...]:
    names = []
    for field in ("qualities", "flaws"):
        for entry in entries(system(item, field, "value")):
            if isinstance(entry, str):
                names += entry.split(",")
            # Of a weapon's alternative qualities, only those of the active group count.
            elif number(entry, "group") is None or at(entry, "active"):
                names.append(f"{text(entry, 'name')} {text(entry, 'value')}")
    return qualities_named(names)


def durability(item: object) -> int:
    """How much damage the piece takes before it loses points."""
    named = (quality.partition(" ") for quality in qualities(item))
    return sum(number(rating) or 0 for name, _, rating in named if name == "Durable")


def _rating(item: object) -> str:
    written = (text(system(item, "damage", key)) for key in ("value", "meleeValue", "rangedValue"))
    return next(filter(None, written), text(system(item, "specification", "value")))


def _weapon(item: object, wielder_strength: int | None, draft: Draft) -> Weapon | None:
    try:
        damage, strength = read_damage(_rating(item))
    except Refusal:
        return None
    group = group_named(text(system(item, "weaponGroup", "value")))
    ranged = _is_ranged(item, group)
    name, written = text(item, "name"), text(system(item, "range", "value"))
    distance = yards(written, wielder_strength) if ranged else None
    if ranged and written and not distance:
        draft.skip(f"{name} ({written})")
    hacked = (number(system(item, "damageToItem", "shield")) or 0) - durability(item)
    return Weapon(
        name,
        damage,
        strength,
        group,
        ranged,
        tuple(_worn_down(quality, hacked) for quality in qualities(item)),
        skill=text(system(item, "skill", "value")),
        reach="" if ranged else text(system(item, "reach", "value")),
        range=distance or 0,
        two_handed=system(item, "twohanded", "value") is True,
    )


def _is_ranged(item: object, group: str) -> bool:
    if mode := text(system(item, "modeOverride", "value")):
        return mode == "ranged"
    if key_of(group) in GROUPS:
        return group in RANGED_GROUPS
    return bool(text(system(item, "range", "value")))


def _worn_down(quality: str, hacked: int) -> str:
    name, _, rating = quality.partition(" ")
    points = number(rating)
    if name != "Shield" or not points:
        return quality
    lost = max(hacked, 0)
    return f"Shield {max(points - lost, 0)}"


def is_attack(trait: object) -> bool:
    roll = system(trait, "rollable")
    # Old files have no `damage` flag.
    strikes = at(roll, "damage") is None and text(roll, "rollCharacteristic") in ("ws", "bs")
    return bool(at(roll, "value") and (at(roll, "damage") or strikes))


def _attack(trait: object, values: dict[str, int | None]) -> Weapon | None:
    roll = system(trait, "rollable")
    rating = _RATING.fullmatch(_rating(trait))
    bonus = text(roll, "bonusCharacteristic")
    # Only Strength Bonus can follow the sheet. Another, such as a Breath's, is added in now.
    fixed = values.get(bonus) if bonus not in ("", "s") else 0
    if not rating or fixed is None:
        return None
    ranged = at(roll, "rollCharacteristic") == "bs" or at(roll, "attackType") == "ranged"
    skill = text(roll, "skill")
    damage = int(rating[1]) + tens(fixed)
    name = text(trait, "name")
    usual_group = "" if ranged else "Basic"
    group, ranged = group_of(name[:MAX_NAME], (), ranged) or (usual_group, ranged)
    distance = 0
    if ranged:
        # The range follows the rating or the name, as in "Ranged (50)".
        after_rating = rating[2] or ""
        after_name = name.partition("(")[2].rstrip(")")
        distance = yards(after_rating, values["s"]) or yards(after_name, values["s"]) or 0
    return Weapon(
        name, damage, bonus == "s", group, ranged, qualities(trait), skill, range=distance
    )
