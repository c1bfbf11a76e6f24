"""Opposed tests: at once against typed sides, or as a challenge that waits."""

from msgspec.structs import replace

from bot.records.contests import Entrant, Opposed
from bot.records.people import PUBLIC, Who
from bot.services import asking, cast
from bot.services.cast import Figure
from bot.services.table import Stale, Table
from rules.notation.field import OPPOSED
from rules.refusal import Refusal, quoted
from rules.skills import find


def start(
    table: Table,
    skill: str,
    vs: str | None,
    player: Who | None,
    character: str | None,
    secret: bool,
) -> Opposed:
    if player and table.is_mine(player):
        raise Refusal("You cannot challenge yourself. To roll both sides, type the other in `vs`.")
    rules = table.rules
    (first,) = asking.ask(table, rules, skill, OPPOSED, character, opposed=True)
    others = asking.ask_sides(table, rules, vs, first.ask, opposed=True) if vs else []
    return _begin(table, [first, *others], bool(player) or not others, player, secret)


def again(table: Table, record_id: int) -> Opposed:
    """The same contest anew. Someone who answered the old one is challenged, not rolled for."""
    old = table.load(Opposed, record_id)
    table.require_starter(old, "start it again")
    if not old.open_to(table.sight) or not table.controls(old.rolls[0].who):
        raise Refusal("Only the person who started this, or a named GM, can start it again.")
    table.tap_once(f"again {record_id}")
    sides = [old.rolls[side[-1]] for side in old.sides()]
    if old.challenge:
        sides.pop()
    entrants = [asking.again(table, table.rules, roll) for roll in sides]
    challenged = old.challenged if old.challenged and old.challenged.user_id else None
    return _begin(table, entrants, old.challenge, challenged, not old.open_to(PUBLIC))


def suggested_answer(table: Table, record_id: int) -> str:
    """What to fill the form with: the challenger's skill, if the opponent has it too."""
    record = table.load(Opposed, record_id)
    sheet = _opponent(table, record)[1].sheet
    target = None if record.secret else find(sheet, record.entrants[0].ask.targets[0].label)
    return target.label if target else ""


def answer(table: Table, record_id: int, skill: str) -> Opposed:
    record = table.load(Opposed, record_id)
    person, figure = _opponent(table, record)
    (last,) = asking.ask(table, record.rules, skill, OPPOSED, otherwise=figure, opposed=True)
    return _roll(table, replace(record, challenged=person), [*record.entrants, last])


def cancel(table: Table, record_id: int) -> Opposed:
    record = table.load(Opposed, record_id)
    if not (record.challenged and table.is_mine(record.challenged)):
        table.require_starter(record, "cancel it")
    _require_waiting(record)
    return _save(table, replace(record, ended="cancelled"))


def reroll(table: Table, record_id: int, rolls: int) -> Opposed:
    record = _drawn(table, record_id, rolls)
    sides = record.sides()
    tied = (record.rolls[sides[side][-1]] for side in record.contest().leaders)
    more = (asking.roll(table, record.rules, Entrant(r.who, r.now.ask), r.side) for r in tied)
    return _save(table, replace(record, rolls=(*record.rolls, *more)))


def stalemate(table: Table, record_id: int, rolls: int) -> Opposed:
    return _save(table, replace(_drawn(table, record_id, rolls), ended="stalemate"))


def _begin(
    table: Table, entrants: list[Entrant], challenge: bool, player: Who | None, secret: bool
) -> Opposed:
    record = Opposed(
        **table.stamp(), secret=secret, rules=table.rules, challenge=challenge, challenged=player
    )
    if challenge:
        return _save(table, replace(record, entrants=tuple(entrants)))
    return _roll(table, record, entrants)


def _roll(table: Table, record: Opposed, entrants: list[Entrant]) -> Opposed:
    rolls = (asking.roll(table, record.rules, one, side) for side, one in enumerate(entrants))
    return _save(table, replace(record, entrants=(), rolls=tuple(rolls)))


def _save(table: Table, record: Opposed) -> Opposed:
    table.keep(record)
    return record


def _require_waiting(record: Opposed) -> None:
    if not record.waiting:
        fate = "cancelled" if record.ended == "cancelled" else "answered"
        raise Stale(f"This challenge has already been {fate}. Start another with `/opposed`.")


def _opponent(table: Table, record: Opposed) -> tuple[Who, Figure]:
    """The person for whom the actor would answer, and who they play."""
    _require_waiting(record)
    person = record.challenged or table.person
    if not table.controls(person):
        raise Refusal(f"This challenge is for {quoted(person.name)}. Only they or a GM can answer.")
    if person.user_id == record.who.user_id and not record.challenged:
        raise Refusal("You cannot oppose yourself. To roll both sides, use `/opposed` with `vs`.")
    figure = cast.playing(table.ledger, table.place.scopes.values(), person)
    cast.require_control(table, figure.who)
    return person, figure


def _drawn(table: Table, record_id: int, rolls: int) -> Opposed:
    record = table.load(Opposed, record_id)
    if table.has_named_gm:
        table.require_gm("settle a draw")
    table.require_starter(record, "settle a draw")
    if record.ended or len(record.rolls) != rolls or record.contest().winner is not None:
        raise Stale("That draw has already been settled.")
    return record
