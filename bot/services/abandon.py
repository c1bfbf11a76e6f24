"""Calling off what waits, when nobody can answer it any more."""

from bot.records.server import Channel
from bot.services.combat import timeline
from bot.store.unit_of_work import UnitOfWork

_PAGE = 500


def call_off(db: UnitOfWork, record_id: int) -> bool:
    """Call off a record whose card is lost, and say whether it was waiting."""
    record = db.record(record_id)
    if record is None or record.called_off() == record:
        return False
    timeline.revise(db, record.called_off())
    return True


def close_channel(db: UnitOfWork, channel_id: int) -> None:
    """End all that was under way in a channel that has been deleted."""
    for record in db.waiting(channel_id, _PAGE):
        db.drop_steps(record.id, 1, record.steps_kept)
        db.save(record.closed())
    db.drop(Channel(channel_id))
