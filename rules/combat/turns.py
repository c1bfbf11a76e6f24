"""Whose turn it is, who shares it, and how it passes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.combat import advantage, posture
from rules.combat.arms import parrying_weapon
from rules.combat.battle import Battle, Combatant, Turn
from rules.health.condition_names import ConditionName
from rules.health.conditions import HELPLESS
from rules.health.health import Health
from rules.language.refusal import Refusal
from rules.variants.ruleset import Ruleset


def begun(battle: Battle) -> Battle:
    """Once someone acts, a change to the order no longer changes whose turn it is."""
    turn = battle.turn
    return replace(battle, current=turn.key) if turn else battle


def is_stuck(battle: Battle) -> bool:
    """Whether the turn belongs to someone who has left, or who cannot take it as others could."""
    if battle.current is None:
        return False
    combatant = battle.combatants.get(battle.current)
    if combatant is None:
        return True
    return not combatant.able and any(other.able for other in battle.combatants.values())


def next_in_round(battle: Battle) -> Turn | None:
    """The turn after this one, unless the round ends with it."""
    return replace(_ended(battle), current=None).turn


def on_deck(battle: Battle) -> int | None:
    """Who is likely to go next, if it is someone else."""
    if following := next_in_round(battle):
        return following.key
    able = (key for key, combatant in battle.combatants.items() if combatant.able)
    first = min(able, key=battle.rank, default=None)
    return None if battle.turn and first == battle.turn.key else first


def first_of_next_round(rules: Ruleset, battle: Battle) -> Turn:
    """The turn that follows a round's end. Whoever rose in that end waits for their place."""
    next_round = _new_round(rules, _ended(battle))
    # A round is empty if everyone left has spent its turn in advance.
    turn = next_round.turn or _new_round(rules, next_round).turn
    if turn:
        return turn
    # Nobody is able, and the rounds still go by.
    return Turn(next_round.round, min(battle.order, key=battle.is_out))


def move_to(rules: Ruleset, battle: Battle, to: Turn) -> Battle:
    """End this turn and go to a given one, whoever has fallen or risen since it was chosen."""
    battle = _ended(battle)
    while battle.round < to.round:
        battle = _new_round(rules, battle)
    place = battle.rank(to.key)
    waiting = (key for key, combatant in battle.combatants.items() if not combatant.acted)
    passed = (key for key in waiting if battle.rank(key) < place)
    return replace(posture.dropped(_spend(battle, passed), [to.key]), current=to.key)


def shares_turn(battle: Battle, attackers: Sequence[int], copies: Sequence[int]) -> bool:
    """Whether it is an attacker's turn, or that of one of their copies who has attacked in it."""
    turn = battle.turn
    if turn is None:
        return False
    return turn.key in attackers or (turn.key in battle.mob and turn.key in copies)


def has_acted(battle: Battle, key: int) -> bool:
    return key in battle.mob or battle.combatants[key].acted


def attacking(battle: Battle, keys: Iterable[int]) -> Battle:
    """The fight, with a note that these have attacked on this turn."""
    # A mob's turns begin with their attacks.
    beginning = set(keys) - battle.mob
    return replace(begun(posture.dropped(battle, beginning)), mob=battle.mob | beginning)


def may_spend_momentum(battle: Battle, key: int) -> bool:
    """Whether Momentum would buy one more attack for someone who has attacked on this turn."""
    combatant = battle.combatants[key]
    return key in battle.mob and combatant.momentum and not combatant.spent_momentum


def spend_momentum(battle: Battle, key: int) -> Battle:
    return battle.with_combatant(key, momentum=False, spent_momentum=True)


def acting_early(battle: Battle, keys: Iterable[int]) -> Battle:
    """The fight, with a note that these have used this round's turn before it came."""
    return _spend(begun(battle), keys)


def rolled(battle: Battle, keys: Iterable[int], record_id: int, step: int) -> Battle:
    for key in keys:
        combatant = battle.get(key)
        if combatant and combatant.last_roll != record_id:
            battle = battle.with_combatant(key, last_roll=record_id, last_roll_since=step)
    return battle


def is_latest(battle: Battle, keys: Iterable[int], record_id: int, step: int) -> bool:
    """Whether none of these combatants has had a part in another card since that step."""
    people = filter(None, map(battle.get, keys))
    return all(
        combatant.last_roll == record_id and step >= combatant.last_roll_since
        for combatant in people
    )


def hindrance(rules: Ruleset, health: Health, shooting: bool = False) -> str:
    """The condition that keeps someone from using an Action, or nothing."""
    names = list(HELPLESS)
    if rules.combat == "fourth":
        names.append(ConditionName.STUNNED)
    elif shooting:
        names.append(ConditionName.BLINDED)
    return next((name for name in names if health.count(name)), "")


def restrictions(rules: Ruleset, combatant: Combatant) -> list[str]:
    """The conditions that limit what they may do on their turn."""
    names = [ConditionName.BROKEN, ConditionName.ENTANGLED]
    if rules.combat == "fourth":
        names.append(ConditionName.STUNNED)
    return [name for name in names if combatant.health.count(name)]


def rooted(combatant: Combatant) -> str:
    """The condition that keeps them from charging, or nothing."""
    names = (ConditionName.PRONE, ConditionName.ENTANGLED)
    return next((name for name in names if combatant.health.count(name)), "")


def is_freed(rules: Ruleset, before: Battle, now: Battle, key: int) -> bool:
    """Whether they can attack now, and could not before, as when their attack is called off."""
    if not (hindrance(rules, before.combatants[key].health) or has_acted(before, key)):
        return False
    return not (hindrance(rules, now.combatants[key].health) or has_acted(now, key))


def spending(battle: Battle, key: int) -> Battle:
    """This combatant's Action went on something, on their turn or ahead of it."""
    turn = battle.turn
    if turn and turn.key == key:
        return attacking(battle, [key])
    return acting_early(battle, [key])


def mob(rules: Ruleset, battle: Battle, copies: Sequence[int], size: int) -> list[int]:
    """An attacker for each of `size` blows: the readiest copies of an NPC, or one for all."""
    if len(copies) == 1:
        return list(copies) * size
    able = [
        key
        for key in copies
        if not (battle.is_out(key) or hindrance(rules, battle.combatants[key].health))
    ]
    if shares_turn(battle, copies, copies):
        able = [key for key in able if not battle.combatants[key].acted]
    if len(able) < size:
        raise Refusal(
            "That is {size} attacks, and only {able} of that mob are standing with a turn left. "
            "To have one attack anyway, name it with its number in `character`.",
            size=size,
            able=len(able),
        )
    able.sort(key=lambda key: (has_acted(battle, key), key != battle.current, battle.rank(key)))
    return able[:size]


def as_before(rules: Ruleset, battle: Battle, key: int, copies: Iterable[int]) -> dict[int, int]:
    """The last target of each copy that can attack it again beside this one, if that is a mob."""
    leader = battle.combatants[key]
    targets = {}
    for copy in sorted(copies, key=lambda copy: (copy != key, battle.rank(copy))):
        combatant = battle.combatants[copy]
        target = battle.combatants.get(combatant.target)
        is_ready = combatant.able and not (
            has_acted(battle, copy) or hindrance(rules, combatant.health)
        )
        is_foe = target and target.stands and target.side != combatant.side
        if is_ready and is_foe and combatant.weapon == leader.weapon:
            targets[copy] = combatant.target
    return targets if key in targets and len(targets) > 1 else {}


def gives_opening(rules: Ruleset) -> bool:
    """Whether reloading beside an opponent lets them attack."""
    return rules.reloading == "on"


def has_opening(rules: Ruleset, battle: Battle | None, key: int, sheet: Sheet) -> bool:
    """Whether this opponent may attack someone who reloads beside them.

    That takes a melee weapon and, in a fight, a turn to spend. Outside one, `battle` is None.
    """
    if not gives_opening(rules) or parrying_weapon(sheet) is None:
        return False
    return battle is None or may_seize(rules, battle, key)


def may_seize(rules: Ruleset, battle: Battle, key: int) -> bool:
    """Whether there is a turn left to move: this round's, or next round's."""
    return not (
        battle.combatants[key].owes
        or battle.is_out(key)
        or hindrance(rules, battle.combatants[key].health)
    )


def seize(rules: Ruleset, battle: Battle, key: int, reloader: int, has_attacked: bool) -> Battle:
    """An opponent attacks a reloader at once, and spends their next turn on it."""
    if has_attacked or battle.combatants[key].acted:
        battle = begun(battle).with_combatant(key, ahead_of=reloader, owes=True)
    else:
        battle = begun(battle).with_combatant(key, ahead_of=reloader, acted=True)
    return advantage.gain(rules, battle, key)


def _ended(battle: Battle) -> Battle:
    turn = battle.turn
    return replace(_spend(battle, [turn.key if turn else None, *battle.mob]), mob=frozenset())


def _spend(battle: Battle, keys: Iterable[int | None]) -> Battle:
    spent = {
        key: replace(battle.combatants[key], acted=True) for key in keys if key in battle.combatants
    }
    return replace(battle, combatants=battle.combatants | spent)


def _new_round(rules: Ruleset, battle: Battle) -> Battle:
    def fresh(key: int, combatant: Combatant) -> Combatant:
        points = advantage.after_round(rules, battle, key)
        return replace(
            combatant,
            advantage=points,
            gained=False,
            acted=combatant.owes,
            owes=False,
            ahead_of=None,
            ripostes=0,
            spent_momentum=False,
            deeds=(),
        )

    combatants = {key: fresh(key, combatant) for key, combatant in battle.combatants.items()}
    pools = advantage.pools_after_round(rules, battle)
    departed = dict(battle.departed)
    for key, combatant in battle.departed.items():
        if combatant.acted:
            departed[key] = replace(combatant, acted=False)
    return Battle(combatants, battle.round + 1, None, departed, battle.mob, pools)
