"""Where a player's Wounds are kept: on their sheet or, until it ends, by their latest fight."""

from msgspec.structs import replace

from bot.records.fights import Fight
from bot.records.server import Channel, Character
from bot.services.context import Context
from rules.sheet import Pool


def running_fights(ctx: Context) -> list[Fight]:
    """The fights in every channel of this server."""
    channels = ctx.db.all(Channel).values()
    records = (ctx.db.record(channel.fight_id) for channel in channels if channel.fight_id)
    return [record for record in records if isinstance(record, Fight)]


def keeper(ctx: Context, character: Character) -> tuple[Fight, int] | None:
    """The fight that keeps a player's Wounds, and their key in it. They may have left it."""
    for fight in () if character.home else running_fights(ctx):
        for key in fight.battle.everyone:
            member = fight.roster[key]
            if member.who.character_id == character.id and not member.moved_on:
                return fight, key
    return None


def as_in(fight: Fight, key: int, character: Character) -> Character:
    """The character with the Wounds that this combatant has."""
    left, pool = fight.battle.everyone[key].wounds, fight.roster[key].wounds
    if left is None or pool is None:
        return character
    full = character.sheet.wounds.full if character.sheet.wounds else pool.full
    return replace(character, sheet=replace(character.sheet, wounds=Pool(left, full)))


def carry_over(ctx: Context, fight: Fight) -> None:
    for key in fight.battle.everyone:
        member = fight.roster[key]
        character = ctx.db.all(Character).get(member.who.character_id)
        if character and not (character.home or member.who.npc or member.moved_on):
            ctx.db.put(as_in(fight, key, character))


def bring(ctx: Context, character: Character, to: Fight) -> Character:
    """The character as they come to a fight. One that was left unfinished lets go of them."""
    held = keeper(ctx, character)
    if held is None or held[0].id == to.id:
        return character
    fight, key = held
    gone = replace(fight.roster[key], moved_on=True)
    ctx.db.save(replace(fight, roster=fight.roster | {key: gone}))
    character = as_in(fight, key, character)
    ctx.db.put(character)
    return character


def resize(ctx: Context, character: Character) -> None:
    """Tell the tracker of a change to a player's full Wounds."""
    if (held := keeper(ctx, character)) and (pool := character.sheet.wounds):
        fight, key = held
        if old := fight.roster[key].wounds:
            member = replace(fight.roster[key], wounds=Pool(old.left, pool.full))
            ctx.db.save(replace(fight, roster=fight.roster | {key: member}))
