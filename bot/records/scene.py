"""What events act on: the state of a fight, and the sheets of those who are in it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from bot.records.people import Who
from bot.records.server import Character
from rules.characters import characteristics
from rules.characters.changes import Change, Points
from rules.characters.sheet import Sheet
from rules.combat.battle import Battle
from rules.dice import Dice
from rules.health.consequences import with_health
from rules.health.health import Health
from rules.variants.ruleset import Ruleset

T = TypeVar("T", Health, Points)


class Amended(NamedTuple):
    """The roll whose amendment is the reason for playing steps again."""

    record_id: int
    roll: int


class Ledger(Generic[T]):
    """One part of each sheet, as steps are played.

    A sheet can change between two steps, as when its character is saved again. So when steps are
    played again, what is carried from one to the next is how far the new course of events has
    come to differ from the old one.
    """

    def __init__(self, today: Callable[[int], T], old: Iterable[Mapping[int, tuple[T, T]]]) -> None:
        self.today: Callable[[int], T] = today
        self._was: dict[int, T] = {}
        for changes in old:
            for id, (before, _) in changes.items():
                self._was.setdefault(id, before)
        self._now: dict[int, T] = dict(self._was)
        # Each sheet that the step being played has changed, before and after.
        self.changes: dict[int, tuple[T, T]] = {}

    def get(self, id: int) -> T:
        if id not in self._now:
            self._was[id] = self._now[id] = self.today(id)
        return self._now[id]

    def set(self, id: int, new: T) -> None:
        before = self.changes.pop(id)[0] if id in self.changes else self.get(id)
        self._now[id] = new
        if new != before:
            self.changes[id] = before, new

    def pin(self, id: int) -> None:
        """Store how a sheet stood at this step, though the step has left it alone."""
        self.changes.setdefault(id, (self.get(id), self.get(id)))

    def begin_step(self, old_changes: Mapping[int, tuple[T, T]]) -> None:
        """`old_changes` are those that this step made when it was last played."""
        self.changes = {}
        for id, (before, after) in old_changes.items():
            self._now[id] = before.shifted(self._was[id], self._now[id])
            self._was[id] = after

    def differences(self) -> dict[int, tuple[T, T]]:
        """Each sheet that has come to differ from the old course of events: as it was, and is."""
        return {id: (was, self._now[id]) for id, was in self._was.items() if was != self._now[id]}

    def begin_with(self, id: int, was: T, now: T) -> None:
        self._was[id], self._now[id] = was, now

    def end(self, merged: Callable[[T, T], T] | None = None) -> dict[int, T]:
        """Go on to today, and give each sheet that differs from what it is.

        `merged` is given a sheet as it is and as it would be, if it changed after its last step.
        """
        outcomes = {}
        for id, was in self._was.items():
            today = self.today(id)
            outcome = today.shifted(was, self._now[id])
            if merged and today not in (was, outcome):
                outcome = merged(today, outcome)
            self._now[id] = outcome
            if outcome != today:
                outcomes[id] = outcome
        return outcomes


class Scene:
    """`step` is the number of the step being played, and `subject` the combatant it is about.

    `dice` give any die that is called for and is not stored yet, such as a new Critical's.
    """

    def __init__(
        self,
        rules: Ruleset,
        battle: Battle,
        roster: Mapping[int, Who],
        characters: Mapping[int, Character],
        health: Ledger[Health],
        points: Ledger[Points],
        dice: Dice | None,
        amended: Amended | None,
    ) -> None:
        self.rules = rules
        self.battle = battle
        self.roster = roster
        self.characters = characters
        self.health = health
        self.points = points
        self.dice = dice
        self.amended = amended
        self.fight_id = 0
        self.step = 0
        self.subject = 0
        # Copies of NPCs have no sheet of their own, and a long fight has hundreds of them.
        self._with_sheets = [key for key, who in roster.items() if not (who.npc and who.key)]

    def health_of(self, key: int) -> Health:
        combatant = self.battle.get(key)
        return combatant.health if combatant else Health()

    def sheet_of(self, key: int) -> Sheet:
        """A combatant's sheet, with their health at this step."""
        character = self.characters.get(self.roster[key].character_id)
        return self.health_of(key).onto(character.sheet if character else Sheet())

    def set_health(self, key: int, health: Health) -> None:
        # A label may have moved their Toughness Bonus since they joined.
        toughness = characteristics.bonus(health.onto(self.sheet_of(key)), "T")
        if toughness is not None:
            self.battle = self.battle.with_combatant(key, toughness=toughness)
        self.battle = with_health(self.rules, self.battle, key, health)

    def change(self, key: int, change: Change) -> None:
        if change.moves_health:
            self.set_health(key, change.to_health(self.rules, self.health_of(key)))
        self.change_points(key, change)

    def change_points(self, key: int, change: Change) -> None:
        id = self.roster[key].character_id
        if id in self.characters:
            self.points.set(id, change.to_points(self.points.get(id)))
            # Played again, "set Fortune to 4" must meet the sheet of its own day.
            if change.moves_points:
                self.points.pin(id)

    def read_sheets(self) -> None:
        """Give each player in the battle the health that their sheet has at this step."""
        for key in self._with_sheets:
            combatant = self.battle.get(key)
            if combatant and not combatant.npc:
                health = self.health.get(self.roster[key].sheet_id)
                if health != combatant.health:
                    self.battle = self.battle.with_combatant(key, health=health)

    def write_sheets(self, before: Battle) -> None:
        """Put on the players' sheets what has happened to them since the battle was `before`."""
        for key in self._with_sheets:
            was, combatant = before.get(key), self.battle.get(key)
            if was and combatant and was.health is not combatant.health and not combatant.npc:
                self.health.set(self.roster[key].sheet_id, combatant.health)
