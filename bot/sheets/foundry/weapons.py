"""An actor's weapons, and the traits that a creature attacks with."""

import re

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, text
from bot.sheets.foundry.documents import english_name, equipped, of_type, system
from bot.sheets.words import GROUPS, group_named, key_of, qualities_named
from rules.combat.weapon import RANGED_GROUPS, Weapon, read_damage
from rules.dice import tens
from rules.refusal import Refusal

# A trait's rating may be followed by a range or a kind, as in "8 (50)".
_RATING = re.compile(r"\(?\+?([0-9]{1,9})\)?(?:\s*\(.*\))?")


def read_weapons(items: list[object], values: dict[str, int | None], draft: Draft) -> None:
    """`values` holds the characteristics, by Foundry's keys."""
    found = [(_weapon(item), item, equipped(item)) for item in of_type(items, "weapon")]
    # Of a creature's attacks, Weapon is the one it fights with. Bite and the rest are extras.
    attacks = sorted(
        filter(_is_attack, of_type(items, "trait")),
        key=lambda item: not (english_name(item) or text(item, "name")).startswith("Weapon"),
    )
    found += [(_attack(item, values), item, True) for item in attacks]
    found.sort(key=lambda entry: (not entry[2], bool(entry[0] and entry[0].ranged)))
    for weapon, item, _ in found:
        source = f"{text(item, 'name')} {_rating(item)}"
        if weapon:
            draft.weapon(weapon, source)
        else:
            draft.skip(source)


def qualities(item: object) -> tuple[str, ...]:
    names = []
    for field in ("qualities", "flaws"):
        for entry in entries(system(item, field, "value")):
            if isinstance(entry, str):
                names += entry.split(",")
            else:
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
    group = group or ("" if ranged else "Basic")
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
    group = "" if ranged else "Basic"
    return Weapon(text(trait, "name"), damage, bonus == "s", group, ranged, qualities(trait), skill)
