"""The events that change a fight without a roll. Each is stored, and can be applied again."""

from msgspec.structs import replace

from rules.combat import advantage, turns
from rules.combat.battle import Battle, Combatant, Turn
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Joined(Value, frozen=True, tag="joined"):
    """Someone whose place in this round has gone by waits for the next."""

    combatants: dict[int, Combatant]

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        staying, departed = dict(battle.combatants), dict(battle.departed)
        for key, newcomer in self.combatants.items():
            staying[key] = replace(newcomer, health=departed.pop(key, newcomer).health)
        battle = replace(battle, combatants=staying, departed=departed)
        if battle.current is None or battle.current not in staying:
            return battle
        now_acting = battle.rank(battle.current)
        for key in self.combatants:
            if battle.rank(key) < now_acting:
                battle = battle.with_combatant(key, acted=True)
        return battle


class Removed(Value, frozen=True, tag="removed"):
    keys: tuple[int, ...]

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        staying, departed = dict(battle.combatants), dict(battle.departed)
        for key in self.keys:
            if leaving := staying.pop(key, None):
                # Coming back in the same round gives no second turn.
                had_turn = turns.has_acted(battle, key) or key == battle.current
                departed[key] = replace(leaving, acted=had_turn)
        return replace(battle, combatants=staying, departed=departed)


class Adjusted(Value, frozen=True, tag="adjusted"):
    """Advantage, Initiative or a side was set by hand."""

    keys: tuple[int, ...]
    advantage: int | None = None
    initiative: int | None = None
    side: str = ""

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        for key in self.keys:
            if self.side:
                battle = battle.with_combatant(key, allegiance=self.side)
            if self.advantage is not None:
                battle = advantage.given(rules, battle, key, self.advantage)
            if self.initiative is not None:
                battle = battle.with_combatant(key, initiative=self.initiative)
        return battle


class Spent(Value, frozen=True, tag="spent"):
    """Points from a side's pool went on a test that is no blow."""

    key: int
    points: int

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        return advantage.pooled(rules, battle, self.key, -self.points)


class Acted(Value, frozen=True, tag="acted"):
    """A combatant's Action went on something that has no step of its own, such as Heal."""

    key: int

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        return turns.spending(battle, self.key)


class Passed(Value, frozen=True, tag="passed"):
    """The end of a turn. Played again, it goes `to` the turn that really followed."""

    to: Turn

    def apply(self, rules: Ruleset, battle: Battle) -> Battle:
        return turns.move_to(rules, battle, self.to)
