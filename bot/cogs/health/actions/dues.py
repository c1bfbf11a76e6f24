"""Rolling what a card left due: a Critical Wound, a Fumble, or a test against a condition."""

from msgspec.structs import replace

from bot.cogs.fights.actions import fights
from bot.cogs.tables.actions import tables
from bot.core import able, history, lookup, prepare
from bot.core.context import Context, Stale
from bot.core.questions import NeedsTarget, Unsure
from bot.records import RecordWithDues
from bot.records.dues import Answer, Answered, DueRoll
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll
from bot.records.rounds import Struggle
from bot.records.spells import Interruption
from rules.characters.skills import Target, find
from rules.combat import armour, engagement, size, turns
from rules.combat.battle import Turn
from rules.combat.dues import asking, to_shake_off
from rules.combat.exchange import situated
from rules.health.condition_names import ConditionName
from rules.health.fear import NERVE
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, Words, marked, styled
from rules.language.vocabulary.skills import SkillName
from rules.notation.field import OPPOSED, Field, openly
from rules.notation.parts import Part
from rules.rolls.request import RollRequest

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
    chosen = [owed for owed in record.open_dues() if key in (owed.key, THE_REST)]
    if not chosen:
        raise Stale("That has already been rolled, or is no longer due.")
    fights.refuse_slip(ctx, record.fight_id)
    if key == THE_REST:
        chosen = _the_rest(ctx, chosen)
    for owed in chosen:
        if not _may_answer(ctx, record, owed, deflect):
            raise Refusal("That is for {name}, or for a GM.", name=quoted(owed.who.name))
        record = _answered(ctx, record, owed, deflect, typed)
    return record


def _the_rest(ctx: Context, open_dues: list[DueRoll]) -> list[DueRoll]:
    """The presser's own rolls, or else those that they control, or else just the first.

    Those whose skill is saved are rolled first. Then a form asks for each of the others.
    """
    controlled = [owed for owed in open_dues if ctx.controls(owed.who)]
    own = [owed for owed in controlled if ctx.is_mine(owed.who)]
    theirs = own or controlled or open_dues[:1]
    ready = [owed for owed in theirs if find(lookup.roller(ctx, owed.who).sheet, owed.due.skill)]
    return ready or theirs[:1]


def _may_answer(ctx: Context, record: RecordWithDues, owed: DueRoll, deflect: bool) -> bool:
    if ctx.is_mine(owed.who) or ctx.is_gm:
        return True
    if not ctx.is_mine(record.who):
        return False
    # A choice is its owner's to make, and so is a roll that Fortune could change.
    if owed.due.table and owed.due.deflection is None:
        return True
    return owed.who.npc and not deflect


def struggle(ctx: Context, fight_id: int, turn: Turn, condition: str) -> RecordWithDues:
    """Spend a turn's Action on putting out flames or on breaking free."""
    fight = ctx.running_fight(fight_id)
    if fight.turn != turn or not fight.battle.combatants[turn.key].health.count(condition):
        raise Stale("That turn has ended, or the condition has.")
    who = fight.roster[turn.key]
    lookup.require_control(ctx, who)
    refusal = marked("{name} is {condition}, and has no Action. `/condition` can end that.")
    able.require(ctx, fight.rules, who, refusal)
    if turns.has_acted(fight.battle, turn.key):
        raise Refusal("{name} has already used this turn's Action.", name=quoted(who.name))
    holder, strength = None, 0
    if condition == ConditionName.ENTANGLED:
        holder, strength = _holder(ctx, fight, turn.key)
    due = to_shake_off(condition, holder is not None, strength)
    if not find(lookup.roller(ctx, who).sheet, due.skill):
        raise Refusal(
            "{name} has no {skill} saved. Add it with `/char set`.",
            name=quoted(who.name),
            skill=styled(quoted, SkillName(due.skill)),
        )
    record = Struggle(
        **ctx.stamp(), rules=fight.rules, fight_id=fight.id, sufferer=who, due=due, holder=holder
    )
    return _answered(ctx, record, next(record.owed()), False, "")


def _holder(ctx: Context, fight: Fight, key: int) -> tuple[Who | None, int]:
    """Who holds someone, and the Strength of their web if it is that. It asks if no blow told."""
    battle = fight.battle
    held = battle.combatants[key]
    if held.hold:
        return fight.roster[held.held_by], held.hold
    standing = {other for other, combatant in battle.combatants.items() if combatant.stands}
    holder = held.held_by
    foes = engagement.engaged_with(battle, key)
    if foes and not holder and ctx.answer is None:
        names: dict[str, Words] = {str(foe): fight.roster[foe].name for foe in foes}
        raise Unsure(Text("Who holds them?"), names | {"0": Text("Nobody")})
    holder = holder or int(ctx.answer or 0)
    return fight.roster[holder] if holder in standing else None, 0


def _answered(
    ctx: Context, record: RecordWithDues, owed: DueRoll, deflect: bool, typed: str
) -> RecordWithDues:
    due = owed.due
    rolls: list[Roll] = []
    if deflect:
        _require_armour(ctx, owed)
        result = Answer(due, deflected=True)
    elif due.table:
        result = tables.answer(ctx, due, owed.thrown)
    else:
        rolls = _test_rolls(ctx, record, owed, typed)
        first = len(record.rolls)
        result = Answer(due, rolls=tuple(range(first, first + len(rolls))))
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


def _require_armour(ctx: Context, owed: DueRoll) -> None:
    due = owed.due
    if due.deflection is not None:
        worn = armour.worn(lookup.roller(ctx, owed.who).sheet)
        if worn.get(due.location):
            return
    raise Refusal("There is no armour there to deflect it.")


def _test_rolls(ctx: Context, record: RecordWithDues, owed: DueRoll, typed: str) -> list[Roll]:
    """The test that is due, and then the opponent's roll, if there is one with the skill saved."""
    due, against = owed.due, owed.against
    if against and due.strength:
        web = RollRequest((Target(due.strength, "Strength"),), opposed=True)
        own = _roll(ctx, record, owed, owed.who, due.skill, typed, opposed=True)
        return [own, prepare.roll(ctx, record.rules, Entrant(against, web))]
    if against and find(lookup.roller(ctx, against).sheet, due.opposed_by):
        return [
            _roll(ctx, record, owed, owed.who, due.skill, typed, opposed=True),
            _roll(ctx, record, owed, against, due.opposed_by, "", opposed=True),
        ]
    return [_roll(ctx, record, owed, owed.who, due.skill, typed, opposed=False)]


def _roll(
    ctx: Context,
    record: RecordWithDues,
    owed: DueRoll,
    who: Who,
    skill: str,
    typed: str,
    opposed: bool,
) -> Roll:
    rules = record.rules
    roller = lookup.roller(ctx, who)
    field = Field((Part(skill),))
    if typed:
        field = prepare.read_for(ctx, rules, typed, openly(OPPOSED), roller)
        field = replace(
            field, parts=tuple(Part(part.label or skill, part.value) for part in field.parts)
        )
    elif not find(roller.sheet, skill):
        raise NeedsTarget(who, key=owed.key, skill=skill)
    purpose = NERVE if owed.due.kind == "nerve" else ""
    (entrant,) = prepare.enter(ctx, rules, field, roller, opposed, purpose=purpose)
    asked = asking(rules, entrant.ask, owed.due)
    if owed.against and opposed and owed.due.kind == "recover" and not owed.due.strength:
        other = lookup.roller(ctx, owed.against if who is owed.who else owed.who).sheet
        lead = size.in_opposed_strength(rules, roller.sheet.size, other.size)
        asked = replace(asked, modifiers=(*asked.modifiers, *lead))
    if owed.due.kind == "nerve" and ctx.fight:
        asked = situated(rules, asked, ctx.fight.battle, who.key, 0)
    maker = ctx.person if who is owed.who else None
    return prepare.roll(ctx, rules, Entrant(entrant.who, asked, entrant.dice), maker=maker)
