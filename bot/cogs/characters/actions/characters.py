"""Finding, arming, adjusting, choosing and deleting characters and NPCs."""

import re
from functools import partial

from msgspec.structs import replace

from bot.cogs.characters.actions import storing
from bot.cogs.settings.actions import settings
from bot.core import history, lookup, party
from bot.core.context import Context, is_campaign
from bot.records.people import Who
from bot.records.server import Character, Listing, Player, Scope
from bot.store.store import Store
from bot.store.unit_of_work import UnitOfWork
from rules.characters import sheet_changes
from rules.characters.sheet import Sheet
from rules.combat.qualities import read_qualities
from rules.combat.weapon import (
    MAX_RANGE,
    MELEE_GROUPS,
    RANGED_GROUPS,
    REACHES,
    Weapon,
    reach_named,
    read_damage,
    yards,
)
from rules.combat.weapon_groups import group_of
from rules.language.names import fold, only, tidy
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Term
from rules.language.vocabulary import Languages, meaning
from rules.language.vocabulary.phrases import in_english

# What `/char use` takes for no character.
NOBODY = "none"


def is_playing(ctx: Context) -> int:
    """The id of the actor's active character here, or 0."""
    return lookup.me(ctx).who.character_id


def readable(ctx: Context, name: str | None) -> Character:
    """A character whose numbers the actor may see: the one named, or their active one."""
    if not (name or is_playing(ctx)):
        raise Refusal(
            "You play no character here. Name one, choose one with `/char use`, or save one with "
            "`/char set`."
        )
    who = lookup.named(ctx, name).who if name else lookup.me(ctx).who
    # Its sheet may have another name than the one that it goes by.
    _require_readable(ctx, who)
    return by_id(ctx, who.character_id)


def by_id(ctx: Context, id: int) -> Character:
    character = ctx.db.all(Character).get(id)
    if character is None:
        raise Refusal("There is no such character here. Save one with `/char set`.")
    _require_readable(ctx, character.who)
    return character


def _require_readable(ctx: Context, who: Who) -> None:
    """The sheet of one in disguise would give its true name, even where numbers are shown."""
    if not ctx.viewer.reads(who) or (who.disguise and not ctx.viewer.keeps(who)):
        raise Refusal(
            "{name} is an NPC, whose numbers are for its GM alone.", name=quoted(who.name)
        )


def kept(ctx: Context, which: str | int | None) -> Character:
    """A character that the actor may change, by name or by id."""
    character = by_id(ctx, which) if isinstance(which, int) else readable(ctx, which)
    lookup.require_control(ctx, character.who)
    return character


def shown(ctx: Context, name: str | None) -> Character:
    """A character as they are now. An NPC's copy in the fight has its own Wounds."""
    character = readable(ctx, name)
    who = lookup.named(ctx, name).who if name else character.who
    if character.home and (found := history.fighting(ctx, who)):
        return replace(character, sheet=lookup.roller(ctx, found[1]).sheet)
    return character


def roster(ctx: Context) -> list[Listing]:
    """The characters that the actor may list, their own first."""
    visible = (listing for listing in lookup.known(ctx) if ctx.viewer.reads(listing.who))
    return sorted(
        visible,
        key=lambda listing: (
            bool(listing.home),
            listing.owner_id != ctx.actor.id,
            fold(listing.name),
        ),
    )


async def owned_everywhere(
    store: Store, user_id: int, first: int, most: int
) -> tuple[list[Character], list[int]]:
    """Some of a user's characters, from the id `first` on, and the ids of the rest."""
    read = partial(store.run, writes=False, user_id=user_id)
    server_of: dict[int, int] = {}
    for server_id in await store.servers_of(user_id):
        listings = await read(server_id, UnitOfWork.listings)
        for listing in listings:
            if listing.owner_id == user_id:
                server_of[listing.id] = server_id
    ids = sorted(id for id in server_of if id >= first)
    found = [await read(server_of[id], partial(_stored, id)) for id in ids[:most]]
    return list(filter(None, found)), ids[most:]


def _stored(id: int, db: UnitOfWork) -> Character | None:
    return db.all(Character).get(id)


def arm(
    ctx: Context,
    name: str,
    damage: str,
    group: str | None,
    qualities: str | None,
    distance: str | None,
    reach: str | None,
    whose: str | None,
) -> tuple[Character, bool]:
    """Add a weapon, or change the one of that name and keep what is not given.

    The second result says whether its group is known.
    """
    character = kept(ctx, whose)
    name = tidy(name)
    sheet = character.sheet
    languages = ctx.languages
    rating, strength = read_damage(in_english(damage, languages, "bonus"))
    old = next((weapon for weapon in sheet.weapons if fold(weapon.name) == fold(name)), None)
    weapon = replace(old or Weapon(name, 0), name=name, damage=rating, strength=strength)
    weapon = replace(weapon, sized=weapon.sized and not strength)
    if distance is not None:
        weapon = replace(weapon, range=_range(distance, sheet, languages))
    if reach is not None:
        weapon = replace(weapon, reach=_reach(in_english(reach, languages, "reach", "word")))
    known = True
    if group or not old:
        weapon, known = _with_group(weapon, sheet, group, languages)
    _require_range_or_reach(weapon, distance, reach)
    if qualities is not None:
        weapon = replace(weapon, qualities=read_qualities(qualities, languages))
    character = replace(character, sheet=sheet_changes.updated(sheet, Sheet(weapons=(weapon,))))
    ctx.db.put(character)
    return character, known


def _with_group(
    weapon: Weapon, sheet: Sheet, typed: str | None, languages: Languages
) -> tuple[Weapon, bool]:
    """The weapon in the group that was typed or that its name gives, and whether there is one."""
    ranged = None
    if weapon.range:
        ranged = True
    elif weapon.reach:
        ranged = False
    usual = group_of(weapon.name, sheet.skills, ranged, languages)
    found = _group(sheet, typed, languages) if typed else usual
    if found:
        return replace(weapon, group=found[0], ranged=found[1], skill=""), True
    if ranged:
        return replace(weapon, group="", ranged=True), False
    return weapon, False


def _require_range_or_reach(weapon: Weapon, distance: str | None, reach: str | None) -> None:
    """Refuse a typed range or reach that does not suit the weapon's group."""
    melee_with_range = distance and weapon.range and not weapon.ranged
    ranged_with_reach = reach and weapon.reach and weapon.ranged
    if melee_with_range or ranged_with_reach:
        raise Refusal(
            "A ranged weapon has a `range` and a melee weapon a `reach`, and {name} is in the "
            "group {group}. Leave one out, or give another `group`.",
            name=quoted(weapon.name),
            group=quoted(weapon.group),
        )


def usual_scope(ctx: Context) -> str:
    """The server or, if that would displace a character of another campaign, this campaign."""
    server_id = ctx.place.server_id
    inside = ctx.campaign_inward
    old = lookup.active(ctx.db, [server_id], ctx.actor.id)
    elsewhere = old.seen_in.difference(inside) if old else ()
    if any(id == server_id or is_campaign(ctx.db.get(Scope, id)) for id in elsewhere):
        return next(name for name, id in ctx.place.scopes.items() if id == ctx.campaign)
    return "server"


def use(ctx: Context, name: str, scope: str) -> Character | None:
    """Choose the actor's character or, with `none`, leave this campaign."""
    translated = meaning(name, ctx.languages, "word") == NOBODY and not lookup.is_name(ctx, name)
    if translated or fold(name) == NOBODY:
        party.leave(ctx)
        return None
    character = lookup.character_named(ctx, name)
    if character.owner_id != ctx.actor.id:
        raise Refusal("{name} is not your character.", name=quoted(character.name))
    chosen, *narrower = settings.scopes_from(ctx, scope)
    # A narrower pick would hide this one in the very channel where it was made.
    picks = {id: pick for id, pick in ctx.player.active.items() if id not in narrower}
    ctx.db.put(replace(ctx.player, active=picks | {chosen: character.id}))
    ctx.db.put(party.seen_here(ctx, character))
    return character


def deletable(ctx: Context, character: Character) -> Character:
    npc_of_theirs = bool(character.home) and ctx.controls(character.who)
    tidying_up = ctx.actor.manager and not character.home
    if not (ctx.is_mine(character.who) or npc_of_theirs or tidying_up):
        raise Refusal("Only its owner, or someone with Manage Server, can delete that character.")
    if storing.standing_in(ctx, character):
        raise Refusal(
            "{name} is in a fight. To delete them, use `/fight remove` in its channel first.",
            name=quoted(character.name),
        )
    return character


def delete(ctx: Context, character_id: int) -> Character:
    character = deletable(ctx, by_id(ctx, character_id))
    storing.detach(ctx.db, character)
    ctx.db.drop(character)
    unpick(ctx, character)
    note_spent(ctx, character)
    return character


def unpick(ctx: Context, character: Character) -> None:
    """Make sure that its owner is not playing this character anywhere."""
    owner = ctx.db.get(Player, character.owner_id)
    picks = {scope: id for scope, id in owner.active.items() if id != character.id}
    if picks != owner.active:
        ctx.db.put(replace(owner, active=picks))


def note_spent(ctx: Context, character: Character) -> None:
    """Note that a name is being given up, if making it again would win points back."""
    pools = filter(None, (character.sheet.wounds, character.sheet.fortune))
    if not character.home and any(pool.left < pool.full for pool in pools):
        ctx.db.put(replace(ctx.db.get(Player, character.owner_id), shed_spent=True))


def _range(typed: str, sheet: Sheet, languages: Languages) -> int:
    # The x of `BSx3` is a sign, and no part of the word.
    english = in_english(re.sub(r"(?i)(?<=\d)x|x(?= ?\d)", "*", typed), languages, "bonus", "word")
    distance = yards(english, sheet.characteristics.get("S"))
    if distance is None and fold(english) not in ("0", "none"):
        raise Refusal(
            "{typed} is not a range. Type yards from 1 to {most}, or `SBx3` once Strength is "
            "saved.",
            typed=quoted(typed),
            most=MAX_RANGE,
        )
    return distance or 0


def _reach(typed: str) -> str:
    if not reach_named(typed) and fold(typed) != "none":
        raise Refusal(
            "{typed} is not a reach. Choose {reaches}.",
            typed=quoted(typed),
            reaches=listed(Term(reach, "reach") for reach in REACHES),
        )
    return reach_named(typed)


def _group(sheet: Sheet, typed: str, languages: Languages) -> tuple[str, bool]:
    """A weapon group's name, and whether it is ranged."""
    groups = dict.fromkeys(MELEE_GROUPS, False) | dict.fromkeys(RANGED_GROUPS, True)
    if name := meaning(typed, languages, "weapon group"):
        return name, groups[name]
    for skill in sheet.skills:
        kind = skill.name.partition("(")[2].rstrip(")")
        if skill.characteristic in ("WS", "BS") and fold(kind) == fold(typed):
            return kind, skill.characteristic == "BS"
    if found := only(typed, groups, str):
        return found, groups[found]
    raise Refusal(
        "{typed} is not a weapon group. Choose {groups}.",
        typed=quoted(typed),
        groups=listed((Term(group, "weapon group") for group in groups), most=20),
    )
