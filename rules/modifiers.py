"""Modifiers, which a roll stores, and the rows of data that yield them."""

from collections.abc import Iterable, Iterator, Set
from typing import Literal, NamedTuple

from rules.value import Value

Moves = Literal[
    "target",
    "advantage",
    "level",
    "level on a success",
    "damage",
    "soak",
    # The rest change a rule, whatever their amount.
    "critical on tens",
    "fumble on nines",
    "units for margin",
    "units added",
    "armour twice",
]

# An amount, and the English name of its source. Cards translate the name.
Reason = tuple[int, str]


class Modifier(Value, frozen=True):
    """One that is `tracked` came from the state of a fight, and follows it if that is corrected."""

    source: str
    amount: int
    moves: Moves
    tracked: bool = False


class Effect(NamedTuple):
    """What something does to a roll that all the tags in `on` describe, and none in `unless`.

    `rules.request` gives a roll its tags. With `enemy`, it is the opponent's roll that changes.
    """

    moves: Moves
    amount: int = 1
    on: str = ""
    unless: str = ""
    enemy: bool = False


def yielded(
    source: str, effects: Iterable[Effect], tags: Set[str], enemy: bool = False, times: int = 1
) -> Iterator[Modifier]:
    """The modifiers that these effects give a roll: the roller's own or, with `enemy`, a foe's."""
    for effect in effects:
        applies = tags >= set(effect.on.split()) and tags.isdisjoint(effect.unless.split())
        if applies and effect.enemy == enemy:
            yield Modifier(source, effect.amount * times, effect.moves)


def reasons(modifiers: Iterable[Modifier], *moves: Moves) -> list[Reason]:
    return [(one.amount, one.source) for one in modifiers if one.moves in moves]


def total(modifiers: Iterable[Modifier], moves: Moves) -> int:
    return sum(one.amount for one in modifiers if one.moves == moves)


def source_of(modifiers: Iterable[Modifier], moves: Moves) -> str:
    """What changes that rule, or nothing."""
    return next((one.source for one in modifiers if one.moves == moves), "")
