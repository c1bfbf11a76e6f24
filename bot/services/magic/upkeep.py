"""What follows for magic from any action: an amendment, an undo, a blow or a condition."""

from bot.records import Gathered, Spelled
from bot.records.dues import Owed
from bot.records.magic import Prayer
from bot.records.server import Character
from bot.records.spells import Casting, Interruption
from bot.services.context import Context
from bot.services.magic import pools, prayers


def settle(ctx: Context) -> None:
    """Put right the pools and the Sin of whatever the action amended or undid."""
    for record in map(ctx.db.record, ctx.db.changed()):
        if isinstance(record, Prayer):
            prayers.settle(ctx, record)
        elif isinstance(record, Spelled) and record.channel_id == ctx.place.channel_id:
            pools.settle(ctx, record)


def interruptions(ctx: Context) -> list[Interruption]:
    """Those that the action caused, and that the table may be told of."""
    channel = ctx.channel
    if channel.channelling and (ctx.db.before(channel.fight_id) or ctx.db.has_changed(Character)):
        return [one for one in pools.notice_hurts(ctx) if not one.hidden]
    return []


def newly_due(ctx: Context) -> list[Owed]:
    """What a choice or an amendment has left someone else to roll for an earlier missile."""
    found: list[Owed] = []
    for record in map(ctx.db.record, ctx.db.changed()):
        if isinstance(record, Casting) and isinstance(was := ctx.db.before(record.id), Casting):
            told = {one.key for one in was.owed()}
            fresh = (one for one in record.open_dues() if one.against and one.key not in told)
            found += (one for one in fresh if not (record.hidden or ctx.is_mine(one.who)))
    return found


def pool_in_turn(ctx: Context) -> Gathered | None:
    """The newest public pool that whoever has the turn can go on with."""
    if not (ctx.channel.channelling and (fight := ctx.fight) and fight.acting):
        return None
    held = (one for one in pools.of(ctx, fight.acting) if not (one.secret or one.awaits_test))
    return next((one for one in held if one.pool_after or one.id > fight.id), None)
