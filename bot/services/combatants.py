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
from bot.services import cast, fights, tests, timeline
from bot.services.table import Table
from bot.services.wounds import bring
from rules.combat.fight import MAX_ADVANTAGE, MAX_COMBATANTS, Combatant
from rules.names import fold, matching
from rules.notation.lists import read_amount, read_names
from rules.refusal import Refusal, listed, nearest, quoted
from rules.sheet import MAX_VALUE, MAX_WOUNDS, Pool

_MAX_ROSTER = 10 * MAX_COMBATANTS


def add(table: Table, who: str) -> tuple[Fight, list[Who]]:
    """Add characters. The word `party` stands for every player's active character."""
    fight = timeline.current(table)
    roster, newcomers = dict(fight.roster), dict[int, Combatant]()

    def enlist(character: Character, copies: int) -> None:
        if character.home or not table.is_mine(fight.who):
            cast.require_control(table, character.who)
        present = [roster[key].who for key in (*fight.battle.combatants, *newcomers)]
        character = bring(table, character, fight)
        for name in _names_for(character, copies, present):
            key, combatant = _combatant(fight, character, max(roster, default=0) + 1)
            member = Member(replace(character.who, name=name, key=key), character.sheet.wounds)
            roster.setdefault(key, member)
            newcomers[key] = combatant

    for name, copies in read_names(who, MAX_COMBATANTS):
        if fold(name) == "party" and not cast.names(table)("party"):
            present = {
                roster[key].who.character_id for key in (*fight.battle.combatants, *newcomers)
            }
            for character in tests.party_members(table):
                if character.id not in present:
                    enlist(character, 1)
        else:
            enlist(cast.character_named(table, name), copies)
    if not newcomers:
        raise Refusal("No player has an active character who is not in the fight already.")
    if len(fight.battle.combatants) + len(newcomers) > MAX_COMBATANTS or len(roster) > _MAX_ROSTER:
        raise Refusal(
            f"A fight can hold {MAX_COMBATANTS} combatants at once, and {_MAX_ROSTER} in all. "
            "Take some out with `/fight remove`."
        )
    fight = timeline.push(table, replace(fight, roster=roster), Joined(newcomers))
    table.keep(fight)
    return fight, [roster[key].who for key in newcomers]


def remove(table: Table, who: str) -> tuple[Fight, list[Who]]:
    """Take combatants out, with any blow that waits for them or from them."""
    leaving = _alterable(table, timeline.current(table), who)
    keys = tuple(one.key for one in leaving)
    for attack in fights.waiting_attacks(table, timeline.current(table)):
        fights.withdraw(table, attack, attack.waiting_places(leaving))
    before = timeline.current(table)
    fight = timeline.push(table, before, Removed(keys))
    if fight.battle.round != before.battle.round:
        table.ledger.save(fight := replace(fight, mob=frozenset()))
    return fight, leaving


def adjust(
    table: Table, who: str, wounds: str | None, advantage: int | None, initiative: int | None
) -> tuple[Fight, list[Who]]:
    fight = timeline.current(table)
    chosen = _alterable(table, fight, who)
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
    table.typed_secret |= any(one.npc for one in chosen)
    return timeline.push(table, fight, change), chosen


def set_wounds(table: Table, fight: Fight, key: int, typed: str) -> None:
    timeline.push(table, *_with_wounds(fight, Adjusted((key,)), typed))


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


def _alterable(table: Table, fight: Fight, typed: str) -> list[Who]:
    """The combatants named, if the actor may change them."""
    chosen = {
        who.key: who
        for name, copies in read_names(typed, MAX_COMBATANTS)
        for who in _called(fight, name, copies)
    }
    for who in chosen.values():
        if not (table.is_gm or table.is_mine(who) or (table.is_mine(fight.who) and not who.npc)):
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
