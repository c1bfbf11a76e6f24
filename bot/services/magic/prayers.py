"""Praying, and the Sin that Wrath takes away."""

from msgspec.structs import replace

from bot.records.magic import Prayer
from bot.records.server import Character
from bot.services import prepare
from bot.services.combat import attacks
from bot.services.context import Context
from bot.services.magic import acting
from bot.services.magic.acting import Caster
from rules.magic import notation
from rules.magic.prayer import SIN
from rules.magic.requests import magic_request
from rules.names import fold
from rules.notation.field import Field
from rules.refusal import Refusal, quoted
from rules.request import RollRequest
from rules.sheet import MAX_COUNT, Sheet
from rules.skills import is_skill


def pray(
    ctx: Context,
    skill: str | None,
    prayer: str | None,
    sin: int | None,
    character: str | None,
    secret: bool,
) -> Prayer:
    if sin is not None and not 0 <= sin <= MAX_COUNT:
        raise Refusal(
            "{word} runs from {low} to {high}, and {typed} is outside that.",
            word="`sin`",
            low=0,
            high=MAX_COUNT,
            typed=quoted(str(sin)),
        )
    if skill and not prayer and is_saved(attacks.attacking(ctx, character).sheet, skill):
        skill, prayer = None, skill
    by, field = acting.read(ctx, skill or "", notation.PRAYER, character)
    acting.note_typed(ctx, by, prayer or "", sin is not None)
    return _pray(ctx, by, field, notation.read_prayer(prayer or "", by.roller.sheet), sin, secret)


def is_saved(sheet: Sheet, text: str) -> bool:
    """Whether a skill field is just the name of one of their prayers."""
    return fold(text) in map(fold, sheet.prayers) and not is_skill(text, sheet)


def again(ctx: Context, old: Prayer) -> Prayer:
    """Sin that was typed goes on from where that prayer left it."""
    by, sin = acting.caster(ctx, old.caster), old.judged.sin if old.typed else None
    return _pray(ctx, by, acting.as_before(by, old), old.name, sin, old.secret)


def request(ctx: Context, by: Caster, field: Field) -> RollRequest:
    prepare.vet(ctx, by.rules, field, by.roller, notation.PRAYER)
    return acting.in_the_fight(by, magic_request(by.rules, by.roller.sheet, "pray", field))


def settle(ctx: Context, record: Prayer) -> Prayer:
    """Lower the sheet's Sin by what the prayer now takes, or give back what it no longer does."""
    due = 0 if record.withdrawn or record.typed else record.sin - record.judged.sin
    character = ctx.db.all(Character).get(record.caster.character_id)
    if due == record.atoned or character is None or SIN not in character.sheet.counters:
        return record
    counters = character.sheet.counters
    sin = min(max(counters[SIN] + record.atoned - due, 0), MAX_COUNT)
    sheet = replace(character.sheet, counters=counters | {SIN: sin})
    ctx.db.put(replace(character, sheet=sheet))
    ctx.db.save(record := replace(record, atoned=min(due, counters[SIN] + record.atoned)))
    return record


def _pray(
    ctx: Context, by: Caster, field: Field, name: str, sin: int | None, secret: bool
) -> Prayer:
    saved = by.roller.sheet.counters.get(SIN)
    record = Prayer(
        **acting.rolled(ctx, by, request(ctx, by, field), field, secret),
        name=name,
        sin=(saved or 0) if sin is None else sin,
        typed=sin not in (None, saved),
    )
    return settle(ctx, acting.kept(ctx, record))
