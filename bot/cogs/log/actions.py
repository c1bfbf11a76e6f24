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

    channel_id = ctx.place.channel_id
    db = ctx.db
    secrets_of = None if ctx.viewer.gm_of else ctx.actor.id
    newest = db.recent(channel_id, 2 * RECENT, user_id, secrets_of)
    recent = list(filter(_has_card, newest))[:RECENT]
    all_yours = list(filter(fits, _for_actor(ctx)))
    yours = all_yours[:WAITING]
    your_ids = {record.id for record in yours}

    def not_yet_listed(records: list[AnyRecord]) -> list[AnyRecord]:
        return [record for record in records if fits(record) and record.id not in your_ids]

    searched = _SEARCHED if user_id else WAITING + 1
    all_waiting = not_yet_listed(db.waiting(channel_id, len(your_ids) + searched, secrets_of))
    waiting = all_waiting[:WAITING]
    recent = not_yet_listed(recent)
    posts = db.posts(*your_ids, *(record.id for record in (*waiting, *recent)))
    oldest_first = sorted(posts, key=lambda post: post.message_id)
    return Log(
        yours=yours,
        more_yours=len(all_yours) - len(your_ids),
        waiting=waiting,
        more_waiting=len(all_waiting) > WAITING,
        recent=recent,
        messages={post.record_id: post.message_id for post in oldest_first},
    )


def to_post_again(ctx: Context, record_id: int) -> AnyRecord:
    record = ctx.find(record_id)
    if not record.unsettled:
        raise Stale("Nothing waits on that card any more.")
    taps.once(ctx, f"post {record_id}")
    if not (record.hidden or record.posted_again):
        record = replace(record, posted_again=True)
        ctx.db.save(record)
    return record


def _has_card(record: AnyRecord) -> bool:
    """The end of a round in which nothing happened has no card."""
    return bool(record.shown) if isinstance(record, RoundEnd) else True


def _for_actor(ctx: Context) -> list[AnyRecord]:
    """What waits for the actor: first in the fight here, then whatever has waited longest."""
    channel_id = ctx.place.channel_id
    fight_id = ctx.channel.fight_id
    found = ctx.db.waiting_with(channel_id, ctx.actor.id)
    if ctx.is_gm:
        # A record that waits for any GM names nobody, so the search by name misses it.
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
