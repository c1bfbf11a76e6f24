"""Praying, and the Sin that Wrath takes away."""

from bot.cogs.magic.actions import acting
from bot.cogs.magic.actions.acting import Caster
from bot.core import history, lookup, prepare
from bot.core.context import Context
from bot.records.magic import PrayedWithSin, Prayer
from rules.characters.sheet import MAX_COUNT, Sheet
from rules.characters.skills import is_skill
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.magic import notation
from rules.magic.prayer import SIN
from rules.magic.requests import magic_request
from rules.notation.field import Field
from rules.rolls.request import RollRequest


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
    if skill and not prayer and is_saved(lookup.attacking(ctx, character).sheet, skill):
        skill, prayer = None, skill
    by, field = acting.read(ctx, skill or "", notation.PRAYER, character)
    acting.note_typed(ctx, by, prayer or "", sin is not None)
    return _pray(ctx, by, field, notation.read_prayer(prayer or "", by.roller.sheet), sin, secret)


def is_saved(sheet: Sheet, text: str) -> bool:
    """Whether a skill field is just the name of one of their prayers."""
    return fold(text) in map(fold, sheet.prayers) and not is_skill(text, sheet)


def again(ctx: Context, old: Prayer) -> Prayer:
    """Sin that was typed goes on from where that prayer left it."""
    by = acting.caster(ctx, old.caster)
    sin = old.judged.sin if old.typed else None
    return _pray(ctx, by, acting.as_before(by, old), old.name, sin, old.secret)


def request(ctx: Context, by: Caster, field: Field) -> RollRequest:
    prepare.vet(ctx, by.rules, field, by.roller, notation.PRAYER)
    return acting.in_the_fight(by, magic_request(by.rules, by.roller.sheet, "pray", field))


def _pray(
    ctx: Context, by: Caster, field: Field, name: str, sin: int | None, secret: bool
) -> Prayer:
    saved = by.roller.sheet.counters.get(SIN)
    typed = sin not in (None, saved)
    if sin is None:
        sin = saved or 0
    record = Prayer(
        **acting.rolled(ctx, by, request(ctx, by, field), field, secret),
        name=name,
        sin=sin,
        typed=typed,
    )
    record = acting.kept(ctx, record)
    if saved and not record.typed:
        history.play_on(ctx, by.who, PrayedWithSin(record.id), aside=True)
    return record
