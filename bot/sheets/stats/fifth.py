"""The Attacks and Armour sections of a fifth-edition stat block."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.stats.armour import PLACE
from bot.sheets.stats.explained import explained
from bot.sheets.words import (
    PLACES,
    armour_quality,
    covered_by,
    is_metal,
    key_of,
    make_of,
    precedence,
    quality_named,
)
from rules.characters.sheet import Layer, Sheet, Skill
from rules.characters.skills import find_weapon_skill
from rules.combat.weapon import Weapon, shield
from rules.combat.weapon_groups import group_of

_FIGURES = r"\( ?(?P<skill>\d{1,3}) ?/ ?\+ ?(?P<damage>\d{1,3}) ?\)"
_SIGNS = re.compile(rf"{_FIGURES}|\bArmou?r:?\s+Toughness Bonus", re.IGNORECASE)
_ATTACK = re.compile(rf":?\s*{_FIGURES}|:(?![^()]*\))")
_PIECE = re.compile(r":(?: ?\+? ?(?P<points>\d{1,3}) ?APs?\b)?| \+ ?(?P<bare>\d{1,3}) ?APs?\b")
_TOUGHNESS = re.compile(r"(?i)\b(?:Toughness Bonus|TB):? ?\d+")
_OPTIONAL = re.compile(r"(?i)option(?:al)?\b")
_RANGE = re.compile(r"(?i)(?:^\W*|\brange(?: of)?:? |, )(\d{1,4}) ?(?:yards?|yds?)\b")
_QUALITY = re.compile(r"\b(?:Trap Blade|[A-Z][a-z]+)(?: \(?\d{1,2}\b\)?)?")
_FILLER = re.compile(r"(?i)\b(?:with|the|and|to|on|all|locations|qualit(?:y|ies)|flaws?)\b|\W")
_SHIELD = re.compile(r"(?i)\b(?:shield|buckler)\b")


def is_fifth(text: str) -> bool:
    return bool(_SIGNS.search(text))


class Arms:
    """Collects attacks and shields, which wait until the end because the skills bear on them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._attacks: list[tuple[Weapon, int]] = []
        self._shields: dict[str, Weapon] = {}

    def read_attacks(self, text: str) -> None:
        for name, mark, notes in explained(text, _ATTACK):
            if not mark or not mark["skill"] or _OPTIONAL.match(name):
                self._skip(name, mark, notes)
                continue
            notes = " ".join(notes.split())
            distance = _RANGE.search(notes)
            qualities = self._qualities(name, _RANGE.sub(" ", notes, count=1))
            weapon = Weapon(name, int(mark["damage"]), qualities=qualities, sized=True)
            weapon = replace(weapon, range=int(distance[1]) if distance else 0)
            self._attacks.append((weapon, int(mark["skill"])))

    def read_armour(self, text: str) -> None:
        """The printed Toughness Bonus is passed over, since Toughness gives it."""
        for printed in _TOUGHNESS.findall(text):
            self._draft.pass_over(printed)
        worn = []
        for name, mark, notes in explained(_TOUGHNESS.sub("\n", text), _PIECE):
            points = mark and (mark["points"] or mark["bare"])
            places = [key_of(place) for place in PLACE.findall(notes)]
            if not points or _OPTIONAL.match(name) or not set(places) <= PLACES.keys():
                self._skip(name, mark, notes)
            elif _SHIELD.search(name):
                self._shields[key_of(name)] = shield(name, int(points))
            else:
                covered = dict.fromkeys(covered_by(places), int(points))
                qualities = self._qualities(name, PLACE.sub("", notes))
                worn.append(Layer(covered, is_metal(name), qualities, make_of(name)))
        self._draft.wear(worn)

    def save(self, sheet: Sheet) -> None:
        """An attack whose printed skill is not its group's gets a skill under its own name."""
        weapons = []
        for weapon, value in self._attacks:
            weapon = _with_group(weapon)
            usual = find_weapon_skill(sheet, weapon)
            if not usual or usual.fallback or usual.value != value:
                skill = Skill(weapon.name, value, "BS" if weapon.ranged else "WS")
                self._draft.skill(skill, f"{weapon.name} {value}")
                weapon = replace(weapon, skill=weapon.name)
            held = self._shields.pop(key_of(weapon.name), None)
            if held and not weapon.is_shield:
                weapon = replace(weapon, qualities=(held.qualities[0], *weapon.qualities))
            weapons.append(weapon)
        for weapon in sorted([*weapons, *self._shields.values()], key=precedence):
            self._draft.weapon(weapon, f"{weapon.name} {weapon.rating}", find_group=False)

    def _qualities(self, name: str, notes: str) -> tuple[str, ...]:
        """Those that the notes name. Anything more that they say is passed over."""
        found = {
            word: armour_quality(word) or quality_named(word) for word in _QUALITY.findall(notes)
        }
        rest = _QUALITY.sub(lambda word: "" if found[word[0]] else word[0], notes)
        if _FILLER.sub("", rest):
            self._draft.pass_over(f"{name}: {notes}")
        return tuple(dict.fromkeys(filter(None, found.values())))

    def _skip(self, name: str, mark: re.Match[str] | None, notes: str) -> None:
        if name or key_of(notes):
            self._draft.skip(f"{name}{mark[0] if mark else ''} {notes}")


def _with_group(weapon: Weapon) -> Weapon:
    """Its name gives the group. Failing that, it is Basic, unless it has a range."""
    has_range = bool(weapon.range)
    group, ranged = group_of(weapon.name, (), has_range) or ("", has_range)
    if not group and not ranged:
        group = "Basic"
    return replace(weapon, group=group, ranged=ranged)
