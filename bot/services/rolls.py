"""Tests that finish at once: one person's, the party's, and plain dice."""

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.contests import Entrant
from bot.records.rolls import DiceRoll, SkillTest
from bot.records.server import Character, Player
from bot.services import lookup, prepare
from bot.services.context import Context, Stale
from rules import expressions
from rules.notation.field import PARTY, TEST, read_field
from rules.refusal import Refusal, quoted
from rules.roll import RollRequest
from rules.skills import Target, find

MAX_PARTY = 40


def test(ctx: Context, skill: str, character: str | None, secret: bool) -> SkillTest:
    return _roll(ctx, prepare.ask(ctx, ctx.rules, skill, TEST, character), secret)


def again(ctx: Context, record_id: int) -> SkillTest:
    old = ctx.load(SkillTest, record_id)
    if not (ctx.is_mine(old.who) or ctx.controls(old.rolls[0].who)):
        raise Refusal("Only the person who rolled this, or a GM, can roll it again. Use `/test`.")
    ctx.tap_once(f"again {record_id}")
    return _roll(ctx, [prepare.again(ctx, ctx.rules, roll) for roll in old.rolls], old.hidden)


def party(ctx: Context, skill: str, open: bool) -> SkillTest:
    ctx.require_gm("roll for the party")
    rules = ctx.rules
    field = read_field(rules, skill, PARTY)
    if field.dice:
        raise Refusal("The bot rolls for the party, so leave out `rolled`.")
    members = _party(ctx)
    rolls, lacking = [], []
    for member in members:
        targets = [
            find(member.sheet, part.label) if part.value is None else Target(part.value, part.label)
            for part in field.parts
        ]
        if None in targets:
            lacking.append(member.who)
        else:
            asked = RollRequest(tuple(filter(None, targets)), field.terms, field.note)
            rolls.append(prepare.roll(ctx, rules, Entrant(member.who, asked)))
    if not rolls:
        typed = quoted("/".join(part.label for part in field.parts))
        raise Refusal(f"Nobody in the party has one skill that {typed} names. Check its spelling.")
    record = SkillTest(
        **ctx.stamp(),
        secret=not open,
        rules=rules,
        rolls=tuple(rolls),
        party=True,
        lacking=tuple(lacking),
    )
    ctx.keep(record)
    return record


def party_members(ctx: Context) -> list[Character]:
    """Every player's active character here."""
    return _active(ctx, list(ctx.place.scopes.values()))


def dice(ctx: Context, text: str, secret: bool) -> DiceRoll:
    record = DiceRoll(
        **ctx.stamp(), secret=secret, roll=expressions.roll_expression(text, ctx.dice)
    )
    ctx.keep(record)
    return record


def dice_again(ctx: Context, record_id: int) -> DiceRoll:
    old = ctx.load(DiceRoll, record_id)
    ctx.require_starter(old, "roll it again")
    ctx.tap_once(f"again {record_id}")
    return dice(ctx, expressions.echo(old.roll), old.hidden)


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
    rolls = tuple(prepare.roll(ctx, rules, entrant) for entrant in entrants)
    record = SkillTest(**ctx.stamp(), secret=secret, rules=rules, rolls=rolls)
    ctx.keep(record)
    return record


def _active(ctx: Context, scopes: list[int]) -> list[Character]:
    chosen = (lookup.active(ctx.db, scopes, user) for user in ctx.db.all(Player))
    return [character for character in chosen if character and not character.home]


def _party(ctx: Context) -> list[Character]:
    members = party_members(ctx)
    if len(members) > MAX_PARTY:
        # On a big server, the party is those who picked a character for this corner of it.
        members = _active(ctx, list(ctx.place.scopes.values())[1:]) or members
    if len(members) > MAX_PARTY:
        raise Refusal(
            f"{len(members)} characters are active here, and a party can have {MAX_PARTY}. Have "
            "this table's players pick theirs with `/char use` and the scope `channel`."
        )
    if not members:
        raise Refusal("No player has a character here yet. They can save one with `/char set`.")
    return members
