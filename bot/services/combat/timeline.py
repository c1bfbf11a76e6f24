"""A fight as a list of steps, which can be added to, taken back and replayed.

A player's sheet owns their health. Every change that a fight makes is written to the sheet at once,
and every change to the sheet is carried into each fight that holds them.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.base import Played
from bot.records.fights import Event, Fight, Step
from bot.records.rounds import Ended, RoundEnd
from bot.records.server import Character
from bot.services.context import Context, Stale
from bot.store.unit_of_work import UnitOfWork
from rules.combat import initiative
from rules.combat.battle import Battle
from rules.combat.events import Adjusted, Carried, Passed, Removed
from rules.combat.health import Health
from rules.combat.round_end import Body, body, concerns
from rules.dice import Dice
from rules.refusal import Refusal
from rules.sheet import Sheet

# A record's id, and the index of the roll on it that was amended.
Amended = tuple[int, int]

_PAGE = 200


def current(ctx: Context) -> Fight:
    if fight := ctx.fight:
        return fight
    raise Refusal("There is no fight here. Begin one with `/fight start`.")


def running(ctx: Context, fight_id: int) -> Fight:
    fight = ctx.load(Fight, fight_id)
    if fight.ended:
        raise Stale("That fight is over, so nothing in it can change.")
    return fight


def fights_of(db: UnitOfWork, character: Character) -> list[Fight]:
    """The running fights that this character is in, or has left."""
    db.read_ahead(character.fights)
    return [
        fight
        for id in sorted(character.fights)
        if (fight := _fight(db, id))
        and any(fight.roster[key].character_id == character.id for key in fight.battle.everyone)
    ]


def push(db: UnitOfWork, fight: Fight, event: Event, dice: Dice | None = None) -> Fight:
    return _play(db, fight, fight.steps + 1, fight.battle, [event], dice)


def replay(
    db: UnitOfWork,
    fight: Fight,
    start: int,
    dice: Dice | None = None,
    amended: Amended | None = None,
) -> None:
    """Work the state out again from a step on. Only an amended card's rolls are judged again.

    `dice` give any die that is now called for, such as a new Critical's.
    """
    if steps := db.steps(fight.id, start, fight.steps):
        events = [step.event for step in steps]
        # A forced end of a turn is forced again if its cause still stands, unless a card of the
        # round's end has gone out since.
        if events[1:] and _is_forced(events[-1]):
            if not isinstance(before := events[-2], Ended):
                events.pop()
            elif before.forced and events[2:] and _left_no_trace(db.record(before.record_id)):
                del events[-2:]
        battle = fight.battle
        while steps:
            battle = steps.pop().rewound(battle)
        _play(db, fight, start, battle, events, dice, amended)


def revise(db: UnitOfWork, record: AnyRecord) -> None:
    """Save a record of which a part was called off, and give back what that part cost."""
    db.save(record)
    if (offer := db.record(record.reopens) if record.reopens else None) is not None:
        db.save(offer.reopened())
    if (fight := _fight(db, record.fight_id)) and record.first_step:
        replay(db, fight, record.first_step)


def undo(db: UnitOfWork, fight: Fight) -> Event | None:
    """Take back the last thing that was done in the fight, and say what it was."""
    carried: list[Event] = []
    undone: list[int] = []
    adjusted: tuple[int, ...] = ()
    battle = fight.battle
    for number in range(fight.steps, 0, -1):
        (step,) = db.steps(fight.id, number, number)
        battle = step.rewound(battle)
        if isinstance(event := step.event, Carried):
            carried.insert(0, event)
            continue
        if isinstance(event, Adjusted):
            event = replace(event, keys=(adjusted := event.keys + adjusted))
            if event.follows:
                continue
        if isinstance(event, Played):
            if not ((record := db.record(event.record_id)) and record.stands(event)):
                continue
            db.save(record.undone(event))
            undone.append(record.id)
        if not _is_forced(event):
            _play(db, fight, number, battle, carried)
            for record in filter(None, map(db.record, undone)):
                revise(db, record)
            for id, parts in event.called_off.items() if isinstance(event, Removed) else ():
                if record := db.record(id):
                    revise(db, record.reopened(parts))
            return event
    return None


def _is_forced(event: Event) -> bool:
    return isinstance(event, Passed | Ended) and event.forced


def _left_no_trace(record: AnyRecord | None) -> bool:
    return isinstance(record, RoundEnd) and not (record.shown or record.previous)


def carry(db: UnitOfWork, character: Character, in_play: bool) -> None:
    """Bring each fight up to date with a sheet. Wounds lost `in_play` cost Advantage."""
    now, known = Health.of(character.sheet), character.sheet.characteristics
    for id in [fight.id for fight in fights_of(db, character)]:
        fight = _fight(db, id)
        for key, one in fight.battle.everyone.items() if fight else ():
            if fight and fight.roster[key].character_id == character.id:
                # Each copy of an NPC has Wounds of its own, out of those on the sheet.
                health = one.health.resized(now) if one.npc else now
                place = initiative.unrolled(fight.rules, character.sheet)
                if health != one.health or (one.initiative is None and place is not None):
                    event = Carried(key, one.health, health, place, known.get("Ag"), in_play)
                    fight = push(db, fight, event)


def _with_bodies(db: UnitOfWork, fight: Fight, battle: Battle, record: RoundEnd) -> RoundEnd:
    """The record, with a `Body` for each combatant whom the round's end now affects."""
    people, bodies = dict(record.people), dict(record.bodies)
    known: dict[object, Body] = {}
    for key, one in battle.combatants.items():
        if key not in bodies and concerns(one):
            people[key] = who = fight.roster[key]
            if (kind := (who.character_id, *one.health.armour_lost.items())) not in known:
                character = db.all(Character).get(who.character_id)
                known[kind] = body(one.health.onto(character.sheet if character else Sheet()))
            bodies[key] = known[kind]
    return replace(record, people=people, bodies=bodies)


def _fight(db: UnitOfWork, id: int) -> Fight | None:
    record = db.record(id) if id else None
    return record if isinstance(record, Fight) and not record.ended else None


def _play(
    db: UnitOfWork,
    old: Fight,
    first: int,
    battle: Battle,
    events: Sequence[Event],
    dice: Dice | None = None,
    amended: Amended | None = None,
) -> Fight:
    """Make these events the fight's last, from step `first` on, which begins with `battle`."""
    for number, event in enumerate(_with_records_read(db, events), first):
        before = battle
        if not isinstance(event, Played):
            battle = event.apply(old.rules, battle)
        elif record := db.record(event.record_id):
            if isinstance(record, RoundEnd) and isinstance(event, Ended):
                battle, record = _with_bodies(db, old, battle, record).ended(battle, dice)
            else:
                if dice and amended and amended[0] == record.id:
                    record = record.judged_again(battle, event, amended[1], dice)
                battle, record = record.in_battle(battle, event, number)
            if record != db.record(record.id):
                db.save(record)
        db.save_step(Step.between(old.id, number, before, event, battle))
    fight = replace(old, battle=battle, steps=first + len(events) - 1)
    db.drop_steps(old.id, fight.steps + 1, old.steps)
    db.save(fight)
    _write_to_sheets(db, old.battle, fight)
    return _fight(db, fight.id) or fight


def _with_records_read(db: UnitOfWork, events: Sequence[Event]) -> Iterator[Event]:
    """The events, with their records in memory a page at a time."""
    ids: list[int] = []
    for start in range(0, len(events), _PAGE):
        db.let_go(ids)
        page = events[start : start + _PAGE]
        db.read_ahead(ids := [event.record_id for event in page if isinstance(event, Played)])
        yield from page


def _write_to_sheets(db: UnitOfWork, before: Battle, fight: Fight) -> None:
    for key, one in fight.battle.everyone.items():
        if not one.npc and (was := before.get(key)) and was.health != one.health:
            character = db.all(Character).get(fight.roster[key].character_id)
            if character and not character.home and Health.of(character.sheet) != one.health:
                db.put(character := replace(character, sheet=one.health.onto(character.sheet)))
                carry(db, character, in_play=False)
