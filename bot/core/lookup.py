"""Finding the character that a person plays or names. This is what a name means, everywhere."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.context import Context
from bot.records.people import Who
from bot.records.server import Character, Listing, Player
from bot.store.unit_of_work import UnitOfWork
from rules.characters.sheet import Sheet
from rules.language.names import fold, matching
from rules.language.refusal import Refusal, listed, nearest, quoted
from rules.notation.field import Names

_BLANK = Sheet()
_CHOICES = 50


class Roller(NamedTuple):
    """Someone who can roll. A person with no character has a blank sheet."""

    who: Who
    sheet: Sheet


def roller(ctx: Context, who: Who) -> Roller:
    """Someone from a record, as they are today: they may have become an NPC since."""
    character = ctx.db.all(Character).get(who.character_id)
    if character is None:
        return Roller(who, _BLANK)
    sheet, fight = character.sheet, ctx.fight if who.npc and who.key else None
    if fight and who.same_as(fight.roster.get(who.key, character.who)):
        # Each copy of an NPC has Wounds and conditions of its own.
        sheet = copy.health.onto(sheet) if (copy := fight.battle.get(who.key)) else sheet
    return Roller(replace(who, home=character.home or who.home), sheet)


def active(db: UnitOfWork, scopes: Collection[int], user_id: int) -> Character | None:
    characters = db.all(Character)
    return characters.get(picked(db.get(Player, user_id), scopes, characters))


def picked(player: Player, scopes: Collection[int], living: Container[int]) -> int:
    """The id of the character that they picked for the nearest of these scopes, or 0 for none."""
    picks = (player.active[id] for id in reversed([*scopes]) if id in player.active)
    return next((pick for pick in picks if pick == 0 or pick in living), 0)


def playing(db: UnitOfWork, scopes: Collection[int], person: Who) -> Roller:
    character = active(db, scopes, person.user_id)
    return Roller(character.who, character.sheet) if character else Roller(person, _BLANK)


def me(ctx: Context) -> Roller:
    return playing(ctx.db, ctx.place.scopes.values(), ctx.person)


def known(ctx: Context, characters: Iterable[Listing] | None = None) -> Iterator[Listing]:
    """The characters that the actor may name. To them, any other NPC does not exist."""
    viewer, shown = ctx.viewer, ctx.channel.shown
    for one in ctx.db.listings() if characters is None else characters:
        if (
            not one.home
            or one.owner_id == viewer.user_id
            or one.id in shown
            or viewer.keeps(one.who)
        ):
            yield one


def combatants(ctx: Context) -> list[Who]:
    fight = ctx.fight
    if fight is None:
        return []

    # The name of one whose character was deleted belongs to any character that has it now.
    def keeps_name(who: Who) -> bool:
        ids = [one.id for one in ctx.db.listed(fold(who.name))]
        return not ids or who.character_id in ids or who.character_id in ctx.db.all(Character)

    present = fight.present
    copied = Counter(who.character_id for who in present)
    living = {id for id in copied if copied[id] > 1 and id in ctx.db.all(Character)}
    return [who for who in present if who.character_id in living or keeps_name(who)]


def names(ctx: Context, loosely: bool = False) -> Names:
    """Tells a whole name or, `loosely`, anything that `named` would understand."""
    fighting = {fold(who.name) for who in combatants(ctx)}

    def tells(key: str) -> bool:
        if key in fighting or ((found := ctx.db.listed(key)) and any(known(ctx, found))):
            return True
        return loosely and is_name(ctx, key)

    return tells


def is_name(ctx: Context, typed: str) -> bool:
    return bool(_fighters(ctx, typed) or _characters(ctx, typed))


def named(ctx: Context, typed: str) -> Roller:
    """A combatant, else a character. Whole names come before parts of names.

    A name that several copies of an NPC share means that NPC, and so every copy.
    """
    fighting = _fighters(ctx, typed)
    exact = len(fighting) == 1 and fold(fighting[0].name) == fold(typed)
    if exact or (fighting and not (names(ctx)(fold(typed)) or played_by(ctx, typed))):
        if len(fighting) == 1:
            return roller(ctx, fighting[0])
        kinds = {(who.character_id, who.disguise) for who in fighting}
        character = ctx.db.all(Character).get(fighting[0].character_id)
        if len(kinds) > 1 or character is None:
            raise could_be(typed, fighting)
        if disguise := fighting[0].disguise:
            return Roller(replace(fighting[0], name=disguise, key=0), character.sheet)
    else:
        character = character_named(ctx, typed)
    return Roller(_as_it_goes_by(ctx, character), character.sheet)


def _as_it_goes_by(ctx: Context, character: Character) -> Who:
    """To its GM, an NPC that is here only in one disguise answers to its true name too."""
    fight = ctx.fight if character.home and ctx.viewer.keeps(character.who) else None
    copies = fight.every_copy_of(character.id) if fight else []
    if len({copy.disguise for copy in copies}) != 1 or not copies[0].disguise:
        return character.who
    # Anyone can read the arguments behind a public reply.
    ctx.typed_secret = True
    return copies[0] if len(copies) == 1 else replace(copies[0], name=copies[0].disguise, key=0)


def spelt_out(ctx: Context, typed: str) -> Who | None:
    """The one character that these words mention, or name in whole words."""
    try:
        who = named(ctx, typed).who if is_name(ctx, typed) else None
    except Refusal:
        return None
    whole = who and fold(typed) in map(fold, (who.name, *who.name.split()))
    return who if whole or "@" in typed else None


def could_be(typed: str, people: Iterable[Who]) -> Refusal:
    choices = listed(who.name for who in people)
    return Refusal("{name} could be {choices}.", name=quoted(typed), choices=choices)


def character_named(ctx: Context, typed: str) -> Character:
    found = _characters(ctx, typed)
    if not found and typed.lstrip().startswith(("@", "<@")):
        raise Refusal("That person plays no character here. Name one from `/char list`.")
    if not found:
        others = [one.name for one in known(ctx)]
        others += [who.name for who in combatants(ctx) if fold(who.name) != fold(typed)]
        raise Refusal(
            "No character here is called {name}.{advice} `/char list` shows who there is.",
            name=quoted(typed),
            advice=nearest(typed, others),
        )
    if len(found) > 1:
        raise Refusal(
            "{name} could be {choices}. Type one of those.",
            name=quoted(typed),
            choices=listed(shortest_name(ctx, one) for one in found[:_CHOICES]),
        )
    return ctx.db.all(Character)[found[0].id]


def _fighters(ctx: Context, typed: str) -> list[Who]:
    return [] if "@" in typed else matching(typed, combatants(ctx), lambda who: who.name)


def _characters(ctx: Context, typed: str) -> list[Listing]:
    """Those with that name, else played by that person, else with it as a part of their name.

    Among them the actor's own come first, then those of this campaign.
    """
    if typed.lstrip().startswith(("@", "<@")) and (played := played_by(ctx, typed)):
        return played
    found = (
        list(known(ctx, ctx.db.listed(fold(typed))))
        or played_by(ctx, typed)
        or matching(typed, known(ctx), lambda one: one.names[1])
        or matching(typed, known(ctx), lambda one: one.names[2])
    )
    here = [one for one in found if ctx.campaign in one.seen_in]
    return [one for one in found if one.owner_id == ctx.actor.id] or here or found


def played_by(ctx: Context, typed: str) -> list[Listing]:
    """The active characters of the people with that mention or name. An NPC is nobody's."""
    mention = re.fullmatch(r"<@!?([0-9]+)>", typed.strip())
    users = (
        {int(mention[1])}
        if mention
        else {c.owner_id for c in ctx.db.listings() if fold(c.owner_name) == fold(typed) != ""}
    )
    playing = (active(ctx.db, ctx.place.scopes.values(), user) for user in users)
    return [one.listing for one in playing if one and not one.home]


def shortest_name(ctx: Context, character: Character | Listing) -> str:
    """The shortest name that means this character to the actor."""
    namesakes = ctx.db.listed(fold(character.name))
    if len(namesakes) == 1 or character.owner_id == ctx.actor.id:
        return character.name
    others = (one.names for one in known(ctx, namesakes) if one.id != character.id)
    taken = {fold(name) for names in others for name in names}
    return next((name for name in character.names if fold(name) not in taken), character.name)


def require_control(ctx: Context, who: Who) -> None:
    if ctx.controls(who):
        return
    name = quoted(who.name)
    if who.npc:
        raise Refusal(
            "{name} is not your character. Only its owner or a named GM can do that.", name=name
        )
    if ctx.is_gm:
        raise Refusal("{name} has not played in your campaign, so you are not their GM.", name=name)
    raise Refusal("{name} is not your character. Only its owner or a GM can do that.", name=name)


def controlled(ctx: Context, typed: str | None) -> Roller:
    """The character that the actor named and may act for, or else their active one."""
    if not typed:
        return me(ctx)
    found = named(ctx, typed)
    require_control(ctx, found.who)
    return found


def attacking(ctx: Context, character: str | None) -> Roller:
    """The character named, else the actor's own, else the NPC whose turn it is."""
    usual, fight = controlled(ctx, character), ctx.fight
    if character or not fight or fight.copies_of(usual.who):
        return usual
    acting = fight.acting
    if acting and acting.npc and ctx.controls(acting):
        return roller(ctx, replace(acting, key=0))
    return usual
