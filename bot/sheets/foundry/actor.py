"""An actor's numbers. Foundry stores their parts, and works out the totals when it loads."""

from bot.sheets.draft import Draft
from bot.sheets.fields import at, number, text, total
from bot.sheets.foundry.armour import layers
from bot.sheets.foundry.documents import active_items, english_name, of_type, system
from bot.sheets.foundry.effects import bonuses
from bot.sheets.foundry.weapons import read_weapons
from rules.sheet import CHARACTERISTICS, Skill

GAME = "wfrp4e"

_KEYS = {key.lower(): key for key in CHARACTERISTICS}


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
    for item in items:
        if not text(item, "type"):
            draft.skip(text(item, "name"))
    values = _characteristics(actor, items, draft)
    for key, value in values.items():
        draft.characteristic(_KEYS[key], value, _shown(_KEYS[key], value))
    _read_skills(items, values, draft)
    _read_pools(system(actor, "status"), draft)
    read_weapons(items, values, draft)
    draft.layers(layers(items, draft))


def _characteristics(actor: object, items: list[object], draft: Draft) -> dict[str, int | None]:
    added = bonuses(actor, items, draft)
    templates = [system(item, "characteristics") for item in of_type(items, "template")]
    values = {}
    for key in _KEYS:
        parts = system(actor, "characteristics", key)
        values[key] = total(
            number(parts, "initial", blank=0 if isinstance(parts, dict) else None),
            number(parts, "advances", blank=0),
            number(parts, "modifier", blank=0),
            added[key],
            *(number(template, key, blank=0) for template in templates),
        )
    return values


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
    best = {skill.name: skill for skill in sorted(skills, key=lambda skill: skill.value)}
    for skill in skills:
        draft.skill(best[skill.name], _shown(skill.name, best[skill.name].value))


def _read_pools(status: object, draft: Draft) -> None:
    # A maximum of 0 is one that Foundry has not worked out yet.
    full = number(status, "wounds", "max") or None
    left = number(status, "wounds", "value", blank=full)
    if left is not None and full is not None:
        left = max(0, min(left, full))
    draft.pool("Wounds", left, full, f"Wounds {text(status, 'wounds', 'max')}")
    if at(status, "fortune") is not None:
        left = number(status, "fortune", "value", blank=0)
        # Fortune comes back to Fate, or above it with the Luck talent.
        full = max(left or 0, number(status, "fate", "value") or 0)
        draft.pool("Fortune", left, full, f"Fortune {text(status, 'fortune', 'value')}")


def _shown(name: str, value: int | None) -> str:
    return name if value is None else f"{name} {value}"
