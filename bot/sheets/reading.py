"""What a reader makes of typed stats or a file, ready to be saved."""

from msgspec.structs import replace

from rules.characters import sheet_changes
from rules.characters.sheet import Sheet
from rules.combat.weapon import Weapon
from rules.combat.weapon_groups import group_of
from rules.language.names import fold
from rules.value import Value


class Reading(Value, frozen=True):
    """What was read, and what its card must point out. Users' text here is not escaped."""

    # Empty for typed stats.
    name: str
    sheet: Sheet
    unread: tuple[str, ...] = ()
    # How many more pieces were not read than `unread` has room for.
    more_unread: int = 0
    # Pieces that were understood, but whose numbers a sheet has no use for, such as `M 4`.
    passed_over: tuple[str, ...] = ()
    npc: bool = False
    # Typed skills that the game does not have, each with the nearest name that it has, if any.
    unknown_skills: dict[str, str] = {}
    # Weapons whose group is not known. Meanwhile a melee one is Basic, and a ranged one has none.
    ungrouped: tuple[str, ...] = ()
    # Typed weapons whose brackets give their group. The group of any other is a guess.
    grouped: frozenset[str] = frozenset()
    # Whether trappings, or weapons without their damage, were typed and not kept.
    left_gear: bool = False
    # "Wounds" and "Fortune", where typed as `12/12` and not as `12`, and "Critical Wounds", where
    # typed as 0. These are set outright.
    slashed: frozenset[str] = frozenset()
    # What a file holds that the saved character keeps their own of, such as counters.
    spared: Sheet = Sheet()

    def sparing(self, saved: Sheet) -> "Reading":
        """This reading of a file, as it may be written over a character who is in play."""
        sheet, spared = sheet_changes.sparing(saved, self.sheet)
        return replace(self, sheet=sheet, spared=spared)

    def completed(self, saved: Sheet) -> "Reading":
        """This typed reading, with what it leaves out of weapons that are saved already."""
        had = {fold(weapon.name): weapon for weapon in saved.weapons}
        weapons = []
        ungrouped = list(self.ungrouped)
        for weapon in self.sheet.weapons:
            was = had.get(fold(weapon.name))
            if was and self._takes_group(weapon, was):
                weapon = replace(weapon, group=was.group, ranged=was.ranged, skill=was.skill)
                ungrouped = [name for name in ungrouped if name != weapon.name]
            weapons.append(_filled_in(weapon, was) if was else weapon)
        sheet = replace(self.sheet, weapons=tuple(weapons))
        return replace(self, sheet=sheet, ungrouped=tuple(ungrouped))

    def _takes_group(self, weapon: Weapon, was: Weapon) -> bool:
        # A fifth-edition attack's printed skill depends on its group.
        stated = weapon.name in self.grouped or weapon.sized
        now_thrown = weapon.ranged and not was.ranged
        return bool(was.group or was.skill) and not stated and not now_thrown

    def beside(self, saved: Sheet) -> "Reading":
        """This reading, with the groups that the character's saved skills settle."""
        weapons, ungrouped = [], []
        for weapon in self.sheet.weapons:
            if weapon.name in self.ungrouped:
                skills = (*saved.skills, *self.sheet.skills)
                if found := group_of(weapon.name, skills, weapon.ranged):
                    weapon = replace(weapon, group=found[0], ranged=found[1])
                else:
                    ungrouped.append(weapon.name)
            weapons.append(weapon)
        sheet = replace(self.sheet, weapons=tuple(weapons))
        return replace(self, sheet=sheet, ungrouped=tuple(ungrouped))


def _filled_in(weapon: Weapon, was: Weapon) -> Weapon:
    if weapon.ranged:
        weapon = replace(weapon, range=weapon.range or was.range)
    else:
        weapon = replace(weapon, reach=weapon.reach or was.reach)
    qualities = weapon.qualities or was.qualities
    return replace(weapon, qualities=qualities, two_handed=weapon.two_handed or was.two_handed)
