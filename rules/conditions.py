"""Conditions and labels: what they do to rolls, and how they begin and end."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from msgspec.structs import replace

from rules.modifiers import Effect, Modifier, converted, yielded
from rules.names import fold
from rules.ruleset import Ruleset
from rules.sheet import Condition
from rules.stated import read_effect
from rules.text import marked

Conditions = tuple[Condition, ...]

MAX_STACKS = 99
_MOVING = "ws|bs|ag"
_BLOW = "attack melee"


class Rule(NamedTuple):
    """`leaves` is what its end brings. A `tested` one is shaken off with that skill each round."""

    effects: Iterable[Effect] = ()
    stacks: bool = True
    leaves: tuple[str, ...] = ()
    tested: str = ""
    fades: bool = False


CONDITIONS = {
    marked("Ablaze"): Rule(),
    marked("Bleeding"): Rule(leaves=("Fatigued",)),
    marked("Blinded"): Rule(
        [Effect("target", -10, _MOVING), Effect("target", 10, _BLOW, enemy=True)], fades=True
    ),
    marked("Broken"): Rule(
        [Effect("target", -10, unless="skill:athletics skill:stealth")],
        leaves=("Fatigued",),
        tested="Cool",
    ),
    marked("Deafened"): Rule(
        [Effect("target", 10, _BLOW, enemy=True, only="flank", once=True)], fades=True
    ),
    marked("Entangled"): Rule([Effect("target", -10, _MOVING)]),
    marked("Fatigued"): Rule([Effect("target", -10)]),
    marked("Poisoned"): Rule([Effect("target", -10)], leaves=("Fatigued",), tested="Endurance"),
    marked("Prone"): Rule(
        [Effect("target", -20, _MOVING), Effect("target", 20, _BLOW, enemy=True)], stacks=False
    ),
    marked("Stunned"): Rule(
        [
            Effect("target", -10),
            Effect("more advantage", 1, _BLOW, "advantage:group", enemy=True, once=True),
        ],
        leaves=("Fatigued",),
        tested="Endurance",
    ),
    marked("Surprised"): Rule([Effect("target", 20, _BLOW, enemy=True)], stacks=False),
    marked("Unconscious"): Rule(
        [Effect("sure success", on=_BLOW, enemy=True)], stacks=False, leaves=("Fatigued", "Prone")
    ),
}
NAMES = tuple(CONDITIONS)
# One who has these takes no turn, and cannot defend.
HELPLESS = ("Surprised", "Unconscious")


def count(conditions: Conditions, name: str) -> int:
    return next((one.count for one in conditions if fold(one.name) == fold(name)), 0)


def is_helpless(conditions: Conditions) -> bool:
    return any(one.name in HELPLESS for one in conditions)


def put(conditions: Conditions, new: Condition) -> Conditions:
    """With this one in place of any of its name. At 0 it is gone, and leaves nothing."""
    most = MAX_STACKS if CONDITIONS.get(new.name, Rule()).stacks else 1
    kept = {fold(one.name): one for one in conditions}
    kept[fold(new.name)] = replace(new, count=min(new.count, most))
    return tuple(one for one in kept.values() if one.count > 0)


def changed(conditions: Conditions, name: str, change: int) -> Conditions:
    """With more or fewer of one. If that ends it, with what it leaves."""
    old = next((one for one in conditions if fold(one.name) == fold(name)), Condition(name, 0))
    conditions = put(conditions, replace(old, count=old.count + change))
    for left in CONDITIONS.get(name, Rule()).leaves if 0 < old.count <= -change else ():
        if not (name == "Stunned" and count(conditions, left)):
            conditions = changed(conditions, left, 1)
    return conditions


def gained(before: Conditions, after: Conditions) -> tuple[str, ...]:
    """Those of the game's conditions that are new, or worse."""
    worse = (one for one in after if one.count > count(before, one.name)) if after != before else ()
    return tuple(one.name for one in worse if one.name in CONDITIONS)


def modifiers(
    rules: Ruleset, own: Conditions, opponent: Conditions, tags: Set[str]
) -> Iterator[Modifier]:
    penalties, others = [], list[Modifier]()
    for one in own:
        if rule := CONDITIONS.get(one.name):
            penalties.append(list(yielded(one.name, rule.effects, tags, times=one.count)))
        else:
            others += yielded(one.name, read_effect(one.effect), tags, times=one.count)
    if rules.condition_penalties == "worst":
        penalties = sorted(penalties, key=lambda each: sum(one.amount for one in each))[:1]
    found = list(converted(rules, [*(one for each in penalties for one in each), *others], False))
    for one in opponent:
        effects = CONDITIONS.get(one.name, Rule()).effects
        found += converted(rules, yielded(one.name, effects, tags, True, one.count), favours=True)
    return (replace(one, tracked=True) for one in found)
