"""Opposed tests: at once against typed sides, or as a challenge that waits."""

from msgspec.structs import replace

from bot.core import lookup, prepare, taps
from bot.core.context import Context, Stale
from bot.core.lookup import Roller
from bot.records.base import Record
from bot.records.opposed import Opposed
from bot.records.people import Who
from bot.records.rolling import Entrant
from rules.characters.skills import find
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.notation.field import OPPOSED, Field, openly, write_field
from rules.notation.parts import Part
from rules.rolls import fortune
from rules.rolls.request import facing
from rules.rolls.side import Side


def start(
    ctx: Context,
    skill: str,
    vs: str | None,
    player: Who | None,
    character: str | None,
    secret: bool,
) -> Opposed:
    if player and ctx.is_mine(player):
        raise Refusal("You cannot challenge yourself. To roll both sides, type the other in `vs`.")
    rules = ctx.rules
    (first,) = prepare.ask(ctx, rules, skill, OPPOSED, character, opposed=True)
    others = prepare.ask_sides(ctx, rules, vs, first.ask, opposed=True) if vs else []
    challenge = player is not None or not others
    return _begin(ctx, [first, *others], challenge, player, secret)


def again(ctx: Context, record_id: int) -> Opposed:
    """The same contest anew. Someone who answered the old one is challenged, not rolled for."""
    old = ctx.load(Opposed, record_id)
    ctx.require_starter(old, Text("Only the person who started this, or a GM, can start it again."))
    if not old.open_to(ctx.viewer) or not ctx.controls(old.rolls[0].who):
        raise Refusal("Only the person who started this, or a named GM, can start it again.")
    taps.once(ctx, f"again {record_id}")
    sides = [old.rolls[side[-1]] for side in old.sides()]
    if old.challenge:
        sides.pop()
    entrants = [prepare.again(ctx, ctx.rules, roll) for roll in sides]
    challenged = old.challenged if old.challenged and old.challenged.user_id else None
    return _begin(ctx, entrants, old.challenge, challenged, old.secret)


def suggested_answer(ctx: Context, record_id: int) -> str:
    """What to fill the form with: the challenger's skill, if the opponent has it too."""
    record = ctx.load(Opposed, record_id)
    _, roller = _opponent(ctx, record)
    return write_field(Field(_same_skill(record, roller)), ctx.languages)


def answer(ctx: Context, record_id: int, skill: str) -> Opposed:
    record = ctx.load(Opposed, record_id)
    person, roller = _opponent(ctx, record)
    usual = Field(_same_skill(record, roller))
    (last,) = prepare.ask(
        ctx, record.rules, skill, openly(OPPOSED), otherwise=roller, opposed=True, usual=usual
    )
    waited = [prepare.as_now(ctx, record.rules, entrant) for entrant in record.entrants]
    return _roll(ctx, replace(record, challenged=person), [*waited, last])


def cancel(ctx: Context, record_id: int) -> Opposed:
    record = ctx.load(Opposed, record_id)
    if not (record.challenged and ctx.is_mine(record.challenged)):
        ctx.require_starter(
            record, Text("Only the person who started this, or a GM, can cancel it.")
        )
    _require_waiting(record)
    return _save(ctx, replace(record, ended="cancelled"))


def reroll(ctx: Context, record_id: int, rolls: int) -> Opposed:
    record = _drawn(ctx, record_id, rolls)
    taps.in_series(ctx, f"draw {record_id}", rolls)
    sides = record.sides()
    rerolls = []
    for side in record.contest().leaders:
        tied = record.rolls[sides[side][-1]]
        entrant = Entrant(tied.who, fortune.withheld(tied.now.ask))
        rerolls.append(prepare.roll(ctx, record.rules, entrant, tied.side))
    return _save(ctx, replace(record, rolls=(*record.rolls, *rerolls)))


def stalemate(ctx: Context, record_id: int, rolls: int) -> Opposed:
    return _save(ctx, replace(_drawn(ctx, record_id, rolls), ended="stalemate"))


def _same_skill(record: Opposed, opponent: Roller) -> tuple[Part, ...]:
    label = record.entrants[0].ask.targets[0].label
    target = None if record.secret else find(opponent.sheet, label)
    return (Part(target.label),) if target else ()


def _begin(
    ctx: Context, entrants: list[Entrant], challenge: bool, player: Who | None, secret: bool
) -> Opposed:
    record = Opposed(**ctx.stamp(secret), rules=ctx.rules, challenge=challenge, challenged=player)
    if challenge:
        return _save(ctx, replace(record, entrants=tuple(entrants)))
    return _roll(ctx, record, entrants)


def _roll(ctx: Context, record: Opposed, entrants: list[Entrant]) -> Opposed:
    """The starter entered every side but the last, which is the actor's doing."""
    sides = [
        Side(lookup.roller(ctx, entrant.who).sheet, id=entrant.who.character_id)
        for entrant in entrants
    ]
    ready = []
    for side, entrant in enumerate(entrants):
        opponents = sides[:side] + sides[side + 1 :]
        ready.append(
            replace(entrant, ask=facing(record.rules, entrant.ask, sides[side], opponents))
        )
    rolls = []
    for side, entrant in enumerate(ready):
        maker = ctx.person if side == len(ready) - 1 else record.who
        rolls.append(prepare.roll(ctx, record.rules, entrant, side, maker))
    return _save(ctx, replace(record, entrants=(), rolls=tuple(rolls)))


def _save(ctx: Context, record: Opposed) -> Opposed:
    ctx.keep(record)
    return record


def _require_waiting(record: Opposed) -> None:
    if record.ended == "cancelled":
        raise Stale("This challenge has already been cancelled. Start another with `/opposed`.")
    if not record.waiting:
        raise Stale("This challenge has already been answered. Start another with `/opposed`.")


def _opponent(ctx: Context, record: Opposed) -> tuple[Who, Roller]:
    """The person for whom the actor would answer, and who they play."""
    _require_waiting(record)
    person = record.challenged or ctx.person
    if not ctx.controls(person):
        raise Refusal(
            "This challenge is for {name}. Only they or a GM can answer.", name=quoted(person.name)
        )
    if person.user_id == record.who.user_id and not record.challenged:
        raise Refusal("You cannot oppose yourself. To roll both sides, use `/opposed` with `vs`.")
    roller = lookup.playing(ctx.db, ctx.place.scopes.values(), person)
    lookup.require_control(ctx, roller.who)
    return person, roller


def may_settle(ctx: Context, record: Record) -> bool:
    """Whether the actor may settle a draw: a GM or, where none is named, whoever began it."""
    return ctx.is_gm or (ctx.is_mine(record.who) and not ctx.has_named_gm)


def require_settler(ctx: Context, record: Record) -> None:
    if ctx.has_named_gm:
        ctx.require_gm(Text("Only a GM can settle a draw."))
    if not may_settle(ctx, record):
        raise Refusal("Only the person who started this, or a GM, can settle a draw.")


def _drawn(ctx: Context, record_id: int, rolls: int) -> Opposed:
    record = ctx.load(Opposed, record_id)
    require_settler(ctx, record)
    if not record.drawn or len(record.rolls) != rolls:
        raise Stale("That draw has already been settled.")
    return record
