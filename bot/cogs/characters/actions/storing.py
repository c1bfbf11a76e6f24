"""Storing a character who was saved again, renamed or deleted, so that every fight agrees."""

from msgspec.structs import replace

from bot.core import timeline
from bot.core.context import Context
from bot.records.fights import Fight
from bot.records.server import Character
from bot.records.steps import Resaved, Step
from bot.store.unit_of_work import UnitOfWork
from rules.characters import characteristics
from rules.characters.changes import Change
from rules.combat import initiative
from rules.health.health import Health

_NOTHING = Change()


def standing_in(ctx: Context, character: Character) -> list[Fight]:
    """The running fights in which this character stands."""
    fights = timeline.fights_of(ctx.db, character)
    return [fight for fight in fights if fight.every_copy_of(character.id)]


def store(ctx: Context, new: Character, stated: Change = _NOTHING) -> Character:
    """The character as stored, with what follows from any change to their health.

    `stated` holds the points that the save gave outright.
    """
    characters = ctx.db.all(Character)
    old = characters.get(new.id)
    if old and bool(old.home) != bool(new.home):
        detach(ctx.db, old)
        old = characters[new.id]
    before = Health.of(old.sheet) if old else Health()
    after = Health.of(new.sheet)
    _put(ctx.db, old, replace(new, sheet=before.onto(new.sheet)))
    standing = standing_in(ctx, characters[new.id])
    for fight in standing:
        _refit_combatants(ctx, fight, new, _NOTHING if new.home else stated)
    # An NPC's sheet has health apart from its copies'.
    if (before != after or stated != _NOTHING) and (new.home or not standing):
        event = Resaved(before, after, stated=stated)
        step = Step(new.id, 0, ctx.id, event, "aside", timeline.ALONE, ctx.id, ctx.rules)
        timeline.append(ctx.db, characters[new.id], step, ctx.dice)
    return characters[new.id]


def detach(db: UnitOfWork, character: Character) -> None:
    """Have the fights that they were in stop reading this sheet, and keep what they had of it."""
    for fight in timeline.fights_of(db, character):
        keys = [key for key, id in fight.sheets_read().items() if id == character.id]
        for key in keys:
            gone = replace(fight.roster[key], character_id=0)
            db.save(replace(fight, roster=fight.roster | {key: gone}))
            for step in db.history.steps(fight.id, 1, fight.steps):
                if character.id in step.health or character.id in step.points:
                    db.history.save(_detached(step, character.id, gone.sheet_id))
    db.put(replace(character, fights=frozenset()))


def _put(db: UnitOfWork, old: Character | None, new: Character) -> None:
    """Store them with the fights and steps that they had, and carry a new name into the fights."""
    if old is None:
        db.put(replace(new, fights=frozenset(), steps=0))
        return
    db.put(replace(new, fights=old.fights, steps=old.steps))
    if old.name != new.name:
        _rename_combatants(db, old, new.name)


def _detached(step: Step, character_id: int, sheet_id: int) -> Step:
    health, points = dict(step.health), dict(step.points)
    if character_id in health:
        health[sheet_id] = health.pop(character_id)
    points.pop(character_id, None)
    return replace(step, health=health, points=points)


def _rename_combatants(db: UnitOfWork, old: Character, name: str) -> None:
    for fight in timeline.fights_of(db, old):
        roster = {
            key: replace(who, name=name + who.name.removeprefix(old.name))
            for key, who in fight.roster.items()
            if who.character_id == old.id and not who.disguise
        }
        db.save(replace(fight, roster=fight.roster | roster))


def _refit_combatants(ctx: Context, fight: Fight, character: Character, stated: Change) -> None:
    sheet = character.sheet
    place = initiative.unrolled(fight.rules, sheet)
    for who in fight.every_copy_of(character.id):
        combatant = fight.battle.combatants[who.key]
        health = Health.of(sheet)
        if combatant.npc:
            # Each copy of an NPC has Wounds of its own, out of those on the sheet.
            health = combatant.health.resized(health)
        newly_placed = combatant.initiative is None and place is not None
        toughened = characteristics.bonus(health.onto(sheet), "T") != combatant.toughness
        if health != combatant.health or newly_placed or toughened or stated != _NOTHING:
            agility = sheet.characteristics.get("Ag")
            event = Resaved(combatant.health, health, place, agility, stated)
            step = Step(fight.id, 0, ctx.id, event, "aside", who.key, ctx.id)
            timeline.append(ctx.db, timeline.owner_of(ctx.db, fight.id), step, ctx.dice)
