"""An actor's numbers. Foundry stores their parts, and works out the totals when it loads."""

from bot.sheets.draft import Draft
from bot.sheets.fields import number, text, total
from bot.sheets.foundry.abilities import read_abilities, read_magic
from bot.sheets.foundry.armour import layers
from bot.sheets.foundry.documents import active_items, english_name, of_type, system
from bot.sheets.foundry.effects import BONUS_PARTS, VALUE_PARTS, Parts, changed
from bot.sheets.foundry.status import read_status
from bot.sheets.foundry.translated import name_in_english
from bot.sheets.foundry.weapons import read_weapons
from bot.sheets.foundry.wounds import read_wounds
from bot.sheets.words import key_of
from rules.characters.sheet import CHARACTERISTICS, Skill

GAME = "wfrp4e"

_KEYS = {key.lower(): key for key in CHARACTERISTICS}
_ITEM_TYPES = (
    "ammunition", "armour", "career", "cargo", "container", "critical", "disease", "extendedTest",
    "injury", "money", "mutation", "prayer", "psychology", "skill", "spell", "talent", "template",
    "trait", "trapping", "vehicleMod", "vehicleRole", "vehicleTest", "weapon",
)  # fmt: skip


def is_document(file: object) -> bool:
    return isinstance(system(file), dict) and bool(text(file, "type"))


def game_of(file: object) -> str:
    """The id of the game system that wrote the file, if it says."""
    return text(file, "_stats", "systemId") or text(file, "flags", "exportSource", "system")


def is_character(file: object) -> bool:
    found = sum(system(file, "characteristics", key) is not None for key in _KEYS)
    if game := game_of(file):
        return game == GAME and found > 0
    # Old files do not name their game, and WFRP's second edition shares eight of the keys.
    return found > 8


def read_actor(actor: object, draft: Draft) -> None:
    items = active_items(actor)
    name_in_english(items)
    for item in items:
        if (kind := text(item, "type")) not in _ITEM_TYPES:
            draft.skip(f"{text(item, 'name')} ({kind})" if kind else text(item, "name"))
    parts = changed(_stored_parts(actor), actor, items, draft)
    values = _characteristics(parts, items)
    for key, value in values.items():
        draft.characteristic(_KEYS[key], value, _shown(_KEYS[key], value))
        if raised := parts[key, "bonusMod"]:
            draft.pass_over(f"{_KEYS[key]} Bonus {raised:+}")
    _read_skills(items, values, draft)
    read_status(actor, items, draft)
    read_weapons(items, values, draft)
    draft.wear(layers(items, draft))
    read_abilities(actor, items, draft)
    read_wounds(actor, items, parts, draft)
    read_magic(items, values, draft)


def _stored_parts(actor: object) -> Parts:
    parts: Parts = {}
    for key in _KEYS:
        stored = system(actor, "characteristics", key)
        for part in VALUE_PARTS + BONUS_PARTS:
            parts[key, part] = number(stored, part, blank=0 if isinstance(stored, dict) else None)
    return parts


def _characteristics(parts: Parts, items: list[object]) -> dict[str, int | None]:
    templates = [system(item, "characteristics") for item in of_type(items, "template")]
    return {
        key: total(
            *(parts[key, part] for part in VALUE_PARTS),
            *(number(template, key, blank=0) for template in templates),
        )
        for key in _KEYS
    }


def _read_skills(items: list[object], values: dict[str, int | None], draft: Draft) -> None:
    skills = []
    for item in of_type(items, "skill"):
        name, alias = text(item, "name"), english_name(item)
        key = text(system(item, "characteristic", "value"))
        value = total(
            values.get(key),
            number(system(item, "advances", "value"), blank=0),
            number(system(item, "modifier", "value"), blank=0),
        )
        if value is None:
            draft.skip(name)
        else:
            skills.append(Skill(name, value, _KEYS[key], "" if alias == name else alias))
    # A skill dragged in from a career can stand beside its untrained copy.
    best = {key_of(skill.name): skill for skill in sorted(skills, key=lambda skill: skill.value)}
    for skill in skills:
        kept = best[key_of(skill.name)]
        draft.skill(kept, _shown(skill.name, kept.value))


def _shown(name: str, value: int | None) -> str:
    return name if value is None else f"{name} {value}"
