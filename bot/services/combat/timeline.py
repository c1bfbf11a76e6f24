"""A fight as a list of steps, which can be added to, taken back and replayed."""

from msgspec.structs import replace

from bot.records.attacks import Attack
from bot.records.fights import (
    Adjusted,
    Event,
    Fight,
    Fought,
    Joined,
    Passed,
    Removed,
    Seized,
    Step,
)
from bot.services.context import Context, Stale
from rules.combat import fight as combat
from rules.combat.fight import Battle
from rules.refusal import Refusal
from rules.sheet import Pool


def current(ctx: Context) -> Fight:
    if fight := ctx.fight:
        return fight
    raise Refusal("There is no fight here. Begin one with `/fight start`.")


def running(ctx: Context, fight_id: int) -> Fight:
    fight = ctx.load(Fight, fight_id)
    if fight.ended:
        raise Stale("That fight is over, so nothing in it can change.")
    return fight


def push(ctx: Context, fight: Fight, event: Event) -> Fight:
    step = Step(fight.id, fight.steps + 1, fight.battle, event)
    ctx.db.save_step(step)
    fight = replace(fight, battle=_after(ctx, fight, step), steps=step.number)
    ctx.db.save(fight)
    return fight


def pop(ctx: Context, fight: Fight) -> tuple[Fight, Event]:
    """Take back the last step. The caller saves the fight."""
    step = ctx.db.steps(fight.id, fight.steps)[0]
    ctx.db.drop_steps(fight.id, step.number, step.number)
    return replace(fight, battle=step.before, steps=step.number - 1), step.event


def replay(ctx: Context, fight: Fight, start: int) -> None:
    """Work the state out again from an amended step on. Later rolls are not judged again."""
    steps = ctx.db.steps(fight.id, start)
    battle = steps[0].before
    for old in steps:
        step = replace(old, before=battle)
        ctx.db.save_step(step)
        battle = _after(ctx, fight, step)
    ctx.db.save(replace(fight, battle=battle))


def _after(ctx: Context, fight: Fight, step: Step) -> Battle:
    rules, battle = fight.rules, step.before
    match step.event:
        case Joined(combatants):
            return combat.join(battle, combatants)
        case Removed(keys):
            return combat.leave(rules, battle, keys)
        case Adjusted() as change:
            for key in change.keys:
                battle = _adjusted(battle, key, change, fight.roster[key].wounds)
            return battle
        case Passed(to, mob):
            return combat.move_to(rules, battle, mob, to.round, to.key)
        case Seized(_, key, reloader, has_attacked):
            return combat.seize(rules, battle, key, reloader, has_attacked)
        case Fought(attack_id, indices):
            return _fought(ctx, ctx.load(Attack, attack_id), indices, step)


def _adjusted(battle: Battle, key: int, change: Adjusted, pool: Pool | None) -> Battle:
    wounds, old = change.wounds, battle.everyone[key].wounds
    if change.healed is not None and old is not None and pool:
        wounds = Pool(old, pool.full).healed(change.healed).left
    new = {"wounds": wounds, "advantage": change.advantage, "initiative": change.initiative}
    return battle.having(key, **{name: value for name, value in new.items() if value is not None})


def _fought(ctx: Context, attack: Attack, indices: tuple[int, ...], step: Step) -> Battle:
    """Apply the blows, and write on the attack's card what they left."""
    battle, strikes = step.before, list(attack.strikes)
    for index in indices:
        strike = strikes[index]
        blow = attack.blow(strike)
        attacker, defender = strike.attacker.who.key, strike.defender.key
        battle = combat.exchange(attack.rules, battle, attacker, defender, blow)
        struck = battle.combatants.get(defender if blow.winner == "attacker" else attacker)
        left = struck.wounds if struck and blow.hit else None
        strikes[index] = replace(strike, step=step.number, left=left)
    ctx.db.save(replace(attack, strikes=tuple(strikes)))
    return battle
