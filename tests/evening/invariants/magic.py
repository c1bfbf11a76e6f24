"""Channelled levels are neither made, lost nor spent twice."""

from collections import Counter


def a_pool_passes_from_roll_to_roll(stage, step):
    records = step.after.records
    if not any(hasattr(record, "pool") for record in step.changed):
        return
    standing = [one for one in records.values() if getattr(one, "follows", 0) and not one.withdrawn]
    for record in standing:
        earlier, fight = records.get(record.follows), records.get(record.fight_id)
        # What a fight that is over made of a pool stays as it was.
        if earlier and not (fight and fight.ended) and record.pool != earlier.pool_after:
            yield f"a roll left a pool of {earlier.pool_after}, and the next found {record.pool}"
    for id, uses in Counter(one.follows for one in standing).items():
        if uses > 1 or (id in records and records[id].is_open):
            yield f"a pool of {records[id].pool_after} can be spent twice"


INVARIANTS = [a_pool_passes_from_roll_to_roll]
