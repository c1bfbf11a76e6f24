"""Records of a fight and of its steps."""

from collections.abc import Iterator

from bot.records.attacks import Turn
from bot.records.base import Record
from bot.records.people import Who
from rules.combat.fight import Battle, Combatant
from rules.ruleset import Ruleset
from rules.sheet import Pool
from rules.value import Value


class Member(Value, frozen=True):
    """A combatant's name, and the Wounds with which they came.

    A player has `moved_on` once a later fight keeps their Wounds.
    """

    who: Who
    wounds: Pool | None = None
    moved_on: bool = False


class Fight(Record, frozen=True, kw_only=True, tag="fight"):
    """`roster` keeps those who were removed too, and `mob` have attacked on this turn.

    `last_roll` is the attack that was rolled last. No other has been since step `last_roll_since`.
    """

    rules: Ruleset
    roster: dict[int, Member] = {}
    battle: Battle = Battle()
    steps: int = 0
    last_roll: int = 0
    last_roll_since: int = 0
    mob: frozenset[int] = frozenset()
    ended: bool = False

    @property
    def waiting(self) -> bool:
        return not self.ended

    @property
    def present(self) -> list[Who]:
        return [self.roster[key].who for key in self.battle.combatants]

    @property
    def turn(self) -> Turn | None:
        key = self.battle.turn
        return None if key is None else Turn(self.battle.round, key)

    @property
    def acting(self) -> Who | None:
        """Whose turn it is."""
        key = self.battle.turn
        return None if key is None else self.roster[key].who

    def participants(self) -> Iterator[Who]:
        yield self.who
        yield from (member.who for member in self.roster.values())


class Joined(Value, frozen=True, tag="joined"):
    combatants: dict[int, Combatant]


class Removed(Value, frozen=True, tag="removed"):
    keys: tuple[int, ...]


class Adjusted(Value, frozen=True, tag="adjusted"):
    """`wounds` is a new value. `healed` is a signed change, and stays one when it is replayed."""

    keys: tuple[int, ...]
    wounds: int | None = None
    healed: int | None = None
    advantage: int | None = None
    initiative: int | None = None


class Passed(Value, frozen=True, tag="passed"):
    """The end of a turn, shared by `mob`. A replay goes `to` the turn that really followed."""

    to: Turn
    mob: frozenset[int] = frozenset()


class Seized(Value, frozen=True, tag="seized"):
    attack_id: int
    key: int
    reloader: int
    has_attacked: bool = False


class Fought(Value, frozen=True, tag="fought"):
    attack_id: int
    strikes: tuple[int, ...]


Event = Joined | Removed | Adjusted | Passed | Seized | Fought


class Step(Value, frozen=True):
    """An event with the state before it, so that an undo or a replay can start there."""

    fight_id: int
    number: int
    before: Battle
    event: Event
