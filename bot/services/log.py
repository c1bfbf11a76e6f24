"""What waits for a person in a channel, what else is open there, and what happened lately."""

from typing import NamedTuple

from bot.records import AnyRecord
from bot.records.attacks import Attack
from bot.records.calls import Call
from bot.records.dues import Owing
from bot.records.fights import Fight
from bot.records.opposed import Opposed
from bot.records.people import Who
from bot.records.reloads import Reload
from bot.records.rounds import RoundEnd
from bot.services.context import Context

RECENT = 15
WAITING = 10
_SEARCHED = 100
# A blow that leaves a roll due is not open, so it is looked for among the reader's last cards.
_LAST_IN_A_FIGHT = 30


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
    yours = list(filter(fits, _for_actor(ctx, recent)))
    led = {record.id for record in yours[:WAITING]}
    waiting = db.waiting(channel_id, len(led) + (_SEARCHED if user_id else WAITING + 1))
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


def _for_actor(ctx: Context, recent: list[AnyRecord]) -> list[AnyRecord]:
    """What waits for the actor: first in the fight here, then whatever has waited longest."""
    channel_id, me, fight_id = ctx.place.channel_id, ctx.actor.id, ctx.channel.fight_id
    found = [*ctx.db.waiting_with(channel_id, me), *recent]
    found += ctx.db.recent(channel_id, _LAST_IN_A_FIGHT, me, me) if fight_id else ()
    theirs = (
        one
        for one in {one.id: one for one in found}.values()
        if any(map(ctx.is_mine, _awaited(one)))
    )
    return sorted(theirs, key=lambda one: (not (one.fight_id or one.id == fight_id), one.id))


def _awaited(record: AnyRecord) -> list[Who]:
    """Those who are asked by name to act on it."""
    people: list[Who | None] = []
    match record:
        case Attack():
            people += record.waiting_defenders()
        case Call():
            people += (record.rows[part].who for part in record.pending)
        case Fight() if record.waiting:
            people.append(record.acting)
        case Opposed() if record.waiting:
            people.append(record.challenged)
        case Reload() if record.waiting:
            people.append(record.opponent)
    if isinstance(record, Owing):
        people += (one.who for one in record.open_dues())
    return list(filter(None, people))
