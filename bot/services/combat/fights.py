"""Running a fight: its start, its turns, taking steps back, and its end."""

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.base import Played
from bot.records.fights import Event, Fight
from bot.services.combat import timeline
from bot.services.context import Context, Stale, double_tap
from rules.combat import turns
from rules.combat.battle import Turn
from rules.combat.events import Joined, Passed
from rules.refusal import Refusal
from rules.text import Text

_MAX_WAITING = 500
# Next can come to lie under a finger that has just pressed something else on the same card.
_SLIP_S = 0.8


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
    """`ending` is the turn that a button was drawn for."""
    if ending and fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    if not ((acting := fight.acting) and ctx.is_mine(acting)):
        ctx.require_starter(
            fight, Text("Only the person who started this, or a GM, can end someone else's turn.")
        )
    if ending:
        if 0 < ctx.since_tap(f"turn {fight.id}") < _SLIP_S:
            raise double_tap()
        ctx.note_tap(f"turn {fight.id}")
    if (to := turns.following(fight.rules, fight.battle)) is None:
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    return timeline.push(ctx.db, fight, Passed(to))


def undo(ctx: Context) -> tuple[Fight, Event, AnyRecord | None]:
    """The fight as it was, what was taken back, and the record that this belonged to."""
    fight = timeline.current(ctx)
    ctx.require_starter(fight, Text("Only the person who started this, or a GM, can undo a step."))
    if (event := timeline.undo(ctx.db, fight)) is None:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    fight = timeline.current(ctx)
    if isinstance(event, Joined):
        old = {key: replace(fight.roster[key], name=name) for key, name in event.renamed.items()}
        ctx.db.save(fight := replace(fight, roster=fight.roster | old))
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
    ctx.db.drop_steps(fight.id, 1, fight.steps)
    ctx.db.put(replace(ctx.channel, fight_id=0))
    ctx.db.save(fight.closed())
    return fight.closed()
