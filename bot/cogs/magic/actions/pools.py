"""Pools of channelled levels. Each is a chain of records, and its channel lists the last one."""

from msgspec.structs import replace

from bot.cogs.magic.actions import acting
from bot.core import lookup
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
    return [one for one in found if isinstance(one, PoolRecord) and one.is_open]


def of(ctx: Context, who: Who) -> list[PoolRecord]:
    """A caster's pools, less those that are kept secret from the actor."""

    def is_theirs(record: PoolRecord) -> bool:
        caster, fight = record.caster, ctx.fight
        if not caster.character_id:
            return caster.same_as(who)
        copy = fight and record.id > fight.id and caster.npc and caster.key and who.key
        return caster.character_id == who.character_id and not (copy and caster.key != who.key)

    return [one for one in every(ctx) if is_theirs(one) and one.open_to(ctx.viewer)]


def in_turn(ctx: Context, fight: Fight) -> PoolRecord | None:
    """The newest public pool that whoever has the turn can go on with."""
    if not (fight.acting and ctx.channel.channelling and fight.id == ctx.channel.fight_id):
        return None
    held = (pool for pool in of(ctx, fight.acting) if not (pool.secret or pool.awaits_test))
    return next((pool for pool in held if pool.pool_after or pool.id > fight.id), None)


def serving(rules: Ruleset, pools: list[PoolRecord], what: Incantation) -> PoolRecord | None:
    fitting = [one for one in pools if channelling.serves(rules, one.what, what)]
    return max(fitting, key=lambda one: one.what.spell.name == what.spell.name, default=None)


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
    if isinstance(before := ctx.db.record(new.follows) if new.follows else None, SpellRecord):
        _save(ctx, replace(before, followed_by=new.id))
    if new.is_open and len(pools := every(ctx)) >= MAX_POOLS:
        if not (empty := [one for one in pools if not one.pool_after]):
            raise Refusal(
                "{n} pools are being channelled here, which is the limit. Find one in `/log`, and "
                "press Let go.",
                n=MAX_POOLS,
            )
        _save(ctx, empty[-1].closed())
    character = ctx.db.all(Character).get(new.caster.character_id)
    if new.is_open and character and new.channel_id not in character.channels_in:
        ctx.db.put(replace(character, channels_in=character.channels_in | {new.channel_id}))
    _list(ctx, new)


def release(ctx: Context, record_id: int) -> PoolRecord:
    record = last(ctx, record_id)
    if record.awaits_test:
        raise Stale("The channelling was interrupted. Roll that test first.")
    _save(ctx, record := record.closed())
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
        _save(ctx, record := replace(earlier, followed_by=0, composure=calm))


def notice_hurts(ctx: Context) -> list[Interruption]:
    """Interrupt whoever this action hurt, and stop interrupting whoever it left unhurt again."""
    found: list[Interruption] = []
    for record in every(ctx):
        if (now := composure(ctx, record.caster)) == record.composure:
            continue
        waits = record.awaits_test
        # In a fight a new step, such as healing, takes nothing back.
        taken_back = ctx.db.history.rewound or (waits and not ctx.fight)
        calm = record.calm if isinstance(record, Interruption) else None
        if taken_back and calm is not None and not now.worse_than(calm):
            record = record.struck_out()
            ctx.db.save(record)
            settle(ctx, record)
        elif _is_shaken(record, now) and not (waits or ctx.undoing):
            found.append(interrupt(ctx, record, ctx.another_id()))
        else:
            ctx.db.save(replace(record, composure=now))
    return found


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
    if record.is_open != (record.id in ctx.channel.channelling):
        others = [one.id for one in reversed(every(ctx)) if one.id != record.id]
        ctx.db.put(replace(ctx.channel, channelling=(*others, *[record.id] * record.is_open)))
