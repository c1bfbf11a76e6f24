"""The JSON that Hammergen offers for download. Its numbers are already totals."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.words import (
    CHARACTERISTIC_KEYS,
    FOURTH_EDITION_COUNTERS,
    PLACES,
    ability_named,
    group_named,
    is_metal,
    key_of,
    make_of,
    precedence,
    qualities_named,
)
from rules.characters.sheet import CHARACTERISTICS, Invocation, Layer, Skill, Spell
from rules.combat.weapon import Weapon, shield, yards

_COUNTERS = {
    "fate": "Fate",
    "resilience": "Resilience",
    "resolve": "Resolve",
    "corruption": "Corruption",
    "sin": "Sin",
    "currentExp": "XP",
}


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
    _read_points(file, draft)
    _read_weapons(file, draft)
    draft.wear(_armour(file, draft))
    if size := text(file, "size"):
        draft.size(size, f"Size ({size})")
    _read_abilities(file, draft)
    _read_magic(file, draft)


def _read_points(file: object, draft: Draft) -> None:
    """Wounds, Fortune and the counters."""
    wounds = number(file, "wounds")
    draft.pool("Wounds", wounds, wounds, f"Wounds {text(file, 'wounds')}")
    fifth = text(file, "edition") == "5e"
    fortune = number(file, "fortune")
    fate = 0 if fifth else number(file, "fate")
    full = max(fortune or 0, fate or 0)
    draft.pool("Fortune", fortune, full, f"Fortune {text(file, 'fortune')}")
    for key, name in _COUNTERS.items():
        if at(file, key) is not None and not (fifth and name in FOURTH_EDITION_COUNTERS):
            draft.counter(name, number(file, key), f"{name} {text(file, key)}")


def _read_weapons(file: object, draft: Draft) -> None:
    for place in ("equippedWeapon", "carried"):
        items = [item for item in entries(file, place) if text(item, "type") in ("Melee", "Ranged")]
        found = filter(None, (_weapon(item, draft) for item in items))
        for weapon in sorted(found, key=precedence):
            draft.weapon(weapon, f"{weapon.name} {weapon.damage}")


def _name(entry: object) -> str:
    """A fifth-edition character marks what it borrows from the fourth."""
    return text(entry, "name").removesuffix(" (4e)")


def _read_abilities(file: object, draft: Draft) -> None:
    for entry in entries(file, "talents"):
        talent = ability_named(_bracketed(_name(entry)))
        rank = number(entry, "rank", blank=1)
        ranked = replace(talent, rank=rank) if talent and rank else None
        draft.ability(ranked, f"{_name(entry)} {text(entry, 'rank')}", trait=False)
    for entry in entries(file, "traits"):
        trait = ability_named(_bracketed(_name(entry)))
        # The file's own size has the Size trait in it already.
        if not (trait and key_of(trait.name) == "size" and text(file, "size")):
            draft.ability(trait, _name(entry), trait=True)


def _read_magic(file: object, draft: Draft) -> None:
    known = entries(file, "spells")
    names = set(map(_name, known))
    books = entries(file, "equippedOther") + entries(file, "carried")
    written = [
        spell for book in books for spell in entries(book, "spells") if _name(spell) not in names
    ]
    for memorised, spells in ((True, known), (False, written)):
        for entry in spells:
            name, cn = _name(entry), number(entry, "cn")
            draft.spell(Spell(name, cn, memorised=memorised), f"{name} {text(entry, 'cn')}")
            if cn is None and text(entry, "cn"):
                draft.skip(f"{name} (CN {text(entry, 'cn')})")
    for entry in entries(file, "prayers"):
        draft.prayer(Invocation(_name(entry)), _name(entry))


def _read_skill(entry: object, draft: Draft) -> None:
    name, value = _name(entry), number(entry, "skill")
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
    name, damage = _name(item), number(item, "dmg")
    if damage is None:
        draft.skip(f"{name} {text(item, 'dmg')}")
        return None
    ranged = text(item, "type") == "Ranged"
    length = text(item, "rng")
    distance = yards(length, None) if ranged else None
    if ranged and length and not distance:
        draft.skip(f"{name} ({length})")
    return Weapon(
        name,
        damage,
        group=group_named(text(item, "group")),
        ranged=ranged,
        qualities=_qualities(item),
        reach="" if ranged else length,
        range=distance or 0,
    )


def _qualities(item: object) -> tuple[str, ...]:
    # Older downloads list plain names under the second key.
    listed = entries(item, "qualitiesFlaws") + entries(item, "qualitiesFlawsRunes")
    return qualities_named(_name(entry) or text(entry) for entry in listed)


def _armour(file: object, draft: Draft) -> Iterator[Layer]:
    """The pieces that are worn. A fifth-edition shield is among them, and is kept as a weapon."""
    for item in entries(file, "equippedArmor"):
        name, points = _name(item), number(item, "ap")
        places = [key_of(text(place)) for place in entries(item, "locations")]
        if points and points > 0 and places == ["shield"]:
            held = shield(name, points)
            both = dict.fromkeys((*held.qualities, *_qualities(item)))
            draft.weapon(replace(held, qualities=tuple(both)), name)
        elif points is None or points < 0 or not places or not set(places) <= PLACES.keys():
            draft.skip(name)
        else:
            covered = {location: points for place in places for location in PLACES[place]}
            kind = text(item, "group")
            yield Layer(covered, is_metal(kind), _qualities(item), make_of(kind))
