"""Modifiers, which a roll stores, and the rows of data that yield them."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.value import Value
from rules.variants.ruleset import Ruleset

Moves = Literal[
    "target",
    "target, scoring 0",
    "advantage",
    "more advantage",
    "momentum",
    "level",
    "level on a success",
    "level after floors",
    "talent's level",
    "damage",
    "damage times",
    "soak",
    "armour ignored",
    "critical times",
    "critical wounds",
    "keeps advantage",
    "sets advantage",
    # The rest change a rule, whatever their amount.
    "sure success",
    "reverses",
    "reverses to one",
    "reverses any failure",
    "units for level",
    "critical on tens",
    "fumble on nines",
    "units for margin",
    "units added",
    "armour twice",
    "soft armour ignored",
    "armour damaged",
    "strikes back",
    "strikes back in a round",
    "stuns",
    "stuns outright",
    "entangles",
    "poisons",
    "ignites",
    "dazes",
    "numbs",
    "tires",
    "fells",
    "drains",
    "routs",
    "dodgeable",
    "overpowers",
    "masters fear",
    "frightens if wounded",
    "never frightens",
    "takes advantage",
    "strength from toughness",
    "critical twice",
    "frightens",
    "misfires",
    "strays",
    "doubles as rolled",
    "misses below 0",
    "misses below 0 unopposed",
    "caveat",
]
# Those that bear on what a hit does, and not on the roll.
HARMS: tuple[Moves, ...] = (
    "damage", "damage times", "soak", "armour ignored", "units for margin", "units added",
    "armour twice", "soft armour ignored", "armour damaged", "stuns", "stuns outright",
    "entangles", "poisons", "strength from toughness",
)  # fmt: skip

# An amount, and the English name of its source. Cards translate the name.
Reason = tuple[int, str]


class Modifier(Value, frozen=True):
    """One that is `tracked` came from the state of a fight, and follows it if that is corrected.

    One that was `typed` follows a Fix. It may count `only` with some circumstances, with `&`
    between them, or for one `part` of a Combined test, counted from 1. One that a talent has
    `offered` counts once it is `taken`.
    """

    source: str
    amount: int
    moves: Moves
    tracked: bool = False
    typed: bool = False
    only: str = ""
    part: int = 0
    offered: bool = False
    taken: bool = False

    @property
    def counts(self) -> bool:
        return self.taken or not self.offered


class Effect(NamedTuple):
    """What something does to a roll that has all the tags in `on`, and none in `unless`.

    `side.tags_of` lists the tags, and `a|b` stands for either. With `enemy`, it is the
    opponent's roll that changes. Ranks and stacks multiply it, unless it counts `once`. One that is
    for `tests_only`, as in `+10 to strength tests`, leaves that characteristic's Bonus alone.
    """

    moves: Moves
    amount: int = 1
    on: str = ""
    unless: str = ""
    enemy: bool = False
    only: str = ""
    once: bool = False
    tests_only: bool = False

    def fits(self, tags: Set[str]) -> bool:
        if any(map(tags.isdisjoint, _choices(self.on))):
            return False
        return not self.unless or all(map(tags.isdisjoint, _choices(self.unless)))


@lru_cache(maxsize=1024)
def _choices(tags: str) -> list[list[str]]:
    return [tag.split("|") for tag in tags.split()]


def by_edition(fourth: Iterable[Effect] = (), fifth: Iterable[Effect] = ()) -> list[Effect]:
    """Effects that differ with the variant `combat`."""
    editions = {"combat:fourth": fourth, "combat:fifth": fifth}
    return [
        effect._replace(on=f"{effect.on} {tag}") for tag in editions for effect in editions[tag]
    ]


def yielded(
    source: str, effects: Iterable[Effect], tags: Set[str], enemy: bool = False, times: int = 1
) -> Iterator[Modifier]:
    """The modifiers that these effects give a roll: the roller's own or, with `enemy`, a foe's."""
    for effect in effects:
        if effect.enemy == enemy and effect.fits(tags):
            amount = effect.amount if effect.once else effect.amount * times
            yield Modifier(source, amount, effect.moves, only=effect.only)


def converted(rules: Ruleset, modifiers: Iterable[Modifier], favours: bool) -> Iterator[Modifier]:
    """Where the rules have no modifiers, each 10 is a level, or Advantage if that `favours`.

    A stated effect such as `ag +5` is no number of levels, and still moves the target.
    """
    for modifier in modifiers:
        in_tens = modifier.moves in ("target", "target, scoring 0") and modifier.amount % 10 == 0
        if rules.difficulty != "reverse-or-need" or not in_tens:
            yield modifier
        elif favours and modifier.amount > 0:
            yield replace(modifier, amount=1, moves="advantage")
        else:
            yield replace(modifier, amount=modifier.amount // 10, moves="level")


def reasons(modifiers: Iterable[Modifier], *moves: Moves) -> list[Reason]:
    return [(modifier.amount, modifier.source) for modifier in modifiers if modifier.moves in moves]


def amount_of(found: Sequence[Reason]) -> int:
    return sum([amount for amount, _ in found]) if found else 0


def total(modifiers: Iterable[Modifier], moves: Moves) -> int:
    return sum(modifier.amount for modifier in modifiers if modifier.moves == moves)


def source_of(modifiers: Iterable[Modifier], moves: Moves) -> str:
    """The source of the first modifier of that kind, or "" if there is none."""
    return next((modifier.source for modifier in modifiers if modifier.moves == moves), "")


def in_edition(rules: Ruleset, effects: Iterable[Effect]) -> bool:
    """Whether any of them can apply in the edition that is being played."""
    return any(
        f"combat:{rules.combat}" in effect.on or "combat:" not in effect.on for effect in effects
    )
