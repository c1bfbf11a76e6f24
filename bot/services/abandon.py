"""Calling off what waits, when nobody can answer it any more."""

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.attacks import Attack, Reload
from bot.records.contests import Assist, Opposed
from bot.store.unit_of_work import UnitOfWork


def called_off(record: AnyRecord) -> AnyRecord:
    """The record with nothing waiting for an answer. A fight or an extended test goes on."""
    match record:
        case Opposed(waiting=True):
            return replace(record, ended="cancelled")
        case Assist(waiting=True):
            return replace(record, cancelled=True)
        case Reload(waiting=True):
            return replace(record, answer="declined")
        case Attack(waiting=True):
            return record.withdrawing(record.waiting_places())
        case _:
            return record


def call_off(db: UnitOfWork, record_id: int) -> bool:
    """Call off a record whose card is lost, and say whether it was waiting."""
    record = db.record(record_id)
    if record is None or called_off(record) is record:
        return False
    db.save(called_off(record))
    return True
