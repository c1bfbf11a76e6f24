"""Changing a character's Wounds or name from outside a fight, so that every fight agrees."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.server import Character
from bot.services.combat import timeline
from bot.services.context import Context
from rules.combat.events import Adjusted
from rules.combat.health import Health, check_change
from rules.notation.lists import read_amount
from rules.refusal import Refusal, listed
from rules.sheet import MAX_WOUNDS
from rules.text import Text


def fights_of(ctx: Context, character: Character) -> list[Fight]:
    """The running fights in which this character stands."""
    return [one for one in timeline.fights_of(ctx.db, character) if one.copies_of(character.who)]


def store(ctx: Context, character: Character) -> None:
    old = ctx.db.all(Character).get(character.id, character)
    ctx.db.put(character := replace(character, fights=old.fights))
    for fight in timeline.fights_of(ctx.db, character) if old.name != character.name else ():
        roster = {
            key: replace(who, name=character.name + who.name.removeprefix(old.name))
            for key, who in fight.roster.items()
            if who.character_id == character.id
        }
        ctx.db.save(replace(fight, roster=fight.roster | roster))
    timeline.carry(ctx.db, character, in_play=True)


def adjust(ctx: Context, who: Who, typed: str, earlier: Iterable[Who] = ()) -> None:
    """In this channel's fight it is a step, which `/fight undo` takes back with any `earlier`."""
    fight, character = ctx.fight, ctx.db.all(Character)[who.character_id]
    if fight and (copies := fight.copies_of(who)):
        if len(copies) > 1:
            raise Refusal("Say whose Wounds: {names}.", names=listed(one.name for one in copies))
        follows = any(map(fight.copies_of, earlier))
        timeline.push(ctx.db, fight, replace(change(fight, copies, typed), follows=follows))
        return
    health = Health.of(character.sheet)
    number, signed = read_amount(typed, Text("Wounds"), MAX_WOUNDS)
    check_change(health, number, signed, character.name)
    health = (health.healed(number) if signed else health.having(number)).since(health, ctx.rules)
    store(ctx, replace(character, sheet=health.onto(character.sheet)))


def change(fight: Fight, people: list[Who], typed: str | None) -> Adjusted:
    """The event that gives these combatants the Wounds that were typed, if any were."""
    event = Adjusted(tuple(who.key for who in people), in_play=True)
    if typed is None:
        return event
    number, signed = read_amount(typed, Text("Wounds"), MAX_WOUNDS)
    for who in people:
        check_change(fight.battle.combatants[who.key].health, number, signed, who.name)
    return replace(event, healed=number) if signed else replace(event, wounds=number)


def as_now(ctx: Context, who: Who) -> Character:
    """The character, with the health of this copy of it if it has one in the fight here."""
    character, fight = ctx.db.all(Character)[who.character_id], ctx.fight
    if fight and who.npc and len(copies := fight.copies_of(who)) == 1:
        health = fight.battle.combatants[copies[0].key].health
        return replace(character, sheet=health.onto(character.sheet))
    return character
