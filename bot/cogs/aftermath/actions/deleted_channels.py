"""Calling off what waits, when nobody can answer it any more."""

from bot.cogs.fights.actions import ending
from bot.records.fights import Fight
from bot.records.server import Channel
from bot.store.unit_of_work import UnitOfWork

_PAGE = 500


def close_channel(db: UnitOfWork, channel_id: int) -> bool:
    """End some of what was under way in a deleted channel, and say whether more may be left."""
    channel = db.get(Channel, channel_id)
    fight = db.record(channel.fight_id) if channel.fight_id else None
    if isinstance(fight, Fight):
        ending.close(db, fight)
    page = db.waiting(channel_id, _PAGE)
    for record in page:
        db.save(record.closed())
    db.drop(channel)
    return len(page) == _PAGE
