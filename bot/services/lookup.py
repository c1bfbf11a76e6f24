"""Finding the character that a person plays or names."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from bot.records.people import Who
from bot.records.server import Character, Player
from bot.services.context import Context
from bot.store.unit_of_work import UnitOfWork
from rules.names import fold, matching
from rules.notation.field import Names
from rules.refusal import Refusal, listed, nearest, quoted
from rules.sheet import Sheet

_BLANK = Sheet()
_CHOICES = 50


class Roller(NamedTuple):
    """Someone who can roll. A person with no character has a blank sheet."""

    who: Who
    sheet: Sheet


def roller(db: UnitOfWork, who: Who) -> Roller:
    character = db.all(Character).get(who.character_id)
    return Roller(who, character.sheet if character else _BLANK)


def active(db: UnitOfWork, scopes: Collection[int], user_id: int) -> Character | None:
    """The character that a user picked for the nearest of these scopes."""
    picks, characters = db.get(Player, user_id).active, db.all(Character)
    chosen = [characters[picks[scope]] for scope in scopes if picks.get(scope) in characters]
    return chosen[-1] if chosen else None


def playing(db: UnitOfWork, scopes: Collection[int], person: Who) -> Roller:
    character = active(db, scopes, person.user_id)
    return Roller(character.who, character.sheet) if character else Roller(person, _BLANK)


def me(ctx: Context) -> Roller:
    return playing(ctx.db, ctx.place.scopes.values(), ctx.person)


def known(ctx: Context, characters: Iterable[Character] | None = None) -> Iterator[Character]:
    """The characters that the actor may name. To them, any other NPC does not exist."""
    viewer, shown = ctx.viewer, ctx.channel.shown
    for one in ctx.db.all(Character).values() if characters is None else characters:
        if (
            not one.home
            or one.owner_id == viewer.user_id
            or one.id in shown
            or viewer.reads(one.who)
        ):
            yield one


def combatants(ctx: Context) -> list[Who]:
    fight = ctx.fight
    if fight is None:
        return []
    # The name of one whose character was deleted belongs to any character that has it now.
    living, by_name = ctx.db.all(Character), ctx.db.characters_by_name()
    return [
        who for who in fight.present if who.character_id in living or fold(who.name) not in by_name
    ]


def names(ctx: Context) -> Names:
    by_name = ctx.db.characters_by_name()
    fighting = {fold(who.name) for who in combatants(ctx)}
    return lambda key: key in fighting or (key in by_name and any(known(ctx, by_name[key])))


def character_named(ctx: Context, typed: str) -> Character:
    """The actor's own character of that name, else the only match."""
    found = list(known(ctx, ctx.db.characters_by_name().get(fold(typed), ())))
    found = found or matching(typed, known(ctx), lambda one: one.names[1])
    found = found or matching(typed, known(ctx), lambda one: one.names[2])
    found = [one for one in found if one.owner_id == ctx.actor.id] or found
    if not found:
        others = [*(one.name for one in known(ctx)), *(who.name for who in combatants(ctx))]
        raise Refusal(
            f"No character here is called {quoted(typed)}.{nearest(typed, others)} "
            "`/char list` shows who there is."
        )
    if len(found) > 1:
        choices = listed(shortest_name(ctx, one) for one in found[:_CHOICES])
        raise Refusal(f"{quoted(typed)} could be {choices}. Type one of those.")
    return found[0]


def shortest_name(ctx: Context, character: Character) -> str:
    """The shortest name that means this character to the actor."""
    namesakes = ctx.db.characters_by_name()[fold(character.name)]
    if len(namesakes) == 1 or character.owner_id == ctx.actor.id:
        return character.name
    others = (one.names for one in known(ctx, namesakes) if one.id != character.id)
    taken = {fold(name) for names in others for name in names}
    return next((name for name in character.names if fold(name) not in taken), character.name)


def named(ctx: Context, typed: str) -> Roller:
    """The fight's combatant of that name, else a character."""
    fighting = matching(typed, combatants(ctx), lambda who: who.name)
    if len(fighting) == 1 and fold(fighting[0].name) == fold(typed):
        return roller(ctx.db, fighting[0])
    if fighting and not names(ctx)(fold(typed)):
        if len(fighting) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(who.name for who in fighting)}.")
        return roller(ctx.db, fighting[0])
    character = character_named(ctx, typed)
    return Roller(character.who, character.sheet)


def require_control(ctx: Context, who: Who) -> None:
    if not ctx.controls(who):
        keeper = "its owner or a named GM" if who.npc else "its owner or a GM"
        raise Refusal(f"{quoted(who.name)} is not your character. Only {keeper} can do that.")


def controlled(ctx: Context, typed: str | None) -> Roller:
    """The character that the actor named and may act for, or else their active one."""
    if not typed:
        return me(ctx)
    found = named(ctx, typed)
    require_control(ctx, found.who)
    return found
