"""Saving a character from stats or a file, and second thoughts about a save."""

from msgspec import json
from msgspec.structs import replace

from bot.cogs.characters.actions import characters, storing
from bot.core import history, lookup, party
from bot.core.context import Context
from bot.records.server import Character, Listing, Save, Unsaved
from bot.sheets import Reading, read_stats
from rules.characters import sheet_changes
from rules.characters.changes import Change
from rules.characters.counters import CRITICAL_WOUNDS, counts
from rules.characters.sheet import Sheet
from rules.health.health import Health
from rules.language.names import fold, tidy
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text
from rules.notation.lists import MENTION, Amount

MAX_EACH = 500
MAX_ON_SERVER = 5000

_SAVES_KEPT = 3
# Saves are read along with their character, so of very large ones only the latest is kept.
_SAVES_BYTES = 100_000
_QUESTIONS_KEPT = 10


def runs_a_table(ctx: Context) -> bool:
    """Whether the actor is a GM with players to keep numbers from, which nobody is in a DM."""
    return ctx.is_gm and ctx.place.server_id != ctx.place.channel_id


def meant(ctx: Context, name: str, npc: bool | None) -> Character | None:
    """The saved character that a name means, or None if it is for a new one."""
    if MENTION.fullmatch(name.strip()) or (name.startswith("@") and lookup.played_by(ctx, name)):
        return characters.kept(ctx, name)
    key = fold(_valid(name))
    if npc:
        ctx.require_gm(Text("Only a GM can keep NPCs."))
    listing = _listing_meant(ctx, name, key)
    return ctx.db.all(Character)[listing.id] if listing else None


def _listing_meant(ctx: Context, name: str, key: str) -> Listing | None:
    """The actor's own character of that name, or an NPC that they keep. `key` is it folded."""
    namesakes = ctx.db.listed(key)
    for listing in namesakes:
        if ctx.is_mine(listing.who):
            return listing
    npcs = [listing for listing in namesakes if listing.home and ctx.viewer.keeps(listing.who)]
    if len(npcs) > 1:
        raise Refusal(
            "{name} could be {names}. Type one of those.",
            name=quoted(name),
            names=listed(lookup.shortest_name(ctx, npc) for npc in npcs),
        )
    if npcs:
        return npcs[0]
    return _named_with_owner(ctx, name, key)


def _named_with_owner(ctx: Context, name: str, key: str) -> Listing | None:
    """A name such as `Hans (Anna)` leaves no doubt."""
    for listing in ctx.db.listed(fold(name.rpartition("(")[0])):
        if ctx.controls(listing.who) and key in map(fold, listing.names[1:]):
            return listing
    return None


def doubtful(ctx: Context, name: str, npc: bool | None) -> list[Character]:
    """The saved characters that may be meant by a name that none of the actor's has exactly.

    A player can mean only their own.
    """
    if npc:
        return []
    key = fold(name)
    everyone = ctx.db.all(Character)
    # `Otto` means Brother Otto in every other command.
    partly = (listing for listing in ctx.db.listings() if key in map(fold, listing.name.split()))
    if not runs_a_table(ctx):
        return [everyone[listing.id] for listing in partly if ctx.is_mine(listing.who)]
    copied = (who.character_id for who in lookup.combatants(ctx) if fold(who.name) == key)
    found = [
        *ctx.db.listed(key),
        *(everyone[id].listing for id in copied if id in everyone),
    ]
    known = lookup.known(ctx, found or partly)
    return list(everyone.among(listing.id for listing in known).values())


def blank(ctx: Context, name: str) -> Character:
    """A new character, not saved yet."""
    everyone = ctx.db.listings()
    owned = sum(listing.owner_id == ctx.actor.id for listing in everyone)
    if owned >= MAX_EACH or len(everyone) >= MAX_ON_SERVER:
        raise Refusal(
            "A person can keep {each} characters, and a server {all}. "
            "Make room with `/char delete`.",
            each=MAX_EACH,
            all=MAX_ON_SERVER,
        )
    return Character(ctx.id, ctx.actor.id, ctx.actor.name, _free(ctx, name, None), Sheet())


def save(
    ctx: Context,
    old: Character,
    reading: Reading,
    npc: bool | None,
    remove: str | None = None,
    rename: str | None = None,
) -> Character:
    """Write a reading over a character. Only a typed `W 8/12` moves points already spent."""
    new = _as_npc(ctx, old, npc)
    sheet = _written_over(old.sheet, reading, remove)
    new = replace(new, sheet=sheet, name=_free(ctx, rename, old) if rename else old.name)
    if ctx.is_mine(old.who):
        new = replace(new, owner_name=ctx.actor.name)
    fresh = old.id == ctx.id
    adopted = ctx.is_mine(new.who) and not new.home and not characters.is_playing(ctx)
    if fresh or adopted:
        new = party.seen_here(ctx, new)
    new = _store(ctx, old, new, Change() if fresh else _stated(reading))
    if old.home and not new.home:
        # Undo would put numbers that were secret onto a sheet that is now public.
        new = replace(new, saves={})
    elif not fresh:
        new = _noted(ctx, old, new, reading)
    ctx.db.put(new)
    if adopted:
        party.adopt(ctx, new)
    return new


def less(sheet: Sheet, remove: str | None) -> Sheet:
    """The sheet without the things in a typed list."""
    if not remove:
        return sheet
    return sheet_changes.without(sheet, sheet_changes.picked(sheet, remove))


def _written_over(sheet: Sheet, reading: Reading, remove: str | None) -> Sheet:
    read = reading.sheet
    sheet = sheet_changes.updated(less(sheet, remove), read)
    if "Fortune" in reading.slashed:
        sheet = replace(sheet, fortune=read.fortune)
    if CRITICAL_WOUNDS in reading.slashed:
        sheet = replace(sheet, critical_wounds=read.critical_wounds)
    if "Wounds" in reading.slashed:
        sheet = replace(sheet, wounds=read.wounds)
    return sheet


def is_news(old: Character, new: Character, shed_spent: bool) -> bool:
    """Whether a player's character gained Wounds or Fortune or had a counter changed.

    The table is told of those. A first value, or a new name, counts if they may be standing in
    for a character who had spent some.
    """
    if new.home:
        return False
    pools = ((old.sheet.wounds, new.sheet.wounds), (old.sheet.fortune, new.sheet.fortune))
    for was, now in pools:
        if not now:
            continue
        if was and now.left > was.left:
            return True
        if shed_spent and (not was or old.name != new.name):
            return True
    counters_kept = counts(old.sheet).items() <= counts(new.sheet).items()
    return not counters_kept


def hold(ctx: Context, name: str, reading: Reading, stats: str) -> None:
    """Keep what was typed or imported until the actor says who it is for."""
    if stats:
        held = Unsaved(name, stats)
    else:
        held = Unsaved(
            name, "", reading.sheet, reading.unread, reading.more_unread, reading.ungrouped
        )
    newest = [*ctx.player.unsaved.items(), (ctx.id, held)][-_QUESTIONS_KEPT:]
    ctx.db.put(replace(ctx.player, unsaved=dict(newest)))


def release(ctx: Context, id: int) -> tuple[str, Reading]:
    """The name and the reading that were held. They can be had once."""
    unsaved = dict(ctx.player.unsaved)
    held = unsaved.pop(id, None)
    if held is None:
        raise Refusal(
            "That was answered already, or is older than your last {n} such questions.",
            n=_QUESTIONS_KEPT,
        )
    ctx.db.put(replace(ctx.player, unsaved=unsaved))
    if held.sheet is None:
        return held.name, read_stats(held.stats, ctx.languages)
    return held.name, Reading(
        held.name, held.sheet, held.unread, held.more_unread, ungrouped=held.ungrouped
    )


def make_npc(ctx: Context, old: Character) -> Character:
    if old.home:
        raise Refusal("{name} is an NPC already.", name=quoted(old.name))
    return storing.store(ctx, _as_npc(ctx, old, True))


def undo(ctx: Context, old: Character, save_id: int) -> tuple[Character, Sheet]:
    """The character with a save taken back, and what stays because it has changed since."""
    made = _save(old, save_id)
    change = made.change
    # What it did to their health is a step, unless that went with a fight that has ended.
    has_steps = bool(ctx.db.history.steps_of(save_id))
    if has_steps:
        change = replace(
            change, before=Health().onto(change.before), after=Health().onto(change.after)
        )
    sheet, later = sheet_changes.undone(old.sheet, change)
    name = old.name
    if made.renamed and made.renamed[1] == name:
        name = _free(ctx, made.renamed[0], old)
    saves = {id: save for id, save in old.saves.items() if id != save_id}
    new = _store(ctx, old, replace(old, name=name, sheet=sheet, saves=saves), Change())
    if has_steps:
        history.undo(ctx, save_id)
        # Copies of an NPC that joined a fight since have yet to follow the sheet.
        new = storing.store(ctx, ctx.db.all(Character)[new.id])
    return new, later


def drop_stale(ctx: Context, old: Character, save_id: int) -> Character:
    """Take off what an import kept though its file lacked it. Undoing the import brings it back."""
    made = _save(old, save_id)
    sheet, change = sheet_changes.dropped(old.sheet, made.stale or Sheet(), made.change)
    if sheet == old.sheet:
        raise Refusal("Those are gone already, or were changed after the import.")
    saves = old.saves | {save_id: replace(made, change=change, stale=Sheet())}
    new = replace(old, sheet=sheet, saves=saves)
    ctx.db.put(new)
    return new


def _stated(reading: Reading) -> Change:
    """The Wounds, Fortune and counters that a reading gives outright."""
    sheet = reading.sheet
    wounds = fortune = None
    if "Wounds" in reading.slashed and sheet.wounds:
        wounds = Amount(sheet.wounds.left, signed=False)
    if "Fortune" in reading.slashed and sheet.fortune:
        fortune = Amount(sheet.fortune.left, signed=False)
    counters = {name: Amount(count, signed=False) for name, count in sheet.counters.items()}
    if CRITICAL_WOUNDS in reading.slashed:
        counters[CRITICAL_WOUNDS] = Amount(sheet.critical_wounds, signed=False)
    return Change(wounds=wounds, fortune=fortune, counters=counters)


def _store(ctx: Context, old: Character, new: Character, stated: Change) -> Character:
    if new.name != old.name:
        characters.note_spent(ctx, old)
    return storing.store(ctx, new, stated)


def _noted(ctx: Context, old: Character, new: Character, reading: Reading) -> Character:
    """The character with a note of this save, if it lost anything or left anything stale."""
    change = sheet_changes.change(old.sheet, new.sheet)
    unmentioned = sheet_changes.unmentioned(new.sheet, reading.sheet)
    stale = unmentioned if reading.name and unmentioned != Sheet() else None
    renamed = (old.name, new.name) if old.name != new.name else None
    # Typed stats that only add to a sheet lose nothing.
    changed = new.sheet != old.sheet if reading.name else change.before != Sheet()
    if not (changed or stale or renamed):
        return new
    saves = [*old.saves.items(), (ctx.id, Save(change, renamed, stale))]
    kept = _SAVES_KEPT if len(json.encode(saves[-_SAVES_KEPT:])) <= _SAVES_BYTES else 1
    return replace(new, saves=dict(saves[-kept:]))


def _save(character: Character, id: int) -> Save:
    if id not in character.saves:
        raise Refusal(
            "That was undone already, or is older than the last {n} saves of {name}.",
            n=_SAVES_KEPT,
            name=quoted(character.name),
        )
    return character.saves[id]


def _as_npc(ctx: Context, character: Character, npc: bool | None) -> Character:
    if npc is None or npc == bool(character.home):
        return character
    if npc:
        ctx.require_gm(Text("Only a GM can keep NPCs."))
    name = quoted(character.name)
    if not ctx.is_mine(character.who):
        raise Refusal(
            "Only its owner can change whether {name} is an NPC. Leave out `npc`.", name=name
        )
    if storing.standing_in(ctx, character):
        raise Refusal(
            "{name} is in a fight. To change whether they are an NPC, use `/fight remove` there "
            "first.",
            name=name,
        )
    if npc:
        characters.unpick(ctx, character)
    return replace(character, home=tuple(ctx.place.scopes.values()) if npc else ())


def _valid(name: str) -> str:
    name = tidy(name)
    if not any(map(str.isalpha, name)):
        raise Refusal(
            "A name needs a letter, or {name} would be read as a target.", name=quoted(name)
        )
    return name


def _free(ctx: Context, name: str, character: Character | None) -> str:
    """A name that would mean this character, or a new one, and no other that its owner keeps."""
    name = _valid(name)
    if fold(name) == characters.NOBODY:
        raise Refusal(
            "{name} means no character in `/char use`. Choose another name.", name=quoted(name)
        )
    owner_id = character.owner_id if character else ctx.actor.id
    namesakes = lookup.known(ctx, ctx.db.listed(fold(name)))
    for other in namesakes:
        if character and other.id == character.id:
            continue
        if other.owner_id == owner_id or (other.home and ctx.viewer.keeps(other.who)):
            raise Refusal("There is already a character called {name}.", name=quoted(other.name))
    return name
