"""Who is in a fight, and changes made to them by hand."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from bot.cogs.fights.actions import fights
from bot.cogs.fights.actions.ending import calmed
from bot.core import adjustments, history, lookup, meant, party, timeline
from bot.core.context import Context
from bot.core.questions import require_sure
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.server import Character
from bot.records.steps import Role
from rules.characters.changes import Change
from rules.characters.sheet import MAX_VALUE
from rules.combat import advantage as advantage_rules
from rules.combat.battle import MAX_COMBATANTS, NPCS, PLAYERS, Combatant
from rules.combat.events import Adjusted, Joined, Removed
from rules.combat.initiative import entering
from rules.health import fear
from rules.health.fear import Threat
from rules.language.names import fold, tidy
from rules.language.refusal import Refusal, closest, listed, nearest, quoted
from rules.language.text import Text
from rules.language.vocabulary import meaning, shown
from rules.notation.expressions import Throw
from rules.notation.lists import take_disguise

_MAX_ROSTER = 10 * MAX_COMBATANTS
_SIDES = dict.fromkeys(
    ("players", "player", "party", "pc", "pcs", "ally", "allies", "friend", "friends"), PLAYERS
)
_SIDES |= dict.fromkeys(("npcs", "npc", "foe", "foes", "enemy", "enemies"), NPCS)


def add(ctx: Context, text: str) -> tuple[Fight, list[Who]]:
    """Add characters, to a new fight if there is none."""
    arrivals = _arrivals(ctx, text)
    fight = ctx.fight or fights.start(ctx)
    roster = dict(fight.roster)
    newcomers: dict[int, Combatant] = {}
    for who, copies, _ in arrivals:
        character = ctx.db.all(Character)[who.character_id]
        present = [roster[key] for key in (*fight.battle.combatants, *newcomers)]
        _require_player_once(character, copies, present)
        renamed, names = _name_copies(character, who, copies, present)
        roster |= renamed
        for name in names:
            key, newcomer = _combatant(ctx, fight, character, max(roster, default=0) + 1)
            newcomers[key] = newcomer
            roster[key] = replace(who, name=name, key=key)
        _leave_other_fights(ctx, character, fight)
        character = party.seen_here(ctx, ctx.db.all(Character)[character.id])
        ctx.db.put(replace(character, fights=character.fights | {fight.id}))
    if len(fight.battle.combatants) + len(newcomers) > MAX_COMBATANTS or len(roster) > _MAX_ROSTER:
        raise Refusal(
            "A fight can hold {at_once} combatants at once, and {in_all} in all. Take some out "
            "with `/fight remove`.",
            at_once=MAX_COMBATANTS,
            in_all=_MAX_ROSTER,
        )
    # Undo gives back the old names. The roster keeps the newcomers, as it keeps all who have left.
    fight = ctx.require_fight()
    history.save(ctx, replace(fight, roster=roster), replace(fight, roster=roster | fight.roster))
    stored = {key: newcomer.apart_from_sheet() for key, newcomer in newcomers.items()}
    fight = history.play(ctx, fight.id, Joined(stored))
    ctx.keep(fight)
    return fight, [roster[key] for key in newcomers]


def _require_player_once(character: Character, copies: int, present: list[Who]) -> None:
    if character.home:
        return
    if copies > 1 or any(other.character_id == character.id for other in present):
        raise Refusal(
            "{name} is a player's character, and can be in the fight only once.",
            name=quoted(character.name),
        )


def _name_copies(
    character: Character, who: Who, copies: int, present: list[Who]
) -> tuple[dict[int, Who], list[str]]:
    """Those already present who get a new name, by key, and a name for each new copy."""
    names = (who.disguise,) if who.disguise else character.names
    earlier = [
        other
        for other in present
        if other.character_id == character.id and other.disguise == who.disguise
    ]
    renamed: dict[int, Who] = {}
    for first in earlier:
        if first.npc and first.name in names:
            # The bare name now means every copy, so the first needs a number too.
            (name,) = _names(names, 1, [*present, *renamed.values()], numbered=True)
            renamed[first.key] = replace(first, name=name)
    numbered = copies > 1 or bool(earlier)
    return renamed, _names(names, copies, [*present, *renamed.values()], numbered)


def _arrivals(ctx: Context, text: str) -> list[meant.Named]:
    """Those whom the actor names and may add, once they have agreed to any move."""
    fight = ctx.fight
    named = meant.people(ctx, text, MAX_COMBATANTS, find=partial(_newcomer, ctx))
    taken = {who.character_id for who in fight.present} if fight else set()
    taken.update(who.character_id for who, _, in_party in named if not in_party)
    arrivals = [
        entry for entry in named if not (entry.in_party and entry.who.character_id in taken)
    ]
    if not arrivals:
        raise Refusal("No player has an active character who is not in the fight already.")
    _require_may_add(ctx, fight, arrivals)
    return arrivals


def _require_may_add(ctx: Context, fight: Fight | None, arrivals: list[meant.Named]) -> None:
    """Whoever started the fight may add this campaign's players, unless they fight elsewhere."""
    leads = fight is None or ctx.is_mine(fight.who)
    elsewhere = []
    for who, _, _ in arrivals:
        character = ctx.db.all(Character)[who.character_id]
        found = None if character.home else history.fighting(ctx, who)
        moves = found is not None and found[0].channel_id != ctx.place.channel_id
        ours = not character.seen_in.isdisjoint(ctx.campaign_inward)
        if character.home or moves or not (ours and leads):
            lookup.require_control(ctx, character.who)
        if moves:
            elsewhere.append(who.name)
    if elsewhere:
        words = Text(
            "Already in a fight in another channel: {names}. Joining this one takes them out of "
            "that one.",
            names=listed(elsewhere, "and"),
        )
        require_sure(ctx, words, Text("Move them here"))


def _leave_other_fights(ctx: Context, character: Character, fight: Fight) -> None:
    """A player is in one fight. One that they have left is told too, lest an undo put them back."""
    if character.home:
        return
    for other in timeline.fights_of(ctx.db, character):
        keys = [key for key, id in other.sheets_read().items() if id == character.id]
        if keys and other.id != fight.id:
            take_out(ctx, other, [other.roster[key] for key in keys], "aside")


def threats(ctx: Context, fight: Fight, people: list[Who]) -> dict[Who, Threat]:
    """The Fear or Terror that these NPCs cause, once for each kind that is new to the fight."""
    found = {}
    for who in people:
        first = fight.copies_of(replace(who, key=0))[:1] == [who]
        if who.npc and first and ctx.is_gm:
            threat = fear.caused_by(fight.rules, lookup.roller(ctx, who).sheet)
            if threat:
                found[who] = threat
    return found


def remove(ctx: Context, who: str) -> tuple[Fight, list[Who]]:
    leaving = alterable(ctx, ctx.require_fight(), who)
    return take_out(ctx, ctx.require_fight(), leaving, "main"), leaving


def take_out(ctx: Context, fight: Fight, leaving: list[Who], role: Role) -> Fight:
    """Take combatants out, with their Fear and Frenzy, and any blow that waits for or from them."""
    for record in fights.waiting(ctx, fight):
        rest = record.called_off_for(leaving)
        if rest != record:
            history.save(ctx, rest)
            history.rework(ctx.db, rest, ctx.dice)
    for who in leaving:
        combatant = fight.battle.combatants.get(who.key)
        if combatant and not who.npc and (calming := calmed(combatant.health)):
            history.change(ctx, who, calming, aside=True)
    return history.play(ctx, fight.id, Removed(tuple(who.key for who in leaving)), role)


def adjust(
    ctx: Context,
    who: str,
    hurt: str | None,
    advantage: int | None,
    initiative: int | None,
    side: str | None,
) -> tuple[Fight, list[Who], list[Throw]]:
    fight = ctx.require_fight()
    chosen = alterable(ctx, fight, who)
    sets_number = hurt is not None or advantage is not None or initiative is not None
    if not (sets_number or side):
        raise Refusal("Say what to set: `wounds`, `advantage`, `initiative` or `side`.")
    _require_in_range(ctx, fight, advantage or 0, initiative or 0)
    keys = tuple(combatant.key for combatant in chosen)
    new_side = _side(ctx, fight, side) if side else ""
    throws: list[Throw] = []
    if hurt is not None:
        for combatant in chosen:
            wounds = adjustments.read_wounds(ctx, combatant, hurt, throws)
            adjustments.apply(ctx, combatant, Change(wounds))
    if advantage is not None or initiative is not None or new_side:
        history.play(ctx, fight.id, Adjusted(keys, advantage, initiative, new_side))
    if sets_number and not all(map(ctx.public.reads, chosen)):
        ctx.typed_secret = True
    return ctx.require_fight(), chosen, throws


def _require_in_range(ctx: Context, fight: Fight, advantage: int, initiative: int) -> None:
    with ctx.under(fight.rules):
        advantage_rules.require_settable(fight.rules, advantage)
    if not 0 <= initiative <= MAX_VALUE:
        raise Refusal(
            "Initiative runs from 0 to {most} here, and {n} is outside that.",
            most=MAX_VALUE,
            n=initiative,
        )


def alterable(ctx: Context, fight: Fight, typed: str) -> list[Who]:
    """The combatants named, if the actor may change them."""
    find = partial(_present, ctx, fight)
    chosen = meant.once_each(ctx, meant.people(ctx, typed, MAX_COMBATANTS, True, find))
    require_alterable(ctx, fight, chosen)
    return chosen


def require_alterable(ctx: Context, fight: Fight, people: list[Who]) -> None:
    for who in people:
        leads = ctx.is_mine(fight.who) and not who.npc
        if not (ctx.is_gm or ctx.is_mine(who) or leads):
            raise Refusal(
                "{name} is not your character. Only a GM can do that.", name=quoted(who.name)
            )


def _newcomer(ctx: Context, typed: str) -> Who:
    """A character or, for `Doppelganger as Hans`, an NPC under another name."""
    if ctx.db.listed(fold(typed)):
        return lookup.character_named(ctx, typed).who
    name, false_name = take_disguise(typed, ctx.languages)
    if false_name:
        return _disguised(ctx, name, false_name)
    if ctx.fight:
        _refuse_numbered_copy(ctx, ctx.fight, typed)
    return lookup.character_named(ctx, typed).who


def _disguised(ctx: Context, name: str, false_name: str) -> Who:
    who = lookup.character_named(ctx, name).who
    if not who.npc:
        raise Refusal("Only an NPC can join under another name.")
    namesakes = ctx.db.listed(fold(false_name))
    if party.is_party_word(ctx, false_name) or any(not other.home for other in namesakes):
        raise Refusal("{name} already means someone else.", name=quoted(false_name))
    # In a list, the name of the NPC that it passes for has lost any comma.
    false_name = next((other.name for other in lookup.known(ctx, namesakes)), false_name)
    ctx.typed_secret = True
    return replace(who, name=tidy(false_name), disguise=tidy(false_name))


def _refuse_numbered_copy(ctx: Context, fight: Fight, typed: str) -> None:
    """`Goblin 2` is the name of a combatant, and not of a character that can be added."""
    for who in fight.roster.values():
        copied = ctx.db.all(Character).get(who.character_id) if who.npc else None
        if copied and fold(who.name) == fold(typed) and ctx.controls(who):
            to_type = f"{copied.name} as {who.disguise}" if who.disguise else copied.name
            raise Refusal(
                "Copies are numbered for you. Type {one} for one more, or {several}.",
                one=quoted(to_type),
                several=quoted(f"{to_type} x2"),
            )


def _side(ctx: Context, fight: Fight, typed: str) -> str:
    """One of the two usual sides, a combatant's, or one with a name of its own."""
    sides = {
        fold(combatant.side): combatant.side for combatant in fight.battle.combatants.values()
    } | _SIDES
    if side := sides.get(fold(meaning(typed, ctx.languages, "side") or typed)):
        return side
    if lookup.is_name(ctx, typed):
        allies = fight.copies_of(lookup.named(ctx, typed).who)
        if allies:
            return fight.battle.combatants[allies[0].key].side
    usual = [word for code in ctx.languages for word in shown(code, "side").values()]
    if meant := closest(typed, [*sides.values(), *usual], 0.75):
        raise Refusal(
            "{typed} is not a side. Did you mean {meant}?", typed=quoted(typed), meant=quoted(meant)
        )
    return tidy(typed)


def _present(ctx: Context, fight: Fight, name: str) -> Who:
    who = lookup.named(ctx, name).who if lookup.is_name(ctx, name) else None
    if who is None or not fight.copies_of(who):
        raise Refusal(
            "Nobody in this fight is called {name}.{advice}",
            name=quoted(name),
            advice=nearest(name, (other.name for other in fight.present)),
        )
    return who


def _names(names: Sequence[str], copies: int, present: list[Who], numbered: bool) -> list[str]:
    """`names` are a character's own, and then any that tell it from its namesakes."""
    taken = {fold(who.name) for who in present}
    if not numbered:
        return [next((name for name in names if fold(name) not in taken), names[0])]
    every = (f"{names[0]} {number}" for number in count(1))
    free = (name for name in every if fold(name) not in taken)
    return [next(free) for _ in range(copies)]


def _combatant(
    ctx: Context, fight: Fight, character: Character, new_key: int
) -> tuple[int, Combatant]:
    """A player who comes back into the fight has their old place in it."""
    for key, combatant in fight.battle.departed.items():
        if fight.roster[key].character_id == character.id and not (character.home or combatant.npc):
            return key, replace(combatant, advantage=0)
    return new_key, entering(fight.rules, character.sheet, bool(character.home), ctx.dice)
