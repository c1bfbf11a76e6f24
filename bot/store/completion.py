"""The part of an upgrade that needs the rules, which a migration's own script cannot use."""

from collections.abc import Container

from msgspec.structs import replace
from sqlalchemy import Connection, or_, select, update

from bot.records.attacks import Attack
from bot.store import rows
from bot.store.tables import records
from rules.combat import dues

_PAGE = 500
# No other kind has a blow or can wait for anyone.
_KINDS = ("attack", "casting", "channelling", "fight", "interruption", "opposed", "prayer")


def complete(connection: Connection, without_injuries: Container[int]) -> None:
    """Store the outcome of each blow that lacks it, and index what waits as today's code would.

    The attacks `without_injuries` were made when a blow cost only Wounds and Advantage.
    """
    of_kind = or_(*(records.c.body.contains(f'"kind":"{kind}"') for kind in _KINDS))
    query = select(records.c.id, records.c.server_id, records.c.body).where(of_kind)
    query = query.order_by(records.c.id).limit(_PAGE)
    last = -1
    while page := connection.execute(query.where(records.c.id > last)).all():
        for id, server_id, body in page:
            record = rows.read_record(body)
            if isinstance(record, Attack):
                record = _with_outcomes(record, id in without_injuries)
            row = rows.record_row(server_id, record)
            row["body"] = row["body"].decode()
            connection.execute(update(records).where(records.c.id == id), row)
        last = page[-1].id


def _with_outcomes(attack: Attack, without_injuries: bool) -> Attack:
    """The attack with each blow's outcome filled in, as its card showed it when it was made."""
    for place, old in enumerate(attack.strikes):
        if old.blow or not old.rolls:
            continue
        strike = attack.worked_out(place).strikes[place]
        if without_injuries:
            blow = replace(attack.blow(strike), criticals={}, turned=(), misfire=None)
            strike = replace(strike, blow=blow, dues={})
        else:
            # A Critical parry wounded at any range.
            close_strike = replace(attack, squares=0).worked_out(place).strikes[place]
            close = attack.blow(close_strike)
            blow = replace(attack.blow(strike), criticals=close.criticals, turned=close.turned)
            strike = replace(strike, blow=blow)
            left_due = dues.after_blow(attack.rules, attack.exchange(strike), strike.excess)
            strike = replace(strike, dues=left_due)
        attack = attack.with_strike(place, strike)
    return attack
