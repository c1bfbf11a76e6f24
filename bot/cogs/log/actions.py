"""What waits for a person in a channel, what else is open there, and what happened lately."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.cogs.opposed import actions as opposed
from bot.core import taps
from bot.core.context import Context, Stale
from bot.records import AnyRecord
from bot.records.rounds import RoundEnd

RECENT = 15
WAITING = 10
_SEARCHED = 100


class Log(NamedTuple):
    """`messages` holds the newest public message of each record that has one."""

    yours: list[AnyRecord]
    more_yours: int
    waiting: list[AnyRecord]
    more_waiting: bool
    recent: list[AnyRecord]
    messages: dict[int, int]


def read(ctx: Context, user_id: int | None) -> Log:
    def fits(record: AnyRecord) -> bool:
        return user_id is None or any(who.user_id == user_id for who in record.known_to(ctx.viewer))

    channel_id, db = ctx.place.channel_id, ctx.db
    secrets_of = None if ctx.viewer.gm_of else ctx.actor.id
    # The end of a round in which nothing happened has no card.
    newest = db.recent(channel_id, 2 * RECENT, user_id, secrets_of)
    recent = [one for one in newest if not isinstance(one, RoundEnd) or one.shown][:RECENT]
    yours = list(filter(fits, _for_actor(ctx)))
    led = {record.id for record in yours[:WAITING]}
    waiting = db.waiting(channel_id, len(led) + (_SEARCHED if user_id else WAITING + 1), secrets_of)
    waiting, recent = (
        [record for record in found if fits(record) and record.id not in led]
        for found in (waiting, recent)
    )
    posts = db.posts(*led, *(record.id for record in (*waiting[:WAITING], *recent)))
    messages = {
        post.record_id: post.message_id for post in sorted(posts, key=lambda p: p.message_id)
    }
    more = len(yours) - len(led)
    return Log(yours[:WAITING], more, waiting[:WAITING], len(waiting) > WAITING, recent, messages)


def to_post_again(ctx: Context, record_id: int) -> AnyRecord:
    record = ctx.find(record_id)
    if not record.unsettled:
        raise Stale("Nothing waits on that card any more.")
    taps.once(ctx, f"post {record_id}")
    if not (record.hidden or record.posted_again):
        record = replace(record, posted_again=True)
        ctx.db.save(record)
    return record


def _for_actor(ctx: Context) -> list[AnyRecord]:
    """What waits for the actor: first in the fight here, then whatever has waited longest."""
    channel_id, fight_id = ctx.place.channel_id, ctx.channel.fight_id
    found = ctx.db.waiting_with(channel_id, ctx.actor.id)
    if ctx.is_gm:
        # What waits for any GM names none.
        found += ctx.db.waiting(channel_id, _SEARCHED)
    theirs = {record.id: record for record in found if _waits_for_actor(ctx, record)}

    def urgency(record: AnyRecord) -> tuple[bool, int]:
        in_this_fight = fight_id != 0 and fight_id in (record.id, record.fight_id)
        return not in_this_fight, record.id

    return sorted(theirs.values(), key=urgency)


def _waits_for_actor(ctx: Context, record: AnyRecord) -> bool:
    if record.hidden and not record.open_to(ctx.viewer):
        return False
    return any(
        ctx.is_mine(wait.who) if wait.who else opposed.may_settle(ctx, record)
        for wait in record.waits()
    )
