"""A server's own random tables, and rolls on them."""

from typing import Any

from bot.records.rolls import DiceRoll
from rules.notation.tables.effects import RowEffect
from rules.value import Value


class Entry(Value, frozen=True):
    """What is known of a saved table without loading its rows.

    It is in use throughout one scope, where `key` finds it. One that was replaced is kept only
    for Undo. It is the server's, and does not say who imported it.
    """

    id: int
    scope_id: int
    key: str
    name: str
    die: str
    length: int
    size: int
    gms_only: bool = False
    replaced_by: int = 0


class TableRoll(DiceRoll, frozen=True, kw_only=True, tag="table"):
    """It keeps the `text` that it gave, which is empty in a gap, whatever becomes of the table.

    `read_at` is the total, or the table's end if the total was past it. `effects` are what its
    row states, and `applied` names each that has been given to someone.
    """

    key: str
    name: str
    text: str
    read_at: int
    modifier: int = 0
    effects: tuple[RowEffect, ...] = ()
    applied: dict[str, bool] = {}

    @property
    def total(self) -> int:
        return self.roll.throws[0].total + self.modifier

    def exported(self, user_id: int) -> dict[str, Any]:
        return {"dice": self.roll, "table": self.name, "modifier": self.modifier, "row": self.text}
