"""Consequences in one tap: what a table's row states, and the Fate that avoids a blow."""

from msgspec.structs import replace

from bot.cogs.fights.actions import combatants, fights
from bot.cogs.health.actions import dues
from bot.core import adjustments, history, lookup, party
from bot.core.context import Context, Stale
from bot.records import RecordWithDues
from bot.records.adjustments import Adjustment
from bot.records.dues import RowApplied
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.server import Character
from bot.records.tables import TableRoll
from rules.characters import spending
from rules.health.health import Health
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.notation.tables.effects import RowEffect

_APPLIED = Text("That has already been applied, or no longer stands.")


def apply_row(ctx: Context, record_id: int, key: str, place: int) -> RecordWithDues | Adjustment:
    """In its fight it is a step of the card's own. Elsewhere it is a change that has Undo."""
    record = dues.owing(ctx, record_id)
    owed = next((owed for owed in record.owed() if owed.key == key), None)
    answer = record.answers.get(key)
    if owed is None or answer is None or place in answer.applied or place >= len(answer.effects):
        raise Stale(_APPLIED)
    who = owed.who
    if not (ctx.controls(who) or (who.npc and (ctx.is_mine(record.who) or ctx.is_gm))):
        raise Refusal("That is for {name}, or for a GM.", name=quoted(who.name))
    effect = answer.effects[place].rolled(ctx.dice)
    answer = replace(answer, applied=answer.applied | {place: effect})
    fight = ctx.fight
    if fight and fight.id == record.fight_id and who.key in fight.battle.combatants:
        history.save(ctx, record.answering(key, answer))
        history.play(ctx, fight.id, RowApplied(record.id, key, place), subject=who.key)
        return dues.owing(ctx, record.id)
    if who.npc and record.fight_id:
        raise Stale("{name} is no longer in the fight.", name=quoted(who.name))
    history.save(ctx, record.answering(key, replace(answer, actions=(*answer.actions, ctx.id))))
    if record.fight_id != ctx.channel.fight_id:
        who = replace(who, key=0)
    return _given(ctx, who, effect, record.unrevealed)


def candidates(ctx: Context) -> list[Who]:
    """Those to whom the actor could apply a row of `/table roll`."""
    own = lookup.me(ctx).who
    everyone = ctx.fight.present if ctx.fight else []
    everyone += [member.who for member in party.called(ctx)] if ctx.is_gm else [own]
    first: dict[tuple[int, int], Who] = {}
    for who in everyone:
        if who.character_id and ctx.controls(who):
            first.setdefault((who.character_id, who.key if who.npc else 0), who)
    if not first:
        raise Refusal("Nobody here has a character to apply that to. `/char set` saves one.")
    return list(first.values())


def handle_of(who: Who) -> str:
    return f"{who.character_id} {who.key if who.npc else 0}"


def apply_table_roll(ctx: Context, record_id: int, place: int, handle: str) -> Adjustment:
    record = ctx.load(TableRoll, record_id)
    who = next((who for who in candidates(ctx) if handle_of(who) == handle), None)
    mark = f"{place} {handle}"
    if who is None or mark in record.applied:
        raise Stale(_APPLIED)
    history.save(ctx, replace(record, applied=record.applied | {mark: True}))
    return _given(ctx, who, record.effects[place].rolled(ctx.dice), record.unrevealed)


def _given(ctx: Context, who: Who, effect: RowEffect, secret: bool) -> Adjustment:
    if who.character_id not in ctx.db.all(Character):
        raise Refusal("Nobody here has a character to apply that to. `/char set` saves one.")
    copies = ctx.fight.copies_of(who) if ctx.fight else []
    if len(copies) == 1:
        who = copies[0]
    if who.npc:
        lookup.require_control(ctx, who)
    change = effect.change(knows_wounds=lookup.roller(ctx, who).sheet.wounds is not None)
    return adjustments.make(ctx, {who: change}, secret=secret or (who.npc and not who.key))


def avoid_blow(ctx: Context, record_id: int, place: int) -> RecordWithDues:
    record = dues.owing(ctx, record_id)
    fight = ctx.running_fight(record.fight_id)
    who = record.felled().get(place)
    if who is None or who.key not in fight.battle.combatants:
        raise Stale("That blow no longer fells anyone, so no Fate was spent.")
    lookup.require_control(ctx, who)
    fights.refuse_slip(ctx, fight.id)
    if fight.battle.combatants[who.key].last_roll != record.id and not ctx.is_gm:
        raise Refusal("A later roll depends on this one, so only a GM can alter it now.")
    _require_fate(ctx, who)
    record = record.sparing(place, ctx.id)
    history.save(ctx, record)
    history.rework(ctx.db, record, ctx.dice)
    history.change(ctx, who, spending.fate_spent(fight.rules))
    if not spending.has_fate(lookup.roller(ctx, who).sheet):
        history.save(ctx, dues.owing(ctx, record.id).without_fate(who))
    return dues.owing(ctx, record.id)


def survive(ctx: Context, fight_id: int, key: int) -> Adjustment:
    """Someone who has died lives after all, and is out of that fight if it still runs."""
    fight = ctx.load(Fight, fight_id)
    is_in_it = not fight.ended and key in fight.battle.combatants
    who = fight.roster[key] if is_in_it else replace(fight.roster[key], key=0)
    if not Health.of(lookup.roller(ctx, who).sheet).dead:
        raise Stale("They are not dead, so no Fate was spent.")
    lookup.require_control(ctx, who)
    _require_fate(ctx, who)
    record = adjustments.make(ctx, {who: spending.survival(fight.rules)})
    if is_in_it:
        combatants.take_out(ctx, ctx.running_fight(fight_id), [who], "main")
    return record


def _require_fate(ctx: Context, who: Who) -> None:
    if not spending.has_fate(lookup.roller(ctx, who).sheet):
        raise Refusal("{name} has no Fate left.", name=quoted(who.name))
