"""Giving and taking conditions by hand, in a fight or outside one."""

from msgspec.structs import replace

from bot.records.people import Who
from bot.records.server import Character
from bot.services import lookup, party, prepare
from bot.services.combat import attacks, combatants, timeline, wounds
from bot.services.context import Context, Stale
from rules.combat.battle import MAX_COMBATANTS, Turn
from rules.combat.events import Afflicted
from rules.combat.health import Health
from rules.notation.conditions import Affliction, read_bought, read_changes, require_room
from rules.notation.lists import read_names
from rules.refusal import Refusal, quoted
from rules.sheet import Condition
from rules.text import Text


def change(
    ctx: Context, what: str, who: str | None
) -> tuple[list[tuple[Who, Health]], dict[Who, int | None]]:
    """Each person with their health after it, then those who paid Fortune, with what is left."""
    people = _named(ctx, who)
    sheets = [lookup.roller(ctx, one).sheet for one in people]
    with ctx.under(rules := ctx.fight.rules if ctx.fight else ctx.rules):
        bought = read_bought(rules, what, sheets, ctx.languages)
    paid = {}
    for one, sheet in zip(people, sheets, strict=True):
        for ended in bought:
            if Health.of(sheet).count(ended.to.name) < bought.count(ended):
                raise Refusal("That would change nothing for {name}.", name=quoted(one.name))
            left = prepare.spend_fortune(ctx, one)
            paid[one] = left if ctx.public.reads(one) else None
    return _made(
        ctx, people, bought or read_changes(what, sheets, ctx.languages), bool(bought)
    ), paid


def stand_up(ctx: Context, fight_id: int, turn: Turn) -> list[tuple[Who, Health]]:
    fight = timeline.running(ctx, fight_id)
    health = fight.battle.combatants[turn.key].health if fight.turn == turn else Health()
    if not (health.count("Prone") and health.left != 0):
        raise Stale("That turn has ended, or the condition has.")
    lookup.require_control(ctx, fight.roster[turn.key])
    return _made(ctx, [fight.roster[turn.key]], (Affliction(Condition("Prone", -1)),))


def _named(ctx: Context, typed: str | None) -> list[Who]:
    fight, found = ctx.fight, list[Who]()
    if not typed:
        own = attacks.attacking(ctx, None).who
        if not own.character_id:
            raise Refusal("Name someone in `who`, or save your own character with `/char set`.")
        acting = fight.acting if fight else None
        found = [acting if acting and acting.character_id == own.character_id else own]
    for name, copies in read_names(typed, MAX_COMBATANTS) if typed else ():
        if copies > 1:
            raise Refusal("Name each one, or leave out the count to mean every copy.")
        if party.is_meant(ctx, name):
            ctx.require_gm(Text("Only a GM can do that for the party."))
            found += (one.who for one in party.members(ctx))
        else:
            found.append(lookup.named(ctx, name).who)
    people = []
    for who in found:
        if fight and (fighting := fight.copies_of(who)):
            combatants.require_alterable(ctx, fight, fighting)
            people += fighting
        else:
            lookup.require_control(ctx, who)
            people.append(who)
    if not people:
        raise Refusal("No player has a character here yet.")
    return list(dict.fromkeys(people))


def _made(
    ctx: Context, people: list[Who], changes: tuple[Affliction, ...], bought: bool = False
) -> list[tuple[Who, Health]]:
    def health(who: Who) -> Health:
        fight = ctx.fight if who.key else None
        return (
            fight.battle.everyone[who.key].health
            if fight
            else Health.of(lookup.roller(ctx, who).sheet)
        )

    before = [health(who) for who in people]
    if keys := tuple(who.key for who in people if who.key):
        timeline.push(ctx.db, timeline.current(ctx), Afflicted(keys, changes, bought))
    for who in people:
        if not who.key:
            character, now = ctx.db.all(Character)[who.character_id], health(who)
            for one in changes:
                now = one.made_to(now, ctx.rules)
            wounds.store(ctx, replace(character, sheet=now.onto(character.sheet)))
        require_room(health(who), who.name)
    if (after := [health(who) for who in people]) == before:
        raise Refusal("That would change nothing for {name}.", name=quoted(people[0].name))
    return list(zip(people, after, strict=True))
