"""Applying a record's rolls to someone's health, and keeping that right when they change."""

from typing import TypeVar

from msgspec.structs import replace

from bot.records.assist import Assist
from bot.records.calls import Call
from bot.records.fights import Fight
from bot.records.marks import Applied, Mark, Marking
from bot.records.people import Who
from bot.records.rolls import SkillTest
from bot.records.server import Character
from bot.services import lookup
from bot.services.combat import timeline, wounds
from bot.services.context import Context
from rules.combat import turns
from rules.combat.health import Health

M = TypeVar("M", bound=Call | SkillTest | Assist)


def in_fight(ctx: Context, who: Who) -> Who | None:
    """The combatant that they are in the fight here. An NPC with several copies is none."""
    copies = ctx.fight.copies_of(who) if ctx.fight else []
    return copies[0] if len(copies) == 1 else None


def health_of(ctx: Context, who: Who) -> Health:
    if ctx.fight and (fighter := in_fight(ctx, who)):
        return ctx.fight.battle.combatants[fighter.key].health
    return Health.of(lookup.roller(ctx, who).sheet)


def apply(ctx: Context, record: M, part: int, who: Who) -> M:
    """Save the record with that part applied. In a fight it is a step, which can be undone."""
    fight, fighter = ctx.fight, in_fight(ctx, who)
    if fight and fighter:
        ctx.keep(replace(record, marks=record.marks | {part: Mark(fighter, fight_id=fight.id)}))
        timeline.push(ctx.db, fight, Applied(record.id, part))
    else:
        ctx.keep(marked := record.marking(part, Mark(who), health_of(ctx, who)))
        _shift(ctx, who, marked.marks[part].before, marked.marks[part].after)
    return ctx.load(type(record), record.id)


def follow(ctx: Context, record: M, index: int) -> M:
    """Save a record of which that roll has changed, and put right what it had done."""
    ctx.keep(record)
    if (mark := record.marks.get(part := record.part_of(index))) is None:
        return record
    if fight := _running(ctx, mark):
        timeline.replay(ctx.db, fight, mark.step, ctx.dice, (record.id, index))
    else:
        ctx.db.save(marked := record.marking(part, mark, mark.before))
        _shift(ctx, mark.who, mark.after, marked.marks[part].after)
    return ctx.load(type(record), record.id)


def take_back(ctx: Context, record: M, part: int) -> M:
    """Save the record with that part no longer applied."""
    mark = record.marks[part]
    ctx.db.save(record.unmarked(part))
    _shift(ctx, mark.who, mark.after, mark.before)
    return ctx.load(type(record), record.id)


def is_latest(ctx: Context, record: Marking, index: int) -> bool:
    """Whether no later roll in its fight depends on that one."""
    mark = record.marks.get(record.part_of(index))
    if mark and (fight := _running(ctx, mark)):
        return turns.is_latest(fight.battle, [mark.who.key], record.id, mark.step)
    return True


def _running(ctx: Context, mark: Mark) -> Fight | None:
    fight = ctx.fight if mark.fight_id else None
    return fight if fight and fight.id == mark.fight_id else None


def _shift(ctx: Context, who: Who, before: Health, after: Health) -> None:
    """Change a sheet. A copy of an NPC had health of its own, which went with its fight."""
    character = ctx.db.all(Character).get(who.character_id)
    if character and before != after and not (who.npc and who.key):
        health = Health.of(character.sheet).shifted(before, after)
        wounds.store(ctx, replace(character, sheet=health.onto(character.sheet)))
