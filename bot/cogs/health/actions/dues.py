"""Rolling what a card left due: a Critical Wound, a Fumble, or a test against a condition."""

from msgspec.structs import replace

from bot.cogs.fights.actions import fights
from bot.cogs.tables.actions import tables
from bot.core import able, history, lookup, prepare
from bot.core.context import Context, Stale
from bot.core.questions import NeedsTarget
from bot.records import RecordWithDues
from bot.records.dues import Answer, Answered, DueRoll
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll
from bot.records.rounds import Struggle
from bot.records.spells import Interruption
from rules.characters.skills import find
from rules.combat import armour, turns
from rules.combat.battle import Turn
from rules.combat.dues import asking, to_shake_off
from rules.combat.exchange import situated
from rules.health.condition_names import ConditionName
from rules.language.refusal import Refusal, quoted
from rules.language.text import marked
from rules.notation.field import OPPOSED, Field, openly
from rules.notation.parts import Part

# A button for every test that the presser may roll.
THE_REST = "rest"


def owing(ctx: Context, record_id: int) -> RecordWithDues:
    record = ctx.find(record_id)
    if not isinstance(record, RecordWithDues):
        raise Refusal("That button does not belong to this card.")
    return record


def answer(
    ctx: Context, record_id: int, key: str, deflect: bool = False, typed: str = ""
) -> RecordWithDues:
    record = owing(ctx, record_id)
    chosen = [one for one in record.open_dues() if key in (one.key, THE_REST)]
    if not chosen:
        raise Stale("That has already been rolled, or is no longer due.")
    fights.refuse_slip(ctx, record.fight_id)
    if key == THE_REST:
        theirs = [one for one in chosen if ctx.controls(one.who)]
        chosen = [one for one in theirs if ctx.is_mine(one.who)] or theirs or chosen[:1]
    for owed in chosen:
        # A choice is its owner's to make, and so is a roll that Fortune could change.
        anyones = owed.due.table and owed.due.deflection is None
        if not (
            ctx.is_mine(owed.who)
            or ctx.is_gm
            or (ctx.is_mine(record.who) and (anyones or (owed.who.npc and not deflect)))
        ):
            raise Refusal("That is for {name}, or for a GM.", name=quoted(owed.who.name))
        record = _answered(ctx, record, owed, deflect, typed)
    return record


def struggle(ctx: Context, fight_id: int, turn: Turn, condition: str) -> RecordWithDues:
    """Spend a turn's Action on putting out flames or on breaking free."""
    fight = ctx.running_fight(fight_id)
    if fight.turn != turn or not (one := fight.battle.combatants[turn.key]).health.count(condition):
        raise Stale("That turn has ended, or the condition has.")
    who = fight.roster[turn.key]
    lookup.require_control(ctx, who)
    refusal = marked("{name} is {condition}, and has no Action. `/condition` can end that.")
    able.require(ctx, fight.rules, who, refusal)
    if turns.has_acted(fight.battle, turn.key):
        raise Refusal("{name} has already used this turn's Action.", name=quoted(who.name))
    held = condition == ConditionName.ENTANGLED and one.held_by in fight.battle.combatants
    holder = fight.roster[one.held_by] if held else None
    due = to_shake_off(condition, held)
    if not find(lookup.roller(ctx, who).sheet, due.skill):
        raise Refusal(
            "{name} has no {skill} saved. Add it with `/char set`.",
            name=quoted(who.name),
            skill=quoted(due.skill),
        )
    record = Struggle(
        **ctx.stamp(), rules=fight.rules, fight_id=fight.id, sufferer=who, due=due, holder=holder
    )
    return _answered(ctx, record, next(record.owed()), False, "")


def _answered(
    ctx: Context, record: RecordWithDues, owed: DueRoll, deflect: bool, typed: str
) -> RecordWithDues:
    due, rolls = owed.due, list[Roll]()
    if deflect and (
        due.deflection is None
        or not armour.worn(lookup.roller(ctx, owed.who).sheet).get(due.location)
    ):
        raise Refusal("There is no armour there to deflect it.")
    result = Answer(due, deflected=deflect)
    if due.table and not deflect:
        die = min(ctx.dice(due.sides) for _ in range(due.lowest_of))
        result = Answer(due, die, tables.row_for(ctx, due.table, die + due.modifier))
    elif not deflect:
        opposing = owed.against and find(lookup.roller(ctx, owed.against).sheet, due.opposed_by)
        rolls = [_roll(ctx, record, owed, owed.who, due.skill, typed, bool(opposing))]
        if owed.against and opposing:
            rolls.append(_roll(ctx, record, owed, owed.against, due.opposed_by, "", True))
        result = Answer(due, rolls=tuple(range(len(record.rolls), len(record.rolls) + len(rolls))))
    record = replace(record.answering(owed.key, result), rolls=(*record.rolls, *rolls))
    if isinstance(record, Interruption):
        record = record.with_dice(ctx.dice, 0)
    history.save(ctx, record)
    ctx.keep(record)
    in_this_fight = record.fight_id == ctx.channel.fight_id
    if record.fight_id and in_this_fight:
        history.play(ctx, record.fight_id, Answered(record.id, owed.key), subject=owed.who.key)
    elif record.fight_id and not owed.who.npc:
        # What the last blows of a fight left due still reaches a player's sheet.
        history.play_on(ctx, owed.who, Answered(record.id, owed.key), aside=True)
    return owing(ctx, record.id)


def _roll(
    ctx: Context,
    record: RecordWithDues,
    owed: DueRoll,
    who: Who,
    skill: str,
    typed: str,
    opposed: bool,
) -> Roll:
    rules, roller, field = record.rules, lookup.roller(ctx, who), Field((Part(skill),))
    if typed:
        field = prepare.read_for(ctx, rules, typed, openly(OPPOSED), roller)
        field = replace(
            field, parts=tuple(Part(part.label or skill, part.value) for part in field.parts)
        )
    elif not find(roller.sheet, skill):
        raise NeedsTarget(who, key=owed.key, skill=skill)
    (entrant,) = prepare.enter(ctx, rules, field, roller, opposed)
    asked = asking(rules, entrant.ask, owed.due)
    if owed.due.kind == "nerve" and ctx.fight:
        asked = situated(rules, asked, ctx.fight.battle, who.key, 0)
    maker = ctx.person if who is owed.who else None
    return prepare.roll(ctx, rules, Entrant(entrant.who, asked, entrant.dice), maker=maker)
