"""Fear and Terror.

Fear is held among a sheet's conditions, though the game does not count it as one. Its `count` is
the levels that are still needed to master it.
"""

from collections.abc import Iterator, Sequence, Set

from msgspec.structs import replace

from rules.characters.sheet import SIZES, Condition, Sheet
from rules.characters.talents import rank_of
from rules.language.text import marked
from rules.rolls.check import Outcome, Result
from rules.rolls.extended import Progress, advance
from rules.rolls.modifiers import Modifier, source_of
from rules.value import Value
from rules.variants.ruleset import Ruleset

FEAR, TERROR, COOL = marked("Fear"), marked("Terror"), marked("Cool")
NERVE = "nerve"
MAX_RATING = 10


class Threat(Value, frozen=True):
    """Fear or Terror. `source` is the id of the character who causes it, if that is known."""

    rating: int
    terror: bool = False
    source: int = 0


def fear_in(conditions: Sequence[Condition]) -> Condition | None:
    return next((condition for condition in conditions if condition.name == FEAR), None)


def progress_of(fear: Condition) -> Progress:
    goal = max(fear.rating, fear.count)
    return Progress(goal, total=goal - fear.count)


def masters(outcome: Outcome) -> bool:
    """Whether it was passed with a talent that needs no more than that."""
    if not (outcome.passed and isinstance(outcome, Result)):
        return False
    return bool(source_of(outcome.check.modifiers, "masters fear"))


def purpose_of(threat: Threat, rolls_made: int) -> str:
    """The tag of a Cool test: the first against the threat, or a later one against its Fear."""
    if rolls_made:
        return NERVE
    return "terror" if threat.terror else "fear"


def caused_by(rules: Ruleset, sheet: Sheet) -> Threat | None:
    """The worst that it causes in people of Average size, by its traits, talents or size."""
    fifth = rules.combat == "fifth"
    steps = max(0, SIZES.index(sheet.size or "Average") - SIZES.index("Average"))
    frightening = rank_of(sheet, "Frightening")
    if fifth and frightening:
        frightening = 2 if steps else 1
    terror = max(rank_of(sheet, TERROR), steps if steps > 1 and not fifth else 0)
    rating = terror or max(rank_of(sheet, FEAR), frightening, steps)
    return Threat(min(rating, MAX_RATING), bool(terror)) if rating else None


def tested(rules: Ruleset, fear: Condition, outcome: Outcome) -> Condition:
    """Fear after one more roll of its extended test."""
    if masters(outcome):
        return replace(fear, count=0)
    progress = advance(rules, progress_of(fear), outcome)
    return replace(fear, count=max(0, progress.goal - progress.total), rating=progress.goal)


def broken_by(threat: Threat, first: Outcome) -> int:
    """The Broken conditions that the first Cool test gives. Only a failure at Terror gives any."""
    if first.passed or not threat.terror:
        return 0
    return threat.rating + max(0, -first.level)


def fear_after(rules: Ruleset, threat: Threat, outcomes: Sequence[Outcome]) -> Condition:
    """The Fear that is left after these Cool tests. Terror's own does not count towards it."""
    fear = Condition(FEAR, threat.rating, rating=threat.rating, source=threat.source)
    if any(map(masters, outcomes)):
        return replace(fear, count=0)
    against_fear = outcomes[1:] if threat.terror else outcomes
    for outcome in against_fear:
        fear = tested(rules, fear, outcome)
    return fear


def rolls_once_a_round(rules: Ruleset) -> bool:
    """Whether the first roll against Fear stands for the one at that round's end."""
    return rules.combat == "fifth"


def is_fearsome(sheet: Sheet, beside: str = "") -> bool:
    """Whether it has Fear or Terror, or is larger than the size `beside` it."""
    larger = SIZES.index(sheet.size or "Average") > SIZES.index(beside or "Average")
    return larger or any(rank_of(sheet, name) for name in (FEAR, TERROR, "Frightening"))


def tags(side: str, id: int, sheet: Sheet, other: Sheet) -> set[str]:
    """What tells whether one `side` of a roll, "self" or "foe", is the source of a Fear."""
    found = set()
    if id:
        found.add(f"{side}:{id}")
    if is_fearsome(sheet, other.size):
        found.add(f"{side}:fearsome")
    return found


def modifiers(
    rules: Ruleset, own: Sequence[Condition], opponent: Sequence[Condition], tags: Set[str]
) -> Iterator[Modifier]:
    """A Fear with no named source is of any foe who is larger, or has Fear or Terror."""

    def fears(conditions: Sequence[Condition], side: str) -> bool:
        fear = fear_in(conditions)
        return fear is not None and f"{side}:{fear.source or 'fearsome'}" in tags

    if rules.combat != "fifth":
        if fears(own, "foe"):
            yield Modifier(FEAR, -1, "level")
    elif tags >= {"attack", "melee"} and fears(opponent, "self"):
        yield Modifier(FEAR, 1, "advantage")
