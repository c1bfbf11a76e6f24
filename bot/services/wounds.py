"""Where a player's Wounds are kept: on their sheet or, until it ends, by their latest fight."""

from msgspec.structs import replace

from bot.records.fights import Fight
from bot.records.server import Channel, Character
from bot.services.table import Table
from rules.sheet import Pool


def running_fights(table: Table) -> list[Fight]:
    """The fights in every channel of this server."""
    channels = table.ledger.all(Channel).values()
    records = (table.ledger.record(channel.fight_id) for channel in channels if channel.fight_id)
    return [record for record in records if isinstance(record, Fight)]


def keeper(table: Table, character: Character) -> tuple[Fight, int] | None:
    """The fight that keeps a player's Wounds, and their key in it. They may have left it."""
    for fight in () if character.home else running_fights(table):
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


def carry_over(table: Table, fight: Fight) -> None:
    for key in fight.battle.everyone:
        member = fight.roster[key]
        character = table.ledger.all(Character).get(member.who.character_id)
        if character and not (character.home or member.who.npc or member.moved_on):
            table.ledger.put(as_in(fight, key, character))


def bring(table: Table, character: Character, to: Fight) -> Character:
    """The character as they come to a fight. One that was left unfinished lets go of them."""
    held = keeper(table, character)
    if held is None or held[0].id == to.id:
        return character
    fight, key = held
    gone = replace(fight.roster[key], moved_on=True)
    table.ledger.save(replace(fight, roster=fight.roster | {key: gone}))
    character = as_in(fight, key, character)
    table.ledger.put(character)
    return character


def resize(table: Table, character: Character) -> None:
    """Tell the tracker of a change to a player's full Wounds."""
    if (held := keeper(table, character)) and (pool := character.sheet.wounds):
        fight, key = held
        if old := fight.roster[key].wounds:
            member = replace(fight.roster[key], wounds=Pool(old.left, pool.full))
            table.ledger.save(replace(fight, roster=fight.roster | {key: member}))
