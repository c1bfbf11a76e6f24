"""Which group a weapon belongs to, from its name or from its owner's skills."""

import re
from collections.abc import Iterable

from rules.characters.sheet import Skill
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS
from rules.language.names import fold
from rules.language.vocabulary import ENGLISH_ONLY, Languages, foreign, meanings
from rules.language.vocabulary.phrases import phrases

_COMMON = {
    "Basic": "Axe, Buckler, Cleaver, Club, Cudgel, Cutlass, Dagger, Dirk, Falchion, Hammer, "
    "Hand Weapon, Hatchet, Improvised Weapon, Knife, Knives, Mace, Scimitar, Shield, Sword",
    "Brawling": "Fist, Gauntlet, Knuckleduster, Knuckles, Unarmed",
    "Cavalry": "Demilance, Lance",
    "Fencing": "Foil, Rapier, Smallsword",
    "Parry": "Main Gauche, Swordbreaker",
    "Polearm": "Ahlspiess, Bill, Glaive, Halberd, Mancatcher, Partisan, Partizan, Pike, Poleaxe, "
    "Pollaxe, Quarterstaff, Spear, Staff",
    "Two-Handed": "Bastard Sword, Great Axe, Great Hammer, Great Sword, Great Weapon, Pick, "
    "Pickaxe, Warhammer, Zweihander",
    "Blackpowder": "Arquebus, Blunderbuss, Handgun, Jezail, Musket, Pistol, Rifle",
    "Crossbow": "Crossbow Pistol",
    "Engineering": "Hochland Long Rifle, Pepperbox, Repeater Handgun, Repeater Pistol",
    "Entangling": "Lasso, Whip",
    "Explosives": "Bomb, Grenade, Incendiary",
    "Throwing": "Bolas, Dart, Javelin, Rock",
}
_GROUPS = {fold(group): group for group in (*MELEE_GROUPS, *RANGED_GROUPS)}
_NAMES = _GROUPS | {
    fold(name): group for group, names in _COMMON.items() for name in names.split(",")
}
# A word that settles the group wherever it stands, as in "Throwing Axe".
_KINDS = re.compile(r"(?i)\b(?:(two|2)\W*h(?:and(?:ed|er)?)?\b|cavalry|fencing|parry|throwing)")
_COMPOUND = re.compile(r"(?:crossbow|(?<!el)bow|sword|axe|hammer|spear|knife|pistol)$")
_THROWN = re.compile(r"(?i)axe|dagger|hammer|hatchet|knife|knives|spear")
_LONGEST = 3


def group_of(
    name: str,
    skills: Iterable[Skill],
    ranged: bool | None = None,
    languages: Languages = ENGLISH_ONLY,
) -> tuple[str, bool] | None:
    """A weapon's group and whether it is ranged, or None if its owner must be asked.

    A common name gives its group. Any other takes that of the only Melee or Ranged skill.
    `ranged` says which of the two to look among, if that is known.
    """
    head = re.split(r"(?i) (?:of|with|and|or|&) ", name)[0]
    group = _named(_english(head, languages) or head)
    if _NAMES.get(fold(name), group) != group:
        # A French `Lance` is a spear.
        return None
    if group in RANGED_GROUPS or (group and not ranged):
        return group, group in RANGED_GROUPS
    if ranged and _THROWN.search(name):
        return "Throwing", True
    trained = [
        (group, shoots) for group, shoots in trained_groups(skills) if ranged in (None, shoots)
    ]
    return trained[0] if len(trained) == 1 else None


def trained_groups(skills: Iterable[Skill]) -> list[tuple[str, bool]]:
    """The groups that these skills name, each with whether it is ranged."""
    found: dict[tuple[str, bool], None] = {}
    for skill in skills:
        general, _, rest = (skill.alias or skill.name).partition("(")
        key = fold(general)
        kind = rest.partition(")")[0].strip()
        if key in ("melee", "ranged") and fold(kind) not in ("", "any", "anyone"):
            found[_GROUPS.get(fold(kind), kind), key == "ranged"] = None
    return list(found)


def _english(name: str, languages: Languages) -> str:
    """The first weapon that is named in another language. `Arc` is one only if French is spoken."""
    tables = [meanings(code, "weapon") for code in languages if code != "en"]
    for start, end, key in phrases(name):
        spoken = (table[key] for table in tables if key in table)
        english = next(spoken, "") or foreign(name[start:end], "weapon")
        if english and fold(english) != key:
            return english
    return ""


def _named(head: str) -> str:
    """The last noun decides: a Staff Sling is a sling, and a Pike of the Axe Clan is a pike."""
    if kind := _KINDS.search(head):
        return "Two-Handed" if kind[1] else _GROUPS[fold(kind[0])]
    words = [fold(word) for word in re.findall(r"[^\W\d]+", head)]
    for end in range(len(words), 0, -1):
        runs = ["".join(words[start:end]) for start in range(max(end - _LONGEST, 0), end)]
        spellings = [form for run in runs for form in (run, run.removesuffix("s"))]
        for spelling in (*spellings, *_COMPOUND.findall(spellings[-1])):
            if spelling in _NAMES:
                return _NAMES[spelling]
    return ""
