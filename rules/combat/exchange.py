"""A blow in a fight: what the fight does to its rolls, and what it does to the fight."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat import advantage, circumstances, engagement, inflicted, loading, posture, turns
from rules.combat.battle import Battle
from rules.combat.blow import ROLES, Blow, Stance
from rules.combat.circumstances import CHARGE, FLEEING
from rules.health import conditions
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_health
from rules.language.text import marked
from rules.rolls.check import Result
from rules.rolls.modifiers import Modifier, reasons, source_of, total
from rules.rolls.request import RollRequest, with_variants
from rules.variants.ruleset import Ruleset

# The deeds that allow a free attack.
CHARGED, HIT = "charged", "hit"
_ADVANTAGE = marked("Advantage")


class Exchange(NamedTuple):
    """Each pair is the attacker's, then the defender's. An unopposed blow has one result.

    A `stray` shot does nothing but hurt. One that is `paired` with a second weapon's blow leaves
    the gain of Advantage to that.
    """

    keys: tuple[int, int]
    stances: tuple[Stance, Stance]
    results: tuple[Result, ...]
    blow: Blow
    stray: bool = False
    paired: bool = False

    @property
    def hacked(self) -> str:
        """Where the hit costs a point of armour: a location, "shield", or nowhere."""
        if (hit := self.blow.hit) is None:
            return ""
        side = ROLES.index(hit.striker)
        if not source_of(self.results[side].check.modifiers, "armour damaged"):
            return ""
        guard = self.stances[1 - side]
        if guard.shield:
            return "shield"
        return hit.location if guard.armour.get(hit.location) else ""

    @property
    def advantage_moved(self) -> tuple[int, int]:
        """By talents: the points that the loser keeps, and those that the winner takes."""
        if not (self.blow.opposed and self.blow.winner):
            return 0, 0
        side = ROLES.index(self.blow.winner)
        won, lost = self.results[side].check.modifiers, self.results[1 - side].check.modifiers
        held = total(lost, "advantage")
        takes = source_of(won, "takes advantage")
        return min(held, total(lost, "keeps advantage")), held if takes else 0


def situated(rules: Ruleset, asked: RollRequest, battle: Battle, key: int, foe: int) -> RollRequest:
    """The request with the Advantage, conditions and numbers that the fight gives it now."""
    combatant = battle.get(key)
    if combatant is None:
        return asked
    tags = with_variants(rules, asked.tags)
    found: list[Modifier] = []
    if combatant.advantage:
        found.append(Modifier(_ADVANTAGE, combatant.advantage, "advantage"))
    if combatant.momentum and _uses_melee(asked.tags):
        found.append(Modifier(marked("Momentum"), 1, "momentum"))
    if asked.tags:
        other = battle.get(foe)
        theirs = other.health.conditions if other else ()
        found += conditions.modifiers(rules, combatant.health.conditions, theirs, tags)
        found += posture.modifiers(rules, combatant.postures, tags)
    odds_are_typed = any(word in circumstances.ODDS for word in asked.terms.circumstances)
    if circumstances.fits("2:1", tags) and not odds_are_typed:
        odds = engagement.odds(rules, battle, key, foe)
        if odds > 1:
            word = circumstances.ODDS[min(odds, 3) - 1]
            found += circumstances.modifiers(rules, (word,), tags)
    tracked = [replace(modifier, tracked=True) for modifier in found]
    return replace(asked, modifiers=(*_kept(asked, combatant.ripostes), *tracked))


def _kept(asked: RollRequest, ripostes: int) -> list[Modifier]:
    """Its modifiers, less those that the fight gives afresh, and talents used up for this round.

    A plain test has no tags to judge its conditions by again, so it keeps what they gave.
    """
    used_up = [source for source, most in _limits(asked.modifiers).items() if ripostes >= most]

    def is_renewed(modifier: Modifier) -> bool:
        return modifier.tracked and (bool(asked.tags) or modifier.source == _ADVANTAGE)

    return [
        modifier
        for modifier in asked.modifiers
        if not (is_renewed(modifier) or modifier.source in used_up)
    ]


def fought(rules: Ruleset, battle: Battle, exchange: Exchange) -> Battle:
    """The fight after a blow."""
    after = _after_harm(rules, _after_contest(rules, battle, exchange), exchange)
    return _with_advantage_kept(rules, battle, after, exchange)


def _with_advantage_kept(
    rules: Ruleset, before: Battle, after: Battle, exchange: Exchange
) -> Battle:
    """What a talent leaves to the loser of a contest, once any wound has taken the rest."""
    blow = exchange.blow
    if not (blow.opposed and blow.winner):
        return after
    side = 1 - ROLES.index(blow.winner)
    key, modifiers = exchange.keys[side], exchange.results[side].check.modifiers
    if key not in before.combatants:
        return after
    kept = min(before.combatants[key].advantage, total(modifiers, "keeps advantage"))
    if points := max(kept, total(modifiers, "sets advantage")):
        after = advantage.given(rules, after, key, min(points, advantage.most(rules)))
        after = after.with_combatant(key, gained=before.combatants[key].gained or points > kept)
    return after


def _after_contest(rules: Ruleset, battle: Battle, exchange: Exchange) -> Battle:
    """The Advantage and Momentum that a blow spends, gains and loses."""
    battle = turns.begun(battle)
    if not exchange.stray:
        for key, result in zip(exchange.keys, exchange.results, strict=False):
            battle = _after_roll(rules, battle, key, result)
    if exchange.blow.winner is None:
        return battle
    return _after_win(rules, battle, exchange)


def _after_roll(rules: Ruleset, battle: Battle, key: int, result: Result) -> Battle:
    """What a roll spends from the pool and what a charge gains, whoever wins."""
    battle = advantage.pooled(rules, battle, key, -result.check.terms.advantage)
    if CHARGE in result.check.terms.circumstances:
        battle = battle.with_deed(key, CHARGED)
    for _ in range(total(result.check.modifiers, "more advantage")):
        battle = advantage.gain(rules, battle, key)
    if source_of(result.check.modifiers, "momentum"):
        battle = advantage.with_momentum(rules, battle, key, True)
    return battle


def _after_win(rules: Ruleset, battle: Battle, exchange: Exchange) -> Battle:
    blow = exchange.blow
    attacker_won = blow.winner == "attacker"
    winner, loser = exchange.keys if attacker_won else exchange.keys[::-1]
    wounds = blow.hit.wounds if blow.hit else 0
    winning = exchange.results[0 if attacker_won else 1]
    if blow.opposed and source_of(winning.check.modifiers, "takes advantage"):
        battle = advantage.seized(rules, battle, winner, loser)
    elif exchange.paired and attacker_won:
        battle = advantage.lose(rules, battle, loser)
    elif (blow.opposed or wounds) and not exchange.stray:
        feeds_pool = attacker_won and advantage.feeds_pool(exchange.results[0])
        battle = advantage.after_win(rules, battle, winner, loser, feeds_pool)
    for key, stance in zip(exchange.keys, exchange.stances, strict=True):
        # A Dodge and a shot neither gain Momentum nor lose it.
        if stance.wielded and not stance.wielded.ranged and (blow.opposed or blow.hit):
            battle = advantage.with_momentum(rules, battle, key, key == winner)
    return battle


def _after_harm(rules: Ruleset, battle: Battle, exchange: Exchange) -> Battle:
    """The rest of a blow: Wounds, engagement, conditions, damaged armour, an empty weapon."""
    attacker, defender = exchange.keys
    blow = exchange.blow
    if not {attacker, defender} <= battle.combatants.keys():
        return battle
    health = {key: battle.combatants[key].health for key in exchange.keys}
    health[defender] = health[defender].changed(ConditionName.SURPRISED, -1)
    battle = _after_use(battle, exchange)
    if blow.misfire:
        health[attacker] = health[attacker].healed(-blow.misfire.wounds)
    if hit := blow.hit:
        side = ROLES.index(hit.striker)
        striker, struck = exchange.keys[side], exchange.keys[1 - side]
        modifiers = exchange.results[side].check.modifiers
        if source_of(modifiers, "drains"):
            left = health[struck].left
            lost = hit.wounds if left is None else min(hit.wounds, left)
            health[striker] = health[striker].healed(lost)
        health[struck] = inflicted.after_hit(health[struck].healed(-hit.wounds), hit, modifiers)
        if where := exchange.hacked:
            health[struck] = health[struck].battered(where)
        battle = _after_hit(battle, exchange, side)
    for key, now in health.items():
        battle = with_health(rules, battle, key, now)
    return battle


def _after_use(battle: Battle, exchange: Exchange) -> Battle:
    """A shot empties its weapon. A melee blow engages, unless it is at someone who flees."""
    attacker, defender = exchange.keys
    weapon = exchange.stances[0].weapon
    if weapon and weapon.ranged:
        return battle if exchange.stray else loading.fired(battle, attacker, weapon)
    if FLEEING not in exchange.results[0].check.terms.circumstances:
        battle = engagement.engage(battle, attacker, defender)
    return battle.with_combatant(defender, loading={})


def _after_hit(battle: Battle, exchange: Exchange, side: int) -> Battle:
    """What a hit by that side changes in the fight, health aside."""
    striker, struck = exchange.keys[side], exchange.keys[1 - side]
    modifiers = exchange.results[side].check.modifiers
    weapon = exchange.stances[side].weapon
    battle = battle.with_combatant(struck, loading={})
    if holds := reasons(modifiers, "entangles"):
        # Only a Web has a rating, which is its Strength.
        strength, _ = max(holds)
        battle = battle.with_combatant(
            struck, held_by=striker, hold=strength if strength > 1 else 0
        )
    if side == 0 and weapon and not weapon.ranged:
        battle = battle.with_deed(striker, HIT)
    if side == 1 and source_of(modifiers, "strikes back") in _limits(modifiers):
        battle = battle.with_combatant(striker, ripostes=battle.combatants[striker].ripostes + 1)
    return battle


def _uses_melee(tags: frozenset[str]) -> bool:
    return "melee" in tags and "dodge" not in tags


def _limits(modifiers: Iterable[Modifier]) -> dict[str, int]:
    """How often in a round each talent that has a limit lets a defender strike back."""
    return {source: most for most, source in reasons(modifiers, "strikes back in a round")}
