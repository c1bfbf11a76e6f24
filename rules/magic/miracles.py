"""A Miracle that harms, as in `Comet (damage d10+SL, Ablaze)`."""

import re

from msgspec.structs import replace

from rules.characters.sheet import Invocation
from rules.health.conditions import NAMES
from rules.language.names import MAX_NAME, fold
from rules.language.vocabulary import in_any_language

DIE = 10

_NOTED = re.compile(r"(?P<name>[^\d()]+?) ?\((?P<notes>[^()]*)\)")
_DICE = re.compile(r"(\d{0,2})[dkw]10")
_NOTE = re.compile(r"(?P<word>[^\W\d]+)[ :=]+(?P<sum>.+)")


def read(text: str) -> Invocation | None:
    """None if it has a number that is not understood. Any other bracket is a part of the name."""
    noted = _NOTED.fullmatch(text[: 3 * MAX_NAME])
    notes = [note.strip() for note in re.split("[,;]", noted["notes"])] if noted else []
    harm = _NOTE.fullmatch(notes[0]) if notes else None
    if not (noted and harm and _means_damage(harm["word"])):
        return None if re.search(r"\d", text) else Invocation(text)
    conditions = [in_any_language("condition").get(fold(note), "?") for note in notes[1:]]
    prayer = harming(noted["name"], harm["sum"])
    if prayer is None or len(conditions) > 1 or not set(conditions) <= set(NAMES):
        return None
    return replace(prayer, condition="".join(conditions))


def harming(name: str, formula: str) -> Invocation | None:
    """From a sum of numbers, d10s and `SL`, or None if it holds anything else."""
    prayer = Invocation(name)
    for term in "".join(formula[:MAX_NAME].casefold().split()).strip("+").split("+"):
        if term.isdecimal():
            prayer = replace(prayer, damage=prayer.damage + int(term))
        elif dice := _DICE.fullmatch(term):
            prayer = replace(prayer, dice=prayer.dice + int(dice[1] or 1))
        elif term == "sl" or in_any_language("keyword").get(term) == "sl":
            prayer = replace(prayer, adds_level=True)
        else:
            return None
    return prayer


def written(prayer: Invocation) -> str:
    """Its damage, as `harming` reads it."""
    terms = []
    if prayer.dice:
        terms.append(f"{prayer.dice}d{DIE}")
    if prayer.damage:
        terms.append(str(prayer.damage))
    if prayer.adds_level:
        terms.append("SL")
    return "+".join(terms)


def _means_damage(word: str) -> bool:
    return fold(word) == "dmg" or in_any_language("magic").get(fold(word)) == "damage"
