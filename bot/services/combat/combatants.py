"""Who is in a fight, and changes made to them by hand."""

import re
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from bot.records.fights import (
    Adjusted,
    Fight,
    Joined,
    Member,
    Removed,
)
from bot.records.people import Who
from bot.records.server import Character
from bot.services import lookup, rolls
from bot.services.combat import fights, timeline
from bot.services.combat.wounds import bring
from bot.services.context import Context
from rules.combat.fight import MAX_ADVANTAGE, MAX_COMBATANTS, Combatant
from rules.names import fold, matching
from rules.notation.lists import read_amount, read_names
from rules.refusal import Refusal, listed, nearest, quoted
from rules.sheet import MAX_VALUE, MAX_WOUNDS, Pool

_MAX_ROSTER = 10 * MAX_COMBATANTS


def add(ctx: Context, who: str) -> tuple[Fight, list[Who]]:
    """Add characters. The word `party` stands for every player's active character."""
    fight = timeline.current(ctx)
    roster, newcomers = dict(fight.roster), dict[int, Combatant]()

    def enlist(character: Character, copies: int) -> None:
        if character.home or not ctx.is_mine(fight.who):
            lookup.require_control(ctx, character.who)
        present = [roster[key].who for key in (*fight.battle.combatants, *newcomers)]
        character = bring(ctx, character, fight)
        for name in _names_for(character, copies, present):
            key, combatant = _combatant(fight, character, max(roster, default=0) + 1)
            member = Member(replace(character.who, name=name, key=key), character.sheet.wounds)
            roster.setdefault(key, member)
            newcomers[key] = combatant

    for name, copies in read_names(who, MAX_COMBATANTS):
        if fold(name) == "party" and not lookup.names(ctx)("party"):
            present = {
                roster[key].who.character_id for key in (*fight.battle.combatants, *newcomers)
            }
            for character in rolls.party_members(ctx):
                if character.id not in present:
                    enlist(character, 1)
        else:
            enlist(lookup.character_named(ctx, name), copies)
    if not newcomers:
        raise Refusal("No player has an active character who is not in the fight already.")
    if len(fight.battle.combatants) + len(newcomers) > MAX_COMBATANTS or len(roster) > _MAX_ROSTER:
        raise Refusal(
            f"A fight can hold {MAX_COMBATANTS} combatants at once, and {_MAX_ROSTER} in all. "
            "Take some out with `/fight remove`."
        )
    fight = timeline.push(ctx, replace(fight, roster=roster), Joined(newcomers))
    ctx.keep(fight)
    return fight, [roster[key].who for key in newcomers]


def remove(ctx: Context, who: str) -> tuple[Fight, list[Who]]:
    """Take combatants out, with any blow that waits for them or from them."""
    leaving = _alterable(ctx, timeline.current(ctx), who)
    keys = tuple(one.key for one in leaving)
    for attack in fights.waiting_attacks(ctx, timeline.current(ctx)):
        fights.withdraw(ctx, attack, attack.waiting_places(leaving))
    before = timeline.current(ctx)
    fight = timeline.push(ctx, before, Removed(keys))
    if fight.battle.round != before.battle.round:
        ctx.db.save(fight := replace(fight, mob=frozenset()))
    return fight, leaving


def adjust(
    ctx: Context, who: str, wounds: str | None, advantage: int | None, initiative: int | None
) -> tuple[Fight, list[Who]]:
    fight = timeline.current(ctx)
    chosen = _alterable(ctx, fight, who)
    if wounds is None and advantage is None and initiative is None:
        raise Refusal("Say what to set: `wounds`, `advantage` or `initiative`.")
    most = MAX_ADVANTAGE if fight.rules.advantage == "points" else 1
    for what, number, top in (
        ("Advantage", advantage, most),
        ("Initiative", initiative, MAX_VALUE),
    ):
        if number is not None and not 0 <= number <= top:
            raise Refusal(f"{what} runs from 0 to {top} here, and {number} is outside that.")
    change = Adjusted(tuple(one.key for one in chosen), advantage=advantage, initiative=initiative)
    if wounds is not None:
        fight, change = _with_wounds(fight, change, wounds)
    ctx.typed_secret |= any(one.npc for one in chosen)
    return timeline.push(ctx, fight, change), chosen


def set_wounds(ctx: Context, fight: Fight, key: int, typed: str) -> None:
    timeline.push(ctx, *_with_wounds(fight, Adjusted((key,)), typed))


def require_not_in(among: Iterable[Fight | None], character: Character, to: str) -> None:
    if any(fight and copies_of(fight, character.who) for fight in among):
        raise Refusal(
            f"{quoted(character.name)} is in a fight. To {to}, use `/fight remove` first."
        )


def copies_of(fight: Fight, who: Who) -> list[Who]:
    """The combatants that a name stands for: itself, or every copy of its character."""
    if who.key:
        return [one for one in fight.present if one.key == who.key]
    return [
        one for one in fight.present if who.character_id and one.character_id == who.character_id
    ]


def _names_for(character: Character, copies: int, present: list[Who]) -> list[str]:
    already = any(who.character_id == character.id for who in present)
    if not character.home and (already or copies > 1):
        raise Refusal(
            f"{quoted(character.name)} is a player's character, and can be in the fight only once."
        )
    taken = {fold(who.name) for who in present}
    if copies == 1 and not already:
        return [next((one for one in character.names if fold(one) not in taken), character.name)]
    numbered = (f"{character.name} {n}" for n in count(2 if fold(character.name) in taken else 1))
    free = (name for name in numbered if fold(name) not in taken)
    return [next(free) for _ in range(copies)]


def _combatant(fight: Fight, character: Character, new_key: int) -> tuple[int, Combatant]:
    """A player who comes back into the fight is as they left it."""
    for key, combatant in fight.battle.departed.items():
        member = fight.roster[key]
        if member.who.character_id == character.id and not (
            character.home or member.who.npc or member.moved_on
        ):
            return key, replace(combatant, advantage=0, acted=False)
    sheet = character.sheet
    known, wounds = sheet.characteristics, sheet.wounds.left if sheet.wounds else None
    return new_key, Combatant(known.get("I"), known.get("Ag"), wounds, bool(character.home))


def _with_wounds(fight: Fight, change: Adjusted, typed: str) -> tuple[Fight, Adjusted]:
    number, signed = read_amount(typed, "Wounds", MAX_WOUNDS)
    for key in change.keys:
        member = fight.roster[key]
        if signed and fight.battle.everyone[key].wounds is None:
            name = quoted(member.who.name)
            raise Refusal(f"{name} has no Wounds to change. Give a value, like `12`.")
        if member.wounds is None:
            first = Member(member.who, Pool(number, number))
            fight = replace(fight, roster=fight.roster | {key: first})
    return fight, replace(change, healed=number) if signed else replace(change, wounds=number)


def _alterable(ctx: Context, fight: Fight, typed: str) -> list[Who]:
    """The combatants named, if the actor may change them."""
    chosen = {
        who.key: who
        for name, copies in read_names(typed, MAX_COMBATANTS)
        for who in _called(fight, name, copies)
    }
    for who in chosen.values():
        if not (ctx.is_gm or ctx.is_mine(who) or (ctx.is_mine(fight.who) and not who.npc)):
            raise Refusal(f"{quoted(who.name)} is not your character. Only a GM can do that.")
    return list(chosen.values())


def _called(fight: Fight, name: str, copies: int) -> list[Who]:
    """One combatant or, for a name without its number, every copy."""
    found = matching(name, fight.present, lambda who: who.name)
    numbered = [
        who for who in found if re.fullmatch(r"\d+", fold(who.name).removeprefix(fold(name)))
    ]
    if not found:
        close = nearest(name, (who.name for who in fight.present))
        raise Refusal(f"Nobody in this fight is called {quoted(name)}.{close}")
    if copies > 1 or (len(found) > 1 and not numbered):
        raise Refusal(f"Say who is meant: {listed(who.name for who in found)}.")
    return numbered or found
