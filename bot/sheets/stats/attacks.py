"""Attacks such as `Weapon (Maul) +9 (Pummel)`, whose brackets may hold almost anything."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import ATTACKS, SHIELDS, SKILLS
from bot.sheets.words import GROUPS, key_of, precedence, quality_named
from rules.characters.sheet import Sheet
from rules.combat.weapon import RANGED_GROUPS, Weapon, reach_named, shield, yards
from rules.combat.weapon_groups import group_of, trained_groups

_BRACKET = re.compile(r"\(([^()]*)\)")
_RATING = re.compile(r"(?i)(?P<name>\D*?) ?(?P<strength>\+? ?\bSB ?)?\+ ?(?P<damage>\d{1,9})")
_RANGE = re.compile(r"(?i)(?:range:? ?)?(?:SB ?[x×] ?)?\d+ ?(?:y|yds?|yards?|m|ft|feet)?\.?")
_TWO_HANDS = re.compile(r"(?i)2\W*h(?:and(?:s|ed)?)?|two hands")
# Creatures' other attacks are parts of their bodies.
_HELD = ("weapon", "ranged")


class Attacks:
    """Collects attacks, which wait until the end because the skills bear on them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._found: list[tuple[Entry, Weapon]] = []
        # Entries that could as well be advances in the Ranged skill.
        self._doubtful: list[Entry] = []
        self._other_advances = False
        # The ranges in each entry's brackets, which may depend on Strength.
        self._ranges: dict[Entry, list[str]] = {}

    def read(self, entry: Entry, trait: bool) -> bool:
        if entry.key in SHIELDS and (
            points := re.fullmatch(r"\(?([1-9])\)?", entry.value or entry.bracket)
        ):
            if entry.value and re.search(r"\d", entry.bracket):
                return False
            name = entry.name if entry.value else entry.name.partition("(")[0].strip()
            self._found.append((entry, shield(name, int(points[1]))))
            return True
        if entry.key not in ATTACKS:
            self._other_advances |= entry.key in SKILLS and entry.value.startswith("+")
            return False
        rating = _BRACKET.sub("", entry.value).strip()
        if trait and entry.key != "ranged" and rating.isdecimal():
            rating = f"+{rating}"
        notes = re.split("[,;]", ",".join(_BRACKET.findall(f"{entry.name} {entry.value}")))
        notes = [note.strip() for note in notes if note.strip()]
        weapons, rest = _weapons(entry, rating, notes)
        if not weapons:
            return False
        self._found += [(entry, weapon) for weapon in weapons]
        self._ranges[entry] = list(filter(_RANGE.fullmatch, rest))
        for note in rest:
            if not _RANGE.fullmatch(note):
                self._draft.skip(f"{weapons[0].name} ({note})")
        bare = all(key_of(w.name) in (*GROUPS, "ranged") and not w.qualities for w in weapons)
        if entry.key == "ranged" and bare and not (trait or rest):
            self._doubtful.append(entry)
        return True

    def save(self, sheet: Sheet) -> None:
        melee = [group for group, ranged in trained_groups(sheet.skills) if not ranged]
        # Books list Bite before Weapon, which is the one to fight with.
        self._found.sort(key=lambda pair: (precedence(pair[1]), pair[0].key != "weapon"))
        advances = [entry for entry, weapon in self._found if self._is_advances(entry, weapon)]
        for entry, weapon in self._found:
            weapon = self._with_range(entry, weapon, sheet.characteristics.get("S"))
            if entry.key in ATTACKS and entry.key not in _HELD:
                weapon = replace(weapon, group="Brawling" if "Brawling" in melee else "Basic")
            elif key_of(weapon.name) == "weapon" and not (weapon.group or melee):
                weapon = replace(weapon, group="Basic")
            if entry in advances:
                self._draft.skip(entry.source)
            else:
                self._draft.weapon(weapon, entry.source)

    def _with_range(self, entry: Entry, weapon: Weapon, strength: int | None) -> Weapon:
        """Where an entry has several weapons, there is no telling whose a range is."""
        alone = sum(entry is other for other, _ in self._found) == 1
        for note in self._ranges.pop(entry, ()):
            distance = yards(note, strength)
            if distance and alone and weapon.ranged and not weapon.range:
                weapon = replace(weapon, range=distance)
            else:
                self._draft.pass_over(f"{weapon.name} ({note})")
        return weapon

    def _is_advances(self, entry: Entry, weapon: Weapon) -> bool:
        """Advances come in fives, and in company: `Dodge +5, Ranged (Bow) +10`."""
        in_fives = weapon.damage >= 10 and weapon.damage % 5 == 0 and not weapon.strength
        return entry in self._doubtful and (self._other_advances or in_fives)


def _weapons(entry: Entry, rating: str, notes: list[str]) -> tuple[list[Weapon], list[str]]:
    """The weapons of an entry, and the notes that they have no place for.

    Either one `rating` follows the brackets, or each weapon in them has its own.
    """
    head, rest = entry.name.partition("(")[0].strip(), []
    shared = _RATING.fullmatch(rating)
    if rating and (not shared or shared["name"] or any(map(_RATING.fullmatch, notes))):
        return [], []
    weapons = [_rated(head, shared)] if shared else []
    unnamed = bool(shared) and entry.key in _HELD
    for note in notes:
        quality, common = quality_named(note), group_of(note, ())
        # A Pistol or a Shield is a weapon first, and a quality after that.
        is_name = not re.search(r"\d", note) and key_of(note) and (common or not quality)
        if own := _RATING.fullmatch(note):
            weapons.append(_rated(own["name"].strip(" :") or head, own))
        elif not weapons:
            rest.append(note)
        elif reach_named(note) and not weapons[-1].reach:
            weapons[-1] = replace(weapons[-1], reach=reach_named(note))
        elif _TWO_HANDS.fullmatch(note):
            weapons[-1] = replace(weapons[-1], two_handed=True)
        elif unnamed and is_name:
            weapons[0], unnamed = replace(weapons[0], name=note), False
        elif quality:
            weapons[-1] = replace(weapons[-1], qualities=(*weapons[-1].qualities, quality))
            if re.search(r"\d", note) and quality.isalpha():
                rest.append(note)
        elif is_name and key_of(note) in GROUPS:
            weapons[-1] = replace(weapons[-1], group=GROUPS[key_of(note)])
        elif shared and common and is_name:
            weapons.append(_rated(note, shared))
        else:
            rest.append(note)
    return [_aimed(weapon, entry.key == "ranged") for weapon in weapons], rest


def _rated(name: str, rating: re.Match[str]) -> Weapon:
    """A printed rating already includes Strength Bonus, unless it says `SB`."""
    return Weapon(name, int(rating["damage"]), bool(rating["strength"]), group="")


def _aimed(weapon: Weapon, ranged: bool) -> Weapon:
    if weapon.group:
        return replace(weapon, ranged=weapon.group in RANGED_GROUPS)
    group, ranged = group_of(weapon.name, (), ranged) or ("", ranged)
    return replace(weapon, group=group, ranged=ranged)
