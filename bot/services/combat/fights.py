"""Running a fight: its start, its turns, taking steps back, and its end."""

from msgspec.structs import replace

from bot.records.attacks import Attack, Reload, Turn
from bot.records.fights import (
    Event,
    Fight,
    Fought,
    Passed,
    Seized,
)
from bot.services.abandon import called_off
from bot.services.combat import timeline, wounds
from bot.services.context import Context, Stale
from rules.combat import fight as combat
from rules.refusal import Refusal

_MAX_WAITING = 500


def start(ctx: Context) -> Fight:
    if ctx.fight:
        raise Refusal(
            "A fight is already running here. See it with `/fight show`, or `/fight end`."
        )
    fight = Fight(**ctx.stamp(), rules=ctx.rules)
    ctx.db.put(replace(ctx.channel, fight_id=fight.id))
    ctx.keep(fight)
    return fight


def next_turn(ctx: Context, fight: Fight, ending: Turn | None = None) -> Fight:
    if ending and fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    if not ((acting := fight.acting) and ctx.is_mine(acting)):
        ctx.require_starter(fight, "end someone else's turn")
    after = combat.next_turn(fight.rules, fight.battle, fight.mob)
    if after.turn is None:
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    passed = Passed(Turn(after.round, after.turn), fight.mob)
    return timeline.push(ctx, replace(fight, mob=frozenset()), passed)


def undo(ctx: Context) -> tuple[Fight, Event | Attack]:
    """Take back the last step, or an attack that was declared since and still waits."""
    fight = timeline.current(ctx)
    ctx.require_starter(fight, "undo a step")
    undone: Event | Attack
    if newer := [one for one in waiting_attacks(ctx, fight) if one.steps_before >= fight.steps]:
        undone = call_off(ctx, newer[0])
    elif fight.steps:
        fight, undone = timeline.pop(ctx, fight)
        ctx.db.save(replace(fight, mob=undone.mob) if isinstance(undone, Passed) else fight)
        if isinstance(undone, Fought | Seized):
            attack = ctx.load(Attack, undone.attack_id)
            undone = _take_back(ctx, attack, undone.strikes if isinstance(undone, Fought) else ())
    else:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    return timeline.current(ctx), undone


def waiting_attacks(ctx: Context, fight: Fight) -> list[Attack]:
    """Newest first."""
    waiting = ctx.db.waiting(fight.channel_id, _MAX_WAITING)
    return [one for one in waiting if isinstance(one, Attack) and one.fight_id == fight.id]


def call_off(ctx: Context, attack: Attack) -> Attack:
    return _take_back(ctx, attack, attack.waiting_places())


def withdraw(ctx: Context, attack: Attack, gone: tuple[int, ...]) -> Attack:
    """Strike out blows. Their attackers have their turns back."""
    attack = attack.withdrawing(gone)
    ctx.db.save(attack)
    if attack.turn and (fight := ctx.load(Fight, attack.fight_id)).turn == attack.turn:
        idle = {attack.strikes[i].attacker.who.key for i in gone if not attack.strikes[i].extra}
        ctx.db.save(replace(fight, mob=fight.mob - idle))
    return attack


def _take_back(ctx: Context, attack: Attack, gone: tuple[int, ...]) -> Attack:
    """Withdraw blows and, if it is the last step, the opening that a reload gave them."""
    fight = ctx.load(Fight, attack.fight_id) if attack.fight_id else None
    if fight and attack.on_reloader and attack.steps_before == fight.steps:
        ctx.db.save(timeline.pop(ctx, fight)[0])
    return withdraw(ctx, attack, gone)


def ending(ctx: Context, fight: Fight) -> Fight:
    ctx.require_starter(fight, "end the fight")
    return fight


def end(ctx: Context, fight_id: int) -> Fight:
    fight = ending(ctx, timeline.running(ctx, fight_id))
    wounds.carry_over(ctx, fight)
    for record in ctx.db.waiting(fight.channel_id, _MAX_WAITING):
        if isinstance(record, Attack | Reload) and record.fight_id == fight.id:
            ctx.db.save(called_off(record))
    ctx.db.drop_steps(fight.id, 1, fight.steps)
    fight = replace(fight, ended=True, steps=0)
    ctx.db.put(replace(ctx.channel, fight_id=0))
    ctx.db.save(fight)
    return fight
