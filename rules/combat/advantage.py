"""How Advantage comes and goes in a fight."""

from msgspec.structs import replace

from rules.combat import engagement
from rules.combat.battle import Battle
from rules.health.fear import FEAR
from rules.language.refusal import Refusal
from rules.rolls.check import Result
from rules.variants.ruleset import Ruleset

_MOST = {"flat": 1, "points": 10, "group": 99, "reverse": 1}


def most(rules: Ruleset) -> int:
    return _MOST[rules.advantage]


def is_counted(rules: Ruleset) -> bool:
    """Whether each combatant has points. Flat Advantage is given and taken by hand."""
    return rules.advantage == "points"


def is_pooled(rules: Ruleset) -> bool:
    return rules.advantage == "group"


def gain(rules: Ruleset, battle: Battle, key: int) -> Battle:
    if not is_counted(rules) or key not in battle.combatants:
        return battle
    points = min(battle.combatants[key].advantage + 1, most(rules))
    return battle.with_combatant(key, advantage=points, gained=True)


def lose(rules: Ruleset, battle: Battle, key: int) -> Battle:
    return battle.with_combatant(key, advantage=0) if is_counted(rules) else battle


def with_momentum(rules: Ruleset, battle: Battle, key: int, held: bool) -> Battle:
    """The fight, with a combatant's Momentum changed. Someone who is afraid gains none."""
    combatant = battle.get(key)
    if rules.momentum == "off" or combatant is None:
        return battle
    if held and combatant.health.count(FEAR):
        return battle
    return battle.with_combatant(key, momentum=held)


def feeds_pool(result: Result) -> bool:
    """A side's pool gains nothing from a test for which it bought a bonus."""
    return not result.check.terms.advantage


def after_win(rules: Ruleset, battle: Battle, winner: int, loser: int, to_pool: bool) -> Battle:
    """`to_pool` says whether the win counts for the side too, where sides have pools."""
    battle = lose(rules, gain(rules, battle, winner), loser)
    return pooled(rules, battle, winner, 1) if to_pool else battle


def pooled(rules: Ruleset, battle: Battle, key: int, change: int) -> Battle:
    """With a change to the pool of this combatant's side, if there are pools."""
    if not (is_pooled(rules) and change):
        return battle
    combatant = battle.get(key)
    if combatant is None:
        return battle
    points = max(0, min(battle.pools.get(combatant.side, 0) + change, most(rules)))
    return replace(battle, pools=battle.pools | {combatant.side: points})


def require_pool(rules: Ruleset, battle: Battle, key: int, points: int) -> None:
    if not is_pooled(rules):
        return
    combatant = battle.get(key)
    if combatant and points > battle.pools.get(combatant.side, 0):
        raise Refusal(
            "That spends {points} Advantage, and this side's pool holds {pool}.",
            points=points,
            pool=battle.pools.get(combatant.side, 0),
        )


def held(rules: Ruleset, battle: Battle, key: int) -> int:
    """The points that a combatant could spend: their own, their side's, or 1 for Momentum."""
    combatant = battle.combatants[key]
    if rules.momentum == "on":
        return int(combatant.momentum)
    return battle.pools.get(combatant.side, 0) if is_pooled(rules) else combatant.advantage


def price(rules: Ruleset, points: int) -> int:
    """Where Advantage or Momentum is only held or not, it pays for anything."""
    return min(points, 1) if rules.momentum == "on" else min(points, most(rules))


def can_pay(rules: Ruleset, battle: Battle, key: int, points: int) -> bool:
    """Momentum buys one thing in a turn."""
    if points and battle.combatants[key].spent_momentum:
        return False
    return held(rules, battle, key) >= points


def paid(rules: Ruleset, battle: Battle, key: int, points: int) -> Battle:
    """Played again, it takes what there is."""
    combatant = battle.get(key)
    if not points or combatant is None:
        return battle
    if rules.momentum == "on":
        return battle.with_combatant(key, momentum=False, spent_momentum=True)
    if is_pooled(rules):
        return pooled(rules, battle, key, -points)
    return battle.with_combatant(key, advantage=max(0, combatant.advantage - points))


def seized(rules: Ruleset, battle: Battle, winner: int, loser: int) -> Battle:
    """The winner takes all that the loser has, in place of a point."""
    if not {winner, loser} <= battle.combatants.keys():
        return battle
    points = battle.combatants[winner].advantage + battle.combatants[loser].advantage
    return lose(rules, given(rules, battle, winner, min(points, most(rules))), loser)


def require_settable(rules: Ruleset, points: int) -> None:
    if 0 <= points <= most(rules):
        return
    if rules.momentum == "on" and most(rules) == 1:
        raise Refusal("Momentum is held or not, so set `advantage` to 1 or 0.")
    raise Refusal(
        "Advantage runs from 0 to {most} here, and {n} is outside that.", most=most(rules), n=points
    )


def given(rules: Ruleset, battle: Battle, key: int, points: int) -> Battle:
    """Set by hand. More than there was counts as a gain for this round."""
    combatant = battle.everyone[key]
    if rules.momentum == "on":
        battle = battle.with_combatant(key, momentum=bool(points))
        if most(rules) == 1:
            return battle
    if is_pooled(rules):
        return replace(battle, pools=battle.pools | {combatant.side: points})
    gained = combatant.gained or points > combatant.advantage
    return battle.with_combatant(key, advantage=points, gained=gained)


def after_round(rules: Ruleset, battle: Battle, key: int) -> int:
    """A point goes for a round with no gain, and one for being outnumbered."""
    combatant = battle.combatants[key]
    if not (is_counted(rules) and combatant.advantage):
        return combatant.advantage
    points = combatant.advantage
    if not combatant.gained:
        points -= 1
    if engagement.is_outnumbered(rules, battle, key):
        points -= 1
    return max(0, points)


def pools_after_round(rules: Ruleset, battle: Battle) -> dict[str, int]:
    """The largest side gains a point, which it takes from the next if it can."""
    if not is_pooled(rules):
        return battle.pools
    sides = battle.standing.most_common(2)
    if len(sides) < 2:
        return battle.pools
    (larger, more), (smaller, fewer) = sides
    if more == fewer:
        return battle.pools
    return battle.pools | {
        larger: min(battle.pools.get(larger, 0) + 1, most(rules)),
        smaller: max(battle.pools.get(smaller, 0) - 1, 0),
    }
