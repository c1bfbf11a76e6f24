"""Finding the value that a skill's name stands for on a sheet."""

from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.advanced_skills import ADVANCED_SKILLS, rests_on
from rules.characters.sheet import CHARACTERISTICS, Sheet, Skill
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS, Weapon
from rules.language.names import fold, matching
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text, styled
from rules.language.vocabulary import foreign
from rules.language.vocabulary.skills import NearestSkill, SkillName, label_of
from rules.value import Value

_BASIC_BY_CHARACTERISTIC = {
    "WS": ("Melee",),
    "S": ("Climb", "Intimidate", "Row"),
    "T": ("Consume Alcohol", "Endurance"),
    "I": ("Intuition", "Navigation", "Perception"),
    "Ag": ("Athletics", "Dodge", "Drive", "Ride", "Stealth"),
    "Dex": ("Art",),
    "Int": ("Gamble", "Outdoor Survival"),
    "WP": ("Charm Animal", "Cool"),
    "Fel": ("Bribery", "Charm", "Entertain", "Gossip", "Haggle", "Leadership"),
}
BASIC_SKILLS = {name: key for key, names in _BASIC_BY_CHARACTERISTIC.items() for name in names}

# Basic skills that come in kinds. Any other kind must be typed in brackets: without them it
# could not be told from a mistyped keyword.
_KINDS = {
    "Art": (),
    "Entertain": ("Acting", "Comedy", "Singing", "Storytelling"),
    "Melee": MELEE_GROUPS,
    "Ride": ("Horse",),
    "Stealth": ("Rural", "Underground", "Urban"),
}
_BASIC = {fold(name): name for name in BASIC_SKILLS}
_SPECIALISED = {
    fold(skill + kind): (f"{skill} ({kind})", skill) for skill in _KINDS for kind in _KINDS[skill]
}
_CHARACTERISTIC = {
    fold(spelling): key for key, name in CHARACTERISTICS.items() for spelling in (key, name)
}
_ADVANCED_WITH_KINDS = (
    *("Animal Training", "Channelling", "Language", "Lore", "Perform", "Play", "Ranged", "Sail"),
    *("Secret Signs", "Trade"),
)
_WITH_KINDS = {fold(name) for name in (*_KINDS, *_ADVANCED_WITH_KINDS)}
_KNOWN = {*_BASIC, *_SPECIALISED, *_CHARACTERISTIC, *_WITH_KINDS} | {
    fold(name) for name in (*ADVANCED_SKILLS, *(f"Ranged {group}" for group in RANGED_GROUPS))
}


class Target(Value, frozen=True):
    """A number to roll against, before modifiers.

    A `saved` value came from a sheet, and `label` is then the skill's name. `fallback` names the
    characteristic that stood in for a skill that the sheet does not list.
    """

    value: int
    label: str = ""
    saved: bool = False
    fallback: str = ""


class UnknownSkill(Refusal):
    """The sheet has no value under that name, as opposed to more than one."""


def is_skill(label: str, sheet: Sheet) -> bool:
    """Whether this is the whole name of a characteristic, or of a skill of the game or sheet."""
    key = fold(label)
    general = fold(label.partition("(")[0])
    names_a_kind = general in _WITH_KINDS and label.rstrip().endswith(")")
    return key in _KNOWN or names_a_kind or own_skill(sheet, key) is not None


def look_up(sheet: Sheet, typed: str) -> Target:
    """The value under that name, or under the only name that begins with it."""
    key = fold(typed)
    if skill := own_skill(sheet, key):
        return _saved(skill)
    if key in _CHARACTERISTIC:
        return _characteristic(sheet, _CHARACTERISTIC[key])
    if basic := _basic_named(typed):
        name, general = basic
        kinds = matching(typed, sheet.skills, _english) if name in _KINDS else []
        if kinds:
            return _only(typed, [_saved(kind) for kind in kinds])
        return _untrained(sheet, name, general)
    if weapon := weapon_named(sheet, typed):
        return replace(weapon_skill(sheet, weapon), label=weapon.name)
    if found := _targets_beginning(sheet, key):
        return _only(typed, found)
    if meant := _abbreviated(sheet, typed):
        return _characteristic(sheet, meant)
    raise UnknownSkill(
        "No skill {typed} is saved.{nearest}",
        typed=styled(quoted, SkillName(typed)),
        nearest=NearestSkill(typed, names_beginning(sheet, "")),
    )


def find(sheet: Sheet, typed: str) -> Target | None:
    """As `look_up`, but with nothing where there is no single answer."""
    try:
        return look_up(sheet, typed) if fold(typed) else None
    except Refusal:
        return None


def names_beginning(sheet: Sheet, typed: str) -> list[str]:
    """Every name that `look_up` takes and that begins so, the sheet's own skills first."""
    key = fold(typed)
    own = [label_of(skill) for skill in sheet.skills if _begins(skill, key)]
    return own + [target.label for target in _unlisted(sheet, key)]


def characteristic_of(sheet: Sheet, label: str) -> str:
    """The key of the characteristic that the skill with this label rests on, if that is known."""
    skill = own_skill(sheet, fold(label))
    if skill and skill.characteristic:
        return skill.characteristic
    english = _english(skill) if skill else label
    if key := _CHARACTERISTIC.get(fold(english)):
        return key
    if basic := _basic_named(english):
        _, general = basic
        return BASIC_SKILLS[general]
    return rests_on(english)


def characteristic_behind(sheet: Sheet, label: str) -> int | None:
    return characteristics.current(sheet, characteristic_of(sheet, label))


def weapon_named(sheet: Sheet, label: str) -> Weapon | None:
    """A weapon's name stands for an attack with it, unless it is a skill's too."""
    key = fold(label)
    weapon = next((weapon for weapon in sheet.weapons if fold(weapon.name) == key), None)
    return weapon if weapon and not is_skill(label, sheet) else None


def weapon_skill(sheet: Sheet, weapon: Weapon) -> Target:
    """The skill of the weapon's group, else the general skill, else the characteristic."""
    general, key = ("Ranged", "BS") if weapon.ranged else ("Melee", "WS")
    name = f"{general} ({weapon.group})" if weapon.group else general
    # A translated skill is known by its characteristic and by the group at its end.
    translated = (
        skill
        for skill in sheet.skills
        if skill.characteristic == key and _kind(skill.name) == fold(weapon.group)
    )
    skill = (
        own_skill(sheet, fold(weapon.skill))
        or own_skill(sheet, fold(name))
        or next(translated, None)
        or own_skill(sheet, fold(general))
    )
    return _saved(skill) if skill else _standing_in(sheet, name, key)


def find_weapon_skill(sheet: Sheet, weapon: Weapon) -> Target | None:
    """As `weapon_skill`, but with nothing where the sheet has no value for it."""
    try:
        return weapon_skill(sheet, weapon)
    except UnknownSkill:
        return None


def english_label(sheet: Sheet, label: str) -> str:
    skill = own_skill(sheet, fold(label))
    return _english(skill) if skill else label


def _half_english(skill: Skill) -> str:
    """Its English name with its kind as saved, folded: `Wiedza (Prawo)` is `loreprawo`."""
    return fold(skill.alias.partition("(")[0]) + _kind(skill.name)


def _kind(name: str) -> str:
    return fold(name.partition("(")[2])


def _english(skill: Skill) -> str:
    return skill.alias or skill.name


def _begins(skill: Skill, key: str) -> bool:
    return fold(skill.name).startswith(key) or fold(skill.alias or skill.name).startswith(key)


def own_skill(sheet: Sheet, key: str) -> Skill | None:
    """The skill with that folded name: in English, else as saved or half in English."""
    if not key:
        return None
    for skill in sheet.skills:
        if key == fold(skill.alias or skill.name):
            return skill
    for skill in sheet.skills:
        if skill.alias and key in (fold(skill.name), _half_english(skill)):
            return skill
    return None


def _saved(skill: Skill) -> Target:
    return Target(skill.value, label_of(skill), saved=True)


def _only(typed: str, found: list[Target]) -> Target:
    if len(found) > 1:
        names = listed(SkillName(target.label) for target in found)
        whole = styled(quoted, SkillName(typed))
        raise Refusal("{typed} could be {names}. Type more of it.", typed=whole, names=names)
    return found[0]


def _basic_named(typed: str) -> tuple[str, str] | None:
    """The full name of a basic skill, and its name without any kind."""
    key = fold(typed)
    if key in _BASIC:
        return _BASIC[key], _BASIC[key]
    if key in _SPECIALISED:
        return _SPECIALISED[key]
    before_bracket, _, kind = typed.partition("(")
    general = _BASIC.get(fold(before_bracket), "")
    if general in _KINDS:
        return f"{general} ({kind.strip(' )')})", general
    return None


def _untrained(sheet: Sheet, name: str, general: str) -> Target:
    skill = own_skill(sheet, fold(general))
    return _saved(skill) if skill else _standing_in(sheet, name, BASIC_SKILLS[general])


def _standing_in(sheet: Sheet, name: str, key: str) -> Target:
    if key not in sheet.characteristics:
        raise UnknownSkill(
            "Neither {skill} nor {characteristic} is saved.",
            skill=styled(quoted, SkillName(name)),
            characteristic=Text(CHARACTERISTICS[key]),
        )
    return Target(sheet.characteristics[key], name, saved=True, fallback=key)


def _abbreviated(sheet: Sheet, typed: str) -> str:
    """A characteristic that was saved in any language answers to that name wherever it is typed."""
    name = foreign(typed, "abbreviation", "characteristic")
    meant = _CHARACTERISTIC.get(fold(name), "")
    return meant if meant in sheet.characteristics else ""


def _characteristic(sheet: Sheet, key: str) -> Target:
    if key not in sheet.characteristics:
        raise UnknownSkill(
            "No {characteristic} is saved.", characteristic=Text(CHARACTERISTICS[key])
        )
    return Target(sheet.characteristics[key], CHARACTERISTICS[key], saved=True)


def _targets_beginning(sheet: Sheet, prefix: str) -> list[Target]:
    saved = [_saved(skill) for skill in sheet.skills if _begins(skill, prefix)]
    return saved + [
        target for target in _unlisted(sheet, prefix) if not _covered(target.label, saved)
    ]


def _unlisted(sheet: Sheet, prefix: str) -> list[Target]:
    """The basic skills and characteristics that begin so, and that have a value to fall back on."""
    known = sheet.characteristics
    if not known:
        return []
    own = {fold(name) for skill in sheet.skills for name in (skill.name, skill.alias)}
    basics = [
        _standing_in(sheet, name, BASIC_SKILLS[name])
        for key, name in _BASIC.items()
        if key.startswith(prefix) and key not in own and BASIC_SKILLS[name] in known
    ]
    return basics + [
        _characteristic(sheet, key)
        for key, name in CHARACTERISTICS.items()
        if key in known and fold(name).startswith(prefix) and fold(name) not in own
    ]


def _covered(name: str, found: list[Target]) -> bool:
    """Whether a kind of this skill was found, which then answers for it."""
    return name in _KINDS and any(fold(target.label).startswith(fold(name)) for target in found)
