"""Doing, amending and undoing. Every change to a fight or to a character goes through here.

An action plays events, and each becomes a step that holds what it changed. To amend a roll, the
steps since are wound back and played again with their own dice. To undo an action, the same is done
without its steps. So no action has to know how it is amended or undone.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.core import timeline
from bot.core.context import Context
from bot.records import AnyRecord, RecordWithRolls, SpellRecord, patches
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.rounds import RoundEnd
from bot.records.scene import Amended
from bot.records.server import Character
from bot.records.steps import Changed, Event, RecordEvent, Role, Step
from bot.store.unit_of_work import UnitOfWork
from rules.characters.changes import Change
from rules.dice import Dice
from rules.health.health import Health


def play(
    ctx: Context,
    fight_id: int,
    event: Event,
    role: Role = "main",
    action: int = 0,
    subject: int = 0,
) -> Fight:
    """Add an event to a fight, as a part of the running action or of the one given."""
    step = Step(fight_id, 0, action or ctx.id, event, role, subject, at=ctx.id)
    timeline.append(ctx.db, _fight(ctx.db, fight_id), step, ctx.dice)
    return _fight(ctx.db, fight_id)


def play_on(ctx: Context, who: Who, event: Event, aside: bool = False, action: int = 0) -> None:
    """Add an event about someone to their fight, wherever that is, or else to their own timeline.

    `/fight undo` passes over one that is `aside`, and over any from another channel.
    """
    step = Step(0, 0, action or ctx.id, event, at=ctx.id)
    if found := fighting(ctx, who):
        fight, combatant = found
        here = fight.channel_id == ctx.place.channel_id
        role: Role = "main" if here and not aside else "aside"
        step = replace(step, timeline=fight.id, role=role, subject=combatant.key)
        timeline.append(ctx.db, fight, step, ctx.dice)
    elif character := ctx.db.all(Character).get(who.character_id):
        step = replace(step, timeline=character.id, subject=timeline.ALONE, rules=ctx.rules)
        timeline.append(ctx.db, character, step, ctx.dice)


def change(ctx: Context, who: Who, wanted: Change, aside: bool = False, action: int = 0) -> None:
    """Change someone's Wounds, conditions, Fortune or counters, in a fight or out of one."""
    play_on(ctx, who, Changed(wanted), aside, action)


def fighting(ctx: Context, who: Who) -> tuple[Fight, Who] | None:
    """The fight that someone is in, and their combatant. An NPC counts only here, as one copy."""
    character = ctx.db.all(Character).get(who.character_id)
    if character and not character.home:
        for running in timeline.fights_of(ctx.db, character):
            if found := running.copies_of(character.who):
                return running, found[0]
        return None
    fight = ctx.fight
    copies = fight.copies_of(who) if fight else []
    if fight and len(copies) == 1 and copies[0].character_id == who.character_id:
        return fight, copies[0]
    return None


def save(ctx: Context, record: AnyRecord, undone: AnyRecord | None = None, action: int = 0) -> None:
    """Save a record so that undoing the action puts it back as it was, or else as `undone`."""
    before = undone or ctx.db.record(record.id)
    if before:
        # Numbers that have been hidden since stay hidden.
        before = replace(before, npcs_shown=record.npcs_shown)
        ctx.db.history.add_to_patch(action or ctx.id, record.id, patches.between(before, record))
    ctx.db.save(record)


def rework(
    db: UnitOfWork, record: AnyRecord, dice: Dice | None = None, roll: int | None = None
) -> None:
    """Save a record that has changed, and work out again all that rests on it.

    `roll` is the index of the one that was amended, after which its own rolls are judged again.
    """
    db.save(record)
    amended = None if roll is None else Amended(record.id, roll)
    _replay(db, db.history.steps_playing(record.id), 0, dice, amended)
    if dice and isinstance(record, RecordWithRolls):
        _carry_on(db, record, dice)


def undo(ctx: Context, action: int) -> None:
    """Take back all that an action did, and work out again all that has happened since."""
    db, ctx.undoing = ctx.db, True
    steps = db.history.steps_of(action)
    for record in _restore_records(db, action):
        steps += db.history.steps_playing(record.id)
    _replay(db, steps, action, ctx.dice, None)
    if isinstance(made := db.record(action), RecordWithRolls):
        _carry_on(db, made, ctx.dice)


def refund_needless_fate(ctx: Context) -> None:
    """Undo each escape from a death that this action has amended or undone away."""
    if not ctx.db.history.rewound:
        return
    for step in ctx.db.history.saved():
        is_escape = isinstance(step.event, Changed) and step.event.change.cheats_death
        if is_escape and not any(before.dead for before, _ in step.health.values()):
            undo(ctx, step.action)


def last_action(db: UnitOfWork, fight: Fight) -> list[Step]:
    """The main steps of the latest action that still does anything in a fight."""
    for number in range(fight.steps, 0, -1):
        (step,) = db.history.steps(fight.id, number, number)
        if step.role == "main" and _counts(db, step):
            every = db.history.steps_of(step.action)
            return [own for own in every if own.timeline == fight.id and own.role == "main"]
    return []


def fought_since(db: UnitOfWork, action: int) -> list[Character]:
    """Those whose health an action changed, and whom a later fight has changed since."""
    found = []
    for first in db.history.steps_of(action):
        steps = db.history.steps(
            first.timeline, first.number, timeline.owner_of(db, first.timeline).steps
        )
        for character in db.all(Character).among(id for id in first.health if id > 0).values():
            changes = [step.health[character.id] for step in steps if character.id in step.health]
            befores = [*(before for before, _ in changes[1:]), Health.of(character.sheet)]
            if befores != [after for _, after in changes]:
                found.append(character)
    return found


def _counts(db: UnitOfWork, step: Step) -> bool:
    if not isinstance(step.event, RecordEvent):
        return True
    record = db.record(step.event.record_id)
    return record is not None and record.counts(step.event)


def _fight(db: UnitOfWork, id: int) -> Fight:
    fight = db.record(id)
    assert isinstance(fight, Fight) and not fight.ended
    return fight


def _restore_records(db: UnitOfWork, action: int) -> list[AnyRecord]:
    """Put back the records that an action changed, and strike out the one that it made."""
    restored = []
    for record_id, patch in db.history.patches_by(action).items():
        db.history.set_patch(action, record_id, None)
        if record := db.record(record_id):
            db.save(patches.restored(record, patch))
            restored.append(record)
    if made := db.record(action):
        db.save(made.struck_out())
    return restored


def _replay(
    db: UnitOfWork, touched: Iterable[Step], action: int, dice: Dice | None, amended: Amended | None
) -> None:
    """Play each timeline again from the first of these steps, without those of the `action`."""
    starts: dict[int, int] = {}
    for step in touched:
        starts[step.timeline] = min(step.number, starts.get(step.timeline, step.number))
    for id, first in starts.items():
        steps = db.history.steps(id, first, timeline.owner_of(db, id).steps)
        passes = _needless_passes(db, steps, action)
        for forced in reversed(passes):
            _restore_records(db, forced)
        timeline.replay(db, timeline.owner_of(db, id), steps, {action, *passes}, dice, amended)


def _needless_passes(db: UnitOfWork, steps: list[Step], undone: int) -> list[int]:
    """The forced passes of the turn that nobody has acted on. Any with cause is forced again.

    One that ended a round goes only with the action before it, once its card is out.
    """
    latest: list[int] = []
    cause_is_undone = False
    for step in reversed(steps):
        if step.role != "forced" and step.action == undone:
            cause_is_undone = True
            break
        if step.role == "main" and _counts(db, step):
            break
        if step.role == "forced" and step.action == steps[0].action:
            # It is the round's end that is being amended.
            break
        if step.role == "forced" and step.action not in latest:
            latest.append(step.action)
    if cause_is_undone:
        return latest[::-1]
    return [action for action in latest[:1] if _left_no_trace(db.record(action))]


def _left_no_trace(made: AnyRecord | None) -> bool:
    return not (isinstance(made, RoundEnd) and (made.shown or made.previous))


def _carry_on(db: UnitOfWork, record: RecordWithRolls, dice: Dice) -> None:
    """Each later roll of an extended test, or of a pool, begins where the one before it ends."""
    for later in _later_rolls(db, record):
        carried = later.carried_on(record, dice)
        if carried == later:
            return
        # What a fight that is over made of a pool stays as it was.
        fight = db.record(later.fight_id) if later.fight_id else None
        if isinstance(fight, Fight) and fight.ended:
            return
        db.save(carried)
        if fight:
            _replay(db, db.history.steps_playing(later.id), 0, dice, None)
        record = carried


def _later_rolls(db: UnitOfWork, record: RecordWithRolls) -> Iterator[RecordWithRolls]:
    if record.link:
        chain = db.chain(record.link.test_id, record.link.position + 1)
        yield from (later for later in chain if isinstance(later, RecordWithRolls))
    following: AnyRecord | None = record
    while isinstance(following, SpellRecord) and following.followed_by:
        following = db.record(following.followed_by)
        if isinstance(following, SpellRecord):
            yield following


def call_off(db: UnitOfWork, record_id: int) -> bool:
    """Call off a record whose card could not be posted, and say whether it was waiting."""
    record = db.record(record_id)
    if record is None or record.called_off() == record:
        return False
    rework(db, record.called_off())
    return True
