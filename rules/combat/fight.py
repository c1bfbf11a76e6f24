"""The state of a fight: order, turns, Wounds and Advantage. Combatants are known by number."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.combat.blow import Blow
from rules.ruleset import Ruleset
from rules.value import Value

MAX_COMBATANTS = 60
MAX_ADVANTAGE = 10


class Combatant(Value, frozen=True):
    """Unknown numbers are None.

    `acted` means that this round's turn is spent, and `owes` that next round's is. `ahead_of` is
    the reloader for whom the turn was moved.
    """

    initiative: int | None = None
    agility: int | None = None
    wounds: int | None = None
    npc: bool = False
    advantage: int = 0
    gained: bool = False
    acted: bool = False
    owes: bool = False
    ahead_of: int | None = None

    @property
    def out(self) -> bool:
        """An NPC at 0 Wounds takes no turns. A player always gets theirs."""
        return self.npc and self.wounds == 0


class Battle(Value, frozen=True):
    """Until someone acts, `current` is None and the turn is simply the fastest combatant's."""

    combatants: dict[int, Combatant] = {}
    round: int = 1
    current: int | None = None
    departed: dict[int, Combatant] = {}

    @property
    def everyone(self) -> dict[int, Combatant]:
        return self.departed | self.combatants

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
    def turn(self) -> int | None:
        if self.current is not None:
            return self.current
        waiting = (key for key, one in self.combatants.items() if not (one.acted or one.out))
        return min(waiting, key=self.rank, default=None)

    def having(self, key: int, **changes: object) -> "Battle":
        group = "departed" if key in self.departed else "combatants"
        those = getattr(self, group)
        if key not in those:
            return self
        return replace(self, **{group: those | {key: replace(those[key], **changes)}})


def join(battle: Battle, newcomers: dict[int, Combatant]) -> Battle:
    """Someone whose place in this round has gone by waits for the next.

    One who comes back has the Wounds with which they left.
    """
    back = {
        k: replace(v, wounds=battle.departed[k].wounds)
        for k, v in newcomers.items()
        if k in battle.departed
    }
    departed = {key: one for key, one in battle.departed.items() if key not in newcomers}
    battle = replace(battle, combatants=battle.combatants | newcomers | back, departed=departed)
    for key in newcomers:
        if battle.current is not None and battle.rank(key) < battle.rank(battle.current):
            battle = battle.having(key, acted=True)
    return battle


def leave(rules: Ruleset, battle: Battle, keys: Iterable[int]) -> Battle:
    staying = dict(battle.combatants)
    gone = {key: staying.pop(key) for key in keys}
    rest = replace(battle, combatants=staying, departed=battle.departed | gone)
    return _pass_on(rules, rest) if battle.current in gone else rest


def next_turn(rules: Ruleset, battle: Battle, mob: Iterable[int] = ()) -> Battle:
    """End this turn, and those of a mob that attacked together in it."""
    return _pass_on(rules, _spend(battle, [battle.turn, *mob]))


def move_to(rules: Ruleset, battle: Battle, mob: Iterable[int], round: int, key: int) -> Battle:
    """End this turn and go to a given one, whoever has fallen or risen since it was chosen."""
    battle = _spend(battle, [battle.turn, *mob])
    while battle.round < round:
        battle = _new_round(rules, battle)
    passed = (other for other in battle.combatants if battle.rank(other) < battle.rank(key))
    return replace(_spend(battle, passed), current=key)


def may_seize(battle: Battle, key: int) -> bool:
    """Whether there is a turn left to move: this round's, or next round's."""
    return not battle.combatants[key].owes


def seize(
    rules: Ruleset, battle: Battle, key: int, reloader: int, has_attacked: bool = False
) -> Battle:
    """An opponent attacks a reloader at once, and spends their next turn on it."""
    battle = replace(battle, current=battle.turn)
    spent = "owes" if has_attacked or battle.combatants[key].acted else "acted"
    battle = battle.having(key, ahead_of=reloader, **{spent: True})
    return _gain(battle, key) if rules.advantage == "points" else battle


def exchange(rules: Ruleset, battle: Battle, attacker: int, defender: int, blow: Blow) -> Battle:
    battle = replace(battle, current=battle.turn)
    if blow.winner is None:
        return battle
    winner, loser = (attacker, defender) if blow.winner == "attacker" else (defender, attacker)
    wounds = blow.hit.wounds if blow.hit else 0
    if loser in battle.combatants and (left := battle.combatants[loser].wounds) is not None:
        battle = battle.having(loser, wounds=max(0, left - wounds))
    if rules.advantage == "points" and (blow.opposed or wounds):
        battle = _gain(battle, winner).having(loser, advantage=0)
    return battle


def _spend(battle: Battle, keys: Iterable[int | None]) -> Battle:
    spent = {
        key: replace(battle.combatants[key], acted=True) for key in keys if key in battle.combatants
    }
    return replace(battle, combatants=battle.combatants | spent)


def _gain(battle: Battle, key: int) -> Battle:
    advantage = battle.combatants[key].advantage + 1 if key in battle.combatants else 0
    return battle.having(key, advantage=min(advantage, MAX_ADVANTAGE), gained=True)


def _pass_on(rules: Ruleset, battle: Battle) -> Battle:
    battle = replace(battle, current=None)
    # Twice at most: a round can be empty when everyone left has spent its turn in advance.
    while battle.turn is None and not all(one.out for one in battle.combatants.values()):
        battle = _new_round(rules, battle)
    return replace(battle, current=battle.turn)


def _new_round(rules: Ruleset, battle: Battle) -> Battle:
    def fresh(one: Combatant) -> Combatant:
        idle = rules.advantage == "points" and not one.gained
        advantage = max(0, one.advantage - idle)
        return replace(
            one, advantage=advantage, gained=False, acted=one.owes, owes=False, ahead_of=None
        )

    combatants = {key: fresh(one) for key, one in battle.combatants.items()}
    return Battle(combatants, battle.round + 1, None, battle.departed)
