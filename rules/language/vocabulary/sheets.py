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
_NUMBERS = ("characteristic", "abbreviation", "counter", "trait", "word")


def understood(sheet: Sheet) -> Sheet:
    """Each translated skill gains its English name, and each weapon its group and qualities.

    A characteristic that was saved as a skill stays one too, so that its name still rolls it.
    Nothing that the sheet has in English is replaced.
    """
    names = [skill.name for skill in sheet.skills]
    counts = evidence(names)
    translated = any(counts[code] for code in TRANSLATED)
    sheet = replace(sheet, weapons=tuple(_weapon(weapon, translated) for weapon in sheet.weapons))
    if not translated:
        return sheet
    likely = likeliest(names)
    main = likely[0] if len(likely) == 1 else ""
    return _with_english_skills(sheet, main, mixed=counts["en"] > 0)


def is_characteristic(skill: Skill) -> bool:
    return skill.alias in _KEYS


def _with_english_skills(sheet: Sheet, main: str, mixed: bool) -> Sheet:
    """`main` is the sheet's language, if that is clear. A `mixed` sheet has English names too."""
    skills: list[tuple[Skill, str]] = []
    for skill in sheet.skills:
        if skill.alias:
            skills.append((skill, ""))
            continue
        if main and (numbered := _with_number(sheet, skill, main)):
            sheet = numbered
            continue
        name = _english(skill.name, main, mixed)
        if name not in _KEYS:
            skills.append((skill, name))
            continue
        key = _KEYS[name]
        if main and key not in sheet.characteristics:
            sheet = replace(sheet, characteristics=sheet.characteristics | {key: skill.value})
            skill = replace(skill, characteristic=key, alias=name)
        skills.append((skill, ""))
    taken = {fold(skill.alias or skill.name) for skill, _ in skills}
    return replace(sheet, skills=tuple(_aliased(skill, name, taken) for skill, name in skills))


def _english(name: str, main: str, mixed: bool) -> str:
    """On a sheet that is partly English, `Endurance` is the English skill."""
    counts = evidence([name])
    codes = [code for code in TRANSLATED if counts[code]]
    stays_english = mixed and not codes and fold(name.partition("(")[0]) in meanings("en", "skill")
    if main and not stays_english:
        codes.insert(0, main)
    for code in codes:
        if english := english_skill(name, (code,)):
            return english
    return ""


def _aliased(skill: Skill, name: str, taken: set[str]) -> Skill:
    if not name or fold(name) in taken:
        return skill
    taken.add(fold(name))
    return replace(skill, alias=name)


def _with_number(sheet: Sheet, skill: Skill, code: str) -> Sheet | None:
    """The sheet with the Wounds, Fortune, armour or counter that was saved as this skill."""
    name = meanings(code, *_NUMBERS).get(fold(skill.name), "")
    value = skill.value
    if name in ("W", "Wounds") and not sheet.wounds:
        return replace(sheet, wounds=Pool(value, value))
    if name == "Fortune" and not sheet.fortune and value <= MAX_COUNT:
        return replace(sheet, fortune=Pool(value, value))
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

    qualities = tuple(dict.fromkeys(english(quality, "quality") for quality in weapon.qualities))
    group = english(weapon.group, "weapon group")
    if group != weapon.group:
        weapon = replace(weapon, group=group, ranged=weapon.ranged or group in RANGED_GROUPS)
    return replace(weapon, qualities=qualities)
