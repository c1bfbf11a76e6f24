"""Praying, and the Sin that Wrath takes away."""

from msgspec.structs import replace

from bot.cogs.fights.actions import attacks
from bot.cogs.magic.actions import acting, aiming
from bot.cogs.magic.actions.acting import Caster
from bot.core import history, lookup, prepare
from bot.core.context import Context
from bot.records.magic import Aim, PrayedWithSin, Prayer
from bot.records.people import Who
from rules.characters.sheet import MAX_COUNT, Invocation, Sheet
from rules.characters.skills import is_skill
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.magic import notation
from rules.magic.prayer import SIN, hatred_of
from rules.magic.requests import magic_request
from rules.notation.field import Field
from rules.rolls.request import RollRequest


def pray(
    ctx: Context,
    skill: str | None,
    prayer: str | None,
    sin: int | None,
    target: str | None,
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
    what = notation.read_prayer(prayer or "", by.roller.sheet)
    typed_harm = what.harms and what not in by.roller.sheet.prayers
    acting.note_typed(ctx, by, prayer or "", sin is not None or typed_harm)
    targets = aiming.named(ctx, target) if target else []
    _ask_if_fallen(ctx, what, targets)
    return _pray(ctx, by, field, what, targets, sin, secret)


def pray_saved(ctx: Context, by: Caster, name: str, targets: list[Who]) -> Prayer:
    """From the menu of a turn."""
    what = notation.read_prayer(name, by.roller.sheet)
    return _pray(ctx, by, Field(()), what, targets, None, False)


def is_saved(sheet: Sheet, text: str) -> bool:
    """Whether a skill field is just the name of one of their prayers."""
    saved = (fold(prayer.name) for prayer in sheet.prayers)
    return fold(text) in saved and not is_skill(text, sheet)


def again(ctx: Context, old: Prayer) -> Prayer:
    """Sin that was typed goes on from where that prayer left it."""
    by = acting.caster(ctx, old.caster)
    sin = old.judged.sin if old.typed else None
    what = replace(old.harm or Invocation(""), name=old.name)
    targets = [aiming.as_today(ctx, aim.who) for aim in old.aims]
    _ask_if_fallen(ctx, what, targets)
    return _pray(ctx, by, acting.as_before(by, old), what, targets, sin, old.secret)


def _ask_if_fallen(ctx: Context, what: Invocation, targets: list[Who]) -> None:
    if what.harms and ctx.fight:
        attacks.ask_if_down(ctx, ctx.fight, targets, Text("Pray anyway"))


def request(ctx: Context, by: Caster, field: Field) -> RollRequest:
    prepare.vet(ctx, by.rules, field, by.roller, notation.PRAYER)
    return acting.in_the_fight(by, magic_request(by.rules, by.roller.sheet, "pray", field))


def _pray(
    ctx: Context,
    by: Caster,
    field: Field,
    what: Invocation,
    targets: list[Who],
    sin: int | None,
    secret: bool,
) -> Prayer:
    if what.harms:
        by = aiming.in_their_fight(ctx, by, targets, secret or ctx.asked_for_secret)
    saved = by.roller.sheet.counters.get(SIN)
    typed = sin not in (None, saved)
    if sin is None:
        sin = saved or 0
    record = Prayer(
        **acting.rolled(ctx, by, request(ctx, by, field), field, secret),
        name=what.name,
        sin=sin,
        typed=typed,
        aims=aiming.aims(ctx, by, targets) if what.harms else tuple(map(Aim, targets)),
        harm=replace(what, name="") if what.harms else None,
        hatred=hatred_of(by.rules, by.roller.sheet) if what.harms else 0,
    )
    record = acting.kept(ctx, record)
    if saved and not record.typed:
        history.play_on(ctx, by.who, PrayedWithSin(record.id), aside=True)
    return record
