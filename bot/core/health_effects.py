"""Applying a test of Heal, Fear or Terror to someone."""

from typing import TypeVar

from msgspec.structs import replace

from bot.core import history
from bot.core.context import Context
from bot.records.assist import Assist
from bot.records.calls import Call
from bot.records.health_effects import AffectsHealth, Applied, HealthEffect
from bot.records.people import Who
from bot.records.rolls import SkillTest

M = TypeVar("M", bound=Call | SkillTest | Assist)


def in_fight(ctx: Context, who: Who) -> Who | None:
    """Their combatant in the fight here. None if they are not in it, or have several copies."""
    copies = ctx.fight.copies_of(who) if ctx.fight else []
    return copies[0] if len(copies) == 1 else None


def apply(ctx: Context, record: M, part: int, who: Who) -> M:
    """Save the record with that part applied."""
    fighter = in_fight(ctx, who)
    mark = HealthEffect(fighter, fight_id=ctx.channel.fight_id) if fighter else HealthEffect(who)
    marked = replace(record, marks=record.marks | {part: mark})
    history.save(ctx, marked)
    ctx.keep(marked)
    history.play_on(ctx, mark.who, Applied(record.id, part))
    return ctx.load(type(record), record.id)


def is_latest(ctx: Context, record: AffectsHealth, index: int) -> bool:
    """Whether no later roll in its fight depends on that one."""
    mark = record.marks.get(record.part_of(index))
    fight = ctx.fight
    if mark and fight and fight.id == mark.fight_id:
        return fight.is_latest([mark.who], record.id, mark.step)
    return True
