"""Pools of channelled levels. Each is a chain of records, and its channel lists the last one."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.magic.actions import acting
from bot.core import history, lookup
from bot.core.context import Context, Stale
from bot.records import PoolRecord, SpellRecord
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.server import Character
from bot.records.spells import Channelling, Interruption
from rules.combat.dues import Due
from rules.language.refusal import Refusal
from rules.magic import channelling
from rules.magic.channelling import Composure
from rules.magic.spells import Incantation
from rules.variants.ruleset import Ruleset

MAX_POOLS = 50


def every(ctx: Context) -> list[PoolRecord]:
    """The last record of each pool in this channel, newest first."""
    ids = ctx.channel.channelling
    ctx.db.read_ahead(ids)
    found = map(ctx.db.record, reversed(ids))
    return [pool for pool in found if isinstance(pool, PoolRecord) and pool.is_open]


def of(ctx: Context, who: Who) -> list[PoolRecord]:
    """A caster's pools, less those that are kept secret from the actor."""

    def is_theirs(record: PoolRecord) -> bool:
        caster = record.caster
        fight = ctx.fight
        if not caster.character_id:
            return caster.same_as(who)
        if caster.character_id != who.character_id:
            return False
        # Within one fight, each copy of an NPC has pools of its own.
        in_this_fight = fight is not None and record.id > fight.id
        if in_this_fight and caster.npc and caster.key and who.key:
            return caster.key == who.key
        return True

    return [pool for pool in every(ctx) if is_theirs(pool) and pool.open_to(ctx.viewer)]


def in_turn(ctx: Context, fight: Fight) -> PoolRecord | None:
    """The newest public pool that whoever has the turn can go on with."""
    if not (fight.acting and ctx.channel.channelling and fight.id == ctx.channel.fight_id):
        return None
    held = (pool for pool in of(ctx, fight.acting) if not (pool.secret or pool.awaits_test))
    return next((pool for pool in held if pool.pool_after or pool.id > fight.id), None)


def serving(rules: Ruleset, pools: list[PoolRecord], what: Incantation) -> PoolRecord | None:
    fitting = [pool for pool in pools if channelling.serves(rules, pool.what, what)]
    return max(fitting, key=lambda pool: pool.what.spell.name == what.spell.name, default=None)


def last(ctx: Context, record_id: int) -> PoolRecord:
    """The record whose button was pressed, if its pool is still as the card shows it."""
    record = ctx.find(record_id)
    if not isinstance(record, PoolRecord):
        raise Refusal("That button does not belong to this card.")
    lookup.require_control(ctx, record.caster)
    if not record.is_open:
        raise Stale("That pool has changed since, so this press did nothing. Use its newest card.")
    return record


def latest_roll(ctx: Context, record: PoolRecord) -> Channelling | None:
    """The channelling roll that an interruption came after."""
    found = record if isinstance(record, Channelling) else ctx.db.record(record.follows)
    while isinstance(found, Interruption):
        found = ctx.db.record(found.follows)
    return found if isinstance(found, Channelling) else None


def composure(ctx: Context, who: Who) -> Composure:
    copy = who if acting.is_fighting(ctx, who) else acting.caster(ctx, who).who
    return Composure.of(lookup.roller(ctx, copy).sheet)


def unanswered(ctx: Context, record: PoolRecord) -> Interruption | None:
    """The test that must be rolled before the pool is used, if there is one."""
    if isinstance(record, Interruption) and record.kept is None:
        return record
    now = composure(ctx, record.caster)
    return interrupt(ctx, record, ctx.id) if _is_shaken(record, now) else None


def interrupt(
    ctx: Context, record: PoolRecord, id: int, test: Due = channelling.INTERRUPTED
) -> Interruption:
    stamp = ctx.stamp_beside(record, id)
    stamp["who"] = record.who
    new = Interruption(
        **stamp,
        rules=record.rules,
        caster=record.caster,
        what=record.what,
        aims=record.aims,
        pool=record.pool_after,
        follows=record.id,
        composure=composure(ctx, record.caster),
        test=test,
        calm=record.composure if test == channelling.INTERRUPTED else None,
        own=ctx.is_mine(record.caster),
    )
    ctx.keep(new)
    link(ctx, new)
    return new


def link(ctx: Context, new: SpellRecord) -> None:
    """Make a new record the last of its chain."""
    before = _neighbour(ctx, new.follows)
    if before is not None:
        _save(ctx, replace(before, followed_by=new.id))
    if new.is_open:
        _make_room(ctx)
    character = ctx.db.all(Character).get(new.caster.character_id)
    if new.is_open and character and new.channel_id not in character.channels_in:
        ctx.db.put(replace(character, channels_in=character.channels_in | {new.channel_id}))
    _list(ctx, new)


def _make_room(ctx: Context) -> None:
    """If the channel has all the pools that it may, close the oldest empty one."""
    pools = every(ctx)
    if len(pools) < MAX_POOLS:
        return
    empty = [pool for pool in pools if not pool.pool_after]
    if not empty:
        raise Refusal(
            "{n} pools are being channelled here, which is the limit. Find one in `/log`, and "
            "press Let go.",
            n=MAX_POOLS,
        )
    _save(ctx, empty[-1].closed())


def release(ctx: Context, record_id: int) -> PoolRecord:
    record = last(ctx, record_id)
    if record.awaits_test:
        raise Stale("The channelling was interrupted. Roll that test first.")
    record = record.closed()
    _save(ctx, record)
    return record


def pause(ctx: Context, record_id: int) -> Interruption:
    record = last(ctx, record_id)
    return unanswered(ctx, record) or interrupt(ctx, record, ctx.id, channelling.PAUSED)


def settle(ctx: Context, record: SpellRecord) -> None:
    """List a pool as it now stands. Where its last records are undone, the one before reopens."""
    _list(ctx, record)
    while record.withdrawn and not record.followed_by:
        earlier = _neighbour(ctx, record.follows)
        if earlier is None or earlier.followed_by != record.id:
            return
        calm = composure(ctx, earlier.caster)
        spared = record.composure if isinstance(record, Interruption) else None
        record = replace(earlier, followed_by=0, composure=calm, spared=spared)
        _save(ctx, record)


def notice_hurts(ctx: Context) -> list[Interruption]:
    """Interrupt whoever this action hurt."""
    found: list[Interruption] = []
    for record in every(ctx):
        now = composure(ctx, record.caster)
        if now == record.composure:
            continue
        if isinstance(record, Interruption) and record.calm and ctx.id in record.applied_in():
            # What the test's own miscast did is not what caused the test.
            record = replace(record, calm=record.calm.moved(record.composure, now))
            history.save(ctx, record)
        # Undoing a cure hurts nobody, but undoing Spend Fate brings a hurt back.
        is_hurt = not ctx.undoing or (record.spared and not record.spared.worse_than(now))
        if is_hurt and _is_shaken(record, now) and not record.awaits_test:
            found.append(interrupt(ctx, record, ctx.another_id()))
        else:
            ctx.db.save(replace(record, composure=now))
    return found


def undo_needless_tests(ctx: Context) -> None:
    """Undo each interruption whose cause this action took back, with its Fortune and miscast."""
    was_undoing = ctx.undoing
    for record in every(ctx):
        if isinstance(record, Interruption) and _has_lost_its_cause(ctx, record):
            rolled_in = map(record.action_of, range(len(record.rolls)))
            for action in dict.fromkeys([*record.applied_in(), *rolled_in, record.id]):
                history.undo(ctx, action)
            # Not `ctx.load`, since whoever undoes the hurt need not be able to read a secret pool.
            undone = ctx.db.record(record.id)
            assert isinstance(undone, Interruption)
            settle(ctx, undone)
    # An amendment that spares one caster may yet have hurt another.
    ctx.undoing = was_undoing


def was_tested_since(ctx: Context, people: Sequence[Who], at: float) -> bool:
    """Whether one of these has rolled to keep a pool, for a hurt that came no earlier than that."""
    tests = (pool for pool in every(ctx) if isinstance(pool, Interruption) and pool.rolls)
    return any(
        test.calm and test.at >= at and test.caster.same_as(who) for test in tests for who in people
    )


def _has_lost_its_cause(ctx: Context, record: Interruption) -> bool:
    earlier = _neighbour(ctx, record.follows)
    follows_undone = earlier is not None and earlier.withdrawn
    if record.calm is None:
        return follows_undone
    if follows_undone and not record.pool:
        return True
    now = composure(ctx, record.caster)
    # In a fight a new step, such as healing, takes nothing back.
    taken_back = ctx.db.history.rewound or (record.awaits_test and not ctx.fight)
    return bool(taken_back) and now != record.composure and not now.worse_than(record.calm)


def _is_shaken(record: PoolRecord, now: Composure) -> bool:
    return record.pool_after > 0 and now.worse_than(record.composure)


def _neighbour(ctx: Context, id: int) -> SpellRecord | None:
    record = ctx.db.record(id) if id else None
    return record if isinstance(record, SpellRecord) else None


def _save(ctx: Context, record: SpellRecord) -> None:
    ctx.db.save(record)
    _list(ctx, record)


def _list(ctx: Context, record: SpellRecord) -> None:
    """Have the channel list a record just while it is open."""
    listed = record.id in ctx.channel.channelling
    if record.is_open == listed:
        return
    ids = [pool.id for pool in reversed(every(ctx)) if pool.id != record.id]
    if record.is_open:
        ids.append(record.id)
    ctx.db.put(replace(ctx.channel, channelling=tuple(ids)))
