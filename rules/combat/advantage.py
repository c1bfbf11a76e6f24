"""How Advantage comes and goes in a fight."""

from msgspec.structs import replace

from rules import conditions
from rules.combat import engagement
from rules.combat.battle import Battle
from rules.combat.health import Health
from rules.nerve import FEAR
from rules.refusal import Refusal
from rules.ruleset import Ruleset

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
    return battle.having(key, advantage=points, gained=True)


def lose(rules: Ruleset, battle: Battle, key: int) -> Battle:
    return battle.having(key, advantage=0) if is_counted(rules) else battle


def with_momentum(rules: Ruleset, battle: Battle, key: int, held: bool) -> Battle:
    """The fight, with a combatant's Momentum changed. Someone who is afraid gains none."""
    one = battle.get(key)
    if rules.momentum == "off" or one is None or (held and one.health.count(FEAR)):
        return battle
    return battle.having(key, momentum=held)


def after_win(rules: Ruleset, battle: Battle, winner: int, loser: int, began: bool) -> Battle:
    """A pool gains only from a contest that its side `began`."""
    battle = lose(rules, gain(rules, battle, winner), loser)
    return pooled(rules, battle, winner, int(began))


def pooled(rules: Ruleset, battle: Battle, key: int, change: int) -> Battle:
    """With a change to the pool of this combatant's side, if there are pools."""
    if not (is_pooled(rules) and change and (one := battle.get(key))):
        return battle
    points = max(0, min(battle.pools.get(one.side, 0) + change, most(rules)))
    return replace(battle, pools=battle.pools | {one.side: points})


def require_pool(rules: Ruleset, battle: Battle, key: int, points: int) -> None:
    if is_pooled(rules) and (one := battle.get(key)) and points > battle.pools.get(one.side, 0):
        raise Refusal(
            "That spends {points} Advantage, and this side's pool holds {pool}.",
            points=points,
            pool=battle.pools.get(one.side, 0),
        )


def require_settable(rules: Ruleset, points: int) -> None:
    if 0 <= points <= most(rules):
        return
    if rules.momentum == "on" and most(rules) == 1:
        raise Refusal("Momentum is held or not, so set `advantage` to 1 or 0.")
    raise Refusal(
        "Advantage runs from 0 to {most} here, and {n} is outside that.", most=most(rules), n=points
    )


def given(rules: Ruleset, battle: Battle, key: int, points: int, in_play: bool) -> Battle:
    """Set by hand. More than there was counts as a gain for this round."""
    one = battle.everyone[key]
    if rules.momentum == "on":
        battle = battle.having(key, momentum=bool(points))
        if most(rules) == 1:
            return battle
    if is_pooled(rules):
        return replace(battle, pools=battle.pools | {one.side: points})
    gained = one.gained or (in_play and points > one.advantage)
    return battle.having(key, advantage=points, gained=gained)


def with_health(rules: Ruleset, battle: Battle, key: int, health: Health) -> Battle:
    """Whoever loses Wounds or gains a condition loses their Advantage and Momentum too."""
    if (old := battle.get(key)) is None:
        return battle
    if (
        rules.combat == "fifth"
        and old.toughness is not None
        and health.count("Stunned") > max(old.toughness, old.health.count("Stunned"))
    ):
        health = health.changed("Unconscious", 1)
    battle, before, after = battle.having(key, health=health), old.health.wounds, health.wounds
    if old.rounds_down and health.left:
        battle = battle.having(key, rounds_down=0)
    hurt = before and after and after.left < before.left and after.full >= before.full
    worse = conditions.gained(old.health.conditions, health.conditions)
    return with_momentum(rules, lose(rules, battle, key), key, False) if hurt or worse else battle


def after_round(rules: Ruleset, battle: Battle, key: int) -> int:
    """A point goes for a round with no gain, and one for being outnumbered."""
    one = battle.combatants[key]
    if not (is_counted(rules) and one.advantage):
        return one.advantage
    return max(0, one.advantage - (not one.gained) - engagement.is_outnumbered(rules, battle, key))


def pools_after_round(rules: Ruleset, battle: Battle) -> dict[str, int]:
    """The largest side gains a point, which it takes from the next if it can."""
    if not is_pooled(rules):
        return battle.pools
    sides = battle.standing.most_common(2)
    if len(sides) < 2 or sides[0][1] == sides[1][1]:
        return battle.pools
    (larger, _), (smaller, _) = sides
    return battle.pools | {
        larger: min(battle.pools.get(larger, 0) + 1, most(rules)),
        smaller: max(battle.pools.get(smaller, 0) - 1, 0),
    }
