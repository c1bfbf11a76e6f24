"""The record of a fight."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from msgspec.structs import replace

from bot.records.attacks import MAX_STRIKES
from bot.records.base import Record, Wait
from bot.records.people import Who
from rules.combat import turns
from rules.combat.battle import Battle, Turn
from rules.health.health import Health
from rules.variants.ruleset import Ruleset


class Fight(Record, frozen=True, kw_only=True, tag="fight"):
    """`roster` keeps those who were removed too. `round_end` is the latest round's record.

    A running fight does not store its players' health. The store reads that from their sheets.
    """

    rules: Ruleset
    roster: dict[int, Who] = {}
    battle: Battle = Battle()
    steps: int = 0
    round_end: int = 0
    ended: bool = False

    @property
    def waiting(self) -> bool:
        return not self.ended

    def waits(self) -> list[Wait]:
        if self.ended or self.acting is None:
            return []
        return [Wait(self.acting, "turn")]

    @property
    def steps_kept(self) -> int:
        return self.steps

    @property
    def present(self) -> list[Who]:
        return [self.roster[key] for key in self.battle.combatants]

    @property
    def turn(self) -> Turn | None:
        return self.battle.turn

    @property
    def acting(self) -> Who | None:
        """Whose turn it is."""
        turn = self.battle.turn
        return self.roster[turn.key] if turn else None

    def is_latest(self, people: Iterable[Who], record_id: int, step: int) -> bool:
        """Whether none of these has had a part in another card since that step.

        A player's character who has left may have had one anywhere.
        """
        keys = [who.key for who in people]
        left = (key for key in keys if key in self.roster and key not in self.battle.combatants)
        if any(not self.roster[key].npc for key in left):
            return False
        return turns.is_latest(self.battle, keys, record_id, step)

    def copies_of(self, who: Who) -> list[Who]:
        """The combatants that someone stands for: themselves, or every copy of their character."""
        if who.key:
            return [combatant for combatant in self.present if combatant.key == who.key]
        copies = self.every_copy_of(who.character_id)
        return [copy for copy in copies if copy.disguise == who.disguise]

    def every_copy_of(self, character_id: int) -> list[Who]:
        """The combatants made from this character, whatever names they go by."""
        if not character_id:
            return []
        return [who for who in self.present if who.character_id == character_id]

    def mob_as_before(self, key: int) -> list[tuple[Who, Who]]:
        """Each attacker and target, if this combatant's copies can all repeat their last blows."""
        if not (self.roster[key].npc and self.battle.combatants[key].target):
            return []
        copies = [copy.key for copy in self.copies_of(replace(self.roster[key], key=0))]
        targets = turns.as_before(self.rules, self.battle, key, copies)
        pairs = [(self.roster[copy], self.roster[target]) for copy, target in targets.items()]
        return pairs[:MAX_STRIKES]

    def participants(self) -> Iterator[Who]:
        yield self.who
        yield from self.roster.values()

    def exported(self, user_id: int) -> dict[str, Any]:
        return {}

    def closed(self) -> Self:
        return replace(self, ended=True, steps=0)

    def struck_out(self) -> Self:
        """Undoing the `/fight add` that started it leaves it running, and empty."""
        return self

    def sheets_read(self) -> dict[int, int]:
        """The id of each character whose health it reads from their sheet, by combatant."""
        if self.ended:
            return {}
        return {
            key: self.roster[key].character_id
            for key, combatant in self.battle.everyone.items()
            if not combatant.npc and self.roster[key].character_id
        }

    def with_health(self, health: Mapping[int, Health]) -> Self:
        """With this health for the combatants that have these keys."""
        combatants = dict(self.battle.combatants)
        departed = dict(self.battle.departed)
        for key, new in health.items():
            group = combatants if key in combatants else departed
            group[key] = replace(group[key], health=new)
        return replace(self, battle=replace(self.battle, combatants=combatants, departed=departed))

    def is_shared(self, user_id: int) -> bool:
        return True
