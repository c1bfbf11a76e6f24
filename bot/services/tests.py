"""Tests that finish at once: one person's, the party's, and plain dice."""

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.contests import Entrant
from bot.records.server import Character, Player
from bot.records.tests import Plain, SkillTest
from bot.services import asking, cast
from bot.services.table import Stale, Table
from rules import plain
from rules.notation.field import PARTY, TEST, read_field
from rules.refusal import Refusal, quoted
from rules.roll import Ask
from rules.skills import Target, find

MAX_PARTY = 40


def test(table: Table, skill: str, character: str | None, secret: bool) -> SkillTest:
    return _roll(table, asking.ask(table, table.rules, skill, TEST, character), secret)


def again(table: Table, record_id: int) -> SkillTest:
    old = table.load(SkillTest, record_id)
    if not (table.is_mine(old.who) or table.controls(old.rolls[0].who)):
        raise Refusal("Only the person who rolled this, or a GM, can roll it again. Use `/test`.")
    table.tap_once(f"again {record_id}")
    return _roll(table, [asking.again(table, table.rules, roll) for roll in old.rolls], old.hidden)


def party(table: Table, skill: str, open: bool) -> SkillTest:
    table.require_gm("roll for the party")
    rules = table.rules
    field = read_field(rules, skill, PARTY)
    if field.dice:
        raise Refusal("The bot rolls for the party, so leave out `rolled`.")
    members = _party(table)
    rolls, lacking = [], []
    for member in members:
        targets = [
            find(member.sheet, part.label) if part.value is None else Target(part.value, part.label)
            for part in field.parts
        ]
        if None in targets:
            lacking.append(member.who)
        else:
            asked = Ask(tuple(filter(None, targets)), field.terms, field.note)
            rolls.append(asking.roll(table, rules, Entrant(member.who, asked)))
    if not rolls:
        typed = quoted("/".join(part.label for part in field.parts))
        raise Refusal(f"Nobody in the party has one skill that {typed} names. Check its spelling.")
    record = SkillTest(
        **table.stamp(),
        secret=not open,
        rules=rules,
        rolls=tuple(rolls),
        party=True,
        lacking=tuple(lacking),
    )
    table.keep(record)
    return record


def party_members(table: Table) -> list[Character]:
    """Every player's active character here."""
    return _active(table, list(table.place.scopes.values()))


def dice(table: Table, text: str, secret: bool) -> Plain:
    record = Plain(**table.stamp(), secret=secret, roll=plain.roll_plain(text, table.dice))
    table.keep(record)
    return record


def dice_again(table: Table, record_id: int) -> Plain:
    old = table.load(Plain, record_id)
    table.require_starter(old, "roll it again")
    table.tap_once(f"again {record_id}")
    return dice(table, plain.echo(old.roll), old.hidden)


def reveal(table: Table, record_id: int) -> AnyRecord:
    record = table.find(record_id)
    if not record.open_to(table.sight):
        raise Refusal("Only the person who made this roll, or a named GM, can reveal it.")
    if not record.unrevealed:
        raise Stale("That roll is already public.")
    record = replace(record, revealed=True)
    table.keep(record)
    return record


def _roll(table: Table, entrants: list[Entrant], secret: bool) -> SkillTest:
    rules = table.rules
    rolls = tuple(asking.roll(table, rules, entrant) for entrant in entrants)
    record = SkillTest(**table.stamp(), secret=secret, rules=rules, rolls=rolls)
    table.keep(record)
    return record


def _active(table: Table, scopes: list[int]) -> list[Character]:
    chosen = (cast.active(table.ledger, scopes, user) for user in table.ledger.all(Player))
    return [character for character in chosen if character and not character.home]


def _party(table: Table) -> list[Character]:
    members = party_members(table)
    if len(members) > MAX_PARTY:
        # On a big server, the party is those who picked a character for this corner of it.
        members = _active(table, list(table.place.scopes.values())[1:]) or members
    if len(members) > MAX_PARTY:
        raise Refusal(
            f"{len(members)} characters are active here, and a party can have {MAX_PARTY}. Have "
            "this table's players pick theirs with `/char use` and the scope `channel`."
        )
    if not members:
        raise Refusal("No player has a character here yet. They can save one with `/char set`.")
    return members
