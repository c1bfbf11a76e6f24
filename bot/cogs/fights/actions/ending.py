"""The end of a fight, and of all that goes with it."""

from msgspec.structs import replace

from bot.core import timeline
from bot.core.context import Context
from bot.records import AnyRecord, RecordWithDues
from bot.records.calls import Call
from bot.records.fights import Fight
from bot.records.health_effects import Applied
from bot.records.server import Channel, Character
from bot.records.steps import Changed, Step
from bot.store.unit_of_work import UnitOfWork
from rules.characters.changes import Change
from rules.characters.sheet import Condition
from rules.combat.battle import Battle
from rules.health import conditions
from rules.health.condition_names import FRENZY
from rules.health.fear import FEAR
from rules.health.health import Health
from rules.language.text import Text
from rules.notation.conditions import Affliction

_MOST_OPEN = 2000


def calmed(health: Health) -> Change | None:
    """Fear and Frenzy end with someone's fight. None if they have neither."""
    ending = [FEAR] if health.count(FEAR) else []
    if conditions.is_frenzied(health.conditions):
        ending.append(FRENZY)
    ended = tuple(Affliction(Condition(name, 0), signed=False) for name in ending)
    return Change(conditions=ended) if ended else None


def require_may_end(ctx: Context, fight: Fight) -> Fight:
    ctx.require_starter(
        fight, Text("Only the person who started this, or a GM, can end the fight.")
    )
    return fight


def end(ctx: Context, fight_id: int) -> Fight:
    return close(ctx.db, require_may_end(ctx, ctx.running_fight(fight_id)))


def close(db: UnitOfWork, fight: Fight) -> Fight:
    for record in db.waiting(fight.channel_id, _MOST_OPEN):
        _wind_up(db, fight, record)
    # The last turn's cards are redrawn anyway, to lose Next, so they can lose Fortune too.
    for record in filter(None, map(db.record, db.get(Channel, fight.channel_id).on_turn)):
        _wind_up(db, fight, record)
    for key, combatant in fight.battle.combatants.items():
        if calming := calmed(combatant.health):
            step = Step(fight.id, 0, fight.id, Changed(calming), "aside", key)
            timeline.append(db, timeline.owner_of(db, fight.id), step, None)
    last = timeline.owner_of(db, fight.id)
    assert isinstance(last, Fight)
    _hand_over_steps(db, last)
    db.save(last.closed())
    db.put(replace(db.get(Channel, fight.channel_id), fight_id=0))
    ids = {who.character_id for who in fight.roster.values()}
    for character in db.all(Character).among(sorted(ids)).values():
        db.put(replace(character, fights=character.fights - {fight.id}))
    return last.closed()


def _wind_up(db: UnitOfWork, fight: Fight, record: AnyRecord) -> None:
    if isinstance(record, Call) and record.threat:
        db.save(record.called_off())
    elif record.fight_id == fight.id:
        record = record.called_off()
        if isinstance(record, RecordWithDues):
            record = replace(record, fight_is_over=True)
        db.save(record)


def _hand_over_steps(db: UnitOfWork, fight: Fight) -> None:
    """Move to players' own timelines what can still be amended or undone, such as a Heal test."""
    players = fight.sheets_read()
    characters = db.all(Character)
    for step in db.history.steps(fight.id, 1, fight.steps):
        outlives = step.role == "aside" or isinstance(step.event, Applied)
        character = characters.get(players.get(step.subject, 0))
        if outlives and character:
            db.put(replace(character, steps=character.steps + 1))
            own = replace(step, timeline=character.id, number=character.steps + 1, role="aside")
            db.history.save(
                replace(own, subject=timeline.ALONE, rules=fight.rules, before=Battle(), keys={})
            )
    db.history.drop_steps(fight.id, 1, fight.steps)
