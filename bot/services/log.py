"""What happened lately in a channel, and what still waits there."""

from typing import NamedTuple

from bot.records import AnyRecord
from bot.services.context import Context

RECENT = 15
WAITING = 10
_SEARCHED = 100


class Log(NamedTuple):
    """`messages` holds the newest public message of each record that has one."""

    waiting: list[AnyRecord]
    recent: list[AnyRecord]
    messages: dict[int, int]
    more_waiting: bool


def read(ctx: Context, user_id: int | None) -> Log:
    def fits(record: AnyRecord) -> bool:
        return user_id is None or any(who.user_id == user_id for who in record.known_to(ctx.viewer))

    channel_id, db = ctx.place.channel_id, ctx.db
    waiting = db.waiting(channel_id, _SEARCHED if user_id else WAITING + 1)
    secrets_of = None if ctx.viewer.gm_of else ctx.actor.id
    waiting, recent = (
        [record for record in found if fits(record)]
        for found in (waiting, db.recent(channel_id, RECENT, user_id, secrets_of))
    )
    posts = db.posts(*(record.id for record in (*waiting[:WAITING], *recent)))
    messages = {
        post.record_id: post.message_id for post in sorted(posts, key=lambda p: p.message_id)
    }
    return Log(waiting[:WAITING], recent, messages, len(waiting) > WAITING)
