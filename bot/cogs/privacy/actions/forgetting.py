"""Taking a forgotten user's own words out of a fight: labels, and names of weapons and sides."""

from typing import Any, TypeVar

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.fights import Fight
from bot.records.reloads import Reload
from bot.records.rounds import RoundEnd
from bot.records.steps import Changed, Event, Resaved, Step
from bot.store.unit_of_work import UnitOfWork
from rules.characters.changes import Change
from rules.characters.counters import CRITICAL_WOUNDS
from rules.combat.battle import NPCS, PLAYERS, Battle, Combatant
from rules.combat.blow import Blow
from rules.combat.events import Adjusted, Joined
from rules.health.round_end import Tick
from rules.notation.conditions import is_label
from rules.notation.lists import Amount

R = TypeVar("R", bound=AnyRecord)


def without_own_words(db: UnitOfWork, record: R, user_id: int) -> R:
    """The record without this user's own words. A fight's steps are rewritten too."""
    changes: dict[str, Any] = {}
    if isinstance(record, Fight):
        eraser = _Eraser(record, user_id)
        for step in db.history.steps(record.id, 1, record.steps):
            new = eraser.step(step)
            if new != step:
                db.history.save(new)
        changes["battle"] = eraser.battle(record.battle)
    elif isinstance(record, RoundEnd):
        theirs = {key for key, who in record.people.items() if who.user_id == user_id}
        changes["ticks"] = _without_ended_labels(record.ticks, theirs)
    elif isinstance(record, Reload) and record.weapon and record.reloader.user_id == user_id:
        changes["weapon"] = replace(record.weapon, name="?")
    return replace(record, **changes)


def without_own_sources(blow: Blow) -> Blow:
    """Without the names of the talents and labels that added to its damage."""
    if blow.hit is None:
        return blow
    rating, margin, *added = blow.hit.working
    unnamed = [(amount, "") for amount, _ in added]
    return replace(blow, hit=replace(blow.hit, working=(rating, margin, *unnamed)))


def _without_ended_labels(ticks: tuple[Tick, ...], theirs: set[int]) -> tuple[Tick, ...]:
    """Leave out the ticks that say a label ended on one of these combatants."""
    kept = []
    for tick in ticks:
        label_ended = tick.what == "ended" and is_label(tick.cause)
        if not (label_ended and tick.key in theirs):
            kept.append(tick)
    return tuple(kept)


class _Eraser:
    """Rewrites one fight's battles and steps, giving each side the same new name throughout."""

    def __init__(self, fight: Fight, user_id: int) -> None:
        self.theirs = {key for key, who in fight.roster.items() if who.user_id == user_id}
        others_sides = [
            combatant.side
            for key, combatant in fight.battle.everyone.items()
            if key not in self.theirs
        ]
        self.sides = {side: side for side in ("", PLAYERS, NPCS, *others_sides)}

    def battle(self, battle: Battle) -> Battle:
        return replace(
            battle,
            combatants=self._people(battle.combatants),
            departed=self._people(battle.departed),
            pools={self._side(side): points for side, points in battle.pools.items()},
        )

    def step(self, step: Step) -> Step:
        health = dict(step.health)
        for sheet_id, (before, after) in step.health.items():
            if -sheet_id in self.theirs:
                health[sheet_id] = before.unlabelled(), after.unlabelled()
        points = {} if step.subject in self.theirs else step.points
        battle = self.battle(step.before)
        event = self._event(step)
        return replace(step, before=battle, event=event, health=health, points=points)

    def _event(self, step: Step) -> Event:
        match event := step.event:
            case Joined(combatants):
                return Joined(self._people(combatants))
            case Adjusted(keys) if self.theirs.issuperset(keys):
                return replace(event, side=self._side(event.side))
            case Resaved(before, after) if step.subject in self.theirs:
                before, after = before.unlabelled(), after.unlabelled()
                stated = replace(event.stated, counters=_book_counters(event.stated))
                return replace(event, before=before, after=after, stated=stated)
            case Changed(change) if step.subject in self.theirs:
                conditions = tuple(
                    condition for condition in change.conditions if not is_label(condition.to.name)
                )
                counters = _book_counters(change)
                return Changed(Change(change.wounds, conditions, counters=counters))
        return event

    def _people(self, people: dict[int, Combatant]) -> dict[int, Combatant]:
        return people | {
            key: replace(
                combatant,
                health=combatant.health.unlabelled(),
                allegiance=self._side(combatant.allegiance),
                fired=_unnamed(combatant.fired),
                loading=_unnamed(combatant.loading),
                weapon="",
            )
            for key, combatant in people.items()
            if key in self.theirs
        }

    def _side(self, name: str) -> str:
        """A side that only the user is on gets a number in place of its name."""
        return self.sides.setdefault(name, str(len(self.sides)))


def _unnamed(by_weapon: dict[str, int]) -> dict[str, int]:
    """One count for all their weapons, as a replay will find once each is called "?"."""
    return {"?": sum(by_weapon.values())} if by_weapon else {}


def _book_counters(change: Change) -> dict[str, Amount]:
    """Its counters, less those whose names a person chose."""
    return {name: amount for name, amount in change.counters.items() if name == CRITICAL_WOUNDS}
