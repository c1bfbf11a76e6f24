"""The names that the reader knows. They show where a name begins when no comma does."""

from bot.sheets.words import CHARACTERISTIC_KEYS, GROUPS, PLACES, key_of
from rules.characters.advanced_skills import ADVANCED_SKILLS
from rules.characters.counters import SPELLINGS
from rules.characters.sheet import CHARACTERISTICS
from rules.characters.skills import BASIC_SKILLS
from rules.language.names import fold
from rules.language.refusal import closest
from rules.language.vocabulary import TRANSLATED, shown


def _folded(names: str) -> frozenset[str]:
    return frozenset(map(fold, names.split(",")))


GROUPED_SKILLS = _folded(
    "Art, Channelling, Entertain, Language, Lore, Melee, Perform, Play, Ranged, Ride, Sail,"
    "Stealth, Trade"
)
SKILLS = frozenset(map(fold, (*BASIC_SKILLS, *ADVANCED_SKILLS)))
ATTACKS = _folded(
    "Weapon, Ranged, Bite, Claws, Horns, Tail, Tail Attack, Tentacles, Tongue, Tongue Attack"
)
# Names that a bracket may make exact, as in `Hand Weapon (Axe) +7`.
ANY_MELEE = _folded("Weapon, Hand Weapon, Great Weapon, Improvised Weapon, Melee Weapon")
ANY_RANGED = _folded("Ranged, Ranged Weapon")
# Attacks that are made with Ballistic Skill, and belong to no weapon group.
SPAT = _folded("Breath, Breath Weapon, Fire Breath, Vomit, Tongue, Tongue Attack")
ARMOUR = _folded("AP, APs, Armour, Armor, Armoured, Armored, Armour Points, Armor Points")
MOVEMENT = _folded("M, Move, Movement")
POOLS = dict.fromkeys(_folded("W, Wounds, Max Wounds"), "Wounds") | dict.fromkeys(
    _folded("Fortune, Fortune Points"), "Fortune"
)
COUNTERS = frozenset(SPELLINGS)
SIZE = _folded("Size")
SHIELDS = _folded("Shield, Buckler")
# Numbers that a sheet has no place for, and that must not become skills.
NOT_KEPT = _folded(
    "Advantage, Age, Brass, Current Wounds, Enc, Encumbrance, Gold, Height, Momentum, Run, SB,"
    "Silver, Strength Bonus, TB, Toughness Bonus, Walk, Willpower Bonus, WPB"
)
KNOWN = SKILLS.union(
    ATTACKS, ARMOUR, MOVEMENT, POOLS, COUNTERS, SIZE, NOT_KEPT, CHARACTERISTIC_KEYS, PLACES,
    (label + place for label in ARMOUR for place in PLACES),
)  # fmt: skip

_WHOLE_NAMES = KNOWN | ANY_MELEE | ANY_RANGED | SPAT
_LONGEST = 3
_SUGGESTED = (
    *BASIC_SKILLS,
    *ADVANCED_SKILLS,
    *CHARACTERISTICS.values(),
    "Wounds",
    "Fortune",
    "Resilience",
    "Resolve",
    "Corruption",
)
# What other games, and the Polish, German and French editions, call the same thing.
_ELSEWHERE = {
    "Wounds": _folded("HP, Hit Points, Health, Żyw, LP, PB"),
    "Armour": _folded("AC, PP, RP, PA"),
    "WS": _folded("WW, KG, CC"),
    "BS": _folded("US, BF, CT"),
}


def nearest_known(skill: str) -> str | None:
    """None for one of the game's skills. Otherwise the nearest known name, if any is near."""
    head, bracket, kind = skill.partition("(")
    key = key_of(head)
    head = head.strip()
    if key in ("melee", "ranged") and key_of(kind) not in (*GROUPS, "", "any", "anyone"):
        group = closest(kind.rstrip(")"), GROUPS.values())
        return group and f"{head} ({group})"
    if key in SKILLS:
        return None
    elsewhere = (name for name, keys in _ELSEWHERE.items() if key in keys)
    near = next(elsewhere, "") or _closest_skill(head)
    return near and f"{near} {bracket}{kind}".strip()


def _closest_skill(typed: str) -> str:
    """The English name of the skill that is spelt most like this, in any language."""
    names = {name: name for name in _SUGGESTED}
    for code in TRANSLATED:
        names = {said: name for name, said in shown(code, "skill").items()} | names
    return names.get(closest(typed, _SUGGESTED, 0.8) or closest(typed, names), "")


def split_name(name: str) -> tuple[str, str]:
    """Words that do not belong, then the name itself: `Cool Dodge` is Cool with no number."""
    head, bracket, rest = name.partition("(")
    words = head.split()
    start = _name_start([key_of(word) for word in words])
    if not start:
        return "", name
    return " ".join(words[:start]), f"{' '.join(words[start:])} {bracket}{rest}".strip()


def _name_start(keys: list[str]) -> int:
    """The index of the word with which the name begins."""
    known = (i for i in range(len(keys))[-_LONGEST:] if "".join(keys[i:]) in _WHOLE_NAMES)
    start = next(known, None)
    # These are followed by a kind or a location, as in `Melee Basic` and `AP left leg`.
    opener = next((i for i, key in enumerate(keys) if key in GROUPED_SKILLS | ARMOUR), None)
    if start is None:
        return opener or 0
    ending = "".join(keys[start:])
    if opener is not None and opener < start and (ending in PLACES or ending == "art"):
        return opener
    return start
