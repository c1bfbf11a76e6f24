"""The state of a fight: order, health and Advantage. Combatants are known by number."""

from collections import Counter
from typing import TypedDict, Unpack

from msgspec.structs import replace

from rules.health import conditions
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.text import marked
from rules.value import Value

MAX_COMBATANTS = 60
PLAYERS, NPCS = marked("players"), marked("NPCs")
# Stored values leave out a default only if it is this very object.
NO_HEALTH = Health()


class Turn(Value, frozen=True):
    """One combatant's turn in one round."""

    round: int
    key: int


class Combatant(Value, frozen=True):
    """Unknown numbers are None.

    `acted` means that this round's turn is spent, and `owes` that next round's is. `ahead_of` is
    the reloader for whom the turn was moved. `gained` is about this round's Advantage.
    `toughness` is a bonus, and `bulk` how many people they count as. One who has `spent_momentum`
    on an extra attack cannot do so again this round.

    `engaged` has the round of their last melee blow with each foe. `fired` counts the shots since
    each weapon was loaded, and `loading` the levels towards loading it. `last_roll` is the record
    on which they last rolled or were struck, which has been so since step `last_roll_since`.

    Their last attack was with `weapon`, at `target`. `deeds` are what they have done this round
    that allows a free attack, or uses one up. `postures` last until their next turn. Whoever has
    them Entangled is `held_by`, unless it is a web with a `hold` of its own.
    """

    initiative: int | None = None
    agility: int | None = None
    health: Health = NO_HEALTH
    npc: bool = False
    advantage: int = 0
    gained: bool = False
    acted: bool = False
    owes: bool = False
    ahead_of: int | None = None
    allegiance: str = ""
    slow: bool = False
    tiebreak: int = 0
    toughness: int | None = None
    bulk: int = 1
    momentum: bool = False
    spent_momentum: bool = False
    engaged: dict[int, int] = {}
    held_by: int = 0
    ripostes: int = 0
    rounds_down: int = 0
    fired: dict[str, int] = {}
    loading: dict[str, int] = {}
    last_roll: int = 0
    last_roll_since: int = 0
    weapon: str = ""
    target: int = 0
    deeds: tuple[str, ...] = ()
    postures: tuple[str, ...] = ()
    hold: int = 0
    unstable: bool = False

    @property
    def side(self) -> str:
        return self.allegiance or (NPCS if self.npc else PLAYERS)

    @property
    def out(self) -> bool:
        """An NPC at 0 Wounds is out of the fight. A player is in it until they die."""
        return self.health.dead or (self.npc and self.health.left == 0)

    @property
    def stands(self) -> bool:
        return not (self.out or self.health.count(ConditionName.UNCONSCIOUS))

    @property
    def able(self) -> bool:
        """Whether they take their turns."""
        if self.out:
            return False
        return not (self.health.conditions and conditions.is_helpless(self.health.conditions))

    def apart_from_sheet(self) -> "Combatant":
        """As it is stored. A player's health is on their sheet alone."""
        return self if self.npc else replace(self, health=NO_HEALTH)


class CombatantChanges(TypedDict, total=False):
    """The fields of a `Combatant` that events change, listed so that mypy can check each call."""

    initiative: int | None
    agility: int | None
    health: Health
    npc: bool
    advantage: int
    gained: bool
    acted: bool
    owes: bool
    ahead_of: int | None
    allegiance: str
    toughness: int | None
    momentum: bool
    spent_momentum: bool
    engaged: dict[int, int]
    held_by: int
    ripostes: int
    rounds_down: int
    fired: dict[str, int]
    loading: dict[str, int]
    last_roll: int
    last_roll_since: int
    weapon: str
    target: int
    deeds: tuple[str, ...]
    postures: tuple[str, ...]
    hold: int


class Battle(Value, frozen=True):
    """Until someone acts, `current` is None and the turn is simply the fastest combatant's.

    `mob` are those who have attacked on this turn, and whose turns end with it. `pools` holds
    each side's Advantage, where sides have it.
    """

    combatants: dict[int, Combatant] = {}
    round: int = 1
    current: int | None = None
    departed: dict[int, Combatant] = {}
    mob: frozenset[int] = frozenset()
    pools: dict[str, int] = {}

    @property
    def everyone(self) -> dict[int, Combatant]:
        return self.departed | self.combatants

    def get(self, key: int) -> Combatant | None:
        return self.combatants.get(key) or self.departed.get(key)

    def is_out(self, key: int) -> bool:
        return key in self.combatants and self.combatants[key].out

    def rank(self, key: int) -> tuple[int, ...]:
        combatant = self.combatants[key]
        return (
            combatant.initiative is None,
            combatant.slow,
            -(combatant.initiative or 0),
            -combatant.tiebreak,
            -(combatant.agility or 0),
            key,
        )

    @property
    def order(self) -> list[int]:
        """This round's order, with a moved turn just ahead of the reload that moved it."""

        def place(key: int) -> tuple[tuple[int, ...], int]:
            reloader = self.combatants[key].ahead_of
            if reloader is not None and reloader in self.combatants:
                return self.rank(reloader), 0
            return self.rank(key), 1

        return sorted(self.combatants, key=place)

    @property
    def turn(self) -> Turn | None:
        key = self.current
        if key is None:
            waiting = [key for key, combatant in self.combatants.items() if not combatant.acted]
            able = (key for key in sorted(waiting, key=self.rank) if self.combatants[key].able)
            key = next(able, None)
        if key is None or key not in self.combatants:
            return None
        return Turn(self.round, key)

    def foes_of(self, key: int) -> list[int]:
        """Those still standing on other sides or, if there never was one, everyone else."""
        side = self.combatants[key].side
        has_other_sides = any(combatant.side != side for combatant in self.everyone.values())
        return [
            other
            for other in self.order
            if other != key
            and not self.is_out(other)
            and not (has_other_sides and self.combatants[other].side == side)
        ]

    @property
    def standing(self) -> Counter[str]:
        """How many of each side are on their feet."""
        return Counter(combatant.side for combatant in self.combatants.values() if combatant.stands)

    @property
    def won(self) -> bool:
        """Whether there were several sides, and at most one has anybody left standing."""
        up = (combatant.side for combatant in self.combatants.values() if combatant.stands)
        first = next(up, None)
        alone = all(side == first for side in up)
        return alone and len({combatant.side for combatant in self.everyone.values()}) > 1

    def with_deed(self, key: int, deed: str) -> "Battle":
        combatant = self.get(key)
        if combatant is None or deed in combatant.deeds:
            return self
        return self.with_combatant(key, deeds=(*combatant.deeds, deed))

    def with_combatant(self, key: int, **changes: Unpack[CombatantChanges]) -> "Battle":
        """With those fields of one combatant changed, even if they have left."""
        if key in self.departed:
            changed = replace(self.departed[key], **changes)
            return replace(self, departed=self.departed | {key: changed})
        if key in self.combatants:
            changed = replace(self.combatants[key], **changes)
            return replace(self, combatants=self.combatants | {key: changed})
        return self
