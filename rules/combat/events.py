"""The events that change a fight without a roll. Each is stored, and can be applied again."""

from itertools import product

from msgspec.structs import replace

from rules.combat import advantage, turns
from rules.combat.battle import Battle, Combatant, Turn
from rules.combat.health import Health
from rules.notation.conditions import Affliction, is_label
from rules.ruleset import Ruleset
from rules.value import Value


class Joined(Value, frozen=True, tag="joined"):
    """Someone whose place in this round has gone by waits for the next.

    `renamed` holds the old names of NPCs who were numbered when more copies came.
    """

    combatants: dict[int, Combatant]
    renamed: dict[int, str] = {}

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        staying, departed = dict(battle.combatants), dict(battle.departed)
        for key, one in self.combatants.items():
            staying[key] = replace(one, health=departed.pop(key, one).health)
        battle = replace(battle, combatants=staying, departed=departed)
        for key in self.combatants if battle.current in staying else ():
            if battle.current is not None and battle.rank(key) < battle.rank(battle.current):
                battle = battle.having(key, acted=True)
        return battle


class Removed(Value, frozen=True, tag="removed"):
    """`called_off` has the parts of each record that waited for them, for undo to reopen."""

    keys: tuple[int, ...]
    called_off: dict[int, tuple[int, ...]] = {}

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        staying = dict(battle.combatants)
        gone = {key: staying.pop(key) for key in self.keys}
        return replace(battle, combatants=staying, departed=battle.departed | gone)


class Adjusted(Value, frozen=True, tag="adjusted"):
    """`wounds` is a new value. `healed` is a signed change, and stays one when it is replayed.

    `in_play` makes more Advantage a gain for this round, and lost Wounds cost it. One that
    `follows` was made by the same command as the one before it, and is undone with that.
    """

    keys: tuple[int, ...]
    wounds: int | None = None
    healed: int | None = None
    advantage: int | None = None
    initiative: int | None = None
    side: str = ""
    follows: bool = False
    in_play: bool = False

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        for key in self.keys:
            one = battle.everyone[key]
            health = one.health if self.wounds is None else one.health.having(self.wounds)
            health = health.healed(self.healed or 0)
            if self.in_play:
                battle = advantage.with_health(
                    rules, battle, key, health := health.since(one.health, rules)
                )
            battle = battle.having(key, health=health, allegiance=self.side or one.allegiance)
            if self.advantage is not None:
                battle = advantage.given(rules, battle, key, self.advantage, self.in_play)
            if self.initiative is not None:
                battle = battle.having(key, initiative=self.initiative)
        return battle


class Afflicted(Value, frozen=True, tag="afflicted"):
    """Where they were `bought`, each change cost each of these combatants a point of Fortune.

    Those who are `unlabelled` have had their data erased, and take no label from it.
    """

    keys: tuple[int, ...]
    changes: tuple[Affliction, ...]
    bought: bool = False
    unlabelled: tuple[int, ...] = ()

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        for key, change in product(self.keys, self.changes):
            if key in self.unlabelled and is_label(change.to.name):
                continue
            battle = advantage.with_health(
                rules, battle, key, change.made_to(battle.everyone[key].health, rules)
            )
        return battle


class Spent(Value, frozen=True, tag="spent"):
    """Points from a side's pool went on a test that is no blow."""

    key: int
    points: int

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        return advantage.pooled(rules, battle, self.key, -self.points)


class Passed(Value, frozen=True, tag="passed"):
    """The end of a turn. A replay goes `to` the turn that really followed.

    It is `forced` if whoever had the turn fell or left, and is then undone along with that step.
    """

    to: Turn
    forced: bool = False

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        return turns.move_to(rules, battle, self.to)


class Carried(Value, frozen=True, tag="carried"):
    """A change that was made to a sheet, outside this fight. Undo passes over it.

    `initiative` and `agility` fill in what was not known when the combatant joined.
    """

    key: int
    before: Health
    after: Health
    initiative: int | None = None
    agility: int | None = None
    in_play: bool = False

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        if (one := battle.get(self.key)) is None:
            return battle
        if one.initiative is None and self.initiative is not None:
            battle = battle.having(self.key, initiative=self.initiative, agility=self.agility)
        health = one.health.shifted(self.before, self.after)
        if self.in_play:
            return advantage.with_health(rules, battle, self.key, health)
        return battle.having(self.key, health=health)
