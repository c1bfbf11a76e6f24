"""Running a fight: its start, its turns, taking steps back, and its end."""

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.attacks import Attack
from bot.records.base import Played
from bot.records.fights import Event, Fight
from bot.records.reloads import Reload
from bot.records.rounds import Ended, RoundEnd
from bot.services import prepare, taps
from bot.services.combat import timeline
from bot.services.context import Context, Stale
from rules.combat import turns
from rules.combat.battle import Turn
from rules.combat.events import Afflicted, Joined, Passed
from rules.nerve import FEAR
from rules.notation.conditions import Affliction
from rules.refusal import Refusal
from rules.sheet import Condition
from rules.text import Text

_MAX_WAITING = 500
# An action that ends a round may make a record of its own too. This bit tells their ids apart.
_SECOND_RECORD = 1 << 21


def start(ctx: Context) -> Fight:
    if ctx.fight:
        raise Refusal(
            "A fight is already running here. See it with `/fight show`, or `/fight end`."
        )
    fight = Fight(**ctx.stamp(), rules=ctx.rules)
    ctx.db.put(replace(ctx.channel, fight_id=fight.id))
    ctx.keep(fight)
    return fight


def next_turn(ctx: Context, fight: Fight, ending: Turn | None = None) -> RoundEnd | None:
    """`ending` is the turn that a button was drawn for."""
    if ending and fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    leads = ctx.is_gm or ctx.is_mine(fight.who)
    if not (leads or (fight.acting and ctx.is_mine(fight.acting)) or _has_defended(ctx, fight)):
        raise Refusal("Only the person who started this, or a GM, can end someone else's turn.")
    if ending:
        refuse_slip(ctx, fight.id)
        taps.note(ctx, f"turn {fight.id}")
    if all(one.out for one in fight.battle.combatants.values()):
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    return _pass_turn(ctx, fight, forced=False)


def refuse_slip(ctx: Context, fight_id: int) -> None:
    """Refuse the second half of a double tap on a defence or on Next."""
    taps.refuse_slip(ctx, f"turn {fight_id}")


def _has_defended(ctx: Context, fight: Fight) -> bool:
    """Whether the actor was attacked on this turn, and nobody has still to answer in it."""
    own = (one for key, one in fight.battle.combatants.items() if ctx.is_mine(fight.roster[key]))
    latest = (ctx.db.record(one.last_roll) for one in own if one.last_roll)
    attacked = any(isinstance(one, Attack) and one.turn == fight.turn for one in latest)
    return attacked and not any(_holds_up(one, fight) for one in waiting(ctx, fight))


def was_released(ctx: Context, fight: Fight) -> bool:
    """Whether this action gave the last answer that the turn was waiting for."""
    if not any(_holds_up(ctx.db.before(id), fight) for id in ctx.db.changed()):
        return False
    return not any(_holds_up(one, fight) for one in (ctx.db.record(ctx.id), *waiting(ctx, fight)))


def _holds_up(record: AnyRecord | None, fight: Fight) -> bool:
    if not (isinstance(record, Attack | Reload) and record.waiting and record.fight_id == fight.id):
        return False
    return record.turn == fight.turn or (isinstance(record, Attack) and record.on_reloader)


def unstick(ctx: Context, fight: Fight) -> RoundEnd | None:
    """Pass the turn on if whoever had it has fallen or left."""
    others = any(not one.out for one in fight.battle.combatants.values())
    return _pass_turn(ctx, fight, forced=True) if turns.is_stuck(fight.battle) and others else None


def _pass_turn(ctx: Context, fight: Fight, forced: bool) -> RoundEnd | None:
    """The one way for a turn to pass. The result is the round's end, if anything came of it."""
    ended = _end_round(ctx, fight, forced) if turns.ends_round(fight.battle) else None
    fight = timeline.current(ctx)
    if to := turns.following(fight.rules, fight.battle):
        timeline.push(ctx.db, fight, Passed(to, forced or ended is not None))
    return ended if ended and ended.shown else None


def _end_round(ctx: Context, fight: Fight, forced: bool) -> RoundEnd:
    """It is a step even if nothing comes of it, since an amendment may change that."""
    battle, event = fight.battle, Ended(ctx.id ^ _SECOND_RECORD, forced)
    stamp = ctx.stamp()
    stamp["id"] = event.record_id
    record = RoundEnd(**stamp, rules=fight.rules, fight_id=fight.id, round=battle.round)
    previous = ctx.db.record(fight.round_end) if fight.round_end else None
    if previous and previous.waiting:
        ctx.db.save(previous.called_off())
        record = replace(record, previous=previous.id)
    ctx.db.save(record)
    timeline.push(ctx.db, replace(fight, round_end=record.id), event, ctx.dice)
    return ctx.load(RoundEnd, record.id)


def newly_eventful(ctx: Context) -> list[RoundEnd]:
    """The ends of rounds that had no card, and to which this action has given something to show."""
    versions = ((ctx.db.before(id), ctx.db.record(id)) for id in ctx.db.changed())
    return [
        new
        for old, new in versions
        if isinstance(old, RoundEnd) and isinstance(new, RoundEnd) and new.shown and not old.shown
        if not ctx.db.posts(new.id)
    ]


def undo(ctx: Context) -> tuple[Fight, Event, AnyRecord | None]:
    """The fight as it was, what was taken back, and the record that this belonged to."""
    fight = timeline.current(ctx)
    ctx.require_starter(fight, Text("Only the person who started this, or a GM, can undo a step."))
    if (event := timeline.undo(ctx.db, fight)) is None:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    fight = timeline.current(ctx)
    if isinstance(event, Afflicted) and event.bought:
        for key in event.keys:
            prepare.refund_fortune(ctx, fight.roster[key], len(event.changes))
    if isinstance(event, Joined):
        old = {key: replace(fight.roster[key], name=name) for key, name in event.renamed.items()}
        ctx.db.save(fight := replace(fight, roster=fight.roster | old))
    if (ended := ctx.db.record(fight.round_end) if fight.round_end else None) and ended.reopens:
        ctx.db.save(fight := replace(fight, round_end=ended.reopens))
    return fight, event, ctx.db.record(event.record_id) if isinstance(event, Played) else None


def waiting(ctx: Context, fight: Fight) -> list[AnyRecord]:
    """What waits for an answer in this fight."""
    return [
        one for one in ctx.db.waiting(fight.channel_id, _MAX_WAITING) if one.fight_id == fight.id
    ]


def ending(ctx: Context, fight: Fight) -> Fight:
    ctx.require_starter(
        fight, Text("Only the person who started this, or a GM, can end the fight.")
    )
    return fight


def end(ctx: Context, fight_id: int) -> Fight:
    fight = ending(ctx, timeline.running(ctx, fight_id))
    for record in waiting(ctx, fight):
        ctx.db.save(record.called_off())
    if afraid := tuple(k for k, one in fight.battle.everyone.items() if one.health.count(FEAR)):
        calmed = Afflicted(afraid, (Affliction(Condition(FEAR, 0), signed=False),))
        fight = timeline.push(ctx.db, timeline.running(ctx, fight.id), calmed)
    ctx.db.drop_steps(fight.id, 1, fight.steps)
    ctx.db.put(replace(ctx.channel, fight_id=0))
    ctx.db.save(fight.closed())
    return fight.closed()
