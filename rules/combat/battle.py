"""The state of a fight: order, health and Advantage. Combatants are known by number."""

from msgspec.structs import replace

from rules.combat.health import Health
from rules.value import Value

MAX_COMBATANTS = 60


class Turn(Value, frozen=True):
    """One combatant's turn in one round."""

    round: int
    key: int


class Combatant(Value, frozen=True):
    """Unknown numbers are None.

    `acted` means that this round's turn is spent, and `owes` that next round's is. `ahead_of` is
    the reloader for whom the turn was moved. `gained` is about this round's Advantage.
    """

    initiative: int | None = None
    agility: int | None = None
    health: Health = Health()
    npc: bool = False
    advantage: int = 0
    gained: bool = False
    acted: bool = False
    owes: bool = False
    ahead_of: int | None = None

    @property
    def out(self) -> bool:
        """An NPC at 0 Wounds takes no turns. A player always gets theirs."""
        return self.npc and self.health.left == 0


class Battle(Value, frozen=True):
    """Until someone acts, `current` is None and the turn is simply the fastest combatant's.

    `mob` are those who have attacked on this turn, and whose turns end with it.
    """

    combatants: dict[int, Combatant] = {}
    round: int = 1
    current: int | None = None
    departed: dict[int, Combatant] = {}
    mob: frozenset[int] = frozenset()

    @property
    def everyone(self) -> dict[int, Combatant]:
        return self.departed | self.combatants

    def get(self, key: int) -> Combatant | None:
        return self.combatants.get(key) or self.departed.get(key)

    def is_out(self, key: int) -> bool:
        return key in self.combatants and self.combatants[key].out

    def rank(self, key: int) -> tuple[int, int, int]:
        one = self.combatants[key]
        initiative, agility = (-1 if n is None else n for n in (one.initiative, one.agility))
        return -initiative, -agility, key

    @property
    def order(self) -> list[int]:
        """This round's order, with a moved turn just ahead of the reload that moved it."""

        def place(key: int) -> tuple[tuple[int, int, int], bool]:
            reloader = self.combatants[key].ahead_of
            moved = reloader is not None and reloader in self.combatants
            return self.rank(reloader if moved and reloader is not None else key), not moved

        return sorted(self.combatants, key=place)

    @property
    def turn(self) -> Turn | None:
        key = self.current
        if key is None:
            waiting = (key for key, one in self.combatants.items() if not (one.acted or one.out))
            key = min(waiting, key=self.rank, default=None)
        return Turn(self.round, key) if key is not None and key in self.combatants else None

    def foes_of(self, key: int) -> list[int]:
        """Those still standing on the other side or, if there never was one, everyone else."""
        side = self.combatants[key].npc
        split = any(one.npc != side for one in self.everyone.values())
        return [
            other
            for other in self.order
            if other != key
            and not self.is_out(other)
            and not (split and self.combatants[other].npc == side)
        ]

    @property
    def won(self) -> bool:
        """Whether there were two sides, and one of them has nobody left standing."""
        standing = {one.npc for one in self.combatants.values() if not one.out}
        return len(standing) < len({one.npc for one in self.everyone.values()}) == 2

    def having(self, key: int, **changes: object) -> "Battle":
        group = "departed" if key in self.departed else "combatants"
        those = getattr(self, group)
        if key not in those:
            return self
        return replace(self, **{group: those | {key: replace(those[key], **changes)}})
