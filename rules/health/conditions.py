"""Conditions and labels: what they do to rolls, and how they begin and end."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters.sheet import Condition
from rules.health import fear
from rules.health.condition_names import FRENZY, ConditionName
from rules.language.names import fold
from rules.notation.effects import read_effect
from rules.rolls.modifiers import Effect, Modifier, by_edition, converted, yielded
from rules.variants.ruleset import Ruleset

Conditions = tuple[Condition, ...]

MAX_STACKS = 99
_MOVING = "ws|bs|ag"
_BLOW, _SHOT = "attack melee", "attack ranged"


class Rule(NamedTuple):
    """How a condition works. `leaves` are the conditions that are gained when it ends.

    `tested` is the skill that shakes it off, with a test once in `every` rounds. If it `fades`, one
    copy wears off each time that so many rounds have passed.
    """

    effects: Iterable[Effect] = ()
    stacks: bool = True
    leaves: tuple[str, ...] = ()
    tested: str = ""
    every: int = 1
    fades: int = 0


def _penalty(on: str = "", unless: str = "") -> list[Effect]:
    return by_edition([Effect("target", -10, on, unless)], [Effect("level", -1, on, unless)])


def _exposed(bonus: int) -> list[Effect]:
    """Its bearer's melee attackers have a bonus or, in the fifth edition, Advantage."""
    return by_edition(
        [Effect("target", bonus, _BLOW, enemy=True)],
        [Effect("advantage", 1, _BLOW, enemy=True, once=True)],
    )


def _hampered(penalty: int, on: str) -> list[Effect]:
    return by_edition(
        [Effect("target", penalty, _MOVING)], [Effect("advantage", -1, on, once=True)]
    )


_FOURTH: dict[str, Rule] = {
    ConditionName.ABLAZE: Rule(),
    ConditionName.BLEEDING: Rule(leaves=(ConditionName.FATIGUED,)),
    ConditionName.BLINDED: Rule(
        [*_hampered(-10, f"{_MOVING}|skill:perception"), *_exposed(10)], fades=2
    ),
    ConditionName.BROKEN: Rule(
        _penalty(unless="skill:athletics skill:stealth"),
        leaves=(ConditionName.FATIGUED,),
        tested="Cool",
    ),
    ConditionName.DEAFENED: Rule(
        by_edition([Effect("target", 10, _BLOW, enemy=True, only="flank", once=True)]), fades=2
    ),
    ConditionName.ENTANGLED: Rule(
        [*_penalty(_MOVING), *by_edition(fifth=[Effect("level", 1, _BLOW, enemy=True, once=True)])]
    ),
    ConditionName.FATIGUED: Rule(_penalty()),
    ConditionName.POISONED: Rule(_penalty(), leaves=(ConditionName.FATIGUED,), tested="Endurance"),
    ConditionName.PRONE: Rule(
        [
            *_hampered(-20, _MOVING),
            *_exposed(20),
            *by_edition(fifth=[Effect("level", -1, _SHOT, enemy=True)]),
        ],
        stacks=False,
    ),
    ConditionName.STUNNED: Rule(
        [
            *_penalty(),
            *by_edition([Effect("more advantage", 1, _BLOW, "advantage:group", True, once=True)]),
        ],
        leaves=(ConditionName.FATIGUED,),
        tested="Endurance",
    ),
    ConditionName.SURPRISED: Rule(
        by_edition(
            [Effect("target", 20, _BLOW, enemy=True)],
            [Effect("level", 2, _BLOW, enemy=True), Effect("level", 1, _SHOT, enemy=True)],
        ),
        stacks=False,
    ),
    ConditionName.UNCONSCIOUS: Rule(
        [Effect("sure success", on=_BLOW, enemy=True)],
        stacks=False,
        leaves=(ConditionName.FATIGUED, ConditionName.PRONE),
    ),
}
CONDITIONS: dict[str, Rule] = _FOURTH | {
    ConditionName.BESMIRCHED: Rule(by_edition(fifth=[Effect("advantage", -1, "fel")]), stacks=False)
}
_FIFTH = CONDITIONS | {
    ConditionName.BLINDED: CONDITIONS[ConditionName.BLINDED]._replace(fades=1),
    ConditionName.DEAFENED: CONDITIONS[ConditionName.DEAFENED]._replace(
        fades=0, tested="Endurance", every=6
    ),
    **{
        name: CONDITIONS[name]._replace(leaves=())
        for name in (ConditionName.BLEEDING, ConditionName.BROKEN, ConditionName.UNCONSCIOUS)
    },
}
_FRENZY = Rule(
    [
        Effect("damage", 1, "melee armed"),
        Effect("sure success", on="fear|terror|nerve"),
        Effect("masters fear", on="fear|terror|nerve"),
    ],
    stacks=False,
    leaves=(ConditionName.FATIGUED,),
)
NAMES = tuple(CONDITIONS)
# One who has these takes no turn, and cannot defend.
HELPLESS = (ConditionName.SURPRISED, ConditionName.UNCONSCIOUS)


def table(rules: Ruleset | None) -> dict[str, Rule]:
    return _FIFTH if rules and rules.combat == "fifth" else _FOURTH


def count(conditions: Conditions, name: str) -> int:
    key = fold(name)
    for condition in conditions:
        if fold(condition.name) == key:
            return condition.count
    return 0


def is_helpless(conditions: Conditions) -> bool:
    return any(condition.name in HELPLESS for condition in conditions)


def is_frenzied(conditions: Conditions) -> bool:
    return any(map(_is_frenzy, conditions))


def _is_frenzy(condition: Condition) -> bool:
    """A label of that name which states an effect of its own is only a label."""
    return condition.name == FRENZY and not condition.effect


def put(conditions: Conditions, new: Condition) -> Conditions:
    """With this one in place of any of its name. At 0 it is gone, and leaves nothing."""
    rule = _FRENZY if _is_frenzy(new) else CONDITIONS.get(new.name, Rule())
    most = MAX_STACKS if rule.stacks else 1
    kept = {fold(condition.name): condition for condition in conditions}
    kept[fold(new.name)] = replace(new, count=min(new.count, most))
    return tuple(condition for condition in kept.values() if condition.count > 0)


def changed(conditions: Conditions, name: str, change: int, rules: Ruleset | None) -> Conditions:
    """With more or fewer copies of a condition. If that ends it, with what it leaves."""
    named = (condition for condition in conditions if fold(condition.name) == fold(name))
    old = next(named, Condition(name, 0))
    new = replace(old, count=old.count + change)
    conditions = put(conditions, new)
    ended = old.count > 0 and new.count <= 0
    if not ended:
        return conditions
    rule = _FRENZY if _is_frenzy(old) else table(rules).get(name, Rule())
    for left in rule.leaves:
        if not (name == ConditionName.STUNNED and count(conditions, left)):
            conditions = changed(conditions, left, 1, rules)
    return conditions


def removed_by(rules: Ruleset, level: int) -> int:
    """How many copies a test removes that was passed at this level."""
    return max(1, level) if rules.condition_removal == "level" else 1 + level


def gained(before: Conditions, after: Conditions) -> tuple[str, ...]:
    """Those of the game's conditions that are new, or worse."""
    changed = [held for held in after if held not in before and held.name in CONDITIONS]
    return tuple([held.name for held in changed if held.count > count(before, held.name)])


# The same people make the same rolls throughout a round.
@lru_cache(maxsize=512)
def modifiers(
    rules: Ruleset, own: Conditions, opponent: Conditions, tags: frozenset[str]
) -> tuple[Modifier, ...]:
    found = list(converted(rules, _own_modifiers(rules, own, tags), favours=False))
    for condition in opponent:
        effects = CONDITIONS.get(condition.name, Rule()).effects
        given = yielded(condition.name, effects, tags, enemy=True, times=condition.count)
        found += converted(rules, given, favours=True)
    found += fear.modifiers(rules, own, opponent, tags)
    return tuple(replace(modifier, tracked=True) for modifier in found)


def _own_modifiers(rules: Ruleset, own: Conditions, tags: frozenset[str]) -> list[Modifier]:
    """Where only the worst condition's penalty counts, labels and Disadvantage still apply."""
    penalties: list[list[Modifier]] = []
    others: list[Modifier] = []
    for condition in own:
        rule = CONDITIONS.get(condition.name)
        effects = rule.effects if rule else read_effect(condition.effect)
        if _is_frenzy(condition):
            effects = _FRENZY.effects
        found = list(yielded(condition.name, effects, tags, times=condition.count))
        if rule:
            penalties.append([modifier for modifier in found if modifier.moves != "advantage"])
            others += [modifier for modifier in found if modifier.moves == "advantage"]
        else:
            others += found
    if rules.condition_penalties == "worst" and penalties:
        penalties = [min(penalties, key=_total)]
    return [*chain.from_iterable(penalties), *others]


def _total(penalty: list[Modifier]) -> int:
    return sum(modifier.amount for modifier in penalty)
