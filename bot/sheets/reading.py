"""What a reader makes of typed stats or a file, ready to be saved."""

from msgspec.structs import replace

from rules.characters import sheet_changes
from rules.characters.sheet import Sheet
from rules.combat.weapon_groups import group_of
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
    # "Wounds" and "Fortune", where typed as `12/12` and not as `12`, and "Critical Wounds", where
    # typed as 0. These are set outright.
    slashed: frozenset[str] = frozenset()
    # What a file holds that the saved character keeps their own of, such as counters.
    spared: Sheet = Sheet()

    def sparing(self, saved: Sheet) -> "Reading":
        """This reading of a file, as it may be written over a character who is in play."""
        sheet, spared = sheet_changes.sparing(saved, self.sheet)
        return replace(self, sheet=sheet, spared=spared)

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
