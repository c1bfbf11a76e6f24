"""Tests that finish at once, plain dice, and revealing what was secret."""

from msgspec.structs import replace

from bot.cogs.health.actions import heal
from bot.core import prepare, taps
from bot.core.context import Context, Stale
from bot.records import AnyRecord
from bot.records.rolling import Entrant, Roll
from bot.records.rolls import DiceRoll, SkillTest
from rules.language.refusal import Refusal
from rules.language.text import Text
from rules.notation import expressions
from rules.notation.field import TEST
from rules.notation.options import with_english_secret


def test(ctx: Context, skill: str, character: str | None, secret: bool) -> SkillTest:
    return _roll(ctx, prepare.ask(ctx, ctx.rules, skill, TEST, character), secret)


def again(ctx: Context, record_id: int) -> SkillTest:
    old = ctx.load(SkillTest, record_id)
    if not ctx.controls(old.rolls[0].who):
        raise Refusal("Only the person who rolled this, or a GM, can roll it again. Use `/test`.")
    taps.once(ctx, f"again {record_id}")
    return _roll(ctx, [prepare.again(ctx, ctx.rules, roll) for roll in old.rolls], old.secret)


def dice(ctx: Context, text: str, secret: bool) -> DiceRoll:
    text = with_english_secret(text, ctx.languages)
    stamp = ctx.stamp(secret or expressions.wants_secret(text))
    record = DiceRoll(**stamp, roll=expressions.roll_expression(text, ctx.dice))
    ctx.keep(record)
    return record


def dice_again(ctx: Context, record_id: int) -> DiceRoll:
    old = ctx.load(DiceRoll, record_id)
    ctx.require_starter(old, Text("Only the person who started this, or a GM, can roll it again."))
    taps.once(ctx, f"again {record_id}")
    return dice(ctx, expressions.echo(old.roll), old.secret)


def reveal(ctx: Context, record_id: int) -> AnyRecord:
    record = ctx.find(record_id)
    if not record.open_to(ctx.viewer):
        raise Refusal("Only the person who made this roll, or a named GM, can reveal it.")
    if not record.unrevealed:
        raise Stale("That roll is already public.")
    record = replace(record, revealed=True)
    ctx.keep(record)
    return record


def _roll(ctx: Context, entrants: list[Entrant], secret: bool) -> SkillTest:
    rules = ctx.rules
    if len(entrants) == 1:
        rolls: tuple[Roll, ...] = (prepare.roll_alone(ctx, rules, entrants[0]),)
    else:
        rolls = tuple(prepare.roll(ctx, rules, entrant, maker=ctx.person) for entrant in entrants)
    record = heal.noted(ctx, SkillTest(**ctx.stamp(secret), rules=rules, rolls=rolls))
    ctx.keep(record)
    return record
