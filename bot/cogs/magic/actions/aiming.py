"""The targets of a spell or a prayer."""

from msgspec.structs import replace

from bot.cogs.magic.actions import acting
from bot.cogs.magic.actions.acting import Caster
from bot.core import lookup, meant
from bot.core.context import Context
from bot.records.magic import Aim
from bot.records.people import Who
from rules.characters.spending import has_fate
from rules.health.round_end import stays_down
from rules.language.refusal import Refusal, quoted
from rules.magic.missile import Guard

MAX_TARGETS = 12


def named(ctx: Context, typed: str) -> list[Who]:
    found = []
    for who, times, _ in meant.people(ctx, typed, MAX_TARGETS):
        copies = ctx.fight.copies_of(who) if ctx.fight else []
        standing = [copy for copy in copies if not ctx.require_fight().battle.is_out(copy.key)]
        found += (standing or copies or [who]) * times
    if len(found) > MAX_TARGETS:
        raise Refusal(
            "That makes {n}, and the limit is {most} at a time.", n=len(found), most=MAX_TARGETS
        )
    if len(set(found)) < len(found):
        raise Refusal("A spell strikes each target once. Name each one, with commas between.")
    return found


def aims(ctx: Context, by: Caster, targets: list[Who]) -> tuple[Aim, ...]:
    found = []
    for who in targets:
        sheet = lookup.roller(ctx, who).sheet
        fated = not who.npc and has_fate(sheet)
        final = stays_down(by.rules, sheet, who.npc)
        found.append(Aim(who, Guard.of(by.rules, sheet), has_fate=fated, stays_down=final))
    return tuple(found)


def as_today(ctx: Context, who: Who) -> Who:
    """As a combatant, if they are in the fight here."""
    if acting.is_fighting(ctx, who) and who.key:
        return who
    who = replace(who, key=0)
    fight = ctx.fight
    copies = fight.copies_of(who) if fight else []
    if len(copies) > 1:
        raise lookup.could_be(who.name, copies)
    return copies[0] if copies else who


def in_their_fight(ctx: Context, by: Caster, targets: list[Who], secret: bool) -> Caster:
    """The caster of something that harms, with the fight that it lands in."""
    fight = ctx.fight
    for who in targets:
        if who.same_as(by.who):
            raise Refusal("{name} cannot attack themselves.", name=quoted(who.name))
    if not (fight and targets):
        return by
    if not (by.fight or any(who.key for who in targets)):
        return by
    if not _may_strike_from_outside(ctx, by.who, targets):
        _require_in_fight(by.who)
    for who in targets:
        _require_in_fight(who)
    if secret:
        raise Refusal(
            "Its damage changes the tracker, which everyone sees. Leave out `secret`, or `target`."
        )
    return Caster(by.roller, fight.rules, fight)


def _may_strike_from_outside(ctx: Context, caster: Who, targets: list[Who]) -> bool:
    """From outside the fight a GM may strike anyone, and someone with no character an NPC."""
    return ctx.is_gm or (not caster.character_id and all(who.npc for who in targets))


def _require_in_fight(who: Who) -> None:
    if not who.key:
        raise Refusal(
            "{name} is not in this fight. Add them with `/fight add`.", name=quoted(who.name)
        )
