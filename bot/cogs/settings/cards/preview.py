"""What a change of rules does to a typical roll, found by trying a few until one differs."""

from collections.abc import Callable
from functools import lru_cache

from rules.language.text import Number, Text, Words, marked, percent
from rules.odds import samples
from rules.odds.samples import single
from rules.variants.ruleset import Ruleset


def _rolls(rules: Ruleset) -> Words:
    mean = samples.mean_rolls(rules, 10)
    return Number(mean, 1) if mean else "∞"


_PROBES: dict[str, Callable[[Ruleset], Words]] = {
    marked("At skill 45 a roll is a Critical {new} of the time (before: {old})."): (
        lambda rules: percent(single(rules).critical)
    ),
    marked("At skill 45 a success scores {new} on average (before: {old})."): (
        lambda rules: Number(samples.mean_success(rules, 45), 2)
    ),
    marked("An Easy test at skill 45 passes {new} of the time (before: {old})."): (
        lambda rules: percent(single(rules, difficulty="easy").passed)
    ),
    marked("At skill 45, Advantage passes {new} of the time (before: {old})."): (
        lambda rules: percent(single(rules, advantage=1).passed)
    ),
    marked("At skill 115 a success scores {new} on average (before: {old})."): (
        lambda rules: Number(samples.mean_success(rules, 115), 2)
    ),
    marked("Skill 55 beats 45 in {new} of contests (before: {old})."): (
        lambda rules: percent(samples.beats(rules, 55, 45))
    ),
    marked("Skill 45 with two helpers passes {new} of the time (before: {old})."): (
        lambda rules: percent(samples.passes_with_helpers(rules, 2))
    ),
    marked("At skill 45 a goal of 10 takes {new} rolls on average (before: {old})."): _rolls,
}


@lru_cache(maxsize=64)
def effect_of(before: Ruleset, after: Ruleset) -> Words:
    if before != after:
        for sentence, figure in _PROBES.items():
            old, new = figure(before), figure(after)
            if str(old) != str(new):
                return Text(sentence, new=new, old=old)
    return Text(
        "A typical roll is as before: skill 45 passes {chance} of the time.",
        chance=percent(single(after).passed),
    )
