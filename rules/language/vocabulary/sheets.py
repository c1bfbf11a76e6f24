"""Making a sheet with translated names work as an English one does."""

import re

from msgspec.structs import replace

from rules.characters.counters import COUNTERS
from rules.characters.sheet import (
    CHARACTERISTICS,
    LOCATIONS,
    MAX_ARMOUR,
    MAX_COUNT,
    Pool,
    Sheet,
    Skill,
)
from rules.combat.weapon import RANGED_GROUPS, Weapon
from rules.language.names import fold
from rules.language.vocabulary import (
    TRANSLATED,
    evidence,
    in_any_language,
    likeliest,
    looks_english,
    meanings,
)
from rules.language.vocabulary.skills import english_skill

_KEYS = {name: key for key, name in CHARACTERISTICS.items()}
_POOLS = {"W": "wounds", "Wounds": "wounds", "Fortune": "fortune"}
_NUMBERS = ("characteristic", "abbreviation", "counter", "trait", "word")


def understood(sheet: Sheet) -> Sheet:
    """Each translated skill gains its English name, and each weapon its group and qualities.

    A characteristic that was saved as a skill stays one too, so that its name still rolls it.
    Nothing that the sheet has in English is replaced.
    """
    names = [skill.name for skill in sheet.skills]
    counts = evidence(names)
    translated = any(counts[code] for code in TRANSLATED)
    sheet = replace(sheet, weapons=tuple(_weapon(one, translated) for one in sheet.weapons))
    if not translated:
        return sheet
    likely, skills = likeliest(names), []
    main = likely[0] if len(likely) == 1 else ""
    for skill in sheet.skills:
        if main and not skill.alias and (numbered := _with_number(sheet, skill, main)):
            sheet = numbered
            continue
        name = "" if skill.alias else _english(skill.name, main, counts["en"] > 0)
        if (key := _KEYS.get(name)) and main and key not in sheet.characteristics:
            sheet = replace(sheet, characteristics=sheet.characteristics | {key: skill.value})
            skill = replace(skill, characteristic=key, alias=name)
        skills.append((skill, "" if key else name))
    taken = {fold(skill.alias or skill.name) for skill, _ in skills}
    return replace(sheet, skills=tuple(_aliased(skill, name, taken) for skill, name in skills))


def is_characteristic(skill: Skill) -> bool:
    return skill.alias in _KEYS


def _english(name: str, main: str, mixed: bool) -> str:
    """On a sheet that is partly English, `Endurance` is the English skill."""
    counts = evidence([name])
    own = [code for code in TRANSLATED if counts[code]]
    if main and (own or not mixed or fold(name.partition("(")[0]) not in meanings("en", "skill")):
        own.insert(0, main)
    return next(filter(None, (english_skill(name, (code,)) for code in own)), "")


def _aliased(skill: Skill, name: str, taken: set[str]) -> Skill:
    if not name or fold(name) in taken:
        return skill
    taken.add(fold(name))
    return replace(skill, alias=name)


def _with_number(sheet: Sheet, skill: Skill, code: str) -> Sheet | None:
    """The sheet with the Wounds, Fortune, armour or counter that was saved as this skill."""
    name, value = meanings(code, *_NUMBERS).get(fold(skill.name), ""), skill.value
    if name in _POOLS and not getattr(sheet, _POOLS[name]):
        pool = Pool(value, value)
        if name != "Fortune":
            return replace(sheet, wounds=pool)
        return replace(sheet, fortune=pool) if value <= MAX_COUNT else None
    if name in ("AP", "Armour") and not sheet.armour and value <= MAX_ARMOUR:
        return replace(sheet, armour=dict.fromkeys(LOCATIONS, value))
    if name in COUNTERS and name not in sheet.counters and value <= MAX_COUNT:
        return replace(sheet, counters=sheet.counters | {name: value})
    return None


def _weapon(weapon: Weapon, translated: bool) -> Weapon:
    """Unless the sheet is `translated`, a home-made group such as `Lancer` stays as it is."""

    def english(stored: str, kind: str) -> str:
        word = re.split(r"[\d(]", stored)[0]
        name = in_any_language(kind).get(fold(word), word)
        if fold(name) == fold(word) or (looks_english(word) and not translated):
            return stored
        return " ".join([name, *re.findall(r"\d+", stored)])

    qualities = tuple(dict.fromkeys(english(one, "quality") for one in weapon.qualities))
    if (group := english(weapon.group, "weapon group")) != weapon.group:
        weapon = replace(weapon, group=group, ranged=weapon.ranged or group in RANGED_GROUPS)
    return replace(weapon, qualities=qualities)
