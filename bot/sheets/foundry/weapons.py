"""An actor's weapons, and the traits that a creature attacks with."""

import re

from msgspec.structs import replace

from bot.sheets.draft import MAX_QUALITIES, Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import english_name, equipped, of_type, system
from bot.sheets.words import GROUPS, group_named, key_of, precedence, qualities_named
from rules.combat.weapon import RANGED_GROUPS, Weapon, read_damage
from rules.combat.weapon_groups import group_of
from rules.dice import tens
from rules.names import MAX_NAME
from rules.refusal import Refusal

# A trait's rating may be followed by a range or a kind, as in "8 (50)".
_RATING = re.compile(r"\(?\+?([0-9]{1,9})\)?(?:\s*\(.*\))?")


def read_weapons(items: list[object], values: dict[str, int | None], draft: Draft) -> None:
    """`values` holds the characteristics, by Foundry's keys."""
    ammunition = {
        text(item, "_id"): (_rating(item), qualities(item)[: MAX_QUALITIES + 1])
        for item in of_type(items, "ammunition")
        if text(item, "_id")
    }
    found = []
    # Of a creature's attacks, Weapon is the one it fights with. Bite and the rest are extras.
    attacks = sorted(
        filter(_is_attack, of_type(items, "trait")),
        key=lambda item: not (english_name(item) or text(item, "name")).startswith("Weapon"),
    )
    for item in of_type(items, "weapon") + attacks:
        trait, source = at(item, "type") == "trait", f"{text(item, 'name')} {_rating(item)}"
        weapon = _attack(item, values) if trait else _weapon(item)
        if not weapon:
            draft.skip(source)
            continue
        if shot := ammunition.get(text(system(item, "currentAmmo", "value"))):
            weapon = _loaded(weapon, *shot, draft)
        off_hand = system(item, "offhand", "value") is True
        order = (not (trait or equipped(item)), precedence(weapon), off_hand)
        # Foundry names a trait's skill itself, or else rolls the characteristic.
        found.append((order, weapon, source, not (trait or weapon.skill)))
    for _, weapon, source, find_group in sorted(found, key=lambda entry: entry[0]):
        draft.weapon(weapon, source, find_group=find_group)


def _loaded(weapon: Weapon, rating: str, added: tuple[str, ...], draft: Draft) -> Weapon:
    """The weapon with the damage and qualities of the ammunition chosen for it."""
    rating = rating[:MAX_NAME]
    bonus = 0 if key_of(rating) == "asweapon" else number(rating, blank=0)
    if bonus is None:
        draft.skip(f"{weapon.name} ({rating})")
    both = tuple(dict.fromkeys((*weapon.qualities, *(one[: MAX_NAME + 1] for one in added))))
    return replace(weapon, damage=weapon.damage + (bonus or 0), qualities=both)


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


def _rating(item: object) -> str:
    written = (text(system(item, "damage", key)) for key in ("value", "meleeValue", "rangedValue"))
    return next(filter(None, written), text(system(item, "specification", "value")))


def _weapon(item: object) -> Weapon | None:
    try:
        damage, strength = read_damage(_rating(item))
    except Refusal:
        return None
    group = group_named(text(system(item, "weaponGroup", "value")))
    if mode := text(system(item, "modeOverride", "value")):
        ranged = mode == "ranged"
    elif key_of(group) in GROUPS:
        ranged = group in RANGED_GROUPS
    else:
        ranged = bool(text(system(item, "range", "value")))
    skill = text(system(item, "skill", "value"))
    return Weapon(text(item, "name"), damage, strength, group, ranged, qualities(item), skill)


def _is_attack(trait: object) -> bool:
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
    group, ranged = group_of(name[:MAX_NAME], (), ranged) or ("" if ranged else "Basic", ranged)
    return Weapon(name, damage, bonus == "s", group, ranged, qualities(trait), skill)
