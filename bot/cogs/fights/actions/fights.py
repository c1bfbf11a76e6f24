"""Running a fight: its start, its turns, and taking actions back."""

from msgspec.structs import replace

from bot.core import history, lookup, taps
from bot.core.context import Context, Stale
from bot.core.questions import require_sure
from bot.records import AnyRecord
from bot.records.attacks import Attack
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.reloads import Reload
from bot.records.rounds import Ended, RoundEnd
from bot.records.steps import Role, Step
from rules.combat import turns
from rules.combat.battle import Turn
from rules.combat.events import Passed
from rules.health.round_end import body
from rules.language.refusal import Refusal, listed
from rules.language.text import Text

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


def rising(ctx: Context, fight: Fight) -> list[Who]:
    """In a fight that seems to be won, the losers who may regenerate."""
    battle = fight.battle
    if not battle.won:
        return []
    winners = {combatant.side for combatant in battle.combatants.values() if combatant.stands}
    fallen = [
        fight.roster[key]
        for key, combatant in battle.combatants.items()
        if combatant.side not in winners and not combatant.health.dead
    ]
    return [who for who in fallen if body(fight.rules, lookup.roller(ctx, who).sheet).regenerates]


def next_turn(ctx: Context, fight: Fight, ending: Turn, tapped: bool) -> RoundEnd | None:
    """`ending` is the turn that the actor means to end, and `tapped` says that it was by button."""
    if fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    if not _may_end_turn(ctx, fight):
        raise Refusal("Only the person who started this, or a GM, can end someone else's turn.")
    if tapped:
        refuse_slip(ctx, fight.id)
    if all(combatant.out for combatant in fight.battle.combatants.values()):
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    if defenders := _undefended(ctx, fight):
        words = Text("An attack still waits for {names} to defend.", names=listed(defenders, "and"))
        require_sure(ctx, words, Text("End the turn anyway"))
    if tapped:
        taps.note(ctx, f"turn {fight.id}")
    return _pass_turn(ctx, fight, "main")


def _may_end_turn(ctx: Context, fight: Fight) -> bool:
    if ctx.is_gm or ctx.is_mine(fight.who):
        return True
    if fight.acting and ctx.is_mine(fight.acting):
        return True
    return _has_defended(ctx, fight)


def _undefended(ctx: Context, fight: Fight) -> list[str]:
    """Those whose defence this turn waits for, or any turn's if the round would end."""
    round_ends = turns.next_in_round(fight.battle) is None
    names = []
    for record in waiting(ctx, fight):
        if round_ends or _holds_up(record, fight):
            names += [
                wait.who.name for wait in record.waits() if wait.who and wait.what == "defence"
            ]
    return list(dict.fromkeys(names))


def refuse_slip(ctx: Context, fight_id: int) -> None:
    """Refuse the second half of a double tap on a defence or on Next."""
    taps.refuse_slip(ctx, f"turn {fight_id}")


def _has_defended(ctx: Context, fight: Fight) -> bool:
    """Whether the actor was attacked on this turn, and nobody has still to answer in it."""
    own = (
        combatant
        for key, combatant in fight.battle.combatants.items()
        if ctx.is_mine(fight.roster[key])
    )
    latest = (ctx.db.record(combatant.last_roll) for combatant in own if combatant.last_roll)
    attacked = any(isinstance(record, Attack) and record.turn == fight.turn for record in latest)
    return attacked and not any(_holds_up(record, fight) for record in waiting(ctx, fight))


def was_released(ctx: Context, fight: Fight) -> bool:
    """Whether this action gave the last answer that the turn was waiting for."""
    if not any(_holds_up(ctx.db.before(id), fight) for id in ctx.db.changed()):
        return False
    return not any(
        _holds_up(record, fight) for record in (ctx.db.record(ctx.id), *waiting(ctx, fight))
    )


def _holds_up(record: AnyRecord | None, fight: Fight) -> bool:
    if not (isinstance(record, Attack | Reload) and record.waiting and record.fight_id == fight.id):
        return False
    return record.turn == fight.turn or (isinstance(record, Attack) and record.on_reloader)


def unstick(ctx: Context, fight: Fight) -> RoundEnd | None:
    """Pass the turn on if whoever had it has fallen or left."""
    others = any(not combatant.out for combatant in fight.battle.combatants.values())
    if turns.is_stuck(fight.battle) and others:
        return _pass_turn(ctx, fight, "forced")
    return None


def _pass_turn(ctx: Context, fight: Fight, role: Role) -> RoundEnd | None:
    """The one way for a turn to pass. The result is the round's end, if anything came of it."""
    action = ctx.another_id()
    if following := turns.next_in_round(fight.battle):
        history.play(ctx, fight.id, Passed(following), role, action)
        return None
    # It is a step even if nothing comes of it, since an amendment may change that.
    _record_round_end(ctx, fight, action)
    fight = history.play(ctx, fight.id, Ended(action), role, action)
    first = turns.first_of_next_round(fight.rules, fight.battle)
    history.play(ctx, fight.id, Passed(first), role, action)
    ended = ctx.db.record(action)
    return ended if isinstance(ended, RoundEnd) and ended.shown else None


def _record_round_end(ctx: Context, fight: Fight, action: int) -> None:
    stamp = ctx.stamp_beside(fight, action)
    record = RoundEnd(**stamp, rules=fight.rules, fight_id=fight.id, round=fight.battle.round)
    previous = ctx.db.record(fight.round_end) if fight.round_end else None
    if previous and previous.waiting:
        history.save(ctx, previous.called_off(), action=action)
        record = replace(record, previous=previous.id)
    ctx.db.save(record)
    history.save(ctx, replace(fight, round_end=record.id), action=action)


def undo(ctx: Context) -> tuple[Fight, list[Step], AnyRecord | None]:
    """The fight as it was, the steps that were taken back, and the record of the last."""
    fight = ctx.require_fight()
    ctx.require_starter(fight, Text("Only the person who started this, or a GM, can undo a step."))
    steps = history.last_action(ctx.db, fight)
    if not steps:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    history.undo(ctx, steps[0].action)
    record_id = steps[-1].record_id
    return ctx.require_fight(), steps, ctx.db.record(record_id) if record_id else None


def waiting(ctx: Context, fight: Fight) -> list[AnyRecord]:
    """What waits for an answer in this fight."""
    return [
        record
        for record in ctx.db.waiting(fight.channel_id, _MAX_WAITING)
        if record.fight_id == fight.id
    ]
