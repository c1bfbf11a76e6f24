"""The JSON that Hammergen offers for download. Its numbers are already totals."""

from collections.abc import Iterator

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.words import (
    CHARACTERISTIC_KEYS,
    PLACES,
    group_named,
    key_of,
    precedence,
    qualities_named,
)
from rules.combat.weapon import Weapon
from rules.sheet import CHARACTERISTICS, Skill


def is_download(file: object) -> bool:
    marks = ("attributes", "basicSkills", "advancedSkills", "equippedWeapon")
    return sum(at(file, key) is not None for key in marks) > 1


def is_api_form(file: object) -> bool:
    inside = (at(file, "data", "object"), at(file, "object"), file)
    return any(at(character, "baseAttributes") is not None for character in inside)


def read_download(file: object, draft: Draft) -> None:
    for key in CHARACTERISTICS:
        source = f"{key} {text(file, 'attributes', key)}"
        draft.characteristic(key, number(file, "attributes", key), source)
    for skill in entries(file, "basicSkills") + entries(file, "advancedSkills"):
        _read_skill(skill, draft)
    wounds = number(file, "wounds")
    draft.pool("Wounds", wounds, wounds, f"Wounds {text(file, 'wounds')}")
    fortune = number(file, "fortune")
    full = max(fortune or 0, number(file, "fate") or 0)
    draft.pool("Fortune", fortune, full, f"Fortune {text(file, 'fortune')}")
    for place in ("equippedWeapon", "carried"):
        items = [item for item in entries(file, place) if text(item, "type") in ("Melee", "Ranged")]
        found = filter(None, (_weapon(item, draft) for item in items))
        for weapon in sorted(found, key=precedence):
            draft.weapon(weapon, f"{weapon.name} {weapon.damage}")
    draft.layers(_layers(file, draft))


def _read_skill(entry: object, draft: Draft) -> None:
    name, value = text(entry, "name"), number(entry, "skill")
    source = f"{name} {text(entry, 'skill')}"
    if value is None:
        draft.skip(source)
    else:
        characteristic = CHARACTERISTIC_KEYS.get(key_of(text(entry, "attributeName")), "")
        draft.skill(Skill(_bracketed(name), value, characteristic), source)


def _bracketed(skill: str) -> str:
    """`Melee - Basic` as `Melee (Basic)`."""
    group, dash, rest = skill.partition(" - ")
    if not dash or "(" in group:
        return skill
    speciality, bracket, note = rest.partition(" (")
    return f"{group} ({speciality}){bracket}{note}"


def _weapon(item: object, draft: Draft) -> Weapon | None:
    # The file does not say how much of `dmg` is Strength Bonus, so it is kept as a fixed rating.
    name, damage = text(item, "name"), number(item, "dmg")
    if damage is None:
        draft.skip(f"{name} {text(item, 'dmg')}")
        return None
    # Older downloads list plain names under the second key.
    listed = entries(item, "qualitiesFlaws") + entries(item, "qualitiesFlawsRunes")
    return Weapon(
        name,
        damage,
        group=group_named(text(item, "group")),
        ranged=text(item, "type") == "Ranged",
        qualities=qualities_named(text(entry, "name") or text(entry) for entry in listed),
    )


def _layers(file: object, draft: Draft) -> Iterator[tuple[str, int]]:
    for item in entries(file, "equippedArmor"):
        points = number(item, "ap")
        places = [key_of(text(place)) for place in entries(item, "locations")]
        if points is None or points < 0 or not places or not set(places) <= PLACES.keys():
            draft.skip(text(item, "name"))
        else:
            yield from ((location, points) for place in places for location in PLACES[place])
