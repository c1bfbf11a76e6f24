"""Calling off what waits, when nobody can answer it any more."""

from bot.cogs.fights.actions import ending
from bot.core import history
from bot.records.fights import Fight
from bot.records.server import Channel
from bot.store.unit_of_work import UnitOfWork

_PAGE = 500


def call_off(db: UnitOfWork, record_id: int) -> bool:
    """Call off a record whose card could not be posted, and say whether it was waiting."""
    record = db.record(record_id)
    if record is None or record.called_off() == record:
        return False
    history.rework(db, record.called_off())
    return True


def close_channel(db: UnitOfWork, channel_id: int) -> bool:
    """End some of what was under way in a deleted channel, and say whether more may be left."""
    channel = db.get(Channel, channel_id)
    if isinstance(fight := db.record(channel.fight_id) if channel.fight_id else None, Fight):
        ending.close(db, fight)
    page = db.waiting(channel_id, _PAGE)
    for record in page:
        db.save(record.closed())
    db.drop(channel)
    return len(page) == _PAGE
