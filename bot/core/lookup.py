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
from rules.notation.lists import listable, punctuated_alike, with_listable_names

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
    sheet = character.sheet
    fight = ctx.fight if who.npc and who.key else None
    if fight and who.same_as(fight.roster.get(who.key, character.who)):
        # Each copy of an NPC has Wounds and conditions of its own.
        combatant = fight.battle.get(who.key)
        if combatant:
            sheet = combatant.health.onto(sheet)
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
    viewer = ctx.viewer
    shown = ctx.channel.shown
    if characters is None:
        characters = ctx.db.listings()
    for listing in characters:
        if (
            not listing.home
            or listing.owner_id == viewer.user_id
            or listing.id in shown
            or viewer.keeps(listing.who)
        ):
            yield listing


def combatants(ctx: Context) -> list[Who]:
    fight = ctx.fight
    if fight is None:
        return []

    # A combatant whose character was deleted gives up its name to any character that has it now.
    def keeps_name(who: Who) -> bool:
        ids = [listing.id for listing in ctx.db.listed(fold(who.name))]
        return not ids or who.character_id in ids or who.character_id in ctx.db.all(Character)

    present = fight.present
    copied = Counter(who.character_id for who in present)
    living = {id for id in copied if copied[id] > 1 and id in ctx.db.all(Character)}
    return [who for who in present if who.character_id in living or keeps_name(who)]


def names(ctx: Context, loosely: bool = False) -> Names:
    """A check for whether text is a whole name or, `loosely`, anything that `named` understands."""
    fighting = {fold(who.name) for who in combatants(ctx)}

    def is_known(key: str) -> bool:
        if key in fighting:
            return True
        namesakes = ctx.db.listed(key)
        if namesakes and any(known(ctx, namesakes)):
            return True
        return loosely and is_name(ctx, key)

    return is_known


def with_names_whole(ctx: Context, text: str) -> str:
    """Text in which a name such as `Hans, der Alte` or `Hard Hans` is read as that one name."""
    present = ctx.fight.present if ctx.fight else []

    def is_awkward_name(typed: str) -> bool:
        key = fold(typed)
        if not key or listable(typed) == typed:
            return False
        spellings = [name for who in present for name in (who.name, who.disguise)]
        if namesakes := ctx.db.listed(key):
            spellings += [name for listing in known(ctx, namesakes) for name in listing.names]
        return any(fold(name) == key and punctuated_alike(name, typed) for name in spellings)

    return with_listable_names(text, is_awkward_name)


def is_name(ctx: Context, typed: str) -> bool:
    return bool(_fighters(ctx, typed) or _characters(ctx, typed))


def named(ctx: Context, typed: str) -> Roller:
    """A combatant, else a character. Whole names come before parts of names.

    A name that several copies of an NPC share means that NPC, and so every copy.
    """
    fighting = _fighters(ctx, typed)
    if not _means_combatants(ctx, typed, fighting):
        found = character_named(ctx, typed)
        return Roller(_as_it_goes_by(ctx, found), found.sheet)
    first = fighting[0]
    if len(fighting) == 1:
        return roller(ctx, first)
    kinds = {(who.character_id, who.disguise) for who in fighting}
    character = ctx.db.all(Character).get(first.character_id)
    if len(kinds) > 1 or character is None:
        raise could_be(typed, fighting)
    if first.disguise:
        return Roller(replace(first, name=first.disguise, key=0), character.sheet)
    return Roller(_as_it_goes_by(ctx, character), character.sheet)


def _means_combatants(ctx: Context, typed: str, fighting: list[Who]) -> bool:
    """A part of a combatant's name gives way to a character's whole name, or to a player's."""
    if not fighting:
        return False
    key = fold(typed)
    if len(fighting) == 1 and fold(fighting[0].name) == key:
        return True
    is_whole_name = names(ctx)
    return not (is_whole_name(key) or played_by(ctx, typed))


def _as_it_goes_by(ctx: Context, character: Character) -> Who:
    """To its GM, an NPC that is here only in one disguise answers to its true name too."""
    if not (character.home and ctx.viewer.keeps(character.who)):
        return character.who
    fight = ctx.fight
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
    if who is None:
        return None
    spellings = [who.name, *who.name.split()]
    character = ctx.db.all(Character).get(who.character_id)
    if character and who.disguise:
        spellings += [character.name, *character.name.split()]
    in_whole_words = fold(typed) in map(fold, spellings)
    return who if in_whole_words or "@" in typed else None


def could_be(typed: str, people: Iterable[Who]) -> Refusal:
    choices = listed(who.name for who in people)
    return Refusal("{name} could be {choices}.", name=quoted(typed), choices=choices)


def character_named(ctx: Context, typed: str) -> Character:
    found = _characters(ctx, typed)
    if not found and _is_mention(typed):
        raise Refusal("That person plays no character here. Name one from `/char list`.")
    if not found:
        others = [listing.name for listing in known(ctx)]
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
            choices=listed(shortest_name(ctx, listing) for listing in found[:_CHOICES]),
        )
    return ctx.db.all(Character)[found[0].id]


def _is_mention(typed: str) -> bool:
    return typed.lstrip().startswith(("@", "<@"))


def _fighters(ctx: Context, typed: str) -> list[Who]:
    """`@Anna` is a person, though a combatant is called Anna. `Orc @ gate` can be a combatant."""
    eligible = [who for who in combatants(ctx) if "@" in who.name or "@" not in typed]
    return matching(typed, eligible, lambda who: who.name)


def _characters(ctx: Context, typed: str) -> list[Listing]:
    """Those with that name, else played by that person, else with it as a part of their name.

    Among them the actor's own come first, then those of this campaign.
    """
    if _is_mention(typed):
        played = played_by(ctx, typed)
        if played:
            return played
    found = (
        list(known(ctx, ctx.db.listed(fold(typed))))
        or played_by(ctx, typed)
        or matching(typed, known(ctx), lambda listing: listing.names[1])
        or matching(typed, known(ctx), lambda listing: listing.names[2])
    )
    own = [listing for listing in found if listing.owner_id == ctx.actor.id]
    here = [listing for listing in found if ctx.campaign in listing.seen_in]
    return own or here or found


def played_by(ctx: Context, typed: str) -> list[Listing]:
    """The active characters of the people with that mention or name. An NPC is nobody's."""
    mention = re.fullmatch(r"<@!?([0-9]+)>", typed.strip())
    if mention:
        users = {int(mention[1])}
    else:
        key = fold(typed)
        if not key:
            return []
        users = {
            listing.owner_id for listing in ctx.db.listings() if fold(listing.owner_name) == key
        }
    playing = (active(ctx.db, ctx.place.scopes.values(), user) for user in users)
    return [character.listing for character in playing if character and not character.home]


def shortest_name(ctx: Context, character: Character | Listing) -> str:
    """The shortest name that means this character to the actor."""
    namesakes = ctx.db.listed(fold(character.name))
    if len(namesakes) == 1 or character.owner_id == ctx.actor.id:
        return character.name
    others = (listing.names for listing in known(ctx, namesakes) if listing.id != character.id)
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
    usual = controlled(ctx, character)
    fight = ctx.fight
    if character or not fight or fight.copies_of(usual.who):
        return usual
    acting = fight.acting
    if acting and acting.npc and ctx.controls(acting):
        return roller(ctx, replace(acting, key=0))
    return usual
