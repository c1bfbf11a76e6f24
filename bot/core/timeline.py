"""Playing a timeline's steps, for the first time or again, and storing what they leave."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.records.fights import Fight
from bot.records.scene import Amended, Ledger, Scene
from bot.records.server import Character
from bot.records.steps import Changed, Event, RecordEvent, Resaved, Step
from bot.store.unit_of_work import UnitOfWork
from rules.characters.changes import Points
from rules.combat.battle import Battle, Combatant
from rules.combat.events import Joined, Removed
from rules.dice import Dice
from rules.health.consequences import settled
from rules.health.health import Health

# A timeline belongs to a running fight or to a character.
Owner = Fight | Character

# The subject of every step in a character's own timeline.
ALONE = 1
# How many steps' records are in memory at once.
_PAGE = 200


def owner_of(db: UnitOfWork, timeline: int) -> Owner:
    if character := db.all(Character).get(timeline):
        return character
    fight = db.record(timeline)
    assert isinstance(fight, Fight), "a timeline's steps go when its owner does"
    return fight


def append(db: UnitOfWork, owner: Owner, step: Step, dice: Dice | None) -> None:
    step = replace(step, number=owner.steps + 1)
    scene = _scene(db, owner, _battle_of(owner), [step], dice, None)
    db.history.save(_played(db, scene, step))
    _store(db, owner, scene, step.number)


def replay(
    db: UnitOfWork,
    owner: Owner,
    steps: Sequence[Step],
    undone: Container[int],
    dice: Dice | None,
    amended: Amended | None,
    brought: Mapping[int, tuple[Health, Health]] | None = None,
) -> None:
    """Go back to before the timeline's last `steps`, and play those whose actions still stand.

    `brought` is how the health that someone came with from another timeline was, and now is.
    """
    db.history.rewound = True
    battle = _battle_of(owner)
    for step in reversed(steps):
        battle = step.rewound(battle)
    scene = _scene(db, owner, battle, steps, dice, amended)
    for id, (was, now) in (brought or {}).items():
        scene.health.begin_with(id, was, now)
    scene.read_sheets()
    last = steps[0].number - 1
    for step in _with_records_read(db, steps):
        scene.health.begin_step(step.health)
        scene.points.begin_step(step.points)
        if step.health:
            scene.read_sheets()
        if step.action not in undone:
            last += 1
            db.history.save(_played(db, scene, replace(step, number=last)))
    db.history.drop_steps(owner.id, last + 1, owner.steps)
    onward = []
    present = {scene.roster[key].sheet_id for key in scene.battle.combatants}
    for id, (was, now) in scene.health.differences().items():
        left_at = max((step.at for step in steps if id in step.health), default=steps[0].at)
        if id in present and was == scene.health.today(id):
            continue
        if later := _next_elsewhere(db, id, owner, left_at, undone):
            # Their sheet is settled where they went next, as when they have moved to another fight.
            scene.health.begin_with(id, was, was)
            onward.append((later, {id: (was, now)}))
    _store(db, owner, scene, last)
    for later, difference in onward:
        there = owner_of(db, later.timeline)
        rest = db.history.steps(there.id, later.number, there.steps)
        replay(db, there, rest, undone, dice, None, difference)


def _next_elsewhere(
    db: UnitOfWork, character_id: int, here: Owner, since: int, undone: Container[int]
) -> Step | None:
    """The first step of another timeline that stored a character's health after that.

    In a move between fights, joining the one comes after leaving the other, though in one job.
    """
    character = db.all(Character).get(max(character_id, 0))
    if character is None or not since:
        return None
    owners: list[Owner] = [character, *fights_of(db, character)]
    later = (
        step
        for owner in owners
        if owner.id != here.id
        for step in db.history.steps(owner.id, 1, owner.steps)
        if character_id in step.health and step.action not in undone
        if step.at > since or (step.at == since and isinstance(step.event, Joined))
    )
    return min(later, key=lambda step: step.at, default=None)


def fights_of(db: UnitOfWork, character: Character) -> list[Fight]:
    """The running fights that this character is in, or has left."""
    db.read_ahead(character.fights)
    found = map(db.record, sorted(character.fights))
    return [fight for fight in found if isinstance(fight, Fight) and not fight.ended]


def _battle_of(owner: Owner) -> Battle:
    return owner.battle if isinstance(owner, Fight) else Battle()


def _scene(
    db: UnitOfWork,
    owner: Owner,
    battle: Battle,
    steps: Sequence[Step],
    dice: Dice | None,
    amended: Amended | None,
) -> Scene:
    characters = db.all(Character)

    def health_today(sheet_id: int) -> Health:
        if character := characters.get(max(sheet_id, 0)):
            return Health.of(character.sheet)
        # Someone whose character has been erased keeps their health in the fight.
        combatant = _battle_of(owner).get(-sheet_id)
        return combatant.health if combatant else Health()

    def points_today(id: int) -> Points:
        character = characters.get(id)
        return character.points if character else Points()

    health = Ledger(health_today, (step.health for step in steps))
    points = Ledger(points_today, (step.points for step in steps))
    if isinstance(owner, Fight):
        scene = Scene(owner.rules, battle, owner.roster, characters, health, points, dice, amended)
        scene.fight_id = owner.id
        return scene
    rules = steps[0].rules
    assert rules, "a step outside a fight keeps its rules"
    return Scene(rules, battle, {ALONE: owner.who}, characters, health, points, dice, amended)


def _played(db: UnitOfWork, scene: Scene, step: Step) -> Step:
    """Play a step, and give it with what it changed."""
    before = scene.battle
    scene.step, scene.subject, scene.rules = step.number, step.subject, step.rules or scene.rules
    alone = bool(step.subject) and before.get(step.subject) is None
    if alone:
        scene.battle = _alone(scene, step.subject)
    start = scene.battle
    event = step.event
    if isinstance(event, Changed | Resaved):
        event.play(scene)
    elif not isinstance(event, RecordEvent):
        scene.battle = event.apply(scene.rules, scene.battle)
    elif record := db.record(event.record_id):
        played = record.played(scene, event)
        if played != record:
            db.save(played)
    if isinstance(event, Joined):
        scene.read_sheets()
    scene.write_sheets(start)
    for key in _pinned_by(event, step.subject):
        if key in scene.roster and not scene.roster[key].npc:
            scene.health.pin(scene.roster[key].sheet_id)
    if alone:
        scene.battle = before
    step = replace(step, health=scene.health.changes, points=scene.points.changes)
    return step.between(before, scene.battle)


def _pinned_by(event: Event, subject: int) -> Iterable[int]:
    """Those whose health a step stores even if unchanged, lest a replay read today's sheet.

    What happens to someone while they are away from a fight must not reach back into it.
    """
    if isinstance(event, Removed):
        return event.keys
    if isinstance(event, Joined):
        return event.combatants
    if isinstance(event, Changed) and event.change.moves_health:
        return [subject]
    if isinstance(event, Resaved) and event.stated.moves_health:
        return [subject]
    return []


def _alone(scene: Scene, key: int) -> Battle:
    """Someone who is in no fight is in a battle of their own, so the same rules serve."""
    who = scene.roster[key]
    if who.npc and who.key:
        # A copy of an NPC had health of its own, which is not its sheet's.
        return Battle({key: Combatant(npc=True)})
    return Battle({key: Combatant(health=scene.health.get(who.sheet_id))})


def _store(db: UnitOfWork, owner: Owner, scene: Scene, steps: int) -> None:
    health = scene.health.end(partial(settled, scene.rules))
    points = scene.points.end()
    characters = db.all(Character)
    if isinstance(owner, Fight):
        scene.read_sheets()
        db.save(replace(owner, battle=scene.battle, steps=steps))
    else:
        db.put(replace(owner, steps=steps))
    for character in characters.among(id for id in health | points if id > 0).values():
        if character.id in health:
            character = replace(character, sheet=health[character.id].onto(character.sheet))
        if character.id in points:
            character = character.with_points(points[character.id])
        db.put(character)


def _with_records_read(db: UnitOfWork, steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, with their records in memory a page at a time."""
    ids: list[int] = []
    for start in range(0, len(steps), _PAGE):
        db.let_go(ids)
        page = steps[start : start + _PAGE]
        ids = [step.record_id for step in page if step.record_id]
        db.read_ahead(ids)
        yield from page
