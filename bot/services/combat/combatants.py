"""Who is in a fight, and changes made to them by hand."""

from itertools import count

from msgspec.structs import replace

from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.server import Character
from bot.services import lookup, party
from bot.services.combat import fights, timeline, wounds
from bot.services.context import Context
from rules.combat import advantage as advantage_rules
from rules.combat.battle import MAX_COMBATANTS, NPCS, PLAYERS, Combatant
from rules.combat.events import Joined, Removed
from rules.combat.initiative import entering
from rules.names import fold, tidy
from rules.notation.lists import read_names
from rules.refusal import Refusal, closest, listed, nearest, quoted
from rules.sheet import MAX_VALUE
from rules.vocabulary import meaning, shown

_MAX_ROSTER = 10 * MAX_COMBATANTS
_SIDES = dict.fromkeys(
    ("players", "player", "party", "pc", "pcs", "ally", "allies", "friend", "friends"), PLAYERS
)
_SIDES |= dict.fromkeys(("npcs", "npc", "foe", "foes", "enemy", "enemies"), NPCS)


def add(ctx: Context, who: str) -> tuple[Fight, list[Who]]:
    """Add characters. The word `party` stands for the campaign's party."""
    fight = timeline.current(ctx)
    roster, newcomers, renamed = dict(fight.roster), dict[int, Combatant](), dict[int, str]()

    def present() -> list[Who]:
        return [roster[key] for key in (*fight.battle.combatants, *newcomers)]

    def enlist(character: Character, copies: int) -> None:
        ours = not character.seen_in.isdisjoint(ctx.campaign_inward)
        if character.home or not (ours and ctx.is_mine(fight.who)):
            lookup.require_control(ctx, character.who)
        earlier = [one for one in present() if one.character_id == character.id]
        if not character.home and (earlier or copies > 1):
            raise Refusal(
                "{name} is a player's character, and can be in the fight only once.",
                name=quoted(character.name),
            )
        for first in (one for one in earlier if one.name in character.names):
            # The bare name now means every copy, so the first needs a number too.
            renamed[first.key] = first.name
            roster[first.key] = replace(first, name=_names(character, 1, present(), True)[0])
        for name in _names(character, copies, present(), copies > 1 or bool(earlier)):
            key, newcomers[key] = _combatant(ctx, fight, character, max(roster, default=0) + 1)
            roster[key] = replace(character.who, name=name, key=key)
        running = {one.id for one in timeline.fights_of(ctx.db, character)}
        ctx.db.put(replace(party.seen_here(ctx, character), fights=frozenset({*running, fight.id})))

    for name, copies in read_names(who, MAX_COMBATANTS):
        if party.is_meant(ctx, name):
            here = {one.character_id for one in present()}
            for character in party.members(ctx):
                if character.id not in here:
                    enlist(character, 1)
        else:
            enlist(_newcomer(ctx, fight, name), copies)
    if not newcomers:
        raise Refusal("No player has an active character who is not in the fight already.")
    if len(present()) > MAX_COMBATANTS or len(roster) > _MAX_ROSTER:
        raise Refusal(
            "A fight can hold {at_once} combatants at once, and {in_all} in all. Take some out "
            "with `/fight remove`.",
            at_once=MAX_COMBATANTS,
            in_all=_MAX_ROSTER,
        )
    fight = timeline.push(ctx.db, replace(fight, roster=roster), Joined(newcomers, renamed))
    ctx.keep(fight)
    return fight, [roster[key] for key in newcomers]


def remove(ctx: Context, who: str) -> tuple[Fight, list[Who]]:
    """Take combatants out, with any blow that waits for them or from them."""
    leaving = alterable(ctx, timeline.current(ctx), who)
    called_off = {}
    for record in fights.waiting(ctx, timeline.current(ctx)):
        if (rest := record.called_off_for(leaving)) != record:
            called_off[record.id] = tuple(sorted({*record.waiting_parts} - {*rest.waiting_parts}))
            timeline.revise(ctx.db, rest)
    event = Removed(tuple(one.key for one in leaving), called_off)
    return timeline.push(ctx.db, timeline.current(ctx), event), leaving


def adjust(
    ctx: Context,
    who: str,
    hurt: str | None,
    advantage: int | None,
    initiative: int | None,
    side: str | None,
) -> tuple[Fight, list[Who]]:
    fight = timeline.current(ctx)
    chosen = alterable(ctx, fight, who)
    if hurt is None and advantage is None and initiative is None and not side:
        raise Refusal("Say what to set: `wounds`, `advantage`, `initiative` or `side`.")
    with ctx.under(fight.rules):
        advantage_rules.require_settable(fight.rules, advantage or 0)
    if not 0 <= (initiative or 0) <= MAX_VALUE:
        raise Refusal(
            "Initiative runs from 0 to {most} here, and {n} is outside that.",
            most=MAX_VALUE,
            n=initiative or 0,
        )
    event = replace(wounds.change(fight, chosen, hurt), advantage=advantage, initiative=initiative)
    event = replace(event, side=_side(ctx, fight, side)) if side else event
    numbers = hurt is not None or initiative is not None
    ctx.typed_secret |= not all(map(ctx.public.reads, chosen)) and (
        numbers or advantage is not None
    )
    return timeline.push(ctx.db, fight, event), chosen


def alterable(ctx: Context, fight: Fight, typed: str) -> list[Who]:
    """The combatants named, if the actor may change them."""
    chosen = {
        who.key: who
        for name, copies in read_names(typed, MAX_COMBATANTS)
        for who in _called(ctx, fight, name, copies)
    }
    require_alterable(ctx, fight, list(chosen.values()))
    return list(chosen.values())


def require_alterable(ctx: Context, fight: Fight, people: list[Who]) -> None:
    for who in people:
        leads = ctx.is_mine(fight.who) and not who.npc
        if not (ctx.is_gm or ctx.is_mine(who) or leads):
            raise Refusal(
                "{name} is not your character. Only a GM can do that.", name=quoted(who.name)
            )


def _newcomer(ctx: Context, fight: Fight, name: str) -> Character:
    if not ctx.db.listed(fold(name)):
        for who in fight.roster.values():
            copied = ctx.db.all(Character).get(who.character_id) if who.npc else None
            if copied and fold(who.name) == fold(name) and ctx.controls(who):
                raise Refusal(
                    "Copies are numbered for you. Type {one} for one more, or {several}.",
                    one=quoted(copied.name),
                    several=quoted(f"{copied.name} x2"),
                )
    return lookup.character_named(ctx, name)


def _side(ctx: Context, fight: Fight, typed: str) -> str:
    """One of the two usual sides, a combatant's, or one with a name of its own."""
    sides = {fold(one.side): one.side for one in fight.battle.combatants.values()} | _SIDES
    if side := sides.get(fold(meaning(typed, ctx.languages, "side") or typed)):
        return side
    if lookup.is_name(ctx, typed) and (allies := fight.copies_of(lookup.named(ctx, typed).who)):
        return fight.battle.combatants[allies[0].key].side
    usual = [one for code in ctx.languages for one in shown(code, "side").values()]
    if meant := closest(typed, [*sides.values(), *usual], 0.75):
        raise Refusal(
            "{typed} is not a side. Did you mean {meant}?", typed=quoted(typed), meant=quoted(meant)
        )
    return tidy(typed)


def _called(ctx: Context, fight: Fight, name: str, copies: int) -> list[Who]:
    """One combatant or, for a name without its number, every copy."""
    if party.is_meant(ctx, name):
        found = [who for who in fight.present if not who.npc]
    else:
        found = fight.copies_of(lookup.named(ctx, name).who) if lookup.is_name(ctx, name) else []
    if not found:
        raise Refusal(
            "Nobody in this fight is called {name}.{advice}",
            name=quoted(name),
            advice=nearest(name, (who.name for who in fight.present)),
        )
    if copies > 1:
        raise Refusal("Say who is meant: {names}.", names=listed(who.name for who in found))
    return found


def _names(character: Character, copies: int, present: list[Who], numbered: bool) -> list[str]:
    taken = {fold(who.name) for who in present}
    if not numbered:
        return [next((one for one in character.names if fold(one) not in taken), character.name)]
    names = (f"{character.name} {n}" for n in count(1))
    free = (name for name in names if fold(name) not in taken)
    return [next(free) for _ in range(copies)]


def _combatant(
    ctx: Context, fight: Fight, character: Character, new_key: int
) -> tuple[int, Combatant]:
    """A player who comes back into the fight has their old place in it."""
    for key, combatant in fight.battle.departed.items():
        if fight.roster[key].character_id == character.id and not (character.home or combatant.npc):
            return key, replace(combatant, advantage=0, acted=False)
    return new_key, entering(fight.rules, character.sheet, bool(character.home), ctx.dice)
