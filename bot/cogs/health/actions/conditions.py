"""Giving and taking conditions by hand, in a fight or outside one."""

from bot.cogs.fights.actions import combatants
from bot.cogs.fights.actions.turn import on_turn
from bot.core import adjustments, lookup, meant, taps
from bot.core.context import Context, Stale
from bot.records.adjustments import Adjustment
from bot.records.people import Who
from rules.characters import spending
from rules.characters.changes import Change
from rules.characters.sheet import Condition
from rules.combat.battle import MAX_COMBATANTS, Turn
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.notation.conditions import Affliction, read_bought, read_changes


def change(ctx: Context, what: str, who: str | None) -> Adjustment:
    people = _named(ctx, who)
    sheets = [lookup.roller(ctx, person).sheet for person in people]
    rules = ctx.fight.rules if ctx.fight else ctx.rules
    with ctx.under(rules):
        point, bought = read_bought(rules, what, sheets, ctx.languages)
    if bought:
        changes = {
            person: spending.conditions_ended(sheet, person.name, bought, point)
            for person, sheet in zip(people, sheets, strict=True)
        }
    else:
        afflictions = read_changes(what, sheets, ctx.languages)
        changes = dict.fromkeys(people, Change(conditions=afflictions))
    unseen = any(person.npc and not person.key for person in people)
    record = adjustments.make(ctx, changes, secret=unseen)
    if all(difference.health[0] == difference.health[1] for difference in record.differences):
        raise Refusal("That would change nothing for {name}.", name=quoted(people[0].name))
    return record


def stand_up(ctx: Context, fight_id: int, turn: Turn) -> Adjustment:
    fight = ctx.running_fight(fight_id)
    health = fight.battle.combatants[turn.key].health if fight.turn == turn else Health()
    if not health.count(ConditionName.PRONE) or health.left == 0:
        raise Stale("That turn has ended, or the condition has.")
    who = fight.roster[turn.key]
    lookup.require_control(ctx, who)
    return adjustments.make(
        ctx, {who: Change(conditions=(Affliction(Condition(ConditionName.PRONE, -1)),))}
    )


def endable(ctx: Context, fight_id: int, turn: Turn) -> list[str]:
    """The conditions that whoever has this turn could spend a point to end."""
    fight = on_turn(ctx, fight_id, turn)
    sheet = lookup.roller(ctx, fight.roster[turn.key]).sheet
    if not spending.currency(fight.rules, sheet):
        raise Stale("There is no condition left to end, or no point to end it with.")
    return spending.endable(sheet)


def spend_point(ctx: Context, fight_id: int, turn: Turn, condition: str) -> Adjustment:
    fight = on_turn(ctx, fight_id, turn)
    who, sheet = lookup.roller(ctx, fight.roster[turn.key])
    taps.once_for_all(ctx, f"point {fight_id} {turn.round} {turn.key}")
    point = spending.currency(fight.rules, sheet)
    ended = spending.conditions_ended(sheet, who.name, [condition], point)
    return adjustments.make(ctx, {who: ended})


def _named(ctx: Context, typed: str | None) -> list[Who]:
    named = meant.people(ctx, typed, MAX_COMBATANTS) if typed else [meant.Named(_own(ctx))]
    if any(person.in_party for person in named):
        ctx.require_gm(Text("Only a GM can do that for the party."))
    people = meant.once_each(ctx, named)
    for who in people:
        if who.key:
            combatants.require_alterable(ctx, ctx.require_fight(), [who])
        else:
            lookup.require_control(ctx, who)
    return people


def _own(ctx: Context) -> Who:
    own = lookup.attacking(ctx, None).who
    if not own.character_id:
        raise Refusal("Name someone in `who`, or save your own character with `/char set`.")
    acting = ctx.fight.acting if ctx.fight else None
    return acting if acting and acting.character_id == own.character_id else own
