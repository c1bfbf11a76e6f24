"""Steps: the events of a timeline, each with what it changed.

A fight has a timeline, and so has each character, for what happens to them outside one.
"""

from typing import Literal

from msgspec.structs import replace

from bot.records.attacks import Declared, Fought, Seized
from bot.records.dues import Answered, RowApplied
from bot.records.health_effects import Applied
from bot.records.magic import MagicUsed, PrayedWithSin
from bot.records.manoeuvres import Manoeuvred
from bot.records.reloads import Reloaded
from bot.records.rounds import Ended
from bot.records.scene import Scene
from rules.characters.changes import Change, Points
from rules.combat.battle import Battle, Combatant
from rules.combat.events import Acted, Adjusted, Joined, Passed, Removed, Spent
from rules.health.health import Health
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Changed(Value, frozen=True, tag="changed"):
    """Someone's Wounds, conditions, Fortune or counters were changed without a roll."""

    change: Change

    def play(self, scene: Scene) -> None:
        scene.change(scene.subject, self.change)


class Resaved(Value, frozen=True, tag="resaved"):
    """A sheet was written over, which took its health from `before` to `after`.

    `initiative` and `agility` fill in what was not known when the combatant joined. What was
    `stated` outright, as by `W 5/12`, holds however the steps before it are amended.
    """

    before: Health
    after: Health
    initiative: int | None = None
    agility: int | None = None
    stated: Change = Change()

    def play(self, scene: Scene) -> None:
        key = scene.subject
        combatant = scene.battle.everyone[key]
        if combatant.initiative is None and self.initiative is not None:
            scene.battle = scene.battle.with_combatant(
                key, initiative=self.initiative, agility=self.agility
            )
        health = combatant.health.shifted(self.before, self.after)
        scene.set_health(key, self.stated.to_health(scene.rules, health))
        scene.change_points(key, self.stated)


# These stand for a part of a record, which holds their dice and plays them.
RecordEvent = (
    Declared
    | Seized
    | Fought
    | Reloaded
    | Manoeuvred
    | Answered
    | RowApplied
    | Applied
    | Ended
    | MagicUsed
    | PrayedWithSin
)
BattleEvent = Joined | Removed | Adjusted | Spent | Acted | Passed
Event = RecordEvent | BattleEvent | Changed | Resaved

# `/fight undo` takes back the action of the last `main` step. A step is `aside` if it only touches
# the fight, as a change from another channel does. A `forced` one passes the turn of someone who
# cannot take it.
Role = Literal["main", "aside", "forced"]

# A group's keys, or the number of them if the others were only added at its end.
Keys = tuple[int, ...] | int

_GROUPS = ("combatants", "departed")


class Step(Value, frozen=True):
    """An event of an `action`, about the combatant `subject` if it is about one.

    `health` and `points` hold each sheet that it changed, before and after. `before` is the fight
    as it stood, less the combatants whom the event left alone, and less what is on players'
    sheets. If anyone joined or left, `keys` says who was in that group, in order.

    Outside a fight it keeps the `rules` that it was played under. `at` is the id of the job that
    first played it, which orders a character's steps across timelines.
    """

    timeline: int
    number: int
    action: int
    event: Event
    role: Role = "main"
    subject: int = 0
    at: int = 0
    rules: Ruleset | None = None
    health: dict[int, tuple[Health, Health]] = {}
    points: dict[int, tuple[Points, Points]] = {}
    before: Battle = Battle()
    keys: dict[str, Keys] = {}

    @property
    def record_id(self) -> int | None:
        return self.event.record_id if isinstance(self.event, RecordEvent) else None

    def between(self, was: Battle, now: Battle) -> "Step":
        """With what it takes to get back to one state of the fight from the other."""
        changed: dict[str, dict[int, Combatant]] = {}
        keys: dict[str, Keys] = {}
        for group in _GROUPS:
            old, new = getattr(was, group), getattr(now, group)
            changed[group] = {}
            if old is new:
                continue
            for key, combatant in old.items():
                after = new.get(key)
                if after is not combatant and after != combatant:
                    changed[group][key] = combatant.apart_from_sheet()
            order = list(old)
            if order != list(new):
                only_grew = order == list(new)[: len(order)]
                keys[group] = len(order) if only_grew else tuple(order)
        return replace(self, before=replace(was, **changed), keys=keys)

    def rewound(self, after: Battle) -> Battle:
        groups = {}
        for group in _GROUPS:
            now, changed = getattr(after, group), getattr(self.before, group)
            groups[group] = now
            if group in self.keys:
                kept = self.keys[group]
                order = list(now)[:kept] if isinstance(kept, int) else kept
                groups[group] = {key: changed.get(key) or now[key] for key in order}
            elif changed:
                groups[group] = now | changed
        return replace(self.before, **groups)
