"""Finding the character that a person plays or names."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from bot.records.people import Who
from bot.records.server import Character, Player
from bot.services.table import Table
from bot.store.ledger import Ledger
from rules.names import fold, matching
from rules.notation.field import Names
from rules.refusal import Refusal, listed, nearest, quoted
from rules.sheet import Sheet

_BLANK = Sheet()
_CHOICES = 50


class Figure(NamedTuple):
    """Someone who can roll. A person with no character has a blank sheet."""

    who: Who
    sheet: Sheet


def figure(ledger: Ledger, who: Who) -> Figure:
    character = ledger.all(Character).get(who.character_id)
    return Figure(who, character.sheet if character else _BLANK)


def active(ledger: Ledger, scopes: Collection[int], user_id: int) -> Character | None:
    """The character that a user picked for the nearest of these scopes."""
    picks, characters = ledger.get(Player, user_id).active, ledger.all(Character)
    chosen = [characters[picks[scope]] for scope in scopes if picks.get(scope) in characters]
    return chosen[-1] if chosen else None


def playing(ledger: Ledger, scopes: Collection[int], person: Who) -> Figure:
    character = active(ledger, scopes, person.user_id)
    return Figure(character.who, character.sheet) if character else Figure(person, _BLANK)


def me(table: Table) -> Figure:
    return playing(table.ledger, table.place.scopes.values(), table.person)


def known(table: Table, characters: Iterable[Character] | None = None) -> Iterator[Character]:
    """The characters that the actor may name. To them, any other NPC does not exist."""
    sight, shown = table.sight, table.channel.shown
    for one in table.ledger.all(Character).values() if characters is None else characters:
        if not one.home or one.owner_id == sight.user_id or one.id in shown or sight.reads(one.who):
            yield one


def combatants(table: Table) -> list[Who]:
    fight = table.fight
    if fight is None:
        return []
    # The name of one whose character was deleted belongs to any character that has it now.
    living, by_name = table.ledger.all(Character), table.ledger.characters_by_name()
    return [
        who for who in fight.present if who.character_id in living or fold(who.name) not in by_name
    ]


def names(table: Table) -> Names:
    by_name = table.ledger.characters_by_name()
    fighting = {fold(who.name) for who in combatants(table)}
    return lambda key: key in fighting or (key in by_name and any(known(table, by_name[key])))


def character_named(table: Table, typed: str) -> Character:
    """The actor's own character of that name, else the only match."""
    found = list(known(table, table.ledger.characters_by_name().get(fold(typed), ())))
    found = found or matching(typed, known(table), lambda one: one.names[1])
    found = found or matching(typed, known(table), lambda one: one.names[2])
    found = [one for one in found if one.owner_id == table.actor.id] or found
    if not found:
        others = [*(one.name for one in known(table)), *(who.name for who in combatants(table))]
        raise Refusal(
            f"No character here is called {quoted(typed)}.{nearest(typed, others)} "
            "`/char list` shows who there is."
        )
    if len(found) > 1:
        choices = listed(shortest_name(table, one) for one in found[:_CHOICES])
        raise Refusal(f"{quoted(typed)} could be {choices}. Type one of those.")
    return found[0]


def shortest_name(table: Table, character: Character) -> str:
    """The shortest name that means this character to the actor."""
    namesakes = table.ledger.characters_by_name()[fold(character.name)]
    if len(namesakes) == 1 or character.owner_id == table.actor.id:
        return character.name
    others = (one.names for one in known(table, namesakes) if one.id != character.id)
    taken = {fold(name) for names in others for name in names}
    return next((name for name in character.names if fold(name) not in taken), character.name)


def named(table: Table, typed: str) -> Figure:
    """The fight's combatant of that name, else a character."""
    fighting = matching(typed, combatants(table), lambda who: who.name)
    if len(fighting) == 1 and fold(fighting[0].name) == fold(typed):
        return figure(table.ledger, fighting[0])
    if fighting and not names(table)(fold(typed)):
        if len(fighting) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(who.name for who in fighting)}.")
        return figure(table.ledger, fighting[0])
    character = character_named(table, typed)
    return Figure(character.who, character.sheet)


def require_control(table: Table, who: Who) -> None:
    if not table.controls(who):
        keeper = "its owner or a named GM" if who.npc else "its owner or a GM"
        raise Refusal(f"{quoted(who.name)} is not your character. Only {keeper} can do that.")


def controlled(table: Table, typed: str | None) -> Figure:
    """The character that the actor named and may act for, or else their active one."""
    if not typed:
        return me(table)
    found = named(table, typed)
    require_control(table, found.who)
    return found
