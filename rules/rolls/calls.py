"""A test that a GM calls for: what each person rolls, and where that leaves them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from rules.characters.sheet import CHARACTERISTICS, Sheet
from rules.characters.skills import find
from rules.health import conditions
from rules.health import fear as fear_rules
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.names import fold
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls.check import Outcome
from rules.rolls.extended import Progress, advance, at_difficulty
from rules.rolls.request import best_kinds
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset

_PLAIN = asdict(Terms())


class Runner(NamedTuple):
    outcomes: Sequence[Outcome]
    start: int = 0


def from_sheet(called: Field, sheet: Sheet) -> Field | None:
    """The called test for this sheet, or nothing if it lacks the skill."""
    own = best_kinds(sheet, called)
    known = all(part.value is not None or find(sheet, part.label) for part in own.parts)
    return own if known else None


def spelt_out(called: Field, sheets: Sequence[Sheet]) -> Field:
    """With each skill under its whole name, where it means the same on all these sheets."""
    return replace(called, parts=tuple(_whole_name(part, sheets) for part in called.parts))


def _whole_name(part: Part, sheets: Sequence[Sheet]) -> Part:
    if part.value is not None:
        return part
    names = set()
    for sheet in sheets:
        best = best_kinds(sheet, Field((part,))).parts[0]
        if target := find(sheet, best.label):
            names.add(target.label if "(" in part.label else target.label.split(" (")[0])
    if len(names) != 1:
        return part
    (name,) = names
    fits = fold(name).startswith(fold(part.label)) or name in CHARACTERISTICS.values()
    return Part(name) if fits else part


def as_called(called: Field, typed: Field) -> Field:
    """What someone typed, with the call's labels and terms wherever they stated none."""
    stated = asdict(at_difficulty(called.terms, typed.terms))
    unstated = {
        key: getattr(called.terms, key)
        for key, value in stated.items()
        if value == _PLAIN[key] and key not in ("difficulty", "modifier")
    }
    parts = typed.parts
    if len(parts) == len(called.parts):
        pairs = zip(parts, called.parts, strict=True)
        parts = tuple(Part(own.label or part.label, own.value) for own, part in pairs)
    return replace(typed, parts=parts, terms=Terms(**stated | unstated))


def progress(rules: Ruleset, goal: int, outcomes: Iterable[Outcome], start: int = 0) -> Progress:
    so_far = Progress(goal, total=start)
    for outcome in outcomes:
        so_far = advance(rules, so_far, outcome)
    return so_far


def places(rules: Ruleset, goal: int, runners: Sequence[Runner]) -> list[int | None]:
    """Each runner's place in a race, counted from 1, and shared by those who are level.

    They are compared after as many rolls as everyone has made, so answering early wins nothing.
    A place is None until all have rolled, and for someone who finished only on a later roll.
    """
    ends = [progress(rules, goal, runner.outcomes, runner.start) for runner in runners]
    running = [end.rolls for end in ends if not end.complete]
    rolls = min(running) if running else max((end.rolls for end in ends), default=0)
    compared = [progress(rules, goal, runner.outcomes[:rolls], runner.start) for runner in runners]
    ranks = [(not then.complete, then.rolls, -then.total) for then in compared]
    found: list[int | None] = []
    for rank, then, end in zip(ranks, compared, ends, strict=True):
        if rolls and then.complete == end.complete:
            found.append(1 + sum(other < rank for other in ranks))
        else:
            found.append(None)
    return found


def shaken(
    rules: Ruleset,
    health: Health,
    threat: fear_rules.Threat,
    outcomes: Sequence[Outcome],
    in_fight: bool,
) -> Health:
    """Someone after their Cool tests. Of two Fears, they keep the one with more left to beat."""
    if not outcomes:
        return health
    health = health.changed(ConditionName.BROKEN, fear_rules.broken_by(threat, outcomes[0]))
    fear = fear_rules.fear_after(rules, threat, outcomes)
    if fear.count < health.count(fear_rules.FEAR):
        return health
    rested = in_fight and not threat.terror and fear_rules.rolls_once_a_round(rules)
    fear = replace(fear, age=int(rested))
    return replace(health, conditions=conditions.put(health.conditions, fear))
