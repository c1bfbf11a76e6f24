"""Keeping characters and NPCs."""

from msgspec.structs import replace

from bot.records.server import Character, Player
from bot.services import lookup, rolls, settings
from bot.services.combat import combatants
from bot.services.combat.wounds import as_in, keeper, resize, running_fights
from bot.services.context import Context
from bot.sheets import Reading
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS, Weapon, read_damage, read_qualities
from rules.names import fold, only, tidy
from rules.notation.lists import read_amount
from rules.refusal import Refusal, listed, quoted
from rules.sheet import MAX_FORTUNE, MAX_WOUNDS, Pool, Sheet

MAX_EACH = 500
MAX_ON_SERVER = 5000


def draft(ctx: Context, name: str, npc: bool | None) -> Character:
    """The actor's character of that name, or a new one that is not saved yet."""
    name = tidy(name)
    if not any(map(str.isalpha, name)):
        raise Refusal(f"A name needs a letter, or {quoted(name)} would be read as a target.")
    if npc:
        ctx.require_gm("keep NPCs")
    namesakes = ctx.db.characters_by_name().get(fold(name), ())
    character = next((one for one in namesakes if one.owner_id == ctx.actor.id), None)
    if character is None:
        everyone = ctx.db.all(Character).values()
        owned = sum(one.owner_id == ctx.actor.id for one in everyone)
        if owned >= MAX_EACH or len(everyone) >= MAX_ON_SERVER:
            raise Refusal(
                f"A person can keep {MAX_EACH} characters, and a server {MAX_ON_SERVER}. "
                "Make room with `/char delete`."
            )
        character = Character(ctx.id, ctx.actor.id, ctx.actor.name, name, Sheet())
    if npc is None or npc == bool(character.home):
        return character
    combatants.require_not_in(running_fights(ctx), character, "change whether they are an NPC")
    return replace(character, home=tuple(ctx.place.scopes.values()) if npc else ())


def save(ctx: Context, name: str, reading: Reading, npc: bool | None, typed: bool) -> Character:
    """Write what was read over what was there. Only a typed `W 8/12` moves points already spent."""
    character, new = draft(ctx, name, npc), reading.sheet
    sheet = character.sheet.updated(new)
    if typed and new.fortune and new.fortune.left != new.fortune.full:
        sheet = replace(sheet, fortune=new.fortune)
    if typed and new.wounds and new.wounds.left != new.wounds.full:
        sheet = replace(sheet, wounds=new.wounds)
        if held := keeper(ctx, character):
            combatants.set_wounds(ctx, *held, str(new.wounds.left))
    character = replace(character, owner_name=ctx.actor.name, sheet=sheet)
    ctx.db.put(character)
    resize(ctx, character)
    if not character.home and not is_playing(ctx):
        picks = ctx.player.active | {ctx.place.server_id: character.id}
        ctx.db.put(replace(ctx.player, active=picks))
    return as_it_stands(ctx, character)


def is_playing(ctx: Context) -> int:
    """The id of the actor's active character here, or 0."""
    return lookup.me(ctx).who.character_id


def readable(ctx: Context, name: str | None) -> Character:
    """A character whose numbers the actor may see: the one named, or their active one."""
    return by_id(ctx, (lookup.named(ctx, name) if name else lookup.me(ctx)).who.character_id)


def by_id(ctx: Context, id: int) -> Character:
    character = ctx.db.all(Character).get(id)
    if character is None:
        raise Refusal("There is no such character here. Save one with `/char set`.")
    if not ctx.viewer.reads(character.who):
        raise Refusal(f"{quoted(character.name)} is an NPC, whose numbers are for its GM alone.")
    return character


def kept(ctx: Context, name: str | None) -> Character:
    """A character that the actor may change."""
    character = readable(ctx, name)
    lookup.require_control(ctx, character.who)
    return character


def shown(ctx: Context, name: str | None) -> Character:
    return as_it_stands(ctx, readable(ctx, name), name)


def as_it_stands(ctx: Context, character: Character, name: str | None = None) -> Character:
    """The character with the Wounds that they, or the copy of that name, have in a fight."""
    who, fight = lookup.named(ctx, name).who if name else character.who, ctx.fight
    held = (fight, who.key) if fight and who.npc and who.key else keeper(ctx, character)
    return as_in(*held, character) if held else character


def roster(ctx: Context) -> list[Character]:
    """The characters that the actor may list, their own first."""
    visible = (one for one in lookup.known(ctx) if ctx.viewer.reads(one.who))
    return sorted(visible, key=lambda c: (bool(c.home), c.owner_id != ctx.actor.id, fold(c.name)))


def arm(
    ctx: Context,
    name: str,
    damage: str,
    group: str | None,
    qualities: str | None,
    whose: str | None,
) -> Character:
    """Add a weapon, or change the one of that name and keep what is not given."""
    character, name = kept(ctx, whose), tidy(name)
    rating, strength = read_damage(damage)
    old = next((one for one in character.sheet.weapons if fold(one.name) == fold(name)), None)
    weapon = replace(old or Weapon(name, 0), name=name, damage=rating, strength=strength)
    if group or not old:
        group, ranged = _group(character.sheet, name, group)
        weapon = replace(weapon, group=group, ranged=ranged, skill="")
    if qualities is not None:
        weapon = replace(weapon, qualities=read_qualities(qualities))
    character = replace(character, sheet=character.sheet.updated(Sheet(weapons=(weapon,))))
    ctx.db.put(character)
    return character


def adjust(ctx: Context, wounds: str | None, fortune: str | None, whose: str | None) -> Character:
    if wounds is None and fortune is None:
        raise Refusal("Say what to change: `wounds` or `fortune`, as a value or like `-3`.")
    character = kept(ctx, whose)
    sheet = character.sheet
    held, fight = keeper(ctx, character), ctx.fight
    copies = combatants.copies_of(fight, lookup.controlled(ctx, whose).who) if fight else []
    if wounds is not None and fight and character.home and copies:
        if len(copies) > 1:
            raise Refusal(f"Say whose Wounds: {listed(one.name for one in copies)}.")
        held, whose = (fight, copies[0].key), copies[0].name
    if wounds is not None and held:
        combatants.set_wounds(ctx, *held, wounds)
    elif wounds is not None:
        sheet = replace(sheet, wounds=_adjusted(sheet.wounds, wounds, "Wounds", MAX_WOUNDS))
    if fortune is not None:
        sheet = replace(sheet, fortune=_adjusted(sheet.fortune, fortune, "Fortune", MAX_FORTUNE))
    character = replace(character, sheet=sheet)
    ctx.db.put(character)
    return as_it_stands(ctx, character, whose)


def use(ctx: Context, name: str, scope: str) -> Character:
    character = lookup.character_named(ctx, name)
    if character.owner_id != ctx.actor.id:
        raise Refusal(f"{quoted(character.name)} is not your character.")
    chosen, *narrower = settings.scopes_from(ctx, scope)
    # A narrower pick would hide this one in the very channel where it was made.
    picks = {id: pick for id, pick in ctx.player.active.items() if id not in narrower}
    ctx.db.put(replace(ctx.player, active=picks | {chosen: character.id}))
    return character


def deletable(ctx: Context, character: Character) -> Character:
    npc_of_theirs = bool(character.home) and ctx.controls(character.who)
    tidying_up = ctx.actor.manager and not character.home
    if not (ctx.is_mine(character.who) or npc_of_theirs or tidying_up):
        raise Refusal("Only its owner, or someone with Manage Server, can delete that character.")
    combatants.require_not_in([ctx.fight], character, "delete them")
    return character


def delete(ctx: Context, character_id: int) -> Character:
    character = deletable(ctx, by_id(ctx, character_id))
    ctx.db.drop(character)
    owner = ctx.db.get(Player, character.owner_id)
    picks = {scope: id for scope, id in owner.active.items() if id != character_id}
    ctx.db.put(replace(owner, active=picks))
    return character


def refresh_fortune(ctx: Context) -> list[Character]:
    ctx.require_gm("refresh Fortune")
    refreshed = [
        replace(one, sheet=replace(one.sheet, fortune=Pool(max(pool.left, pool.full), pool.full)))
        for one in rolls.party_members(ctx)
        if (pool := one.sheet.fortune)
    ]
    if not refreshed:
        raise Refusal(
            "No active character here has Fortune saved. Add `Fortune 2` with `/char set`."
        )
    for character in refreshed:
        ctx.db.put(character)
    return refreshed


def _adjusted(pool: Pool | None, typed: str, what: str, most: int) -> Pool:
    number, signed = read_amount(typed, what, most)
    if pool is None:
        if signed:
            raise Refusal(f"No {what} is saved to change. Give a value, such as `3`.")
        return Pool(number, number)
    if not signed:
        return Pool(number, pool.full)
    # Healing stops at full, but a GM may award Fortune above it.
    ceiling = pool.full if what == "Wounds" else most
    return Pool(Pool(pool.left, ceiling).healed(number).left, pool.full)


def _group(sheet: Sheet, weapon: str, typed: str | None) -> tuple[str, bool]:
    """A weapon group's name, and whether it is ranged."""
    groups = dict.fromkeys(MELEE_GROUPS, False) | dict.fromkeys(RANGED_GROUPS, True)
    if not typed:
        # `Crossbow` and `Longbow` say their group, and must not be swung like swords.
        inside = (
            g for g in sorted(groups, key=len, reverse=True) if fold(weapon).endswith(fold(g))
        )
        group = next(inside, "Basic")
        return group, groups[group]
    for skill in sheet.skills:
        kind = skill.name.partition("(")[2].rstrip(")")
        if skill.characteristic in ("WS", "BS") and fold(kind) == fold(typed):
            return kind, skill.characteristic == "BS"
    if found := only(typed, groups, str):
        return found, groups[found]
    raise Refusal(f"{quoted(typed)} is not a weapon group. Choose {listed(groups, most=20)}.")
